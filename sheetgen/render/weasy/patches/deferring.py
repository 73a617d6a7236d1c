"""For speed: puts off imports that WeasyPrint makes as it loads, but needs for few documents."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

# We cut fonts down ourselves, and few are variable.
SELDOM_NEEDED = ("fontTools.subset", "fontTools.varLib.instancer")


class _StandIn(ModuleType):
    """A module whose functions and classes import the real module when they are called.

    `importlib.util.LazyLoader` would import it as soon as one was named.
    """

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)

        def import_and_call(*arguments: Any, **options: Any) -> Any:
            return getattr(import_module(self.__name__), name)(*arguments, **options)

        return import_and_call


@contextmanager
def deferring(*modules: str) -> Iterator[None]:
    """Give stand-ins to whatever imports these modules in the block, unless they are loaded."""
    stand_ins = {name: _StandIn(name) for name in modules if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]
