"""Compares a player's own sums with the values that the game works out. They are never kept."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.game.cells import number_or_text
from sheetgen.problems import Place, Problem


class WorkedValue(NamedTuple):
    key: str  # "health", or "locations.head.hit_points"
    name: str
    value: object  # None if it can't be worked out


def slips(sheet: Stats, claims: Mapping[str, str], place: Place) -> Iterator[Problem]:
    """Yield a warning for each of a player's numbers, by its key, that isn't the game's."""
    for key, name, value in worked_out(sheet) if claims else ():
        claim = number_or_text(claims.get(key, "").removeprefix("+"))
        if isinstance(claim, int) and isinstance(value, int) and claim != value:
            message = f"{name} was given as {claim}, but it works out as {value}, which is printed."
            yield Problem(place, message, "warning")


def worked_out(sheet: Stats) -> Iterator[WorkedValue]:
    """Yield each derived value, and each cell of the rows that everyone has."""
    yield from (WorkedValue(line.id, line.name, line.value) for line in sheet.derived)
    for key in sheet.game.fixed_rows:
        columns = sheet.game.fields[key].columns
        for row in sheet.character.things.get(key, ()):
            for column, cell in row.cells.items():
                name = f"{row.name}: {columns[column].name}"
                yield WorkedValue(f"{key}.{row.id}.{column}", name, cell)
