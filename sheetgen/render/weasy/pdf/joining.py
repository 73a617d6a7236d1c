"""Makes one PDF of the pages of many parts, with their tags, links, bookmarks and forms."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import pydyf

from sheetgen.render.weasy.pdf.copying import Copier
from sheetgen.render.weasy.pdf.objects import Finisher, follow, number_of, set_pages
from sheetgen.render.weasy.pdf.parts import Leaf, Part

_MERGED = ("Type", "Pages", "StructTreeRoot", "Outlines", "Names", "AcroForm")
_MARKS = re.compile(rb"/\w+\n(?:<</MCID [0-9]+>>\nBDC|BMC)|^EMC$", re.MULTILINE)


def finished(leaves: Sequence[Leaf], finisher: Finisher | None = None) -> bytes:
    pdf = _Whole(leaves).pdf
    if finisher:
        finisher(pdf)
    for stream in pdf.objects:  # pydyf's own level takes four times as long, and saves little
        if isinstance(stream, pydyf.Stream) and stream.compress:
            steps = pydyf.Stream(stream.stream).data.partition(b"stream\n")[2]
            stream.stream = [zlib.compress(steps.removesuffix(b"\nendstream"), 5)]
            stream.extra, stream.compress = {**stream.extra, "Filter": "/FlateDecode"}, False
    version, identifier = getattr(pdf, "version", "1.7"), getattr(pdf, "identifier", False)
    pdf.write(out := io.BytesIO(), version, identifier, compress=True)
    return out.getvalue()


class _Whole:
    def __init__(self, leaves: Sequence[Leaf]) -> None:
        from weasyprint.pdf.anchors import add_outlines

        from sheetgen.render.weasy.pdf.fonts import embed

        self.pdf = pdf = pydyf.PDF()
        numbered = reversed(list(enumerate(leaves, 1)))
        self.page_of = {name: n for n, leaf in numbered for name, _, _ in leaf.anchors}
        self.pictures: dict[object, bytes] = {}
        self.overlays: dict[Part, Copier] = {}
        self.destinations: dict[str, pydyf.Array] = {}
        self.keys = 0  # in the tree that leads from pages and annotations to their tags
        self.forms: list[Any] = []
        self.parents = self._add({"Nums": pydyf.Array()})
        root = self._add({"Type": "/StructTreeRoot", "ParentTree": self.parents.reference})
        self.top = self._add(
            {"Type": "/StructElem", "S": "/Document", "K": pydyf.Array(), "P": root.reference}
        )
        root["K"], pdf.catalog["StructTreeRoot"] = pydyf.Array([self.top.reference]), root.reference
        pages, copiers = dict[int, Any](), []
        for part, own in _by_part(leaves):
            copiers.append(copier := Copier(pdf, part, self.pictures, self.page_of))
            if not pages:  # the title and the like are the first part's
                pdf.catalog |= copier.copy(
                    {k: v for k, v in part.catalog.items() if k not in _MERGED}
                )
                pdf.info |= copier.copy(part.info)
            pages |= self._take(copier, own, len(copiers))
        set_pages(pdf, [pages.get(n) or self._blank(leaf) for n, leaf in enumerate(leaves)])
        embed(pdf, [(each.fonts, each.part.faces) for each in (*copiers, *self.overlays.values())])
        self._name_destinations()
        self._gather_forms()
        add_outlines(pdf, _bookmark_tree(leaves))

    def _add(self, entries: dict[str, Any]) -> Any:
        self.pdf.add_object(item := pydyf.Dictionary(entries))
        return item

    def _blank(self, leaf: Leaf) -> Any:
        box = pydyf.Array(leaf.box)
        return self._add({"Type": "/Page", "MediaBox": box, "Resources": pydyf.Dictionary()})

    def _take(self, copier: Copier, leaves: dict[int, Leaf], serial: int) -> dict[int, Any]:
        pdf, catalog, first = self.pdf, copier.part.catalog, len(self.pdf.objects)
        root = copier.original(catalog["StructTreeRoot"])
        copier.references[number_of(root["K"][0])] = self.top.reference
        self.top["K"] += (tags := copier.copy(copier.original(root["K"][0])["K"]))
        if catalog["Lang"].string != pdf.catalog["Lang"].string:
            for tag in tags:
                follow(pdf, tag)["Lang"] = catalog["Lang"]
        parents = copier.copy(copier.original(root["ParentTree"])["Nums"])
        parents[::2] = [key + self.keys for key in parents[::2]]
        self.parents["Nums"] += parents
        pages = {n: follow(pdf, copier.copy(b"%d 0 R" % leaf.number)) for n, leaf in leaves.items()}
        if "AcroForm" in catalog:
            self.forms.append((copier.copy(catalog["AcroForm"]), copier.fonts))
        for item in (item for item in pdf.objects[first:] if isinstance(item, dict)):
            for key in item.keys() & {"StructParents", "StructParent"}:
                item[key] += self.keys
        self.keys = parents[-2] + 1
        # Where two parts have an anchor of one name, each one's links lead to its own.
        own = (name for leaf in leaves.values() for name, _, _ in leaf.anchors)
        renamed = {name: f"{name}~{serial}" for name in own if name in self.destinations}
        for n, leaf in leaves.items():
            self._place(pages[n], leaf, renamed)
        return pages

    def _place(self, page: Any, leaf: Leaf, renamed: dict[str, str]) -> None:
        for name, x, y in leaf.anchors:
            spot = pydyf.Array([page.reference, "/XYZ", x + leaf.shift, y, 0])
            self.destinations.setdefault(renamed.get(name, name), spot)
        for link in (follow(self.pdf, reference) for reference in page.get("Annots", ())):
            link["Rect"][::2] = [x + leaf.shift for x in link["Rect"][::2]]
            if isinstance(name := link.get("Dest"), pydyf.String) and name.string in renamed:
                link["Dest"] = pydyf.String(renamed[name.string])
        if leaf.shift or leaf.overlay:
            steps = follow(self.pdf, page["Contents"]).stream
            steps[:] = [b"q 1 0 0 1 %.3f 0 cm\nq" % leaf.shift, *steps, b"Q"]
            if leaf.overlay:
                name = f"over{page.number}"
                follow(self.pdf, page["Resources"])["XObject"][name] = self._drawing(leaf.overlay)
                steps.append(f"/Artifact <</Type /Pagination>> BDC /{name} Do EMC".encode())
            steps.append(b"Q")

    def _drawing(self, leaf: Leaf) -> bytes:
        assert leaf.part
        if leaf.part not in self.overlays:
            self.overlays[leaf.part] = Copier(self.pdf, leaf.part, self.pictures, self.page_of)
        copier, page = self.overlays[leaf.part], leaf.part.objects[leaf.number]
        steps = [_MARKS.sub(b"", step) for step in copier.steps(copier.original(page["Contents"]))]
        extra = {"Type": "/XObject", "Subtype": "/Form", "BBox": pydyf.Array(leaf.box)}
        extra["Resources"] = copier.copy(page["Resources"])
        self.pdf.add_object(drawing := pydyf.Stream(steps, extra, compress=True))
        return bytes(drawing.reference)

    def _name_destinations(self) -> None:
        names = sorted(self.destinations, key=lambda name: (not name.isascii(), name))  # as encoded
        pairs = (item for name in names for item in (pydyf.String(name), self.destinations[name]))
        if names:
            tree = pydyf.Dictionary({"Names": pydyf.Array(pairs)})
            self.pdf.catalog["Names"] = pydyf.Dictionary({"Dests": tree})

    def _gather_forms(self) -> None:
        """Fields of one name share a value, so each part's go under a parent of their own."""
        if len(self.forms) == 1:
            self.pdf.catalog["AcroForm"] = self.forms[0][0]
        elif self.forms:
            whole, fonts = pydyf.Dictionary(self.forms[0][0]), pydyf.Dictionary()
            whole |= {"Fields": pydyf.Array(), "DR": pydyf.Dictionary({"Font": fonts})}
            for number, (form, own_fonts) in enumerate(self.forms, 1):
                parent = self._add({"T": pydyf.String(f"form{number}"), "Kids": form["Fields"]})
                for field in form["Fields"]:
                    follow(self.pdf, field)["Parent"] = parent.reference
                whole["Fields"].append(parent.reference)
                fonts |= own_fonts
            self.pdf.catalog["AcroForm"] = whole


def _by_part(leaves: Sequence[Leaf]) -> Iterator[tuple[Part, dict[int, Leaf]]]:
    """A part that is given twice is copied twice."""
    seen, parts = Counter[object](), dict[tuple[Part, int], dict[int, Leaf]]()
    for position, leaf in enumerate(leaves):
        if leaf.part:
            seen[leaf.part, leaf.number] += 1
            parts.setdefault((leaf.part, seen[leaf.part, leaf.number]), {})[position] = leaf
    return ((part, own) for (part, _), own in parts.items())


def _bookmark_tree(leaves: Sequence[Leaf]) -> list[Any]:
    tree: list[Any] = []
    above = [(-1, tree)]
    for page, leaf in enumerate(leaves):
        for level, title, x, y in leaf.bookmarks:
            while above[-1][0] >= level:
                above.pop()
            children: list[Any] = []
            state = "open" if len(above) == 1 else "closed"
            above[-1][1].append((title, (page, x + leaf.shift, y), children, state))
            above.append((level, children))
    return tree
