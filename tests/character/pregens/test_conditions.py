"""How far a character is from meeting a condition."""

import pytest

from sheetgen.character.pregens.conditions import shortfall
from sheetgen.formulas.formula import Formula
from sheetgen.problems import Place


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("str >= 10", 0),
        ("str >= 15", 3),
        ("str > 15", 4),
        ("str != 12", 1),
        ("str >= 15 and dex <= 5", 7),
        ("str >= 15 or dex <= 5", 3),
        ("not (str < 15 or dex > 5)", 7),
        ("20 <= str <= 30", 8),
        ("str / 8 >= 2", 1),
        ("side == 'law'", 1),
        ("dex < 9 and str / (dex - 9) > 1", 2),  # the second part can't be worked out
        ("luck > 3", 0),  # nor can this, so no rule is broken yet
    ],
)
def test_the_shortfall(condition, expected):
    scope = {"str": 12, "dex": 9, "side": "chaos"}
    assert shortfall(Formula(condition, Place("game.toml")), scope) == expected
