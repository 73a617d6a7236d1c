"""Fits a table to the page, since WeasyPrint lets a wide one run off it."""

import copy
from functools import cache, lru_cache
from typing import NamedTuple

from bs4 import Tag
from PIL import ImageFont

from sheetgen.markdown.tidy import HEADINGS, grid, new, table_of
from sheetgen.render.assets import bundled_font

_SIZES = {"": 8.5, "small": 7.2}  # points, as in book.css
_PADDING = 8  # points, at both sides of a cell together
_LONGEST_WORD = 11  # ems; a longer one is broken rather than given its way
_COMFORT = 7  # ems that a column of prose should have
_TALL = 500  # letters in a row, which may then run over a page
_SHORT = 12  # rows, which are kept on one page


class Need(NamedTuple):
    """A column's widths, in ems: so that no word is broken, and so that no line is."""

    least: float
    most: float


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(bundled_font("FiraSans-SemiBold.ttf")), 100)


@lru_cache(maxsize=10_000)
def _ems(word: str) -> float:
    return _font().getlength(word[:200]) / 100


def _need(cells: list[Tag]) -> Need:
    texts = [[_ems(word) for word in cell.get_text(" ").split()] or [1.0] for cell in cells]
    most = max(sum(words) + 0.27 * (len(words) - 1) for words in texts)
    most = max(most, _COMFORT * any(cell.find(["img", "table"]) for cell in cells))
    longest = min(max(map(max, texts)), _LONGEST_WORD)
    return Need(max(longest, min(most / 3, _COMFORT)), most)


def _width(needs: list[Need], points: float) -> float:
    return sum(need.least * points + _PADDING for need in needs)


def fit(table: Tag, column: float, page: float) -> None:
    """Widths are in points. Try its column, then the whole page, then small type; then split it
    into tables that each repeat the first column."""
    caption, (head, rows) = table.find("caption", recursive=False), grid(table)
    needs = [_need(list(cells)) for cells in zip(*filter(None, [head, *rows]), strict=True)]
    tries = [(column, ""), (column, "small"), (page, ""), (page, "small")]
    if len(needs) > 6:  # so many columns are cramped in small type
        tries = [(column, ""), (page, ""), (page, "small")]
    if table.parent and table.parent.name != "section":  # only a chapter's own child can span
        tries = [(column - 24, ""), (column - 24, "small")]
    room, size = next(((r, s) for r, s in tries if _width(needs, _SIZES[s]) <= r), tries[-2])
    parts = [[0]] if needs else []
    for index in range(1, len(needs)):
        if (
            _width([needs[i] for i in (*parts[-1], index)], _SIZES[size]) > room
            and len(parts[-1]) > 1
        ):
            parts.append([0])
        parts[-1].append(index)
    tables: list[Tag] = []
    for part in parts:

        def chosen(cells: list[Tag], part: list[int] = part) -> list[Tag]:
            return [_again(cells[i]) if i == 0 and part is not parts[0] else cells[i] for i in part]

        piece = table_of(
            chosen(head) if head else [], list(map(chosen, rows)), None if tables else caption
        )
        for row in (row for row in piece.find_all("tr") if len(row.get_text()) > _TALL):
            row["class"] = "tall"
        short = len(rows) <= _SHORT and len(piece.get_text()) < 450
        piece["class"] = f"{size} short" if short else size
        piece.insert(bool(piece.caption), _columns([needs[i] for i in part], room, _SIZES[size]))
        tables.append(piece)
    if room > column:  # it spans the columns, and takes its headings along
        table.wrap(wide := new("div", class_="wide"))
        while (above := wide.find_previous_sibling()) and above.name in HEADINGS:
            wide.insert(0, above)
    table.replace_with(*tables, *([new("p", caption.get_text())] if caption and not tables else []))


def _again(cell: Tag) -> Tag:
    twin = copy.copy(cell)
    for tag in (twin, *twin.find_all(id=True)):
        tag.attrs.pop("id", None)
    return twin


def _columns(needs: list[Need], room: float, points: float) -> Tag:
    """Each column gets what it must have, and the rest goes first to those that would wrap."""
    widths = [need.least * points + _PADDING for need in needs]
    wants = [(need.most - need.least) * points for need in needs]
    for index in sorted(range(len(needs)), key=wants.__getitem__):
        hungry = sum(want**0.5 for want in wants) or 1
        widths[index] += min(
            wants[index], max(0, room - sum(widths)) * wants[index] ** 0.5 / hungry
        )
        wants[index] = 0
    group = new("colgroup")
    group.extend([new("col", style=f"width: {100 * w / sum(widths):.2f}%") for w in widths])
    return group
