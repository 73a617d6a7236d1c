"""Puts everything in a whole PDF into a press's inks, and makes it solid where it must be."""

import io
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import pydyf
from PIL import Image, ImageChops

from sheetgen.render.weasy.pdf.inks import Inks
from sheetgen.render.weasy.pdf.objects import follow, pages_of

_SETS_A_COLOUR = re.compile(rb"^([0-9.]+ [0-9.]+ [0-9.]+) (rg|RG)$", re.MULTILINE)
_CMYK_OPERATORS = {b"rg": b"k", b"RG": b"K"}
_MODES = {"/DeviceRGB": "RGB", "/DeviceGray": "L", "/DeviceCMYK": "CMYK"}
_JPEG_QUALITY = 95
_FAINTEST = 24  # of 255: a pixel that is less opaque is left out of a picture that is made solid


def separate(pdf: pydyf.PDF, inks: Inks) -> None:
    """Convert text, flat colours, gradients and pictures to CMYK."""

    @cache
    def in_inks(levels: bytes, operator: bytes) -> bytes:
        cmyk = inks.of_colour([float(level) for level in levels.split()])
        return b"%.3f %.3f %.3f %.3f " % cmyk + _CMYK_OPERATORS[operator]

    contents = {page.get("Contents") for page in pages_of(pdf)}
    for stream in _streams(pdf):
        if stream.extra.get("Subtype") == "/Image":
            _separate_picture(stream, inks)
        elif "BBox" in stream.extra or stream.reference in contents:
            steps = (step if isinstance(step, bytes) else step.encode() for step in stream.stream)
            stream.stream = [
                _SETS_A_COLOUR.sub(lambda found: in_inks(*found.groups()), step) for step in steps
            ]
    for entries in _dictionaries(pdf):
        if entries.get("CS") == "/DeviceRGB":  # in which a group's see-through parts are mixed
            entries["CS"] = "/DeviceCMYK"
        if "ShadingType" in entries and entries["ColorSpace"] == "/DeviceRGB":
            entries["ColorSpace"] = "/DeviceCMYK"
            for stretch in _nested(entries["Function"]):
                for end in stretch.keys() & {"C0", "C1"}:
                    stretch[end] = pydyf.Array(inks.of_colour(stretch[end]))


def make_solid(pdf: pydyf.PDF) -> bool:
    """Take all transparency away. A picture is laid on white and cut out round its edge. Return
    whether anything else was see-through, and so will look different."""
    for stream in _streams(pdf):
        if stream.extra.get("Subtype") == "/Image" and "SMask" in stream.extra:
            _cut_out(pdf, stream)
    was_see_through = False
    for entries in _dictionaries(pdf):
        entries.pop("Group", None)
        entries.pop("BM", None)
        opacities = [float(entries.pop(key, 1)) for key in ("ca", "CA")]
        is_masked = entries.pop("SMask", "/None") != "/None"
        was_see_through |= is_masked or any(0 < opacity < 1 for opacity in opacities)
    return was_see_through


def _separate_picture(stream: Any, inks: Inks) -> None:
    """Put a picture in the press's inks, unless it is grey."""
    stream.extra.pop("Interpolate", None)  # PDF/X forbids it
    if stream.extra.get("ColorSpace") in ("/DeviceRGB", "/DeviceCMYK"):
        _store(stream, inks.of_picture(_decoded(stream)))


def _cut_out(pdf: pydyf.PDF, stream: Any) -> None:
    """Replace a picture's soft mask with a hard one."""
    mask = follow(pdf, stream.extra["SMask"])
    opacity, picture = _decoded(mask), _decoded(stream)
    _store(
        stream, Image.composite(picture, Image.new(picture.mode, picture.size, "white"), opacity)
    )
    hidden = ImageChops.invert(opacity.point(lambda level: 255 if level >= _FAINTEST else 0))
    mask.stream, mask.compress = [hidden.convert("1").tobytes()], True
    size = {key: mask.extra[key] for key in ("Type", "Subtype", "Width", "Height")}
    mask.extra = size | {"ImageMask": "true", "BitsPerComponent": 1}
    stream.extra["Mask"] = stream.extra.pop("SMask")


def _decoded(stream: Any) -> Image.Image:
    """Return the pixels of a picture that WeasyPrint wrote, as JPEG or as the inside of a PNG."""
    data, extra = b"".join(stream.stream), stream.extra
    if extra["Filter"] == "/DCTDecode":
        return Image.open(io.BytesIO(data))
    mode = _MODES[extra["ColorSpace"]]
    return Image.frombytes(mode, (extra["Width"], extra["Height"]), data, "zip", mode)


def _store(stream: Any, picture: Image.Image) -> None:
    """Replace the pixels of a picture."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    stream.stream, stream.compress = [file.getvalue()], False
    for key in ("DecodeParms", "Decode"):
        stream.extra.pop(key, None)
    spaces = {mode: space for space, mode in _MODES.items()}
    stream.extra |= {"Filter": "/DCTDecode", "ColorSpace": spaces[picture.mode]}
    if picture.mode == "CMYK":  # Pillow writes it inverted, as Photoshop does
        stream.extra["Decode"] = pydyf.Array((1, 0) * 4)


def _streams(pdf: pydyf.PDF) -> list[Any]:
    return [item for item in pdf.objects if isinstance(item, pydyf.Stream)]


def _dictionaries(pdf: pydyf.PDF) -> list[dict[str, Any]]:
    """Return every dictionary in the PDF, but for those of its tags, which are many."""
    items = (item.extra if isinstance(item, pydyf.Stream) else item for item in pdf.objects)
    others = (
        item for item in items if isinstance(item, dict) and item.get("Type") != "/StructElem"
    )
    return [entries for item in others for entries in _nested(item)]


def _nested(item: Any) -> Iterator[dict[str, Any]]:
    """Yield the dictionaries in an object, without following its references."""
    if isinstance(item, dict):
        yield item
    values = item.values() if isinstance(item, dict) else item if isinstance(item, list) else ()
    for value in values:
        if isinstance(value, (dict, list)):
            yield from _nested(value)
