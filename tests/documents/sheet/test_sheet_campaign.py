"""What a game's packages, rows and slots, and a campaign's wounds and rulings, put on a sheet."""

import pypdf
import pypdfium2
import pytest
from helpers import run, write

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
