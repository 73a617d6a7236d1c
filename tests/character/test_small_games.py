"""Small games, each made to show one way in which a number or a verdict can go wrong."""

from fractions import Fraction
from pathlib import Path

from helpers import CASES, as_json, only_problem, problems, write

from sheetgen.describe import summary, wording
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import read_game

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
    both = (as_json("show", person(f"stats.wit = {wit}")) for wit in (1, 2))
    assert [each["values"]["grade"] for each in both] == ["D", "10-20"]


def shown(text):
    return as_json("show", person(text))


def test_a_numbers_maximum():
    game('ratings.skills.open = true\nfields.level = { kind = "number", max = 5 }')
    assert problems(person("level = 5")) == []
    assert "Level is 6, above the maximum of 5" in only_problem(person("level = 6"))[1]


def test_what_an_option_has_is_free_and_not_counted():
    game("""ratings.skills.open = true
picks.feats.count = 1
fields.kit.columns.cost = "number"
catalogue.kit = { Axe = { cost = 4 }, Bow = { cost = 6 } }
budgets.money = { points = 6, pays_for = "kit" }
packages.job.options.guard.has = { kit = "Axe", feats = "Alert" }""")
    assert problems(person('job = "guard"\nkit = ["Bow", "Axe"]\nfeats = "Tough"')) == []
    assert "Spend 6 more" in only_problem(person('job = "guard"\nfeats = "Tough"'))[1]


def test_a_rating_sold_below_its_base_gives_points():
    budget = "budget = { points = 2, cost = 2 }"
    game(f'ratings.stats = {{ base = 10, min = 7, list = ["a", "b"], {budget} }}')
    assert problems(person("stats = { a = 7, b = 14 }")) == []
    assert "Take off 2 points" in only_problem(person("stats = { a = 8, b = 14 }"))[1]


FAMILY = """ratings.stats.list = ["body"]
ratings.skills.list.run = { base = "body // 2", base_follows = true }
ratings.skills.list.lift = { under = "body", base = 0, max = "parent" }
"""


def test_a_base_that_follows():
    game(FAMILY)
    values = shown('stats.body = 40\nskills.run = 30\nadvances = { rating = "body", gain = -10 }')
    assert values["values"]["run"] == 25


def test_a_gain_stays_legal_when_its_cap_is_lost():
    game(FAMILY)
    log = [("body", 10), ("lift", 10), ("body", -30)]
    advances = "".join(f'[[advances]]\nrating = "{key}"\ngain = {gain}\n' for key, gain in log)
    assert shown(f"stats.body = 40\nskills.lift = 40\n{advances}")["values"]["lift"] == 50


def test_a_choices_option_has_effects():
    game(FAMILY + 'fields.size = { kind = "choice", options.small.adds.run = 5 }')
    assert shown('stats.body = 40\nsize = "small"')["working"]["run"].endswith("+ Small 5")


def test_a_ladders_targets_follow_the_mode():
    game('ratings.traits = { list = ["wit"], ladder = "rating + step" }')
    more = 'ladder.Easy = 5\nmodes.normal.target = "target * 2"'
    write(path := "content/g/game.toml", Path(path).read_text() + more)
    assert shown("traits.wit = 10")["targets"][0]["target"] == 30


def test_both_sides_of_an_opposed_roll_may_change():
    game("ratings.skills.open = true")
    more = 'opposed = { score = "hit", target = "target - max(0, target - 100, against - 100)" }'
    write(path := "content/g/game.toml", Path(path).read_text() + more)
    [row] = as_json("odds", "g", 130, "--against", 80)
    assert row["outcomes"] == {"win": "1/2", "tie": "1/2", "lose": "0"}


def test_growth_counts_the_gain_for_a_failed_roll():
    rule = 'of = "skills", dice = "d2", when = "roll == 2", gain = 2, otherwise = 1'
    improvement = read_game(
        game(f"ratings.skills.open = true\nimprovement = {{ {rule} }}")
    ).improvement
    assert improvement.checks_needed(0, 2, improvement.gain[0]) == Fraction(3, 2)


def test_points_come_off_ratings_that_no_requirement_needs():
    game("""ratings.stats = { list = ["a", "b", "c"], min = 3, budget = 30 }
requirements = [{ formula = "a >= 17 and b >= 10", says = "Be strong." }]""")
    said = only_problem(person("stats = { a = 18, b = 12, c = 5 }"))[1]
    assert "Take off 5 points: for example, lower A by 1, lower B by 2 and lower C by 2." in said
    assert problems(person("stats = { a = 17, b = 10, c = 3 }")) == []


def test_an_overspent_list_gives_up_the_cheapest_thing_that_nothing_needs():
    game("""ratings.skills.open = true
fields.kit.columns.cost = "number"
catalogue.kit = { Axe = { cost = 4 }, Bow = { cost = 6 }, Lamp = { cost = 3 } }
budgets.money = { points = 10, exact = false, pays_for = "kit" }
requirements = [{ formula = "has('Lamp')", says = "It is dark." }]""")
    assert "for example, remove Axe." in only_problem(person('kit = ["Bow", "Axe", "Lamp"]'))[1]


def test_points_are_never_moved_to_a_rating_that_is_too_high_for_its_option():
    game("""ratings.skills = { list = ["rank", "law", "art"], base = 0 }
budgets.hobbies = { points = 10, on = "skills" }
packages.job.options.clerk.requires = "rank <= 5"
packages.job.options.clerk.budget = { points = 12, on = ["rank", "law"] }""")
    found = problems(person('job = "clerk"\nskills = { rank = 8, art = 14 }'))
    said = " ".join(message for _, message in found)
    assert "Art" in said and "to Rank" not in said and "raise Rank" not in said


def test_eighty_points_may_come_off_three_ratings():
    game("""ratings.stats = { list = ["a", "b", "c"], min = 15, max = 90 }
[packages.age.options.old]
choices = [{ choose = 80, repeats = true, shifts = { a = -1, b = -1, c = -1 } }]""")
    assert problems(person('age = "old"\nstats = { a = 40, b = 40, c = 40 }')) == []
    assert "takes 80" in only_problem(person('age = "old"\nstats = { a = 70, b = 70, c = 70 }'))[1]


def test_a_shift_takes_no_rating_below_nothing():
    game("""ratings.stats = { list = ["looks"], min = 3, max = 18 }
packages.age.options.old.shifts = { looks = -20 }""")
    assert problems(person('age = "old"\nstats = { looks = 0 }')) == []
    assert "Raise it by 2" in only_problem(person('age = "old"\nstats = { looks = -2 }'))[1]
