"""Fits a table to the page, since WeasyPrint lets a wide one run off it. Lengths are in points."""

import copy
from typing import NamedTuple

from sheetgen.documents.book.pdf.entries import ENTRIES_START_PAGES
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.table_widths import TableMeasure, TableType
from sheetgen.documents.measure import POINTS_PER_MM
from sheetgen.markdown.elements import Element, has_class, new, replace, take_content, text_of, wrap
from sheetgen.markdown.tables import rows_of

_INSET = 24  # lost inside a box or a list
_NARROWEST = 60  # however deep in boxes a table is
_UNFRAMED = {"wide", "columns", "full-page"}  # containers that take none of the width
_CRUSHED = 2.5  # lines in the average row, past which a table would rather span the page
_FEW_COLUMNS = 3  # a table with no more is prose, and is never set small just to save lines
_MANY_COLUMNS = 5  # more are cramped in small type, so they would rather span the page too
_WORTH_SMALL_TYPE = 0.8  # of a table's lines: if small type needs no more, the usual is cramped
_TALLEST_ROW = 0.7  # of a page, by a rough measure: a row can't be divided between pages
_LONG = 9  # rows, past which a narrow table flows into columns
_FLOW_GAP = 14  # as in book.css
_FLOW_UNWRAPPED = 0.9  # the share of a flowing table's cells that should be on one line
_MOST_FLOWS = 5  # columns
_FEWEST_IN_A_FLOW = 5  # rows in each
_MOST_IN_A_WHOLE_FLOW = 10  # with no more rows in each, the table is kept on one page


class _TableFit(NamedTuple):
    """How a table is set."""

    room: float  # its width
    size: float  # of the type


def fit_table(table: Element, page: Geometry, table_type: TableType) -> None:
    """Make a table fit: in its column, in small type or across the page; or else split into
    tables that each repeat the first column. A long and narrow one flows into columns."""
    measure = TableMeasure(table, table_type)
    if not measure.needs:
        replace(table, new("p", table.text_content()))
        return
    flows = _columns_to_flow_into(table, measure, page, table_type)
    if flows > page.columns:
        _flow(table, flows)
        room = page.text_width * POINTS_PER_MM / flows - _FLOW_GAP
        _set(table, measure, _TableFit(room, table_type.size), table_type)
        return
    spanner, column = _what_may_span(table), _room(table, page)
    rooms = [column]
    if spanner is not None and page.columns > 1:
        rooms.append(column + (page.text_width - page.column) * POINTS_PER_MM)
    fit = _best_fit(table, measure, rooms, table_type)
    if max(measure.heights(*fit)) > _TALLEST_ROW * page.text_height * POINTS_PER_MM:
        _unroll(table, measure)
        return
    if spanner is not None and fit.room > column:
        _wrap_block(spanner, new("div", class_="wide"))
    parts = _parts_that_fit(measure, fit)
    if len(parts) == 1:
        _set(table, measure, fit, table_type)
        return
    for part in _split(table, measure, parts):
        _set(part, TableMeasure(part, table_type), fit, table_type)


def _what_may_span(table: Element) -> Element | None:
    """Return what can be made to span the page: the table, or the quotation or note it is in."""
    *holders, _chapter = table.iterancestors()
    if all(holder.tag == "blockquote" or has_class(holder, "gm") for holder in holders):
        return holders[-1] if holders else table
    return None


def _wrap_block(block: Element, wrapper: Element) -> None:
    """Wrap a block of the chapter. The wrapper takes over its wish that entries start pages."""
    if block.get(ENTRIES_START_PAGES):
        wrapper.set(ENTRIES_START_PAGES, "yes")
    wrap(block, wrapper)


def _room(table: Element, page: Geometry) -> float:
    """Return the width that a table has where it stands."""
    boxes = list(table.iterancestors("div", "blockquote", "li", "td"))
    is_wide = any(has_class(box, "wide") or has_class(box, "full-page") for box in boxes)
    room = (page.text_width if is_wide else page.column) * POINTS_PER_MM
    if (is_wide or page.columns == 1) and any(has_class(box, "columns") for box in boxes):
        room = (room - _INSET) / 2
    framed = [box for box in boxes if not _UNFRAMED & set(box.classes)]
    return max(_NARROWEST, room - _INSET * len(framed))


def _best_fit(
    table: Element, measure: TableMeasure, rooms: list[float], table_type: TableType
) -> _TableFit:
    """Return the first room and size of type that break no word, or else the widest room."""
    usual, small = table_type.size, table_type.small_size
    column, widest = rooms[0], rooms[-1]
    tries = [_TableFit(widest, usual), _TableFit(widest, small)]
    if not _is_crushed(table, measure.lines(column, usual)):
        sizes = [usual] if len(measure.needs) > _MANY_COLUMNS else [usual, small]
        tries = [_TableFit(column, size) for size in sizes] + tries
    fitting = (fit for fit in tries if measure.least_width(fit.size) <= fit.room)
    fit = next(fitting, _TableFit(widest, usual))
    smaller = _TableFit(fit.room, small)
    if len(measure.needs) <= _FEW_COLUMNS or measure.least_width(small) > fit.room:
        return fit
    is_cramped = sum(measure.lines(*smaller)) < _WORTH_SMALL_TYPE * sum(measure.lines(*fit))
    return smaller if is_cramped else fit


def _is_crushed(table: Element, lines: list[int]) -> bool:
    """Say whether the rows under a table's head take many lines. `lines` are those of each row."""
    body_rows = max(1, len(table.findall("tbody/tr")))
    return sum(lines[-body_rows:]) > _CRUSHED * body_rows


def _columns_to_flow_into(
    table: Element, measure: TableMeasure, page: Geometry, table_type: TableType
) -> int:
    """Return how many columns across the page a long, narrow table would fill, or else 1."""
    if len(measure.rows) <= _LONG or _what_may_span(table) is not table or _has_rowspans(table):
        return 1
    width = measure.usual_width(table_type.size, _FLOW_UNWRAPPED) + _FLOW_GAP
    with_room = int(page.text_width * POINTS_PER_MM / width)
    return min(with_room, len(measure.rows) // _FEWEST_IN_A_FLOW, _MOST_FLOWS)


def _flow(table: Element, columns: int) -> None:
    """Have a table flow into columns of its own, with its caption over them all."""
    is_short = len(rows_of(table)) <= _MOST_IN_A_WHOLE_FLOW * columns
    flow = new("div", class_="flow short" if is_short else "flow", data_columns=str(columns))
    _wrap_block(table, flow)
    for caption in table.findall("caption"):
        caption.tag = "p"
        caption.classes.update(["caption", "keep"])
        flow.addprevious(caption)


def _has_rowspans(table: Element) -> bool:
    return bool(table.xpath("tbody/tr/*[@rowspan]"))


def _unroll(table: Element, measure: TableMeasure) -> None:
    """Set a table that has a row as long as a page as plain text, each cell under its heading."""
    head_rows = len(table.findall("thead/tr"))
    has_body = len(measure.rows) > head_rows > 0
    heads = [text_of(cell) for cell in measure.rows[head_rows - 1]] if has_body else []
    captions = table.findall("caption")
    blocks = [new("p", *take_content(caption), class_="caption keep") for caption in captions]
    seen = set[Element]()
    for row in measure.rows[head_rows:] if has_body else measure.rows:
        record = new("div", class_="record")
        for number, cell in enumerate(row):
            if cell not in seen and (len(cell) or cell.text):
                name = new("b", f"{heads[number]} ") if heads and heads[number] else ""
                record.append(new("div", name, *take_content(cell)))
            seen.add(cell)
        blocks.append(record)
    replace(table, *blocks)


def _parts_that_fit(measure: TableMeasure, fit: _TableFit) -> list[list[int]]:
    """Return the numbers of the columns in each table that this one must be split into."""
    parts = [[0]]
    for number in range(1, len(measure.needs)):
        is_full = measure.least_width(fit.size, [*parts[-1], number]) > fit.room
        if is_full and len(parts[-1]) > 1:
            parts.append([0])
        parts[-1].append(number)
    return parts


def _split(table: Element, measure: TableMeasure, parts: list[list[int]]) -> list[Element]:
    """Replace a table with one for each part, and return those. A cell that two of them share is
    in both, with its ids in the first alone."""
    tables, in_earlier_tables = [], set[Element]()
    for part in parts:
        groups, in_this_table = {"thead": new("thead"), "tbody": new("tbody")}, set[Element]()
        for row, cells in zip(rows_of(table), measure.rows, strict=True):
            chosen = [cells[number] for number in part]
            copies = [
                _copy_of_cell(cell, chosen.count(cell), has_ids=cell not in in_earlier_tables)
                for cell in dict.fromkeys(chosen)
                if cell not in in_this_table
            ]
            groups[str(next(row.iterancestors()).tag)].append(new("tr", *copies))
            in_this_table.update(chosen)
        in_earlier_tables |= in_this_table
        content = [*table.findall("caption"), *(group for group in groups.values() if len(group))]
        tables.append(new("table", *content, class_=table.get("class", "")))
    replace(table, *tables)
    return tables


def _copy_of_cell(cell: Element, span: int, has_ids: bool) -> Element:
    """Return a copy of a cell that spans so many columns, with or without the ids in it."""
    twin = copy.deepcopy(cell)
    twin.attrib.pop("colspan", "")
    if span > 1:
        twin.set("colspan", str(span))
    if not has_ids:
        for inner in twin.iter():
            inner.attrib.pop("id", "")
    return twin


def _set(table: Element, measure: TableMeasure, fit: _TableFit, table_type: TableType) -> None:
    """Give a table the widths of its columns, and the classes that book.css styles."""
    if fit.size != table_type.size:
        table.classes.add("small")
    for cell in table.findall("*/tr/*[@style]"):  # cells of one class share a computed style
        cell.classes.add("align-" + cell.attrib.pop("style").rpartition(":")[2].strip(" ;"))
    _stripe(table)
    widths = measure.widths(*fit)
    if has_class(table, "random") and len(widths) > 1:  # the die's column takes no spare room
        widths[-1] += max(0, fit.room - sum(widths))
    shares = (new("col", style=f"width: {100 * width / sum(widths):.2f}%") for width in widths)
    table.insert(len(table.findall("caption")), new("colgroup", *shares))


def _stripe(table: Element) -> None:
    """Mark every other row for a stripe."""
    if _has_rowspans(table):  # stripes would cut through its cells
        table.classes.add("spanned")
    else:
        for row in table.findall("tbody/tr")[1::2]:
            row.classes.add("even")
