"""The building blocks of the frozen records that describe games and characters."""

import re
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from sheetgen.problems import Place

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass that is compared by identity, so that it can be a cache's key."""
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@record
class Named:
    """Something that a game names. Its key in game.toml gives the id and the default name."""

    id: str
    name: str
    place: Place
    about: str = ""


class Ref(str):
    """The id of something defined elsewhere in the game, and where it was written."""

    place: Place


class Colour(str):
    """A colour checked to be `#rgb` or `#rrggbb`, and so safe in a style."""

    FORM = re.compile(r"#([0-9a-fA-F]{3}){1,2}")
