"""Changes a draft, one step at a time, until it meets its game's conditions.

Only what chance chose is changed, never what the player did. Each step tries every small change
to something that an unmet condition names, and keeps the one that comes nearest.
"""

from collections.abc import Callable, Iterator
from typing import Any

from sheetgen.character.budgets import budgets_of
from sheetgen.character.pregens import belongings, ratings
from sheetgen.character.pregens.conditions import shortfall
from sheetgen.character.pregens.draft import Draft, as_list, name_of
from sheetgen.character.pregens.packages import options_taken, packages_offered
from sheetgen.formulas.formula import Formula
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.ratings import Group
from sheetgen.names import match_key

Settle = Callable[[Draft], Draft]  # gives a finished copy, with its points spent
_MOST_CHANGES_TRIED = 400  # after which the conditions are taken to be out of this draft's reach
_BROKEN_RULE = 1_000  # counts as this much shortfall, so that no condition is met by cheating


def steer(draft: Draft, settle: Settle) -> Draft:
    """Return the finished draft that comes nearest to meeting every condition."""
    finished, tried = settle(draft), 0
    while unmet := _unmet(finished):
        best, least = None, _badness(finished)
        for change in _changes(draft, finished, unmet):
            tried += 1
            outcome = settle(change)
            badness = _badness(outcome)
            if badness < least:
                best, least = (change, outcome), badness
            if not least or tried > _MOST_CHANGES_TRIED:
                break
        if not best:
            break
        draft, finished = best
    return finished


def _unmet(draft: Draft) -> dict[Formula, int]:
    """Return the shortfall of each requirement, and each option's `requires`, that isn't met."""
    character, requirements = draft.character, draft.game.requirements_by_id
    conditions = [(key, requirement.formula) for key, requirement in requirements.items()]
    conditions += ((t.package.id, t.option.requires) for t in character.taken if t.option.requires)
    binding = (formula for rule, formula in conditions if not character.waives(rule=rule))
    gaps = {formula: shortfall(formula, draft.values.scope) for formula in binding}
    return {formula: gap for formula, gap in gaps.items() if gap}


def _badness(draft: Draft) -> int:
    """Return 0 for a legal draft, and otherwise more the further it is from legal."""
    unmet = _unmet(draft)
    other_faults = max(0, len(draft.errors) - len(unmet))
    return sum(unmet.values()) + other_faults * _BROKEN_RULE


def _changes(draft: Draft, finished: Draft, unmet: dict[Formula, int]) -> Iterator[Draft]:
    """Yield copies of a draft, each with one change that may help with an unmet condition."""
    game = draft.game
    for condition, gap in unmet.items():
        names = _inputs(game, condition)
        for name in sorted(names):
            if name in game.all_ratings:
                yield from _other_values(draft, finished, name, gap)
            if name in game.ratings:
                yield from _other_names(draft, game.ratings[name])
            if game.is_a_list(name) and name not in (p.id for p in game.all_packages):
                yield from _other_lists(draft, name, gap)
            elif name in game.fields:
                yield from _other_answers(draft, game.fields[name], gap)
        if "has()" in names:
            yield from _with_things_named(draft, condition)
    for package in packages_offered(game.packages.values(), draft.keys):
        yield from _other_options(draft, package)


def _inputs(game: Game, condition: Formula) -> set[str]:
    """Return the ids that a condition rests on, through any derived values and bases."""
    found: set[str] = set()
    waiting = set(condition.names)
    while waiting:
        name = waiting.pop().partition(".")[0]
        if name not in found:
            found.add(name)
            if name in game.derived:
                waiting |= game.derived[name].formula.names
            elif name in game.all_ratings and (base := game.all_ratings[name].base):
                waiting |= base.names
    return found


def _steps(gap: int) -> list[int]:
    """List the amounts by which to try moving a number: the whole gap first, and then less."""
    sizes = dict.fromkeys(size for size in (gap, gap // 2, gap // 5, 1) if size)
    return [sign * size for size in sizes for sign in (1, -1)]


def _other_values(draft: Draft, finished: Draft, kind: str, gap: int) -> Iterator[Draft]:
    """Yield copies with one rating, or one of its specialities, pinned to another value."""
    rule, held = draft.game.all_ratings[kind], finished.values.ratings
    draft = draft.branch()
    for rating in finished.ratings.values():  # such as a speciality that was named while spending
        if rating.kind == kind:
            draft.add_rating(rating.name, draft.game.ratings[rating.group])
    keys = [key for key, rating in draft.ratings.items() if rating.kind == kind]
    if not keys:
        keys = [ratings.add_one_of(draft, rule)]
    for key in (key for key in keys if key not in draft.chosen_ratings):
        now, (low, high) = held.get(key, 0), ratings.limits_of(draft, key)
        values = (belongings.within(now + step, low, high) for step in _steps(gap))
        for value in dict.fromkeys([*values, *_whole_purchases(finished, key)]):
            if value != now:
                change = draft.branch()
                change.set_rating(key, value)
                change.pinned.add(key)
                yield change
        if rule.learned and key in held:
            change = draft.branch()
            change.ratings.pop(key)
            change.pinned.add(key)
            yield change


def _whole_purchases(draft: Draft, key: str) -> list[int]:
    """List the values that are one purchase above or below a rating's own."""
    if key not in draft.values.slots:
        return []
    slot, value = draft.values.slots[key], draft.values.ratings.get(key, 0)
    sizes = {size for b in budgets_of(draft.values) for size in b.rises(*slot.ids) or [b.step]}
    return [value + sign * size for size in sorted(sizes) for sign in (1, -1)]


def _other_names(draft: Draft, group: Group) -> Iterator[Draft]:
    """Yield copies with one more rating of the player's naming in an open group, and one fewer."""
    if not group.open:
        return
    more = draft.branch()
    ratings.add_next_name(more, group)
    yield more
    own = [key for key, rating in draft.ratings.items() if rating.group == group.id]
    spare = [key for key in own if key not in draft.chosen_ratings and key not in group.list]
    if spare:
        fewer = draft.branch()
        del fewer.ratings[spare[-1]]
        yield fewer


def _other_lists(draft: Draft, key: str, gap: int) -> Iterator[Draft]:
    """Yield copies with one more item in a list of things or picks, or without one."""
    game, items = draft.game, as_list(draft.keys.get(key))
    additions: list[Any] = [item.name for item in belongings.on_offer(draft, key)]
    if key in game.fields and not additions:
        additions = [belongings.made_up_thing(draft, game.fields[key], n) for n in (None, gap)]
    elif key in game.picks and not game.catalogue.get(key):
        additions = [belongings.next_pick(draft, game.picks[key])]
    elif key == "gear":
        additions.append(f"Thing {len(items) + 1}")
    kept = len(as_list(draft.chosen_keys.get(key)))  # the player's own come first
    is_single = key in game.fields and game.fields[key].single
    for addition in additions if len(items) < belongings.MOST_IN_A_LIST else ():
        if not (is_single and kept):
            yield _with(draft, key, addition if is_single else [*items, addition])
    for index in range(kept, len(items)):
        yield _with(draft, key, items[:index] + items[index + 1 :])


def _other_answers(draft: Draft, field: Field, gap: int) -> Iterator[Draft]:
    """Yield copies with another value in a field that holds one number or one choice."""
    if field.id in draft.chosen_keys:
        return
    now = draft.values.scope.get(field.id)
    if field.options:
        yield from (_with(draft, field.id, option.name) for option in field.options.values())
    elif isinstance(now, int):
        yield from (_with(draft, field.id, now + step) for step in _steps(gap))


def _with_things_named(draft: Draft, condition: Formula) -> Iterator[Draft]:
    """Yield copies that have, or that lack, each thing that a condition names in quotes."""
    for name in (word[1:-1] for word in condition.words.values() if word[0] in "\"'"):
        shelves = (key for key, shelf in draft.game.catalogue.items() if match_key(name) in shelf)
        key = next(shelves, "gear")
        items = as_list(draft.keys.get(key))
        others = [item for item in items if match_key(name_of(item)) != match_key(name)]
        if others == items:
            yield _with(draft, key, [*items, name])
        elif key not in draft.chosen_keys:
            yield _with(draft, key, others)


def _other_options(draft: Draft, package: Package) -> Iterator[Draft]:
    """Yield copies with another option from a package, in place of one that chance chose."""
    names, taken = as_list(draft.keys.get(package.id)), options_taken(package, draft.keys)
    for index in range(len(as_list(draft.chosen_keys.get(package.id))), len(names)):
        for option in package.options.values():
            if option not in taken:
                swapped = [*names[:index], option.name, *names[index + 1 :]]
                yield _with(draft, package.id, swapped if package.count > 1 else option.name)


def _with(draft: Draft, key: str, value: Any) -> Draft:
    change = draft.branch()
    change.keys[key] = value
    return change
