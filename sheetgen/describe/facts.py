"""The numbers that a game's prose may quote, as in `{{ skills.budget }}`, so that it can't drift.

The functions here are called from formulas, where a TypeError becomes a located message.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from sheetgen import limits
from sheetgen.character.values import values_from
from sheetgen.describe.phrases import dice_text, formula_text
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import folded, percent, short_decimal
from sheetgen.game import checks, hits
from sheetgen.game.checks import Check
from sheetgen.game.game import Game
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import Item
from sheetgen.game.ratings import Group
from sheetgen.game.record import Named
from sheetgen.language import _, listed, lowered, noted
from sheetgen.names import advice, match_key, quoted

T = TypeVar("T")
Fact = tuple[str, int | str | None]  # its name, and its value if the game has one
_NUMBER_WORDS = noted(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)


def values_of(game: Game) -> dict[str, Any]:
    """Return everything that `{{ }}` may use: facts by name, functions, and the game's numbers."""
    facts = (*_rating_facts(game), *_creation_facts(game), *_play_facts(game))
    known = {name: value for name, value in facts if value is not None}
    return {"game.name": game.name} | known | functions_of(ProseFunctions(game)) | game.shared


def _in_words(game: Game, formula: Formula | None, group: Group | None = None) -> int | str | None:
    """Say a formula. A plain number stays a number, so that prose can count with it."""
    text = formula_text(game, formula, group) if formula else None
    return int(text) if text and text.isdecimal() else text


def _rating_facts(game: Game) -> Iterator[Fact]:
    """Yield the limits, bases and dice of each group and each rating."""
    for key, group in game.ratings.items():
        yield f"{key}.budget", _in_words(game, group.budget.points if group.budget else None)
        yield f"{key}.count", len(group.list)
        for rule in (group, *group.list.values()):
            for limit in ("base", "min", "max", "max_at_creation"):
                yield f"{rule.id}.{limit}", _in_words(game, getattr(rule, limit), group)
            yield f"{rule.id}.roll", dice_text(rule.roll) if rule.roll else None


def _creation_facts(game: Game) -> Iterator[Fact]:
    """Yield the figures of budgets, packages, picks, fields and derived values."""
    for key, budget in game.budgets.items():
        yield f"{key}.points", _in_words(game, budget.points)
    for package in game.all_packages:
        yield f"{package.id}.count", package.count
        for key, option in package.options.items():
            if option.budget:
                yield f"{package.id}.{key}.points", _in_words(game, option.budget.points)
                yield f"{package.id}.{key}.most_each", _in_words(game, option.budget.most_each)
    for key, pick in game.picks.items():
        yield f"{key}.count", _in_words(game, pick.count)
        yield f"{key}.bonus", pick.bonus
    for key, field in game.fields.items():
        yield f"{key}.slots", _in_words(game, field.slots)
    for key, derived in game.derived.items():
        yield f"{key}.formula", _in_words(game, derived.formula)


def _play_facts(game: Game) -> Iterator[Fact]:
    """Yield the dice and counts of tables, checks and improvement."""
    for key, table in game.tables.items():
        yield f"{key}.dice", dice_text(table.dice) if table.dice else None
    for key, repeat in game.repeats.items():
        yield f"{key}.times", repeat.times
    for key, check in game.checks.items():
        yield f"{key}.dice", dice_text(check.dice)
    if rule := game.improvement:
        yield "improvement.gain", listed(map(dice_text, rule.gain), "or")
        yield "improvement.dice", dice_text(rule.dice) if rule.dice else None
        yield "improvement.otherwise", dice_text(rule.otherwise) if rule.otherwise else None
        yield "improvement.training", rule.training


def functions_of(owner: object) -> dict[str, Callable[..., Any]]:
    """Return an object's public methods, under the names by which a formula calls them."""
    return {f"{name}()": getattr(owner, name) for name in vars(type(owner)) if name[0] != "_"}


def look_up(items: Mapping[str, T], name: object) -> T:
    """Return the item that an author has named, or say which names there are."""
    for key, item in items.items():  # a catalogue's keys follow [labels], and its ids don't
        if match_key(str(name)) in (match_key(key), match_key(getattr(item, "id", key))):
            return item
    raise TypeError(f"there is no {quoted(str(name))}. {advice(str(name), items).rstrip('.')}")


def require_whole(*numbers: object) -> None:
    """Refuse any argument that isn't a whole number of a sensible size."""
    if not all(type(number) is int and abs(number) <= limits.RATING for number in numbers):
        raise TypeError(f"it needs whole numbers up to {limits.RATING:,}")


def require_opposed(check: Check) -> None:
    """Refuse a check that has no rule for opposed rolls."""
    if not check.opposed:
        raise TypeError("this game has no opposed rule")


def improvement_of(game: Game) -> Improvement:
    """Return the game's improvement rule, or say that it has none."""
    if not game.improvement:
        raise TypeError("this game has no [improvement]")
    return game.improvement


class AimedShots(NamedTuple):
    """A game's [hit_locations], with the weapons and armour of its catalogue."""

    rule: HitLocations
    weapons: dict[str, Item]
    armors: dict[str, Item]


def aimed_shots_of(game: Game) -> AimedShots:
    """Return the game's rule for aimed shots, or say that it has none."""
    rule = game.hit_locations
    if not rule:
        raise TypeError("this game has no [hit_locations]")
    shelves = game.catalogue
    return AimedShots(rule, shelves.get(rule.weapons, {}), shelves.get(rule.armor, {}))


class ProseFunctions:
    """Each public method is a function that gives a word or a number. docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game, self._check = game, game.main_check

    def words(self, number: int) -> str:
        """Spell out a number up to twenty."""
        words = str(_NUMBER_WORDS).split()
        return words[number] if type(number) is int and 0 <= number < len(words) else str(number)

    def names(self, group: str) -> str:
        """List the ratings of a group, or the options of a package."""
        lists: dict[str, Mapping[str, Named]] = {}
        lists |= {key: package.options for key, package in self._game.packages.items()}
        lists |= {key: each.list for key, each in self._game.ratings.items()}
        return listed(item.name for item in look_up(lists, group).values())

    def value(self, name: str, *pairs: Any) -> int | str:
        """Work out a value from ratings that are given in pairs, as in `"str", 12`."""
        result = self._values_from(pairs).get(self._value_id(name))
        if result is None:
            raise TypeError(f'{name} needs more ratings. Give each as "name", number')
        printed: int | str = folded(result)
        return printed

    def chance(self, target: int, mode: str = "normal", outcome: str = "") -> str:
        """Give the chance of success at a target, or of one outcome."""
        require_whole(target)
        mode = look_up(self._check.modes, mode).id
        if outcome:
            return percent(look_up(checks.odds(self._check, target, mode), outcome))
        return percent(checks.chance(self._check, target, mode))

    def outcome(self, target: int, roll: int, mode: str = "normal") -> str:
        """Name what a roll comes to."""
        return lowered(self._reading(target, roll, mode).outcome.name)

    def kept(self, target: int, roll: int, mode: str) -> int:
        """Give the reading that counts, in a mode that reads the dice two ways."""
        return self._reading(target, roll, mode).roll

    def measure(self, name: str, target: int, roll: int) -> int:
        """Give one of the check's measures, for a roll."""
        formula = look_up(self._check.measures, name)
        return checks.measure(self._check, formula, self._reading(target, roll, "normal"))

    def opposed(self, target: int, against: int, result: str = "win") -> str:
        """Give the chance of one result of an opposed roll."""
        require_whole(target, against)
        require_opposed(self._check)
        return percent(look_up(checks.opposed_odds(self._check, target, against), result))

    def repeat_chance(self, name: str, target: int, ending: str) -> str:
        """Give the chance that a repeated check ends in one way."""
        require_whole(target)
        repeat = look_up(self._game.repeats, name)
        endings = checks.repeat_odds(self._game.check_of(repeat), repeat, target)
        return percent(look_up(endings, ending))

    def improve_chance(self, rating: int, *pairs: Any) -> str:
        """Give the chance that a rating improves, for a character with the ratings in `pairs`."""
        require_whole(rating)
        return percent(improvement_of(self._game).chance(rating, self._values_from(pairs)))

    def checks_needed(self, start: int, goal: int) -> str:
        """Give the average number of improvement checks that take a rating to a goal."""
        require_whole(start, goal)
        if goal - start > limits.GROWTH:
            raise TypeError(f"the limit is a rise of {limits.GROWTH}")
        rule = improvement_of(self._game)
        needed = rule.checks_needed(start, goal, rule.gain[0])
        return _("endless") if needed is None else short_decimal(needed)

    def hit_chance(self, weapon: str, armor: str, aim: str, dodge: int | None = None) -> str:
        """Give the chance that an aimed shot hits, perhaps after a dodge at that skill."""
        rule, weapons, armors = aimed_shots_of(self._game)
        worn = look_up(armors, armor)
        hit = hits.hit_chance(rule, look_up(weapons, weapon), hits.parts_of(worn), _part(worn, aim))
        if dodge is None:
            return percent(hit)
        require_whole(dodge)
        return percent(hit * (1 - checks.chance(self._check, dodge)))

    def hit_damage(self, weapon: str, armor: str, part: str) -> int:
        """Give the damage that gets through one part of an armour."""
        rule, weapons, armors = aimed_shots_of(self._game)
        worn = look_up(armors, armor)
        return hits.damage(rule, look_up(weapons, weapon), worn, _part(worn, part))

    def _value_id(self, name: str) -> str:
        return look_up({key: key for key in self._game.value_order}, name)

    def _values_from(self, pairs: tuple[Any, ...]) -> dict[str, Any]:
        """Work out all that follows from arguments that alternate a name and a number."""
        names, numbers = pairs[::2], pairs[1::2]
        require_whole(*numbers)
        return values_from(self._game, dict(zip(map(self._value_id, names), numbers, strict=False)))

    def _reading(self, target: int, roll: int, mode: str) -> checks.Reading:
        """Read one roll, in a mode that needs no other dice."""
        require_whole(target, roll)
        rule = look_up(self._check.modes, mode)
        if rule.extra:
            raise TypeError(f"one roll doesn't settle {rule.name}, which has extra dice")
        return checks.read_roll(self._check, target, roll, rule.id)


def _part(armor: Item, name: str) -> str:
    """Return the id of the part of an armour that an author has named."""
    return look_up({key: key for key in hits.parts_of(armor)}, name)
