"""Rows of monsters as game masters type them."""

import pytest
from helpers import only_problem, write

from sheetgen.describe.wording import thing_in_a_line
from sheetgen.load.character_files import read_character_file

D100 = ("game,monster,str,con,siz,dex,int,pow,cha", "open-d100,Troll,18,10,18,10,10,10,10")
LITE = ("game,monster,body,mind,will", "hundred-lite,Hound,30,10,20")


def row(start, *pairs):
    heads, cells = pairs[::2], (f'"{cell}"' for cell in pairs[1::2])
    return write("x.csv", f"{','.join([start[0], *heads])}\n{','.join([start[1], *cells])}\n")


def monster(start, *pairs):
    file = read_character_file(row(start, *pairs))
    assert file.problems == []
    return file.sheets[0]


def lines(stats, key):
    things, field = stats.character.things[key], stats.game.fields[key]
    return [" ".join(thing_in_a_line(stats, thing, field)) for thing in things]


@pytest.mark.parametrize(
    ("start", "typed", "said"),
    [
        (LITE, "Bite – 1d10 – Body", "Bite 1d10 Body"),
        (LITE, "Claw - 1d10 - 2 - Will", "Claw 1d10 − 2 Will"),
        (LITE, "Nip 1d10 (Body)", "Nip 1d10 Body"),
        (LITE, "Maul: 1d10 + Body", "Maul 1d10 + 30"),
        (D100, "Bite 1d6 - 40%", "Bite chance 40, 1d6"),
        (D100, "Bite (40%) 1d6-1", "Bite chance 40, 1d6 − 1"),
        (D100, "Bite – 40% – 1d8 - DM – holds on", "Bite chance 40, 1d8 − 1d6, holds on"),
    ],
)
def test_a_dash_between_an_attacks_parts_is_no_minus(start, typed, said):
    assert lines(monster(start, "Attacks", typed), "attacks") == [said]


@pytest.mark.parametrize(
    ("heading", "typed"),
    [("Weapons", "Rusty sword"), ("Career", "Innkeeper"), ("Age", "45"), ("Count", "1d6"),
     ("Size", "Large")],
)  # fmt: skip
def test_a_game_masters_own_words_are_a_line(heading, typed):
    assert monster(D100, heading, typed).character.extras == ((heading, typed),)


def test_what_the_game_knows_is_still_read_or_put_right():
    troll = monster(D100, "Weapons", "Spear; a door", "Skills", "Evade 40, Spot 30")
    assert [thing.name for thing in troll.character.things["weapons"]] == ["Spear"]
    assert troll.character.extras == (("Weapons", "a door"),)
    assert (troll.lines["evade"].value, troll.lines["spot"].value) == (40, 30)
    for heading, slip in (("Weapons", "Speer"), ("Career", "Huntr"), ("Skills", "Evede 40")):
        assert "Did you mean" in only_problem(row(D100, heading, slip))[1]


@pytest.mark.parametrize(
    ("typed", "points", "initiative"),
    [("3", {3}, 10), ("2 (thick hide)", {2}, 10), ("Hide 3", {3}, 10), ("None", {0}, 10),
     ("Mail", {0, 6}, 4)],
)  # fmt: skip
def test_a_number_under_armour_covers_every_location(typed, points, initiative):
    troll = monster(D100, "Armour", typed)
    assert {place.cells["armor"] for place in troll.character.things["locations"]} == points
    assert troll.lines["initiative"].value == initiative
    assert bool(troll.character.extras) == ("ide" in typed)


def test_numbered_columns_are_one_list():
    hound = monster(
        LITE, "Attack 1", "Bite 1d10 Body", "Attack 2", "", "Attack #3", "Howl 1d6 Will"
    )
    assert lines(hound, "attacks") == ["Bite 1d10 Body", "Howl 1d6 Will"]
