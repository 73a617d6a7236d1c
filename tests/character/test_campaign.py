"""What happens after creation: finds and losses, experience, and pools."""

import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sheetgen.character.creation import broken_rules
from sheetgen.character.pools import after_rest, after_setting
from sheetgen.character.stats import work_out
from sheetgen.formats import toml
from sheetgen.load.character.reader import read_keys_of
from sheetgen.load.game.games import game_from_node

RULES = """format = 1
name = "Marsh"
ratings.stats = { list = { pow = 10, con = 12 } }
ratings.skills = { base = 20, list = { swim = {}, lore = { learned = true } } }
ratings.bonds = { open = true, spent = true, max = "pow - 1" }
checks.roll.dice = "d100"
checks.roll.outcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, "miss"]
improvement = { of = "skills", gain = "1d4" }
experience.improve = "gain * (1 if rating - base < 5 else 2)"
experience.learn = 7
experience.picks.knacks = "cost"
packages.job = { default = "guard", options.guard.has = { armor = ["Mail"], gear = ["Horn"] } }
tracks.chill = { boxes = { damp = 3 }, rest = 2 }
picks.knacks = {}
catalogue.knacks.Hardy.levels = [{ cost = 2, adds = { con = 1 } }, { cost = 3, adds = { con = 2 } }]
catalogue.armor.Mail = { stops = 4, weight = 5, adds = { swim = -15 } }
catalogue.armor.Cap = { stops = 1, weight = 1, count = 2 }

[derived]
health = "con"
nerve = { formula = "pow * 5", at_creation = true }
limit = { formula = "nerve - pow", at_creation = true }
thinnest = "min(armor.stops)"
load = "sum(armor.weight * armor.count)"

[pools]
health = { min = "-full", rest = "full" }
nerve = { max = 99, rest = 3, marks.limit = { reset = "nerve - pow" } }

[fields.armor.columns]
stops = "number"
weight = { kind = "number", when_stowed = true }
count = { kind = "number", default = 1 }

[fields.body]
columns = { points = "formula", stops = "formula" }
rows.chest = { points = "con // 2", stops = "sum(armor.stops)" }
"""
GAME = game_from_node(toml.parse(RULES, "game.toml"), "marsh", Path())


def read(text, **more):
    return read_keys_of(GAME, tomllib.loads(f'name = "A"\n{text}'), **more)


def stats_of(text):
    character, report = read(text)
    assert not report and not broken_rules(GAME, character)
    return work_out(GAME, character)


def values(stats, *keys):
    return tuple(stats.lines[key].value for key in keys)


def test_a_stowed_thing_has_no_effect_but_is_still_carried():
    worn = stats_of('armor = ["Mail", "Cap"]')
    assert values(worn, "swim", "thinnest", "load") == (5, 1, 7)
    stowed = stats_of('armor = [{ name = "Mail", stowed = true }, "Cap"]')
    assert values(stowed, "swim", "thinnest", "load") == (20, 1, 7)
    assert stowed.character.things["body"][0].cells["stops"] == 1


def test_what_is_found_counts_and_what_is_lost_does_not_even_if_it_was_granted():
    stats = stats_of("""advances = [
        { found = "cap" }, { found = "Map" }, { lost = "mail" }, { lost = "Horn" }, { lost = "Cap" }
    ]""")
    [cap] = stats.character.things["armor"]
    assert (cap.name, cap.cells["count"], stats.character.gear) == ("Cap", 1, ("Map",))
    assert values(stats, "swim", "load") == (20, 1)


def test_a_found_thing_may_be_defined_on_the_spot():
    stats = stats_of('advances.found.armor = { name = "Lid", stops = 2, weight = 3 }')
    assert values(stats, "thinnest", "load") == (2, 8)


@pytest.mark.parametrize("log", ['[{ lost = "Hron" }]', '[{ lost = "Horn" }, { lost = "Horn" }]'])
def test_only_what_is_held_can_be_lost(log):
    [problem] = read(f"advances = {log}")[1]
    assert "to lose" in problem.message


def test_a_higher_level_replaces_a_lower_and_a_pick_can_be_lost():
    assert values(stats_of('knacks = "Hardy 1"\nadvances.knack = "Hardy 2"'), "con") == (14,)
    assert values(stats_of('knacks = "Hardy 1"\nadvances.lost = "Hardy 1"'), "con") == (12,)


def test_prices_apply_from_the_first_experience():
    stats = stats_of("""advances = [
        { skill = "swim", gain = 3 }, { experience = 20 }, { skill = "swim", gain = 2 },
        { skill = "swim", gain = 2 }, { skill = "lore", gain = 1 }, { knack = "Hardy 1" },
        { skill = "swim", gain = 9, cost = 0 }, { rating = "con", gain = 1 },
        { skill = "swim", gain = -1 },
    ]""")
    assert [each.cost for each in stats.character.advances] == [0, 0, 2, 4, 7, 2, 0, 0, 0]
    assert stats.experience == (20, 15, 5)
    assert stats_of('advances = { skill = "swim", gain = 3 }').experience is None


def test_a_pool_passes_its_start_and_stops_following_what_it_came_from():
    stats = stats_of('advances = { rating = "pow", gain = -4 }\ncurrent.nerve = 70')
    nerve = stats.pools["nerve"]
    assert (nerve.full, nerve.left, nerve.most, nerve.marks[0].value) == (50, 70, 99, 40)


def test_a_mark_is_set_again_once_the_pool_falls_to_it():
    stats = stats_of("")
    assert after_setting(stats, "nerve", 41) == {"nerve": 41}
    assert after_setting(stats, "nerve", 38) == {"nerve": 38, "limit": 28}
    assert after_setting(stats_of("current.limit = 28"), "nerve", 38) == {"nerve": 38}
    assert after_setting(stats, "health", -50) == {"health": -12}


def test_a_rest_restores_what_the_game_says_and_no_more():
    stats = stats_of("current = { health = -3, nerve = 48, chill = 3, body.chest = 1 }")
    assert after_rest(stats, Random(0)) == {"health": 12, "nerve": 50, "chill.damp": 1}
    assert after_rest(stats_of("current.nerve = 70"), Random(0)) == {}


def test_a_rating_of_the_players_naming_is_spent():
    bond = stats_of('bonds."Old Tom" = 6\ncurrent.bonds."old tom" = 8').pools["bonds.old_tom"]
    assert (bond.name, bond.full, bond.left, bond.most) == ("Old Tom", 6, 8, 9)


def test_a_rating_that_is_spent_falls_with_its_maximum():
    stats = stats_of('bonds.tom = 9\nadvances = { rating = "pow", gain = -3 }')
    assert (stats.lines["tom"].value, stats.pools["bonds.tom"].left) == (6, 6)
    assert stats.lines["tom"].working.endswith("cut to its maximum")


def test_status():
    assert [stats_of(f'status = "{word}"').character.status for word in ("Dead", "active")] == [
        "dead",
        "",
    ]
    assert "Did you mean retired?" in read('status = "retierd"')[1][0].message


def test_all_that_depends_on_an_unread_cell_is_left_blank():
    npc, _ = read("con = 14", npc=True)
    stats = work_out(GAME, replace(npc, unread=frozenset({"armor"})))
    assert {key for key, line in stats.lines.items() if line.is_blank} == {
        "swim",
        "thinnest",
        "load",
    }
    assert stats.character.things["body"][0].cells == {"points": 7}


def test_an_npcs_dice_may_be_the_tables_own():
    npc, _ = read('con = "2W10"\nattacks = [{ name = "Bite", damage = "1k6 + 1" }]', npc=True)
    stats = work_out(GAME, npc)
    assert stats.lines["con"].dice == "2d10"
    assert stats.character.things["attacks"][0].cells["damage"] == "1d6 + 1"
