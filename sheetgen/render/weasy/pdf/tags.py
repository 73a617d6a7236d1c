"""Mends the tags that WeasyPrint gives a PDF for screen readers, so that it meets PDF/UA.

In a tag, S is its kind, K its kids, P its parent and A its attributes.
"""

from typing import Any

import pydyf

from sheetgen.render.weasy.pdf.objects import follow, tag_tree

_KINDS_THAT_HOLD_NO_TEXT = ("/Document", "/L", "/LI", "/Table", "/THead", "/TBody", "/TFoot", "/TR")


def mend_tags(pdf: pydyf.PDF) -> None:
    """Do what PDF/UA wants and WeasyPrint leaves undone, and drop the tags that say nothing."""
    _, parents = tag_tree(pdf)
    owners = parents[1::2]  # a list of tags for each page, and one reference for each annotation
    _mark_links(pdf, [owner for owner in owners if isinstance(owner, bytes)])
    _fold_lines(pdf, [owner for owner in owners if isinstance(owner, list)])
    _scope_headings(pdf)
    _give_items_bodies(pdf)


def _tags_of_kind(pdf: pydyf.PDF, kind: str) -> list[Any]:
    return [tag for tag in pdf.objects if isinstance(tag, dict) and tag.get("S") == kind]


def _mark_links(pdf: pydyf.PDF, references: list[bytes]) -> None:
    """Make the tag of each link a /Link. Bold or italic words in a link are a link of their own."""
    for reference in references:
        tag = follow(pdf, reference)
        if tag["S"] != "/Form":
            tag["S"] = "/Link"


def _fold_lines(pdf: pydyf.PDF, pages: list[list[bytes]]) -> None:
    """Drop the tag that WeasyPrint gives to each line of text. Its paragraph's is enough."""
    for tags in pages:
        for mark, reference in enumerate(tags):
            line = follow(pdf, reference)
            parent = follow(pdf, line["P"])
            is_only_a_line = line["S"] == "/Span" and line["K"] == [mark]
            if is_only_a_line and parent["S"] not in _KINDS_THAT_HOLD_NO_TEXT:
                parent["K"][parent["K"].index(reference)] = mark
                tags[mark] = line["P"]
                pdf.objects[line.number] = None


def _scope_headings(pdf: pydyf.PDF) -> None:
    """Say whether each table heading is of a row or a column.

    WeasyPrint lists each cell's headings instead, and wrongly if any cell is spanned.
    """
    for row in _tags_of_kind(pdf, "/TR"):
        kids = (follow(pdf, kid) for kid in row["K"])
        cells = [kid for kid in kids if kid.get("S") in ("/TH", "/TD")]
        scope = "/Row" if any(cell["S"] == "/TD" for cell in cells) else "/Column"
        for cell in cells:
            cell.pop("ID", None)
            cell["A"].pop("Headers", None)
            if cell["S"] == "/TH":
                cell["A"]["Scope"] = scope


def _give_items_bodies(pdf: pydyf.PDF) -> None:
    """Wrap each paragraph of a list's item in an /LBody, since an item may hold nothing else."""
    for item in _tags_of_kind(pdf, "/LI"):
        for index, reference in enumerate(item["K"]):
            kid = follow(pdf, reference)
            if kid["S"] not in ("/Lbl", "/LBody"):
                entries = {"S": "/LBody", "K": pydyf.Array([reference]), "P": item.reference}
                body = pydyf.Dictionary(item | entries)
                pdf.add_object(body)
                kid["P"] = item["K"][index] = body.reference
