"""A game. These records are the format of game.toml: each field is a key (docs/games.md)."""

from collections.abc import Iterator
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, Literal

from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import Formula
from sheetgen.game.checks import Check, Repeat
from sheetgen.game.hits import HitLocations
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import Item
from sheetgen.game.layout import Layout
from sheetgen.game.record import Colour, Named, Ref, record
from sheetgen.names import match_key
from sheetgen.problems import Failure, Phrase, Place

Kind = Literal["text", "number", "dice", "list", "choice", "rating", "pool", "per_pool", "parts"]


@record
class Bounded(Named):
    """What a group sets for all of its ratings, and a rating may set for itself."""

    base: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None
    max_at_creation: Formula | None = None
    roll: Dice | None = None


@record
class Rating(Bounded):
    shorthand = "base"
    group: str = ""
    short: str = ""
    under: Ref | None = None
    specialised: bool = False
    mark: str = ""


@record
class Calculated(Named):
    shorthand = "formula"
    formula: Formula


@record
class Group(Bounded):
    singular: str = ""
    advice: str = ""
    list: dict[str, Rating] = field(default_factory=dict)
    open: bool = False
    budget: Formula | None = None
    rolled: bool = True
    check: Ref | None = None
    columns: dict[str, Calculated] = field(default_factory=dict)
    ladder: Formula | None = None

    @property
    def has_bases(self) -> bool:
        return any(rating.base and rating.base.text != "0" for rating in self.list.values())

    @property
    def takes_new_names(self) -> bool:
        return self.open or any(rating.specialised for rating in self.list.values())


@record
class Budget(Named):
    points: Formula
    on: tuple[Ref, ...]
    exact: bool = True


@record
class Requirement:
    formula: Formula
    says: str


@record
class Derived(Calculated):
    short: str = ""
    unit: str = ""


@record
class Row:
    place: Place
    up_to: int | None = None
    result: int | str


@record
class Table(Named):
    shorthand = "rows"
    rows: tuple[Row, ...]

    def look_up(self, *values: object) -> int | str:
        if len(values) != 1 or not isinstance(value := values[0], int | Fraction):
            raise TypeError(f"{self.id}() takes one number")
        for row in self.rows:
            if row.up_to is None or value <= row.up_to:
                return row.result
        raise Failure.at(
            self.rows[-1].place,
            f"{self.name} has no row for {value}. Add one, or drop up_to from the last row.",
        )


@record
class Pool(Named):
    colour: Colour | None = None


@record
class Boxes(Named):
    shorthand = "count"
    count: int


@record
class Track(Named):
    boxes: dict[str, Boxes] = field(default_factory=dict)


@record
class Pick(Named):
    singular: str = ""
    of: Ref | None = None
    count: Formula | None = None
    bonus: int | None = None  # if the game fixes it, picks are written Skill (Speciality)


@record
class Column(Named):
    shorthand = "kind"
    kind: Kind = "text"
    default: int | None = None
    options: dict[str, Named] = field(default_factory=dict)


@record
class Field(Column):
    singular: str = ""
    used_by: Literal["all", "characters", "npcs"] = "all"
    columns: dict[str, Column] = field(default_factory=dict)
    single: bool = False
    effect: str = ""
    arrow: Literal["none", "up", "down"] = "none"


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
class Concept:
    place: Place
    description: str = ""
    favours: tuple[Ref, ...] = ()
    has: dict[str, Any] = field(default_factory=dict)


@record
class Suggestions:
    """How `new --random` makes what the rules leave open."""

    names: tuple[str, ...] = ()
    surnames: tuple[str, ...] = ()
    roll: dict[Ref, Dice] = field(default_factory=dict)
    points: dict[Ref, int] = field(default_factory=dict)
    concepts: tuple[Concept, ...] = ()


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
    requirements: tuple[Requirement, ...] = ()
    derived: dict[str, Derived] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    picks: dict[str, Pick] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    catalogue: dict[str, dict[str, Item]] = field(default_factory=dict)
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

    @cached_property
    def all_ratings(self) -> dict[str, Rating]:
        return {key: item for group in self.ratings.values() for key, item in group.list.items()}

    @cached_property
    def value_names(self) -> dict[str, str]:
        """The id of each rating and derived value, by each of its names."""
        values: list[Rating | Derived] = [*self.all_ratings.values(), *self.derived.values()]
        return {name: v.id for v in values for name in (v.short, v.name, v.id) if name}

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {match_key(name): key for name, key in self.value_names.items()}

    @cached_property
    def names_in_formulas(self) -> set[str]:
        """In those that a character's legality or values rest on."""
        formulas = [item.formula for item in self.derived.values()]
        formulas += [requirement.formula for requirement in self.requirements]
        formulas += [budget.points for budget in self.budgets.values()]
        for rating in self.all_ratings.values():
            formulas += filter(None, (rating.base, rating.min, rating.max, rating.max_at_creation))
        return {name for formula in formulas for name in formula.names}

    @cached_property
    def shared(self) -> dict[str, Any]:
        """What any formula may use."""
        return {**self.numbers, **{f"{key}()": t.look_up for key, t in self.tables.items()}}

    @cached_property
    def value_order(self) -> tuple[str, ...]:
        """Ratings and derived values, each after those that its formula uses."""
        needs = {key: derived.formula.names for key, derived in self.derived.items()}
        for key, rating in self.all_ratings.items():
            names = rating.base.names if rating.base else ()
            needs[key] = {rating.under or "" if name == "parent" else name for name in names}
        ordered = TopologicalSorter({key: sorted(names) for key, names in needs.items()})
        return tuple(key for key in ordered.static_order() if key in needs)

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
        ids = (self.all_ratings[on].group if on in self.all_ratings else on for on in budget.on)
        return [self.ratings[key] for key in ids]

    def fields_of(self, *, npc: bool) -> Iterator[Field]:
        others = "characters" if npc else "npcs"
        return (field for field in self.fields.values() if field.used_by != others)

    def label(self, name: str) -> str:
        """How a name in a formula is shown."""
        if value := self.all_ratings.get(name) or self.derived.get(name):
            return value.short or value.name
        if name in self.numbers:
            return str(self.numbers[name])
        field, _, column = name.removesuffix("()").partition(".")
        if name.endswith("()") and field in self.tables:
            return self.tables[field].name
        if own := self.fields.get(field):
            return f"{own.name} {own.columns[column].name if column else ''}".lower().strip()
        return field.replace("_", " ")

    def name_of(self, key: str) -> str:
        """A rating's or derived value's full name."""
        return (self.all_ratings.get(key) or self.derived[key]).name
