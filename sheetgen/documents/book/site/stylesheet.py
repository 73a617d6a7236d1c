"""Joins a theme's styles into one file, and gathers the fonts and pictures that they use."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from tinycss2.serializer import serialize_identifier, serialize_string_value

from sheetgen.disk.images import Picture
from sheetgen.disk.output import slug
from sheetgen.documents.book.site import fonts
from sheetgen.problems import Failure, Place
from sheetgen.render import css
from sheetgen.render.assets import bundled_font, fetch
from sheetgen.render.context import Context
from sheetgen.render.styles import Style, coloured, styles

_FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_PRINT_STYLES = ("fonts.css", "book-fonts.css", "base.css")  # which give only fonts and variables


class _SortedRules(NamedTuple):
    """One stylesheet's rules, by what becomes of them."""

    imports: list[css.Token]
    faces: list[css.Token]
    on_root: list[css.Token]  # the declarations of :root
    others: list[css.Token]


def stylesheet(
    context: Context, names: Sequence[str], texts: Iterable[str], *, e_reader: bool = False
) -> tuple[str, dict[str, bytes]]:
    """Return the styles of these names as one text, and the files that must lie beside it.

    The fonts are cut down to draw `texts`. For an e-reader, variables are filled in, since many
    know no var(), and a user's theme.css gives only its fonts and its variables.
    """
    found = styles(context, [*_PRINT_STYLES, *names])
    writer = _StyleWriter(context, css.variables(each.text for each in found) if e_reader else None)
    gathered = _GatheredStyles()
    for style in found:
        name = style.url.rpartition("/")[2]
        gives_rules = name in names or not (e_reader or name in _PRINT_STYLES)
        if gives_rules and not e_reader and _is_ready(style):
            gathered.rules.append(style.text)
            continue
        for part in _with_imports(context, style, set()):
            gathered.add_fonts_and_variables(part)
            if gives_rules:
                gathered.rules += writer.rules_of(part)
    root_rule = [] if e_reader else writer.root_rule(gathered.variables.values())
    text = "\n".join([*root_rule, *gathered.rules])
    writer.letters = fonts.letters_in([*texts, text])
    faces = [
        writer.text([face], style)
        for face, style in gathered.faces
        if css.font_face(face).family in text.casefold()
    ]
    return "\n".join([*faces, text, ""]), writer.files


@dataclass
class _GatheredStyles:
    """What the styles have given so far. Faces and variables are written only at the end."""

    rules: list[str] = field(default_factory=list)
    faces: list[tuple[css.Token, Style]] = field(default_factory=list)
    variables: dict[str, tuple[css.Token, Style]] = field(default_factory=dict)

    def add_fonts_and_variables(self, style: Style) -> None:
        """Note a style's faces and variables. A variable replaces any earlier one of its name."""
        sheet = _sorted_rules(style.text)
        self.faces += [(face, style) for face in sheet.faces]
        for variable in filter(css.is_variable, sheet.on_root):
            self.variables[variable.name] = (variable, style)


def _is_ready(style: Style) -> bool:
    """Say whether a style is ours and has nothing to rewrite, so that it needn't be parsed."""
    return style.bundled and not re.search(r"url\(|@import|@page|:root \{", style.text)


@lru_cache(maxsize=32)
def _sorted_rules(text: str) -> _SortedRules:
    """Sort a stylesheet's rules. Those for paper's pages are dropped."""
    sheet = _SortedRules([], [], [], [])
    for rule in css.rules_of(text):
        if css.is_at_rule(rule, "import"):
            sheet.imports.append(rule)
        elif getattr(rule, "content", None) is None or css.is_at_rule(rule, "page"):
            continue
        elif css.is_at_rule(rule, "font-face"):
            sheet.faces.append(rule)
        elif css.is_root_rule(rule) and not any(each.type == "{} block" for each in rule.content):
            sheet.on_root.extend(css.declarations_in(rule))
        else:
            sheet.others.append(rule)
    return sheet


def _with_imports(context: Context, style: Style, seen: set[str]) -> Iterator[Style]:
    """Yield the styles that one imports for a screen, each once, and then itself."""
    seen.add(style.url)
    for rule in _sorted_rules(style.text).imports:
        words = [token for token in rule.prelude if token.type not in ("whitespace", "comment")]
        url = urljoin(style.url, css.address_in(words[0]) if words else "")
        if url not in seen and css.text_of(words[1:]).lower() != "print":
            text = fetch(context, url, Place(style.file)).data.decode("utf-8-sig", "replace")
            yield from _with_imports(context, style._replace(text=text, url=url), seen)
    yield style


class _StyleWriter:
    """Writes CSS back out, with any `variables` filled in, and gathers the files that it names."""

    def __init__(self, context: Context, variables: Mapping[str, str] | None) -> None:
        self._context, self._variables = context, variables
        self.letters: frozenset[str] = frozenset()  # that its fonts must have
        self.files: dict[str, bytes] = {}

    def rules_of(self, style: Style) -> list[str]:
        """Write a style's rules, without its imports, its faces and its variables."""
        sheet = _sorted_rules(style.text)
        properties = [(each, style) for each in sheet.on_root if not css.is_variable(each)]
        return [*self.root_rule(properties), *(self.text([rule], style) for rule in sheet.others)]

    def root_rule(self, declarations: Iterable[tuple[css.Token, Style]]) -> list[str]:
        """Write a rule for :root with these declarations, if there are any."""
        lines = [
            f"  {serialize_identifier(each.name)}:{self.text(each.value, style)}"
            + (" !important;" if each.important else ";")
            for each, style in declarations
        ]
        return [":root {", *lines, "}"] if lines else []

    def text(self, tokens: css.Tokens, style: Style) -> str:
        """Write rules or values of a style, with each address leading to a copy of its file."""
        return css.rewritten(tokens, lambda token: self._replacement(token, style))

    def _replacement(self, token: css.Token, style: Style) -> str | None:
        """Return what to write for a token, or None to write it as it is."""
        if token.type in ("comment", "error"):
            return " "  # which keeps its neighbours from making a new word
        if token.type not in ("url", "function"):
            return None
        if css.is_url(token):
            return f'url("{serialize_string_value(self._copy(css.address_in(token), style))}")'
        if token.lower_name.endswith("image-set"):  # where any string is an address
            raise Failure.at(Place(style.file), "A site's style can't use image-set(). Use url().")
        if token.lower_name == "format":  # a font's is about to change
            return " "
        if token.lower_name == "var" and self._variables is not None:
            name, _, fallback = self.text(token.arguments, style).partition(",")
            value = self._variables.get(name.strip().removeprefix("--"))
            return value or fallback.strip() or "inherit"
        return None

    def _copy(self, address: str, style: Style) -> str:
        """Add the font or the picture at an address to `files`, and return its new address."""
        if not address or address.startswith(("data:", "#")):
            return address
        found = fetch(self._context, urljoin(style.url, address), Place(style.file))
        path = PurePosixPath(unquote(urlsplit(address).path))
        data, stem, suffix = found.data, slug(path.stem), path.suffix.lower()
        if suffix == ".svg":  # as a file it could be opened by itself, and run its scripts
            return Picture(data if found.path else coloured(data, self._context), suffix).data_url
        if suffix in _FONT_SUFFIXES:
            if smaller := fonts.subset(data, self.letters):
                data, suffix = smaller, ".woff"
            if path.parent.name == "fonts" and (bundled := bundled_font(path.name)):
                family = stem.partition("-")[0]
                self.files[f"{family}-licence.txt"] = (bundled.parents[1] / "LICENSE").read_bytes()
        else:
            suffix = ".jpg" if found.media_type == "image/jpeg" else ".png"
        is_taken = self.files.get(stem + suffix, data) != data
        if is_taken or not stem.isascii():
            stem = hashlib.sha256(data).hexdigest()[:12]
        self.files[stem + suffix] = data
        return stem + suffix
