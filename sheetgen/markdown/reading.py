"""What the parser's rules share while they read one text, and the tokens that they make."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheetgen.problems import Place, Report


class Dialect(NamedTuple):
    """Which of our rules apply to a text."""

    language: str = "en"  # for quotation marks
    book: bool = False  # containers, page breaks and site builders' tags mean nothing in notes
    breaks: bool = False  # each line that was typed is a line
    vault: bool = False  # Obsidian's


class OpenBox(NamedTuple):
    """A container whose last line hasn't been read yet."""

    line: int
    end_tags: str
    closer: str = ":::"  # what its last line should say


@dataclass
class TextReading:
    """One text while it is being parsed. Its lines count from 0, as markdown-it counts them."""

    text: str
    start: Place
    dialect: Dialect
    report: Report = field(default_factory=Report)
    open_boxes: list[OpenBox] = field(default_factory=list)
    _last_positions: dict[str, int] = field(default_factory=dict)

    def place(self, line: int) -> Place:
        """Return where a line of the text is in its file."""
        return Place(self.start.file, self.start.line + line)

    def warn(self, line: int, message: str) -> None:
        self.report.warn(self.place(line), message)

    def last_position(self, sign: str) -> int:
        """Return where a sign last stands, or -1, so that a search that must fail isn't begun."""
        if sign not in self._last_positions:
            found = re.finditer(re.escape(sign), self.text, re.IGNORECASE)
            self._last_positions[sign] = max((each.start() for each in found), default=-1)
        return self._last_positions[sign]

    @cached_property
    def closed_tags(self) -> set[str]:
        """The names of the HTML tags that the text closes somewhere."""
        return {name.lower() for name in re.findall(r"</([\w-]+)", self.text)}

    @cached_property
    def labels(self) -> Counter[str]:
        """How often each `[label]` stands in the text, in lower case."""
        return Counter(re.findall(r"\[[^\[\]]+\]", self.text.casefold()))

    @cached_property
    def definitions(self) -> dict[str, str]:
        """What each line of the form `[label]: words` says, by its label."""
        return dict(re.findall(r"(?m)^ {0,3}\$?\[([^\[\]\n]+)\]: *(.*)", self.text))


def reading_of(env: Any) -> TextReading:
    """Return the reading that markdown-it carries along in its `env`."""
    reading: TextReading = env["reading"]
    return reading


def line_text(state: StateBlock, line: int) -> str:
    """Return a line without the indentation, quotes' signs and bullets before it."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def line_starts_with(state: StateBlock, line: int, signs: str | tuple[str, ...]) -> bool:
    """Say whether a line's text starts so. Each block rule begins with this quick test."""
    return state.src.startswith(signs, state.bMarks[line] + state.tShift[line])


def line_of(token: Token) -> int:
    """Return the line that a token starts on."""
    return token.map[0] if token.map else 0


def markup(html: str, line: int | None = None) -> Token:
    """Make a token of our own HTML. An empty data-line in it is filled in when it is rendered."""
    return Token("markup", "", 0, content=html, map=None if line is None else [line, line + 1])


def inline(text: str, line: int) -> Token:
    """Make a token of text that is still to be read as Markdown."""
    return Token("inline", "", 0, content=text, map=[line, line + 1], children=[])


def start_tag(tag: str, /, **attributes: str) -> str:
    """Write a start tag that will be told its line. `data_note` is the attribute data-note."""
    pairs = (f'{key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return f'<{tag} data-line="" {" ".join(pairs)}>'


def push_markup(state: StateInline, html: str) -> None:
    """Add our own HTML to the line that is being read."""
    state.push("markup", "", 0).content = html


def push_warning(state: StateInline, message: str) -> None:
    """Add a warning to the line that is being read. It is reported once its line is known."""
    state.push("warning", "", 0).meta["message"] = message


def push_between(state: StateInline, start: str, stretch: tuple[int, int], end: str) -> None:
    """Read a stretch of the line as Markdown, between two tags."""
    line_end = state.posMax
    state.pos, state.posMax = stretch
    state.push("markup", "", 1).content = start
    state.md.inline.tokenize(state)
    state.push("markup", "", -1).content = end
    state.posMax = line_end
