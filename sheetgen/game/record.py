"""The building blocks of the frozen records that describe games and characters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from sheetgen.formats.nodes import Node
from sheetgen.names import to_id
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
    original: str = ""  # its name in game.toml, if [labels] has given it another

    @property
    def names(self) -> list[str]:
        return [name for name in (self.name, self.original, self.id) if name]


def by_names(named: Mapping[str, Named]) -> dict[str, str]:
    """Each id, by the names that are printed or may be typed for it."""
    return {name: key for key, item in named.items() for name in (item.name, item.original) if name}


def by_names_and_ids(named: Mapping[str, Named]) -> dict[str, str]:
    return by_names(named) | {key: key for key in named}


class Ref(str):
    """The id of something defined elsewhere in the game, and where it was written."""

    place: Place
    text: str  # as it was typed

    @classmethod
    def at(cls, name: str, place: Place) -> "Ref":
        ref = cls(to_id(name))
        ref.place, ref.text = place, name
        return ref

    @classmethod
    def from_node(cls, node: Node) -> "Ref":
        return cls.at(node.text(), node.place)


class Colour(str):
    """A colour checked to be `#rgb` or `#rrggbb`, and so safe in a style."""

    FORM = re.compile(r"#([0-9a-fA-F]{3}){1,2}")
