"""A game as a whole. Each field of these records is a key of game.toml (docs/games.md)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, Literal

from sheetgen.formulas.formula import Formula
from sheetgen.formulas.operations import count
from sheetgen.game.budgets import Budget, Requirement
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.fields import Column, Field, Pick, Pool, Track
from sheetgen.game.hits import HitLocations
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import Item
from sheetgen.game.layout import Layout
from sheetgen.game.packages import Option, Package
from sheetgen.game.ratings import Bounded, Derived, Group, Rating
from sheetgen.game.record import Colour, Ref, record
from sheetgen.game.suggestions import Suggestions
from sheetgen.game.tables import Table
from sheetgen.language import lowered, relabelled
from sheetgen.names import match_key, to_id
from sheetgen.problems import Phrase, Place


@record
class Npcs:
    need: tuple[Ref, ...] = ()
    base: bool = False


@record
class Reminder:
    title: str
    text: Phrase
    on: tuple[Literal["sheet", "screen"], ...] = ("sheet", "screen")
    beside: Ref | None = None  # the frame of the sheet that it explains


@record
class Example:
    place: Place
    check: Ref | None = None
    value: Ref | None = None
    given: dict[Ref, int | str] = field(default_factory=dict)
    expect: Any


@record
class Game:
    id: str
    place: Place
    folder: Path
    format: int
    name: str
    tagline: str = ""
    author: str = ""
    credit: Phrase | None = None
    language: str = "en"
    accent: Colour = Colour("")  # or else the theme's
    theme: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    ratings: dict[str, Group]
    budgets: dict[str, Budget] = field(default_factory=dict)
    packages: dict[str, Package] = field(default_factory=dict)
    requirements: tuple[Requirement, ...] = ()
    derived: dict[str, Derived] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    picks: dict[str, Pick] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    catalogue: dict[str, dict[str, Item]] = field(default_factory=dict)
    fixed_rows: dict[str, dict[str, Item]] = field(default_factory=dict)  # by field
    checks: dict[str, Check]
    repeats: dict[str, Repeat] = field(default_factory=dict)
    improvement: Improvement | None = None
    hit_locations: HitLocations | None = None
    npcs: Npcs = Npcs()
    sheet: Layout = Layout()
    reminders: tuple[Reminder, ...] = ()
    random: Suggestions = Suggestions()
    examples: tuple[Example, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()  # the campaign's, which it was read with

    @cached_property
    def all_ratings(self) -> dict[str, Rating]:
        return {key: item for group in self.ratings.values() for key, item in group.list.items()}

    @cached_property
    def value_names(self) -> dict[str, str]:
        """The id of each rating and derived value, by each of its names."""
        values: list[Rating | Derived] = [*self.all_ratings.values(), *self.derived.values()]
        return {name: v.id for v in values for name in (v.short, *v.names) if name}

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {match_key(name): key for name, key in self.value_names.items()}

    @cached_property
    def requirements_by_id(self) -> dict[str, Requirement]:
        numbered = enumerate(self.requirements, 1)
        return {to_id(each.name or f"requirement {number}"): each for number, each in numbered}

    @cached_property
    def all_packages(self) -> list[Package]:
        """With those that options hold, several of which may share an id."""
        return [each for package in self.packages.values() for each in package.with_inner()]

    @cached_property
    def all_options(self) -> list[Option]:
        return [option for package in self.all_packages for option in package.options.values()]

    @cached_property
    def groups_that_options_buy(self) -> set[str]:
        """The ids of those that some option's budget is spent on."""
        budgets = (option.budget for option in self.all_options if option.budget)
        return {group.id for budget in budgets for group in self.groups_of(budget)}

    @cached_property
    def names_in_formulas(self) -> set[str]:
        """In those that every character's legality or values rest on."""
        formulas: list[Formula | None] = [item.formula for item in self.derived.values()]
        formulas += [requirement.formula for requirement in self.requirements]
        formulas += [formula for budget in self.budgets.values() for formula in budget.formulas()]
        formulas += [pick.count for pick in self.picks.values()]
        formulas += [group.most for group in self.ratings.values()]
        rules: list[Bounded] = [*self.all_ratings.values()]
        for rule in rules + [group for group in self.ratings.values() if group.open]:
            formulas += (rule.base, *rule.bounds)
        for own in self.fields_of(npc=False):
            formulas.append(own.slots)
            formulas += (f for c in (own, *own.columns.values()) for f in (c.min, c.max, c.formula))
        return {name for formula in formulas if formula for name in formula.names}

    @cached_property
    def lists_in_formulas(self) -> set[Column]:
        """Columns with options that a formula looks in. Left out, one would count as empty."""
        cells = (
            c for rows in self.fixed_rows.values() for r in rows.values() for c in r.cells.values()
        )
        names = self.names_in_formulas.union(*(c.names for c in cells if isinstance(c, Formula)))
        columns = (
            (f"{f.id}.{key}", c) for f in self.fields.values() for key, c in f.columns.items()
        )
        return {column for name, column in columns if column.options and name in names}

    @cached_property
    def shared(self) -> dict[str, Any]:
        """What any formula may use."""
        tables = {f"{key}()": table.look_up for key, table in self.tables.items()}
        return {"count()": count, **self.numbers, **tables}

    @cached_property
    def character_names(self) -> set[str]:
        """What a formula about a character may use."""
        names = {*self.all_ratings, *self.derived, *self.shared, *self.picks, *self.ratings}
        names |= {"gear", "has()", *(package.id for package in self.all_packages)}
        for own in self.fields.values():
            names |= {own.id} if own.columns or own.kind.figures(None) is not None else set()
            counted = (c for c in own.columns.values() if c.kind.figures(None) is not None)
            names |= {f"{own.id}.{column.id}" for column in counted}
        return names

    @cached_property
    def value_order(self) -> tuple[str, ...]:
        """Ratings and derived values, each after those that its formulas use."""
        return tuple(key for key in self.working_order if key not in self.ratings)

    @cached_property
    def working_order(self) -> tuple[str, ...]:
        """The same, with each group after its ratings."""

        def used(key: str, formulas: Iterable[Formula | None]) -> set[str]:
            names = {name for formula in formulas if formula for name in formula.names}
            parent = self.all_ratings[key].under if key in self.all_ratings else None
            return {parent or "" if name == "parent" else name for name in names}

        def ordered(needs: dict[str, set[str]]) -> tuple[str, ...]:
            order = TopologicalSorter({key: sorted(names) for key, names in needs.items()})
            return tuple(key for key in order.static_order() if key in needs)

        needs = {key: used(key, [item.formula]) for key, item in self.derived.items()}
        needs |= {key: used(key, [rating.base]) for key, rating in self.all_ratings.items()}
        needs |= {key: set(group.list) for key, group in self.ratings.items()}
        for option in self.all_options:
            for ref, formula in (*option.base.items(), *option.raises.items()):
                for rating in self.ratings_meant(ref):
                    needs[rating.id] |= used(rating.id, [formula])
        with suppress(CycleError):  # a cap cuts a base, so it comes first wherever it can
            caps = {k: used(k, [r.max, r.max_at_creation]) for k, r in self.all_ratings.items()}
            return ordered({key: names | caps.get(key, set()) for key, names in needs.items()})
        return ordered(needs)

    def ratings_meant(self, ref: Ref) -> list[Rating]:
        """By a rating's id, a group's, or a speciality such as "Lore (Strategy)"."""
        if ref in self.all_ratings:
            return [self.all_ratings[ref]]
        if ref in self.ratings:
            return list(self.ratings[ref].list.values())
        kind = self.all_ratings.get(self.spellings.get(match_key(ref.text.partition("(")[0]), ""))
        return [kind] if kind and kind.specialised and "(" in ref.text else []

    @property
    def pool_numbers(self) -> dict[str, int]:
        """From 1, as styles name them: --pool-1."""
        return {key: number for number, key in enumerate(self.pools, 1)}

    @property
    def main_check(self) -> Check:
        return next(iter(self.checks.values()))

    def check_of(self, user: Group | Repeat | Example) -> Check:
        return self.checks[user.check] if user.check else self.main_check

    def groups_of(self, budget: Budget) -> list[Group]:
        ids = {*budget.refs, *(r.group for ref in budget.refs for r in self.ratings_meant(ref))}
        return [group for key, group in self.ratings.items() if key in ids]

    def is_a_list(self, key: str) -> bool:
        """Whether this key of a character holds any number of things."""
        field = self.fields.get(key)
        is_several = any(package.id == key and package.count > 1 for package in self.all_packages)
        is_many = field and (field.kind.many or (field.columns and not field.rows))
        return bool(is_many or is_several or key in ("gear", *self.picks))

    def fields_of(self, *, npc: bool) -> Iterator[Field]:
        others = "characters" if npc else "npcs"
        return (field for field in self.fields.values() if field.used_by != others)

    def label(self, name: str) -> str:
        """How a name in a formula is shown."""
        if value := self.all_ratings.get(name) or self.derived.get(name):
            return value.short or value.name
        if name in self.numbers and not any(name in o.numbers for o in self.all_options):
            return str(self.numbers[name])
        field, _, column = name.removesuffix("()").partition(".")
        if name.endswith("()") and field in self.tables:
            return self.tables[field].name
        if own := self.fields.get(field):
            return lowered(f"{own.name} {own.columns[column].name if column else ''}").strip()
        named = self.packages.get(field) or self.picks.get(field) or self.ratings.get(field)
        return named.name if named else relabelled(field.replace("_", " "))

    def name_of(self, key: str) -> str:
        """A rating's or derived value's full name."""
        return (self.all_ratings.get(key) or self.derived[key]).name
