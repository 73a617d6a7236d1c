"""Spells out what a game.toml may leave unsaid."""

import re
from dataclasses import fields, replace
from typing import TypeVar

from sheetgen.formulas.formula import Formula
from sheetgen.game.budgets import Budget
from sheetgen.game.checks import Check, Mode
from sheetgen.game.fields import Column, Field, Pick, RowPool
from sheetgen.game.game import Game
from sheetgen.game.kinds import KINDS
from sheetgen.game.packages import Offer, Option, Package
from sheetgen.game.ratings import Bounded, Group
from sheetgen.game.record import Named, Ref
from sheetgen.language import noted, relabelled
from sheetgen.names import match_key
from sheetgen.problems import Place

C = TypeVar("C", bound=Column)
# The keys that a rating takes from its group.
_INHERITED = {field.name for field in fields(Bounded)} - {field.name for field in fields(Named)}


def completed(game: Game) -> Game:
    """Return a game with its defaults filled in, so that nothing else has to know them."""
    game = replace(
        game,
        ratings={key: _group(group) for key, group in game.ratings.items()},
        budgets=_all_budgets(game),
        packages={key: _package(package) for key, package in game.packages.items()},
        checks={key: _check(check, game) for key, check in game.checks.items()},
        picks={key: _pick(pick) for key, pick in game.picks.items()},
        improvement=game.improvement and replace(game.improvement, shared=game.shared),
    )
    own = dict(game.fields)
    if not _uses_the_name(game, "attacks"):
        own["attacks"] = _attacks(game.place)
    return replace(game, fields={key: _field(field) for key, field in own.items()})


def _all_budgets(game: Game) -> dict[str, Budget]:
    """Return the groups' own budgets, each named after its group, and then the game's."""
    budgets = {}
    for key, group in game.ratings.items():
        if group.budget:
            on = group.budget.on or (Ref.at(key, group.place),)
            budgets[key] = replace(group.budget, id=key, name=group.name, on=on)
    for key, budget in game.budgets.items():
        budgets[f"{key} too" if key in budgets else key] = budget
    return budgets


def _uses_the_name(game: Game, name: str) -> bool:
    ids = [*game.fields, *game.ratings, *game.picks, *game.tracks, *game.numbers, *game.packages]
    names = [field.name for field in game.fields.values()]
    return name in game.spellings or name in map(match_key, [*ids, *names])


def _singular(named: Named) -> str:
    """Guess the word for one of something from its plural name."""
    name = (named.original or named.name).lower()
    # A group's or a pick's singular is also a key in characters' files, so it can't be improved.
    if name.endswith("sses") and isinstance(named, Field):
        return relabelled(name.removesuffix("es"))
    return relabelled(name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s"))


def _group(group: Group) -> Group:
    """Give each rating of a group the rules that it doesn't set for itself."""
    ratings = {}
    for key, rating in group.list.items():
        unset = (name for name in _INHERITED if getattr(rating, name) is None)
        ratings[key] = replace(rating, group=group.id, **{n: getattr(group, n) for n in unset})
    return replace(group, list=ratings, singular=group.singular or _singular(group))


def _package(package: Package) -> Package:
    options = {key: _option(option, package) for key, option in package.options.items()}
    return replace(package, options=options)


def _option(option: Option, package: Package) -> Option:
    """Name an option's budget, and make a choice of each speciality that the player names."""
    budget = option.budget
    if budget:
        is_unnamed = (budget.original or budget.name) == "Budget"  # which is only its key
        usual_name = package.name if package.count == 1 else option.name
        budget = replace(budget, id=package.id, name=usual_name if is_unnamed else budget.name)
    unnamed = {ref: base for ref, base in option.base.items() if ref.is_unnamed_speciality}
    offers = (Offer(place=ref.place, base={ref: base}) for ref, base in unnamed.items())
    return replace(
        option,
        budget=budget,
        base={ref: base for ref, base in option.base.items() if ref not in unnamed},
        choices=(*offers, *option.choices),
        packages={key: _package(inner) for key, inner in option.packages.items()},
    )


def _check(check: Check, game: Game) -> Check:
    """Give a check its normal mode, and a heading that says whether to roll under."""
    normal = {"normal": Mode(id="normal", name=noted("Normal"), place=check.place)}
    modes = check.modes if "normal" in check.modes else normal | check.modes
    wins = " ".join(o.when.text for o in check.outcomes.values() if o.when and o.succeeds)
    is_over = re.search(r"\broll\b[^<>=≤≥]*[>≥]", wins) and not re.search("[<≤]", wins)
    heading = check.heading or (noted("Rating") if is_over else noted("Roll ≤"))
    return replace(check, modes=modes, shared=game.shared, heading=heading)


def _column(column: C) -> C:
    """Give a column with no kind the one that its other keys imply."""
    if column.kind is not KINDS["text"]:
        return column
    if column.formula:
        return replace(column, kind=KINDS["formula"])
    is_rolled = column.check or (isinstance(column, Field) and column.roll)
    return replace(column, kind=KINDS["number"]) if is_rolled else column


def _pick(pick: Pick) -> Pick:
    columns = {key: _column(column) for key, column in pick.columns.items()}
    return replace(pick, columns=columns, singular=pick.singular or _singular(pick))


def _field(field: Field) -> Field:
    """Give a field its singular, and a list of things a column for notes."""
    columns = {key: _column(column) for key, column in field.columns.items()}
    if columns:
        columns.setdefault("note", Column(id="note", name=noted("Note"), place=field.place))
    return replace(_column(field), columns=columns, singular=field.singular or _singular(field))


def with_row_pools(game: Game) -> Game:
    """Make pools of fixed rows that don't say so: of their last column that varies by character."""
    own = dict(game.fields)
    for key, rows in game.fixed_rows.items():
        worked = [c for c in own[key].columns.values() if c.kind is KINDS["formula"]]
        varying = [
            c.id
            for c in worked
            if any(_is_of_ratings(game, r.cells.get(c.id)) for r in rows.values())
        ]
        if varying and not own[key].pool:
            place = own[key].place
            own[key] = replace(
                own[key], pool=RowPool(place=place, column=Ref.at(varying[-1], place))
            )
    return replace(game, fields=own)


def _is_of_ratings(game: Game, cell: object) -> bool:
    """Tell whether a cell is a formula of ratings or derived values, as hit points are."""
    return isinstance(cell, Formula) and not cell.names.isdisjoint(game.value_order)


def _attacks(place: Place) -> Field:
    """Return the field in which any game's monsters may have their bites and claws."""
    columns = [
        Column(id="skill", name=noted("Skill"), place=place, kind=KINDS["rating"]),
        Column(id="chance", name=noted("Chance"), place=place, kind=KINDS["number"], default=0),
        Column(id="damage", name=noted("Damage"), place=place, kind=KINDS["dice"]),
    ]
    by_id = {column.id: column for column in columns}
    return Field(id="attacks", name=noted("Attacks"), place=place, used_by="npcs", columns=by_id)
