"""What a player made of the values that the game works out. They are compared, and never kept."""

from collections.abc import Iterator, Mapping

from sheetgen.character.stats import Stats
from sheetgen.game.cells import number_or_text
from sheetgen.problems import Place, Problem


def slips(sheet: Stats, claims: Mapping[str, str], place: Place) -> Iterator[Problem]:
    for key, name, value in worked_out(sheet) if claims else ():
        claim = number_or_text(claims.get(key, "").removeprefix("+"))
        if isinstance(claim, int) and isinstance(value, int) and claim != value:
            message = f"{name} was given as {claim}, but it works out as {value}, which is printed."
            yield Problem(place, message, "warning")


def worked_out(sheet: Stats) -> Iterator[tuple[str, str, object]]:
    yield from ((line.id, line.name, line.value) for line in sheet.derived)
    for key in sheet.game.fixed_rows:
        columns = sheet.game.fields[key].columns
        for row in sheet.character.things.get(key, ()):
            for column, cell in row.cells.items():
                yield f"{key}.{row.id}.{column}", f"{row.name}: {columns[column].name}", cell
