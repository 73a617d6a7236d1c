"""The rules of play in sentences: what is worked out, tables, checks and improvement."""

from collections.abc import Iterator

from sheetgen.describe.summary import Rules, dice_text, formula_text, sentences_of
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import folded, signed
from sheetgen.game.checks import Check
from sheetgen.game.game import Game
from sheetgen.game.improvement import Improvement
from sheetgen.game.tables import Table
from sheetgen.language import _, capitalised, listed


def workings(game: Game) -> Rules:
    """How to find, with a pencil, whatever a sheet would have worked out."""
    columns = (column for group in game.ratings.values() for column in group.columns.values())
    items = (item for item in (*game.derived.values(), *columns) if item.formula.names)
    rules = [(item.name, f"{formula_text(game, item.formula)}.") for item in items]
    changed = (key for key in game.numbers if any(key in o.numbers for o in game.all_options))
    rules += [(capitalised(game.label(key)), f"{signed(game.numbers[key])}.") for key in changed]
    return list(dict.fromkeys([*rules, *_row_workings(game)]))


def _row_workings(game: Game) -> Iterator[tuple[str, str]]:
    """Of hit points by location, unless each row only names a value that is given above."""
    for key, rows in game.fixed_rows.items():
        for column in game.fields[key].columns.values():
            cells = ((row.name, row.cells.get(column.id)) for row in rows.values())
            formulas = {name: cell for name, cell in cells if isinstance(cell, Formula)}
            by_text: dict[str, list[str]] = {}
            for name, formula in formulas.items():
                by_text.setdefault(formula_text(game, formula), []).append(name)
            is_plain = all(f.names <= {*game.value_order} for f in formulas.values())
            if is_plain and any(f.names and f.text not in game.derived for f in formulas.values()):
                parts = (f"{', '.join(names)}: {text}" for text, names in by_text.items())
                yield column.name, "; ".join(parts) + "."


def bands(table: Table) -> Rules:
    results = [signed(folded(row.result, sign=table.gives_modifiers)) for row in table.rows]
    if table.dice:
        return list(zip(map(str, table.faces), results, strict=True))
    labels, low = [], None
    for high in (row.up_to for row in table.rows):
        if high is None:
            labels.append(_("any") if low is None else _("{low} or more", low=signed(low)))
        elif low is None:
            labels.append(_("up to {high}", high=signed(high)))
        else:
            both = _("{low} to {high}", low=signed(low), high=signed(high))
            labels.append(signed(low) if low == high else both)
        low = high if high is None else high + 1
    return list(zip(labels, results, strict=True))


def lookups(game: Game) -> Rules:
    """The tables that are looked up, and not rolled on."""
    return [
        (table.name, " · ".join(f"{b}: {r}".replace(" ", "\u00a0") for b, r in bands(table)))
        for table in game.tables.values()
        if not table.dice
    ]


def mode_rules(game: Game, check: Check) -> Rules:
    """In the game's own words, if it has them."""
    rules = []
    for mode in check.modes.values():
        also = mode.also and formula_text(game, mode.also)
        if mode.keep == "better":
            reading = _("Also read the roll as {reading}, and keep the better.", reading=also)
        else:
            reading = _("Also read the roll as {reading}, and keep the worse.", reading=also)
        if rule := sentences_of(
            mode.target and _("Roll against {target}.", target=formula_text(game, mode.target)),
            mode.extra and _("Roll an extra {dice}.", dice=dice_text(mode.extra)),
            also and reading,
        ):
            rules.append((str(mode.name), mode.about or rule))
    return rules


def check_rules(game: Game, check: Check) -> Rules:
    rule = _("Roll {dice}. The first result that fits applies.", dice=dice_text(check.dice))
    rules = [(_("Dice"), rule)]
    for outcome in check.outcomes.values():
        when = outcome.when and _("When {condition}.", condition=formula_text(game, outcome.when))
        rules.append((outcome.name, sentences_of(when or _("Otherwise."), outcome.about)))
    rules += mode_rules(game, check)
    if check.opposed:
        score = formula_text(game, check.opposed.score)
        rules.append((_("Opposed"), _("Each scores {score}. The higher wins.", score=score)))
    return rules


def improvement_rule(game: Game, rule: Improvement) -> str:
    dice, gain = dice_text(rule.dice), listed(map(dice_text, rule.gain), "or")
    return sentences_of(
        _("Roll {dice} once for all the marked ratings.", dice=dice)
        if rule.one_roll
        else _("Roll {dice} for each marked rating.", dice=dice),
        _("When {condition}, it gains {gain}.", condition=formula_text(game, rule.when), gain=gain),
        rule.otherwise and _("Otherwise it gains {gain}.", gain=dice_text(rule.otherwise)),
    )
