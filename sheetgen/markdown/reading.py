"""What the parser's rules share while they read one text."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

from markdown_it.token import Token

from sheetgen.problems import Place, Report


class Dialect(NamedTuple):
    language: str = "en"  # for quotation marks
    book: bool = False  # containers, page breaks and site builders' tags mean nothing in notes
    breaks: bool = False  # each line that was typed is a line
    vault: bool = False  # Obsidian's


@dataclass
class Reading:
    text: str
    start: Place
    dialect: Dialect
    report: Report = field(default_factory=Report)
    containers: list[tuple[int, str]] = field(default_factory=list)  # open ones: line, end tag
    _lasts: dict[str, int] = field(default_factory=dict)

    def place(self, line: int) -> Place:
        """Lines count from 0, as the parser counts them."""
        return Place(self.start.file, self.start.line + line)

    def last(self, sign: str) -> int:
        """Where it last stands, so that a search that must fail is never begun."""
        if sign not in self._lasts:
            found = re.finditer(re.escape(sign), self.text, re.IGNORECASE)
            self._lasts[sign] = max((each.start() for each in found), default=-1)
        return self._lasts[sign]

    @cached_property
    def closed_tags(self) -> set[str]:
        return set(re.findall(r"</([\w-]+)", self.text.lower()))

    @cached_property
    def labels(self) -> Counter[str]:
        return Counter(re.findall(r"\[[^\[\]]+\]", self.text.casefold()))


def reading_of(env: Any) -> Reading:
    reading: Reading = env["reading"]
    return reading


def markup(html: str, line: int | None = None) -> Token:
    """HTML of our own making. An empty data-line in it is filled in."""
    return Token("markup", "", 0, content=html, map=None if line is None else [line, line + 1])


def inline(text: str, line: int) -> Token:
    return Token("inline", "", 0, content=text, map=[line, line + 1], children=[])


def label(title: str, line: int) -> list[Token]:
    return [markup('<p class="label">'), inline(title, line), markup("</p>")] if title else []


def opening(tag: str, /, **attributes: str) -> str:
    """A start tag that will be told its line. `data_note` is data-note."""
    pairs = (f'{key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return f'<{tag} data-line="" {" ".join(pairs)}>'
