"""A game as a whole. Each field of these records is a key of game.toml (docs/games.md)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from sheetgen.formats.nodes import Node
from sheetgen.formulas.formula import Formula
from sheetgen.formulas.operations import count
from sheetgen.game.budgets import Budget, Requirement
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.columns import ColumnRules
from sheetgen.game.fields import Column, Field, Pick, Pool, Track
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import Item
from sheetgen.game.layout import SheetLayout
from sheetgen.game.packages import Option, Package
from sheetgen.game.play import ExperienceRule, Fight, Npcs, Reminder
from sheetgen.game.ratings import Bounded, Derived, Group, Rating
from sheetgen.game.record import Colour, Ref, record
from sheetgen.game.suggestions import Suggestions
from sheetgen.game.tables import GameTable
from sheetgen.language import _, lowered, relabelled
from sheetgen.names import match_key, to_id
from sheetgen.problems import Phrase, Place, Problem


@record
class Example:
    """One of `[[examples]]`: a designer's own test of the rules."""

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
    tables: dict[str, GameTable] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    picks: dict[str, Pick] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    catalogue: dict[str, dict[str, Item]] = field(default_factory=dict)  # by field or pick
    fixed_rows: dict[str, dict[str, Item]] = field(default_factory=dict)  # by field
    checks: dict[str, Check]
    repeats: dict[str, Repeat] = field(default_factory=dict)
    improvement: Improvement | None = None
    experience: ExperienceRule | None = None
    hit_locations: HitLocations | None = None
    fight: Fight = Fight()
    npcs: Npcs = Npcs()
    bestiary: dict[str, Node] = field(default_factory=dict)  # NPCs' tables, unread, by name
    sheet: SheetLayout = SheetLayout()
    screen: tuple[Ref, ...] | None = None  # its tables and checks; None leaves it to the screen
    reminders: tuple[Reminder, ...] = ()
    random: Suggestions = Suggestions()
    examples: tuple[Example, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()  # its translations and the campaign's, as it was read
    warnings: tuple[Problem, ...] = ()  # for `check` to show

    # Everything of one sort, wherever in the game it is.

    @cached_property
    def all_ratings(self) -> dict[str, Rating]:
        return {key: item for group in self.ratings.values() for key, item in group.list.items()}

    @cached_property
    def all_packages(self) -> list[Package]:
        """List the game's packages and those that options hold, which may share an id."""
        return [each for package in self.packages.values() for each in package.with_inner()]

    @cached_property
    def all_options(self) -> list[Option]:
        return [option for package in self.all_packages for option in package.options.values()]

    @cached_property
    def requirements_by_id(self) -> dict[str, Requirement]:
        """Return each requirement, by the id with which an exception waives it."""
        numbered = enumerate(self.requirements, 1)
        return {to_id(each.name or f"requirement {number}"): each for number, each in numbered}

    def fields_of(self, *, npc: bool) -> Iterator[Field]:
        """Yield the fields that NPCs may have, or those that characters may."""
        others = "characters" if npc else "npcs"
        return (field for field in self.fields.values() if field.used_by != others)

    # Names.

    @cached_property
    def value_names(self) -> dict[str, str]:
        """Return the id of each rating and derived value, by each of its names."""
        values: list[Rating | Derived] = [*self.all_ratings.values(), *self.derived.values()]
        return {name: v.id for v in values for name in (v.short, *v.names) if name}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Return the id of each rating and derived value, by the `match_key` of each name."""
        return {match_key(name): key for name, key in self.value_names.items()}

    def ratings_meant(self, ref: Ref) -> list[Rating]:
        """List those named by a rating's id, a group's, or a speciality such as "Lore (Tides)"."""
        if ref in self.all_ratings:
            return [self.all_ratings[ref]]
        if ref in self.ratings:
            return list(self.ratings[ref].list.values())
        head, bracket, _subject = ref.text.partition("(")
        kind = self.all_ratings.get(self.spellings.get(match_key(head), ""))
        return [kind] if kind and kind.specialised and bracket else []

    def name_of(self, key: str) -> str:
        """Return a rating's or a derived value's full name."""
        return (self.all_ratings.get(key) or self.derived[key]).name

    def label(self, name: str) -> str:
        """Return the words that stand for a name in a formula."""
        if value := self.all_ratings.get(name) or self.derived.get(name):
            return value.short or value.name
        if name in self.numbers and not any(name in o.numbers for o in self.all_options):
            return str(self.numbers[name])
        key, _dot, column = name.removesuffix("()").partition(".")
        if name.endswith("()") and key in self.tables:
            return self.tables[key].name
        if column and key in self.ratings:
            return _("what {ratings} lose to their caps", ratings=lowered(self.ratings[key].name))
        if column and (own := self.fields.get(key) or self.picks.get(key)):
            heading = own.columns[column].name if column in own.columns else _("Cost")
            return lowered(f"{own.name} {heading}")
        if key in self.fields:
            return lowered(self.fields[key].name)
        packages = (package for package in self.all_packages if package.id == key)
        named = next(packages, None) or self.picks.get(key) or self.ratings.get(key)
        return named.name if named else relabelled(key.replace("_", " "))

    # What formulas may use, and do use.

    @cached_property
    def shared(self) -> dict[str, Any]:
        """Return what any formula may use: the game's numbers, its tables, and count()."""
        tables = {f"{key}()": table.look_up for key, table in self.tables.items()}
        return {"count()": count, **self.numbers, **tables}

    @cached_property
    def character_names(self) -> set[str]:
        """Return the names that a formula about a character may use."""
        names = {*self.all_ratings, *self.derived, *self.shared, *self.picks, *self.ratings}
        names |= {"gear", "has()", *(package.id for package in self.all_packages)}
        names |= {f"{key}.excess" for key in self.ratings}
        names |= {f"{key}.cost" for key in self.picks}
        for own in self.fields.values():
            if own.columns or own.kind.is_in_formulas:
                names.add(own.id)
        for owner in self._with_columns:
            columns = (column for column in owner.columns.values() if column.kind.is_in_formulas)
            names |= {f"{owner.id}.{column.id}" for column in columns}
        return names

    @property
    def _with_columns(self) -> list[Field | Pick]:
        return [*self.fields.values(), *self.picks.values()]

    def names_for_cells(self, column: ColumnRules) -> set[str]:
        """Return the names that a formula in this column may use, its own row's among them."""
        for owner in self._with_columns:
            if owner.columns.get(column.id) is column:
                return self.character_names | {k for k, c in owner.columns.items() if c.is_required}
        return self.character_names

    @cached_property
    def names_in_formulas(self) -> set[str]:
        """Return the names in the formulas that every character's legality or values rest on."""
        formulas: list[Formula | None] = [item.formula for item in self.derived.values()]
        formulas += [requirement.formula for requirement in self.requirements]
        formulas += [formula for budget in self.budgets.values() for formula in budget.formulas()]
        formulas += [pick.count for pick in self.picks.values()]
        for group in self.ratings.values():
            formulas += (group.least, group.most)
            rules: list[Bounded] = [*group.list.values(), *([group] if group.open else [])]
            for rule in rules:
                formulas += (rule.base, *rule.bounds)
        for own in self.fields_of(npc=False):
            formulas.append(own.slots)
            for column in (own, *own.columns.values()):
                formulas += (column.min, column.max, column.formula)
        return _names_in(formulas)

    @cached_property
    def lists_in_formulas(self) -> set[Column]:
        """Return the columns with options that a formula looks in.

        A thing must fill them in, since one that is left out would silently count as empty.
        """
        rows = (row for rows in self.fixed_rows.values() for row in rows.values())
        cells = (cell for row in rows for cell in row.cells.values() if isinstance(cell, Formula))
        names = self.names_in_formulas | _names_in(cells)
        return {
            column
            for own in self.fields.values()
            for key, column in own.columns.items()
            if column.options and f"{own.id}.{key}" in names
        }

    # The order in which a character's values are worked out.

    @cached_property
    def value_order(self) -> tuple[str, ...]:
        """List ratings and derived values, each after those that its formulas use."""
        return tuple(key for key in self.working_order if key not in self.ratings)

    @cached_property
    def working_order(self) -> tuple[str, ...]:
        """List ratings, derived values and groups, each after all that it needs.

        Raises a CycleError if there is no such order.
        """
        needs = {key: _names_in([item.formula]) for key, item in self.derived.items()}
        needs |= {key: _needed_by(r, [r.base]) for key, r in self.all_ratings.items()}
        needs |= {key: set(group.list) for key, group in self.ratings.items()}
        for option in self.all_options:
            for ref, formula in (*option.base.items(), *option.raises.items()):
                for rating in self.ratings_meant(ref):
                    needs[rating.id] |= _needed_by(rating, [formula])
        with_caps = dict(needs)
        for key, rating in self.all_ratings.items():
            with_caps[key] = needs[key] | _needed_by(rating, [rating.max, rating.max_at_creation])
        for key, group in self.ratings.items():
            if group.open:
                with_caps[key] = needs[key] | _names_in([group.base, *group.bounds])
        with suppress(CycleError):  # a cap cuts a base, so it comes first wherever it can
            return _in_order(with_caps)
        return _in_order(needs)

    # Other questions.

    @cached_property
    def groups_that_options_buy(self) -> set[str]:
        """Return the ids of the groups that some option's budget is spent on."""
        budgets = (option.budget for option in self.all_options if option.budget)
        return {group.id for budget in budgets for group in self.groups_of(budget)}

    @cached_property
    def groups_that_options_govern(self) -> set[str]:
        """Return the ids of the groups that some option buys, or offers a choice of bases in."""
        offers = (offer for option in self.all_options for offer in option.choices)
        offered = self.groups_named(ref for offer in offers for ref in (*offer.base, *offer.raises))
        return self.groups_that_options_buy | {group.id for group in offered}

    def groups_of(self, budget: Budget) -> list[Group]:
        """List the groups in which a budget may raise anything."""
        return self.groups_named(budget.refs)

    def groups_named(self, refs: Iterable[Ref]) -> list[Group]:
        """List the groups that these name, or name a rating of."""
        ids: set[str] = set()
        for ref in refs:
            ids |= {ref} if ref in self.ratings else {r.group for r in self.ratings_meant(ref)}
        return [group for key, group in self.ratings.items() if key in ids]

    def is_money(self, budget: Budget) -> bool:
        """Tell whether a budget pays for things whose costs may have hundredths."""
        paid_for = (self.fields[key] for key in budget.pays_for if key in self.fields)
        costs = (own.columns.get("cost") for own in paid_for)
        return any(cost and cost.kind == "money" for cost in costs)

    def can_improve(self, rule: Bounded, group: str) -> bool:
        """Tell whether the improvement rule covers a rating, from its rules and its group's id."""
        is_covered = self.improvement is not None and group in self.improvement.of
        return is_covered and rule.improves is not False

    @property
    def pool_numbers(self) -> dict[str, int]:
        """Number the pools from 1, as styles name them: --pool-1."""
        return {key: number for number, key in enumerate(self.pools, 1)}

    @property
    def main_check(self) -> Check:
        return next(iter(self.checks.values()))

    def check_of(self, user: Group | Repeat | Example) -> Check:
        """Return the check that it names, or else the main one."""
        return self.checks[user.check] if user.check else self.main_check

    def is_a_list(self, key: str) -> bool:
        """Tell whether this key of a character holds any number of things."""
        if key == "gear" or key in self.picks:
            return True
        if own := self.fields.get(key):
            return own.kind.many or bool(own.columns and not own.rows)
        return any(package.id == key and package.count > 1 for package in self.all_packages)


def _names_in(formulas: Iterable[Formula | None]) -> set[str]:
    return {name for formula in formulas if formula for name in formula.names}


def _needed_by(rating: Rating, formulas: Iterable[Formula | None]) -> set[str]:
    """Return the names in a rating's formulas, with `parent` as the rating that it is under."""
    names = _names_in(formulas)
    return {str(rating.under) if name == "parent" else name for name in names}


def _in_order(needs: dict[str, set[str]]) -> tuple[str, ...]:
    """Sort keys so that each comes after those that it needs. `skills.excess` needs `skills`."""
    graph = {key: sorted(name.partition(".")[0] for name in names) for key, names in needs.items()}
    return tuple(key for key in TopologicalSorter(graph).static_order() if key in needs)
