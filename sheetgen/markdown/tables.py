"""Tables in one shape: a caption, a head and a body, with rows that are all as wide."""

import re
from collections.abc import Iterable, Sequence

from sheetgen import limits
from sheetgen.markdown.elements import Element, is_empty, new, select, take_content
from sheetgen.problems import Failure, Place

_MOST_SPAN = 100

RowSlots = dict[int, Element]  # the cell that covers each column of a row


def rows_of(table: Element) -> list[Element]:
    """Return a table's own rows, without those of tables inside it."""
    return select(table, "tr | thead/tr | tbody/tr | tfoot/tr")


def slots(table: Element) -> list[list[Element]]:
    """Return a table's whole grid, head first. A spanning cell stands in each slot it covers."""
    return [[row[column] for column in sorted(row)] for row in _slots_of(rows_of(table))]


def table_of(
    head: Sequence[Element], rows: Iterable[Sequence[Element]], title: str = ""
) -> Element:
    """Make a table of these cells."""
    table = new("table", new("caption", title) if title else "")
    for cell in head:
        cell.tag = "th"
    if head:
        table.append(new("thead", new("tr", *head)))
    table.append(new("tbody", *(new("tr", *cells) for cells in rows)))
    return table


def regularise(table: Element, place: Place) -> None:
    """Rebuild a table in the one shape. It fails if the table is past the limit."""
    rows, spanning = rows_of(table), select(table, "*/tr/*[@colspan or @rowspan]")
    _check_size(sum(_span(cell, "colspan") * _span(cell, "rowspan") for cell in spanning), place)
    grid = _slots_of(rows) if spanning else [dict(enumerate(row)) for row in rows]
    width = max((max(row, default=-1) + 1 for row in grid), default=0)
    _check_size(width * len(rows), place)

    head_rows = _count_head_rows(rows, grid)
    if not spanning and all(is_empty(cell) for row in rows[:head_rows] for cell in row):
        # Markdown has no table without a head, so authors leave it blank, or type it in bold.
        rows, grid = rows[head_rows:], grid[head_rows:]
        head_rows = 1 if len(rows) > 1 and _is_bold(rows[0]) and not _is_bold(rows[1]) else 0
    for index, row in enumerate(rows):
        row.extend(new("td") for _ in range(width - len(grid[index])))  # to fill a short row
        wrong_tag, right_tag = ("td", "th") if index < head_rows else ("th", "td")
        for cell in list(row.iterchildren(wrong_tag)):
            cell.tag = right_tag
        for cell in row if spanning else ():
            _limit_spans(cell, rows_left=len(rows) - index)
    for cell in select(table, "*/tr/*[@style]"):
        if side := re.search(r"text-align: *(\w+)", cell.attrib.pop("style")):
            cell.set("style", f"text-align:{side[1]}")

    parts = table.findall("caption")[:1]
    for tag, group in (("thead", rows[:head_rows]), ("tbody", rows[head_rows:])):
        if group:
            parts.append(new(tag, *group))
    take_content(table)
    table.extend(parts)


def _check_size(cells: int, place: Place) -> None:
    """Fail if a table of so many cells is past the limit."""
    if cells > limits.TABLE_CELLS:
        message = f"A table is past the limit of {limits.TABLE_CELLS:,} cells. Split it up."
        raise Failure.at(place, message)


def _span(cell: Element, attribute: str) -> int:
    """Read a cell's colspan or rowspan, as a number within bounds."""
    text = cell.get(attribute)
    return min(max(int(text[:4]), 1), _MOST_SPAN) if text and text.isdecimal() else 1


def _limit_spans(cell: Element, rows_left: int) -> None:
    """Rewrite a cell's spans so that they are valid, and end within the table."""
    spans = {"colspan": _span(cell, "colspan"), "rowspan": min(_span(cell, "rowspan"), rows_left)}
    for attribute, span in spans.items():
        if span > 1:
            cell.set(attribute, str(span))
        else:
            cell.attrib.pop(attribute, "")


def _slots_of(rows: list[Element]) -> list[RowSlots]:
    """Work out which cell covers each slot, as a browser does."""
    grid: list[RowSlots] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[index]:
                column += 1
            columns = range(column, column + _span(cell, "colspan"))
            for covered in grid[index : index + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(columns, cell))
            column = columns.stop
    return grid


def _is_bold(row: Element) -> bool:
    """Say whether a row has words, and all of them are bold."""
    bold = "".join(words.text_content() for words in select(row, "*/strong | */b"))
    return bool(bold) and "".join(bold.split()) == "".join(row.text_content().split())


def _count_head_rows(rows: list[Element], grid: list[RowSlots]) -> int:
    """Count the rows of headings at the top, and any that their cells reach down into."""
    count = 0
    for row, row_slots in zip(rows, grid, strict=True):
        is_in_head = next(row.iterancestors()).tag == "thead"
        ends_in_heading = len(row) > 0 and row[-1].tag == "th"
        is_reached = any(cell.getparent() is not row for cell in row_slots.values())
        if not (is_in_head or ends_in_heading or is_reached):
            break
        count += 1
    return count if count < len(rows) or count == 1 else 0
