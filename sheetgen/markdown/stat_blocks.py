"""A creature's numbers in a box: from a `statblock` fence, or from a campaign's own files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import Any

from sheetgen.markdown.elements import Element, from_html
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.problems import Failure, Place

Pair = tuple[str, str]
ACROSS = 6  # scores in a row, or two more if their names are short
RECALLING = ("monster", "creature", "extends")
_KIND = ("size", "type", "subtype", "alignment")
# What Obsidian's Fantasy Statblocks uses for itself, and the order in which it lists scores.
_UNPRINTED = {"layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render"}
_UNPRINTED |= {"bestiary", "export", "statblock", "name", "image", *RECALLING, *_KIND}
_UNPRINTED |= {"tags", "aliases", "cssclass", "cssclasses", "publish", "dg-publish"}  # a note's
_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_WORDS = {"skillsaves": "skills"}


@dataclass
class StatBlock:
    name: str
    about: list[str] = field(default_factory=list)
    numbers: list[list[Pair]] = field(default_factory=list)  # each is a table
    lines: list[Pair] = field(default_factory=list)
    groups: list[tuple[str, list[Pair]]] = field(default_factory=list)  # titled paragraphs
    picture: str = ""  # as Markdown
    recalls: str = ""  # the creature whose numbers it takes, and may change

    def pieces(self) -> Iterator[tuple[bool, str]]:
        """HTML and text by turns, each with whether it is HTML."""

        def tagged(start: str, text: str, end: str) -> list[tuple[bool, str]]:
            return [(True, start), (False, text), (True, end)] if text else []

        yield True, '<div class="stat-block">'
        yield from tagged('<p class="label">', self.name, "</p>")
        yield from tagged("<p>", self.picture, "</p>")
        for text in self.about:
            yield from tagged('<p class="about">', text, "</p>")
        for numbers in filter(None, self.numbers):
            most = ACROSS + 2 * all(len(name) <= 4 for name, _ in numbers)
            across = -(-len(numbers) // -(-len(numbers) // most))  # rows of a like length
            for row in (numbers[n : n + across] for n in range(0, len(numbers), across)):
                yield True, '<table class="stats"><thead><tr>'
                yield from (p for name, _ in row for p in tagged("<th>", name or "–", "</th>"))
                yield True, "</tr></thead><tbody><tr>"
                yield from (p for _, text in row for p in tagged("<td>", text or "–", "</td>"))
                yield True, "</tr></tbody></table>"
        for name, text in (line for line in self.lines if line[1]):
            yield from [(True, '<p class="line">'), *tagged("<b>", name, "</b> ")]
            yield from [(False, text), (True, "</p>")]
        for title, entries in self.groups:
            yield from tagged('<p class="group">', title, "</p>")
            for name, text in entries:
                stop = "." if text and name[-1:] not in ".:!?" else ""
                yield from [(True, "<p>"), *tagged("<b>", name, f"{stop}</b> ")]
                yield from [(False, text), (True, "</p>")]
        yield True, "</div>"

    def element(self) -> Element:
        """For texts that are not Markdown."""
        pieces = self.pieces()
        return from_html(
            "".join(p if is_html else escape(p).replace("\n", "<br>") for is_html, p in pieces)
        )[0]


def from_fence(text: str, place: Place) -> StatBlock:
    """Any game's keys will do: a short number is a score, a text a line, and a list a group."""
    data = read_yaml(text, place, "This stat block")
    if not data:
        raise Failure.at(place, "This stat block is empty. Give it lines such as name: Wolf.")
    known = {key.lower(): as_text(value) for key, value in data.items()}
    block = StatBlock(known.get("name", ""))
    block.recalls = next(filter(None, map(known.get, RECALLING)), "")
    size, kind, subtype, alignment = (known.get(key, "") for key in _KIND)
    kind = " ".join(filter(None, [size, kind, subtype and f"({subtype})"]))
    block.about = [", ".join(filter(None, [kind, alignment]))]
    if image := known.get("image", "").strip("![]"):
        block.picture = f"![[{image}|right]]"
    block.numbers.append(scores := list[Pair]())
    for key, value in data.items():
        title = _title(key)
        if key.lower() in _UNPRINTED or not value:
            continue
        if key.lower() in ("desc", "description"):
            block.about.append(_words(value))
        elif isinstance(value, str):
            is_score = len(title) <= 10 and re.fullmatch(r"[-+−]?[0-9d/+]{1,6}%?", value)
            (scores if is_score else block.lines).append((title, value))
        elif key == "stats" and (named := _scores(value)):
            block.numbers.append(named)
        elif any(
            len(text) > 12 or not text[-1:].isdecimal() for _, text in _entries(value)
        ) and any(name for name, _ in _entries(value)):
            block.groups.append(("" if key == "traits" else title, _entries(value)))
        else:
            block.lines.append((title, _words(value)))
    return block


def _title(key: str) -> str:
    words = _WORDS.get(key, key).replace("_", " ")
    return words.upper() if len(words) <= 3 else words[:1].upper() + words[1:]


def _scores(value: Any) -> list[Pair]:
    pairs = _entries(value)
    if all(name for name, _ in pairs):
        return pairs
    return [*zip(_SCORES, (text for _, text in pairs), strict=True)] if len(pairs) == 6 else []


def _entries(value: Any) -> list[Pair]:
    """From `{name, desc}`, `[name, text]`, `name: text` and plain text."""
    pairs = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and ("name" in item or "desc" in item):
            rest = ((key, _words(v)) for key, v in item.items() if key != "name" and v)
            texts = (v if key in ("desc", "text") else f"{_title(key)}: {v}." for key, v in rest)
            pairs.append((_words(item.get("name", "")), " ".join(texts)))
        elif isinstance(item, dict):
            pairs += [(_title(key), _words(text)) for key, text in item.items()]
        elif isinstance(item, list) and len(item) == 2:
            pairs.append((_words(item[0]), _words(item[1])))
        else:
            pairs.append(("", _words(item)))
    return pairs


def _words(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
        return f"[[{as_text(value)}]]"  # YAML takes a wiki link for a list in a list
    return ", ".join(f"{name} {text}".strip() for name, text in _entries(value))
