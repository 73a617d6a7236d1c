"""Small games, each made to show one way in which a number or a verdict can go wrong."""

from helpers import CASES, as_json, only_problem, problems, write

from sheetgen.describe import summary, wording
from sheetgen.load.character_files import read_character_file
from sheetgen.load.games import read_game

PEOPLE = CASES / "small-games" / "characters"
CHECK = """[checks.roll]
dice = "d100"
outcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, { name = "miss" }]
"""


def game(text):
    return write("content/g/game.toml", f'format = 1\nname = "G"\n{text}\n{CHECK}').parent


def person(text):
    return write("a.toml", f'game = "g"\nname = "A"\n{text}')


def test_dice_are_folded():
    weapons = as_json("show", PEOPLE / "damage.toml")["lists"]["weapons"]
    damage = ["1d10 + 2 × (1d8 + 1d6)", "2d10 − 1d8 − 1d6", "1d6 + 7"]
    assert [weapon["damage"] for weapon in weapons] == damage


def test_a_target_is_the_number_to_roll_against():
    [stats] = read_character_file(PEOPLE / "triple.toml").sheets
    assert wording.target_of(stats, stats.character.things["weapons"][0].cells["skill"]) == "45"
    assert as_json("show", PEOPLE / "triple.toml")["targets"][0]["target"] == 45


def test_what_a_rule_needs_is_required():
    assert "need Level" in only_problem(PEOPLE / "levels.toml")[1]
    game('fields.level = "number"\npicks.feats.count = "level"\nratings.skills.open = true')
    assert "need Level" in only_problem(person('feats = ["A", "B"]'))[1]


def test_a_base_above_its_cap_is_legal():
    assert as_json("show", PEOPLE / "over-cap.toml")["values"]["own_tongue"] == 75


def test_a_specialised_rating_is_its_best_speciality():
    assert problems(PEOPLE / "careers.toml") == []


BUDGETS = """ratings.skills = { base = 0, list = ["climb", "swim"] }
ratings.arts = { base = 0, list = ["sing"] }
budgets.school = { points = 60, on = ["climb", "arts"] }
budgets.hobby = { points = 10, on = "swim" }"""


def test_points_in_the_wrong_place_are_one_mistake():
    game(BUDGETS)
    assert "Move 60 points from Swim to Climb." in only_problem(person("skills.swim = 70"))[1]


def test_a_shared_budget_is_said_once():
    rules = summary.creation_rules(read_game(game(BUDGETS)))
    assert [title for title, rule in rules if "60" in rule] == ["School"]


def test_an_npc_keeps_a_value_that_it_lacks_an_input_for():
    path = write("n.toml", 'game = "hunters"\n[[npc]]\nname = "Boar"\nend = 13')
    assert "Physical Health needs SZE" in only_problem(path)[1]
    [stats] = read_character_file(path).sheets
    assert stats.character.extras == (("Physical Health", "(END 13 + SZE) ÷ 2, rounded up"),)


def test_a_strength_that_is_nearly_a_skill():
    npc = 'game = "hundred-lite"\n[[npc]]\nname = "A"\nbody = 1\nmind = 1\nwill = 1\n'
    path = write("n.toml", npc + 'strengths = ["Combta", "bright light", "Senses"]')
    assert "Did you mean Combat?" in only_problem(path)[1]


def test_text_that_only_looks_like_dice_stays_text():
    rows = '[{ up_to = 1, result = "D" }, { result = "10-20" }]'
    game(f'ratings.stats.list = ["wit"]\nderived.grade = "has(wit)"\ntables.has = {rows}')
    shown = (as_json("show", person(f"stats.wit = {wit}")) for wit in (1, 2))
    assert [each["values"]["grade"] for each in shown] == ["D", "10-20"]
