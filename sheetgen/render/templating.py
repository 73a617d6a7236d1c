"""Jinja, shut in: a stranger's template can run no code and read no other file."""

import os
import traceback
from collections.abc import Callable, Sized
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from sheetgen import __version__, limits
from sheetgen.disk.cache import cache_folder
from sheetgen.disk.paths import BUNDLED_TEMPLATES, absolute, shown
from sheetgen.disk.reading import read_text
from sheetgen.formulas.words import percent, rough_percent, signed
from sheetgen.guest import is_guest
from sheetgen.language import _, listed, ngettext
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import is_bundled_name, template_file
from sheetgen.render.context import Context


def render(context: Context, template: str, **values: Any) -> str:
    """Fill in a template, in the document's language. An edit to any template is noticed."""
    return _sandbox(context.home, is_guest()).fill(context, template, values)


def renderer(context: Context, template: str) -> Callable[..., str]:
    """Return a function like `render` for many pages, which looks for its templates only once."""
    sandbox = _sandbox(context.home, is_guest()).overlay(auto_reload=False)
    return lambda **values: sandbox.fill(context, template, values)


@lru_cache(maxsize=1)
def _sandbox(home: Path, keeps_off_the_disk: bool) -> "_Sandbox":
    """Return the campaign's environment, which keeps the templates that it has compiled."""
    sandbox = _Sandbox(home)
    if not keeps_off_the_disk:
        folder = cache_folder() / "templates"
        sandbox.bytecode_cache = _CompiledTemplates(str(folder), f"{__version__}-%s.cache")
    return sandbox


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Keeps compiled templates for the next run. One is used only if its source is the same.

    A cache that can't be read or written costs only time.
    """

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class _Sandbox(ImmutableSandboxedEnvironment):
    """Finds a campaign's templates, and keeps them from files and from making huge values."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, home: Path) -> None:
        super().__init__(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=jinja2.select_autoescape(["html", "svg"], default_for_string=True),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.home = home
        self._safe_attributes: dict[tuple[type, str, type], bool] = {}
        self.loaded_files: set[str] = set()
        self.filters.update(percent=percent, rough_percent=rough_percent, signed=signed)
        self.filters.update(css_string=_css_string)
        self.globals.update(_=_, ngettext=ngettext, listed=listed)

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        """Give Jinja a template's text, its file, and a test of whether it is still current."""
        if not (path := template_file(self.home, name)):
            return None
        file = shown(path)
        text = read_text(path, file)
        self.loaded_files.add(file)
        is_bundled = BUNDLED_TEMPLATES in path.parents

        def is_current() -> bool:
            if template_file(self.home, name) != path:
                return False
            return is_bundled or read_text(path, file) == text

        return text, file, is_current

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Also keep a template away from paths, whose methods read and write files."""
        # The answer depends only on these, and working it out is a good part of a template's time.
        key = type(obj), attr, type(value)
        if key not in self._safe_attributes:
            reaches_files = isinstance(obj, os.PathLike) or isinstance(value, os.PathLike)
            is_safe = not reaches_files and super().is_safe_attribute(obj, attr, value)
            self._safe_attributes[key] = is_safe
        return self._safe_attributes[key]

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        """Multiply, unless the result would be huge. Powers are refused."""
        sizes = [len(side) if isinstance(side, Sized) else abs(side) for side in (left, right)]
        if operator == "**" or sizes[0] * sizes[1] > limits.TEMPLATE_OUTPUT:
            raise SecurityError("this makes a value that is too large")
        return left * right

    def fill(self, context: Context, name: str, values: dict[str, Any]) -> str:
        """Render a template with these values, beside those that every template has."""
        common = {
            "settings": context.settings,
            "game": context.game,
            "language": context.language,
            "theme": context.theme,
        }
        pieces, size = [], 0
        try:
            with context.speaking():
                for piece in self.get_template(name).generate(common | values):
                    pieces.append(piece)
                    size += len(piece)
                    if size > limits.TEMPLATE_OUTPUT:
                        most = f"{limits.TEMPLATE_OUTPUT:,} letters"
                        raise SecurityError(f"it passes the limit of {most}")
        except Failure:
            raise
        except Exception as error:  # a user's template can raise anything
            raise self._failure_for(error, name) from None
        return "".join(pieces)

    def _failure_for(self, error: Exception, name: str) -> Failure:
        """Report an exception at the last line of a template that it passed through."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [
            Place(frame.filename, frame.lineno or 1)
            for frame in frames
            if frame.filename in self.loaded_files
        ]
        if isinstance(error, jinja2.TemplateNotFound):
            cause = f"there is no {error} in templates/"
        else:
            cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        message = f"This template fails: {cause}."
        if isinstance(error, jinja2.UndefinedError) and places and _is_copy(places[-1].file):
            message += " If it was copied from an older sheetgen, start again from today's."
        return Failure.at(places[-1] if places else Place(name), message)


def _css_string(text: str) -> Markup:
    """Quote text for a style. Every letter is escaped, so none can end the string or the style."""
    return Markup('"{}"').format("".join(f"\\{ord(letter):x} " for letter in text))


def _is_copy(file: str) -> bool:
    """Say whether a file is a user's replacement for a bundled template."""
    path = absolute(Path(file))
    return is_bundled_name(path.name) and BUNDLED_TEMPLATES not in path.parents
