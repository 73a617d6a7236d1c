"""What a chapter gains on the site: links to its headings, and tables that scroll and roll."""

from urllib.parse import quote

from sheetgen.language import _
from sheetgen.markdown.elements import HEADINGS, Element, has_class, new, select, text_of, wrap
from sheetgen.markdown.scripts import keep_dice_whole

_SHORT_LETTERS = 26  # the most in a cell that may be narrow
_LONG_ROWS = 12  # the least in a random table that flows into columns


def dress(tree: Element, *, is_right_to_left: bool) -> None:
    """Add to a chapter's tree what site.css and site.js look for."""
    for heading in tree.iter(*HEADINGS[1:]):
        label = _("Link to {heading}", heading=text_of(heading))
        address = f"#{quote(heading.get('id', ''))}"
        heading.append(new("a", href=address, class_="anchor", aria_label=label))
    for image in select(tree, ".//img[@height]"):  # its room is known, so nothing will shift
        image.set("loading", "lazy")
    for blank_heading in select(tree, ".//th[not(normalize-space() or .//img)]"):
        blank_heading.tag = "td"  # a screen reader would announce it
    for cell in select(tree, f".//td[string-length() > {_SHORT_LETTERS}]"):
        cell.set("class", "sentence")
    for number, table in enumerate(list(tree.iter("table")), 1):
        label = _("Table {number}", number=number)
        scroller = new("div", class_="scrolls", tabindex="0", role="group", aria_label=label)
        wrap(table, scroller)
        if has_class(table, "random"):
            roller = _add_roller(table, scroller)
            if is_right_to_left:
                keep_dice_whole(roller)


def _add_roller(table: Element, scroller: Element) -> Element:
    """Put a button and room for its result over a random table, and return them."""
    button = new("button", _("Roll {dice}", dice=table.get("data-dice")), type="button")
    roller = new("p", button, new("output", data_gap=_("No row has this number.")), class_="roller")
    wrap(scroller, new("div", class_="rollable")).insert(0, roller)
    rows = table.findall("tbody/tr")
    is_narrow = all(len(row) == 2 and len(text_of(row[1])) <= _SHORT_LETTERS for row in rows)
    if len(rows) >= _LONG_ROWS and is_narrow:
        table.set("class", "random long")
    return roller
