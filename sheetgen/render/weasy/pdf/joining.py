"""Makes one PDF of the pages of many parts, with their tags, links, bookmarks and forms."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pydyf

from sheetgen.render.weasy.pdf.copying import Copier
from sheetgen.render.weasy.pdf.objects import Finisher, follow, number_of, set_pages
from sheetgen.render.weasy.pdf.parts import Leaf, Part

# The entries of a PDF's catalogue that are made anew for the whole, and not copied from a part.
_MADE_ANEW = ("Type", "Pages", "StructTreeRoot", "Outlines", "Names", "AcroForm")
# The steps that tie what is drawn to its tag.
_MARKS_OF_TAGS = re.compile(rb"/\w+\n(?:<</MCID [0-9]+>>\nBDC|BMC)|^EMC$", re.MULTILINE)
_COMPRESSION = 5  # pydyf's own level takes four times as long, and saves little


class _FormOfAPart(NamedTuple):
    """One part's form, and the dictionary of the fonts that its fields use."""

    dictionary: Any
    fonts: Any


def finished(leaves: Sequence[Leaf], finisher: Finisher | None = None) -> bytes:
    """Join pages into one PDF, let the finisher change it, and return its bytes."""
    pdf = _WholePdf(leaves).pdf
    if finisher:
        finisher(pdf)
    for item in pdf.objects:
        if isinstance(item, pydyf.Stream) and item.compress:
            _compress(item)
    file = io.BytesIO()
    # A finisher may have given it these.
    version, identifier = getattr(pdf, "version", "1.7"), getattr(pdf, "identifier", False)
    pdf.write(file, version, identifier, compress=True)
    return file.getvalue()


def _compress(stream: pydyf.Stream) -> None:
    """Compress a stream now, so that pydyf doesn't."""
    written = pydyf.Stream(stream.stream).data
    steps = written.partition(b"stream\n")[2].removesuffix(b"\nendstream")
    stream.stream = [zlib.compress(steps, _COMPRESSION)]
    stream.extra = {**stream.extra, "Filter": "/FlateDecode"}
    stream.compress = False


class _WholePdf:
    """Builds `pdf` from leaves, which may come from any parts in any order."""

    def __init__(self, leaves: Sequence[Leaf]) -> None:
        from weasyprint.pdf.anchors import add_outlines

        from sheetgen.render.weasy.pdf.fonts import embed

        self.pdf = pydyf.PDF()
        self.page_of: dict[str, int] = {}  # the number of the first page that has each anchor
        for number, leaf in enumerate(leaves, 1):
            for anchor in leaf.anchors:
                self.page_of.setdefault(anchor.name, number)
        self.pictures: dict[object, bytes] = {}
        self.copiers: list[Copier] = []
        self.overlay_copiers: dict[Part, Copier] = {}
        self.destinations: dict[str, pydyf.Array] = {}
        self.forms: list[_FormOfAPart] = []
        self._start_tags()
        pages: dict[int, Any] = {}
        for part, own in _by_part(leaves):
            pages |= self._copy_pages(part, own)
        set_pages(self.pdf, [pages.get(n) or self._blank(leaf) for n, leaf in enumerate(leaves)])
        copiers = [*self.copiers, *self.overlay_copiers.values()]
        embed(self.pdf, [(copier.fonts, copier.part.faces) for copier in copiers])
        self._name_destinations()
        self._gather_forms()
        add_outlines(self.pdf, _bookmark_tree(leaves))

    def _add(self, entries: dict[str, Any]) -> Any:
        """Add a dictionary to the PDF as an object of its own."""
        item = pydyf.Dictionary(entries)
        self.pdf.add_object(item)
        return item

    def _blank(self, leaf: Leaf) -> Any:
        box = pydyf.Array(leaf.box)
        return self._add({"Type": "/Page", "MediaBox": box, "Resources": pydyf.Dictionary()})

    def _start_tags(self) -> None:
        """Add the tag that will hold all others, and the tree that leads from pages to theirs."""
        self.parent_tree = self._add({"Nums": pydyf.Array()})
        self.next_key = 0  # in that tree
        root = self._add({"Type": "/StructTreeRoot", "ParentTree": self.parent_tree.reference})
        self.top_tag = self._add(
            {"Type": "/StructElem", "S": "/Document", "K": pydyf.Array(), "P": root.reference}
        )
        root["K"] = pydyf.Array([self.top_tag.reference])
        self.pdf.catalog["StructTreeRoot"] = root.reference

    def _copy_pages(self, part: Part, leaves: dict[int, Leaf]) -> dict[int, Any]:
        """Copy some of a part's pages, with its tags and its form. Both go by their positions."""
        pdf = self.pdf
        copier = Copier(pdf, part, self.pictures, self.page_of)
        if not self.copiers:  # the title and the like are the first part's
            kept = {key: value for key, value in part.catalog.items() if key not in _MADE_ANEW}
            pdf.catalog |= copier.copy(kept)
            pdf.info |= copier.copy(part.info)
        self.copiers.append(copier)
        first_new = len(pdf.objects)
        keys_used = self._copy_tags(copier)
        pages = {n: follow(pdf, copier.copy(b"%d 0 R" % leaf.number)) for n, leaf in leaves.items()}
        if "AcroForm" in part.catalog:
            self.forms.append(_FormOfAPart(copier.copy(part.catalog["AcroForm"]), copier.fonts))
        for item in pdf.objects[first_new:]:
            if isinstance(item, dict):
                for key in item.keys() & {"StructParents", "StructParent"}:
                    item[key] += self.next_key
        self.next_key += keys_used
        # Where two parts have an anchor of one name, each one's links lead to its own.
        names = (anchor.name for leaf in leaves.values() for anchor in leaf.anchors)
        serial = len(self.copiers)
        renamed = {name: f"{name}~{serial}" for name in names if name in self.destinations}
        for position, leaf in leaves.items():
            self._place_links(pages[position], leaf, renamed)
            self._shift_and_overlay(pages[position], leaf)
        return pages

    def _copy_tags(self, copier: Copier) -> int:
        """Copy a part's tags under the top one, and count the keys that they take in the tree."""
        catalog = copier.part.catalog
        root = copier.original(catalog["StructTreeRoot"])
        copier.references[number_of(root["K"][0])] = self.top_tag.reference
        tags = copier.copy(copier.original(root["K"][0])["K"])
        self.top_tag["K"] += tags
        if catalog["Lang"].string != self.pdf.catalog["Lang"].string:
            for tag in tags:
                follow(self.pdf, tag)["Lang"] = catalog["Lang"]
        tree = copier.copy(copier.original(root["ParentTree"])["Nums"])  # key, tags, key, tags
        keys = tree[::2]
        tree[::2] = [key + self.next_key for key in keys]
        self.parent_tree["Nums"] += tree
        return int(keys[-1]) + 1

    def _place_links(self, page: Any, leaf: Leaf, renamed: dict[str, str]) -> None:
        """Note a page's anchors, and move its links and fields as far as the page is shifted."""
        for name, x, y in leaf.anchors:
            place = pydyf.Array([page.reference, "/XYZ", x + leaf.shift, y, 0])
            self.destinations.setdefault(renamed.get(name, name), place)
        for reference in page.get("Annots", ()):
            link = follow(self.pdf, reference)
            link["Rect"][::2] = [x + leaf.shift for x in link["Rect"][::2]]
            target = link.get("Dest")
            if isinstance(target, pydyf.String) and target.string in renamed:
                link["Dest"] = pydyf.String(renamed[target.string])

    def _shift_and_overlay(self, page: Any, leaf: Leaf) -> None:
        """Move what is drawn on a page sideways, and draw its overlay on top."""
        if not (leaf.shift or leaf.overlay):
            return
        steps = follow(self.pdf, page["Contents"]).stream
        steps[:] = [b"q 1 0 0 1 %.3f 0 cm\nq" % leaf.shift, *steps, b"Q"]
        if leaf.overlay:
            name = f"over{page.number}"
            follow(self.pdf, page["Resources"])["XObject"][name] = self._as_drawing(leaf.overlay)
            steps.append(f"/Artifact <</Type /Pagination>> BDC /{name} Do EMC".encode())
        steps.append(b"Q")

    def _as_drawing(self, leaf: Leaf) -> bytes:
        """Copy a page as a drawing with no tags, and return the reference to it."""
        assert leaf.part
        if leaf.part not in self.overlay_copiers:
            copier = Copier(self.pdf, leaf.part, self.pictures, self.page_of)
            self.overlay_copiers[leaf.part] = copier
        copier, page = self.overlay_copiers[leaf.part], leaf.part.objects[leaf.number]
        steps = copier.steps(copier.original(page["Contents"]))
        extra = {"Type": "/XObject", "Subtype": "/Form", "BBox": pydyf.Array(leaf.box)}
        extra["Resources"] = copier.copy(page["Resources"])
        drawing = pydyf.Stream([_MARKS_OF_TAGS.sub(b"", s) for s in steps], extra, compress=True)
        self.pdf.add_object(drawing)
        return bytes(drawing.reference)

    def _name_destinations(self) -> None:
        """List the anchors in the catalogue, sorted as their encoded names must be."""
        names = sorted(self.destinations, key=lambda name: (not name.isascii(), name))
        pairs = (item for name in names for item in (pydyf.String(name), self.destinations[name]))
        if names:
            tree = pydyf.Dictionary({"Names": pydyf.Array(pairs)})
            self.pdf.catalog["Names"] = pydyf.Dictionary({"Dests": tree})

    def _gather_forms(self) -> None:
        """Make one form of all. Fields of one name share a value, so each part's get a parent."""
        if len(self.forms) == 1:
            self.pdf.catalog["AcroForm"] = self.forms[0].dictionary
        elif self.forms:
            whole, fonts = pydyf.Dictionary(self.forms[0].dictionary), pydyf.Dictionary()
            whole |= {"Fields": pydyf.Array(), "DR": pydyf.Dictionary({"Font": fonts})}
            for number, form in enumerate(self.forms, 1):
                fields = form.dictionary["Fields"]
                parent = self._add({"T": pydyf.String(f"form{number}"), "Kids": fields})
                for field in fields:
                    follow(self.pdf, field)["Parent"] = parent.reference
                whole["Fields"].append(parent.reference)
                fonts |= form.fonts
            self.pdf.catalog["AcroForm"] = whole


def _by_part(leaves: Sequence[Leaf]) -> Iterator[tuple[Part, dict[int, Leaf]]]:
    """Yield each part with its leaves, by their positions. One that is given twice comes twice."""
    times_seen = Counter[tuple[Part, int]]()
    copies: dict[tuple[Part, int], dict[int, Leaf]] = {}
    for position, leaf in enumerate(leaves):
        if leaf.part:
            times_seen[leaf.part, leaf.number] += 1
            copies.setdefault((leaf.part, times_seen[leaf.part, leaf.number]), {})[position] = leaf
    return ((part, own) for (part, _), own in copies.items())


def _bookmark_tree(leaves: Sequence[Leaf]) -> list[Any]:
    """Nest the leaves' bookmarks, in the form that WeasyPrint's `add_outlines` takes."""
    tree: list[Any] = []
    ancestors = [(-1, tree)]  # each one's level, and its list of children
    for page, leaf in enumerate(leaves):
        for level, title, x, y in leaf.bookmarks:
            while ancestors[-1][0] >= level:
                ancestors.pop()
            _, siblings = ancestors[-1]
            children: list[Any] = []
            state = "open" if siblings is tree else "closed"
            siblings.append((title, (page, x + leaf.shift, y), children, state))
            ancestors.append((level, children))
    return tree
