from random import Random

import pytest
from helpers import write

from sheetgen.character.advancing import Method
from sheetgen.load.editing.evening import Evening, end_evening
from sheetgen.load.entries.checking import check_character
from sheetgen.load.game.games import read_game
from sheetgen.problems import Failure

RULES = """
format = 1
name = "Lamps"
[ratings.stats.list]
will = {}
[ratings.skills]
base = 10
max = 60
[ratings.skills.list]
climb = {}
lore = { specialised = true, learned = true }
[derived]
nerve = { formula = "will * 5", short = "NV" }
limit = { formula = "nerve - will" }
luck = { formula = 3 }
[pools.nerve]
marks.limit = { reset = "nerve - will" }
[pools.luck]
rest = 2
[tracks.wounds]
boxes = { minor = 3, grave = 1 }
rest = 1
[tracks.silver]
[fields.fears]
kind = "list"
[fields.coins]
kind = "number"
default = 5
[fields.weapons]
columns.damage = "dice"
[checks.roll]
dice = "d100"
outcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, { name = "miss" }]
[improvement]
of = "skills"
gain = "1d4"
[experience]
improve = 1
learn = 3
"""
ADA = {"game": "lamps", "name": "Ada", "gear": ["Rope"], "stats": {"will": 10}}


@pytest.fixture
def after():
    """Return a function that gives Ada, with any more keys, an evening."""
    game = read_game(write("content/lamps/game.toml", RULES).parent)

    def end(keys=None, **happened):
        ended = end_evening(game, ADA | (keys or {}), Evening(**happened), Random(1))
        return ended.keys, ended.said, check_character(game, ended.keys).stats

    return end


def test_a_pool_is_set_under_any_name_and_its_mark_follows(after):
    keys, said, _ = after({"Current": {"NV": 45}}, settings=["nerve-=4", "nv -= 2"], note="A ghost")
    assert keys["Current"] == {"NV": 39, "limit": 29}
    assert said == ["Nerve −4 (41)", "Nerve −2 (39)", "Limit −11 (29)"]
    assert keys["advances"] == [{"event": ", ".join(said), "note": "A ghost"}]


@pytest.mark.parametrize(
    ("setting", "current"),
    [
        ("luck=1", {"luck": 1}),
        ("luck-=9", {"luck": 0}),
        ("luck=full", {}),
        ("luck-=1W1", {"luck": 1}),
        ("minor+=5", {"luck": 2, "wounds": {"minor": 3}}),
        ("silver=12 and a ring", {"luck": 2, "silver": "12 and a ring"}),
        ("silver+=7", {"luck": 2, "silver": 7}),
    ],
)
def test_settings(after, setting, current):
    assert after({"current": {"luck": 2}}, settings=[setting])[0]["current"] == current


def test_a_games_own_fields_are_set(after):
    settings = ["fears+=Moths", "fears-=the dark", "coins+=2"]
    keys, said, _ = after({"Fears": "The Dark"}, settings=settings)
    assert (keys["Fears"], keys["coins"]) == (["Moths"], 7)
    assert said == ["Fears: +Moths", "Fears: −the dark", "Coins +2 (7)"]


def test_a_rest_follows_the_games_rule(after):
    current = {"luck": 0, "nerve": 45, "wounds": {"minor": 2}}
    assert after({"current": current}, rests=1)[0]["current"]["luck"] == 2
    assert after({"current": current}, rests=2)[0] == ADA | {"current": {"nerve": 45}}


def test_finds_and_losses(after):
    _, _, stats = after(found=["Lantern", "Gaff 1d6"], lost=["rope"])
    assert stats.character.gear == ("Lantern",)
    assert [weapon.name for weapon in stats.character.things["weapons"]] == ["Gaff"]


def test_experience_pays_for_rolls_and_new_skills_but_not_for_gifts(after):
    keys, said, _ = after(experience="will / 2", ratings=["climb", "Lore (Bees)"], method=Method())
    assert said[-1] == "Experience: 1 left"
    _, _, stats = after(keys, ratings=["climb"], method=Method(gains=[9], no_roll=True))
    assert stats.experience == (5, 4, 1) and stats.lines["lore_bees"].value == 10


def test_a_roll_that_gains_nothing_is_still_paid_for(after):
    _, said, stats = after({"skills": {"climb": 60}}, experience=1, ratings=["climb"])
    assert "at its maximum" in said[1] and stats.experience.left == 0


def test_a_status_is_set_and_taken_back(after):
    keys, _, stats = after(status="dead")
    assert stats.character.status == "dead"
    assert "status" not in after(keys, status="active")[0]


@pytest.mark.parametrize(
    ("happened", "words"),
    [
        ({"lost": ["Rop"]}, "Did you mean Rope?"),
        ({"settings": ["lukc=1"]}, "Did you mean Luck?"),
        ({"settings": ["wounds=1"]}, "Minor, Grave"),
        ({"settings": ["luck"]}, "sets nothing"),
        ({"settings": ["luck=lots"]}, "not a number or dice"),
        ({"experience": 1, "ratings": ["Lore (Bees)"]}, "has spent 3"),
        ({"ratings": ["climb"], "method": Method(rolls=[5])}, "no roll"),
    ],
)
def test_what_cannot_be_done(after, happened, words):
    with pytest.raises(Failure, match=words):
        after(**happened)
