"""A game's creation rules in sentences, for the blank sheet, a starter file and the booklet."""

import re

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import in_words, signed
from sheetgen.game.checks import Check
from sheetgen.game.game import Bounded, Game, Group, Pick, Table
from sheetgen.game.improvement import Improvement
from sheetgen.language import listed
from sheetgen.names import counted


def formula_text(game: Game, formula: Formula, group: Group | None = None) -> str:
    def label(name: str) -> str:
        parents = [r.under for r in group.list.values() if r.under] if group else []
        if name == "parent" and parents:
            return f"its {game.ratings[game.all_ratings[parents[0]].group].singular}"
        return game.label(name)

    return in_words(formula, label)


def dice_text(dice: Dice) -> str:
    def kept(found: re.Match[str]) -> str:
        return f" (keep the {'highest' if found[1].lower() == 'h' else 'lowest'} {found[2]})"

    return re.sub(r"(?i)k([hl])([0-9]+)", kept, dice.text).replace("*", "×")


def _bounds(game: Game, group: Group, rule: Bounded) -> list[str]:
    high = rule.max_at_creation or rule.max
    parts = [f"rolled on {dice_text(rule.roll)}"] if rule.roll else []
    if rule.min and high:
        span = f"from {formula_text(game, rule.min, group)} to {formula_text(game, high, group)}"
        return [", ".join([*parts, span])]
    parts += [f"at least {formula_text(game, rule.min, group)}"] if rule.min else []
    return parts + ([f"no higher than {formula_text(game, high, group)}"] if high else [])


def group_rule(game: Game, group: Group) -> str:
    sentences, usual = [], _bounds(game, group, group)
    if group.open:
        sentences.append("Name your own.")
    if special := [rating.name for rating in group.list.values() if rating.specialised]:
        sentences.append(f"Name a subject for {listed(special)}, as many times as you like.")
    for budget in game.budgets.values():
        if group.id in budget.on or set(budget.on) & set(group.list):
            own = "" if budget.id == group.id else f" ({budget.name})"
            some = [game.name_of(key) for key in budget.on if key in group.list]
            sentences.append(
                f"Share {'exactly' if budget.exact else 'up to'} "
                f"{formula_text(game, budget.points)} points{own}"
                + (f" among {listed(some)}." if some else ".")
            )
    if each := (["at least its base"] if group.has_bases and not group.min else []) + usual:
        sentences.append(f"Each is {listed(each)}.")
    for rating in group.list.values():
        if (its_own := _bounds(game, group, rating)) != usual:
            sentences.append(f"{rating.name} is {listed(its_own)}.")
    return " ".join([*sentences, group.advice]).strip() or "Choose them with the game master."


def pick_rule(game: Game, pick: Pick) -> str:
    count = formula_text(game, pick.count) if pick.count else ""
    if count.isdecimal():
        count = counted(int(count), pick.singular, pick.name.lower())
    if pick.bonus is None or not pick.of:
        return f"{f'Choose {count}. ' if count else ''}{pick.about}".strip() or "Take any number."
    rating = game.ratings[pick.of].singular
    return (
        f"Name {count or 'any'}, each a speciality under one {rating}. "
        f"Where it applies, add {pick.bonus} to the {rating}."
    )


def creation_rules(game: Game) -> list[tuple[str, str]]:
    rules = [(group.name, group_rule(game, group)) for group in game.ratings.values()]
    rules += [(pick.name, pick_rule(game, pick)) for pick in game.picks.values()]
    if game.requirements:
        rules.append(("Also", " ".join(requirement.says for requirement in game.requirements)))
    return rules


def workings(game: Game) -> list[tuple[str, str]]:
    """How to find, with a pencil, whatever a sheet would have worked out."""
    columns = (column for group in game.ratings.values() for column in group.columns.values())
    items = [*game.derived.values(), *columns]
    return list(
        dict.fromkeys(
            (i.name, f"{formula_text(game, i.formula)}.") for i in items if i.formula.names
        )
    )


def bands(table: Table) -> list[tuple[str, str]]:
    rows, low = [], None
    for row in table.rows:
        if row.up_to is None:
            band = "any" if low is None else f"{signed(low)} or more"
        else:
            start = "up to " if low is None else "" if low == row.up_to else f"{signed(low)} to "
            band, low = start + signed(row.up_to), row.up_to + 1
        rows.append((band, signed(row.result)))
    return rows


def lookups(game: Game) -> list[tuple[str, str]]:
    return [
        (table.name, "; ".join(f"{band} gives {result}" for band, result in bands(table)) + ".")
        for table in game.tables.values()
    ]


def mode_rules(game: Game, check: Check) -> list[tuple[str, str]]:
    """In the game's own words, if it has them."""
    rules = []
    for mode in check.modes.values():
        parts = [f"The target is {formula_text(game, mode.target)}."] if mode.target else []
        parts += [f"Roll an extra {dice_text(mode.extra)}."] if mode.extra else []
        if mode.also:
            parts.append(
                f"Also read the roll as {formula_text(game, mode.also)}, and keep the {mode.keep}."
            )
        if parts:
            rules.append((mode.name, mode.about or " ".join(parts)))
    return rules


def check_rules(game: Game, check: Check) -> list[tuple[str, str]]:
    rules = [("Dice", f"Roll {dice_text(check.dice)}. The first result that fits applies.")]
    for outcome in check.outcomes.values():
        when = f"When {formula_text(game, outcome.when)}." if outcome.when else "Otherwise."
        rules.append((outcome.name, f"{when} {outcome.about}".strip()))
    rules += mode_rules(game, check)
    if check.opposed:
        rules.append(
            ("Opposed", f"Each scores {formula_text(game, check.opposed.score)}. The higher wins.")
        )
    return rules


def improvement_rule(game: Game, rule: Improvement) -> str:
    each = "once for all the marked ratings" if rule.one_roll else "for each marked rating"
    gain = listed(map(dice_text, rule.gain), "or")
    when = formula_text(game, rule.when)
    return f"Roll {dice_text(rule.dice)} {each}. When {when}, it gains {gain}."
