"""A figure of a person, for hit locations. Each part is found by the words of its id."""

import re
from collections.abc import Mapping
from typing import NamedTuple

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


def _drawn(path: str, side: int = 1) -> str:
    return re.sub(r"(-?[0-9.]+),", lambda x: f"{50 + side * float(x[1]):g} ", path)


_SHAPES = {  # each outline, and where its label goes
    "head": (_drawn(_HEAD), 50, 12.5),
    "chest": (_drawn(_CHEST), 50, 44),
    "abdomen": (_drawn(_ABDOMEN), 50, 70),
    "right arm": (_drawn(_ARM, -1), 19, 59),
    "left arm": (_drawn(_ARM), 81, 59),
    "right leg": (_drawn(_LEG, -1), 36, 112),
    "left leg": (_drawn(_LEG), 64, 112),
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
