"""Rows of monsters as game masters type them."""

import tomllib
from pathlib import Path

import pytest
from helpers import PROJECT, only_problem, problems, run, write

from sheetgen.describe.rows import thing_rows
from sheetgen.load.character_files import read_character_file
from sheetgen.load.importing.plain_keys import source_text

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
    return [f"{thing.name} {thing.line}" for thing in thing_rows(stats, stats.game.fields[key])]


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
     ("Size", "Large"), ("Weapons", "A big spear 60%")],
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
    [("3", {3}, 10), ("2 (thick hide)", {2}, 10), ("None", {0}, 10),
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
        ("Head 4", "4000000"),
        ("Arms 1, left leg: 3", "0110030"),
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


def test_a_weapon_is_rolled_with_the_skill_that_is_named_after_it():
    for skills in ("Combat Style (Swords) 70, Combat Style (Bow) 35", "Broadsword 70, Bow 35"):
        troll = monster(D100, "skills", skills, "weapons", "Broadsword, Bow")
        sword, bow = lines(troll, "weapons")
        assert "Combat Style 70" in sword and "Combat Style 35" in bow


def test_a_weapon_that_no_style_names_is_rolled_with_the_best():
    skills = "Combat Style (War Band) 30, Combat Style (Guard) 70"
    [hammer] = lines(monster(D100, "skills", skills, "weapons", "War hammer"), "weapons")
    assert "Combat Style 70" in hammer


def imported(*pairs):
    start = (D100[0].replace("monster", "name,player"), D100[1].replace("Troll", "Ada,Sam"))
    said = run("import", row(start, *pairs), status=1)
    return tomllib.loads(Path("characters/ada.toml").read_text("utf-8")), said.output


def test_a_heading_may_be_a_package_and_a_skill():
    keys, _ = imported("Culture", "Barbarian", "Culture (Elves)", 40)
    assert keys["culture"] == "Barbarian" and keys["skills"] == {"Culture (Elves)": 40}


def test_a_players_misspelt_rating_is_reported():
    keys, said = imported("Stelth", 35, "Height", 180)
    assert "Did you mean Stealth?" in said and keys["gm"] == "Height: 180"


def test_numbered_columns_may_come_in_pairs():
    keys, _ = imported(
        "Skill 1", "Evade", "Skill 1 %", 45, "Skill 2", "", "Skill 2 %", "",
        "Weapon 1", "Pike", "Weapon 1 Damage", "2d6", "Armour", "none",
    )  # fmt: skip
    assert keys["skills"] == {"evade": 45} and keys["weapons"] == ["Pike 2d6"]
    assert "armor" not in keys and "notes" not in keys


def test_a_weapon_never_takes_the_next_ones_damage():
    keys, _ = imported("Weapons", "Broadsword, Dagger x2, Pike 2d6+2, long")
    assert keys["weapons"] == ["Broadsword", "Dagger x2", "Pike 2d6+2, long"]


def test_the_game_masters_columns_are_kept_under_gm():
    keys, _ = imported("GM Notes", "Is the\x1b traitor\nname = 1", "Secret", "Sings")
    assert keys["name"] == "Ada" and "notes" not in keys
    assert keys["gm"] == "GM Notes: Is the\\x1b traitor\nname = 1\n\nSecret: Sings"


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ("Rope, 50 ft, Lamp", ["Rope, 50 ft", "Lamp"]),
        ("Boots, muddy; 3 torches", ["Boots, muddy", "3 torches"]),
    ],
)
def test_not_every_comma_parts_gear(typed, gear):
    assert imported("Gear", typed)[0]["gear"] == gear


def test_a_cell_of_skills_that_cannot_be_read_is_imported_to_be_mended():
    keys, said = imported("Skills", "Swim 20+15, Evade 40")
    assert keys["skills"] == {"swim": "Swim 20+15", "evade": 40} and "whole number" in said


def test_a_pick_keeps_its_bonus():
    heads = "game,name,muscles,brains,moves,guts,skills"
    run(
        "import",
        write("x.csv", f"{heads}\nmayhem,Al,50,50,50,50,Haymaker (+10 Muscles)"),
        status=None,
    )
    [skill] = tomllib.loads(Path("characters/al.toml").read_text("utf-8"))["skills"]
    assert skill == {"name": "Haymaker", "attribute": "Muscles", "bonus": 10}


@pytest.mark.parametrize("typed", ["Biss 2W10 Body", "Biss 2k10 Body", "Biss 2к10 Body"])
def test_dice_in_the_tables_own_language(typed):
    hound = monster((LITE[0], LITE[1].replace("30", "3W6")), "Attacks", typed)
    assert lines(hound, "attacks") == ["Biss 2d10 Body"] and hound.lines["body"].value == 11


def test_a_name_is_not_taken_for_dice():
    assert lines(monster(LITE, "Attacks", "Walther K4 1d6"), "attacks") == ["Walther K4 1d6"]


def test_a_rating_that_is_given_twice_is_imported_twice():
    keys, said = imported("Skills", "Swim 60", "Swim", 40)
    assert sorted(keys["skills"].values()) == [40, 60] and "given twice" in said


def test_a_numbered_column_may_name_a_speciality():
    keys, _ = imported("Combat Style 1", "Spear and Shield", "Combat Style 1 %", 65)
    assert keys["skills"] == {"Combat Style (Spear and Shield)": 65}


def test_a_plus_is_not_added_to_a_base():
    assert "is read as 30 in all" in imported("Stealth", "+30")[1]


def test_a_fillable_sheet_carries_none_of_the_game_masters_columns():
    heads = "game,name,player,muscles,brains,moves,guts,GM Notes"
    file = read_character_file(write("x.csv", f"{heads}\nmayhem,Ada,Sam,50,50,50,50,A traitor\n"))
    source = source_text(file.sheets[0])
    assert "Ada" in source and "traitor" not in source
