"""`new`."""

import re
import tomllib
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from helpers import PROJECT, as_json, game, legal_sheets, run, write

from sheetgen.load.game.games import read_game
from sheetgen.load.new.starters import drafts

GAMES = sorted(path.name for path in (PROJECT / "content").iterdir())
SMALL = """format = 1
name = "Small"
checks.roll.dice = "d20"
checks.roll.outcomes = [{ name = "yes", when = "roll <= target", succeeds = true }, "no"]
ratings.stats = { list = ["str", "dex"], roll = "3d6" }
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def party(*args):
    run("new", *args, "--random", "--seed", 3, "-o", "party")
    assert as_json("check", "party") == []
    return [tomllib.loads(data.decode()) for data in contents("party").values()]


def made(own, count):
    return [draft.finished_keys() for draft in islice(drafts(own, Random(1)), count)]


@pytest.mark.parametrize("key", GAMES)
def test_six_pregens_are_six_equipped_people(key):
    six, own = party(key, "--count", 6), game(key)
    for part in ("name", "description", "gear", next(iter(own.ratings))):
        assert len({str(one[part]) for one in six}) == 6
    assert all(one.get("weapons") for one in six) == ("weapons" in own.fields)


@pytest.mark.parametrize("key", GAMES)
def test_a_dozen_npcs_all_differ(key):
    [deck] = party(key, "--npc", "--count", 12)
    for part in ("name", "description", "notes", *game(key).random.details[0].kit):
        assert len({str(npc[part]) for npc in deck["npc"]}) == 12, part


@pytest.mark.parametrize(
    ("key", "role"),
    [("open-d100", "thief"), ("open-d100", "goblin"),
     ("open-horror", "Criminal")],
)  # fmt: skip
def test_eight_of_a_kind_differ_and_can_fight(key, role):
    [deck] = party(key, "--npc", "--count", 8, "--as", role)
    for part in ("name", "description", "weapons", "gear"):
        assert len({str(npc[part]) for npc in deck["npc"]}) == 8, part
    for stats in legal_sheets(Path("party/npcs.toml")):
        assert all(stats.lines[rating].value for rating in stats.game.fight.defence)
        skills = [weapon.cells["skill"] for weapon in stats.character.things["weapons"]]
        assert len(skills) > 1 and all(stats.line_for(skill).value for skill in skills)


def test_roles_take_turns_and_options_of_different_packages_go_together():
    roles = ["--as", "wolf", "--as", "hunter", "--as", "scout", "--as", "nomadic"]
    [deck] = party("open-d100", "--npc", "--count", 6, *roles)
    kinds = [npc.get("like") or (npc["culture"], npc["career"]) for npc in deck["npc"]]
    assert kinds == ["Wolf", ("Nomadic", "Hunter"), ("Nomadic", "Scout")] * 2
    assert [npc["name"] for npc in deck["npc"][::3]] == ["Wolf 1", "Wolf 2"]
    assert "gear" not in deck["npc"][0]


def test_a_creature_is_only_for_npcs():
    assert "Add --npc" in run("new", "open-d100", "--as", "Dragon", status=2).stderr
    assert (
        "Did you mean Dragon?"
        in run("new", "open-d100", "--npc", "--as", "dargon", status=2).stderr
    )


def test_an_npcs_dice_may_use_its_own_values():
    npc = '[[random.npcs]]\nhas.str = "100 + 1d4 + dex"\n'
    write("content/small/game.toml", SMALL + npc)
    [deck] = party("small", "--npc", "--count", 3)
    assert all(104 <= npc["str"] <= 122 for npc in deck["npc"])
    write("content/small/game.toml", SMALL + npc.replace("dex", "luck"))
    assert "unknown name luck" in run("new", "small", "--npc", status=1).stderr


def test_ratings_with_a_moving_base_are_written_as_points():
    run("new", "open-d100", "--as", "hunter", "-o", "hunter.toml")
    before = as_json("show", "hunter.toml")["values"]
    text = Path("hunter.toml").read_text("utf-8")
    assert re.search(r"(?m)^evade = \{ points = \d+ \}  # DEX × 2$", text)
    write("hunter.toml", text.replace(f"dex = {before['dex']}", "dex = 3"))
    assert as_json("show", "hunter.toml")["values"]["evade"] == before["evade"] - 2 * (
        before["dex"] - 3
    )


def test_npcs_have_what_their_cards_need_and_no_more():
    for npc in party("hundred-lite", "--npc", "--count", 8)[0]["npc"]:
        assert {"body", "mind", "will", "attacks"} < npc.keys()
        assert not {"skills", "talents", "weapons"} & npc.keys()


def test_a_big_deck_repeats_no_name():
    assert len({npc["name"] for npc in party("hunters", "--npc", "--count", 40)[0]["npc"]}) == 40


def test_every_career_is_good_at_its_work():
    own = game("open-d100")
    concepts = {concept.description: concept for concept in own.random.concepts}
    careers, favoured, others = set(), [], []
    for draft in islice(drafts(own, Random(1)), len(concepts)):
        keys, character = draft.finished_keys(), draft.character
        careers.add(keys["career"])
        favours = concepts[keys["description"]].favours
        for rated in (r for r in character.ratings.values() if r.group == "skills"):
            (favoured if rated.kind in favours else others).append(rated.value)
        assert any(name.startswith("Combat Style (") for name in keys["skills"])
    assert careers == {option.name for option in own.packages["career"].options.values()}
    assert min(favoured) >= 35
    assert sum(favoured) / len(favoured) > 20 + sum(others) / len(others)


def test_asking_for_options():
    [one] = party("open-d100", "--as", "beast handler", "--as", "OLD", "--as", "primitive")
    assert (one["career"], one["age"], one["culture"]) == ("Beast Handler", "Old", "Primitive")
    assert "Halter" in one["gear"]
    assert "Did you mean Hunter?" in run("new", "open-d100", "--as", "huntr", status=2).stderr
    assert "only 1" in run("new", "open-d100", "--as", "old", "--as", "young", status=2).stderr


def test_asking_for_an_option_within_an_option():
    write("content/long-haul/game.toml", (PROJECT / "tests/games/long-haul/game.toml").read_bytes())
    assert {one["service"] for one in party("long-haul", "--as", "gunner", "--count", 4)} == {
        "Navy"
    }


def test_packages_and_tables_are_rolled_for():
    extra = """packages.birth = { roll = "d10", options = { low.roll = "1-9", high.roll = 10 } }
fields.omen.kind = "text"
tables.omen = { dice = "d4", rows = [{ up_to = 3, result = "Goose" }, { result = "Owl" }] }
"""
    many = made(read_game(write("small/game.toml", SMALL + extra).parent), 150)
    counts = Counter(value for keys in many for value in (keys["birth"], keys["omen"]))
    assert 5 < counts["High"] < 30 and 25 < counts["Owl"] < 55


@pytest.mark.parametrize(
    ("extra", "formula"),
    [
        ('fields.age.kind = "number"', "age >= 18"),
        ('fields.age = { kind = "number", default = 0 }', "age >= 250 and age <= 300"),
        ('fields.age = { kind = "number", min = 40, max = 60 }', "age > str * 3"),
        ('fields.side = { kind = "choice", options = ["law", "chaos"] }', "side == 'chaos'"),
        ('fields.guns.columns = { noise = "number" }', "sum(guns.noise) >= 30"),
        ('fields.guns.columns = { noise = "number" }', "count(guns) == 2"),
        ('fields.tongues.kind = "list"', "count(tongues) >= 3"),
        ('fields.guns.columns.noise = "number"\ncatalogue.guns.Pop.noise = 1', "has('Pop')"),
        ("picks.feats = {}", "count(feats) == 2 and has('Rope')"),
        ("ratings.arts.list.lore = { base = 0, specialised = true }", "lore >= 12"),
        ("ratings.arts = { budget = 60, list = { a = 0, b = 0, c.specialised = true } }", "c > 45"),
        ("ratings.arts.list = { swim = 2, sing = { base = 2, learned = true } }", "swim < sing"),
        ("", "str >= 16 and dex >= 15"),
        ("", "str == 18 and dex == 3"),  # one roll in 46,656
        ('derived.reach = "str * 2 + dex"', "reach == 53"),
        ('ratings.bonds = { open = true, base = "str", max = "str" }', "count(bonds) == 4"),
        ("ratings.arts = { budget = 100, list = { a = 0, b = 0, c = 0 } }", "a == 7 and b == 91"),
        ("packages.job.options = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']", "job == 'g'"),
    ],
)
def test_requirements_are_met(extra, formula):
    rule = f'requirements = [{{ formula = "{formula}", says = "No." }}]\n'
    write("content/small/game.toml", f"{SMALL}{rule}{extra}")
    assert len(party("small", "--count", 2)) == 2


@pytest.mark.parametrize(
    "extra",
    [
        "ratings.knacks = { open = true, budget = 30, max = 10 }",
        "ratings.lore = { list.tongue.specialised = true, budget = 9 }",
        'ratings.moves = { list = { run = 5, leap = "run + 1" }, budget = 20 }',
        'ratings.arts = { list = { a = 1, b = 1 }, budget = { points = 21, cost = "rating" } }',
        'fields.kit.columns.cost = "number"\n'
        'catalogue.kit = { Axe.cost = 7, Net.cost = 5, Oar.cost = 4 }'
        '\nbudgets.coins = { points = 9, pays_for = "kit" }',
        'packages.terms = { count = 2, options = { a.raises.str = 1, b = {}, c = {} } }',
        'ratings.bonds = { open = true, least = 3, base = "str", max = "str" }',
        'ratings.arts = { list = { a = 5, b = 5 }, max = 50, budget = { points = 4, buys = 20 } }',
        'ratings.arts = { list = { a = 5 }, max = 50, excess_lost = true,'
        ' budget = { points = 3, buys = 20 } }',
        'ratings.arts.list = { a = 0, b = 0, c = { base = 0, specialised = true } }\n'
        'packages.job.options.x = { base."c (…)" = 50,'
        ' choices = [{ choose = 2, base = { a = 30, "c (…)" = 40 } }] }',
        'ratings.body = { list.ws = { roll = "2d10", min = 2, max_at_creation = 20 } }\n'
        'packages.kin.options.elf.shifts = { ws = 30, str = "1d4" }',
        'ratings.body = { list = ["a", "b"], roll = "1d2 + 8", min = 9, max_at_creation = 10 }\n'
        'packages.age.options.old.choices = [{ choose = 5, repeats = true,'
        ' shifts = { a = -1, b = -1 } }]',
        'fields.gold.kind = "number"\npackages.job.options.x.has.gold = "3d6 * 10"',
        'fields.age = { kind = "number", min = 15 }\nderived.years = "age + 1"',
        'fields.kit.columns.cost = "money"\n'
        'catalogue.kit = { Axe.cost = "0.75", Net.cost = "1.25", Oar.cost = "0.5" }\n'
        'budgets.coins = { points = 2, pays_for = "kit" }',
        'picks.traits = {}\nbudgets.edge = { points = 7, pays_for = "traits" }\n'
        'catalogue.traits = { Tough.levels = [{ cost = 2 }, { cost = 5 }], Quick.cost = 2 }',
    ],
)  # fmt: skip
def test_budgets_of_other_shapes_are_spent(extra):
    write("content/small/game.toml", SMALL + extra)
    assert len(party("small", "--count", 2)) == 2


def test_rules_that_nobody_can_meet_are_named():
    rule = 'requirements = [{ formula = "str > 18", says = "Only giants." }]'
    write("content/small/game.toml", SMALL + rule)
    assert "Only giants." in run("new", "small", status=1).stderr
    assert not Path("characters").exists()


def test_the_same_seed_gives_the_same_characters():
    for folder, seed in (("a", 7), ("b", 7), ("c", 8)):
        run("new", "hunters", "--random", "--count", 3, "--seed", seed, "-o", folder)
    assert contents("a") == contents("b") != contents("c")


@pytest.mark.parametrize("key", GAMES)
def test_a_starter_is_legal_with_any_name(key):
    name = 'Ash/Ember? "\\'
    path = run("new", key, "--name", name).stdout.strip()
    assert path == "characters/ash-ember.toml"
    assert as_json("show", path)["name"].startswith('Ash/Ember? "\\')


def test_new_replaces_nothing():
    write("characters/ADA.toml", "mine")
    assert run("new", "mayhem", "--name", "Ada").stdout.strip() == "characters/ada-2.toml"
    assert "exists" in run("new", "mayhem", "-o", "characters/ADA.toml", status=1).stderr
    assert Path("characters/ADA.toml").read_text() == "mine"
