"""Joins PDFs and keeps their tags. Tagging takes WeasyPrint longer for each page that it has, so a
large deck is written in parts."""

import copy
import io
import re
from typing import Any

import pydyf

from sheetgen.render.weasy.objects import follow, pages_of, set_pages, tag_tree

_REFERENCE = re.compile(rb"([0-9]+) 0 R")


class Joiner:
    def __init__(self) -> None:
        self.whole: Any = None

    def take(self, pdf: pydyf.PDF) -> None:
        """Move a finished PDF's objects here, and leave WeasyPrint next to nothing to write."""
        part, pdf.objects, pdf.info = copy.copy(pdf), pdf.objects[:3], {}
        part.objects = list(map(_plain, part.objects))
        if self.whole is None:
            self.whole = part
            return
        whole, pages, (top, parents) = self.whole, pages_of(part), tag_tree(part)
        whole_top, whole_parents = tag_tree(whole)
        shift, first_key, seen = len(whole.objects) - 1, whole_parents[-2] + 1, set[int]()
        for item in part.objects[1:]:
            _renumber(item, shift, seen)
            whole.add_object(item)
            for key in ("StructParents", "StructParent") if isinstance(item, dict) else ():
                if key in item:
                    item[key] += first_key
        set_pages(whole, pages_of(whole) + pages)
        for reference in top["K"]:
            follow(whole, reference)["P"] = whole_top.reference
        whole_top["K"] += top["K"]
        parents[::2] = [key + first_key for key in parents[::2]]
        whole_parents += parents
        for spent in (part.pages, part.catalog, top):
            spent.clear()

    def finished(self) -> bytes:
        self.whole.write(out := io.BytesIO(), version="1.7", compress=True)
        return out.getvalue()


def _plain(item: Any) -> Any:
    """WeasyPrint's streams hold on to fonts and boxes. As bytes they are small, and pickle."""
    if not isinstance(item, pydyf.Stream):
        return item
    steps = (step.data if isinstance(step, pydyf.Object) else step for step in item.stream)
    data = b"\n".join(
        step if isinstance(step, bytes) else str(step).encode("ascii") for step in steps
    )
    plain = pydyf.Stream([data], item.extra, item.compress)
    plain.number = item.number
    return plain


def _renumber(item: Any, shift: int, seen: set[int]) -> None:
    item = item.extra if isinstance(item, pydyf.Stream) else item
    if isinstance(item, dict | list) and id(item) not in seen:
        seen.add(id(item))
        for key, value in item.items() if isinstance(item, dict) else enumerate(item):
            if type(value) is bytes and (found := _REFERENCE.fullmatch(value)):
                item[key] = b"%d 0 R" % (int(found[1]) + shift)
            elif not isinstance(value, str | int):
                _renumber(value, shift, seen)
