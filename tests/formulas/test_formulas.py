from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen.formulas.dice import Dice, with_d_for_dice
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.sums import Money
from sheetgen.formulas.words import in_words, percent
from sheetgen.problems import Failure, Place

HERE = Place("game.toml", 3)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("round(21 / 2)", 11),
        ("0.1 + 0.2 == 0.3", 1),
        ("1 / 3", Fraction(1, 3)),
        ("DEF × 2 − class", 9),
        ("'+1d4' if 5 < def <= 6 else 'none'", "+1d4"),
        ("swap_digits(7) + swap_digits(100) + swap_digits(10)", 171),
        ("floor(-7 / 2)", -4),
    ],
)
def test_values(text, value):
    assert Formula(text, HERE)({"def": 6, "class": 3}) == value


@pytest.mark.parametrize(
    "text",
    ["9 ** 9 ** 9", "'a' * 999999999", "__import__('os').system('true')", "[1][0]", "1 / 0", "",
     "(" * 300 + "1" + ")" * 300, "-" * 900 + "1", "1+" * 600 + "1", "9" * 20 + "*" + "9" * 20],
)  # fmt: skip
def test_refusals_are_located(text):
    with pytest.raises(Failure) as caught:
        Formula(text, HERE)({})
    assert caught.value.problems[0].place == HERE


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("2d20kl1", icepool.d20.lowest(2, 1)),
        ("(2d6 + 6) * 5", (2 @ icepool.d6 + 6) * 5),
        ("d6 - d6", icepool.d6 - icepool.d6),
        ("d% - 1", icepool.d100 - 1),
    ],
)
def test_dice_against_icepool(text, die):
    assert Dice(text, HERE).chances == {n: die.probability(n) for n in die.outcomes()}


@pytest.mark.parametrize("text", ["999999d999999", "d100+d100+d100", "30d20kh3"])
def test_dice_limits(text):
    with pytest.raises(Failure, match="limit"):
        _ = Dice(text, HERE).weights


def test_words():
    formula = Formula("ceil((end + sze) / 2)", HERE)
    assert in_words(formula, str.upper) == "(END + SZE) ÷ 2, rounded up"
    assert percent(Fraction(1, 10**6)) == "<0.01%"


PIECES = [
    *"0129+-*/%(),<>= .x'",
    "d6",
    "0d0",
    "kh",
    "max",
    "floor",
    "tens",
    " if ",
    " else ",
    " not ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_is_a_value_or_a_problem(text):
    with suppress(Failure):
        dice = Dice(text, HERE)
        assert isinstance(in_words(dice, str), str)
        if not dice.names:
            assert sum(dice.chances.values()) == 1


@pytest.mark.parametrize(
    ("text", "bonus", "printed"),
    [
        ("1d8 + bonus", "+1d2", "1d8 + 1d2"),
        ("1d8 + bonus", "-1d2", "1d8 − 1d2"),
        ("1d8 + bonus", "+0", "1d8"),
        ("1d8 + bonus", "none", "1d8"),
        ("1d6 + 1 + bonus", "+1d6 + 2", "2d6 + 3"),
        ("1d6 - bonus", "+1d6", "1d6 − 1d6"),
        ("2 * bonus", "+1d8+1d6", "2 × (1d8 + 1d6)"),
        ("1d4 + 2 * bonus", "-1d8-1d6", "1d4 − 2 × (1d8 + 1d6)"),
        ("1d6 + ceil(bonus / 2)", "+1d4", "1d6 + ½(1d4)"),
        ("1d6 + ceil(bonus / 2)", -3, "1d6 − 1"),
        ("(2d6 + 6) * 5", 0, "5 × (2d6 + 6)"),
    ],
)
def test_dice_are_values(text, bonus, printed):
    assert Formula(text, HERE)({"bonus": bonus}) == printed


@pytest.mark.parametrize(
    ("condition", "more_would_do"),
    [
        ("grit >= 12", True),
        ("12 < grit", True),
        ("grit + 1 == 12", True),
        ("10 <= grit <= 30", True),
        ("grit > 20 or grit < 3", True),
        ("grit <= 6", False),
        ("grit == 6", False),
        ("3 <= grit < 9", False),
        ("grit > 20 and grit < 3", False),
        ("not grit", False),
    ],
)
def test_whether_a_condition_fails_only_for_want_of_more(condition, more_would_do):
    formula = Formula(condition, HERE)
    assert not formula({"grit": 9}) and formula.falls_short({"grit": 9}) == more_would_do


def test_a_column_is_compared_row_by_row_and_a_row_that_does_not_count_is_left_out():
    scope = {"traits.cost": (4, -2, None, -3)}
    assert Formula("sum(traits.cost * (traits.cost < 0))", HERE)(scope) == -5
    assert Formula("min(abs(traits.cost))", HERE)(scope) == 2


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("2W10 + W%", "2d10 + d%"), ("3к6", "3d6"), ("4w6kh3", "4d6kh3"), ("week2 + k9s", None)],
)
def test_other_languages_dice(typed, plain):
    assert with_d_for_dice(typed) == (plain or typed)


def test_money_is_rounded_to_hundredths():
    amounts = [3, Fraction(1, 2), Fraction(-13, 4), Fraction(1, 200)]
    assert list(map(Money.of, amounts)) == ["3", "0.50", "−3.25", "0.01"]
