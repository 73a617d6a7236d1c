"""Takes away the page numbers after links, where they wouldn't help.

A number is of no use on the page that it names, or where the page has just given it. Taking it away
changes the pages, so they are made up again until every link that needs its number has it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from weasyprint.formatting_structure import boxes

from sheetgen.render.weasy.book.galleys import Take
from sheetgen.render.weasy.book.strips import Filled


@dataclass(eq=False)
class Reference:
    """An element of the class "reference", before layout. Its `data-of` is the id of its target."""

    box: Any
    take: Take
    children: Sequence[Any]  # of its box
    text: str
    elements: list[Any]  # in its element
    is_settled: bool = False  # it was taken away, and then found to be needed

    @property
    def is_shown(self) -> bool:
        return bool(self.box.children)

    def show(self, shown: bool) -> None:
        """Show or hide it. Its element changes too, or the text would be reported as lost."""
        self.box.children = self.children if shown else ()
        self.box.element.text = self.text if shown else ""
        self.box.element[:] = self.elements if shown else []


def references_in(takes: Sequence[Take]) -> dict[Any, Reference]:
    """Return the references of the takes, by their elements."""
    found = {}
    for take in takes:
        if not any(_has_reference(block.element) for block in take.blocks):
            continue
        for box in (box for block in take.blocks for box in block.descendants()):
            if isinstance(box, boxes.InlineBox) and _is_reference(box.element):
                found[box.element] = Reference(
                    box, take, box.children, box.element.text, list(box.element)
                )
    return found


def revise(references: dict[Any, Reference], pages: list[Filled], may_hide: bool) -> set[Take]:
    """Hide and show references to suit the pages. Return the takes that must be set again."""
    changed = set()
    for reference, is_needed in _needs(references, pages):
        if is_needed == reference.is_shown:
            continue
        if is_needed or (may_hide and not reference.is_settled):
            reference.show(is_needed)
            reference.is_settled = is_needed
            changed.add(reference.take)
    return changed


def _needs(
    references: dict[Any, Reference], pages: list[Filled]
) -> Iterator[tuple[Reference, bool]]:
    """Yield each reference, with whether a reader of its page needs it."""
    seen = set[Any]()
    for page in pages:
        elements = [element for element in _elements_on(page) if element not in seen]
        seen.update(elements)
        known = {element.get("id") for element in elements}
        for element in (element for element in elements if element in references):
            yield references[element], element.get("data-of") not in known
            known.add(element.get("data-of"))


def _elements_on(page: Filled) -> dict[Any, None]:
    """Return the elements that have a box on the page, in reading order."""
    elements: dict[Any, None] = {}
    for piece in (placed.strip.content for placed in page.placed):
        for box in (*piece.path, *piece.descendants()):
            elements[box.element] = None
    return elements


def _has_reference(element: Any) -> bool:
    return any(map(_is_reference, element.iter()))


def _is_reference(element: Any) -> bool:
    return bool(element.get("class") == "reference" and element.get("data-of"))
