"""A theme's styles as one file, with the fonts and pictures that they use beside it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import tinycss2
from tinycss2.serializer import serialize_identifier, serialize_string_value

from sheetgen.disk.images import Picture
from sheetgen.disk.output import slug
from sheetgen.documents.book.site import fonts
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import bundled_font, fetch
from sheetgen.render.context import Context
from sheetgen.render.css import rules_of, variables
from sheetgen.render.styles import Style, coloured, styles

Node = Any  # of tinycss2
_FONTS = (".ttf", ".otf", ".woff", ".woff2")
_BLANK = ("whitespace", "comment")
_FROM_PRINT = ("fonts.css", "book-fonts.css", "base.css")


class _Sheet(NamedTuple):
    variables: dict[str, list[Node]]  # those set on :root
    faces: list[tuple[str, Node]]  # each with its family
    imports: list[Node]
    rules: list[Node]


def stylesheet(
    context: Context, names: Sequence[str], texts: Iterable[str], *, e_reader: bool = False
) -> tuple[str, dict[str, bytes]]:
    """Of the styles for print, it takes only the fonts and the variables; and for an e-reader, no
    more than that of a user's theme.css either. `texts` are what the fonts must draw."""
    found = styles(context, [*_FROM_PRINT, *names])
    writer = _Writer(context, variables(style.text for style in found) if e_reader else {})
    kept, faces, on_root = [], [], dict[str, tuple[list[Node], Style]]()
    for style in found:
        name = style.url.rpartition("/")[2]
        for part, sheet in _with_imports(context, style, set()):
            on_root |= {key: (value, part) for key, value in sheet.variables.items()}
            faces += [(family, face, part) for family, face in sheet.faces]
            if name in names or not (e_reader or name in _FROM_PRINT):
                kept += [(rule, part) for rule in sheet.rules]
    rules = [writer.rule(rule, style) for rule, style in kept]
    if not e_reader:
        values = (f"{serialize_identifier(k)}:{writer.text(*v)};" for k, v in on_root.items())
        rules.insert(0, f":root {{{''.join(values)} }}")
    css = "\n".join(rules)
    writer.letters, named = fonts.letters_in([*texts, css]), css.casefold()
    used = [writer.rule(face, style) for family, face, style in faces if family in named]
    return "\n".join([*used, css, ""]), writer.files


@lru_cache(maxsize=32)
def _parsed(text: str) -> _Sheet:
    sheet = _Sheet({}, [], [], [])
    for rule in rules_of(text):
        keyword = getattr(rule, "lower_at_keyword", "")
        if keyword == "import":
            sheet.imports.append(rule)
        elif getattr(rule, "content", None) is None or keyword == "page":
            continue
        elif keyword == "font-face":
            named = [d.value for d in _contents(rule) if getattr(d, "name", "") == "font-family"]
            sheet.faces.extend(
                (tinycss2.serialize(n).strip("\"' \n").casefold(), rule) for n in named
            )
        elif not keyword and tinycss2.serialize(rule.prelude).strip() == ":root":
            others = ""
            for item in _contents(rule):
                if item.type == "declaration" and item.name.startswith("--"):
                    sheet.variables[item.name] = item.value
                else:
                    others += item.serialize() + ";" * (item.type == "declaration")
            sheet.rules.extend([tinycss2.parse_one_rule(f":root {{ {others} }}")] if others else [])
        else:
            sheet.rules.append(rule)
    return sheet


def _contents(rule: Node) -> list[Node]:
    items = tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
    return [item for item in items if item.type != "error"]


def _with_imports(context: Context, style: Style, seen: set[str]) -> Iterator[tuple[Style, _Sheet]]:
    seen.add(style.url)
    for rule in (sheet := _parsed(style.text)).imports:
        first, *media = [node for node in rule.prelude if node.type not in _BLANK] or [None]
        is_for_paper = tinycss2.serialize(media).lower() == "print"
        if (url := urljoin(style.url, _address(first))) not in seen and not is_for_paper:
            text = fetch(context, url, Place(style.file)).data.decode("utf-8-sig", "replace")
            yield from _with_imports(context, style._replace(text=text, url=url), seen)
    yield style, sheet


def _address(node: Node) -> str:
    """In url(a), url("a") or "a"."""
    inside = getattr(node, "arguments", [node])
    return next((str(n.value) for n in inside if n and n.type in ("url", "string")), "")


class _Writer:
    """Writes CSS back out, and gathers the files that it names."""

    def __init__(self, context: Context, fill_in: dict[str, str]) -> None:
        self.context, self.fill_in = context, fill_in  # many e-readers don't know var()
        self.letters: frozenset[str] = frozenset()
        self.files: dict[str, bytes] = {}

    def rule(self, rule: Node, style: Style) -> str:
        keyword = f"@{serialize_identifier(rule.at_keyword)}" if rule.type == "at-rule" else ""
        return f"{keyword}{self.text(rule.prelude, style)}{{{self.text(rule.content, style)}}}"

    def text(self, nodes: list[Node], style: Style) -> str:
        return "".join(self._node(node, style) for node in nodes)

    def _node(self, node: Node, style: Style) -> str:
        if node.type in ("whitespace", "literal"):
            return str(node.value)
        name = node.lower_name if node.type == "function" else ""
        if node.type == "url" or name == "url":
            return f'url("{serialize_string_value(self._copied(_address(node), style))}")'
        if name.endswith("image-set"):  # where any string is an address
            raise Failure.at(Place(style.file), "A site's style can't use image-set(). Use url().")
        if name == "format" or node.type in ("comment", "error"):  # a font's format may change
            return " "  # which keeps its neighbours from making a new word
        if name == "var" and self.fill_in:
            key, _, otherwise = self.text(node.arguments, style).partition(",")
            return self.fill_in.get(key.strip()[2:]) or otherwise.strip() or "inherit"
        if name:
            return f"{serialize_identifier(name)}({self.text(node.arguments, style)})"
        if node.type.endswith(" block"):
            return f"{node.type[0]}{self.text(node.content, style)}{node.type[1]}"
        return str(node.serialize())

    def _copied(self, address: str, style: Style) -> str:
        if not address or address.startswith(("data:", "#")):
            return address
        found = fetch(self.context, urljoin(style.url, address), Place(style.file))
        path = PurePosixPath(unquote(urlsplit(address).path))
        data, stem, suffix = found.data, slug(path.stem), path.suffix.lower()
        if suffix == ".svg":  # as a file it could be opened on its own, and run its scripts
            return Picture(data if found.path else coloured(data, self.context), suffix).data_url
        if suffix not in _FONTS:
            suffix = ".jpg" if found.media_type == "image/jpeg" else ".png"
        elif small := fonts.subset(data, self.letters):
            data, suffix = small, ".woff2"
        if suffix in _FONTS and path.parent.name == "fonts" and (font := bundled_font(path.name)):
            licence = (font.parents[1] / "LICENSE").read_bytes()
            self.files[f"{stem.partition('-')[0]}-licence.txt"] = licence
        if not stem.isascii() or self.files.get(stem + suffix, data) != data:
            stem = hashlib.sha256(data).hexdigest()[:12]
        self.files[stem + suffix] = data
        return stem + suffix
