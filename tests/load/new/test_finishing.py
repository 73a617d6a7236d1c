"""Finishing a character that a player has begun."""

import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from helpers import PROJECT, as_json, game, problems, write

from sheetgen.load.game.games import read_game
from sheetgen.load.new.character_text import character_text
from sheetgen.load.new.finishing import finish
from sheetgen.problems import Failure

EXAMPLES = [
    PROJECT / f"characters/{name}.toml"
    for name in (
        "hack100/bram", "hundred-lite/ingrid", "hundred-percent/perpetua", "hunters/odalys",
        "mayhem/roxy", "open-d100/pell", "open-horror/dee",
    )
]  # fmt: skip


def finished(key, keys, seed=1):
    """The finished keys, and the values that `show` finds in their file, which must be legal."""
    own, before = game(key), deepcopy(keys)
    result = finish(own, keys, Random(seed))
    assert keys == before
    path = write("finished.toml", character_text(own, result))
    assert problems(path) == []
    return result, as_json("show", path)["values"]


def creation_keys(path):
    keys = tomllib.loads(path.read_text("utf-8"))
    return {key: value for key, value in keys.items() if key != "portrait"}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_finished_character_keeps_every_number(path):
    keys = creation_keys(path)
    result, values = finished(keys["game"], keys)
    if not game(keys["game"]).random.points:  # those are spent on skills that were left out
        assert as_json("show", path)["values"].items() <= values.items()
    ratings = game(keys["game"]).ratings
    assert all(result[key] == value for key, value in keys.items() if key not in ratings)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_any_part_of_a_legal_character_can_be_finished(path):
    keys, random = creation_keys(path), Random(path.stem)
    own = game(keys["game"])
    for later in ("advances", "current"):
        keys.pop(later, None)
    # The first group stays, since the others' bases and caps rest on it.
    for group in list(own.ratings)[1:]:
        keys[group] = {k: v for k, v in keys.get(group, {}).items() if random.random() < 0.5}
    _, values = finished(own.id, keys)
    for group in own.ratings:
        for key, value in keys.get(group, {}).items():
            assert not (key in values and isinstance(value, int)) or values[key] >= value


def test_what_was_chosen_is_kept_however_it_is_spelt():
    keys = {
        "Name": "Ash",
        "Career": "thief",
        "characteristics": {"STR": 4, "Dexterity": 18},
        "skills": {"Stealth": {"points": 40, "note": "rooftops"}, "Combat Style (Garrotte)": 40},
        "weapons": ["Whip"],
        "gear": [],
        "gm": "Is the heir.",
    }
    result, values = finished("open-d100", keys)
    assert (result["name"], result["weapons"], result["gm"]) == ("Ash", ["Whip"], "Is the heir.")
    assert (values["str"], values["dex"]) == (4, 18)
    assert result["skills"]["stealth"] == {"points": 40, "note": "rooftops"}
    assert sum(name.startswith("Combat Style") for name in result["skills"]) == 1
    assert "Lockpicks" in result["gear"]


@pytest.mark.parametrize("archetype", ["Artist", "Researcher"])
def test_an_investigator_gets_the_bonds_that_are_lacking(archetype):
    keys = {"archetype": archetype, "upbringing": "Very Harsh", "bonds": {"Mum": {"points": 0}}}
    result, _ = finished("open-horror", keys)
    assert "Mum" in result["bonds"]


def test_what_is_left_to_chance_makes_room_for_what_was_chosen():
    _, values = finished("hundred-lite", {"skills": {"combat": 90, "sense": 45}})
    assert values["body"] >= values["combat"] == 90 and values["mind"] >= 45
    result, _ = finished("open-d100", {"skills": {"lockpicking": {"points": 30}}})
    assert result["career"] == "Thief"


def test_an_option_is_chosen_to_suit_the_ratings():
    write("content/long-haul/game.toml", (PROJECT / "tests/games/long-haul/game.toml").read_bytes())
    own = read_game(Path("content/long-haul"))
    for seed in range(6):
        keys = {"traits": {"frame": 4, "reflex": 8, "mind": 8}, "birth": "Dockside"}
        assert finish(own, keys, Random(seed))["service"] == "Trader"  # the Navy needs a frame of 6
    assert finish(own, {"post": "Gunner"}, Random(0))["service"] == "Navy"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"attributes": {"body": 90, "mind": 90}}, "31 too many"),
        ({"skills": {"swordplay": 10}}, "swordplay"),
        ({"talents": ["Combat (A)", "Combat (B)", "Combat (C)"]}, "Talents"),
    ],
)
def test_what_cannot_be_made_legal_is_said(keys, words):
    with pytest.raises(Failure) as failure:
        finish(game("hundred-lite"), keys, Random(1))
    assert any(words in problem.message for problem in failure.value.problems)


def test_a_file_has_every_key_and_its_log_last():
    keys = {
        "advances": [{"skill": "Swim", "gain": 2}, {"found": "Rope"}],
        "name": 'A "B"\n[c]',
        "resources": 3,
        "current": {"sanity": 40},
        "skills": {"Art (Ink # Wash)": {"points": 20}},
    }
    text = character_text(game("open-horror"), keys)
    assert keys.items() <= tomllib.loads(text).items()
    assert text.endswith('[[advances]]\nfound = "Rope"\n')
