"""Puts off imports that WeasyPrint makes as it loads, but needs for few documents."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

# For variable fonts, and for systems without HarfBuzz's subsetter.
SELDOM_NEEDED = ("fontTools.subset", "fontTools.varLib.instancer")


class _StandIn(ModuleType):
    """Its functions and classes import the real module when they are called. `LazyLoader` would do
    so as soon as one was named."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **more: getattr(import_module(self.__name__), name)(*args, **more)


@contextmanager
def deferring(*names: str) -> Iterator[None]:
    stand_ins = {name: _StandIn(name) for name in names if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]
