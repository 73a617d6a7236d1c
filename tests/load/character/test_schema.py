"""The schema accepts what the reader does, and refuses the keys and shapes that it refuses."""

import copy
import re
from functools import cache
from pathlib import Path
from random import Random

import jsonschema
import pytest
import tomli
from helpers import CASES, GAMES, PROJECT, game

from sheetgen.formats.toml_text import value
from sheetgen.load.character.schema import schema
from sheetgen.load.character_files import read_character_file

FILES = [*sorted(PROJECT.glob("characters/*/*.toml")), *sorted(CASES.glob("legal/*.toml"))]
SHAPES = [7, -7, 1.5, True, "", "7%", "3d6", "x", [], ["x"], [[]], {}, {"x": 1}, {"rating": 7}]
# What a schema can tell. It can't tell a rule's verdict, or whether a name or a picture exists.
OF_SHAPE = re.compile("Unknown (key|skill)|is (a list|a table|true|false), but|must be a table")


@pytest.fixture(autouse=True)
def room_for_patterns(monkeypatch):
    monkeypatch.setattr(re, "_MAXCACHE", 5_000)


@cache
def validator(key):
    return jsonschema.Draft7Validator(schema(game(key)))


def errors(data, folder):
    text = "".join(f"{value(key)} = {value(item)}\n" for key, item in data.items())
    problems = read_character_file(folder / "x.toml", text=text).problems if text else []
    return [p.message for p in problems if p.severity == "error" and not p.draftable]


def places(data):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        yield from places(item) if isinstance(item, dict | list) else ()


def test_it_is_a_schema():
    jsonschema.Draft7Validator.check_schema(schema(game("hundred-percent")))


@pytest.mark.parametrize("key", GAMES)
def test_the_schema_and_the_reader_agree(key):
    random = Random(key)
    for path in FILES:
        if (sample := tomli.loads(path.read_text("utf-8"))).get("game") != key:
            continue
        assert validator(key).is_valid(sample), path.name
        assert not validator(key).is_valid(sample | {"geer": []})
        for _ in range(8):
            data = copy.deepcopy(sample)
            holder, at = random.choice([place for place in places(data) if place[1] != "game"])
            if isinstance(holder, dict) and random.random() < 0.3:
                respelt = random.choice([at.upper(), at.replace("_", " "), f"{at}zz"])
                holder[respelt] = holder.pop(at)
            else:
                holder[at] = random.choice(SHAPES)
            found, is_valid = errors(data, path.parent), validator(key).is_valid(data)
            assert is_valid or found, data
            assert not (is_valid and any(map(OF_SHAPE.search, found))), data


@pytest.mark.parametrize(
    "text",
    ['[[npcs]]\nname = "A"\nbody = "3d6"',
     'name = "A"\nadvances = { skill = "Combat", gain = "2" }',
     'name = "A"\n[[advances]]\nattribute = "Body"\ngain = -1\ndate = 2026-01-01',
     'name = "A"\nstatus = "Dead"\ngm = "Was a spy."\nskills.combat = { points = 5, note = "x" }',
     'name = "A"\nweapons = { name = "Gun", stowed = true, gm = "Jams." }',
     'name = "A"\nadvances = [{ found = "Map", gm = "Fake." }, { lost = "Map" }]'],
)  # fmt: skip
def test_other_ways_of_writing(text):
    data = tomli.loads(f'game = "hundred-lite"\n{text}')
    assert not errors(data, Path()) and validator("hundred-lite").is_valid(data)
