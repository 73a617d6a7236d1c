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


def only_card(lines):
    file = read_character_file(write("x.toml", f'[[card]]\nname = "Note"\n{lines}'))
    assert file.problems == []
    return file.cards[0]


def test_a_card_has_its_own_size_and_colour():
    card = only_card('size = "Half page"\ncolor = "#7a2e1d"')
    assert (card.size, card.colour, card.values) == ("half-page", "#7a2e1d", ())
    sizes = [only_card(f'size = "{size}"').size for size in ("A4", "Tarot", "150x200mm")]
    assert sizes == ["page", "tarot", "150x200mm"]


def test_the_size_and_colour_of_the_thing_itself_are_printed():
    card = only_card('size = "M"\ncost = 3\ncolour = "red"')
    assert (card.size, card.colour) == ("", "")
    assert card.values == (("Size", "M"), ("Cost", "3"), ("Colour", "red"))


def test_a_size_or_a_colour_that_is_nearly_right_gets_a_warning():
    assert 'size = "tarot"' in only_problem(write("x.toml", LANTERN + 'size = "tarrot"'))[1]
    assert "a colour such as" in only_problem(write("x.toml", LANTERN + 'colour = "#12"'))[1]


def test_a_quantity_is_so_many_cards():
    [card] = read_character_file(write("x.csv", "Item,Text,Qty\nTin Whistle,Calls gulls.,3")).cards
    assert (card.copies, card.values) == (3, ())
