"""Finding one's way in the PDF that WeasyPrint hands to a finisher: plain dicts and lists."""

from collections.abc import Callable
from typing import Any

import pydyf

Finisher = Callable[[pydyf.PDF], None]


def number_of(reference: bytes) -> int:
    """Return the number in a reference such as `12 0 R`."""
    return int(reference.removesuffix(b" 0 R"))


def follow(pdf: pydyf.PDF, reference: bytes) -> Any:
    """Return the object that a reference leads to."""
    return pdf.objects[number_of(reference)]


def pages_of(pdf: pydyf.PDF) -> list[Any]:
    """List a PDF's pages. pydyf keeps each one's reference as three items: number, 0 and R."""
    return [pdf.objects[number] for number in pdf.pages["Kids"][::3]]


def set_pages(pdf: pydyf.PDF, pages: list[Any]) -> None:
    """Make these the PDF's pages, in this order."""
    pdf.pages["Kids"] = pydyf.Array(part for page in pages for part in (page.number, 0, "R"))
    pdf.pages["Count"] = len(pages)
    for page in pages:
        page["Parent"] = pdf.pages.reference


def named_places(pdf: pydyf.PDF) -> list[Any]:
    """Return the PDF's own list `name, place, name, place`. A place is `page /XYZ x y zoom`."""
    return pdf.catalog.get("Names", {}).get("Dests", {}).get("Names", [])  # type: ignore[no-any-return]


def all_places(pdf: pydyf.PDF) -> list[Any]:
    """List every place that a link or a bookmark leads to."""
    unnamed = (item.get("Dest") for item in pdf.objects if isinstance(item, dict))
    return [*named_places(pdf)[1::2], *(place for place in unnamed if isinstance(place, list))]


def tag_tree(pdf: pydyf.PDF) -> tuple[Any, Any]:
    """Return the tag that holds all others, and the list `key, tags, key, tags` of each page's."""
    root = follow(pdf, pdf.catalog["StructTreeRoot"])
    return follow(pdf, root["K"][0]), follow(pdf, root["ParentTree"])["Nums"]
