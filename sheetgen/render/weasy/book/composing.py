"""Leads the making up of one element's pages, and hands them to WeasyPrint one at a time."""

from itertools import count
from typing import Any

from weasyprint.layout.block import block_level_width
from weasyprint.text.line_break import strut

from sheetgen.render.weasy.book import references
from sheetgen.render.weasy.book.cutting import strips_of
from sheetgen.render.weasy.book.galleys import Take, galley_of, set_label, set_take, takes_of
from sheetgen.render.weasy.book.makeup import make_up
from sheetgen.render.weasy.book.pasting import pasted_column
from sheetgen.render.weasy.book.slices import Restarts
from sheetgen.render.weasy.book.strips import Filled, Strip, TextFrame

_ROUNDS_OF_HIDING = 3  # after which references are only put back, so that the work must end


class Composition:
    """The pages of an element that has `data-pages`. `context` is WeasyPrint's for the layout."""

    def __init__(self, context: Any, box: Any, containing_block: Any) -> None:
        """Set the element's galleys, and make up and paste up all its pages."""
        block_level_width(box, containing_block)
        self.context, self.box = context, box
        self.top = box.content_box_y()
        galleys = [galley_of(child, box) for child in box.children if _has(child, "data-band")]
        holders = (child for child in box.children if _has(child, "data-labels"))
        self.labels = {
            label.element.get("data-key"): label for holder in holders for label in holder.children
        }
        self.note_heights: dict[Any, float] = {}
        over_notes = self._measure_notes()
        depth = context.page_bottom - self.top
        leading = strut(galleys[-1].box.style)[0]
        self.frame = TextFrame(depth, leading, depth, over_notes)
        pages = self._settled([take for galley in galleys for take in takes_of(context, galley)])
        self.notes = [self._notes_on(page) for page in pages]
        self.columns = [[pasted_column(each, self.top) for each in page.columns] for page in pages]

    @property
    def page_count(self) -> int:
        return max(1, len(self.columns))

    def page(self, number: int) -> Any:
        """Return the element's box on one of its pages, and place that page's footnotes."""
        columns = []
        if self.columns:  # an empty element still has a page
            columns = self.columns[number]
            for note in self.notes[number]:
                self.context.layout_footnote(note)
        box = self.box.copy_with_children(columns)
        box.position_y = self.top
        box.height = max((column.height for column in columns), default=0)
        return box

    def _settled(self, takes: list[Take]) -> list[Filled]:
        """Make up the pages, and again as long as that changes which links need page numbers."""
        restarts = Restarts(self._label, self._label_height())
        found = references.references_in(takes)
        for round_ in count():
            strips = strips_of(takes, self.frame, restarts)
            for strip in strips:
                strip.notes = sum(self.note_heights[note] for note in self._notes_of(strip))
            pages = make_up(strips, self.frame, _has(self.box, "data-goes-on"))
            changed = references.revise(found, pages, round_ < _ROUNDS_OF_HIDING) if found else ()
            if not changed:
                break
            for take in changed:
                set_take(self.context, take)
        return pages

    def _label(self, key: str, container: Any) -> Any:
        """Return a label, set at the width of a box."""
        return set_label(self.context, self.labels[key], container)

    def _label_height(self) -> float:
        """Return the height of any label, since each is one line."""
        key = next(iter(self.labels), None)
        return 0 if key is None else float(self._label(key, self.box).margin_height())

    def _measure_notes(self) -> float:
        """Set each footnote alone, for its height. Return the height of what is above them."""
        context, above = self.context, 0.0
        area, page_bottom = context.current_footnote_area, context.page_bottom
        for note in list(context.footnotes):
            context.layout_footnote(note)
            self.note_heights[note], above = area.height, area.margin_height() - area.height
            context.unlayout_footnote(note)
        area.height, context.page_bottom = "auto", page_bottom
        return above

    def _notes_on(self, page: Filled) -> list[Any]:
        return [note for placed in page.placed for note in self._notes_of(placed.strip)]

    def _notes_of(self, strip: Strip) -> list[Any]:
        """Return the footnotes whose marks are in a strip, or in a picture beside it."""
        if not self.note_heights:  # as in most chapters, which are spared the search
            return []
        notes = (box.footnote for box in strip.content.descendants())
        return list(dict.fromkeys(note for note in notes if note in self.note_heights))


def _has(box: Any, mark: str) -> bool:
    return mark in box.element.attrib
