"""What the builder asks of an unfinished character, in a game with picks and choices."""

import tomllib

import pytest
from helpers import CASES, game

from sheetgen.character.progress import Progress
from sheetgen.character.stats import work_out
from sheetgen.load.character.reader import read_keys_of

NOOR = tomllib.loads((CASES / "rules/noor.toml").read_text("utf-8"))


def noor(**changes):
    """A table of changes goes into the table of its name, and None takes a key out."""
    keys = dict(NOOR)
    for key, change in changes.items():
        keys[key] = keys[key] | change if isinstance(change, dict) else change
        if isinstance(change, dict):
            keys[key] = {name: value for name, value in keys[key].items() if value is not None}
    keys = {key: value for key, value in keys.items() if value is not None}
    character, report = read_keys_of(game("open-horror"), keys)
    assert not report
    return Progress(game("open-horror"), character)


def test_a_finished_character():
    progress = noor()
    assert progress.findings == [] and [each.left for each in progress.budgets] == [0]
    assert {key for each in progress.choices for key in each.taken} == {
        "science_biology",
        "forensics",
        "pharmacy",
    }
    lines = work_out(progress.game, progress.character).lines
    keys = ["hit_points", "willpower", "sanity", "breaking_point", "damage_bonus"]
    assert [lines[key].value for key in keys] == [11, 13, 65, 52, 0]


@pytest.mark.parametrize(
    ("changes", "words", "is_unfinished"),
    [
        ({"skills": {"stealth": 30}}, "11 are spent, of 10", False),
        ({"skills": {"drive": 35}}, "raise Drive by 5", False),
        ({"skills": {"drive": 20, "unnatural": 20}}, "no budget of this character covers", False),
        ({"skills": {"drive": 20, "search": 100}}, "Lower it by 20", False),
        ({"statistics": {"str": 19}}, "above the maximum of 18", False),
        ({"bonds": {"Her son Sami": 11}}, "above CHA (10)", False),
        ({"bonds": {"A third": 10}}, "This is not so", False),
        ({"resources": 4}, "below the base of 5", False),
        ({"skills": {"drive": 20}}, "has 1 of its 10 points left", True),
        ({"skills": {"Science (Biology)": None}}, "Science (…) 40", True),
        ({"bonds": {"Her son Sami": None}}, "This is not so", True),
        ({"statistics": {"dex": None}}, "has no Dexterity", True),
        ({"upbringing": "Harsh"}, "has 1 of its 10 points left", True),
    ],
)
def test_a_fault_is_broken_or_only_unfinished(changes, words, is_unfinished):
    finding = noor(**changes).findings[0]
    assert words in finding.report and finding.unfinished == is_unfinished


def test_a_harsh_upbringing_lets_just_one_statistic_reach_19():
    harsh = {"upbringing": "Harsh", "skills": {"Survival (City)": 30}}
    assert noor(**harsh, statistics={"str": 19}).findings == []
    [both] = noor(**harsh, statistics={"str": 19, "con": 19}).findings
    assert "is 19, which Harsh can't allow" in both.report and list(both.fix.values()) == [18]


def test_going_without_earns_a_pick_and_a_community_rises_by_five_and_then_two():
    assert noor(communities={"The night staff": 1}, skills={"stealth": 30}).findings == []
    assert noor(communities={"The night staff": 12}, skills={"alertness": 20}).findings == []


def test_where_each_rating_may_go_next():
    progress = noor(skills={"drive": 20})  # which leaves one pick
    steps = {key: progress.rating(key)[-3:-1] for key in ("drive", "resources", "search")}
    assert steps == {"drive": (40, None), "resources": (12, 5), "search": (None, 60)}
    assert progress.rating("search").why_not == "At most 80."
    assert progress.rating("unnatural").why_not == "No points can go on this."
    assert progress.rating("bonds").up is None  # she has all of hers
    assert progress.highest("art") == 20 and progress.allows("drive", 40)
    assert "Too few points" in noor().rating("drive").why_not


def test_points_above_a_base_follow_it():
    staff = {"The night staff": {"points": 5}}
    assert noor(communities=staff).values.ratings["the_night_staff"] == 10
    assert noor(communities=staff, resources=5).character.ratings["the_night_staff"].value == 8


def test_completion_takes_the_heaviest_choices_and_keeps_what_is_there():
    skills = dict.fromkeys(NOOR["skills"]) | {"dodge": 50, "Science (Optics)": {"points": 0}}
    new = noor(skills=skills).completion({"surgery": 9, "research": 5, "pharmacy": 4, "drive": 1})
    assert new["surgery"] == 80 and new["research"] >= 50 and new["pharmacy"] >= 40
    assert new["science_optics"] >= 40 and new.get("dodge", 50) >= 50
    new["Science (Optics)"] = new.pop("science_optics")
    others = {"resources": new.pop("resources", 10)}
    assert noor(skills=skills | new, **others).findings == []


def test_nothing_is_needed_to_work_a_character_out():
    progress = noor(statistics=None, archetype=None, skills=None, bonds=None, communities=None)
    assert {each.keys[0] for each in progress.findings if each.unfinished} >= {
        "statistics",
        "archetype",
    }
    lines = work_out(progress.game, progress.character).lines
    assert (lines["hit_points"].value, lines["dodge"].value) == (None, 30)
