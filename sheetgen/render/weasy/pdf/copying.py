"""Copies a part's objects into a whole PDF, under new numbers. Only what is reached is copied."""

import re
from collections.abc import Mapping
from typing import Any

import pydyf

from sheetgen.render.weasy.pdf.objects import number_of
from sheetgen.render.weasy.pdf.parts import Part, Stream

_REFERENCE = re.compile(rb"[0-9]+ 0 R")
_TREE_OF_PAGES = 1  # its number in every PDF that pydyf makes


class Copier:
    """Copies objects from one part. `pictures` is shared, so that each is embedded only once.

    `page_of` has each anchor's page, to fill the slots for page numbers.
    """

    def __init__(
        self, pdf: pydyf.PDF, part: Part, pictures: dict[object, bytes], page_of: Mapping[str, int]
    ) -> None:
        self.pdf, self.part, self.pictures, self.page_of = pdf, part, pictures, page_of
        self.references = {_TREE_OF_PAGES: pdf.pages.reference}  # the new one, by the old number
        self.waiting: list[tuple[Any, Any]] = []  # new objects that are still empty, with the old
        self.fonts = pydyf.Dictionary()
        pdf.add_object(self.fonts)
        self.references[part.font_list] = self.fonts.reference

    def original(self, reference: bytes) -> Any:
        """Return the object that a reference in the part leads to."""
        return self.part.objects[number_of(reference)]

    def copy(self, value: Any) -> Any:
        """Copy a value, and all that it refers to. A chain of tags is too long for recursion."""
        copied = self._renumbered(value)
        while self.waiting:
            new, old = self.waiting.pop()
            if isinstance(old, Stream):
                new.extra = self._renumbered(old.extra)
            elif isinstance(old, dict):
                new.update(self._renumbered(old))
            else:
                new.extend(self._renumbered(old))
        return copied

    def _renumbered(self, value: Any) -> Any:
        """Copy a value with new references. What they lead to is only reserved."""
        kind = type(value)
        if kind is bytes and _REFERENCE.fullmatch(value):
            number = number_of(value)
            return self.references.get(number) or self._reserve(number)
        if kind is dict:
            return pydyf.Dictionary({key: self._renumbered(item) for key, item in value.items()})
        return pydyf.Array([self._renumbered(item) for item in value]) if kind is list else value

    def _reserve(self, number: int) -> bytes:
        """Add an empty object to be filled in later, and return its reference."""
        old, picture = self.part.objects[number], None
        if not isinstance(old, Stream):
            new = pydyf.Dictionary() if isinstance(old, dict) else pydyf.Array()
        elif (picture := self._picture_key(old)) in self.pictures:
            return self.pictures[picture]
        else:
            new = pydyf.Stream(self.steps(old), compress=old.compress)
        self.pdf.add_object(new)
        self.waiting.append((new, old))
        self.references[number] = reference = bytes(new.reference)
        if picture:
            self.pictures[picture] = reference
        return reference

    def steps(self, stream: Stream) -> list[bytes]:
        """Return a stream's drawing steps, with its page numbers filled in."""
        return [
            step if isinstance(step, bytes) else step.filled(self.page_of.get(step.target))
            for step in stream.steps
        ]

    def _picture_key(self, stream: Stream) -> object:
        """Return a key that is equal for equal pictures, or None if the stream is no picture."""
        if stream.extra.get("Subtype") != "/Image":
            return None
        mask = self.original(stream.extra["SMask"]).steps if "SMask" in stream.extra else None
        return stream.steps, mask, repr({**stream.extra, "SMask": None})
