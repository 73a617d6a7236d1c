"""Copies a part's objects into a whole PDF, under new numbers. Only what is reached is copied."""

import re
from collections.abc import Mapping
from typing import Any

import pydyf

from sheetgen.render.weasy.pdf.objects import number_of
from sheetgen.render.weasy.pdf.parts import Part, Stream

_REFERENCE = re.compile(rb"[0-9]+ 0 R")


class Copier:
    def __init__(
        self, pdf: pydyf.PDF, part: Part, pictures: dict[object, bytes], page_of: Mapping[str, int]
    ) -> None:
        """`pictures` are those in the PDF already, and `page_of` fills the slots."""
        self.pdf, self.part, self.pictures, self.page_of = pdf, part, pictures, page_of
        self.references = {1: pdf.pages.reference}
        self.waiting: list[tuple[Any, Any]] = []
        self.fonts = pydyf.Dictionary()
        pdf.add_object(self.fonts)
        self.references[part.font_list] = self.fonts.reference

    def original(self, reference: bytes) -> Any:
        return self.part.objects[number_of(reference)]

    def copy(self, value: Any) -> Any:
        """With everything that it refers to. A list of tags is too long to follow by recursion."""
        copied = self._value(value)
        while self.waiting:
            new, old = self.waiting.pop()
            if isinstance(old, Stream):
                new.extra = self._value(old.extra)
            elif isinstance(old, dict):
                new.update(self._value(old))
            else:
                new.extend(self._value(old))
        return copied

    def _value(self, value: Any) -> Any:
        kind = type(value)
        if kind is bytes and _REFERENCE.fullmatch(value):
            number = int(value[:-4])
            return self.references.get(number) or self._start(number)
        if kind is dict:
            return pydyf.Dictionary({key: self._value(item) for key, item in value.items()})
        return pydyf.Array([self._value(item) for item in value]) if kind is list else value

    def _start(self, number: int) -> bytes:
        old, picture = self.part.objects[number], None
        if not isinstance(old, Stream):
            new = pydyf.Dictionary() if isinstance(old, dict) else pydyf.Array()
        elif (picture := self._picture(old)) in self.pictures:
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
        return [
            step if isinstance(step, bytes) else step.filled(self.page_of.get(step.target))
            for step in stream.steps
        ]

    def _picture(self, stream: Stream) -> object:
        if stream.extra.get("Subtype") != "/Image":
            return None
        mask = self.original(stream.extra["SMask"]).steps if "SMask" in stream.extra else None
        return stream.steps, mask, repr({**stream.extra, "SMask": None})
