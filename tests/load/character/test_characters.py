"""Characters as people type them, and what `check` says."""

import pytest
from helpers import (
    CASES,
    DAVE,
    NPCS,
    as_json,
    dave,
    edit,
    only_problem,
    problems,
    run,
    write,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.load.character_files import read_character_file


def test_four_faults_at_once():
    path = CASES / "illegal/four-faults.toml"
    talents, attributes, skills, athletics = problems(path)
    assert talents[0] == 4 and "3 talents" in talents[1]
    assert "155" in attributes[1] and "405" in skills[1]
    message = "Athletics is 45, above Body (40). Lower it by 5 or raise Body."
    assert ["exceptions" in each[1] for each in (talents, attributes, skills)] == [
        True,
        False,
        False,
    ]
    assert athletics == (13, message)
    assert f"{path}:13:13: error: {message}" in run("check", path, status=1).stdout


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("typo", 24, "Did you mean Subterfuge?"),
        ("key-under-table", 24, "talents landed in [skills]"),
        ("bare-percent", 14, "Drop the %"),
        ("curly-quotes", 2, "curly quotes"),
        ("windows-path", 3, "became a line break"),
    ],
)
def test_illegal_cases(name, line, words):
    found = only_problem(CASES / f"illegal/{name}.toml")
    assert found[0] == line and words in found[1]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("combat = 30", "combat = 05", 14, "starts with a zero"),
        ("combat = 30", "combat = true", 14, "whole number"),
        ("combat = 30", "combat = 10.5", 14, "whole number"),
        ("combat = 30", "combat = 99999", 14, "limit"),
        ("combat = 30", "combat = " + "9" * 5000, 14, "limit"),
        ("combat = 30", "combat: 30", 14, "not a colon"),
        ("combat = 30", "combat =", 14, "no value"),
        ("combat = 30", "close combat = 30", 14, "in quotes"),
        ("combat = 30", "combat = 30\nCombat = 30", 15, "given twice"),
        ("combat = 30", "combat = 30\ncombat = 30", 15, "given twice"),
        ("body = 40", "bodyy = 40", 8, "Did you mean Body?"),
        ("[skills]\n", "", 12, "Add the line [skills]"),
        ("combat = 30", "combat = 30,", 14, "comma"),
        ("[skills]", "[skils]", 12, "Did you mean skills?"),
        ('"3d10"', "3d10", 29, "Dice need quotes"),
        ('"3d10"', '"lots"', 29, "dice such as"),
        ('harms = "body"', 'harms = "bdy"', 30, "Did you mean Body?"),
        ('harms = "body"', 'notes = "x"', 30, "landed in"),
        ('"hundred-lite"', '"hundred-light"', 1, "Did you mean hundred-lite?"),
        ('"Dave"', '"Dave', 2, "closing quote"),
        ('"Dave"', '"""Dave', 2, "never ends"),
        ('"Gold lighter"]', '"Gold lighter"', 5, "never closed"),
        ('"Medicine (First Aid)"', '"Ballistics (handguns)"', 4, "taken twice"),
        ('"Medicine (First Aid)"', '"First Aid"', 4, "needs both"),
        ('"Medicine (First Aid)"', '"Mind (Chess)"', 4, "not one of the skills"),
        ('name = "Dave"\n', "", 1, "no name"),
        ('name = "Dave"', 'name = "D"\nportrait = "none.png"', 3, "no image"),
        ('name = "Dave"', 'name = "D"\nportrait = "C:\\Users\\d.png"', 3, "backslash"),
        ('name = "Dave"', 'name = "D"\nx = ' + "[" * 5000 + "]" * 5000, 1, "limit"),
    ],
)
def test_one_fault_gives_one_message(old, new, line, words):
    found = only_problem(edit(write("dave.toml", DAVE), old, new))
    assert found[0] == line and words in found[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [("", "empty"), ("# nothing\n", "empty"), (b"\x89PNG\0\0", "not a text file")],
)
def test_files_with_nothing_to_read(content, words):
    assert words in only_problem(write("x.toml", content))[1]


def test_a_file_past_the_limit():
    assert "limit" in only_problem(write("x.toml", DAVE + "#" * 2_000_000))[1]


def test_a_path_is_given_back_as_it_was_typed():
    write("x.toml", "")
    assert as_json("check", "./x.toml", status=1)[0]["file"] == "./x.toml"


def test_an_unreadable_image():
    write("face.png", "not a picture")
    assert "damaged" in only_problem(dave('portrait = "face.png"'))[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    path = write("x.toml", DAVE.replace("Dave", "Renée’s").replace("\n", "\r\n").encode(encoding))
    assert as_json("show", path)["name"] == "Renée’s"


def test_notepad_reads_like_a_clean_file():
    assert as_json("show", CASES / "awkward/notepad.toml") == as_json(
        "show", CASES / "legal/dave.toml"
    )


def test_one_value_stands_for_a_list():
    assert read_character_file(dave('gear = "Rope, frayed"')).sheets[0].character.gear == (
        "Rope, frayed",
    )


def test_advances_keep_a_character_legal_under_the_caps():
    advance = '\n[[advances]]\nskill = "{}"\ngain = 5\n'
    talent = '\n[[advances]]\ntalent = "Combat (Boxing)"\n'
    shown = as_json("show", write("a.toml", DAVE + advance.format("Combat") + talent))
    assert shown["values"]["combat"] == 35
    assert shown["working"]["Combat (Boxing)"] == "Combat 35 + talent 20"
    assert "above Body (40)" in only_problem(write("b.toml", DAVE + advance.format("Athletics")))[1]


def test_npcs_have_no_budget_but_need_their_pools():
    assert problems(write("n.toml", NPCS.replace("body = 45", "body = 450"))) == []
    assert "no Body" in only_problem(write("n.toml", NPCS.replace("body = 45, ", "")))[1]
    assert (
        "limit of 200" in only_problem(write("n.toml", NPCS.replace("count = 3", "count = 201")))[1]
    )


def test_the_terminal_obeys_nothing_in_a_name():
    output = run("show", dave(name="\x1b[2J[bold]Dave")).stdout
    assert "\x1b" not in output and "[bold]Dave" in output


VALUES = st.sampled_from(
    ["1", "-1", "1.5", "nan", "true", '""', '"x"', '"5 Body"', "[]", "[[]]", "[1, {}]", "{}",
     "{ rating = [] }", "{ name = 1 }", "2026-01-01", "07:30:00", '"\\u0000"',
     '"("', '[{ name = "x" }]']
)  # fmt: skip
SAMPLES = [path.read_text("utf-8") for path in sorted((CASES / "legal").glob("*.toml"))]


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.data())
def test_any_change_gives_sheets_or_problems(sample, data):
    lines = sample.splitlines()
    index = data.draw(st.integers(0, len(lines) - 1))
    key = lines[index].partition("=")[0]
    lines[index] = data.draw(VALUES.map(f"{key}= ".__add__) | st.text(max_size=12).map(key.__add__))
    roster = read_character_file(write("x.toml", "\n".join(lines).encode(errors="replace")))
    assert roster.sheets or roster.problems
    assert all(problem.place.line >= 1 for problem in roster.problems)
