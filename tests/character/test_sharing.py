"""The sharing-out of points, against brute force on small games."""

import itertools
from pathlib import Path
from random import Random

import pytest
from helpers import write

from sheetgen.formats.toml_text import value
from sheetgen.load.character_files import read_character_file

SKILLS = ["aim", "bake", "climb", "dance"]
CHECK = """[checks.roll]
dice = "d20"
outcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, { name = "miss" }]
"""
COSTS = {
    "1": lambda rating: 1,
    "2": lambda rating: 2,
    "1 if rating < 4 else 2": lambda rating: 1 + (rating >= 4),
}
BASE = 2


def a_budget(random):
    skills = random.sample(SKILLS, random.randint(1, 4))
    cut = random.randint(0, len(skills))
    choice = [{"choose": random.randint(1, 2), "of": skills[cut:]}] if skills[cut:] else []
    budget = {"points": random.randint(2, 7), "on": skills[:cut] + choice}
    extras = {
        "exact": False,
        "most_each": random.randint(1, 3),
        "step": 2,
        "cost": random.choice(list(COSTS)),
    }
    return budget | {key: extra for key, extra in extras.items() if random.random() < 0.3}


def covers(budget, skill):
    return any(skill == on or (isinstance(on, dict) and skill in on["of"]) for on in budget["on"])


def is_kept(budget, levels):
    """`levels` has, for each skill, the ratings that this budget raised it from."""
    spent = sum(COSTS[budget.get("cost", "1")](r) for own in levels.values() for r in own)
    used = {skill for skill, own in levels.items() if own}
    return (
        (spent == budget["points"] if budget.get("exact", True) else spent <= budget["points"])
        and all(len(own) <= budget.get("most_each", 99) for own in levels.values())
        and all(len(own) % budget.get("step", 1) == 0 for own in levels.values())
        and all(len(used & {*on["of"]}) <= on["choose"] for on in budget["on"] if type(on) is dict)
    )


def by_brute_force(budgets, rises):
    """Tries every payer for every level."""
    bought = [(s, BASE + n) for s in SKILLS for n in range(rises[s])]
    payers = [[i for i, budget in enumerate(budgets) if covers(budget, s)] for s, _ in bought]
    for paid in itertools.product(*payers):
        levels = [{skill: [] for skill in SKILLS} for _ in budgets]
        for (skill, rating), payer in zip(bought, paid, strict=True):
            levels[payer][skill].append(rating)
        if all(map(is_kept, budgets, levels)):
            return True
    return False


def verdict(rises):
    skills = {skill: BASE + rise for skill, rise in rises.items()}
    text = f'game = "small"\nname = "A"\nskills = {value(skills)}'
    return [problem.message for problem in read_character_file(Path("a.toml"), text=text).problems]


@pytest.mark.parametrize("seed", range(4))
def test_against_brute_force(seed):
    random, verdicts = Random(seed), []
    for _ in range(15):
        budgets = [a_budget(random) for _ in range(random.randint(1, 3))]
        tables = "".join(f"budgets.b{n} = {value(budget)}\n" for n, budget in enumerate(budgets))
        ratings = f"ratings.skills = {{ base = {BASE}, list = {value(SKILLS)} }}\n"
        write("content/small/game.toml", f'format = 1\nname = "S"\n{ratings}{tables}{CHECK}')
        covered = [skill for skill in SKILLS if any(covers(budget, skill) for budget in budgets)]
        for _ in range(12):
            levels = min(7, sum(budget["points"] for budget in budgets) - random.randint(0, 3))
            chosen = random.choices(covered, k=max(0, levels))
            rises = {skill: chosen.count(skill) for skill in SKILLS}
            verdicts.append(found := verdict(rises))
            assert (not found) == by_brute_force(budgets, rises), (budgets, rises, found)
    assert 10 < verdicts.count([]) < len(verdicts) - 10
