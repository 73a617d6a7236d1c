"""The small pieces that every rule in words is built from: formulas, dice, names and lists."""

import re
from collections.abc import Mapping

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import as_modifier, in_words, signed
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.game.record import Ref
from sheetgen.language import _

Rules = list[tuple[str, str]]  # each rule's title, and its sentences
ANY_SUBJECT = " (…)"  # follows a specialised rating whose subject is the player's to name
_KEPT_DICE = re.compile(r"(?i)k([hl])([0-9]+)")


def formula_text(game: Game, formula: Formula, group: Group | None = None) -> str:
    """Say a formula in words. With a group, `parent` is named for what its ratings are under."""

    def label(name: str) -> str:
        if name == "parent" and group:
            for rating in group.list.values():
                if rating.under:
                    parents = game.ratings[game.all_ratings[rating.under].group]
                    return _("its {rating}", rating=parents.singular)
        of_a_roll = {"roll": _("roll"), "target": _("target"), "rating": _("rating")}
        return of_a_roll.get(name) or game.label(name)

    return in_words(formula, label)


def dice_text(dice: Dice) -> str:
    """Say dice as a player would: `4d6kh3` is "4d6 (keep the highest 3)"."""

    def kept(found: re.Match[str]) -> str:
        if found[1].lower() == "h":
            return " " + _("(keep the highest {count})", count=found[2])
        return " " + _("(keep the lowest {count})", count=found[2])

    return _KEPT_DICE.sub(kept, dice.text).replace("*", "×")


def sentences_of(*parts: object) -> str:
    """Join sentences with spaces, leaving out any that are empty or None."""
    return " ".join(str(part) for part in parts if part)


def ref_name(game: Game, ref: str) -> str:
    """Return the printed name of whatever an id stands for. A speciality stays as it was typed."""
    for named in (game.all_ratings, game.ratings, game.derived, game.picks, game.fields):
        if ref in named:
            return named[ref].name
    return ref.text if isinstance(ref, Ref) else ref


def is_specialised(game: Game, ref: str) -> bool:
    """Tell whether an id is that of a rating for which players name a subject."""
    return ref in game.all_ratings and game.all_ratings[ref].specialised


def with_bonus(name: str, bonus: int) -> str:
    """Return a name and a signed number, as in `Stealth −10`."""
    return f"{name} {signed(as_modifier(bonus))}"


def adds_text(game: Game, adds: Mapping[str, int] | Mapping[Ref, int]) -> str:
    """Say some effects, as in `Stealth −10, Initiative −2`."""
    return ", ".join(with_bonus(ref_name(game, key), amount) for key, amount in adds.items())
