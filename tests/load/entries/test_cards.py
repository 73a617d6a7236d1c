from helpers import NPCS, only_problem, write

from sheetgen.load.character_files import read_character_file

LANTERN = """
[[card]]
name = "Storm Lantern"
type = "Item"
text = "Burns for **six** hours."
count = 2
cost = "5 sp"
burn_time = 6
tags = ["Light", "Fragile"]
"""


def test_a_card_needs_no_game():
    file = read_character_file(write("x.toml", LANTERN))
    [card] = file.cards
    assert (file.is_deck, file.problems, card.game) == (True, [], None)
    assert (card.name, card.type, card.copies) == ("Storm Lantern", "Item", 2)
    assert card.text.text == "Burns for **six** hours."
    assert card.values == (("Cost", "5 sp"), ("Burn Time", "6"), ("Tags", "Light, Fragile"))


def test_cards_beside_npcs():
    file = read_character_file(write("x.toml", NPCS + LANTERN))
    assert file.sheets and file.problems == [] and file.kinds[-2:] == ["npc", "card"]
    assert file.cards[0].game.id == "hundred-lite"


def test_cards_in_a_spreadsheet():
    [card] = read_character_file(write("x.csv", "Name,Text,Bonus\nCharm,Lucky,+4")).cards
    assert (card.name, card.text.text, card.values) == ("Charm", "Lucky", (("Bonus", "+4"),))


def test_a_cards_faults():
    assert "Did you mean picture?" in only_problem(write("x.toml", LANTERN + 'pictrue = "a"'))[1]
    assert "no name" in only_problem(write("x.toml", '[[card]]\ntext = "a"'))[1]
    assert "1 or more" in only_problem(write("x.toml", LANTERN.replace("= 2", "= 0")))[1]
