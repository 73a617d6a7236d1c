"""Games that we haven't seen, house rules, and the README's character."""

import re
from pathlib import Path

import pytest
from helpers import (
    DAVE,
    PROJECT,
    as_json,
    edit,
    only_problem,
    pages,
    problems,
    proof,
    run,
    text,
    write,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.documents.book.read.rulebook import read_rulebook
from sheetgen.load.game.games import read_game
from sheetgen.problems import Report
from sheetgen.queries.game_check import game_problems

GAME = "content/percentile/game.toml"
PERCENTILE = (PROJECT / "tests/games/percentile/game.toml").read_text("utf-8")
INES = """game = "percentile"
name = "Ines"
weapons = [{ name = "Club", skill = "Brawl", damage = "1d8 + damage_bonus" }]
characteristics = { str = 70, con = 50, siz = 65, dex = 55, int = 40, edu = 60 }
[skills]
"Language (French)" = 41
"Science (Botany)" = 20
"""


@pytest.fixture(autouse=True)
def percentile(in_an_empty_folder):
    write(GAME, PERCENTILE)


def chapters(key):
    book = read_rulebook(read_game(Path("content", key)), Report())
    return " ".join(" ".join(c.tree.itertext()) for c in book.chapters)


def test_values():
    shown = as_json("show", write("ines.toml", INES))
    expected = {
        "hit_points": 11,
        "major_wound": 6,
        "damage_bonus": "+1d4",
        "dodge": 27,
        "language_french": 41,
    }
    assert expected.items() <= shown["values"].items()
    assert {t["label"]: t["target"] for t in shown["targets"]}["Language (French) (Fifth)"] == 8


@pytest.mark.parametrize(("siz", "bonus"), [(44, "-1"), (45, "0"), (84, "0"), (85, "1d4")])
def test_a_tables_row_includes_its_bound(siz, bonus):
    ines = INES.replace("str = 70", "str = 40").replace("siz = 65", f"siz = {siz}")
    found = as_json("show", write("ines.toml", ines))["values"]["damage_bonus"]
    assert str(found).lstrip("+") == bonus


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("= 20\n", "= 20\nclimb = 60\n", ""),
        ("= 20\n", "= 60\n", ""),
        ("= 20\n", "= 20\nclimb = 61\n", "lower Climb by 1"),
        ("= 20\n", "= 10\n", "10 of its 60 points left"),
        ("= 20\n", "= 0\nclimb = 80\n", "Move 20 points from Climb"),
    ],
)
def test_overlapping_budgets(old, new, words):
    found = problems(write("ines.toml", INES.replace(old, new)))
    assert [words in message for _, message in found] == [True] * bool(words)


def test_other_dice():
    rows = as_json("odds", "percentile", 11, "--check", "save")
    assert [row["outcomes"]["pass"] for row in rows] == ["1/2", "3/4"]


def test_it_prints_with_no_templates_of_its_own():
    run("sheet", write("ines.toml", INES), "-o", "ines.pdf")
    assert "1d8 + 1d4" in text("ines.pdf") and len(pages("ines.pdf")) == 1
    proof("ines.pdf", 8)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("floor(dex / 2)", "floor(dexx / 2)", "Did you mean dex?"),
        ("floor(dex / 2)", "dex / 2", "how it rounds"),
        ("ceil(hit_points / 2)", "major_wound + 1", "cycle"),
        ("exact = false", "exactt = false", "Did you mean exact?"),
        ('on = "skills"', 'on = "skils"', "Did you mean skills?"),
        ('dice = "d20"', 'dice = "9999d9999"', "limit"),
        ("format = 1", "format = 2", "Upgrade sheetgen"),
        ('name = "Percentile"', 'name = "P"\naccent = "red; } body { x"', "colour"),
    ],
)
def test_a_mistake_in_a_game_is_located(old, new, words):
    line, message = only_problem(edit(GAME, old, new).parent)
    assert words in message
    assert new.split("\n")[-1] in Path(GAME).read_text().split("\n")[line - 1]


def test_check_runs_the_examples():
    assert (
        "not the expected +1d6" in only_problem(edit(GAME, 'expect = "+1d4"', 'expect = "+1d6"'))[1]
    )


@settings(max_examples=25)
@given(st.data())
def test_any_change_to_a_game_gives_no_traceback(data):
    lines = PERCENTILE.splitlines()
    index = data.draw(st.integers(0, len(lines) - 1))
    value = data.draw(
        st.sampled_from(['""', "0", "-3", "[]", "{}", '"x"', "true", '"1 // 0"', "\"'a'\"", "[{}]"])
    )
    lines[index] = f"{lines[index].partition('=')[0]}= {value}" if "=" in lines[index] else ""
    write(GAME, "\n".join(lines))
    assert all(problem.place.line >= 1 for problem in game_problems(Path(GAME).parent))


def test_one_change_to_a_fork_reaches_everything():
    run("fork", "hundred-lite", "house")
    edit("content/house/game.toml", "budget = 400", "budget = 450")
    edit("content/house/game.toml", "subterfuge = {", 'occult = { under = "mind" }\nsubterfuge = {')
    edit(
        "content/house/game.toml",
        'also = "swap_digits(roll)", keep = "worse"',
        'target = "target - 20"',
    )
    edit(
        "content/house/game.toml",
        'expect = { outcome = "fumble", roll = 70 }',
        'expect = "failure"',
    )
    path = write("dave.toml", DAVE.replace("hundred-lite", "house"))
    assert "Spend 50 more" in only_problem(path)[1]
    assert as_json("show", edit(path, "sense =", "occult = 50\nsense ="))["values"]["occult"] == 50
    run("sheet", "--blank", "house", "-o", "blank.pdf")
    for printed in (text("blank.pdf"), chapters("house")):
        assert "Occult" in printed and "450" in printed and not re.search(r"\b400\b", printed)
    assert "thirteen" in printed and len(pages("blank.pdf")) == 1
    assert as_json("odds", "house", 50)[2]["outcomes"]["critical"] == "3/100"
    assert "exists already" in run("fork", "mayhem", "House", status=1).stderr


def test_the_readmes_character_and_its_error():
    readme = (PROJECT / "README.md").read_text("utf-8")
    path = write("characters/ada.toml", re.search(r"(?s)```toml\n(.*?)```", readme)[1])
    assert problems(path) == []
    output = run("check", edit(path, "athletics = 45", "athletics = 50"), status=1).stdout
    assert output.splitlines()[-1] in readme


def test_every_rating_and_talent_reaches_the_sheet():
    groups = """[ratings]
top.list = ["body"]
middle.list.combat = { under = "body" }
bottom.list.swords = { under = "combat" }
rung = { list = ["luck"], ladder = "rating + step" }
[picks]
knacks = { of = "top", bonus = 7 }
charms = { of = "rung", bonus = 9 }
quirks = { of = "middle", bonus = 0 }
[checks.t]
dice = "d100"
ladder.Plain = 0
outcomes = [{ name = "yes", when = "roll <= target", succeeds = true }, "no"]
"""
    write("content/deep/game.toml", f'format = 1\nname = "Deep"\n{groups}')
    character = """game = "deep"
name = "A"
knacks = "Body (Lifting)"
charms = "Luck (Cards)"
quirks = "Combat (Shouting)"
top.body = 41
middle.combat = 32
bottom.swords = 23
rung.luck = 14
"""
    run("sheet", write("a.toml", character), "-o", "a.pdf")
    for words in ("lifting 48", "combat 32", "swords 23", "(cards)", "shouting"):
        assert words in text("a.pdf").lower()
