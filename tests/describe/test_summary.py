from helpers import game, write

from sheetgen.describe.summary import creation_rules
from sheetgen.load.game.games import read_game

GAME = """format = 1
name = "G"
ratings.stats.list = ["Might", "Wits"]
checks.task = { dice = "d6", outcomes.fine.succeeds = true }
[packages.job]
roll = "d6"
options.doctor = { roll = "1-4", raises = { wits = 2 } }
options.tramp = { roll = "5-6" }
"""


def test_a_few_options_are_spelt_out_with_their_rolls():
    rules = dict(creation_rules(read_game(write("g/game.toml", GAME).parent)))
    assert rules["Job"] == "Choose 1–4 Doctor or 5–6 Tramp. Or roll d6."
    assert rules["Doctor"] == "Gives Wits +2." and "Tramp" not in rules
    assert "Warrior" not in dict(creation_rules(game("open-d100")))
