"""The empty lines that fill a sheet's last page under Gear and Notes. CSS can't count them."""

from typing import NamedTuple

import pydyf

from sheetgen.load.settings import Settings
from sheetgen.render.pages import Page
from sheetgen.render.weasy.objects import follow, pages_of

_PITCH, _LARGE_PITCH = 25.5, 38.0  # CSS pixels: the height of .ruled in sheet.css
_MARKERS = ("Gear", "Notes")


class Space(NamedTuple):
    left: float
    right: float
    lines: list[float]  # how far down the page each is
    room: int  # for so many lines, if they start right at the marker


def spaces(page: Page, settings: Settings) -> dict[str, Space]:
    """Under each marker on the page. Lines in one column are level with those in the next."""
    pitch = _LARGE_PITCH if settings.large_print else _PITCH
    foot = page.anchors["strip"].top - 20 if "strip" in page.anchors else page.body.bottom
    markers = {
        name: page.anchors[f"spare-{name}"] for name in _MARKERS if f"spare-{name}" in page.anchors
    }
    found = {}
    for name, (left, top, right, _) in markers.items():
        first = next(iter(markers.values()))[1]
        levels = (first + n * pitch for n in range(-50, 50))
        lines = [y for y in levels if top + pitch * 0.7 < y <= foot]
        found[name] = Space(left, right, lines, int((foot - top - 1) / pitch))
    return found


def draw(pdf: pydyf.PDF, pages: list[Page], settings: Settings) -> None:
    grey = 0 if settings.ink_saver else 0.7
    for page, written in zip(pages, pages_of(pdf), strict=True):
        strokes = [
            f"{space.left:.2f} {y:.2f} {space.right - space.left:.2f} -0.53 re f"
            for space in spaces(page, settings).values()
            for y in space.lines
        ]
        start = f"/Artifact BMC q 0.75 0 0 -0.75 0 {page.height * 0.75:.3f} cm {grey} g"
        follow(pdf, written["Contents"]).stream[:0] = [start, *strokes, "Q EMC"]
