"""Open d100's numbers, each written here apart from game.toml."""

import re
from fractions import Fraction

import pytest
from helpers import PROJECT, as_json, game, legal_sheets, problems, write

from sheetgen.character.values import values_from
from sheetgen.game import checks
from sheetgen.load.entries.npcs import bestiary

SAULE = """game = "open-d100"
name = "Saule of the Long Grass"
culture = "Nomadic"
career = "Hunter"
characteristics = { str = 12, con = 13, siz = 14, dex = 11, int = 13, pow = 10, cha = 7 }

[skills]
athletics = 43
brawn = 41
conceal = 36
endurance = 46
evade = 37
first_aid = 39
insight = 38
locale = 36
perception = 63
ride = 51
stealth = 49
swim = 40
unarmed = 38
willpower = 35
navigation = 33
survival = 38
track = 46
"Combat Style (Plains Hunter)" = 63
"""
CHARACTERS = PROJECT / "characters/open-d100"


def saule(*pairs):
    text = SAULE
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return write("saule.toml", text)


def test_a_hunters_values():
    values = as_json("show", saule())["values"]
    expected = {"damage_modifier": "+1d2", "initiative": 12, "healing_rate": 3, "luck_points": 2}
    expected |= {"customs": 66, "native_tongue": 60, "magic_points": 10, "action_points": 2}
    assert expected.items() <= values.items()
    assert [values[key] for key in ("head", "chest", "abdomen", "arm", "leg")] == [6, 8, 7, 5, 6]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (("track = 46", "track = 41", "willpower = 35", "willpower = 40"), "Willpower"),
        (("track = 46", "track = 41\nlockpicking = 27"), "Lockpicking"),
        (('"Hunter"', '"Hunter"\nage = "Middle Aged"'), "50"),
        (("siz = 14", "siz = 7"), "minimum of 8"),
        (("[skills]", "passions = { A = 50, B = 40, C = 30, D = 30 }\n[skills]"), "3"),
        (("[skills]", "passions = { A = 64 }\n[skills]"), "63"),
    ],
)
def test_illegal_hunters(changes, words):
    assert any(words in message for _, message in problems(saule(*changes)))


def test_the_thickest_armour_slows_and_each_piece_covers_its_own():
    [stats] = legal_sheets(CHARACTERS / "hadda.toml")
    assert stats.lines["initiative"].value == 10 - 6  # DEX 9, after her wound, and INT 11
    rows = {row.id: row.numbers for row in stats.character.things["locations"]}
    assert rows["head"] == {"armor": 6, "hit_points": 6}
    assert rows["left_arm"] == {"armor": 2, "hit_points": 5}


def test_every_creatures_locations_cover_the_die():
    for stats in (*bestiary(game("open-d100")), *legal_sheets(CHARACTERS / "burnt-road.toml")):
        spans = (row.cells["d20"].split("–") for row in stats.character.things["locations"])
        rolls = [roll for ends in spans for roll in range(int(ends[0]), int(ends[-1]) + 1)]
        assert sorted(rolls) == list(range(1, 21))


def test_the_tables_row_by_row():
    own = game("open-d100")

    def column(key, name, numbers, **rest):
        return [values_from(own, {name: n, **rest})[key] for n in numbers]

    bounds = [3, 6, 7, 12, 13, 18, 19]
    assert column("experience_modifier", "cha", bounds) == [-1, -1, 0, 0, 1, 1, 2]
    assert column("healing_rate", "con", bounds) == [1, 1, 2, 2, 3, 3, 4]
    assert column("luck_points", "pow", bounds) == [1, 1, 2, 2, 3, 3, 4]
    for totals in (range(1, 46, 5), range(5, 46, 5)):
        assert column("head", "con", totals, siz=0) == [1, 2, 3, 4, 5, 6, 7, 8, 9]
        assert column("chest", "con", totals, siz=0) == [3, 4, 5, 6, 7, 8, 9, 10, 11]
        assert column("arm", "con", totals, siz=0) == [1, 1, 2, 3, 4, 5, 6, 7, 8]
    dice = "-1d8 -1d6 -1d4 -1d2 0 1d2 1d4 1d6 1d8 1d10 1d12 2d6 1d8+1d6 2d8 1d10+1d8 2d10 2d10+1d2"
    tops = [*range(5, 51, 5), *range(60, 121, 10)]
    for totals in (tops, [1, *(top + 1 for top in tops[:-1])]):
        found = column("damage_modifier", "str", totals, siz=0)
        assert [re.sub(r"^\+| ", "", str(d)).replace("−", "-") for d in found] == dice.split()


@pytest.mark.parametrize(
    ("mode", "times"),
    [("very_easy", "2"), ("easy", "3/2"), ("normal", "1"), ("hard", "2/3"), ("formidable", "1/2"),
     ("herculean", "1/5")],
)  # fmt: skip
def test_each_grades_odds(mode, times):
    check = game("open-d100").main_check
    for skill in (1, 33, 50, 67, 95, 100, 101, 151):
        target = -(-skill * Fraction(times) // 1)
        critical, fumble = -(-target // 10), 1 if target > 100 else 2
        success = min(max(target, 5), 95)
        expected = [critical, success - critical, 100 - success - fumble, fumble]
        assert [100 * p for p in checks.odds(check, skill, mode).values()] == expected


def test_an_opposed_skill_over_100_lowers_both():
    check = game("open-d100").main_check
    assert checks.opposed_odds(check, 130, 70) == checks.opposed_odds(check, 100, 40)


def test_the_creatures_published_figures():
    """Action points, damage modifier, initiative, and the head's armour and hit points."""
    expected = {
        "Giant Ant": "2 +1d2 11 4/7",
        "Bear (Grizzly)": "3 +1d12 13 3/10",
        "Crocodile/Alligator": "2 +2d6 13 5/13",
        "Dragon": "4 +2d8 19 8/17",
        "Goblin/Orc": "2 +0 11 1/5",
        "Horse": "2 +1d12 11 1/9",
        "Minotaur": "2 +1d6 12 3/7",
        "Shark": "3 +2d6 13 2/12",
        "Skeleton": "2 +0 11 0/5",
        "Xenomorphic Alien": "3 +1d6 18 6/7",
    }
    found = {}
    for stats in bestiary(game("open-d100")):
        values = (stats.lines[k].value for k in ("action_points", "damage_modifier", "initiative"))
        head = stats.character.things["locations"][0].numbers
        found[stats.character.name] = "{} {} {} {armor}/{hit_points}".format(*values, **head)
    assert expected.items() <= found.items()


def test_every_spell_and_special_effect_is_there():
    own = game("open-d100")
    effects = [row for key, table in own.tables.items() if "effects" in key for row in table.rows]
    assert len({row.cells[0] for row in effects}) == 32
    spells = own.catalogue["spells"].values()
    assert len(spells) == 24 and all(s.cells["traits"] and s.cells["benefit"] for s in spells)


def test_only_a_magician_starts_with_spells_and_with_five_at_most():
    five = 'spells = ["Heal", "Calm", "Glue", "Knock", "Light"'
    magician = """game = "open-d100"
name = "Mage"
culture = "Civilized"
career = "Magician"
characteristics = { str = 9, con = 9, siz = 9, dex = 9, int = 9, pow = 9, cha = 9 }
exceptions = [{ rule = "skills", reason = "Only the spells are being tested" }]
skills.magic = 40
"""
    assert problems(write("a.toml", f"{magician}{five}]")) == []
    for path in (
        write("b.toml", f'{magician}{five}, "Lock"]'),
        saule("[skills]", 'spells = ["Heal"]\n[skills]'),
    ):
        [(_, message)] = problems(path)
        assert "Magic skill" in message
