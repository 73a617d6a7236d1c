"""A photo or a drawing in any format, as an upright sRGB JPEG or PNG of the size that is needed."""

import hashlib
import io
import warnings
from contextlib import suppress
from functools import lru_cache
from math import ceil

from PIL import Image, ImageChops, ImageOps

from sheetgen import __version__, limits
from sheetgen.disk.cache import cached

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")  # not EPS, which runs a program
_FORMATS_OF_PHOTOS = ("JPEG", "MPO", "HEIF")
_PLAIN_MODES = ("L", "RGB", "RGBA", "CMYK")  # 8 bits to a channel, so they resample well
_INKS = ("#00aeef", "#ec008c", "#fff200", "#231f20")  # as a press prints them on coated paper
_JPEG_QUALITY = 88
# A picture with more pixels takes longer to scale than its result takes to find in the cache.
_WORTH_KEEPING = 2_000_000
_ROWS_IN_A_STRIP = 256
_SIXTEEN_TO_EIGHT_BITS = 257
_UPRIGHT = 1
_ORIENTATION = 0x0112  # its tag in EXIF


class TooManyPixelsError(Exception):
    """The picture is past the limit, and hasn't been decoded."""


class NoDecoderError(Exception):
    """The picture is a HEIC, and the library that reads those isn't installed."""


@lru_cache(maxsize=8)  # a picture may be on many cards
def scaled(data: bytes, longest_side: int, grey: bool) -> tuple[bytes, str]:
    """Scale a picture's file down to fit, and return the new file with its suffix."""
    with warnings.catch_warnings(action="ignore"):  # about odd metadata, which is dropped anyway
        image = _opened(data)
        if image.width * image.height < _WORTH_KEEPING:
            result = _encoded(_fitted(image, longest_side), image.format, longest_side, grey)
        else:
            result = _scaled_once(image, hashlib.sha256(data).hexdigest(), longest_side, grey)
    return result, ".png" if result.startswith(b"\x89PNG") else ".jpg"


def pixel_size(data: bytes) -> tuple[int, int]:
    """Return a picture's width and height as it is stored, from its header alone."""
    with warnings.catch_warnings(action="ignore"):
        return _opened(data).size


def _scaled_once(image: Image.Image, digest: str, longest_side: int, grey: bool) -> bytes:
    """Scale a large picture by way of the cache. A huge one is decoded once, for every size."""
    name = f"{digest[:32]}-{__version__}"

    def largest() -> bytes:
        return _saved(_fitted(image, limits.PRINTED_SIDE), "PNG", compress_level=1)

    def wanted() -> bytes:
        source = image
        # A JPEG needs no such copy, since it can be decoded straight to a smaller size.
        if max(image.size) > limits.PRINTED_SIDE and image.format not in ("JPEG", "MPO"):
            source = _opened(cached("pictures", name, largest))
        return _encoded(_fitted(source, longest_side), image.format, longest_side, grey)

    return cached("pictures", f"{name}-{longest_side}-{'grey' if grey else 'colour'}", wanted)


def _opened(data: bytes) -> Image.Image:
    """Read a picture's header. Its pixels are decoded only when they are needed."""
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp" and b"avif" not in data[8:32]:  # a phone's HEIC
        try:
            from pi_heif import register_heif_opener
        except ImportError:
            raise NoDecoderError from None
        register_heif_opener()
        formats += ("HEIF",)
    pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # ours follows
    try:
        image = Image.open(io.BytesIO(data), formats=formats)
    finally:
        Image.MAX_IMAGE_PIXELS = pillows_limit
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise TooManyPixelsError
    return image


def _fitted(image: Image.Image, longest_side: int) -> Image.Image:
    """Return a picture that is no larger than it need be, upright, in sRGB, and with no notes."""
    scale = min(1, longest_side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    small = _reduced(image, max(1, max(image.size) // longest_side))
    small.thumbnail((longest_side, longest_side))
    small.info.clear()
    small.getexif()[_ORIENTATION] = image.getexif().get(_ORIENTATION, _UPRIGHT)
    result = _in_srgb(ImageOps.exif_transpose(small), image.info.get("icc_profile"))
    result.info.clear()
    return result


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Divide a picture's sides by a whole number, and give it 8 bits to a channel.

    It goes a strip at a time, since each conversion of a whole map would be another copy of it.
    """
    image.load()  # which turns a TIFF upright, and so may swap its sides
    if factor == 1:
        return _in_plain_mode(image).copy()
    size = (ceil(image.width / factor), ceil(image.height / factor))
    result = Image.new(_in_plain_mode(image.crop((0, 0, 1, 1))).mode, size)
    rows = _ROWS_IN_A_STRIP * factor
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        result.paste(_in_plain_mode(strip).reduce(factor), (0, top // factor))
    return result


def _in_plain_mode(image: Image.Image) -> Image.Image:
    """Convert a picture to a mode that resamples well. Its colours stay in their own space."""
    if image.mode in _PLAIN_MODES and "transparency" not in image.info:
        return image
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / _SIXTEEN_TO_EIGHT_BITS).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert a picture's colours: by its profile, if it has one that can be used."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # it is damaged, or is for other channels
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
            return converted or image
    if image.mode != "CMYK":
        return image.convert(mode)
    paper = Image.new("RGB", image.size, "white")
    for plate, ink in zip(image.split(), _INKS, strict=True):
        paper = ImageChops.multiply(paper, ImageOps.colorize(plate, "white", ink))
    return paper


def _encoded(image: Image.Image, was: str | None, longest_side: int, grey: bool) -> bytes:
    """Save a picture that `was` in some format: as PNG if it is line art, and else as JPEG."""
    if grey:
        image = image.convert("LA").convert(image.mode)
    if was not in _FORMATS_OF_PHOTOS and (png := _as_line_art(image, longest_side**2 // 2)):
        return png
    if image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image.getchannel("A"))
        image = paper
    return _saved(image, "JPEG", quality=_JPEG_QUALITY)


def _as_line_art(image: Image.Image, most_bytes: int) -> bytes | None:
    """Return a picture as a PNG, which stays sharp, unless that would be too large.

    A painting is slow to pack, and the eighth of it across its middle tells soon enough.
    """
    strip = image.crop((0, image.height * 7 // 16, image.width, image.height * 9 // 16 + 1))
    if len(_saved(strip, "PNG")) > most_bytes / 4:
        return None
    png = _saved(image, "PNG")
    return png if len(png) <= most_bytes else None


def _saved(image: Image.Image, file_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()
