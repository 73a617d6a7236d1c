"""A creature's numbers in a box, whether they come from a fence or from a campaign's own files."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from sheetgen.markdown.elements import Element, from_html

SCORES_ACROSS = 6
_SHORT_SCORES_ACROSS = 8  # where no name is longer than STR or Luck
_SHORT_NAME = 4


class Stat(NamedTuple):
    """Anything in a stat block that has a name and a text: a score, a line or an action."""

    name: str
    text: str
    nested: Sequence["Stat"] = ()  # such as what an attack does on a miss


class StatGroup(NamedTuple):
    title: str
    stats: list[Stat]


class MarkupPiece(NamedTuple):
    """A stretch of a stat block: our own HTML, or else its writer's text."""

    text: str
    is_html: bool = False


@dataclass
class StatBlock:
    name: str
    about: list[str] = field(default_factory=list)
    scores: list[list[Stat]] = field(default_factory=list)  # each list starts a table
    lines: list[Stat] = field(default_factory=list)
    groups: list[StatGroup] = field(default_factory=list)  # of paragraphs
    picture: str = ""  # as Markdown
    secrets: list[Stat] = field(default_factory=list)  # the game master's

    def pieces(self) -> Iterator[MarkupPiece]:
        """Yield the block's HTML and its texts by turns, for the caller to read the texts."""
        yield _html('<div class="stat-block">')
        yield from _tagged('<p class="label">', self.name, "</p>")
        yield from _tagged("<p>", self.picture, "</p>")
        for text in self.about:
            yield from _tagged('<p class="about">', text, "</p>")
        for scores in filter(None, self.scores):
            yield from _score_tables(scores)
        for line in self.lines:
            if line.text:
                yield _html('<p class="line">')
                yield from _tagged("<b>", line.name, "</b> ")
                yield from (MarkupPiece(line.text), _html("</p>"))
        for group in self.groups:
            yield from _tagged('<p class="group">', group.title, "</p>")
            yield from _paragraphs(group.stats, "<p>")
        for secret in self.secrets:
            yield from (_html('<div class="gm">'), *_paragraphs([secret], "<p>"), _html("</div>"))
        yield _html("</div>")

    def element(self) -> Element:
        """Return the block as a tree, with its texts taken as plain text and not as Markdown."""
        html = (
            piece.text if piece.is_html else escape(piece.text).replace("\n", "<br>")
            for piece in self.pieces()
        )
        return from_html("".join(html))[0]


def _html(text: str) -> MarkupPiece:
    return MarkupPiece(text, is_html=True)


def _tagged(start: str, text: str, end: str) -> list[MarkupPiece]:
    """Return a text between two tags, or nothing if there is no text."""
    return [_html(start), MarkupPiece(text), _html(end)] if text else []


def _score_tables(scores: list[Stat]) -> Iterator[MarkupPiece]:
    """Yield as few tables as will hold the scores, all of about one length."""
    are_short = all(len(score.name) <= _SHORT_NAME for score in scores)
    tables = math.ceil(len(scores) / (_SHORT_SCORES_ACROSS if are_short else SCORES_ACROSS))
    across = math.ceil(len(scores) / tables)
    for start in range(0, len(scores), across):
        row = scores[start : start + across]
        yield _html('<table class="stats"><thead><tr>')
        for score in row:
            yield from _tagged("<th>", score.name or "–", "</th>")
        yield _html("</tr></thead><tbody><tr>")
        for score in row:
            yield from _tagged("<td>", score.text or "–", "</td>")
        yield _html("</tr></tbody></table>")


def _paragraphs(stats: Sequence[Stat], start_tag: str) -> Iterator[MarkupPiece]:
    """Yield a paragraph for each stat, led by its name, and then those nested in it."""
    for stat in stats:
        stop = "." if stat.text and stat.name[-1:] not in ".:!?" else ""
        yield _html(start_tag)
        yield from _tagged("<b>", stat.name, f"{stop}</b> ")
        yield from (MarkupPiece(stat.text), _html("</p>"))
        yield from _paragraphs(stat.nested, '<p class="sub">')
