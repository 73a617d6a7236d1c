"""Two games of other shapes than the bundled ones, through every command."""

import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import PROJECT, as_json, problems, run, text, write

from sheetgen.documents.book.read.rulebook import read_rulebook
from sheetgen.load.game.games import read_game
from sheetgen.problems import Report

JUNO = """game = "long-haul"
name = "Juno"
birth = "Shipborn"
youth = "Hull Rat"
service = "Navy"
post = "Coxswain"
quirks = ["Bad Knee", "Steady Hands"]
traits = { frame = 6, reflex = 8, mind = 6 }
skills = { shoot = 45, brawl = 32 }
"""
WICK = """game = "ten-things"
name = "Wick"
background = "Gate Guard"
years = 19
gear = ["Lantern", { name = "Candle", count = 5 }]
abilities = { might = 12, grace = 9, wit = 10 }
"""


@pytest.fixture(autouse=True)
def games(in_an_empty_folder):
    shutil.copytree(PROJECT / "tests/games", "content", ignore=shutil.ignore_patterns("percentile"))


def test_a_life_path_stacks_and_is_cut_to_its_cap():
    values = as_json("show", write("juno.toml", JUNO))["values"]
    expected = {"drift": 50, "helm": 25, "shoot": 50, "pace": 5, "hull": 12}
    assert expected.items() <= values.items()
    assert "surgery" not in values


def test_gear_fills_slots_and_changes_numbers():
    values = as_json("show", write("wick.toml", WICK))["values"]
    assert {"grace": 8, "guard": 4, "light": 3, "grit": 6}.items() <= values.items()


@pytest.mark.parametrize(
    ("who", "old", "new", "words"),
    [
        (JUNO, '"Bad Knee", ', "", "too few points"),
        (JUNO, '"Bad Knee", "Steady Hands"', '"Bad Knee"', "10"),
        (JUNO, 'post = "Coxswain"', "", "post"),
        (JUNO, '"Hull Rat"', '"Scholarship"', "Mind"),
        (JUNO, "reflex = 8, mind = 6", "reflex = 9, mind = 5", "Reflex"),
        (WICK, "count = 5", "count = 6", "10"),
        (WICK, "might = 12", "might = 9", "Might"),
        (WICK, "wit = 10", "wit = 17", "Great wit"),
        (WICK, "years = 19", "years = 13", "14"),
    ],
)
def test_each_broken_rule_is_one_problem(who, old, new, words):
    [(_, message)] = problems(write("one.toml", who.replace(old, new)))
    assert words in message


def test_an_advance_sees_the_character():
    path = write("juno.toml", JUNO)
    run("advance", path, "shoot", "brawl", "--roll", 40, "--roll", 26)
    values = as_json("show", path)["values"]
    assert (values["shoot"], values["brawl"]) == (53, 33)


@pytest.mark.parametrize(
    ("key", "who", "on_sheet", "on_blank", "in_rules"),
    [
        ("long-haul", JUNO, ["coxswain", "mother’s suit", "bad knee"], "hull rat", "in debt"),
        ("ten-things", WICK, ["gate guard", "halberd", "candle"], "eel catcher", "a goose"),
    ],
    ids=["long-haul", "ten-things"],
)
def test_every_command(key, who, on_sheet, on_blank, in_rules):
    write("characters/one.toml", who)
    run("new", key, "--random", "--count", 12, "--seed", 1, "-o", "party")
    run("new", key, "--npc", "--random", "--count", 2, "--seed", 1)
    assert as_json("check", "content", "party", "characters") == []
    assert run("odds", key, 12).stdout and "properties" in run("schema", key).stdout
    npc = tomllib.loads(Path("characters/npcs.toml").read_text("utf-8"))["npc"][0]
    assert "years" not in npc
    for command, wanted in [
        ("sheet characters/one.toml", on_sheet),
        (f"sheet --blank {key}", [on_blank]),
        ("screen characters/one.toml", [tomllib.loads(who)["name"]]),
        ("cards characters/npcs.toml", [npc["name"]]),
    ]:
        run(*command.split(), "-o", "out.pdf")
        printed = text("out.pdf").lower()
        assert [words for words in wanted if words.lower() not in printed] == []
    book = read_rulebook(read_game(Path("content", key)), Report())
    assert in_rules in " ".join(words for c in book.chapters for words in c.tree.itertext()).lower()
