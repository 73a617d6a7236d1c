"""Files the characters that players send: each in a new TOML file, or in the one that it has."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from sheetgen.disk.campaign import KEPT_STEMS, home_of
from sheetgen.disk.output import distinct, slug, write_new
from sheetgen.disk.paths import shown
from sheetgen.load.character_files import read_character_file
from sheetgen.load.importing.arrivals import Arrival, arrivals
from sheetgen.load.importing.own_files import Roster, update
from sheetgen.load.importing.plain_keys import with_portrait_moved
from sheetgen.load.new.character_text import character_text
from sheetgen.load.spreadsheet.stated_values import slips, worked_out
from sheetgen.names import match_key
from sheetgen.problems import Report

_DIGITS = "0123456789"


class Imported(NamedTuple):
    """What became of one character."""

    path: Path
    outcome: Literal["new", "imported before", "updated", "unchanged"]
    changes: list[str]  # to a file that was updated, in words
    problems: Report  # of its file as it now is


def import_all(
    sources: Sequence[str], game: str, output: Path | None, report: Report
) -> list[Imported]:
    """Import the characters in these files and links. What can't be imported goes to `report`.

    `game` is for those that name none. With an `output` folder, only its own files are updated.
    """
    home = home_of(output or Path.cwd())
    folder = output or Path(shown(home / "characters"))
    people: list[Arrival] = []
    for source in dict.fromkeys(sources):
        with report.catching():
            people.extend(arrivals(source, game, home, report))
    roster = Roster(folder, None if output else home)
    results, newcomers = [], []
    for arrival in people:
        with report.catching():
            if path := roster.find(arrival):
                changes = update(path, arrival)
                problems = _problems(arrival, path)
                results.append(
                    Imported(path, "updated" if changes else "unchanged", changes, problems)
                )
            else:
                newcomers.append(arrival)
    with report.catching():
        results += _write_newcomers(newcomers, folder, roster)
    return results


def _write_newcomers(people: list[Arrival], folder: Path, roster: Roster) -> list[Imported]:
    """Give each a file of its own, unless the very same one was imported before."""
    there: dict[str, list[Path]] = defaultdict(list)  # by their names, less any number
    for path in folder.glob("*"):
        there[match_key(path.stem).rstrip(_DIGITS)].append(path)
    names = [slug(str(one.keys.get("name") or Path(one.place.file).stem)) for one in people]
    taken = [*KEPT_STEMS, *(path.stem for paths in there.values() for path in paths)]
    new_files: dict[bytes, Path] = {}
    filed: list[tuple[Path, bool]] = []  # where each is, and whether it is new there
    for arrival, name, stem in zip(people, names, distinct(names, taken), strict=True):
        data = _file_text(arrival, folder).encode()
        twins = (path for path in there[match_key(name).rstrip(_DIGITS)] if _holds(path, data))
        earlier = next(twins, new_files.get(data))
        if not earlier:
            new_files[data] = folder / f"{stem}.toml"
        filed.append((earlier or new_files[data], not earlier))
    write_new({path: data for data, path in new_files.items()})
    results = []
    for arrival, (path, is_new) in zip(people, filed, strict=True):
        problems = _problems(arrival, path)
        namesakes = roster.named(arrival.game, [str(arrival.keys.get("name"))]) if is_new else []
        if namesakes:
            message = f"{namesakes[0].path} has the same name. If they are one, delete either file."
            problems.warn(arrival.place._replace(file=str(path), line=1), message)
        results.append(Imported(path, "new" if is_new else "imported before", [], problems))
    return results


def _file_text(arrival: Arrival, folder: Path) -> str:
    keys = with_portrait_moved(arrival.keys, arrival.folder, folder)
    return character_text(arrival.game, {"game": "", "name": ""} | keys | {"game": arrival.game.id})


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _problems(arrival: Arrival, path: Path) -> Report:
    """Return the problems of the written file, and the player's slips in working values out."""
    file = read_character_file(path)
    problems, unchecked = file.problems, arrival.claims
    for sheet in file.sheets:
        problems += slips(sheet, arrival.claims, arrival.place)
        unknown = {worked.key for worked in worked_out(sheet) if worked.value is None}
        unchecked = {key: text for key, text in unchecked.items() if key in unknown}
    if unchecked:
        given = ", ".join(f"{key} = {text}" for key, text in unchecked.items())
        message = f"What the game works out isn't kept. Once the file is mended, compare {given}."
        problems.warn(arrival.place, message)
    return problems
