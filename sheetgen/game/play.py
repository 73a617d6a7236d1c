"""What a game says of its table: fights, NPCs, reminders, and what experience buys."""

from dataclasses import field
from typing import Literal

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.record import Named, Ref, record
from sheetgen.problems import Phrase, Secret


@record
class Fight:
    """`[fight]`: the values that an encounter's page and an NPC's card lead with."""

    initiative: Ref | None = None  # the highest acts first
    initiative_roll: Dice | None = None  # is added to it
    actions: Formula | None = None  # in a round
    defence: tuple[Ref, ...] = ()  # the ratings that answer an attack
    armor: Ref | None = None  # a field or a value
    wounds: tuple[Ref, ...] = ()  # the pools that blows take from


@record
class Npcs:
    """`[npcs]`: what every NPC must give, and what its card shows."""

    need: tuple[Ref, ...] = ()
    show: tuple[Ref, ...] = ()  # even at their bases
    base: bool = False  # one number may stand for all of an NPC's ratings


@record
class Reminder:
    """A line of the rules, for the sheet and the screen."""

    title: str
    text: Phrase
    on: tuple[Literal["sheet", "screen"], ...] = ("sheet", "screen")
    beside: Ref | None = None  # the frame of the sheet that it explains
    secrets: tuple[Secret, ...] = ()  # the game master's passages, taken out of the text


@record
class ExperienceRule(Named):
    """`[experience]`: what advances cost."""

    improve: Formula | None = None  # from the `rating` as it was, and its `gain`
    learn: Formula | None = None  # in place of that, for a rating that the character lacked
    picks: dict[Ref, Formula] = field(default_factory=dict)  # from the pick's own `cost`
