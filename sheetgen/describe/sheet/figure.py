"""A figure of a person, for hit locations. Each part is found by the words of its id."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sheetgen.describe.sheet.records import Limb

# In a drawing 100 wide and 150 high, of someone who faces us. Each x is from its middle line.
_HEAD = (
    "M0,1 C8,1 11,7 10.5,13 C10,19 7,22 5,23.5 L5,27 L-5,27 L-5,23.5 C-7,22 -10,19 -10.5,13 "
    "C-11,7 -8,1 0,1 Z"
)
_CHEST = (
    "M5,28 Q10,31 17,31.5 Q15,40 17,46 Q15,53 13.5,58 L-13.5,58 Q-15,53 -17,46 Q-15,40 -17,31.5 "
    "Q-10,31 -5,28 Z"
)
_ABDOMEN = "M13.3,59.5 Q13,67 16,76 Q8,80 2,87 L-2,87 Q-8,80 -16,76 Q-13,67 -13.3,59.5 Z"
_ARM = (
    "M18.5,31.8 C25,32.5 27,38 27.5,44 Q29,51 31,56 Q36,63 38.5,76 Q44,81 42,88 Q39,92 36,88 "
    "Q33,84 33.5,78 Q27,69 23.5,60 Q20,53 18.4,46 Q16.5,40 18.5,31.8 Z"
)
_LEG = (
    "M16.4,77.5 C20,88 19,100 17,112 C20,121 17,131 15.5,141 Q22,145 21.5,148.5 L9,148.5 "
    "Q8,144 9,140 C7,130 5,122 7,113 C4,104 2,96 2.3,88.5 Q8,81.5 16.4,77.5 Z"
)


_MIDDLE = 50


def _placed(path: str, *, mirrored: bool = False) -> str:
    """Move an outline to the middle of the drawing. Only an x is followed by a comma."""
    direction = -1 if mirrored else 1
    return re.sub(r"(-?[0-9.]+),", lambda x: f"{_MIDDLE + direction * float(x[1]):g} ", path)


_LIMBS = {
    "head": Limb(_placed(_HEAD), 50, 12.5, ""),
    "chest": Limb(_placed(_CHEST), 50, 44, ""),
    "abdomen": Limb(_placed(_ABDOMEN), 50, 70, ""),
    "right arm": Limb(_placed(_ARM, mirrored=True), 19, 59, ""),
    "left arm": Limb(_placed(_ARM), 81, 59, ""),
    "right leg": Limb(_placed(_LEG, mirrored=True), 36, 112, ""),
    "left leg": Limb(_placed(_LEG), 64, 112, ""),
}
_SYNONYMS = {"torso": "chest", "body": "chest", "belly": "abdomen", "arms": "arm", "legs": "leg"}


def figure(labels: Mapping[str, str]) -> tuple[Limb, ...]:
    """Return a figure with these labels, given by part; or none, if a part is not a person's."""
    by_limb: dict[str, str] = {}
    for part, label in labels.items():
        limbs = _limbs_meant(part)
        if not limbs:
            return ()
        by_limb |= dict.fromkeys(limbs, label)
    return tuple(replace(limb, label=by_limb.get(name, "")) for name, limb in _LIMBS.items())


def _limbs_meant(part: str) -> list[str]:
    """Return the limbs that a part's id names: one for `left_arm`, and both for `arms`."""
    words = {_SYNONYMS.get(word, word) for word in part.split("_")}
    return [name for name in _LIMBS if words <= set(name.split()) and name.split()[-1] in words]
