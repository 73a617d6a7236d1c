"""Colours that follow from a theme's or a game's accent."""

from collections.abc import Iterable

from tinycss2.color3 import RGBA, parse_color

_SHARE_IN_A_TINT = 0.11
# The most luminance that has a contrast of 3 to 1 with white, and a little to spare.
_PALEST_ACCENT = 0.295
_LUMINANCE_OF_PRIMARIES = (0.2126, 0.7152, 0.0722)


def legible(colour: str) -> str:
    """Darken a colour, if it must be, so that it can be read on white and under white."""
    parsed = parse_color(colour)
    if not isinstance(parsed, RGBA):
        return colour
    light = [_as_light(level) for level in parsed[:3]]
    luminance = sum(one * share for one, share in zip(light, _LUMINANCE_OF_PRIMARIES, strict=True))
    if luminance <= _PALEST_ACCENT:
        return colour
    return _hex(_as_level(one * _PALEST_ACCENT / luminance) for one in light)


def tint_of(colour: str) -> str:
    """Return a pale form of a colour, or "" if it isn't one that can be read."""
    parsed = parse_color(colour)
    if not isinstance(parsed, RGBA):
        return ""
    return _hex(1 - _SHARE_IN_A_TINT * (1 - level) for level in parsed[:3])


def _as_light(level: float) -> float:
    """Turn a channel's level, from 0 to 1, into its amount of light, by sRGB's own formula."""
    return ((level + 0.055) / 1.055) ** 2.4 if level > 0.04045 else level / 12.92


def _as_level(light: float) -> float:
    """Undo `_as_light`."""
    return 1.055 * light ** (1 / 2.4) - 0.055 if light > 0.0031308 else 12.92 * light


def _hex(levels: Iterable[float]) -> str:
    return "#" + "".join(f"{round(255 * level):02x}" for level in levels)
