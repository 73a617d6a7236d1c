import re
from pathlib import Path

import pytest
from helpers import PROJECT, only_problem, write

from sheetgen.load.character_files import read_character_file
from sheetgen.load.entries.npcs import bestiary
from sheetgen.load.game.games import read_game

BANDIT = """game = "hundred-lite"
[[npc]]
name = "Bandit"
count = 4
attributes = { body = 30, mind = 15, will = 20 }
resistance = { body = 2, mind = 1 }
strengths = ["Combat"]
notes = "Runs."
"""


def npc(name, like, more=""):
    return f'[[npc]]\nname = "{name}"\nlike = "{like}"\n{more}\n'


def read(name, text):
    file = read_character_file(write(name, text))
    assert file.problems == []
    return {sheet.character.name: sheet.character for sheet in file.sheets}


def ratings(character):
    return [character.ratings[key].value for key in ("body", "mind", "will")]


def test_a_chain_in_any_order():
    king = npc("King", "chief", 'attributes = { will = 60 }\nstrengths = ["Presence"]\nnotes = ""')
    all_ = read("x.toml", BANDIT + king + npc("Chief", "Bandit", "Body = 45\nresistance.body = 5"))
    assert [ratings(each) for each in all_.values()] == [[30, 15, 20], [45, 15, 60], [45, 15, 20]]
    king, chief = all_["King"], all_["Chief"]
    assert (chief.count, chief.secrets[0].text.text, king.secrets) == (1, "Runs.", ())
    assert king.cells["strengths"] == ("Presence",)
    assert {key: each.value for key, each in king.cells["resistance"].items()} == {
        "body": 5,
        "mind": 1,
    }


def test_in_a_spreadsheet():
    rows = 'game,name,like,base,specialisms\nhack100,Rat,,20,"Gnaw 40, Swim 30"\n,King,Rat,,Gnaw 60'
    king = read("x.csv", rows)["King"]
    assert (king.base, king.ratings["gnaw"].value, king.ratings["swim"].value) == (20, 60, 30)


def test_a_card_like_another():
    text = '[[card]]\nname = "Sword"\ncost = 5\nbonus = 0\n'
    text += '[[card]]\nname = "Fine"\nlike = "Sword"\nbonus = +1'
    assert read_character_file(write("x.toml", text)).cards[1].values == (
        ("Cost", "5"),
        ("Bonus", "+1"),
    )


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        (npc("A", "Bandti"), 11, "Did you mean Bandit?"),
        (npc("A", "A"), 11, "itself"),
        (npc("A", "B") + npc("B", "A") + npc("C", "B"), 11, 'circle: "A", "B"'),
        (npc("A", "Bandit") * 2 + npc("B", "A"), 19, "More than one"),
    ],
)
def test_faults(more, line, words):
    found = only_problem(write("x.toml", BANDIT + more))
    assert found[0] == line and words in found[1]


def test_a_fault_in_the_model_is_told_once():
    assert only_problem(write("x.toml", BANDIT.replace("30", '"x"') + npc("A", "Bandit")))[0] == 5


BESTIARY = """
[bestiary."Goblin/Orc"]
base = 25
stealth = 45
notes = "Cowardly."

[bestiary.Chief]
like = "Goblin/Orc"
melee = 50
"""


@pytest.fixture
def own_game():
    rules = (PROJECT / "content" / "hack100" / "game.toml").read_text("utf-8")
    rules = re.sub(r"(?ms)^\[bestiary.*?(?=^\[(?!bestiary)|\Z)", "", rules)
    write("content/own/game.toml", rules + BESTIARY)
    return read_game(Path("content/own"))


def test_a_bestiary_is_worked_out(own_game):
    creatures = {each.character.name: each for each in bestiary(own_game)}
    assert list(creatures) == ["Goblin/Orc", "Chief"]
    assert [creatures["Chief"].lines[key].value for key in ("melee", "stealth")] == [50, 45]


def test_any_deck_may_start_from_the_bestiary(own_game):
    rows = "game,name,like,stealth,ranged\nown,Chief,Chief,-,40\n,Snik,goblin orc,,"
    chief, snik = read("x.csv", rows).values()
    assert {key: own.value for key, own in chief.ratings.items()} == {"melee": 50, "ranged": 40}
    assert (snik.base, snik.secrets[0].text.text) == (25, "Cowardly.")
    wrong = write("x.toml", 'game = "own"\n' + npc("A", "Goblin"))
    assert 'or the bestiary is named "Goblin". Did you mean Goblin/Orc?' in only_problem(wrong)[1]


@pytest.mark.parametrize("kind", ["npc", "card"])
def test_an_entry_that_is_not_a_table(kind):
    assert (
        "must be a table" in only_problem(write("x.toml", f'game = "hack100"\n{kind} = ["x"]'))[1]
    )


def test_a_creatures_numbers_follow_the_npc_that_is_like_it():
    npc = 'name = "Chief"\nlike = "Goblin/Orc"\nsiz = 21\ndex = 17\narmor = ["Mail"]'
    file = read_character_file(write("deck.toml", f'game = "open-d100"\n[[npc]]\n{npc}'))
    [chief] = file.sheets
    chest = next(row for row in chief.character.things["locations"] if row.name == "Chest")
    assert (chest.cells["hit_points"], chest.cells["armor"]) == (9, 6)
    assert chief.lines["initiative"].value == 8 and not file.problems


@pytest.mark.parametrize(
    ("own", "is_asked"),
    [
        ("dex = 20", True),
        ("dex = 16", False),
        ("str = 9", False),
        ("dex = 20\ninitiative = 13", False),
    ],
)
def test_a_stated_value_is_asked_about_if_a_rating_behind_it_changes(own, is_asked):
    deck = f'game = "open-d100"\n[[npc]]\nname = "Pony"\nlike = "Horse"\n{own}'
    problems = read_character_file(write("deck.toml", deck)).problems
    assert ["Initiative of 11" in problem.message for problem in problems] == [True] * is_asked
