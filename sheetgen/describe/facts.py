"""The numbers that a game's prose may quote as `{{ skills.budget }}`, so that it can't drift."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from sheetgen import limits
from sheetgen.character.values import values_from
from sheetgen.describe.summary import dice_text, formula_text
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import folded, percent, short_decimal
from sheetgen.game import checks, hits
from sheetgen.game.game import Game
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import Item
from sheetgen.game.ratings import Group
from sheetgen.game.record import Named
from sheetgen.language import _, listed, lowered, noted
from sheetgen.names import advice, match_key, quoted

T = TypeVar("T")
_WORDS = noted(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)


def one_of(items: Mapping[str, T], name: object) -> T:
    """For a function in a formula, where a TypeError becomes a located message."""
    for key, item in items.items():  # a catalogue's keys follow [labels], and its ids don't
        if match_key(str(name)) in (match_key(key), match_key(getattr(item, "id", key))):
            return item
    raise TypeError(f"there is no {quoted(str(name))}. {advice(str(name), items).rstrip('.')}")


def whole(*numbers: object) -> None:
    if not all(type(n) is int and abs(n) <= limits.RATING for n in numbers):
        raise TypeError(f"it needs whole numbers up to {limits.RATING:,}")


def functions_of(owner: object) -> dict[str, Callable[..., Any]]:
    return {f"{name}()": getattr(owner, name) for name in vars(type(owner)) if name[0] != "_"}


def values_of(game: Game) -> dict[str, Any]:
    def said(formula: Formula | None, group: Group | None = None) -> int | str | None:
        text = formula_text(game, formula, group) if formula else None
        return int(text) if text and text.isdecimal() else text

    facts: dict[str, Any] = {"game.name": game.name}
    for key, group in game.ratings.items():
        facts |= {
            f"{key}.budget": said(group.budget.points if group.budget else None),
            f"{key}.count": len(group.list),
        }
        for item in (group, *group.list.values()):
            for word in ("base", "min", "max", "max_at_creation"):
                facts[f"{item.id}.{word}"] = said(getattr(item, word), group)
            facts[f"{item.id}.roll"] = dice_text(item.roll) if item.roll else None
    facts |= {f"{key}.points": said(budget.points) for key, budget in game.budgets.items()}
    for package in game.all_packages:
        facts[f"{package.id}.count"] = package.count
        for key, option in package.options.items():
            for word in ("points", "most_each") if option.budget else ():
                facts[f"{package.id}.{key}.{word}"] = said(getattr(option.budget, word))
    facts |= {f"{key}.slots": said(field.slots) for key, field in game.fields.items()}
    facts |= {f"{key}.dice": t.dice and dice_text(t.dice) for key, t in game.tables.items()}
    facts |= {f"{key}.formula": said(derived.formula) for key, derived in game.derived.items()}
    facts |= {f"{key}.times": repeat.times for key, repeat in game.repeats.items()}
    facts |= {f"{key}.dice": dice_text(check.dice) for key, check in game.checks.items()}
    for key, pick in game.picks.items():
        facts |= {f"{key}.count": said(pick.count), f"{key}.bonus": pick.bonus}
    if rule := game.improvement:
        facts["improvement.gain"] = listed(map(dice_text, rule.gain), "or")
        facts |= {"improvement.dice": dice_text(rule.dice), "improvement.training": rule.training}
        facts["improvement.otherwise"] = rule.otherwise and dice_text(rule.otherwise)
    facts = {name: fact for name, fact in facts.items() if fact is not None}
    return facts | functions_of(_Functions(game)) | game.shared


def improvement_of(game: Game) -> Improvement:
    if not game.improvement:
        raise TypeError("this game has no [improvement]")
    return game.improvement


def hit_rule_of(game: Game) -> tuple[hits.HitLocations, dict[str, Item], dict[str, Item]]:
    """With the catalogue's weapons and armour."""
    if not (rule := game.hit_locations):
        raise TypeError("this game has no [hit_locations]")
    return rule, game.catalogue.get(rule.weapons, {}), game.catalogue.get(rule.armor, {})


class _Functions:
    """docs/books.md lists these."""

    def __init__(self, game: Game) -> None:
        self._game, self._check = game, game.main_check

    def words(self, number: int) -> str:
        words = str(_WORDS).split()
        return words[number] if type(number) is int and 0 <= number < len(words) else str(number)

    def names(self, group: str) -> str:
        lists: dict[str, Mapping[str, Named]] = {
            k: p.options for k, p in self._game.packages.items()
        }
        lists |= {key: own.list for key, own in self._game.ratings.items()}
        return listed(item.name for item in one_of(lists, group).values())

    def _given(self, pairs: tuple[Any, ...]) -> dict[str, Any]:
        ids = {key: key for key in self._game.value_order}
        whole(*pairs[1::2])
        given = {one_of(ids, key): n for key, n in zip(pairs[::2], pairs[1::2], strict=False)}
        return values_from(self._game, given)

    def value(self, name: str, *pairs: Any) -> int | str:
        ids = {key: key for key in self._game.value_order}
        if (result := self._given(pairs).get(one_of(ids, name))) is None:
            raise TypeError(f'{name} needs more ratings. Give each as "name", number')
        return folded(result)  # type: ignore[no-any-return]

    def chance(self, target: int, mode: str = "normal", outcome: str = "") -> str:
        whole(target)
        mode = one_of(self._check.modes, mode).id
        if outcome:
            return percent(one_of(checks.odds(self._check, target, mode), outcome))
        return percent(checks.chance(self._check, target, mode))

    def _reading(self, target: int, roll: int, mode: str) -> checks.Reading:
        whole(target, roll)
        if (rule := one_of(self._check.modes, mode)).extra:
            raise TypeError(f"one roll doesn't settle {rule.name}, which has extra dice")
        return checks.read_roll(self._check, target, roll, rule.id)

    def outcome(self, target: int, roll: int, mode: str = "normal") -> str:
        return lowered(self._reading(target, roll, mode).outcome.name)

    def kept(self, target: int, roll: int, mode: str) -> int:
        return self._reading(target, roll, mode).roll

    def measure(self, name: str, target: int, roll: int) -> int:
        formula = one_of(self._check.measures, name)
        return checks.measure(self._check, formula, self._reading(target, roll, "normal"))

    def opposed(self, target: int, against: int, result: str = "win") -> str:
        whole(target, against)
        if not self._check.opposed:
            raise TypeError("this game has no opposed rule")
        return percent(one_of(checks.opposed_odds(self._check, target, against), result))

    def repeat_chance(self, name: str, target: int, ending: str) -> str:
        whole(target)
        repeat = one_of(self._game.repeats, name)
        return percent(
            one_of(checks.repeat_odds(self._game.check_of(repeat), repeat, target), ending)
        )

    def improve_chance(self, rating: int, *pairs: Any) -> str:
        whole(rating)
        return percent(improvement_of(self._game).chance(rating, self._given(pairs)))

    def checks_needed(self, start: int, goal: int) -> str:
        whole(start, goal)
        if goal - start > limits.GROWTH:
            raise TypeError(f"the limit is a rise of {limits.GROWTH}")
        rule = improvement_of(self._game)
        needed = rule.checks_needed(start, goal, rule.gain[0])
        return _("endless") if needed is None else short_decimal(needed)

    def hit_chance(self, weapon: str, armor: str, aim: str, dodge: int | None = None) -> str:
        rule, weapons, armors = hit_rule_of(self._game)
        parts = hits.parts_of(one_of(armors, armor))
        hit = hits.hit_chance(
            rule, one_of(weapons, weapon), parts, one_of({p: p for p in parts}, aim)
        )
        if dodge is None:
            return percent(hit)
        whole(dodge)
        return percent(hit * (1 - checks.chance(self._check, dodge)))

    def hit_damage(self, weapon: str, armor: str, part: str) -> int:
        rule, weapons, armors = hit_rule_of(self._game)
        worn = one_of(armors, armor)
        struck = one_of({key: key for key in hits.parts_of(worn)}, part)
        return hits.damage(rule, one_of(weapons, weapon), worn, struck)
