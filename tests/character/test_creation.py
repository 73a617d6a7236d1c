"""Packages, budgets, effects and a campaign's changes, on one small game."""

import re
from pathlib import Path

import pytest
from helpers import as_json, edit, only_problem, problems, run, write

from sheetgen.describe.play import workings
from sheetgen.describe.summary import creation_rules
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import read_game

GAME = "content/guild/game.toml"
PILOT = """game = "guild"
name = "Ona"
trade = "Pilot"
stats = { str = 13, dex = 12 }
skills = { boating = 55, weather = 25 }
"""
THIEF = """game = "guild"
name = "Kit"
trade = "thief"
gang = "rats"
stats = { str = 10, dex = 12 }
skills = { stealth = 30 }
"""


@pytest.fixture(autouse=True)
def guild(in_an_empty_folder):
    write(GAME, Path(__file__).with_name("guild.toml").read_text("utf-8"))


def changed(text, old="", new=""):
    assert old in text
    return write("a.toml", text.replace(old, new, 1) if old else text + new)


def values(text, *change):
    return as_json("show", changed(text, *change))["values"]


def test_an_option_gives_bases_numbers_and_gear():
    shown = as_json("show", changed(PILOT))
    wanted = {"swim": 23, "pace": 7, "luck": 3, "might": "+1d6", "smash": "2d6"}
    assert wanted.items() <= shown["values"].items()
    assert shown["working"]["swim"] == "base 23 (STR 13 + Pilot 10)"
    assert shown["packages"] == {"trade": ["pilot"]}
    assert [item["name"] for item in shown["lists"]["gear"]] == ["Lead line"]
    assert "weather" not in values(THIEF)


def test_a_base_above_its_cap_is_cut():
    assert values(THIEF, '"rats"', '"eels"')["swim"] == 60


def test_effects_are_printed_and_named_but_not_paid_for():
    shown = as_json("show", changed(THIEF, "", 'gear = ["Mail"]'))
    assert (shown["values"]["stealth"], shown["values"]["dex"]) == (25, 11)
    assert shown["working"]["stealth"] == "30 at creation + Thief 5 − Mail 10"
    assert shown["budgets"] == [{"name": "Trade", "points": 20, "spent": 20}]


def test_a_flaw_gives_points_and_a_knack_costs_them():
    assert values(THIEF, "30 }", '35 }\nknacks = ["Quick", "Limp"]')["pace"] == 6


def test_fixed_rows_are_worked_out_and_can_be_changed():
    rows = as_json("show", changed(PILOT, "", 'body.legs.scar = "Eel"'))["lists"]["body"]
    assert [(row["points"], row["scar"]) for row in rows] == [("6", ""), ("13", "Eel")]


BROKEN = [
    (PILOT, "dex = 12", "dex = 9", "Pilot requires DEX 9 ≥ 10"),
    (PILOT, "str = 13, dex = 12", "str = 2, dex = 13", "below the minimum of 3. Raise it by 1"),
    (PILOT, "str = 13", "str = 19", "above the maximum of 18. Lower it by 1"),
    (PILOT, "55, weather = 25", "50, weather = 30", "Move 5 points from Weather to Boating"),
    (PILOT, "55,", "50, stealth = 15,", "Move 5 points from Stealth to Boating"),
    (PILOT, "55,", "50,", "raise Boating by 5"),
    (PILOT, "25 }", '25, "Trade (Salt)" = 10 }', "allows only 1"),
    (PILOT.partition("skills")[0], 'trade = "Pilot"\n', "", "Set trade to one of: Pilot, Thief"),
    (THIEF, 'gang = "rats"\n', "", "Set gang to one of: Rats, Eels"),
    (THIEF, "30", "32", "steps of 5"),
    (THIEF, "30", "30, weather = 10", "Weather must be learned"),
    (THIEF, "str = 10, dex = 12", "str = 7, dex = 7", "must be fit"),
    (THIEF, "", 'gear = ["Mail", { name = "Rope", count = 3 }]', "fills 6 slots, of 5"),
    (THIEF, "", 'gear = [{ name = "Rope", count = 0 }]', "below the minimum of 1"),
    (THIEF, "", '[[advances]]\nrating = "Stealth"\ngain = 41', "Lower the gains by 1"),
]


@pytest.mark.parametrize(("text", "old", "new", "words"), BROKEN, ids=[b[3] for b in BROKEN])
def test_a_broken_rule_has_one_message_and_can_be_waived(text, old, new, words):
    message = only_problem(path := changed(text, old, new))[1]
    assert words in message
    how = re.search(r'add \[\[exceptions\]\] with (\w+ = ".*") and a reason', message)[1]
    write(path, f'{path.read_text()}\n[[exceptions]]\n{how}\nreason = "Agreed"')
    assert [each["reason"] for each in as_json("show", path)["exceptions"]] == ["Agreed"]


def test_the_cap_at_creation_is_below_the_one_after():
    edit(GAME, "points = 20, step", "points = 55, step")
    assert "above the maximum of 60" in only_problem(changed(THIEF, "30", "65"))[1]
    edit(GAME, "points = 55, step", "points = 50, step")
    assert (
        values(THIEF, "30 }", '60 }\nadvances = { skill = "stealth", gain = 10 }')["stealth"] == 75
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('gang = "rats"', "comes only with Thief"),
        ("current.wounds.minor = 3", "from 0 to 2"),
        ("current.helth = 3", "Did you mean health?"),
        ('exceptions = [{ rule = "trde", reason = "x" }]', "Did you mean trade?"),
        ('exceptions = [{ rating = "swim" }]', "needs its reason"),
        ('gear = [{ name = "Boots", adds = { stelth = 1 } }]', "Did you mean Stealth?"),
    ],
)
def test_a_slip_is_located(line, words):
    number, message = only_problem(changed(PILOT, "", line))
    assert number == 6 and words in message


def test_a_loss_is_followed_and_makes_nobody_illegal():
    path = changed(THIEF, "", 'gear = ["Mail", "Rope", "Lamp"]\ncurrent = { health = 7 }\n')
    run("advance", path, "STR", "--gain", -8, "--note", "Fever", "--date", "2026-11-14")
    run("advance", path, "--pick", "Quick", "--date", "Midwinter")
    shown = as_json("show", path)
    assert [shown["values"][key] for key in ("str", "health", "might", "swim")] == [2, 4, -1, 10]
    assert shown["working"]["swim"] == "base 10 (STR 10)"
    assert shown["history"] == [
        {"date": "2026-11-14", "change": "STR −8", "note": "Fever"},
        {"date": "Midwinter", "change": "Knacks: Quick", "note": ""},
    ]


def test_improvement_sees_the_character_and_has_a_gain_for_failure():
    said = run("advance", changed(PILOT), "boating", "weather", "--roll", 42, "--roll", 13).stdout
    assert said == "Boating 55: rolled 42, +1, now 56\nWeather 25: rolled 13, +3, now 28\n"


def test_an_advance_teaches_a_skill_or_a_speciality():
    run("advance", path := changed(THIEF), "weather", "Trade (Salt)", "--gain", 4)
    shown = as_json("show", path)["values"]
    assert (shown["weather"], shown["trade_salt"]) == (14, 14)


def test_a_mob_is_rolled_the_same_every_time():
    deck = 'game = "guild"\n[[npc]]\nname = "Rats"\ncount = 8\nrolled = true\n'
    path = write("n.toml", deck + 'stats = { str = "3D6", dex = "2d6+6 (14)" }')
    [mob] = as_json("show", path)
    assert (mob["values"]["str"], mob["values"]["dex"]) == (11, 14)
    assert len({each["str"] for each in mob["members"]}) > 2
    assert all(each["health"] == 2 * each["str"] for each in mob["members"])
    assert as_json("show", path) == [mob]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"4-6"', '"5-6"', "No row has a roll of 4"),
        ('"4-6"', '"3-6"', "3–6 overlaps 1–3"),
        ("== 'pilot'", "== 'pylot'", "Did you mean Pilot?"),
        ("move = 7", "mov = 7", "Did you mean move?"),
        ('has = { gear = ["Lead', 'has = { geer = ["Lead', "Did you mean gear?"),
        ('"weather", "trade"] }]', '"wether", "trade"] }]', "Did you mean weather?"),
    ],
)
def test_a_mistake_in_the_game_is_located(old, new, words):
    [(line, message)] = problems(edit(GAME, old, new).parent)
    assert words in message.replace("Gear", "gear")
    assert new in Path(GAME).read_text().split("\n")[line - 1]


PASTS = """
[fields.coins]
kind = "number"
[packages.past]
count = 2
options.fence = { base = { stealth = 12 }, has = { coins = 10 }, numbers = { move = 3 } }
options.guard = { base = { stealth = 11 }, has = { coins = 5 }, numbers = { move = 4 } }
"""


@pytest.mark.parametrize("pasts", ['["Fence", "Guard"]', '["Guard", "Fence"]'])
def test_the_order_of_ones_options_changes_nothing(pasts):
    edit(GAME, 'health = "str * 2"', 'health = "str * 2"\npurse = "coins"')
    write(GAME, Path(GAME).read_text() + PASTS)
    shown = values(PILOT, "", f"past = {pasts}")
    assert (shown["stealth"], shown["purse"], shown["pace"]) == (12, 15, 4)
    assert values(PILOT, "", f"past = {pasts}\ncoins = 2")["purse"] == 2


def test_a_pick_may_require_a_condition():
    edit(GAME, "Limp = {", 'Mighty = { requires = "STR >= 14" }\nLimp = {')
    assert "STR 13 ≥ 14" in only_problem(changed(PILOT, "", 'knacks = ["Mighty"]'))[1]
    later = 'advances = [{ rating = "str", gain = 1 }, { knack = "Mighty" }]'
    assert problems(changed(PILOT, "", later)) == []


def test_the_fixes_for_a_limit_and_a_budget_agree():
    edit(GAME, "max_at_creation = 60", "max_at_creation = 55")
    assert "Lower it by 4" in only_problem(changed(PILOT, "55", "59"))[1]
    limit, budget = problems(changed(PILOT, "55, weather = 25", "59, weather = 20"))
    assert "raise Weather by 5" in budget[1] and "Lower it by 4" in limit[1]


def test_a_blank_sheets_rules_say_what_is_needed_to_fill_it_in():
    guild = read_game(Path(GAME).parent)
    rules = dict(creation_rules(guild) + workings(guild))
    assert rules["Knacks"] == "Cost: Quick 5, Limp −10." and rules["Move"] == "5."
    assert (
        rules["Points"].startswith("Head: Health ÷ 4, rounded down; Legs")
        and "without" in rules["Effects"]
    )


def test_advance_says_what_the_sheet_will_show():
    said = run("advance", changed(THIEF), "stealth", "--roll", 99).stdout
    assert said == "Stealth 30: rolled 99, +3, now 33 (38 with effects)\n"


def test_no_effect_changes_what_an_npc_states():
    npcs = 'game = "guild"\nnpc = [{ name = "A", knacks = "Quick" %s }]'
    paces = [
        as_json("show", write("n.toml", npcs % more))[0]["values"]["pace"]
        for more in ("", ", pace = 9")
    ]
    assert paces == [6, 9]


def test_a_game_that_rolls_high_is_not_told_to_roll_under():
    assert read_game(Path(GAME).parent).main_check.heading == "Roll ≤"
    edit(GAME, "roll <= target", "roll + target >= 100")
    assert read_game(Path(GAME).parent).main_check.heading == "Rating"


def test_plain_gear_from_an_option_takes_its_label_and_formulas_still_find_it():
    rules = re.sub(r"(?s)\[fields.gear\].*?(?=\[fields.body)", "", Path(GAME).read_text())
    write(GAME, rules.replace(" - sum(gear.slots * gear.count) // 4", ""))
    write("sheetgen.toml", '[labels]\n"Lead line" = "Lot"')
    [pilot] = read_character_file(changed(PILOT)).sheets
    assert pilot.character.gear == ("Lot",) and pilot.lines["luck"].value == 3
