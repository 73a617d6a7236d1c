"""Marks what stays together on a page, what may wait for the next, and what goes on under a label.

render/weasy/book/ says what each mark means.
"""

from sheetgen.documents.book.pdf.entries import HeadedSection
from sheetgen.language import _
from sheetgen.markdown.elements import HEADINGS, Element, has_class, text_of

_LONGEST_INTRODUCTION = 240  # letters
_INTRODUCED = ("table", "ul", "ol", "div")
_BOXES = ("stat-block", "note", "example", "read-aloud", "gm")
_WAITING_BOXES = ("stat-block", "note", "wide")  # the others are read in their place
_CAPTIONING = HEADINGS[3:]  # a heading so slight, straight over a table, is its caption
_BREAKS = {"page-break": "next-page", "column-break": "next-column"}


class Labels:
    """The lines that head a column which starts in the middle of something, by their keys."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def key_for(self, name: str) -> str:
        """Add the label under which something goes on, and return its key."""
        key = str(len(self.texts))
        self.texts[key] = _("{name} (continued)", name=name.rstrip(":."))
        return key


def mark_breaks(tree: Element) -> bool:
    """Move each `\\page` and `\\column` on to the block after it. Return whether the chapter ends
    with a `\\page`, which is then for the next chapter."""
    ends_with_break = False
    for name, wish in _BREAKS.items():
        for mark in tree.find_class(name):
            below = mark.getnext()
            if below is not None:
                below.classes.add(wish)
            elif mark.getparent() is not tree:
                continue
            elif name == "page-break":
                ends_with_break = True
            mark.drop_tree()
    return ends_with_break


def keep_introductions(tree: Element) -> None:
    """Keep a short line with what it introduces. A title in bold, or a line in italics under a
    heading, introduces anything. Any other line under a heading, or one that ends in a colon,
    introduces a table, a list or a box."""
    for line in tree.iter("p"):
        above, below = line.getprevious(), line.getnext()
        words, is_titled = line.text_content().strip(), _starts_with_title(line)
        if is_titled:
            line.classes.add("titled")
        if below is None or len(words) >= _LONGEST_INTRODUCTION:
            continue
        is_under_heading = line.getparent() is tree if above is None else above.tag in HEADINGS
        is_title = is_titled and len(line) == 1
        is_subtitle = is_under_heading and words == line.findtext("em")
        leads = is_titled or is_under_heading or words.endswith(":")
        if is_title or is_subtitle or (leads and below.tag in _INTRODUCED):
            line.classes.add("keep")


def _starts_with_title(paragraph: Element) -> bool:
    """Say whether its first line is all in bold, which is how some authors write a heading."""
    if not len(paragraph) or paragraph[0].tag != "strong" or paragraph.text:
        return False
    title = paragraph[0]
    ends_line = len(paragraph) == 1 or paragraph[1].tag == "br"
    return ends_line and not (title.tail or "").strip() and not text_of(title).endswith((".", "!"))


def mark_entries(entries: list[HeadedSection], labels: Labels) -> None:
    """Ask for each entry to stay in one column, or else to go on under its name."""
    for entry in entries:
        key = labels.key_for(entry.name)
        for block in entry.blocks:
            block.set("data-entry", key)
        for block in entry.blocks[1:]:
            block.set("data-under", key)


def start_page_with(block: Element) -> None:
    """Start a page with a block, and any headings straight above it, unless they open a chapter."""
    for above in block.itersiblings(preceding=True):
        if above.tag not in HEADINGS:
            block.classes.add("next-page")
            return
        block = above


def name_continuations(tree: Element, labels: Labels) -> None:
    """Have a box go on under its title, and a table under its caption or the heading above it."""
    for box in tree.iter("blockquote", "div"):
        title = box_title(box) if any(has_class(box, name) for name in _BOXES) else None
        if title is not None:
            box.set("data-named", labels.key_for(text_of(title)))
    heading = ""
    for block in tree:
        if block.tag in HEADINGS:
            heading = text_of(block)
        elif _is_table(block) and not (block.get("data-under") or has_class(block, "flow")):
            caption = next(block.iter("caption"), None)
            if caption is not None:
                table = next(block.iter("table"))
                table.set("data-named", labels.key_for(text_of(caption)))
            elif heading:
                block.set("data-under", labels.key_for(heading))


def box_title(box: Element) -> Element | None:
    """Return the element that names a box, if it starts with one."""
    first = next(box.iter("p", *HEADINGS), None)
    is_title = first is not None and (first.tag != "p" or has_class(first, "label"))
    return first if is_title else None


def mark_what_waits(tree: Element, name: str) -> None:
    """Let tables, pictures and side notes wait for the next column, with whatever introduces them.
    `name` sets the chapter's units apart from those of others."""
    for number, block in enumerate(tree):
        unit = _unit_of(block) if _may_wait(block) else []
        for part in unit:
            part.set("data-waits", f"{name}:{number}")
        if _is_table(block):  # tables stay in their order
            first = unit[0] if unit else block
            first.set("data-barrier", "table")
        elif has_class(block, "stat-block"):  # and a creature in its section
            heading = next(block.itersiblings("h2"), None)
            if heading is not None:
                heading.set("data-barrier", "section")


def _is_table(block: Element) -> bool:
    return block.tag == "table" or (_is_spanning(block) and block.find("table") is not None)


def _is_spanning(block: Element) -> bool:
    return has_class(block, "wide") or has_class(block, "flow")


def _may_wait(block: Element) -> bool:
    """Say whether later text may be printed before a block that finds no room."""
    if block.tag == "figure":
        return not (has_class(block, "left") or has_class(block, "right"))
    if next(block.iter(*HEADINGS[:3]), None) is not None and not has_class(block, "stat-block"):
        return False  # it is a stretch of the text
    return block.tag == "table" or any(has_class(block, name) for name in (*_WAITING_BOXES, "flow"))


def _unit_of(block: Element) -> list[Element]:
    """Return a block, after the title and the line that must wait with it. It can't wait, and
    nothing is returned, if that would leave a section's heading with nothing under it."""
    unit = [block]
    above = block.getprevious()
    while above is not None and _names_what_follows(above):
        unit.insert(0, above)
        above = above.getprevious()
    if above is None or above.tag not in HEADINGS:
        return unit
    below = block.getnext()
    ends_section = below is None or (below.tag in HEADINGS and str(below.tag) <= str(above.tag))
    is_entry_name = above.get("data-entry") and not above.get("data-under")
    if above.tag in _CAPTIONING and not is_entry_name:
        return [above, *unit]
    return [] if ends_section else unit


def _names_what_follows(line: Element) -> bool:
    """Say whether a line is a caption, a title in bold, or one that ends in a colon."""
    is_title = has_class(line, "caption") or has_class(line, "titled")
    return has_class(line, "keep") and (is_title or text_of(line).endswith(":"))
