"""A figure of a person, for hit locations. Each part is found by the words of its id."""

from collections.abc import Mapping
from typing import NamedTuple

# In a drawing 100 wide and 150 high, of someone who faces us: each outline, and its middle.
_ARM = "M{0} 29Q{1} 30 {2} 40L{3} 62L{4} 82Q{4} 90 {5} 89Q{6} 89 {7} 82L{8} 64L{0} 48Z"
_LEG = "M{0} 82L{1} 90L{2} 116L{3} 140L{3} 148H{4}Q{4} 143 {5} 140L{6} 114Z"
_ARM_XS, _LEG_XS = (19, 28, 30, 36, 44, 39, 34, 33, 25), (18, 1.5, 5, 8, 25, 18, 20)


def _side(path: str, offsets: tuple[float, ...], sign: int) -> str:
    return path.format(*(f"{50 + sign * offset:g}" for offset in offsets))


_SHAPES = {
    "head": ("M50 1Q61 1 61 13Q61 25 50 26Q39 25 39 13Q39 1 50 1Z", 50, 13.5),
    "chest": ("M33 29Q50 26 67 29L67 46L64 58H36L33 46Z", 50, 43),
    "abdomen": ("M36 60H64L67.500 80L50 88.500L32.500 80Z", 50, 72),
    "right arm": (_side(_ARM, _ARM_XS, -1), 18, 60),
    "left arm": (_side(_ARM, _ARM_XS, 1), 82, 60),
    "right leg": (_side(_LEG, _LEG_XS, -1), 35, 114),
    "left leg": (_side(_LEG, _LEG_XS, 1), 65, 114),
}
_ALSO = {"torso": "chest", "body": "chest", "belly": "abdomen", "arms": "arm", "legs": "leg"}


class Limb(NamedTuple):
    path: str
    x: float
    y: float
    label: str


def figure(labels: Mapping[str, str]) -> list[Limb]:
    """Nothing, if any of these parts is not a person's."""
    found: dict[str, str] = {}
    for key, label in labels.items():
        words = {_ALSO.get(word, word) for word in key.split("_")}
        names = [n for n in _SHAPES if words <= set(n.split()) and n.split()[-1] in words]
        if not names:
            return []
        found |= dict.fromkeys(names, label)
    return [Limb(*shape, found.get(name, "")) for name, shape in _SHAPES.items()]
