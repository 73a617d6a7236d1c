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
    """Make a dataclass that is compared by identity, so that it can be a cache's key.

    It is frozen for the type checker only. Every command makes some sixty of these classes as it
    starts, and real freezing, or a generated docstring, would double what that costs.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(kw_only=True, eq=False, repr=False, match_args=False)(cls)


@record
class Named:
    """Something that a game names. Its key in game.toml gives the id and the default name.

    A subclass may set `shorthand` to the key that a bare value stands for: with
    `shorthand = "base"`, `swim = 20` is short for `swim = { base = 20 }`.
    """

    id: str
    name: str
    place: Place
    about: str = ""
    original: str = ""  # its name in game.toml, if [labels] has given it another

    @property
    def names(self) -> list[str]:
        """Return every name that a user may type for it, the printed one first."""
        return [name for name in (self.name, self.original, self.id) if name]


def by_names(named: Mapping[str, Named]) -> dict[str, str]:
    """Return each id, by the name that is printed for it and by its name in game.toml."""
    return {name: key for key, item in named.items() for name in (item.name, item.original) if name}


def by_names_and_ids(named: Mapping[str, Named]) -> dict[str, str]:
    """Return each id, by its names and by itself."""
    return by_names(named) | {key: key for key in named}


class Ref(str):
    """The id of something defined elsewhere in the game, and where it was written."""

    place: Place
    text: str  # as it was typed

    @classmethod
    def at(cls, name: str, place: Place) -> "Ref":
        """Make a reference from a name, however it is spelt."""
        ref = cls(to_id(name))
        ref.place, ref.text = place, name
        return ref

    @classmethod
    def from_node(cls, node: Node) -> "Ref":
        return cls.at(node.text(), node.place)

    @property
    def is_unnamed_speciality(self) -> bool:
        """Tell whether it is written like "Science (…)", for the player to fill in."""
        return bool(re.search(r"\( *(…|\.\.\.) *\)$", self.text))


class Colour(str):
    """A colour checked to be `#rgb` or `#rrggbb`, and so safe in a style."""

    FORM = re.compile(r"#([0-9a-fA-F]{3}){1,2}")
