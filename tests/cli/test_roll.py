"""`roll`."""

from collections import Counter

import pytest
from helpers import PROJECT, as_json, run

TEN_THINGS = PROJECT / "tests/games/ten-things"


def test_dice_add_up_from_their_faces():
    for roll in as_json("roll", "4d6kh3", "+", "30d10", "-2", "--count", 20):
        [four, thirty] = roll["faces"]
        assert (len(four), len(thirty)) == (4, 30)
        assert roll["roll"] == sum(four) - min(four) + sum(thirty) - 2


def test_a_seed_repeats_the_rolls():
    first, again, other = (run("roll", "3d100", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other


def test_each_roll_finds_its_row():
    rolls = as_json("roll", "open-d100", "Hit", "Location", "--count", 300, "--seed", 1)
    parts = ["Right leg", "Left leg", "Abdomen", "Chest", "Right arm", "Left arm", "Head"]
    assert {r["roll"]: r["result"] for r in rolls} == {n + 1: parts[n // 3] for n in range(20)}


def test_two_dice_favour_the_middle():
    rolls = as_json("roll", TEN_THINGS, "omen", "--count", 800, "--seed", 1)
    assert 450 < Counter(roll["result"] for roll in rolls)["Followed by a goose"] < 550


def test_a_game_alone_lists_its_tables_and_rolled_packages():
    assert as_json("roll", TEN_THINGS) == {"omen": "2d4", "trinket": "d4", "background": "d4"}
    said = run("roll", TEN_THINGS, "background", "--count", 30, "--seed", 1).stdout
    assert "3: Eel Catcher\n" in said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("2d6 + str", "only dice and numbers"),
        ("0d6", "at least one die"),
        ("999999999d6", "limit"),
        ("d6 / 2", "how it rounds"),
        ("mayhem", "no table"),
        ("d20-modern loot", "no game"),
        ("open-d100 hit_loaction", "Did you mean hit_location?"),
    ],
)
def test_what_cannot_be_rolled(words, message):
    assert message in run("roll", *words.split(), status=2).stderr
