"""Rows of monsters as game masters type them."""

import pytest
from helpers import PROJECT, only_problem, problems, write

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
        (D100, "Bite (40%, 1d6)", "Bite chance 40, 1d6"),
        (LITE, "Drain 1d10 Body/Will", "Drain 1d10, Body/Will"),
        (D100, "Bite (40%) 1d6-1", "Bite chance 40, 1d6 − 1"),
        (D100, "Bite – 40% – 1d8 - DM – holds on", "Bite chance 40, 1d8 − 1d6, holds on"),
    ],
)
def test_a_dash_between_an_attacks_parts_is_no_minus(start, typed, said):
    assert lines(monster(start, "Attacks", typed), "attacks") == [said]


@pytest.mark.parametrize(
    ("heading", "typed"),
    [("Weapons", "Rusty sword"), ("Career", "Innkeeper"), ("Age", "45"), ("Count", "1d6"),
     ("Size", "Large"), ("Weapons", "Spear 60%")],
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


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Shortsword, Dagger", ["Shortsword", "Dagger"]),
        ("Spear (1d8+1), Dagger", ["Spear", "Dagger"]),
        ("Dagger, Sling (1d8), wet, Hook 1d4", ["Dagger", "Sling", "Hook"]),
        ("Spear, 1d8", ["Spear"]),
    ],
)
def test_a_comma_parts_two_weapons(typed, names):
    assert [w.name for w in monster(D100, "Weapons", typed).character.things["weapons"]] == names


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("Helmet (head 4)", "4000000"),
        ("Arms 1, 2, left leg 3", "2112232"),
        ("3 (not head)", "0000000"),
    ],
)
def test_armour_that_names_a_location_is_there_alone(typed, points):
    rows = monster(D100, "Armour", typed).character.things["locations"]
    assert "".join(str(place.cells["armor"]) for place in rows) == points


def test_skills_in_numbered_columns_and_a_count_as_typed():
    troll = monster(
        D100, "Skill 1", "Evade 40", "Skill 2", "Brawn+70", "Count", "x3", "Swim", "N/A"
    )
    assert (troll.lines["evade"].value, troll.lines["brawn"].value) == (40, 70)
    assert troll.character.count == 3 and "swim" not in troll.character.ratings


def test_a_players_own_sum_is_compared():
    abilities = "strength,agility,stealth,toughness,perception,reasoning,influence,willpower"
    path = write(
        "x.csv", f"game,name,player,health,{abilities},melee,ranged\nhack100,A,B,99{',30' * 10}"
    )
    said = [message for _, message in problems(path) if "Health" in message]
    assert len(said) == 1 and "given as 99" in said[0]


def test_keys_that_a_game_had_first_stay_its_own():
    rules = (PROJECT / "content/hack100/game.toml").read_text("utf-8")
    write("content/own/game.toml", rules + "\n[fields.card]\n[fields.like]\n")
    npc = write("n.toml", 'game = "own"\n[[npc]]\nname = "Rat"\nbase = 20\nlike = "cheese"')
    assert read_character_file(npc).sheets[0].character.cells["like"] == "cheese"
    own = write("c.toml", 'game = "own"\nname = "A"\ncard = "The Fool"')
    assert read_character_file(own).kinds == ["character"]
    assert read_character_file(write("items.csv", "game,name,base\nhack100,Mimic,30")).kinds == [
        "npc"
    ]
    assert read_character_file(write("items.csv", "game,name,cost\nhack100,Rope,3")).kinds == [
        "card"
    ]
