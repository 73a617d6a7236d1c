"""The bundled games' published numbers, and their odds against icepool."""

import tomllib
from fractions import Fraction

import icepool
import pytest
from helpers import CASES, PROJECT, as_json, game, problems, run, write

from sheetgen.game import checks, hits
from sheetgen.game.items import BodyPart


def hundredths(key, target, mode="normal"):
    [row] = [row for row in as_json("odds", key, target) if row["mode"] == mode]
    return [Fraction(chance) * 100 for chance in row["outcomes"].values()]


def opposed(key, target, against):
    rows = as_json("odds", key, target, "--against", against)
    [row] = [row for row in rows if row["mode"] == "normal"]
    return {name: Fraction(chance) * 10_000 for name, chance in row["outcomes"].items()}


@pytest.mark.parametrize(
    ("key", "target", "mode", "expected"),
    [
        ("hundred-lite", 10, "easy", [2, 16, 81, 1]),
        ("hundred-lite", 10, "normal", [1, 9, 81, 9]),
        ("hundred-lite", 10, "hard", [0, 2, 81, 17]),
        ("hundred-lite", 50, "easy", [10, 64, 25, 1]),
        ("hundred-lite", 50, "normal", [5, 45, 45, 5]),
        ("hundred-lite", 50, "hard", [0, 26, 65, 9]),
        ("hundred-lite", 80, "easy", [16, 79, 4, 1]),
        ("hundred-lite", 80, "normal", [8, 72, 18, 2]),
        ("hundred-lite", 80, "hard", [0, 65, 32, 3]),
        ("hundred-lite", 100, "easy", [19, 81, 0, 0]),
        ("hundred-lite", 100, "normal", [10, 90, 0, 0]),
        ("hundred-lite", 100, "hard", [1, 99, 0, 0]),
        ("hundred-percent", 60, "normal", [5, 55, 35, 5]),
        ("hundred-percent", 55, "normal", [5, 50, 40, 5]),
        ("hundred-percent", 100, "normal", [0, 100, 0, 0]),
        ("hundred-percent", -20, "normal", [0, 0, 90, 10]),
        ("mayhem", 0, "normal", [1, 99]),
        ("mayhem", 50, "normal", [50, 50]),
        ("mayhem", 120, "normal", [99, 1]),
        ("hack100", 50, "normal", [4, 46, 44, 6]),
        ("hack100", 0, "normal", [0, 5, 85, 10]),
        ("hack100", 120, "normal", [8, 87, 3, 2]),
        ("hunters", 35, "normal", [35, 65]),
    ],
)
def test_odds(key, target, mode, expected):
    assert hundredths(key, target, mode) == expected


def test_opposed_odds():
    expected = {"win": 5454, "tie": 30, "lose": 1716, "both_fail": 2800}
    assert opposed("hundred-lite", 60, 30) == expected
    assert opposed("mayhem", 60, 40) == {"win": 6760, "tie": 80, "lose": 3160}
    assert "no rule for opposed" in run("odds", "hack100", 50, "--against", 40, status=2).stderr


def rank(roll, target):
    """Hundred Lite, written apart from game.toml: 0 is a critical and 3 a fumble."""
    return (0 if roll % 10 == 0 else 1) if roll <= target else (3 if roll % 10 == 0 else 2)


@pytest.mark.parametrize("mode", ["easy", "normal", "hard"])
def test_hundred_lite_against_icepool(mode):
    check, digit = game("hundred-lite").main_check, icepool.d10 - 1
    for target in range(-5, 126, 3):

        def result(tens, ones, target=target):
            ranks = [rank(10 * a + b or 100, target) for a, b in ((tens, ones), (ones, tens))]
            return {"easy": min(ranks), "normal": ranks[0], "hard": max(ranks)}[mode]

        die = icepool.map(result, digit, digit)
        assert list(checks.odds(check, target, mode).values()) == list(
            map(die.probability, range(4))
        )


def test_hundred_lite_rolls():
    check = game("hundred-lite").main_check
    fumble, success = (checks.read_roll(check, *roll, "hard") for roll in ((10, 7), (40, 23)))
    critical = checks.read_roll(check, 50, 20)
    assert [(r.roll, r.outcome.id) for r in (fumble, success, critical)] == [
        (70, "fumble"), (32, "success"), (20, "critical"),
    ]  # fmt: skip
    score = check.opposed.score
    assert checks.measure(check, score, critical) > checks.measure(check, score, success)
    assert checks.measure(check, check.measures["effort"], checks.read_roll(check, 30, 42)) == 12


def test_dying():
    lite = game("hundred-lite")
    odds = checks.repeat_odds(lite.main_check, lite.repeats["dying"], 40)
    assert odds == {"wakes": Fraction(2617, 16384), "dies": Fraction(16384 - 2617, 16384)}

    def step(failures, roll):  # -1 is awake and 3 is dead
        return failures if failures in (-1, 3) else [-1, failures, failures + 1, 3][rank(roll, 40)]

    assert icepool.Die([0]).map(step, icepool.d100, repeat="inf").probability(-1) == odds["wakes"]


def test_talent_targets():
    shown = as_json("show", CASES / "legal/dave.toml")
    targets = {target["label"]: target["target"] for target in shown["targets"]}
    assert targets == {"Ballistics (Handguns)": 80, "Medicine (First Aid)": 70}
    assert shown["working"]["Ballistics (Handguns)"] == "Ballistics 60 + talent 20"
    assert "95%" in run("show", CASES / "legal/dave.toml").stdout


def test_hack100():
    values = as_json("show", CASES / "legal/hack100.toml")["values"]
    assert [values[key] for key in ("health", "movement", "stealth", "river_lore")] == [
        14,
        8,
        33,
        40,
    ]
    rule = game("hack100").improvement
    assert rule.chance(70) == Fraction(3, 10)
    assert rule.chance(70) * rule.gain[0].mean == Fraction(9, 10)
    assert [round(float(rule.checks_needed(30, n, rule.gain[0])), 2) for n in (50, 75)] == [
        11.75,
        34.53,
    ]


def test_hunter():
    values = as_json("show", CASES / "legal/hunter.toml")["values"]
    assert [values[key] for key in ("physical_health", "movement", "law", "swim")] == [11, 6, 0, 20]
    assert len(game("hunters").ratings["skills"].list) == 38


def test_a_hunters_attack():
    hunters = game("hunters")
    rule, gun = hunters.hit_locations, hunters.catalogue["weapons"]["heavyguna"]
    armor = hunters.catalogue["armor"]["lightarmorc"]
    parts = hits.parts_of(armor)
    bands = [(band[0], band[-1]) for band in hits.bands(rule, parts, "head").values()]
    assert bands == [(1, 10), (11, 65), (66, 80), (81, 100)]
    assert [100 * p for p in hits.struck(rule, gun, parts, "head").values()] == [2, 43, 15, 20]
    hit = hits.hit_chance(rule, gun, parts, "head")
    assert hit == Fraction(1505, 10_000)
    assert round(float(100 * hit * (1 - checks.chance(hunters.main_check, 35))), 2) == 9.78
    assert hits.damage(rule, gun, armor, "chest") == 2


def test_the_legs_go_last_only_when_aiming_at_the_head():
    rule = game("hunters").hit_locations
    parts = dict.fromkeys(("head", "chest", "legs", "wings"), BodyPart(value=25))
    assert list(hits.bands(rule, parts, "head")) == ["head", "chest", "wings", "legs"]
    assert list(hits.bands(rule, parts, "chest")) == ["chest", "head", "legs", "wings"]


def test_an_undiscovered_monster_is_in_no_record():
    assert "no known record" in game("hunters").fields["type"].options["undiscovered"].about


def test_traits_against_the_ladder():
    targets = as_json("show", CASES / "legal/hundred-percent.toml")["targets"]
    assert {t["label"]: t["target"] for t in targets}["Talent (Very Difficult)"] == 10


def test_mayhem_skills():
    [target] = as_json("show", CASES / "legal/mayhem.toml")["targets"]
    assert (target["label"], target["target"]) == ("Muscles (Brawler)", 80)
    lacking = (
        (CASES / "legal/mayhem.toml").read_text().replace('name = "Brawler"', 'name = "Kicker"')
    )
    [(line, message)] = problems(write("brick.toml", lacking))
    assert line == 6 and 'requires "Brawler"' in message


def test_everything_that_ships_is_legal():
    assert as_json("check", PROJECT, CASES / "legal") == []
    assert sorted(row["id"] for row in as_json("games")) == sorted(
        path.name for path in (PROJECT / "content").iterdir()
    )


@pytest.mark.parametrize("code", ["de", "es", "fr", "it", "pl", "pt", "ru"])
def test_hundred_lites_names_and_reminders_are_translated(code):
    folder, own = PROJECT / "content/hundred-lite", game("hundred-lite")
    translated = tomllib.loads((folder / f"translations/{code}.toml").read_text("utf-8"))
    named = [*own.ratings.values(), *own.all_ratings.values(), *own.picks.values()]
    named += [*own.fields.values(), *own.pools.values(), *own.main_check.outcomes.values()]
    texts = {text for each in named for text in (each.name, each.about) if text}
    texts |= {text for each in own.reminders for text in (each.title, each.text.text)}
    assert texts <= translated.keys()
    names = [translated[rating.name] for rating in own.all_ratings.values()]
    assert len(set(names)) == len(names)
