"""Jinja, shut in: a stranger's template can run no code and read no other file."""

import os
import traceback
from collections.abc import Callable, Sized
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from sheetgen import __version__, limits
from sheetgen.disk.paths import BUNDLED_TEMPLATES, absolute, shown
from sheetgen.disk.reading import read_text
from sheetgen.formulas.words import percent, rough_percent, signed
from sheetgen.language import _, listed, ngettext
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import is_bundled_name, template_file
from sheetgen.render.context import Context

# In a private folder among the temporary files. An entry is used only if its source is the same.
_COMPILED = jinja2.FileSystemBytecodeCache(pattern=f"sheetgen-{__version__}-%s.cache")


def render(context: Context, template: str, **values: Any) -> str:
    known = {"settings": context.settings, "game": context.game, "language": context.language}
    with context.speaking():
        return _sandbox(context.home).render(template, known | {"theme": context.theme} | values)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, home: Path) -> None:
        super().__init__(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=jinja2.select_autoescape(["html", "svg"], default_for_string=True),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            bytecode_cache=_COMPILED,
        )
        self.home, self.files = home, set[str]()
        self.filters.update(percent=percent, rough_percent=rough_percent, signed=signed)
        self.filters.update(css_string=_css_string)
        self.globals.update(_=_, ngettext=ngettext, listed=listed)

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if not (path := template_file(self.home, name)):
            return None
        self.files.add(file := shown(path))
        text = read_text(path, file)
        return (
            text,
            file,
            lambda: template_file(self.home, name) == path and read_text(path, file) == text,
        )

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        reaches_files = isinstance(obj, os.PathLike) or isinstance(value, os.PathLike)
        return not reaches_files and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(side) if isinstance(side, Sized) else abs(side) for side in (left, right)]
        if operator == "**" or sizes[0] * sizes[1] > limits.TEMPLATE_OUTPUT:
            raise SecurityError("this makes a value that is too large")
        return left * right

    def render(self, name: str, values: dict[str, Any]) -> str:
        pieces, size = [], 0
        try:
            for piece in self.get_template(name).generate(values):
                pieces.append(piece)
                if (size := size + len(piece)) > limits.TEMPLATE_OUTPUT:
                    raise SecurityError(
                        f"it passes the limit of {limits.TEMPLATE_OUTPUT:,} letters"
                    )
        except Failure:
            raise
        except Exception as error:  # a user's template can raise anything
            frames = traceback.extract_tb(error.__traceback__)
            places = [Place(f.filename, f.lineno or 1) for f in frames if f.filename in self.files]
            missing = isinstance(error, jinja2.TemplateNotFound)
            cause = f"there is no {error} in templates/" if missing else str(error).split("\n")[0]
            message = f"This template fails: {cause.rstrip('.') or type(error).__name__}."
            if isinstance(error, jinja2.UndefinedError) and places and _is_copy(places[-1].file):
                message += " If it was copied from an older sheetgen, start again from today's."
            raise Failure.at(places[-1] if places else Place(name), message) from None
        return "".join(pieces)


def _css_string(text: str) -> Markup:
    return Markup('"{}"').format("".join(f"\\{ord(letter):x} " for letter in text))


def _is_copy(file: str) -> bool:
    return (
        is_bundled_name(Path(file).name) and BUNDLED_TEMPLATES not in absolute(Path(file)).parents
    )


_sandbox = lru_cache(maxsize=1)(_Sandbox)
