"""One try at a character. The caller checks it, and tries again if a rule got in the way."""

import re
from typing import Any

from sheetgen.character.budgets import budgets_of
from sheetgen.character.pregens import choices, ratings
from sheetgen.character.pregens.draft import Draft
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import DICE, Formula
from sheetgen.game.budgets import Budget

_NPC_SKILLS = 6  # as many as a card has room for


def character_keys(draft: Draft, *, eager: bool = False) -> dict[str, Any]:
    """What goes in the character's file."""
    game = draft.game
    choices.take_packages(draft, game.packages.values())
    choices.roll_tables(draft)
    draft.reread()
    choices.fill_fields(draft, eager=eager)
    draft.reread()
    budgets, spent_on = _budgets(draft), set[str]()
    last = {budget: (game.groups_of(budget) or [*game.ratings.values()])[-1] for budget in budgets}
    for group in game.ratings.values():
        ratings.roll(draft, group, budgets)
        for budget in (budget for budget in budgets if last[budget] is group):
            points = draft.values.number(budget.points) or 0
            points = choices.buy(draft, budget, points) if budget.pays_for else points
            ratings.Spending(draft, budget).spend(points, spent_on)
    for key, pick in game.picks.items():
        if not any(key in budget.pays_for for budget in budgets):
            choices.take_picks(draft, pick)
    return draft.keys | {key: draft.table(group) for key, group in game.ratings.items()}


def _budgets(draft: Draft) -> list[Budget]:
    """In the order to spend them: those that can teach, and of them the narrowest, come first."""
    budgets = budgets_of(draft.values)
    for ref, points in draft.game.random.points.items():
        total = Formula(str(points), ref.place)
        budgets.append(Budget(id=ref, name=ref, place=ref.place, points=total, on=(ref,)))
    return sorted(
        budgets, key=lambda b: (b.only_learned, any(r in draft.game.ratings for r in b.refs))
    )


def npc_keys(draft: Draft, *, eager: bool = False) -> dict[str, Any]:
    """A character, cut down to what its card needs. Values given as dice are rolled."""
    game, stated = draft.game, {}
    for key in [key for key in draft.keys if key in (*game.all_ratings, *game.derived, "base")]:
        if key not in game.packages:
            value = stated[key] = draft.keys.pop(key)
            if key not in game.derived or re.match(rf"[0-9 +]*{DICE}", str(value)):
                stated[key] = Dice(str(value), draft.concept.place).roll(draft.random)
    own = set(draft.keys)
    keys = character_keys(draft, eager=eager)
    as_written = draft.concept.place in (concept.place for concept in game.random.npcs)
    for key, group in game.ratings.items():
        slots = [slot for slot in draft.slots.values() if slot.group == key]
        whole = any(slot.meant_by(game.npcs.need) for slot in slots) and "base" not in stated
        whole = whole or not (as_written or group.has_bases or group.open)
        if not whole:
            named = {slot.id for slot in draft.named(group)}
            chosen = [slot for slot in slots if draft.favours(slot) or slot.id in named]
            rest = (slot for slot in slots if draft.above[slot.id] and slot not in chosen)
            best = [] if as_written else sorted(rest, key=lambda slot: -draft.above[slot.id])
            slots = chosen + best[: max(0, _NPC_SKILLS - len(chosen))]
        kept = {name for slot in slots if slot.id not in stated for name in (slot.id, slot.name)}
        keys[key] = {name: value for name, value in keys[key].items() if name in kept}
    unwanted = {key for key, field in game.fields.items() if field.used_by == "characters"}
    unwanted |= {key for key in keys if as_written and key not in (*own, *game.ratings)}
    return stated | {key: value for key, value in keys.items() if key not in unwanted}
