"""Spells out what a game.toml may leave unsaid."""

import re
from dataclasses import fields, replace
from typing import TypeVar

from sheetgen.game.checks import Check, Mode
from sheetgen.game.fields import Column, Field
from sheetgen.game.game import Game
from sheetgen.game.kinds import KINDS
from sheetgen.game.packages import Package
from sheetgen.game.ratings import Bounded, Group
from sheetgen.game.record import Named, Ref
from sheetgen.language import noted, relabelled
from sheetgen.names import match_key
from sheetgen.problems import Place

C = TypeVar("C", bound=Column)
_INHERITED = {field.name for field in fields(Bounded)} - {field.name for field in fields(Named)}


def completed(game: Game) -> Game:
    budgets = {
        key: replace(
            group.budget, id=key, name=group.name, on=group.budget.on or (Ref.at(key, group.place),)
        )
        for key, group in game.ratings.items()
        if group.budget
    }
    for key, budget in game.budgets.items():
        budgets[f"{key} too" if key in budgets else key] = budget
    game = replace(
        game,
        ratings={key: _group(group) for key, group in game.ratings.items()},
        budgets=budgets,
        packages={key: _package(package) for key, package in game.packages.items()},
        checks={key: _check(check, game) for key, check in game.checks.items()},
        picks={
            key: replace(pick, singular=pick.singular or _singular(pick))
            for key, pick in game.picks.items()
        },
        improvement=game.improvement and replace(game.improvement, shared=game.shared),
    )
    taken = {*game.fields, *game.ratings, *game.picks, *game.tracks, *game.numbers, *game.packages}
    is_free = "attacks" not in {
        *map(match_key, taken),
        *game.spellings,
        *(match_key(f.name) for f in game.fields.values()),
    }
    own = game.fields | ({"attacks": _attacks(game.place)} if is_free else {})
    return replace(game, fields={key: _field(field) for key, field in own.items()})


def _singular(named: Named) -> str:
    name = (named.original or named.name).lower()
    # A group's or a pick's singular is also a key in characters' files, so it can't be improved.
    if name.endswith("sses") and isinstance(named, Field):
        return relabelled(name.removesuffix("es"))
    return relabelled(name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s"))


def _group(group: Group) -> Group:
    ratings = {
        key: replace(
            rating,
            group=group.id,
            **{name: getattr(group, name) for name in _INHERITED if getattr(rating, name) is None},
        )
        for key, rating in group.list.items()
    }
    return replace(group, list=ratings, singular=group.singular or _singular(group))


def _package(package: Package) -> Package:
    options = {
        key: replace(
            option,
            budget=option.budget
            and replace(
                option.budget,
                id=package.id,
                name=package.name if package.count == 1 else option.name,
            ),
            packages={key: _package(inner) for key, inner in option.packages.items()},
        )
        for key, option in package.options.items()
    }
    return replace(package, options=options)


def _check(check: Check, game: Game) -> Check:
    normal = {"normal": Mode(id="normal", name=noted("Normal"), place=check.place)}
    modes = check.modes if "normal" in check.modes else normal | check.modes
    wins = " ".join(o.when.text for o in check.outcomes.values() if o.when and o.succeeds)
    is_over = re.search(r"\broll\b[^<>=≤≥]*[>≥]", wins) and not re.search("[<≤]", wins)
    heading = check.heading or (noted("Rating") if is_over else noted("Roll ≤"))
    return replace(check, modes=modes, shared=game.shared, heading=heading)


def _column(column: C) -> C:
    is_worked = column.formula and column.kind is KINDS["text"]
    return replace(column, kind=KINDS["formula"]) if is_worked else column


def _field(field: Field) -> Field:
    note = {"note": Column(id="note", name=noted("Note"), place=field.place)}
    columns = {key: _column(column) for key, column in field.columns.items()}
    columns = columns and columns | note | columns
    return replace(_column(field), columns=columns, singular=field.singular or _singular(field))


def _attacks(place: Place) -> Field:
    """Any game's monsters may bite."""
    columns = [
        Column(id="skill", name=noted("Skill"), place=place, kind=KINDS["rating"]),
        Column(id="chance", name=noted("Chance"), place=place, kind=KINDS["number"], default=0),
        Column(id="damage", name=noted("Damage"), place=place, kind=KINDS["dice"]),
    ]
    by_id = {column.id: column for column in columns}
    return Field(id="attacks", name=noted("Attacks"), place=place, used_by="npcs", columns=by_id)
