from pathlib import Path

import tomli
from helpers import PROJECT, game, run, write
from PIL import Image

from sheetgen.formats.forms import TICK, FormField
from sheetgen.load.game.games import read_game
from sheetgen.load.importing.forms import FilledSheet

PARTY = """Timestamp,Character name,Body,Mind,Will,First-Aid,Athletics,Gear,Talents,Weapons,Portrait
2026-03-01,Zoë,50,50,50,,30,"Rope, Tin (big, red)",Combat (Knives),"Knife 1d10 Body, old",z.png
2026-03-02,Zoe,90,90,90,,,,,,
"""


def keys(path):
    return tomli.loads(Path(path).read_text("utf-8"))


def test_a_spreadsheet_gives_a_file_for_each_and_replaces_none():
    write("in/party.csv", PARTY)
    Image.new("RGB", (9, 9)).save("in/z.png")
    mine = write("characters/Zoe.toml", "# mine")
    said = run("import", "in/party.csv", "--game", "hundred-lite", status=1)
    assert said.stdout.split() == [str(Path("characters", f"zoe-{n}.toml")) for n in (2, 3)]
    assert "zoe-3.toml" in said.stderr and "Attributes total 270" in said.stderr
    assert keys("characters/zoe-2.toml") == {
        "game": "hundred-lite", "name": "Zoë", "gear": ["Rope", "Tin (big, red)"],
        "talents": ["Combat (Knives)"], "weapons": ["Knife 1d10 Body, old"],
        "portrait": "../in/z.png", "gm": "Timestamp: 2026-03-01",
        "attributes": {"body": 50, "mind": 50, "will": 50}, "skills": {"athletics": 30},
    }  # fmt: skip
    again = run("import", "in/party.csv", "--game", "hundred-lite", status=1)
    assert again.stdout.count("imported before") == 2
    assert mine.read_text() == "# mine" and len([*mine.parent.iterdir()]) == 3


def test_a_slip_in_a_worked_out_value_is_pointed_out():
    abilities = [*game("hack100").ratings["abilities"].list]
    write("x.csv", f"game,name,health,{','.join(abilities)}\nhack100,A,99{',30' * len(abilities)}")
    said = run("import", "x.csv", status=None)
    assert "Health was given as 99" in said.stderr and "health" not in keys("characters/a.toml")


def test_what_cannot_be_imported():
    for name, content, words in [
        ("x.pdf", "text", "damaged"),
        ("x.toml", "a = 1", "reads .pdf"),
        ("x.csv", "Item,Text\nA,B", "no characters"),
        ("y.csv", "Name,Body\nA,1", "--game"),
    ]:
        assert words in run("import", write(name, content), status=1).stderr
    assert not Path("characters").exists()


def filled(source, key="hundred-lite", **fields):
    """Each field is its value, or what was printed and its value."""
    pairs = {name: pair if type(pair) is tuple else ("", pair) for name, pair in fields.items()}
    form = {
        name.replace("__", "."): FormField(now, printed, name.title())
        for name, (printed, now) in pairs.items()
    }
    return FilledSheet(game(key), source).read(form)


def test_what_has_no_key_goes_into_the_notes_as_text():
    found = filled({}, name="007", notes="2*3*4 <b>", play__x=TICK, odd="y", skills__1__rating="9")
    assert found["name"] == "007"
    assert found["notes"] == "2\\*3\\*4 \\<b>\n\nPlay__X\nOdd: y\nSkills__1__Rating: 9"


def test_rows_are_known_by_their_names():
    source = {"weapons": ["Axe 1d10 Body", {"name": "Bow", "damage": "1d6 + body / 10"}, "Old 1d4"]}
    found = filled(
        source,
        weapons__1__name=("Gift", "Gift"),
        weapons__2__name=("Axe", "Axe"),
        weapons__2__damage=("1d10", "2d10"),
        weapons__2__harms=("Body", "Body"),
        weapons__3__name=("Bow", "Longbow"),
        weapons__3__damage=("1d6 + 5", "1d6 + 5"),
        weapons__4__name=("Old", ""),
        weapons__5__name="New",
    )
    assert found["weapons"] == [
        {"name": "Axe", "damage": "2d10", "harms": "Body"},
        {"name": "Longbow", "damage": "1d6 + body / 10"},
        "New",
    ]


def test_gifts_are_not_taken_twice_and_notes_keep_their_markdown():
    source = {"gear": ["Rope", "Lamp"], "notes": "**Wanted** ![](a.png)"}
    gear = {
        "gear__1": ("Gift", "Gift"),
        "gear__2": ("Rope", "Rope"),
        "gear__3": ("Lamp", "Oil\nMap"),
    }
    assert filled(source, **gear, notes=("Wanted", "Wanted\nOwes 5")) == {
        "gear": ["Rope", "Oil", "Map"],
        "notes": "**Wanted** ![](a.png)\n\nOwes 5",
    }
    assert filled(source, notes=("Wanted", "Pardoned"))["notes"] == "![](a.png)\n\nPardoned"


def test_a_pick_gained_in_play_is_an_advance():
    found = filled({"talents": ["A (b)"]}, talents__1__name="Knives", talents__1__skill="Combat")
    assert found == {"talents": ["A (b)"], "advances": [{"talent": "Combat (Knives)"}]}


def test_a_dash_is_no_rating_and_a_pool_may_be_out_of_its_maximum():
    found = filled({}, skills__presence="–", skills__combat="9", current__body="30 / 45")
    assert found == {"skills": {"combat": 9}, "current": {"body": 30}}


def test_pc_may_stand_over_the_names():
    party = write("a.csv", "Player,PC,Body\nSam,Bob,50")
    run("import", party, "--game", "hundred-lite", status=1)
    assert keys("characters/bob.toml")["player"] == "Sam"


WEN = {
    "name": "Wen", "weapons": ["Bow", "Spear"],
    "characteristics": dict.fromkeys(["str", "con", "siz", "dex", "int", "pow", "cha"], 13),
}  # fmt: skip


def test_a_weapon_that_is_renamed_or_moved_keeps_its_formula():
    printed, formula = "1d8 + 1d2 + 1", "1d8 + 1 + damage_modifier"
    renamed = {"weapons__2__name": ("Spear", "Pin"), "weapons__2__damage": (printed, printed)}
    assert filled(WEN, "open-d100", **renamed)["weapons"][1] == {"name": "Pin", "damage": formula}
    moved = {"weapons__2__name": ("Spear", ""), "weapons__2__damage": (printed, "")}
    moved |= {"weapons__3__name": "Spear", "weapons__3__damage": printed}
    assert filled(WEN, "open-d100", **moved)["weapons"][1] == "Spear"


def test_a_new_weapon_takes_no_note_from_two_that_share_a_name():
    source = {"name": "A", "weapons": ["Dagger", {"name": "Dagger", "note": "silver"}]}
    found = filled(
        source, "open-d100", weapons__1__name=("Dagger", "Dagger"), weapons__1__note="",
        weapons__2__name=("Dagger", "Dagger"), weapons__2__note=("silver", "silver"),
        weapons__3__name="Club", weapons__3__note="",
    )  # fmt: skip
    assert found["weapons"] == ["Dagger", {"name": "Dagger", "note": "silver"}, "Club"]


def test_a_rating_on_a_spare_line_of_ones_own_sheet_is_an_advance():
    found = filled(
        WEN, "open-d100", skills__1__name="Lockpicking", skills__1__rating="28%",
        skills__2__name="Stelth", skills__2__rating="70",
        passions__1__name="Love (Anna)", passions__1__rating="55",
        skills__3__name="Lore (Bees)", skills__3__rating="30",
    )  # fmt: skip
    assert found["advances"] == [
        {"skill": "Lockpicking", "gain": 2},
        {"skill": "Stelth", "gain": "up to 70"},
        {"skill": "Lore (Bees)", "gain": 4, "new": True},
        {"passion": "Love (Anna)", "gain": 55},
    ]
    assert not found["skills"] and not found["passions"]


def test_numbered_columns_and_sums_that_cannot_be_checked():
    write("x.csv", "game,name,Talent 1,Talent 2\nhundred-lite,Ro,Control (Boats),Sense (Rain)")
    write("y.csv", "game,name,health,strenth\nhack100,Od,12,x")
    said = run("import", "x.csv", "y.csv", status=1)
    assert keys("characters/ro.toml")["talents"] == ["Control (Boats)", "Sense (Rain)"]
    assert "health = 12" in said.stderr


def test_damage_that_is_only_copied_from_the_rules_is_not_kept():
    ratings = {f"characteristics__{key}": "13" for key in WEN["characteristics"]}
    row = {"weapons__1__name": "Spear", "weapons__2__name": "Spear", "weapons__2__damage": "2d8"}
    found = filled({}, "open-d100", **ratings, **row, weapons__1__damage="1d8+1+1d2")
    assert found["weapons"] == ["Spear", {"name": "Spear", "damage": "2d8"}]


def test_a_row_is_known_under_its_label():
    write("sheetgen.toml", '[labels]\nSpear = "Speer"\nBow = "Bogen"')
    form = {
        "weapons.1.name": FormField("", "Bogen", ""),
        "weapons.2.name": FormField("Speer", "Speer", ""),
        "weapons.2.ap_hp": FormField("4/2", "4/5", ""),
    }
    german = read_game(PROJECT / "content/open-d100", start=Path.cwd())
    assert FilledSheet(german, WEN).read(form)["weapons"] == [{"name": "Spear", "ap_hp": "4/2"}]


def test_the_same_character_twice_in_one_run_is_one_file():
    files = (write(name, "game,name\nhack100,Sam") for name in ("sam.csv", "sam (1).csv"))
    assert "imported before" in run("import", *files, status=1).stdout
    assert len([*Path("characters").iterdir()]) == 1


def test_what_was_found_or_picked_is_changed_through_the_log():
    log = [{"lost": "Rope"}, {"found": "Key"}, {"found": {"weapons": "Gaff 1d6"}}]
    source = {"name": "A", "gear": ["Rope"], "talents": ["Control (Boats)"], "advances": log}
    found = filled(
        source, gear__1=("Key", "Map"), talents__1__name=("Boats", ""),
        weapons__1__name=("Gaff", "Gaff"), weapons__1__damage=("1d6", "1d8"),
    )  # fmt: skip
    assert (found["gear"], found["talents"]) == (["Rope", "Map"], ["Control (Boats)"])
    assert found["advances"][3:] == [
        {"lost": "Key"},
        {"lost": "Boats"},
        {"lost": "Gaff"},
        {"found": {"weapons": {"name": "Gaff", "damage": "1d8"}}},
    ]
