"""Tables in one shape: a caption, a head and a body, with rows that are all as wide."""

import re
from collections.abc import Iterable, Sequence

from sheetgen import limits
from sheetgen.markdown.elements import Element, is_empty, new, select, take_content
from sheetgen.problems import Failure, Place

_MOST_SPAN = 100


def rows_of(table: Element) -> list[Element]:
    return select(table, "tr | thead/tr | tbody/tr | tfoot/tr")


def _span(cell: Element, key: str) -> int:
    text = cell.get(key)
    return min(max(int(text[:4]), 1), _MOST_SPAN) if text and text.isdecimal() else 1


def _places(rows: list[Element]) -> list[dict[int, Element]]:
    places: list[dict[int, Element]] = [{} for _ in rows]
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in places[y]:
                x += 1
            across = range(x, x := x + _span(cell, "colspan"))
            for below in places[y : y + _span(cell, "rowspan")]:
                below.update(dict.fromkeys(across, cell))
    return places


def slots(table: Element) -> list[list[Element]]:
    """The whole grid, head first. A spanned cell stands in each slot that it covers."""
    return [[row[x] for x in sorted(row)] for row in _places(rows_of(table))]


def table_of(
    head: Sequence[Element], rows: Iterable[Sequence[Element]], title: str = ""
) -> Element:
    table = new("table", new("caption", title) if title else "")
    for cell in head:
        cell.tag = "th"
    table.extend([new("thead", new("tr", *head))] if head else [])
    table.append(new("tbody", *(new("tr", *cells) for cells in rows)))
    return table


def regularise(table: Element, place: Place) -> None:
    rows, spanned = rows_of(table), select(table, "*/tr/*[@colspan or @rowspan]")
    covered = sum(_span(cell, "colspan") * _span(cell, "rowspan") for cell in spanned)
    width = max(map(len, rows), default=0)
    if max(covered, width * len(rows)) <= limits.TABLE_CELLS:
        places = _places(rows) if spanned else [dict(enumerate(row)) for row in rows]
        width = max((max(row, default=-1) + 1 for row in places), default=0)
    if max(covered, width * len(rows)) > limits.TABLE_CELLS:
        message = f"A table is past the limit of {limits.TABLE_CELLS:,} cells. Split it up."
        raise Failure.at(place, message)
    heads = _head_rows(rows, places)
    if not spanned and all(is_empty(cell) for row in rows[:heads] for cell in row):
        rows, places, heads = rows[heads:], places[heads:], 0  # as Markdown has no other way
        heads = int(len(rows) > 1 and _is_bold(rows[0]) and not _is_bold(rows[1]))
    for y, row in enumerate(rows):
        row.extend(new("td") for _ in range(width - len(places[y])))
        for cell in list(row.iterchildren("td" if y < heads else "th")):
            cell.tag = "th" if y < heads else "td"
        for cell in row if spanned else ():
            down = min(_span(cell, "rowspan"), len(rows) - y)
            for key, span in (("colspan", _span(cell, "colspan")), ("rowspan", down)):
                cell.set(key, str(span)) if span > 1 else cell.attrib.pop(key, "")
    for cell in select(table, "*/tr/*[@style]"):
        side = re.search(r"text-align: *(\w+)", cell.attrib.pop("style"))
        cell.attrib.update({"style": f"text-align:{side[1]}"} if side else {})
    captions = table.findall("caption")[:1]
    groups = [("thead", rows[:heads]), ("tbody", rows[heads:])]
    parts = [new(name, *group) for name, group in groups if group]
    take_content(table)
    table.extend([*captions, *parts])


def _is_bold(row: Element) -> bool:
    bold = "".join(word.text_content() for word in select(row, "*/strong | */b"))
    return bool(bold) and "".join(bold.split()) == "".join(row.text_content().split())


def _head_rows(rows: list[Element], places: list[dict[int, Element]]) -> int:
    """Those of headings at the top, and any that their cells reach down into."""
    count = 0
    for row, place in zip(rows, places, strict=True):
        is_head = next(row.iterancestors()).tag == "thead"
        is_head = is_head or (len(row) > 0 and row[-1].tag == "th")
        if not (is_head or any(cell.getparent() is not row for cell in place.values())):
            break
        count += 1
    return count if count < len(rows) or count == 1 else 0
