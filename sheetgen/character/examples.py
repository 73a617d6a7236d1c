"""Runs a game's [[examples]]: the designer's own tests of the rules."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from sheetgen.character.values import values_from
from sheetgen.formulas.words import as_modifier, percent
from sheetgen.game import checks
from sheetgen.game.game import Example, Game
from sheetgen.language import listed, original
from sheetgen.names import advice, match_key, to_id
from sheetgen.problems import Failure, Report

_GIVEN_TO_CHECKS = ["target", "roll", "mode", "against", "extra"]


def failed_examples(game: Game) -> Report:
    report = Report()
    for example in game.examples:
        with report.catching():
            result = _value(game, example) if example.value else _roll(game, example)
            _compare(example, result)
    return report


def _known(example: Example, name: str, options: Any) -> str:
    if to_id(name) not in options:
        raise Failure.at(example.place, f"This example can't use {name}. {advice(name, options)}")
    return to_id(name)


def _value(game: Game, example: Example) -> int | str:
    values = game.value_order
    given = {_known(example, name, values): value for name, value in example.given.items()}
    scope = values_from(game, given)
    if (key := _known(example, example.value or "", values)) not in scope:
        raise Failure.at(example.place, f"{key} needs more than this example gives. Add to given.")
    result: int | str = scope[key]
    return result


def _roll(game: Game, example: Example) -> Mapping[str, Fraction | int | str]:
    check = game.check_of(example)
    given = {_known(example, name, _GIVEN_TO_CHECKS): v for name, v in example.given.items()}
    mode = _known(example, str(given.pop("mode", "normal")), check.modes)
    numbers = {name: value for name, value in given.items() if isinstance(value, int)}
    if "target" not in numbers or numbers != given:
        raise Failure.at(example.place, "Give this example a target, and numbers without quotes.")
    if "roll" in numbers:
        reading = checks.read_roll(
            check, numbers["target"], numbers["roll"], mode, numbers.get("extra", 0)
        )
        measures = {key: checks.measure(check, f, reading) for key, f in check.measures.items()}
        return {"outcome": reading.outcome.id, "roll": reading.roll, **measures}
    if "against" not in numbers:
        return checks.odds(check, numbers["target"], mode)
    if not check.opposed:
        raise Failure.at(example.place, f"{check.name} has no opposed rule. Remove against.")
    return checks.opposed_odds(check, numbers["target"], numbers["against"], mode)


def _compare(example: Example, result: Mapping[str, Fraction | int | str] | int | str) -> None:
    key = example.value or "outcome"
    results = result if isinstance(result, Mapping) else {key: result}
    expected = example.expect if isinstance(example.expect, dict) else {key: example.expect}
    wrong = []
    for name, wanted in expected.items():
        got = original(results[_known(example, name, results)])
        forms = [str(got), percent(got)] if isinstance(got, Fraction) else [str(got)]
        if example.value:  # in any of the ways that it may be written
            forms[:0] = [f"{as_modifier(got)}".replace("−", "-"), str(got).replace("−", "-")]
        is_outcome = to_id(name) == "outcome" and match_key(str(wanted)) == match_key(str(got))
        if (
            str(wanted).replace(" ", "") not in [f.replace(" ", "") for f in forms]
            and not is_outcome
        ):
            wrong.append(f"{name} is {forms[-1]}, not the expected {wanted}")
    if wrong:
        message = f"This example fails: {listed(wrong)}. Correct the example or the rule."
        raise Failure.at(example.place, message)
