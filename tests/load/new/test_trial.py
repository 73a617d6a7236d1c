"""What `check` finds in [random]."""

import re

import pytest
from helpers import PROJECT, write

from sheetgen.load.game.games import read_game
from sheetgen.load.new.trial import suggestion_problems


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('has.weapons = ["Whip", "Club"]', 'has.weapons = ["Whip", "Clubb"]'),
        ('has.culture = ["Civilized", "Nomadic"]', 'has.culture = ["Civilized", "Nomadix"]'),
        ('"Lore (Horses)"', '"Lorr (Horses)"'),
        ('"Bolas", "Net"', '"Bolas", "Nett"'),
    ],
)
def test_a_slip_in_a_concept_or_in_kit_is_a_warning(right, wrong):
    text = (PROJECT / "content/open-d100/game.toml").read_text("utf-8")
    assert right in text
    own = read_game(write("mine/game.toml", text.replace(right, wrong, 1)).parent)
    [problem] = suggestion_problems(own).in_order()
    assert problem.severity == "warning" and re.search("Clubb|Nomadix|Lorr|Nett", problem.message)
