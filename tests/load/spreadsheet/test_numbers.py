"""A cell that could change a number is read in a documented form, or not at all."""

import pytest
from helpers import CASES, write

from sheetgen.load.character_files import read_character_file

NUMBERS = CASES / "numbers"
HEADINGS = "Game,Monster,STR,CON,SIZ,DEX,INT,POW"


def read(path):
    file = read_character_file(path)
    assert {problem.severity for problem in file.problems} <= {"warning"}
    return file


def armour(stats):
    return [row.cells.get("armor") for row in stats.character.things["locations"]]


def test_armour_in_no_documented_form_is_printed_and_left_blank():
    file = read(NUMBERS / "armour.csv")
    words = ["3 all over save the head", "2 (bare chest)", "Coat of plates"]
    for stats, typed in zip(file.sheets, words, strict=True):
        assert ("Armour", typed) in stats.character.extras
        assert armour(stats) == [None] * 7 and stats.lines["initiative"].value is None
        assert any(typed in p.message and "Head 4" in p.message for p in file.problems)


def test_damage_that_cannot_be_read_to_its_end_is_not_half_read():
    file = read(write("dash.csv", (NUMBERS / "dash.csv").read_text("utf-8").replace("+DB", "+XY")))
    [slam] = file.sheets[2].character.things["attacks"]
    assert "damage" not in slam.cells and slam.cells["note"] == "1D8+XY"


def test_a_damage_bonus_is_the_damage_modifier():
    row = "open-d100,Ogre,12,12,12,9,9,9,+1d4,Club 40% 1d6+DB"
    [ogre] = read(write("ogre.csv", f"{HEADINGS},Damage Bonus,Attacks\n{row}")).sheets
    [club] = ogre.character.things["attacks"]
    assert str(club.cells["damage"]) == "1d6 + 1d4" and not ogre.character.secrets


def test_a_dash_means_none_and_an_empty_cell_inherits():
    walker, shade, brute = read(NUMBERS / "dash.csv").sheets
    values = [[npc.lines[key].value for key in ("str", "con", "siz")] for npc in (shade, brute)]
    assert values == [[None, None, 14], [20, 12, 18]]
    assert walker.character.things["attacks"] and "attacks" not in shade.character.things


def test_a_quantity_is_a_count():
    assert [card.copies for card in read(NUMBERS / "qty.csv").cards] == [3]


def test_a_scratch_tab_is_skipped():
    file = read(NUMBERS / "scratch-tab.xlsx")
    assert [card.name for card in file.cards] == ["Tin Whistle", "Wet Map"]
    [problem] = file.problems
    assert '"Totals" is skipped' in problem.message


@pytest.mark.parametrize(
    ("heading", "typed", "blank", "form"),
    [
        ("CHA", "lots", "influence", "whole number"),
        ("Swim", "20+15", "swim", "whole number"),
        ("Skills", "Evade 40, Brawn-70", "evade", "whole number"),
        ("Skills", "Evede 40", "evade", "Did you mean Evade?"),
        ("Armour", "Mail (6)", "initiative", "one number for all"),
    ],
)
def test_any_cell_that_cannot_be_read_costs_only_what_depends_on_it(heading, typed, blank, form):
    file = read(write("x.csv", f'{HEADINGS},{heading}\nopen-d100,Troll,18,9,18,9,9,9,"{typed}"'))
    [troll], [warning] = file.sheets, file.problems
    assert (heading, typed) in troll.character.extras and form in warning.message
    assert troll.lines[blank].value is None and troll.lines["damage_modifier"].value


def test_a_cell_of_ones_own_replaces_one_that_the_model_could_not_read():
    rows = f"{HEADINGS},Like\nopen-d100,Troll,huge,9,18,9,9,9,\n,Runt,12,,,,,,Troll"
    runt = read(write("x.csv", rows)).sheets[1]
    assert runt.lines["str"].value == 12 and "huge" not in str(runt.character.extras)


def test_a_stray_row_does_not_stop_the_rest():
    rows = f"{HEADINGS}\nopen-d100,Troll,9,9,9,9,9,9\n,,#REF!,9\nTotal,,9,9\n,Imp,9,9,9,9,9,9"
    file = read_character_file(write("x.csv", rows))
    assert len(file.sheets) == 2 and "To print the rest" in file.problems[0].message


@pytest.mark.parametrize(
    ("model", "typed", "points"),
    [
        ("Goblin/Orc", "", [1] * 7),
        ("Goblin/Orc", "2 (mist)", [2] * 7),
        ("Goblin/Orc", "Head 4", [4, 1, 1, 1, 1, 1, 1]),
        ("Goblin/Orc", "—", [0] * 7),
        ("Goblin/Orc", "3 save the head", [None] * 7),
        ("Wolf", "Forelegs 3", [1, 3, 3, 1, 1, 1, 1]),
        ("Wolf", "Mail", [None] * 7),
    ],
)
def test_armour_outranks_that_of_a_models_own_locations(model, typed, points):
    file = read(write("x.csv", f"Game,Monster,Like,Armour\nopen-d100,Snik,{model},{typed}"))
    assert armour(file.sheets[0]) == points and bool(file.problems) == (None in points)


def test_armour_from_the_catalogue_covers_a_models_own_locations():
    file = read(write("x.csv", "Game,Monster,Like,Armour\nopen-d100,Snik,Goblin/Orc,Mail"))
    assert 6 in armour(file.sheets[0]) and 1 not in armour(file.sheets[0])


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Clue,Text\nRing,\nCoin,Cold", ["Ring", "Coin"]),
        ("Game,Monster,Rank\nhunters,Rats,\n,Wyrm,A", ["Rats", "Wyrm"]),
        ("Game,Monster,Body,Mind,Will\nhundred-lite,Cellar,,,\n,Rat,5,5,5", ["Rat"]),
        ("Type,Clue,Text\nAct one,,\n,Coin,Cold", ["Coin"]),
    ],
)
def test_a_bare_row_is_asked_about_and_kept_if_it_can_be_printed(rows, names):
    file = read(write("deck.csv", rows))
    assert [each.name for each in (*file.cards, *(s.character for s in file.sheets))] == names
    [problem] = file.problems
    assert "or does it head a section?" in problem.message
