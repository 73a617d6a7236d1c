import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from helpers import CASES, edit, run, write

from sheetgen.character.character import Character
from sheetgen.character.stats import work_out
from sheetgen.describe.sheet.account import sheet_account
from sheetgen.describe.sheet.figure import figure
from sheetgen.game.record import Ref
from sheetgen.load.character_files import read_character_file

GAME = "content/deeps/game.toml"


@pytest.fixture(autouse=True)
def campaign(in_an_empty_folder):
    shutil.copytree(Path(__file__).with_name("deeps"), ".", dirs_exist_ok=True)


def stats_of(path="characters/otto.toml"):
    return read_character_file(Path(path)).sheets[0]


def blank_of(stats):
    return work_out(stats.game, Character(name="", place=stats.game.place))


def frames(stats=None, **options):
    account = sheet_account(stats or stats_of(), **options)
    return {frame.names[0]: frame for frame in account.frames}


def texts(slots):
    return [slot.text for slot in slots]


def test_frames_come_in_the_layouts_order_and_the_header_takes_its_own():
    account = sheet_account(stats_of())
    names = [frame.names[0] for frame in account.frames]
    assert names[:8] == ["stats", "skills", "grit", "nerve", "fight", "body", "gear", "fears"]
    assert [(slot.label, slot.text) for slot in account.header] == [
        ("Trade", "Pilot"),
        ("Age", "41"),
    ]
    assert not {"packages", "age", "derived", "history", "creation"} & set(names)
    assert account.status == "Retired"


def test_the_large_number_is_the_one_to_roll_against():
    climb, swim, doom = frames()["skills"].rows
    assert (climb.value.text, climb.columns[0].text, climb.style) == ("42", "14", "raised")
    assert (swim.value.text, swim.columns[0].text) == ("12", "4")
    assert climb.tick.key == "play.marked.climb" and doom.tick is None


def test_what_is_spent_has_its_key_and_its_range():
    found = frames()
    gauges = [
        found["grit"].gauge,
        found["nerve"].gauge,
        found["body"].rows[0].wounds,
        found["ties"].rows[0].gauge,
    ]
    assert [(each.now.key, each.lowest, each.left, each.highest) for each in gauges] == [
        ("current.grit", -3, 4, 12),
        ("current.nerve", 0, 50, 92),
        ("current.body.head", -5, -2, 5),
        ("current.ties.mother", 0, 6, 8),
    ]
    [light] = found["harm"].sets
    assert (light.key, light.ticked, light.count) == ("current.harm.light", 2, 3)


def test_a_pool_that_can_rise_shows_its_start_its_limit_and_its_mark():
    nerve = frames()["nerve"]
    assert (nerve.value.text, nerve.limit.label, nerve.limit.text) == ("45", "Most Nerve", "92")
    assert [(mark.slot.key, mark.value) for mark in nerve.marks] == [("current.panic", 36)]
    assert frames(blank_of(stats_of()))["nerve"].gauge.highest == 94


def test_a_fight_has_its_numbers_in_one_frame():
    rows = frames()["fight"].rows
    assert [(row.name.text, row.value.text) for row in rows] == [("Speed", "10"), ("Swim", "12")]


def test_things_have_a_line_for_each_free_slot_and_no_idle_zeros():
    gear = frames()["gear"]
    assert [texts(row.cells) for row in gear.rows] == [
        ["Torch", "1", "3", ""],
        ["Plate", "3", "", "Swim −2"],
        ["Anchor", "1", "", "Stowed"],
    ]
    assert (gear.empty_lines, gear.takes_more, gear.is_numbered) == (1, False, True)


def test_a_whole_column_of_zeros_is_empty_except_on_a_form():
    edit(GAME, "columns.uses =", 'columns.bulk = { kind = "number" }\ncolumns.uses =')
    for thing in ("Torch", "Plate", "Anchor"):
        edit("characters/otto.toml", f'"{thing}",', f'"{thing}", bulk = 0,')
    assert [row.cells[2].text for row in frames()["gear"].rows] == ["", "", ""]
    assert [row.cells[2].text for row in frames(is_form=True)["gear"].rows] == ["0", "0", "0"]


def test_a_list_has_a_line_for_each_entry_and_a_pick_has_its_own_columns():
    found = frames()
    assert texts(found["fears"].slots) == ["Heights, mostly", "Eels"]
    assert texts(found["charms"].rows[0].cells)[:2] == ["Glow", "Lamps"]


def test_the_history_adds_up_experience():
    history = frames(history=True)["history"]
    assert [row.cells[2].text for row in history.rows] == ["", "+5", "", "−2"]
    assert history.hints[0].text == "5 earned, 2 spent, 3 left."
    assert texts(frames()["experience"].slots) == ["5", "2", "3"]


def test_only_the_game_masters_account_has_a_secret():
    stats = stats_of()
    assert "HUSH" not in json.dumps(asdict(sheet_account(stats, history=True)))
    passages = " ".join(each.text for each in frames(gm=True)["secrets"].passages)
    assert "HUSH2" in passages and "HUSH3" in passages


def test_a_value_that_could_not_be_read_is_left_to_write_in():
    stats = stats_of()
    ratings = {key: own for key, own in stats.character.ratings.items() if key != "might"}
    unread = replace(stats.character, ratings=ratings, unread=frozenset({"might"}), things={})
    found = frames(work_out(stats.game, unread))
    for slot in (found["stats"].rows[0].value, found["grit"].value, found["body"].rows[0].cells[2]):
        assert slot.key and not slot.text


def test_a_games_own_rule_replaces_the_generated_one():
    rules = frames(blank_of(stats_of()))["creation"].rules
    assert [rule.text for rule in rules if rule.title == "Skills"] == ["Take what you **like**."]


def test_a_blank_sheet_has_one_box_for_the_choices_of_many_options():
    inner = "packages.{}.options = ['x', 'y']"
    options = "".join(
        f"[packages.past.options.p{n}]\nraises = {{ climb = 1 }}\n"
        f"{inner.format('keepsake')}\n{inner.format(f'own{n}')}\n"
        for n in range(20)
    )
    edit(GAME, "[picks.charms]", options + "[picks.charms]")
    edit("characters/otto.toml", "age = 41", 'age = 41\npast = "p1"\nkeepsake = "x"\nown1 = "y"')
    found = frames(blank_of(stats_of()))
    keys = [row.value.key for row in found["packages"].rows]
    assert keys == ["past", "keepsake", "play.choices.past"]
    assert any("booklet" in rule.text for rule in found["creation"].rules if rule.title == "Past")


def test_a_reminder_stands_in_the_frame_that_it_explains():
    stats = stats_of(CASES / "legal/dave.toml")
    first, second, third = stats.game.reminders[:3]
    reminders = tuple(
        replace(reminder, beside=Ref(key))
        for reminder, key in [(first, "weapons"), (second, "mind"), (third, "skills")]
    )
    found = frames(replace(stats, game=replace(stats.game, reminders=reminders)))
    assert [hint.title for hint in found["weapons"].hints] == [first.title]
    assert [hint.title for hint in found["mind"].hints] == [second.title]
    assert [rule.title for rule in found["reminders"].rules] == [third.title]  # in three frames


@pytest.mark.parametrize(("setting", "has_odds"), [("", True), ("sheet.odds = false\n", False)])
def test_a_game_may_do_without_odds(setting, has_odds):
    game = (CASES.parent.parent / "content/hundred-lite/game.toml").read_text("utf-8")
    write("content/lite/game.toml", setting + game)
    dave = (CASES / "legal/dave.toml").read_text("utf-8").replace("hundred-lite", "lite")
    [skills] = frames(stats_of(write("characters/dave.toml", dave)))["body"].lists
    assert bool(skills.modes) == bool(skills.rows[0].odds) == has_odds


def test_hit_bands_lie_in_the_order_of_the_roll():
    armor = frames(stats_of(CASES / "legal/hunter.toml"))["armor"]
    head, *_, legs = armor.aims
    assert [band.rolls.text for band in head.bands] == ["1–10", "11–65", "66–80", "81–100"]
    assert [band.name for band in legs.bands] == ["Legs", "Head", "Chest", "Arms"]
    assert [aim.absorbs.text for aim in armor.aims] == ["3", "4", "3", "4"]


def test_the_figure_faces_us_and_is_only_for_a_person():
    labels = {limb.label: limb for limb in figure({"right_arm": "R", "left_arm": "L", "head": "H"})}
    assert labels["R"].x < labels["H"].x < labels["L"].x and labels["H"].y < labels["R"].y
    assert [limb.label for limb in figure({"legs": "20"})].count("20") == 2
    assert figure({"head": "1", "tail": "2"}) == figure({"right": "1"}) == ()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"trade", "age"]', '"trade", "gear"]', '"gear" is not a package or a single value'),
        ("frames.notes.lines = 5", "frames.note.lines = 5", "Did you mean notes?"),
        ("frames.notes.lines = 5", "frames.notes.lines = 0", "0 lines can't be drawn"),
        ("frames.notes.lines = 5", "frames.grit.numbered = true", "can't be numbered"),
        ("frames.notes.lines = 5", "pages = 0", "A sheet needs a page"),
        ('boxes = "uses"', 'boxes = "note"', "is not a column of numbers in gear"),
    ],
)
def test_a_mistake_in_the_sheet_table_is_located(right, wrong, message):
    lines = edit(GAME, right, wrong).read_text("utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if wrong in text)
    said = run("check", "characters/otto.toml", status=1).output
    assert message in said and (f"game.toml:{line}:" in said or wrong == "pages = 0")
