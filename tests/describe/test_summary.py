"""Rules in words."""

import pytest
from helpers import PROJECT, game, legal_sheets, write

from sheetgen.describe import grids, play, wording
from sheetgen.describe.summary import creation_rules, formula_text, option_rule
from sheetgen.formulas.formula import Formula
from sheetgen.load.game.games import read_game

GAME = """format = 1
name = "G"
ratings.stats.list = ["Might", "Wits", "Charm"]
checks.task = { dice = "d6", outcomes.fine.succeeds = true }
"""
SKILLS = "ratings.skills.list = { swim = 0, sing = 0, lore = { base = 0, specialised = true } }\n"


def small(extra):
    return read_game(write("g/game.toml", GAME + extra).parent)


def rules_of(extra):
    return dict(creation_rules(small(extra)))


def test_a_few_options_are_spelt_out_with_their_rolls():
    rules = rules_of("""[packages.job]
roll = "d6"
options.doctor = { roll = "1-4", raises = { wits = 2 } }
options.tramp = { roll = "5-6" }
""")
    assert rules["Job"] == "Choose 1–4 Doctor or 5–6 Tramp. Or roll d6."
    assert rules["Doctor"] == "Gives Wits +2." and "Tramp" not in rules
    assert "Warrior" not in dict(creation_rules(game("open-d100")))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("max(might, wits)", "the higher of Might and Wits"),
        ("2 * min(might, wits)", "2 × (the lower of Might and Wits)"),
        ("max(might, wits, charm)", "the highest of Might, Wits and Charm"),
        ("max(1, might - 1)", "Might − 1, at least 1"),
        ("min(might, 12)", "Might, at most 12"),
        ("5 if job == 'cook' else 4", "5 if Job is cook, else 4"),
    ],
)
def test_formulas_read_as_a_person_would_say_them(formula, words):
    own = small("packages.job.options = ['cook']")
    assert formula_text(own, Formula(formula, own.place)) == words


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('on = [{ choose = 4, of = "skills" }]', "among any 4 skills."),
        ('on = [{ choose = 2, of = "lore" }]', "among up to 2 kinds of Lore."),
        ('on = "skills", not_on = "sing"', "None may go on Sing."),
        ('on = "skills", buys = 5', "Each point buys +5."),
        (
            'on = "skills", buys.swim = [5, 2]',
            "For Swim, each point buys +5 at first, and then +2.",
        ),
        ('on = "skills", forgo.swim = 0', "Take Swim at 0 to earn a point."),
    ],
)
def test_budgets(keys, words):
    assert words in rules_of(f"{SKILLS}budgets.hobbies = {{ points = 9, {keys} }}")["Skills"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            'base = "charm", max = "charm"',
            "Name your own. Each starts at Charm, and can go no higher.",
        ),
        ('min = "charm", max = "charm"', "Name your own. Each is equal to Charm."),
        ("least = 2, most = 2", "Name 2."),
        ("least = 1, most = 3", "Name from 1 to 3."),
    ],
)
def test_open_groups(keys, words):
    assert rules_of(f"ratings.bonds = {{ open = true, {keys} }}")["Bonds"] == words


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("choices = [{ raises = { swim = 5, sing = 5 } }]", "Choose Swim +5 or Sing +5."),
        ('base."Lore (…)" = 50', "Gives Lore (…) 50."),
        ('shifts = { might = 20, wits = "1d10" }', "Gives Might +20, Wits +1d10."),
        ("choices = [{ shifts = { might = 1, wits = 1 } }]", "Choose Might +1 or Wits +1."),
        (
            "choices = [{ choose = 2, base = { swim = 40, sing = 30, lore = 20 } }]",
            "Choose 2 of Swim 40, Sing 30 and Lore (…) 20.",
        ),
        (
            "choices = [{ choose = 5, repeats = true, shifts = { might = -1, wits = -1 } }]",
            "Take 5 off Might or Wits, shared as you like.",
        ),
    ],
)
def test_options(keys, words):
    own = small(f"{SKILLS}packages.job.options.cook = {{ {keys} }}")
    assert option_rule(own, own.all_options[0]) == words


def test_improvement_with_no_roll_and_with_a_price():
    horror, fantasy = game("open-horror"), game("open-d100")
    said = play.improvement_rule(horror, horror.improvement)
    assert said.startswith("Each marked rating gains 1d4, with no roll.")
    assert said.endswith("This never applies to Unnatural.")
    assert play.improvement_rule(fantasy, fantasy.improvement).endswith(
        "Experience rolls: 1 to improve a rating, 3 to learn a new one and 3 for each new spell."
    )


def test_a_table_of_words_is_a_grid_and_no_line_of_a_blank_sheet():
    own = small('tables.omens = { dice = "d2", columns = ["Sign", "Means"], rows = [["Owl", "Rain"], ["Fox", "Frost"]] }')  # fmt: skip # noqa: E501
    grid = grids.lookup(own.tables["omens"])
    assert [grid.head, *grid.rows] == [
        ["d2", "Sign", "Means"], ["1", "Owl", "Rain"], ["2", "Fox", "Frost"],
    ]  # fmt: skip
    assert [name for name, _ in play.lookups(game("open-horror"))] == ["Bonus"]


def test_the_history_has_things_and_experience():
    text = (PROJECT / "characters/open-d100/ibrem.toml").read_text("utf-8")
    [stats] = legal_sheets(write("ibrem.toml", text + '\n[[advances]]\nlost = "Dagger"\n'))
    assert [entry.change for entry in wording.history(stats)] == [
        "Experience rolls +10",
        "Learned Magic",
        "Spells: Heal",
        "Spells: Calm",
        "Found Dragon’s scale, still warm",
        "Lost Dagger",
    ]
    assert stats.experience == (10, 9, 1)
    heal = wording.picked_in_a_line(stats, stats.character.all_picked[0])
    assert heal.text.startswith("Instant, Touch. Wholly mends")
