"""A photo or a drawing in any format, as an upright sRGB JPEG or PNG of the size that is needed."""

import io
import warnings
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageChops, ImageOps

from sheetgen import limits

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")  # not EPS, which runs a program
_INKS = ("#00aeef", "#ec008c", "#fff200", "#231f20")  # as a press prints them on coated paper


@lru_cache(maxsize=8)  # a picture may be on many cards
def scaled(data: bytes, longest_side: int, grey: bool) -> tuple[bytes, str]:
    """The file and its suffix. OverflowError is for too many pixels."""
    with warnings.catch_warnings(action="ignore"):  # about odd metadata, which is dropped anyway
        image = _opened(data)
        is_photo = image.format in ("JPEG", "MPO", "HEIF")
        profile = image.info.get("icc_profile")
        image = _in_srgb(ImageOps.exif_transpose(_reduced(image, longest_side)), profile)
    image = image.convert("LA").convert(image.mode) if grey else image
    image.info.clear()
    if not is_photo and (png := _as_line_art(image, longest_side**2 // 2)):
        return png, ".png"
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image.getchannel("A") if image.mode == "RGBA" else None)
    paper.save(out := io.BytesIO(), "JPEG", quality=88)
    return out.getvalue(), ".jpg"


def _as_line_art(image: Image.Image, most_bytes: int) -> bytes | None:
    """As a PNG, which stays sharp, if that is small. A painting is slow to pack, and a strip
    across its middle tells soon enough that it won't be."""
    strip = image.crop((0, image.height * 7 // 16, image.width, image.height * 9 // 16 + 1))
    for part in (strip, image):
        part.save(out := io.BytesIO(), "PNG")
        if out.tell() > (most_bytes if part is image else most_bytes / 4):
            return None
    return out.getvalue()


def _opened(data: bytes) -> Image.Image:
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp":  # HEIC, or its cousin AVIF
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats += ("HEIF",)
    Image.MAX_IMAGE_PIXELS = None  # our own limit follows
    image = Image.open(io.BytesIO(data), formats=formats)
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise OverflowError
    return image


def _reduced(image: Image.Image, longest_side: int) -> Image.Image:
    """With 8 bits to a channel, and its colours still in their own space."""
    scale = min(1, longest_side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode not in ("L", "RGB", "RGBA", "CMYK") or "transparency" in image.info:
        # These resample badly, and grow when converted.
        image.thumbnail((3 * longest_side,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
        if image.mode[0] == "I":
            image = image.convert("I").point(lambda level: level / 257).convert("L")
        else:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side))
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # it is damaged, or is for other channels
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode)
                or image
            )
    if image.mode != "CMYK":
        return image.convert(mode)
    paper = Image.new("RGB", image.size, "white")
    for plate, ink in zip(image.split(), _INKS, strict=True):
        paper = ImageChops.multiply(paper, ImageOps.colorize(plate, "white", ink))
    return paper
