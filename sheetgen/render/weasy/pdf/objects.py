"""Finding one's way in the PDF that WeasyPrint hands to a finisher: plain dicts and lists."""

from collections.abc import Callable
from typing import Any

import pydyf

Finisher = Callable[[pydyf.PDF], None]
_HOLD_NO_TEXT = ("/Document", "/L", "/LI", "/Table", "/THead", "/TBody", "/TFoot", "/TR")


def number_of(reference: bytes) -> int:
    return int(reference[:-4])


def follow(pdf: pydyf.PDF, reference: bytes) -> Any:
    return pdf.objects[number_of(reference)]


def pages_of(pdf: pydyf.PDF) -> list[Any]:
    return [pdf.objects[number] for number in pdf.pages["Kids"][::3]]


def set_pages(pdf: pydyf.PDF, pages: list[Any]) -> None:
    pdf.pages["Kids"] = pydyf.Array(part for page in pages for part in (page.number, 0, "R"))
    pdf.pages["Count"] = len(pages)
    for page in pages:
        page["Parent"] = pdf.pages.reference


def named_places(pdf: pydyf.PDF) -> list[Any]:
    """The list `name, place, name, place`. A place is `page /XYZ x y zoom`."""
    return pdf.catalog.get("Names", {}).get("Dests", {}).get("Names", [])  # type: ignore[no-any-return]


def all_places(pdf: pydyf.PDF) -> list[Any]:
    """Each that a link or a bookmark leads to."""
    unnamed = (item.get("Dest") for item in pdf.objects if isinstance(item, dict))
    return [*named_places(pdf)[1::2], *(place for place in unnamed if isinstance(place, list))]


def tag_tree(pdf: pydyf.PDF) -> tuple[Any, Any]:
    """The tag that holds all others; and the list `key, tags, key, tags` that leads to them."""
    root = follow(pdf, pdf.catalog["StructTreeRoot"])
    return follow(pdf, root["K"][0]), follow(pdf, root["ParentTree"])["Nums"]


def mend_tags(pdf: pydyf.PDF) -> None:
    """What PDF/UA wants and WeasyPrint leaves undone, and a saving."""
    _, parents = tag_tree(pdf)
    for tag in (follow(pdf, entry) for entry in parents[1::2] if isinstance(entry, bytes)):
        if tag["S"] != "/Form":  # bold or italic words in a link are a link of their own
            tag["S"] = "/Link"
    _fold_lines(pdf, parents)
    _scope_headings(pdf)
    items: list[Any] = [t for t in pdf.objects if isinstance(t, dict) and t.get("S") == "/LI"]
    for item in items:
        for index, kid in enumerate(follow(pdf, reference) for reference in item["K"]):
            if kid["S"] not in ("/Lbl", "/LBody"):  # paragraphs in a list's item need a body
                body = pydyf.Dictionary(item | {"S": "/LBody", "K": pydyf.Array([kid.reference])})
                pdf.add_object(body)
                body["P"], kid["P"], item["K"][index] = (
                    item.reference,
                    body.reference,
                    body.reference,
                )


def _scope_headings(pdf: pydyf.PDF) -> None:
    """WeasyPrint lists each cell's headings, wrongly if any cell is spanned. A scope is enough."""
    for row in [tag for tag in pdf.objects if isinstance(tag, dict) and tag.get("S") == "/TR"]:
        kids = (follow(pdf, kid) for kid in row["K"])
        cells = [kid for kid in kids if kid.get("S") in ("/TH", "/TD")]
        scope = "/Row" if any(cell["S"] == "/TD" for cell in cells) else "/Column"
        for cell in cells:
            cell.pop("ID", None)
            cell["A"].pop("Headers", None)
            cell["A"].update({"Scope": scope} if cell["S"] == "/TH" else {})


def _fold_lines(pdf: pydyf.PDF, parents: list[Any]) -> None:
    """WeasyPrint gives each line of text a tag of its own. Its paragraph's is enough."""
    for tags in (tags for tags in parents[1::2] if isinstance(tags, list)):
        for mark, reference in enumerate(tags):
            line = follow(pdf, reference)
            owner = follow(pdf, line["P"])
            if line["S"] == "/Span" and line["K"] == [mark] and owner["S"] not in _HOLD_NO_TEXT:
                owner["K"][owner["K"].index(reference)], tags[mark] = mark, line["P"]
                pdf.objects[line.number] = None
