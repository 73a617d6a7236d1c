"""`new` and `roll`."""

import tomllib
from pathlib import Path

import pytest
from helpers import GAMES, as_json, game, run, write


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("key", GAMES)
def test_200_random_characters_are_legal_and_varied(key):
    run("new", key, "--random", "--count", 200, "--seed", 1, "-o", "party")
    assert as_json("check", "party") == []
    numbers = {data.split(b"\n[", 1)[1] for data in contents("party").values()}
    assert len(contents("party")) == 200 and len(numbers) > 25


def test_the_same_seed_gives_the_same_characters():
    for folder, seed in (("a", 7), ("b", 7), ("c", 8)):
        run("new", "hunters", "--random", "--count", 3, "--seed", seed, "-o", folder)
    assert contents("a") == contents("b") != contents("c")


@pytest.mark.parametrize("key", GAMES)
def test_a_starter_is_legal_with_any_name(key):
    name = 'Ash/Ember? "\\'
    path = run("new", key, "--name", name).stdout.strip()
    assert path == "characters/ash-ember.toml"
    assert as_json("show", path)["name"].startswith('Ash/Ember? "\\')


def test_new_replaces_nothing():
    write("characters/ADA.toml", "mine")
    assert run("new", "mayhem", "--name", "Ada").stdout.strip() == "characters/ada-2.toml"
    assert "exists" in run("new", "mayhem", "-o", "characters/ADA.toml", status=1).stderr
    assert Path("characters/ADA.toml").read_text() == "mine"


@pytest.mark.parametrize("key", GAMES)
def test_six_pregens_are_six_equipped_people(key):
    run("new", key, "--random", "--count", 6, "--seed", 3, "-o", "party")
    party = [tomllib.loads(data.decode()) for data in contents("party").values()]
    for part in ("name", "description", "gear"):
        assert len({str(one[part]) for one in party}) == 6
    assert all(one.get("weapons") for one in party) == ("weapons" in game(key).fields)
