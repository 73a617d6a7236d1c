"""What a chapter gains on the site: links to its headings, and tables that scroll and roll."""

from urllib.parse import quote

from sheetgen.language import _
from sheetgen.markdown.elements import HEADINGS, Element, has_class, new, text_of, wrap

_SHORT_LETTERS = 26  # in a cell that may be narrow
_LONG_ROWS = 12  # in a random table that flows into columns


def dress(tree: Element) -> None:
    for heading in tree.iter(*HEADINGS[1:]):
        label = _("Link to {heading}", heading=text_of(heading))
        href = f"#{quote(heading.get('id', ''))}"
        heading.append(new("a", href=href, class_="anchor", aria_label=label))
    for image in tree.xpath(".//img[@height]"):  # its room is known, so nothing will shift
        image.set("loading", "lazy")
    for cell in tree.xpath(".//th[not(normalize-space() or .//img)]"):
        cell.tag = "td"
    for cell in tree.xpath(f".//td[string-length() > {_SHORT_LETTERS}]"):
        cell.set("class", "sentence")
    for number, table in enumerate(list(tree.iter("table")), 1):
        label = _("Table {number}", number=number)
        holder = wrap(
            table, new("div", class_="scrolls", tabindex="0", role="group", aria_label=label)
        )
        if has_class(table, "random"):
            _rollable(table, holder)


def _rollable(table: Element, holder: Element) -> None:
    button = new("button", _("Roll {dice}", dice=table.get("data-dice")), type="button")
    answer = new("output", data_gap=_("No row has this number."))
    wrap(holder, new("div", class_="rollable")).insert(0, new("p", button, answer, class_="roller"))
    rows = table.xpath("tbody/tr")
    is_narrow = all(len(row) == 2 and len(text_of(row[1])) <= _SHORT_LETTERS for row in rows)
    if len(rows) >= _LONG_ROWS and is_narrow:
        table.set("class", "random long")
