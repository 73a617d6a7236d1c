"""Generates small games, and lists by brute force every character that their rules can make.

It builds characters forwards, one choice and one purchase at a time, and so shares no method with
the checker, which works backwards from the finished numbers.
"""

from itertools import combinations, combinations_with_replacement, product
from pathlib import Path
from typing import NamedTuple

from sheetgen.character.progress import Progress
from sheetgen.formats.nodes import node_of
from sheetgen.load.character.reader import read_keys_of
from sheetgen.load.game.games import game_from_node
from sheetgen.problems import Place

SKILLS = ["aim", "bake", "climb"]
BASE = 2
CHECK = {
    "dice": "d20",
    "outcomes": [{"name": "hit", "when": "roll <= target", "succeeds": True}, {"name": "miss"}],
}
COSTS = {
    "1": lambda rating: 1,
    "2": lambda rating: 2,
    "1 if rating < 4 else 2": lambda rating: 1 + (rating >= 4),
}


class SmallGame(NamedTuple):
    budgets: list  # the last is the option's, which makes every skill one that must be paid for
    cap: int
    excess_lost: bool = False
    figures: dict | None = None  # an offer of bases
    shifts: dict | None = None  # an offer of shifts
    requires: str = ""

    def read(self):
        option = {
            "budget": self.budgets[-1],
            "choices": [*filter(None, (self.figures, self.shifts))],
        }
        if self.requires:
            option["requires"] = self.requires
        skills = {"base": BASE, "list": SKILLS, "max_at_creation": self.cap}
        keys = {
            "format": 1,
            "name": "Small",
            "ratings": {"skills": skills | {"excess_lost": self.excess_lost}},
            "budgets": {f"b{number}": each for number, each in enumerate(self.budgets[:-1])},
            "packages": {"job": {"default": "any", "options": {"any": option}}},
            "checks": {"roll": CHECK},
        }
        return game_from_node(node_of(keys, "", Place("game.toml")), "small", Path())


def progress_of(game, values):
    skills = dict(zip(SKILLS, values, strict=True))
    character, report = read_keys_of(game, {"name": "A", "skills": skills})
    assert not report
    return Progress(game, character)


def a_budget(random, *, may_buy_several):
    skills = random.sample(SKILLS, random.randint(1, 3))
    cut = random.randint(0, len(skills))
    choice = [{"choose": random.randint(1, 2), "of": skills[cut:]}] if skills[cut:] else []
    budget = {"points": random.randint(1, 4), "on": skills[:cut] + choice}
    extras = {"exact": False, "most_each": random.randint(1, 4)}
    if may_buy_several and random.random() < 0.6:
        budget |= {"buys": random.choice([[2], [3], [3, 1]]), "points": random.randint(1, 3)}
        extras |= {"cost": "2"}
    else:
        extras |= {"step": 2, "cost": random.choice(list(COSTS))}
    return budget | {key: extra for key, extra in extras.items() if random.random() < 0.25}


def a_game(random):
    """A third have only plain budgets. The others may have purchases, offers and forgoing."""
    is_plain = random.random() < 0.33
    budgets = [a_budget(random, may_buy_several=not is_plain) for _ in range(random.randint(1, 3))]
    game = SmallGame(budgets, cap=random.randint(5, 7))
    if is_plain:
        return game
    if "buys" in budgets[0] and random.random() < 0.4:
        budgets[0]["forgo"] = {"aim": 0}
    if random.random() < 0.5:
        bases = {skill: random.randint(3, 6) for skill in random.sample(SKILLS, 2)}
        game = game._replace(figures={"choose": random.randint(1, 2), "base": bases})
    if random.random() < 0.3:
        by = random.choice([1, -1])
        shifts = dict.fromkeys(random.sample(SKILLS, 2), by)
        offer = {"choose": random.randint(1, 2), "repeats": random.random() < 0.5, "shifts": shifts}
        game = game._replace(shifts=offer)
    # What it means to pass the cap is plain only where nothing is bought a point at a time.
    return game._replace(excess_lost=all("buys" in b for b in budgets) and random.random() < 0.5)


def _ways_to_pay(game, skill, start):
    """Yield each value that a skill can be raised to, with what each budget added and paid."""
    nothing = ((0, 0),) * len(game.budgets)
    covering = [n for n, budget in enumerate(game.budgets) if _covers(budget, skill)]

    def singly(value, paid):
        yield value, paid
        for number in covering:
            budget, (levels, points) = game.budgets[number], paid[number]
            if "buys" not in budget and value < game.cap:
                own = levels + 1, points + COSTS[budget.get("cost", "1")](value)
                yield from singly(value + 1, (*paid[:number], own, *paid[number + 1 :]))

    def wholly(value, paid, times):
        yield from singly(value, paid)
        for number in covering:
            budget, (levels, points) = game.budgets[number], paid[number]
            if "buys" in budget and value < game.cap:
                rise = budget["buys"][min(times[number], len(budget["buys"]) - 1)]
                if value + rise <= game.cap or game.excess_lost:
                    own = levels + rise, points + int(budget.get("cost", 1))
                    yield from wholly(
                        min(value + rise, game.cap),
                        (*paid[:number], own, *paid[number + 1 :]),
                        (*times[:number], times[number] + 1, *times[number + 1 :]),
                    )

    for value, paid in set(wholly(start, nothing, (0,) * len(game.budgets))):
        pairs = list(zip(game.budgets, paid, strict=True))
        is_stepped = all(levels % b.get("step", 1) == 0 for b, (levels, _) in pairs)
        gains = [(b, min(levels, value - start)) for b, (levels, _) in pairs]
        if is_stepped and all(levels <= b.get("most_each", 99) for b, levels in gains):
            yield value, paid
    if start == BASE and "forgo" in game.budgets[0] and skill == "aim":
        yield 0, ((0, -1), *nothing[1:])


def _covers(budget, skill):
    return any(skill == on or (isinstance(on, dict) and skill in on["of"]) for on in budget["on"])


def _selections(offer, key):
    """Yield each set of entries that may have been taken so far, and whether that is all."""
    if not offer:
        yield (), True
        return
    select = combinations_with_replacement if offer.get("repeats") else combinations
    for count in range(offer["choose"] + 1):
        yield from ((taken, count == offer["choose"]) for taken in select(offer[key], count))


def every_character(game):
    """Return the values of every finished character, and of every one that breaks nothing yet."""
    finished, sound = set(), set()
    for figures, has_figures in _selections(game.figures, "base"):
        starts = [min(game.figures["base"][s], game.cap) if s in figures else BASE for s in SKILLS]
        ways = [list(_ways_to_pay(game, *each)) for each in zip(SKILLS, starts, strict=True)]
        for each in product(*ways):
            left = _points_left(game, [paid for _, paid in each])
            if left is None:
                continue
            is_spent = not any(
                n for n, b in zip(left, game.budgets, strict=True) if b.get("exact", 1)
            )
            for shifted, has_shifts in _selections(game.shifts, "shifts"):
                moves = [sum(game.shifts["shifts"][s] for s in shifted if s == k) for k in SKILLS]
                values = tuple(value + move for (value, _), move in zip(each, moves, strict=True))
                if min(values) >= 0:
                    sound.add(values)
                    if is_spent and has_figures and has_shifts:
                        finished.add(values)
    return finished, sound


def _points_left(game, paid_by_skill):
    """Return what is left of each budget, or None if one is overspent or spread too widely."""
    left = []
    for number, budget in enumerate(game.budgets):
        used = {s for s, paid in zip(SKILLS, paid_by_skill, strict=True) if paid[number][0]}
        lists = (on for on in budget["on"] if isinstance(on, dict))
        left.append(budget["points"] - sum(paid[number][1] for paid in paid_by_skill))
        if left[-1] < 0 or any(len(used & {*on["of"]}) > on["choose"] for on in lists):
            return None
    return left
