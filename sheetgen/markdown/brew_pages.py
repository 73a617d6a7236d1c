"""What the Homebrewery says by the page: its covers, and links to a page's number."""

import re
from itertools import takewhile

from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    extend,
    having,
    new,
    select,
    take_content,
    wrap,
)

_LINK_TO_PAGE = re.compile(r"#p([0-9]{1,4})")


def anchor_pages(tree: Element) -> None:
    """Put an anchor at the top of each page that a link such as `#p6` leads to."""
    page_breaks = select(tree, 'div[@class="page-break"]')
    if not page_breaks:
        return
    links = (_LINK_TO_PAGE.fullmatch(link.get("href", "")) for link in tree.iter("a"))
    numbers = {int(link[1]) for link in links if link}
    ids = {element.get("id") for element in having(tree, "id")}
    for number, page_break in enumerate(page_breaks, 2):
        first_block = page_break.getnext()
        if number in numbers and f"p{number}" not in ids and first_block is not None:
            anchor = new("a", id=f"p{number}")
            if first_block.tag in HEADINGS:  # which may open another chapter
                first_block.append(anchor)
            else:
                first_block.addprevious(anchor)


def gather_covers(tree: Element) -> None:
    """Put each cover's blocks in a <div data-cover>, and make a part's page a part's title."""
    for mark in select(tree, "p/span[@data-cover]"):
        kind, line = mark.get("data-cover", ""), next(mark.iterancestors())
        mark.drop_tree()
        on_page = takewhile(lambda block: block.get("class") != "page-break", line.itersiblings())
        blocks = list(on_page)
        if kind == "part":
            _join_titles(blocks)
        else:
            wrap(line, new("div", data_cover=kind)).extend(blocks)


def _join_titles(blocks: list[Element]) -> None:
    """Make one heading of `# Part 1` and the `## Name` under it."""
    headings = [block for block in blocks if block.tag in HEADINGS]
    if [heading.tag for heading in headings] == ["h1", "h2"]:
        extend(headings[0], [": ", *take_content(headings[1])])
        headings[1].drop_tree()
