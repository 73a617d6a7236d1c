"""All that a draft chooses: its packages, its fields, and its picks."""

import re
from collections.abc import Iterable
from typing import Any

from sheetgen.character.pregens.draft import Draft, as_list
from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.fields import Column, Field, Pick
from sheetgen.game.packages import Option, Package
from sheetgen.names import match_key, to_id

_MOST_PICKS = 100


def option_named(package: Package, name: object) -> Option | None:
    options = package.options.values()
    return next((o for o in options if match_key(str(name)) in map(match_key, o.names)), None)


def way_to(name: str, packages: Iterable[Package]) -> list[tuple[Package, Option]]:
    """The option of this name, after any options that it lies within."""
    for package in packages:
        if option := option_named(package, name):
            return [(package, option)]
        for outer in package.options.values():
            if rest := way_to(name, outer.packages.values()):
                return [(package, outer), *rest]
    return []


def take_packages(draft: Draft, packages: Iterable[Package]) -> None:
    """The concept's options, or else the roll's, the default, or any. A concept that lists more
    options than are needed has its pick of them."""
    for package in packages:
        options, random = list(package.options.values()), draft.random
        own = as_list(draft.keys.get(package.id))
        names = random.sample(own, len(own))
        if package.roll:
            names += (package.rolled(random).name for _ in range(package.count))
        names += [package.options[key].name for key in package.default]
        names += [option.name for option in random.sample(options, len(options))]
        found = {option_named(package, name) or name: name for name in names}
        taken = list(found)[: package.count]  # a wrong name stays, for the reader to report
        draft.keys[package.id] = [found[o] for o in taken] if package.count > 1 else found[taken[0]]
        for option in (option for option in taken if isinstance(option, Option)):
            take_packages(draft, option.packages.values())


def roll_tables(draft: Draft) -> None:
    """A result joins a list, and fills any other key that is still empty."""
    game = draft.game
    own = {key: key for key in game.fields if key in game.tables and game.tables[key].dice}
    for key, table in (own | {str(k): str(t) for k, t in game.random.tables.items()}).items():
        _, result = game.tables[table].rolled(draft.random)
        field = game.fields.get(key)
        if key in ("gear", *game.picks) or (field and (field.columns or field.kind.many)):
            draft.keys[key] = [*as_list(draft.keys.get(key)), result]
        else:
            draft.keys.setdefault(key, result)


def fill_fields(draft: Draft, *, eager: bool) -> None:
    """Gives what formulas need. When eager, it also guesses at what requirements may want."""
    game, random = draft.game, draft.random
    demands = [requirement.formula for requirement in game.requirements]
    demands += filter(None, (taken.option.requires for taken in draft.character.taken))
    wanted = sorted({name for formula in demands for name in formula.names}) if eager else []
    draft.pushed = {name for name in wanted if random.random() < 0.7}
    for field in game.fields_of(npc=False):
        asking = [f for f in demands if field.id in (name.partition(".")[0] for name in f.names)]
        needed = asking or field.id in game.names_in_formulas
        if field.columns or field.kind.many:
            priced = "cost" in field.columns or field.id in draft.character.things
            if (eager and asking) or not (game.random.concepts or priced or field.rows):
                _equip(draft, field, asking if eager else [])
        elif needed and (field.default is None or eager):
            draft.keys.setdefault(field.id, _guess(draft, field, asking))
    for key in (key for key in ("gear", *game.picks) if eager and key not in game.fields):
        count = _guess(draft, None, asking := [f for f in demands if key in f.names])
        if asking and not (key in game.picks and game.picks[key].count):
            draft.keys[key] = _names(draft, key, as_list(draft.keys.get(key)), count)
    for formula in (formula for formula in demands if eager and "has()" in formula.names):
        for name in (word[1:-1] for word in formula.words.values() if word[0] in "\"'"):
            shelves = (key for key, shelf in game.catalogue.items() if match_key(name) in shelf)
            if name not in as_list(draft.keys.get(key := next(shelves, "gear"))):
                draft.keys[key] = as_list(draft.keys.get(key)) + [name] * random.randint(0, 1)


def _guess(draft: Draft, column: Column | None, demands: list[Formula]) -> Any:
    """A value within a column's bounds, and often near a number that a demand names."""
    random = draft.random
    if column and column.options:
        return random.choice(list(column.options.values())).name
    if column and not column.kind.numeric:
        return column.kind.example(column, draft.game)
    low, high = map(draft.values.number, (column.min, column.max) if column else (None, None))
    low = min(1, 1 if high is None else high) if low is None else low
    high, top = (low + 9, None) if high is None else (high, high)
    named = [
        int(word) for f in demands for word in f.words.values() if re.fullmatch("[0-9]+", word)
    ]
    near = [n + gap for n in named for gap in (-1, 0, 1) if top is None or low <= n + gap <= top]
    return random.choice([random.randint(low, max(low, high)) for _ in range(3)] + near)


def _equip(draft: Draft, field: Field, demands: list[Formula]) -> None:
    """One thing from the catalogue; or to meet demands, several, and perhaps made up."""
    count = min(_MOST_PICKS, draft.random.choice([1, _guess(draft, None, demands)]))
    shelf = [item.name for item in draft.game.catalogue.get(field.id, {}).values()]
    things: list[Any] = draft.random.sample(shelf, min(len(shelf), count if demands else 1))
    for number in range(len(things), count if demands else 0):
        name = f"{field.singular.title()} {number + 1}"
        cells = {k: _guess(draft, c, demands) for k, c in field.columns.items() if c.kind.needed}
        things.append({"name": name, **cells} if field.columns else name)
    if things:
        things = as_list(draft.keys.get(field.id)) + things
        draft.keys[field.id] = things[0] if field.single else things


def _names(draft: Draft, key: str, own: list[Any], count: int) -> list[Any]:
    """Its own first, then the catalogue's, then blanks for the player to name."""
    granted = [picked.name for picked in draft.character.picked if picked.granted]
    shelf = [item.name for item in draft.game.catalogue.get(key, {}).values()]
    shelf = [name for name in shelf if name not in own and name not in granted]
    chosen, pick = own + draft.random.sample(shelf, len(shelf)), draft.game.picks.get(key)
    under = (
        s for s in draft.slots.values() if pick and pick.bonus is not None and s.group == pick.of
    )
    best = sorted(under, key=draft.value, reverse=True)
    for number in range(len(chosen), min(count, _MOST_PICKS)):
        name = f"{pick.singular.capitalize() if pick else 'Thing'} {number + 1}"
        chosen.append(f"{best[number % len(best)].name} ({name})" if best else name)
    return chosen[: max(count, 0)]


def take_picks(draft: Draft, pick: Pick) -> None:
    def suits(item: object) -> float:
        """A speciality is likelier under a high rating."""
        slot = draft.slots.get(to_id(str(item).partition("(")[0]))
        return draft.random.uniform(1, 1.6) * (draft.value(slot) if slot else 1)

    if (count := draft.values.number(pick.count)) is not None:
        own = sorted(as_list(draft.keys.get(pick.id)), key=suits, reverse=True)
        draft.keys[pick.id] = _names(draft, pick.id, own, count)


def buy(draft: Draft, budget: Budget, points: int) -> int:
    """Shops in the catalogue, and returns the points that are left for ratings."""
    game, random = draft.game, draft.random
    for key in (key for key in budget.pays_for if key in game.picks):
        take_picks(draft, game.picks[key])
    open_to = [k for k in budget.pays_for if k not in game.picks or not game.picks[k].count]
    shelf = [(k, item.name) for k in open_to for item in game.catalogue.get(k, {}).values()]
    wanted = (
        random.randint(0, 3) if budget.on else len(shelf) if budget.exact else random.randint(2, 6)
    )
    draft.reread()
    for key, name in random.sample(shelf, min(wanted, len(shelf))):
        before = draft.keys.get(key)
        if name not in as_list(before) and key not in map(to_id, draft.concept.has):
            draft.keys[key] = [*as_list(before), name]
            draft.reread()
            if _bill(draft, budget) > points:
                draft.keys[key] = before or []
                draft.reread()
    return points - _bill(draft, budget)


def _bill(draft: Draft, budget: Budget) -> int:
    character, keys = draft.character, budget.pays_for
    picks = (p.cost for p in character.picked if p.pick in keys and not p.granted)
    things = (item for key in keys for item in character.things.get(key, ()) if not item.granted)
    return sum(picks) + sum(item.total("cost") for item in things)
