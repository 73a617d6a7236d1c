"""Runs a game's [[examples]]: the designer's own tests of the rules."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from sheetgen.character.values import values_from
from sheetgen.formulas.sums import Money
from sheetgen.formulas.words import as_modifier, percent
from sheetgen.game import checks
from sheetgen.game.game import Example, Game
from sheetgen.language import listed, original
from sheetgen.names import advice, match_key, to_id
from sheetgen.problems import Failure, Report

Results = Mapping[str, Fraction | int | str]  # by name; a Fraction is a chance
_GIVEN_TO_CHECKS = ["target", "roll", "mode", "against", "extra"]


def failed_examples(game: Game) -> Report:
    """Return an error for each example that fails, or can't be run."""
    report = Report()
    for example in game.examples:
        with report.catching():
            _compare(example, _value(game, example) if example.value else _roll(game, example))
    return report


def _known(example: Example, name: str, options: Collection[str]) -> str:
    """Return a name's id, and fail if it isn't one of the options."""
    if to_id(name) not in options:
        raise Failure.at(example.place, f"This example can't use {name}. {advice(name, options)}")
    return to_id(name)


def _value(game: Game, example: Example) -> Results:
    """Work out the value that an example names, from the ratings that it gives."""
    names = game.value_order
    given = {_known(example, name, names): value for name, value in example.given.items()}
    key, scope = _known(example, example.value or "", names), values_from(game, given)
    if key not in scope:
        raise Failure.at(example.place, f"{key} needs more than this example gives. Add to given.")
    return {key: Money.of(scope[key]) if isinstance(scope[key], Fraction) else scope[key]}


def _roll(game: Game, example: Example) -> Results:
    """Work out what an example's roll comes to; or if it gives no roll, the odds."""
    check = game.check_of(example)
    given = {_known(example, name, _GIVEN_TO_CHECKS): v for name, v in example.given.items()}
    mode = _known(example, str(given.pop("mode", "normal")), check.modes)
    numbers = {name: value for name, value in given.items() if isinstance(value, int)}
    if "target" not in numbers or numbers != given:
        raise Failure.at(example.place, "Give this example a target, and numbers without quotes.")
    target = numbers["target"]
    if "roll" in numbers:
        reading = checks.read_roll(check, target, numbers["roll"], mode, numbers.get("extra", 0))
        measures = {key: checks.measure(check, f, reading) for key, f in check.measures.items()}
        return {"outcome": reading.outcome.id, "roll": reading.roll, **measures}
    if "against" not in numbers:
        return checks.odds(check, target, mode)
    if not check.opposed:
        raise Failure.at(example.place, f"{check.name} has no opposed rule. Remove against.")
    return checks.opposed_odds(check, target, numbers["against"], mode)


def _compare(example: Example, results: Results) -> None:
    """Fail unless each result that an example expects is so."""
    expected = example.expect
    if not isinstance(expected, dict):
        expected = {example.value or "outcome": expected}
    wrong = []
    for name, wanted in expected.items():
        key = _known(example, name, results)
        got = original(results[key])
        forms = _ways_to_write(got)
        if key == "outcome" and not example.value:
            is_right = match_key(str(wanted)) == match_key(str(got))
        else:
            is_right = str(wanted).replace(" ", "") in [form.replace(" ", "") for form in forms]
        if not is_right:
            wrong.append(f"{name} is {forms[0]}, not the expected {wanted}")
    if wrong:
        message = f"This example fails: {listed(wrong)}. Correct the example or the rule."
        raise Failure.at(example.place, message)


def _ways_to_write(result: Fraction | int | str) -> list[str]:
    """List what an example may expect for a result, the usual form first."""
    if isinstance(result, Fraction):
        return [percent(result), str(result)]
    forms = [str(result), str(as_modifier(result))]
    if isinstance(result, Money):
        forms.append(str(float(result.amount)))
    return [*forms, *(form.replace("−", "-") for form in forms)]
