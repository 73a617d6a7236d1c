"""Open Horror's numbers, each written here apart from game.toml."""

from fractions import Fraction

import pytest
from helpers import PROJECT, as_json, game, problems, write

from sheetgen.character.values import values_from
from sheetgen.game import checks

NOOR = (PROJECT / "characters/open-horror/noor.toml").read_text("utf-8")
HARSH = ('"Doctor"', '"Doctor"\nupbringing = "Harsh"')
VERY_HARSH = ('"Doctor"', '"Doctor"\nupbringing = "Very Harsh"')
ONE_ADVERSITY = ("search = 80", 'search = 80\n"Survival (Desert)" = 30')
TWO_ADVERSITIES = ("search = 80", 'search = 80\n"Survival (Desert)" = 50')
ONE_PICK_FEWER = ("drive = 40\n", "")
ONE_PICK_MORE = ("search = 80", "search = 80\nstealth = 30")


def noor(*changes):
    text = NOOR
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return write("noor.toml", text)


def test_a_doctors_values():
    values = as_json("show", noor())["values"]
    expected = {"hit_points": 11, "willpower": 13, "sanity": 65, "breaking_point": 52}
    assert (expected | {"max_sanity": 99, "damage_bonus": 0}).items() <= values.items()


def test_a_hard_upbringing_lowers_sanity():
    values = as_json("show", noor(HARSH, ONE_ADVERSITY))["values"]
    assert (values["sanity"], values["breaking_point"]) == (52, 39)


@pytest.mark.parametrize(
    "changes",
    [
        [HARSH, ONE_ADVERSITY, ("str = 9", "str = 19")],
        [VERY_HARSH, TWO_ADVERSITIES, ("str = 9", "str = 19"), ("con = 12", "con = 19")],
        [ONE_PICK_FEWER, ("resources = 10", "resources = 12"), ('staff" = 5', 'staff" = 6')],
        [ONE_PICK_FEWER, ('staff" = 5', 'staff" = 10')],
        [ONE_PICK_MORE, ('staff" = 5', 'staff" = 1')],
        [ONE_PICK_MORE, ("drive = 40", "drive = 60"), ("resources = 10", "resources = 0"),
         ('staff" = 5', 'staff" = 0')],
        [('"Doctor"', '"Doctor / Nurse"')],
    ],
)  # fmt: skip
def test_legal_doctors(changes):
    assert problems(noor(*changes)) == []


@pytest.mark.parametrize(
    "changes",
    [
        [ONE_PICK_MORE],
        [ONE_PICK_FEWER],
        [HARSH],
        # An adversity pick can't go on Stealth or Swim.
        [HARSH, ONE_PICK_MORE, ("first_aid = 70", "swim = 40")],
        [HARSH, ONE_ADVERSITY, ("str = 9", "str = 19"), ("con = 12", "con = 19")],
        [("str = 9", "str = 19")],
        [ONE_PICK_FEWER, ("search = 80", "search = 80\nunnatural = 20")],
        [ONE_PICK_FEWER, ("medicine = 70", "medicine = 90")],
        [("drive = 40", "drive = 30\nswim = 30")],
        [("resources = 10", "resources = 9")],
        [('"Her old tutor" = 10\n', "")],
        [('tutor" = 10', 'tutor" = 11')],
        [('tutor" = 10', 'tutor" = 9')],
        [("motivations = [", 'disorders = ["A", "B", "C"]\nmotivations = [')],
    ],
)
def test_illegal_doctors(changes):
    assert problems(noor(*changes))


def test_sanity_stops_following_pow_and_can_pass_its_start():
    log = """
[[advances]]
rating = "POW"
gain = -2
[[advances]]
skill = "Unnatural"
gain = 5
[current]
sanity = 70
"""
    path = write("noor.toml", NOOR + log)
    assert problems(path) == []
    values = as_json("show", path)["values"]
    assert [values[key] for key in ("sanity", "max_sanity", "willpower")] == [65, 94, 11]


def test_the_damage_bonus_at_each_edge():
    own = game("open-horror")
    found = [values_from(own, {"str": n})["damage_bonus"] for n in (4, 5, 8, 9, 12, 13, 16, 17, 19)]
    assert found == [-2, -1, -1, 0, 0, 1, 1, 2, 2]


def test_the_bases():
    by_base = {}
    for key, skill in game("open-horror").ratings["skills"].list.items():
        by_base.setdefault(int(skill.base.text), []).append(key)
    assert by_base[30] == ["athletics", "dodge", "melee_weapons"]
    assert " ".join(by_base[20]) == (
        "alertness charm drive firearms persuade search swim unarmed_combat"
    )
    assert (len(by_base[10]), len(by_base[0])) == (17, 16)


def test_each_archetypes_choices_resources_and_bonds():
    found = [
        (option.choices[-1].choose, int(option.base["resources"].text), *option.numbers.values())
        for option in game("open-horror").packages["archetype"].options.values()
    ]
    assert found == [
        (5, 3, 3), (4, 4, 4), (4, 3, 4), (3, 5, 4), (2, 5, 3), (3, 4, 4), (4, 4, 3), (5, 4, 3),
        (4, 5, 2), (4, 4, 3), (4, 5, 3),
    ]  # fmt: skip


@pytest.mark.parametrize(("check", "rating", "target"), [("skill", 50, 50), ("statistic", 10, 50)])
def test_which_rolls_are_criticals_and_fumbles(check, rating, target):
    rule, rolls = game("open-horror").checks[check], {}
    for roll in range(1, 101):
        rolls.setdefault(checks.read_roll(rule, rating, roll).outcome.id, []).append(roll)
    assert rolls["critical"] == [1, 11, 22, 33, 44] and max(rolls["success"]) == target
    assert rolls["fumble"] == [55, 66, 77, 88, 99, 100]


def test_nothing_is_sure_and_lethality_has_no_criticals():
    own = game("open-horror")
    assert checks.chance(own.checks["statistic"], 25) == Fraction(99, 100)
    assert checks.chance(own.main_check, -10) == Fraction(1, 100)
    assert list(checks.odds(own.checks["lethality"], 15).values()) == [
        Fraction(15, 100),
        Fraction(85, 100),
    ]


def test_a_failed_skill_gains_with_no_roll_unless_it_is_0_or_unnatural():
    own = game("open-horror")
    assert [own.improvement.chance(rating) for rating in (0, 1, 98)] == [0, 1, 1]
    assert own.improvement.gain[0].mean == Fraction(5, 2)
    assert not own.can_improve(own.all_ratings["unnatural"], "skills")


def test_the_sources_reserved_name_is_only_in_the_licence():
    folders = [PROJECT / "content/open-horror", PROJECT / "characters/open-horror"]
    files = (path for folder in folders for path in folder.rglob("*.*"))
    assert [path.name for path in files if "Cthulhu" in path.read_text("utf-8")] == ["8-licence.md"]
