"""Puts each footnote's text at its mark, from where an output takes it to the foot or the end."""

from collections.abc import Callable

from sheetgen.markdown.elements import Element, extend, new, replace, select, take_content

_LINES = ("p", "li", "tr", "dt", "dd", "pre", "caption", "h1", "h2", "h3", "h4", "h5", "h6")
_AROUND_LINES = ("ul", "ol", "dl", "div", "blockquote", "table", "thead", "tbody", "td", "th", "hr")


def gather(tree: Element) -> None:
    """Leaves a span.footnote at each first mark, and an a.noteref at each later one."""
    for inner in select(tree, ".//div[@data-note]//div[@data-note]"):
        inner.drop_tree()
        inner.tail = None
        tree.append(inner)
    notes = {note.get("data-note"): note for note in select(tree, ".//div[@data-note]")}
    used = set()
    for mark in select(tree, ".//a[@data-ref]"):
        label = mark.get("data-ref", "")
        if label in notes and label not in used and notes[label] not in mark.iterancestors():
            used.add(label)
            replace(mark, new("span", *_as_a_line(notes[label]), data_note=label))
            notes[label].drop_tree()
    for note in select(tree, ".//span[@data-note]"):
        if select(note, "ancestor::span[@data-note]"):  # a page has but one foot
            replace(note, " (", *take_content(note), ")")
        else:
            note.set("class", "footnote")
    for note in select(tree, ".//div[@data-note]"):  # nothing points at it, so it stays in place
        replace(note, new("p", new("b", note.get("data-note", "")), " ", *_as_a_line(note)))


def _as_a_line(note: Element) -> list[Element | str]:
    for number, block in enumerate(list(note.iterdescendants(*_LINES))):
        if number:
            block.addprevious(new("br"))
        block.text = "• " * (block.tag == "li") + (block.text or "").lstrip()
        block.tail = (block.tail or "").strip()
        block.drop_tag()
    for block in list(note.iterdescendants(*_AROUND_LINES)):
        extend(block, " ")
        block.drop_tag()
    note.text = (note.text or "").lstrip()
    return take_content(note)


def number(chapters: list[Element], unique: Callable[[str], str]) -> None:
    """For the chapters of one file. Each counts from 1."""
    first: dict[str, tuple[str, str]] = {}  # the id and number of each label's note
    for chapter in chapters:
        for count, note in enumerate(select(chapter, './/span[@class="footnote"]'), 1):
            name = unique(f"fn-{count}")
            first[note.attrib.pop("data-note", "")] = name, str(count)
            note.attrib.update({"id": name, "data-number": str(count)})
            mark = new("a", str(count), class_="noteref", id=unique(f"ref-{name}"), href=f"#{name}")
            note.addprevious(mark)
    for mark in (mark for chapter in chapters for mark in select(chapter, ".//a[@data-ref]")):
        name, shown = first.get(mark.get("data-ref", ""), ("", ""))
        replace(mark, new("a", shown, class_="noteref", href=f"#{name}") if name else "")
