"""The rules of play in sentences: what is worked out, tables, checks and improvement."""

from collections import defaultdict
from collections.abc import Iterator

from sheetgen.describe.phrases import Rules, dice_text, formula_text, ref_name, sentences_of
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.words import folded, signed
from sheetgen.game.checks import Check, Mode
from sheetgen.game.game import Game
from sheetgen.game.improvement import Improvement
from sheetgen.game.play import ExperienceRule
from sheetgen.game.tables import GameTable
from sheetgen.language import _, capitalised, listed

_NO_BREAK = "\u00a0"


def workings(game: Game) -> Rules:
    """List how to find, with a pencil, each value that a sheet would have worked out."""
    rules = []
    for derived in game.derived.values():
        if derived.formula.names:
            how = formula_text(game, derived.formula)
            once = _("It starts at {value}.", value=how)
            rules.append((derived.name, once if derived.at_creation else f"{how}."))
    for group in game.ratings.values():
        for column in group.columns.values():
            if column.formula.names:
                rules.append((column.name, f"{formula_text(game, column.formula)}."))
    rules += _usual_numbers(game)
    rules += _row_workings(game)
    return list(dict.fromkeys(rules))


def _usual_numbers(game: Game) -> Iterator[tuple[str, str]]:
    """Yield the numbers that some options replace, and that the rest leave as they are."""
    for key, number in game.numbers.items():
        is_replaced = any(key in option.numbers for option in game.all_options)
        is_always_replaced = any(
            all(key in option.numbers for option in package.options.values())
            for package in game.packages.values()
        )
        if is_replaced and not is_always_replaced:
            yield capitalised(game.label(key)), f"{signed(number)}."


def _row_workings(game: Game) -> Iterator[tuple[str, str]]:
    """Yield the formulas of a column of fixed rows, such as hit points by location.

    A column is left out if it looks into lists, which reads badly, or if each row only names a
    derived value, which has its own rule.
    """
    for key, rows in game.fixed_rows.items():
        for column in game.fields[key].columns.values():
            cells = ((row.name, row.cells.get(column.id)) for row in rows.values())
            formulas = {name: cell for name, cell in cells if isinstance(cell, Formula)}
            is_plain = all(f.names <= set(game.value_order) for f in formulas.values())
            says_more = any(f.names and f.text not in game.derived for f in formulas.values())
            if is_plain and says_more:
                rows_by_text = defaultdict(list)
                for name, formula in formulas.items():
                    rows_by_text[formula_text(game, formula)].append(name)
                parts = (f"{', '.join(names)}: {text}" for text, names in rows_by_text.items())
                yield column.name, "; ".join(parts) + "."


def bands(table: GameTable) -> Rules:
    """Pair each row's result with the rolls or the values that give it."""
    results = [signed(folded(row.result, sign=table.gives_modifiers)) for row in table.rows]
    if table.dice:
        return list(zip(map(str, table.faces), results, strict=True))
    labels, low = [], None
    for row in table.rows:
        labels.append(_band_label(low, row.up_to))
        low = None if row.up_to is None else row.up_to + 1
    return list(zip(labels, results, strict=True))


def _band_label(low: int | None, high: int | None) -> str:
    """Say a range of values, either end of which may be open."""
    if high is None:
        return _("any") if low is None else _("{low} or more", low=signed(low))
    if low is None:
        return _("up to {high}", high=signed(high))
    if low == high:
        return signed(low)
    return _("{low} to {high}", low=signed(low), high=signed(high))


def lookups(game: Game) -> Rules:
    """Put each table that a value is looked up in on one line, which breaks only between rows."""
    rules = []
    for table in game.tables.values():
        if not table.dice and not table.columns:
            rows = (f"{band}: {result}".replace(" ", _NO_BREAK) for band, result in bands(table))
            rules.append((table.name, " · ".join(rows)))
    return rules


def mode_rules(game: Game, check: Check) -> Rules:
    """List the modes that change a check, each in the game's own words if it has them."""
    rules = []
    for mode in check.modes.values():
        if rule := _mode_rule(game, mode):
            rules.append((str(mode.name), mode.about or rule))
    return rules


def _mode_rule(game: Game, mode: Mode) -> str:
    """Say what a mode does to the target and to the roll, or nothing if it does neither."""
    second_reading = ""
    if mode.also:
        also = formula_text(game, mode.also)
        if mode.keep == "better":
            second_reading = _(
                "Also read the roll as {reading}, and keep the better.", reading=also
            )
        else:
            second_reading = _("Also read the roll as {reading}, and keep the worse.", reading=also)
    return sentences_of(
        mode.target and _("Roll against {target}.", target=formula_text(game, mode.target)),
        mode.extra and _("Roll an extra {dice}.", dice=dice_text(mode.extra)),
        second_reading,
    )


def check_rules(game: Game, check: Check) -> Rules:
    """List a check's dice, its outcomes, its modes and its rule for opposed rolls."""
    roll = _("Roll {dice}. The first result that fits applies.", dice=dice_text(check.dice))
    rules = [(_("Dice"), roll)]
    for outcome in check.outcomes.values():
        when = outcome.when and _("When {condition}.", condition=formula_text(game, outcome.when))
        rules.append((outcome.name, sentences_of(when or _("Otherwise."), outcome.about)))
    rules += mode_rules(game, check)
    if check.opposed:
        score = formula_text(game, check.opposed.score)
        rules.append((_("Opposed"), _("Each scores {score}. The higher wins.", score=score)))
    return rules


def improvement_rule(game: Game, rule: Improvement) -> str:
    """Say how ratings improve, and what that costs if the game counts experience."""
    gain = listed(map(dice_text, rule.gain), "or")
    condition = rule.when and formula_text(game, rule.when)
    if not rule.dice:
        sentences = [_("Each marked rating gains {gain}, with no roll.", gain=gain)]
        if condition:
            sentences.append(_("Requires {condition}.", condition=condition))
    else:
        if rule.one_roll:
            roll = _("Roll {dice} once for all the marked ratings.", dice=dice_text(rule.dice))
        else:
            roll = _("Roll {dice} for each marked rating.", dice=dice_text(rule.dice))
        sentences = [roll]
        if condition:
            sentences.append(
                _("When {condition}, it gains {gain}.", condition=condition, gain=gain)
            )
    never = listed(
        rating.name
        for rating in game.all_ratings.values()
        if rating.group in rule.of and not game.can_improve(rating, rating.group)
    )
    return sentences_of(
        *sentences,
        rule.otherwise and _("Otherwise it gains {gain}.", gain=dice_text(rule.otherwise)),
        never and _("This never applies to {names}.", names=never),
        game.experience and experience_rule(game, game.experience),
    )


def experience_rule(game: Game, rule: ExperienceRule) -> str:
    """Say what each kind of advance costs."""
    prices = []
    if rule.improve:
        prices.append(_("{cost} to improve a rating", cost=formula_text(game, rule.improve)))
    if rule.learn:
        prices.append(_("{cost} to learn a new one", cost=formula_text(game, rule.learn)))
    for ref, price in rule.picks.items():
        name = game.picks[ref].singular or ref_name(game, ref)
        prices.append(_("{cost} for each new {name}", cost=formula_text(game, price), name=name))
    return f"{rule.name}: {listed(prices)}." if prices else ""
