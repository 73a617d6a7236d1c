"""Fits a table to the page, since WeasyPrint lets a wide one run off it."""

import copy
import math
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import ImageFont

from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.markdown.elements import Element, has_class, new, replace, wrap
from sheetgen.markdown.tables import rows_of, slots
from sheetgen.render.assets import bundled_font

_MM = 72 / 25.4
_SIZES = {"": 8.5, "small": 7.3}  # points, as in book.css
_PADDING = 8  # points, at both sides of a cell together
_LINE, _ROW = 1.25, 5  # a line's height in ems, and a row's padding in points
_INSET = 24  # points lost inside a box or a list
_LONGEST_WORD = 11  # ems; a longer one is broken rather than given its way
_COMFORT = 7  # ems that a column of prose should have
_CRUSHED = 3  # lines in the average row, past which a table would rather span the columns
_SHORT = 190  # points: such a table, or such a row, is kept on one page
_LONG = 12  # rows, past which a narrow table flows into columns
_FLOW_GAP = 14  # points


class Need(NamedTuple):
    """A column's widths, in ems: so that no word is broken, and so that no line is."""

    least: float
    most: float


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = bundled_font("FiraSans-SemiBold.ttf")  # as wide as any theme's tables are
    return ImageFont.truetype(str(path), 100, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    return 1.0 if letter >= "\u2e80" else _font().getlength(letter) / 100


def _need(cell: Element) -> Need:
    texts = cell.xpath(".//text()[not(ancestor::span[@class='footnote'])]")
    words = [sum(map(_letter, word)) for word in " ".join(texts).split()] or [1.0]
    most = sum(words) + 0.27 * (len(words) - 1)
    most = max(most, _COMFORT * (next(cell.iter("img", "table"), None) is not None))
    span = int(cell.get("colspan", 1))
    return Need(max(min(max(words), _LONGEST_WORD), min(most / 3, _COMFORT)) / span, most / span)


class _Grid:
    def __init__(self, table: Element) -> None:
        self.rows = slots(table)
        self.cells = [list(map(_need, row)) for row in self.rows]
        columns = zip(*self.cells, strict=True)
        self.needs = [Need(*map(max, zip(*column, strict=True))) for column in columns]

    def widths(self, room: float, points: float) -> list[float]:
        """Each column gets what it must have. The rest goes first to columns in which most cells
        would wrap, and then to those in which any would."""
        widths = [need.least * points + _PADDING for need in self.needs]
        for ems in (self.usual(0.6), [need.most for need in self.needs]):
            wants = [max(0, em * points + _PADDING - w) for em, w in zip(ems, widths, strict=True)]
            for index in sorted(range(len(wants)), key=wants.__getitem__):
                share = wants[index] ** 0.5 / (sum(want**0.5 for want in wants) or 1)
                widths[index] += min(wants[index], max(0, room - sum(widths)) * share)
                wants[index] = 0
        return widths

    def usual(self, share: float) -> list[float]:
        """For each column, the ems that hold that share of its cells on one line."""
        columns = (sorted(need.most for need in column) for column in zip(*self.cells, strict=True))
        return [ems[int(len(ems) * share)] for ems in columns]

    def lines(self, room: float, points: float) -> list[int]:
        """In each row, roughly."""
        ems = [(width - _PADDING) / points + 0.01 for width in self.widths(room, points)]
        rows = (zip(row, ems, strict=True) for row in self.cells)
        return [max(math.ceil(need.most / em) for need, em in row) for row in rows]


def _width(needs: list[Need], points: float) -> float:
    return sum(need.least * points + _PADDING for need in needs)


def fit(table: Element, page: Geometry) -> None:
    """Try its column, then the whole page, then small type; then split it into tables that each
    repeat the first column."""
    grid, parent = _Grid(table), table.getparent()
    if not grid.needs:
        return replace(table, new("p", table.text_content()))
    is_free = parent is not None and parent.tag == "section"  # only such a one can span
    whole, column = page.text_width * _MM, _room(table, page)
    if is_free and (count := _flow(table, grid, whole, column)):
        flow = wrap(table, new("div", class_="flow", style=f"columns: {count}"))
        is_short = len(grid.rows) <= _LONG * count * 0.7
        wrap(flow, new("div", class_="wide short" if is_short else "wide"))
        for caption in table.findall("caption"):  # over all the columns
            caption.tag = "p"
            caption.classes.add("caption")
            flow.addprevious(caption)
        return _set(table, grid, page, whole / count - _FLOW_GAP, "")
    rooms = [column, whole] if is_free else [column]
    tries = [(room, size) for room in rooms for size in _SIZES]
    lines = grid.lines(column, _SIZES[""])[-max(1, len(table.findall("tbody/tr"))) :]
    if len(grid.needs) > 6:  # so many columns are cramped in small type
        tries = [(room, "") for room in rooms] + [(rooms[-1], "small")]
    if sum(lines) / len(lines) > _CRUSHED:
        tries = tries[-2:]
    fitting = ((r, s) for r, s in tries if _width(grid.needs, _SIZES[s]) <= r)
    room, size = next(fitting, (rooms[-1], ""))
    if room > column:
        wrap(table, new("div", class_="wide"))
    parts = _split(grid, room, _SIZES[size])
    for part in _tables(table, grid, parts) if len(parts) > 1 else [table]:
        _set(part, grid if len(parts) == 1 else _Grid(part), page, room, size)
    return None


def _room(table: Element, page: Geometry) -> float:
    boxes = list(table.iterancestors("div", "blockquote", "li", "td"))
    is_wide = any(has_class(box, "wide") or has_class(box, "full-page") for box in boxes)
    room = (page.text_width if is_wide else page.column) * _MM
    if (is_wide or page.columns == 1) and any(has_class(box, "columns") for box in boxes):
        room = (room - _FLOW_GAP) / 2
    plain = ("wide", "columns", "full-page")
    return max(60, room - _INSET * sum(not set(plain) & set(box.classes) for box in boxes))


def _flow(table: Element, grid: _Grid, whole: float, column: float) -> int:
    """Into how many columns across the page, if it is long and narrow."""
    if len(grid.rows) <= _LONG or table.xpath("*/tr/*[@rowspan]"):
        return 0
    usual = sum(ems * _SIZES[""] + _PADDING for ems in grid.usual(0.9))
    usual = max(usual, _width(grid.needs, _SIZES[""]))
    count = min(int(whole / (usual + _FLOW_GAP)), 5, len(grid.rows) // 5)
    return count if count > round(whole / column) else 0


def _split(grid: _Grid, room: float, points: float) -> list[list[int]]:
    parts = [[0]]
    for index in range(1, len(grid.needs)):
        if (
            len(parts[-1]) > 1
            and _width([grid.needs[i] for i in (*parts[-1], index)], points) > room
        ):
            parts.append([0])
        parts[-1].append(index)
    return parts


def _tables(table: Element, grid: _Grid, parts: list[list[int]]) -> list[Element]:
    """In its place. A cell that two of them share is in both, with its ids in the first alone."""
    made, seen, rows = [], set[Element](), rows_of(table)
    for part in parts:
        piece = new("table", *table.findall("caption"), class_=table.get("class", ""))
        groups, copies = {"thead": new("thead"), "tbody": new("tbody")}, set[Element]()
        for row, cells in zip(rows, grid.rows, strict=True):
            chosen, group = [cells[index] for index in part], row.getparent()
            groups["tbody" if group is None else str(group.tag)].append(line := new("tr"))
            for cell in (cell for cell in dict.fromkeys(chosen) if cell not in copies):
                line.append(twin := copy.deepcopy(cell))
                twin.attrib.pop("colspan", "")
                twin.attrib.update({"colspan": str(n)} if (n := chosen.count(cell)) > 1 else {})
                for inner in twin.iter() if cell in seen else ():
                    inner.attrib.pop("id", "")
            copies.update(chosen)
        seen |= copies
        piece.extend(group for group in groups.values() if len(group))
        made.append(piece)
    replace(table, *made)
    return made


def _set(table: Element, grid: _Grid, page: Geometry, room: float, size: str) -> None:
    points, short = _SIZES[size], min(_SHORT, 0.4 * page.text_height * _MM)
    heights = [lines * points * _LINE + _ROW for lines in grid.lines(room, points)]
    for row, height in zip(rows_of(table), heights, strict=True):
        row.classes.update(["tall"] * (height > short))
    for cell in table.findall("*/tr/*[@style]"):  # cells of one class share a computed style
        cell.classes.add("align-" + cell.attrib.pop("style").rpartition(":")[2].strip(" ;"))
    body = table.findall("tbody/tr")
    if table.xpath("tbody/tr/*[@rowspan]"):  # stripes would cut through its cells
        table.classes.add("spanned")
    for row in () if has_class(table, "spanned") else body[1::2]:
        row.classes.add("even")
    for row in body[:2] + body[-3:-1]:  # a page has at least three of its rows
        row.classes.update(["keep"] * (len(body) > 3 and not has_class(row, "tall")))
    table.classes.update(filter(None, [size, "short" * (sum(heights) < short)]))
    widths = grid.widths(room, points)
    if has_class(table, "random") and len(widths) > 1:  # the die's column takes no spare room
        widths[-1] += max(0, room - sum(widths))
    shares = (new("col", style=f"width: {100 * width / sum(widths):.2f}%") for width in widths)
    table.insert(len(table.findall("caption")), new("colgroup", *shares))
