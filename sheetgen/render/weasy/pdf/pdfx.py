"""Makes a whole PDF into PDF/X-4, for the press that a colour profile describes.

Flat colours become that press's inks, with greys in black alone, since small type in four inks
blurs. Pictures and gradients are marked as sRGB, for the printer to convert.
"""

import hashlib
import io
import re
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import pydyf
from PIL import Image, ImageCms

from sheetgen import limits
from sheetgen.disk.paths import shown
from sheetgen.disk.reading import read_bytes
from sheetgen.problems import Failure, Place
from sheetgen.render.weasy.pdf.impose import set_boxes
from sheetgen.render.weasy.pdf.objects import Finisher, follow

_COLOUR = re.compile(rb"^([0-9.]+) ([0-9.]+) ([0-9.]+) (rg|RG)$", re.MULTILINE)
_DARK_GREY, _PALE_GREY = 0.07, 0.02  # how much a grey's levels may differ
_BLACK = 0.15  # all of its levels are under this
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 pdfxid:GTS_PDFXVersion="PDF/X-4" pdf:Trapped="False" pdf:Producer="{Producer}"
 xmp:CreatorTool="{Creator}" xmp:CreateDate="{date}" xmp:ModifyDate="{date}"
 xmp:MetadataDate="{date}" xmpMM:DocumentID="uuid:{id}" xmpMM:InstanceID="uuid:{id}"
 xmpMM:VersionID="1" xmpMM:RenditionClass="default">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{Title}</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""


def finisher(profile: Path, bleed: float, changed: float) -> Finisher:
    """`changed` is when the book last was. It is the PDF's date, so that the bytes repeat."""
    place = Place(shown(profile))
    data = read_bytes(profile, place, limits.IMAGE_BYTES)
    try:
        press = ImageCms.ImageCmsProfile(io.BytesIO(data))
        inks = _inks(press)
    except (OSError, ImageCms.PyCMSError):
        raise Failure.at(place, "This is no CMYK profile. Ask your printer for theirs.") from None

    def finish(pdf: pydyf.PDF) -> None:
        set_boxes(pdf, bleed)
        _convert(pdf, inks)
        name = pydyf.String(press.profile.profile_description or profile.name)
        intent = pydyf.Dictionary({
            "Type": "/OutputIntent", "S": "/GTS_PDFX", "OutputConditionIdentifier": name,
            "Info": name, "DestOutputProfile": _profile(pdf, data, 4),
        })  # fmt: skip
        pdf.catalog["OutputIntents"] = pydyf.Array([intent])
        _describe(pdf, datetime.fromtimestamp(int(changed), UTC))

    return finish


def _inks(press: ImageCms.ImageCmsProfile) -> Callable[[bytes], bytes]:
    transform = ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"), press, "RGB", "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )  # fmt: skip

    @cache
    def converted(step: bytes) -> bytes:
        *numbers, operator = step.split()
        levels = [float(number) for number in numbers]
        inks = [0, 0, 0, 1 if max(levels) < _BLACK else 1 - sum(levels) / 3]
        if max(levels) - min(levels) > (_DARK_GREY if max(levels) < 0.5 else _PALE_GREY):
            dot = Image.frombytes("RGB", (1, 1), bytes(round(255 * min(n, 1)) for n in levels))
            inks = [ink / 255 for ink in transform.apply(dot).tobytes()]
        return b"".join(b"%.3f " % ink for ink in inks) + (b"k" if operator == b"rg" else b"K")

    return converted


def _profile(pdf: pydyf.PDF, data: bytes, channels: int) -> bytes:
    pdf.add_object(stream := pydyf.Stream([data], {"N": channels}, compress=True))
    return bytes(stream.reference)


def _convert(pdf: pydyf.PDF, inks: Callable[[bytes], bytes]) -> None:
    srgb = _profile(pdf, (files("weasyprint.pdf") / "sRGB2014.icc").read_bytes(), 3)
    drawings = {item["Contents"] for item in pdf.objects if _is_page(item)}
    for item in pdf.objects:
        is_stream = isinstance(item, pydyf.Stream)
        for entries in _dictionaries(item):
            entries.pop("Interpolate", None)
            for key in (key for key in ("ColorSpace", "CS") if entries.get(key) == "/DeviceRGB"):
                entries[key] = pydyf.Array(["/ICCBased", srgb])
        if is_stream and ("BBox" in item.extra or item.reference in drawings):
            item.stream = [
                _COLOUR.sub(lambda step: inks(step[0]), _as_bytes(s)) for s in item.stream
            ]


def _is_page(item: Any) -> bool:
    return isinstance(item, dict) and item.get("Type") == "/Page" and "Contents" in item


def _as_bytes(step: str | bytes) -> bytes:
    return step if isinstance(step, bytes) else step.encode()


def _dictionaries(item: Any) -> list[dict[str, Any]]:
    item = item.extra if isinstance(item, pydyf.Stream) else item
    if not isinstance(item, dict):
        return []
    return [item, *(inner for value in item.values() for inner in _dictionaries(value))]


def _describe(pdf: pydyf.PDF, date: datetime) -> None:
    facts = {key: escape(pdf.info[key].string) for key in ("Title", "Creator", "Producer")}
    digest = hashlib.sha256(f"{facts}{date}{len(pdf.objects)}".encode()).digest()[:16]
    text = _XMP.format(**facts, date=date.isoformat(), id=uuid.UUID(bytes=digest, version=4))
    metadata = follow(pdf, pdf.catalog["Metadata"])
    metadata.stream, metadata.compress = [text.encode()], False
    stamp = pydyf.String(f"D:{date:%Y%m%d%H%M%S}Z")
    pdf.info |= {"CreationDate": stamp, "ModDate": stamp, "Trapped": "/False"}
    pdf.info["GTS_PDFXVersion"] = pydyf.String("PDF/X-4")
    pdf.version, pdf.identifier = "1.6", digest.hex()
