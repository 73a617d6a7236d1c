"""Finishes a whole PDF for a press: its boxes, its inks, and what PDF/X wants said of it."""

import hashlib
import uuid
from datetime import UTC, datetime
from functools import partial
from html import escape
from pathlib import Path

import pydyf

from sheetgen.render.weasy.pdf.impose import set_boxes
from sheetgen.render.weasy.pdf.inks import Inks
from sheetgen.render.weasy.pdf.objects import Finisher, follow, pages_of
from sheetgen.render.weasy.pdf.separating import make_solid, separate

_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 pdfxid:GTS_PDFXVersion="{version}" pdf:Trapped="False" pdf:Producer="{Producer}"
 xmp:CreatorTool="{Creator}" xmp:CreateDate="{date}" xmp:ModifyDate="{date}"
 xmp:MetadataDate="{date}" xmpMM:DocumentID="uuid:{id}" xmpMM:InstanceID="uuid:{id}"
 xmpMM:VersionID="1" xmpMM:RenditionClass="default">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{Title}</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""
_LEFT, _RIGHT = 0, 2  # in a box of a page


class Press:
    """Finishes files as "PDF/X-4", as "PDF/X-1a", or as plain "sRGB" for the shop to convert."""

    def __init__(self, standard: str, profile: Path, bleed: float, changed: float) -> None:
        """`changed` is when the book last was. It is the PDF's date, so that the bytes repeat."""
        self.standard, self.bleed = standard, bleed
        self.inks = None if standard == "sRGB" else Inks(profile)
        self.date = datetime.fromtimestamp(int(changed), UTC)
        self.has_made_solid = False  # something that was see-through, in any file so far

    def finisher(self, bare_gutter: str = "") -> Finisher:
        """Return what finishes a file. If the gutter is to have no bleed, `bare_gutter` says which
        side of the first page it is on: "left" or "right"."""
        return partial(self._finish, bare_gutter=bare_gutter)

    def _finish(self, pdf: pydyf.PDF, bare_gutter: str) -> None:
        """Give a PDF its boxes; and for PDF/X, its inks and what must be said of it."""
        set_boxes(pdf, self.bleed)
        if bare_gutter:
            _trim_gutters(pdf, starts_on_left=bare_gutter == "left")
        if not self.inks:
            return
        if self.standard == "PDF/X-1a":
            self.has_made_solid |= make_solid(pdf)
        separate(pdf, self.inks)
        _name_the_press(pdf, self.inks)
        self._describe(pdf)

    def _describe(self, pdf: pydyf.PDF) -> None:
        """Give the PDF its version, its dates and an identifier, in both places that hold them."""
        version, pdf.version = "PDF/X-4", "1.6"
        if self.standard == "PDF/X-1a":
            version, pdf.version = "PDF/X-1:2001", "1.3"
            pdf.info["GTS_PDFXConformance"] = pydyf.String("PDF/X-1a:2001")
        facts = {key: escape(pdf.info[key].string) for key in ("Title", "Creator", "Producer")}
        digest = hashlib.sha256(f"{facts}{self.date}{len(pdf.objects)}".encode()).digest()[:16]
        name, date = uuid.UUID(bytes=digest, version=4), self.date.isoformat()
        metadata = follow(pdf, pdf.catalog["Metadata"])
        metadata.stream = [_XMP.format(**facts, version=version, date=date, id=name).encode()]
        metadata.compress = False
        stamp = pydyf.String(f"D:{self.date:%Y%m%d%H%M%S}Z")
        pdf.info |= {"CreationDate": stamp, "ModDate": stamp, "Trapped": "/False"}
        pdf.info["GTS_PDFXVersion"] = pydyf.String(version)
        pdf.identifier = digest.hex()


def _trim_gutters(pdf: pydyf.PDF, starts_on_left: bool) -> None:
    """Take the bleed off the side of each page that goes into the spine."""
    for number, page in enumerate(pages_of(pdf)):
        side = _LEFT if (number % 2 == 0) == starts_on_left else _RIGHT
        for box in ("MediaBox", "BleedBox"):
            page[box] = pydyf.Array(page[box])
            page[box][side] = page["TrimBox"][side]


def _name_the_press(pdf: pydyf.PDF, inks: Inks) -> None:
    """Add the output intent, with the press's colour profile."""
    profile = pydyf.Stream([inks.profile], {"N": 4}, compress=True)
    pdf.add_object(profile)
    name = pydyf.String(inks.name)
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": name,
        "Info": name,
        "DestOutputProfile": profile.reference,
    }
    pdf.catalog["OutputIntents"] = pydyf.Array([pydyf.Dictionary(intent)])
