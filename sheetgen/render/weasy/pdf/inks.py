"""Turns colours and pictures into a press's four inks, with no more ink than the paper can take."""

import io
from pathlib import Path

from PIL import Image, ImageCms, ImageMath

from sheetgen import limits
from sheetgen.disk.paths import shown
from sheetgen.disk.reading import read_bytes
from sheetgen.problems import Failure, Place

MOST_INK = 2.4  # the four inks together, where each is 1 at most
_MOST_IN_A_PICTURE = 2.3  # which leaves room for what JPEG adds
_MOST_IN_A_COLOUR = MOST_INK - 0.005  # and for rounding
_DARK_GREY, _PALE_GREY = 0.07, 0.02  # how much a grey's red, green and blue may differ
_BLACK = 0.15  # all three are under this
_ROWS_AT_A_TIME = 256  # of a picture, to spare memory

Cmyk = tuple[float, ...]


class Inks:
    """The inks of the press that a colour profile describes."""

    def __init__(self, profile: Path) -> None:
        """Read a profile. One that is not for CMYK is a failure."""
        place = Place(shown(profile))
        self.profile = read_bytes(profile, place, limits.IMAGE_BYTES)
        try:
            press = ImageCms.ImageCmsProfile(io.BytesIO(self.profile))
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                press,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ImageCms.PyCMSError):
            message = "This is no CMYK profile. Ask your printer for theirs."
            raise Failure.at(place, message) from None
        self.name = press.profile.profile_description or profile.name

    def of_colour(self, rgb: list[float]) -> Cmyk:
        """Return a flat colour's inks. A grey is in black alone, as type in four inks blurs."""
        lightest = max(rgb)
        if lightest - min(rgb) <= (_DARK_GREY if lightest < 0.5 else _PALE_GREY):
            return 0, 0, 0, 1 if lightest < _BLACK else 1 - sum(rgb) / 3
        dot = Image.frombytes("RGB", (1, 1), bytes(round(255 * min(level, 1)) for level in rgb))
        *colours, black = (ink / 255 for ink in self._transform.apply(dot).tobytes())
        share = min(1, (_MOST_IN_A_COLOUR - black) / (sum(colours) or 1))
        return *(ink * share for ink in colours), black

    def of_picture(self, picture: Image.Image) -> Image.Image:
        """Return a picture in CMYK. Where it is too dark, all inks but black are thinned."""
        inked = picture.copy() if picture.mode == "CMYK" else self._transform.apply(picture)
        for top in range(0, inked.height, _ROWS_AT_A_TIME):
            rows = inked.crop((0, top, inked.width, min(top + _ROWS_AT_A_TIME, inked.height)))
            inked.paste(_thinned(rows), (0, top))
        return inked


def _thinned(picture: Image.Image) -> Image.Image:
    """Return a CMYK picture whose three colours are thinned wherever there is too much ink."""
    *colours, black = picture.split()
    cyan, magenta, yellow = colours
    total = ImageMath.lambda_eval(lambda x: x["c"] + x["m"] + x["y"], c=cyan, m=magenta, y=yellow)
    most = round(255 * _MOST_IN_A_PICTURE)
    allowed = ImageMath.lambda_eval(lambda x: x["min"](x["t"], most - x["k"]), t=total, k=black)
    thinned = (
        ImageMath.lambda_eval(lambda x: x["ink"] * x["a"] / x["t"], ink=ink, a=allowed, t=total)
        for ink in colours
    )
    return Image.merge("CMYK", [*(ink.convert("L") for ink in thinned), black])
