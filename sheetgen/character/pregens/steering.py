"""Changes a draft, one step at a time, until it is legal.

Only what chance chose is changed, never what the player did. Each step tries small changes to
whatever a broken rule rests on, and keeps the one that comes nearest.
"""

from collections.abc import Callable, Iterator
from typing import Any

from sheetgen.character.budgets import budgets_of
from sheetgen.character.pregens import belongings, ratings
from sheetgen.character.pregens.draft import Draft, as_list, name_of
from sheetgen.character.pregens.faults import badness, faults_of
from sheetgen.character.pregens.packages import options_taken, packages_offered
from sheetgen.formulas.formula import Formula
from sheetgen.game.fields import Field
from sheetgen.game.packages import Package
from sheetgen.game.ratings import Group
from sheetgen.names import match_key

Settle = Callable[[Draft], Draft]  # gives a finished copy, with its points spent


def steer(draft: Draft, settle: Settle, trials: Iterator[object]) -> Draft:
    """Return the finished draft that comes nearest to being legal.

    Each change that is tried uses up one of the `trials`.
    """
    finished = settle(draft)
    while least := badness(finished):
        best = None
        for change, _trial in zip(_changes(draft, finished), trials, strict=False):
            outcome = settle(change)
            if (score := badness(outcome)) < least:
                best, least = (change, outcome), score
            if not least:
                break
        if not best:
            break
        draft, finished = best
    return finished


def _changes(draft: Draft, finished: Draft) -> Iterator[Draft]:
    """Yield copies of a draft, each with one change that may help with one of its faults."""
    game, faults = draft.game, faults_of(finished)
    packages = list(packages_offered(game.packages.values(), draft.keys))
    if any(not fault.condition for fault in faults):  # the ratings may suit another career
        for package in packages:
            yield from _other_options(draft, package)
    for gap, inputs, condition in faults:
        for name in sorted(inputs):
            if name in game.all_ratings:
                yield from _other_values(draft, finished, name, gap)
            if name in game.ratings:
                yield from _other_names(draft, game.ratings[name])
            if name in ("gear", *game.picks, *game.fields) and game.is_a_list(name):
                yield from _other_lists(draft, name, gap)
            elif name in game.fields:
                yield from _other_answers(draft, game.fields[name], gap)
        if condition and "has()" in inputs:
            yield from _with_things_named(draft, condition)
    if all(fault.condition for fault in faults):
        for package in packages:
            yield from _other_options(draft, package)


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
    """Return a copy of a draft with one key replaced."""
    change = draft.branch()
    change.keys[key] = value
    return change
