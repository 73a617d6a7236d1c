"""`[random]`: how `new --random` makes what the rules leave open. None of it is a rule."""

from dataclasses import field
from typing import Any

from sheetgen.formulas.dice import Dice
from sheetgen.game.record import Ref, record
from sheetgen.problems import Place


@record
class Concept:
    """A kind of person or creature, which shapes a ready-made character."""

    place: Place
    description: str = ""
    names: tuple[str, ...] = ()
    favours: tuple[Ref, ...] = ()  # ratings that get better rolls and more points
    has: dict[str, Any] = field(default_factory=dict)  # any keys of a character


@record
class Details:
    """Tables that tell one NPC from the next. Each NPC draws once from each table."""

    place: Place
    of: tuple[Ref, ...] = ()  # the bestiary's entries that use them; if empty, every other NPC
    names: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()
    manners: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()  # for the game master alone
    kit: dict[Ref, tuple[Any, ...]] = field(default_factory=dict)  # by the list that one joins


@record
class Suggestions:
    """The whole of `[random]`."""

    names: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()
    roll: dict[Ref, tuple[Dice, ...]] = field(default_factory=dict)  # by group
    points: dict[Ref, int] = field(default_factory=dict)  # by group
    specialities: dict[Ref, tuple[str, ...]] = field(default_factory=dict)  # by rating
    tables: dict[Ref, Ref] = field(default_factory=dict)  # by a character's key
    concepts: tuple[Concept, ...] = ()
    npcs: tuple[Concept, ...] = ()
    details: tuple[Details, ...] = ()
