"""Puts a freshly parsed tree in the plain shape that pages, tags and screen readers cope with."""

from sheetgen.markdown import attributes, brew_pages, footnotes, lists, pictures, tables
from sheetgen.markdown.elements import (
    BLOCKS,
    HEADINGS,
    Element,
    having,
    is_empty,
    new,
    replace,
    select,
    text_of,
    unwrap,
)
from sheetgen.problems import Place

_SCORE_LETTERS = 12  # the most in a cell of a stat block's scores, as in "19 (+4)"


def tidy(tree: Element, place: Place) -> None:
    """Change a tree, step by step, into what docs/books.md promises a theme."""
    for unshown in having(tree, "hidden"):
        unshown.drop_tree()
    attributes.apply_all(tree)
    for table in reversed(list(tree.iter("table"))):  # the innermost first
        tables.regularise(table, place)
        _one_cell_as_note(table)
    footnotes.gather(tree)
    brew_pages.gather_covers(tree)
    _pictures_out_of_headings(tree)
    _drop_folded_contents(tree)
    _drop_wrappers(tree)
    pictures.make_figures(tree)
    drop_empty(tree)
    _drop_contents(tree)
    brew_pages.anchor_pages(tree)
    lists.regularise_all(tree)
    for box in having(tree, "data-titled"):
        _heading_as_label(box)
    for block in select(tree, './/div[@class="stat-block"]'):
        _tidy_stat_block(block)
    for heading in tree.iter(*HEADINGS):  # an id typed after it leaves a space
        if len(heading) == 1 and is_empty(heading[0]) and not heading[0].tail:
            heading.text = (heading.text or "").rstrip()


def drop_empty(tree: Element) -> None:
    """Remove the paragraphs, lists and quotes that hold nothing. Numbered items and tasks stay."""
    for element in reversed(list(tree.iter("p", "li", "ul", "ol", "blockquote"))):
        if not is_empty(element) or element.get("class", "").startswith("task"):
            continue
        if element.tag != "li" or next(element.iterancestors()).tag != "ol":
            element.drop_tree()


def _one_cell_as_note(table: Element) -> None:
    """Turn a table that is a single heading into a side note: Google Docs has no other box."""
    if len(table) == 1 and table[0].tag == "thead" and len(cells := table.findall("*/tr/*")) == 1:
        cell = cells[0]
        cell.tag = "p"
        cell.attrib.clear()
        replace(table, new("blockquote", cell, class_="note"))


def _pictures_out_of_headings(tree: Element) -> None:
    """Make a plain line of each heading that is only an undescribed picture, as in a Google Doc."""
    for heading in list(tree.iter(*HEADINGS)):
        if heading.find(".//img") is not None and not text_of(heading).strip():
            heading.tag = "p"


def _drop_contents(tree: Element) -> None:
    """Remove the source's own contents, and a heading over only them. A book makes its own."""
    marks = select(tree, ".//div[@data-contents]")
    titles = select(marks[0], "preceding-sibling::h1") if marks else []
    if len(titles) == 1:  # no chapter comes before the contents
        titles[0].set("data-book-title", "")
    for mark in marks:
        before, after = mark.getprevious(), mark.getnext()
        mark.drop_tree()
        is_all_of_section = after is None or after.tag in (*HEADINGS, "hr") or is_empty(after)
        if before is None or not is_all_of_section:
            continue
        is_last_line = after is None or after.get("data-contents") is None
        says_contents = text_of(before).lower().removeprefix("table of ") == "contents"
        if is_last_line and (says_contents or before.tag in HEADINGS[1:]):
            replace(before, *select(before, ".//a[@id]"))  # links to it stay whole


def _drop_folded_contents(tree: Element) -> None:
    """Remove a <details> that held only the contents. Links to it will lead to the book's."""
    for folded in list(tree.iter("details")):
        title = " ".join(map(text_of, folded.iter("summary")))
        if "contents" in title.lower() and text_of(folded) == title:
            names = (marked.get("id", "") for marked in select(folded, ".//*[@id]"))
            replace(folded, *(new("a", id=name, class_="contents") for name in names))


def _drop_wrappers(tree: Element) -> None:
    """Remove the tags that mean nothing once their styles are gone, and keep what they hold."""
    for wrapper in list(tree.iterdescendants("div", "section", "center", "font", "span", "aside")):
        if wrapper.get("class") or set(wrapper.keys()) - {"class", "id", "data-line"}:
            continue
        if name := wrapper.get("id"):
            wrapper.addprevious(new("a", id=name))
        holds_blocks = next(wrapper.iterdescendants(*BLOCKS), None) is not None
        if holds_blocks or wrapper.tag in ("font", "span"):
            unwrap(wrapper)
        else:
            wrapper.tag = "p"
            wrapper.attrib.clear()
    for paragraph in select(tree, ".//summary//p | .//figure/p[img]"):
        unwrap(paragraph)


def _heading_as_label(box: Element) -> None:
    """Make the heading that a box starts with its label, so that it is no section of the book."""
    del box.attrib["data-titled"]
    if len(box) and box[0].tag in HEADINGS:
        _demote(box[0], "label")


def _demote(heading: Element, name: str) -> None:
    """Turn a heading into a paragraph of this class, which a link can still name."""
    heading.tag = "p"
    heading.set("class", name)
    heading.set("id", heading.get("id") or text_of(heading))


def _tidy_stat_block(block: Element) -> None:
    """Give a stat block that was typed as Markdown the parts of one that is made from keys."""
    for rule in block.findall("hr"):  # the theme rules it
        rule.drop_tree()
    for heading in list(block.iter(*HEADINGS)):
        _demote(heading, "label" if heading is block[0] else "group")
    for about in select(block, 'p[@class="label"]/following-sibling::*[1][self::p][not(@class)]'):
        if len(about) == 1 and about[0].tag == "em" and text_of(about) == text_of(about[0]):
            unwrap(about[0])
            about.set("class", "about")
    for table in select(block, "table[not(@class)][thead][count(*/tr) = 2]"):
        if all(len(text_of(cell)) <= _SCORE_LETTERS for cell in table.iter("td", "th")):
            table.set("class", "stats")
    for label in select(block, "p/strong"):  # one that starts a typed line starts a printed one
        if label.xpath("string(preceding-sibling::node()[1])").endswith("\n"):
            label.addprevious(new("br"))
