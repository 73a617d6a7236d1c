"""What a game's packages, rows and slots, and a campaign's wounds and rulings, put on a sheet."""

from pathlib import Path

import pypdf
import pypdfium2
import pytest
from helpers import run, write

from sheetgen.documents.sheet.contents import frames_of
from sheetgen.load.character_files import read_character_file
from sheetgen.load.settings import Settings
from sheetgen.problems import Report
from sheetgen.render.context import Context

GAME = """
format = 1
name = "Deeps"
ratings.stats = { list = ["might", "wits"], rolled = false }
ratings.skills = { base = 5, open = true, list = ["climb", "swim"] }
derived.grit = "might"
pools.grit = {}
tracks.harm.boxes = { light = 3 }
packages.trade.options.pilot = { about = "Knows every shoal." }
fields.calling = { kind = "choice", options = { thief = "Takes things" } }
fields.gear = { slots = 6, columns.slots = { kind = "number", default = 1 } }

[fields.body]
columns = { d6 = "text", points = "formula" }
rows = { head = { d6 = "6", points = "might - 7" }, left_leg = { d6 = "1–5", points = "might" } }

[checks.roll]
dice = "d100"
modes.normal.target = "target * 3"
outcomes = [{ name = "success", when = "roll <= target", succeeds = true }, { name = "failure" }]
"""
OTTO = """
game = "deeps"
name = "Otto"
trade = "Pilot"
calling = "thief"
gear = ["Rope", { name = "Plate", slots = 3, adds = { swim = -2 } }]
stats = { might = 12, wits = 9 }
skills = { climb = 15 }
current = { grit = 4, harm = { light = 2 }, body = { head = 1 } }
exceptions = [{ rating = "might", reason = "Giant’s blood" }]
advances = [{ rating = "climb", gain = -1, note = "Fell off the tower" }]
"""


@pytest.fixture
def otto():
    write("content/deeps/game.toml", GAME)
    return write("characters/otto.toml", OTTO)


@pytest.fixture
def frames(otto):
    [sheet] = read_character_file(otto).sheets
    context = Context(home=Path(), settings=Settings(), place=sheet.character.place)
    return {frame.keys[0]: frame for frame in frames_of(context, sheet, Report())}


def test_the_large_number_is_the_one_to_roll_against(frames):
    climb, swim = frames["skills"].entries
    assert (climb.value.text, climb.columns[0].text, climb.style) == ("42", "14", "raised")
    assert (swim.value.text, swim.columns[0].text, swim.style) == ("9", "3", "")


def test_what_is_spent_is_marked(frames):
    assert (frames["grit"].count, frames["grit"].left) == (12, 4)
    assert [bool(box.text) for box in frames["harm"].sets[0][1]] == [True, True, False]
    assert frames["body"].tracks == [(5, 1), (12, 12)]
    assert [limb.label for limb in frames["body"].limbs if limb.label] == ["6", "1–5"]


def test_a_list_has_a_line_for_each_free_slot(frames):
    assert [row[0].text for row in frames["gear"].rows] == ["Rope", "Plate", "", ""]
    assert not frames["gear"].takes_more and "history" not in frames


def test_all_of_it_is_printed(otto):
    run("sheet", otto, "--history", "-o", "out.pdf")
    pages = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument("out.pdf"))
    said = " ".join(" ".join(pages).split())
    for words in ("Knows every shoal.", "Takes things", "Swim −2", "4 of 6", "Giant’s blood"):
        assert words in said
    assert "Climb −1 Fell off the tower" in said


def test_a_blank_form_names_it_all(otto):
    run("sheet", "--blank", "deeps", "--fillable", "-o", "out.pdf")
    names = set(map(str.lower, pypdf.PdfReader("out.pdf").get_fields()))
    assert {"trade", "calling", "skills.climb", "skills.1.rating", "gear.6.slots"} <= names
    assert {"current.body.head", "derived.body.head.points", "current.harm.light.3"} <= names
    assert "gear.7.name" not in names
