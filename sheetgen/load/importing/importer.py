"""Filled-in sheets and spreadsheets of players' characters, into a TOML file for each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetgen.disk.campaign import KEPT_STEMS
from sheetgen.disk.output import distinct, slug, write_new
from sheetgen.formats import spreadsheets, toml
from sheetgen.formats.forms import read_form
from sheetgen.formats.nodes import Node, Table
from sheetgen.formats.toml_text import comment
from sheetgen.game.game import Game
from sheetgen.load.character_files import Games, as_table, read_character_file
from sheetgen.load.entries.entries import Entry, read_entries
from sheetgen.load.importing.form_rows import Fields, by_head
from sheetgen.load.importing.forms import FilledSheet
from sheetgen.load.importing.plain_keys import Keys, keys_of, with_portrait_moved
from sheetgen.load.new.character_text import character_text
from sheetgen.load.spreadsheet.stated_values import slips, worked_out
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Report

# A second character's fields start with "2.", and in a pack each one's with "form1." and so on.
_WHOSE = re.compile(r"^(form[0-9]+\.)?([0-9]+\.)?")


class Arrival(NamedTuple):
    game: Game
    keys: Keys
    claims: dict[str, str]  # what the player made of the values that the game works out
    place: Place
    folder: Path  # that its portrait is found from
    asides: Sequence[str] = ()  # the game master's, kept as comments


def arrivals(path: Path, game: str, home: Path, report: Report) -> Iterator[Arrival]:
    games = Games(path, game, near=home)
    if path.suffix.lower() == ".pdf":
        yield from _from_form(path, games, home, report)
        return
    if path.suffix.lower() not in spreadsheets.SUFFIXES:
        kinds = ", ".join((".pdf", *spreadsheets.SUFFIXES))
        raise Failure.at(Place(str(path)), f"`import` reads {kinds}. Save it as one.")
    entries = [e for e in read_entries(path, report, as_characters=True) if not e.is_hidden]
    people = [entry for entry in entries if entry.kind == "character"]
    if entries and not people:
        raise Failure.at(Place(str(path)), "There are no characters here. Add a player column.")
    for entry in people:
        with report.catching():
            if its_game := games.of(entry):
                keys, claims, asides = keys_of(as_table([entry], its_game), its_game)
                yield Arrival(its_game, keys, claims, entry.node.place, path.parent, asides)


def _from_form(path: Path, games: Games, home: Path, report: Report) -> Iterator[Arrival]:
    place, sheets = Place(str(path)), defaultdict[str, Fields](dict)
    for name, field in read_form(path).items():
        key = _WHOSE.sub("", name)
        sheets[name.removesuffix(key)][key] = field
    if not sheets:
        raise Failure.at(
            place,
            "This PDF has no form fields. Fill in one from `sheetgen sheet --fillable`, and save "
            "it: printing it to a PDF leaves only a picture of the fields.",
        )
    wanted = [fields for fields in sheets.values() if "source" in fields or _is_filled(fields)]
    if not wanted:
        raise Failure.at(place, "Nothing is filled in. Ask for it to be filled in and saved again.")
    for fields in wanted:
        with report.catching():
            named = Node(fields["game"].value, place, "game") if "game" in fields else None
            if not (named or games.default):
                raise Failure.at(place, "This form doesn't say what game it is for. Give --game.")
            if game := games.of(Entry("character", Node(Table(), place), named)):
                source = fields["source"].value if "source" in fields else ""
                keys = FilledSheet(game, toml.parse(source, str(path)).plain()).read(fields)
                derived = by_head(fields).get("derived", {})
                claims = {key: field.value for key, field in derived.items() if field.is_changed}
                yield Arrival(game, keys, claims, place, home)


def _is_filled(fields: Fields) -> bool:
    return any(field.is_changed for name, field in fields.items() if name != "game")


def write_all_new(people: list[Arrival], folder: Path) -> list[tuple[Path, bool]]:
    """Where each is, and whether it is new there. One that was imported before is left be."""
    there = defaultdict[str, list[Path]](list)
    for path in folder.glob("*"):
        there[match_key(path.stem.rstrip("0123456789"))].append(path)
    names = [slug(str(one.keys.get("name") or Path(one.place.file).stem)) for one in people]
    stems = distinct(names, [*KEPT_STEMS, *(p.stem for paths in there.values() for p in paths)])
    files, written, results = dict[Path, bytes](), dict[bytes, Path](), []
    for one, name, stem in zip(people, names, stems, strict=True):
        keys = {"game": "", "name": ""} | with_portrait_moved(one.keys, one.folder, folder)
        text = character_text(one.game, keys | {"game": one.game.id})
        data = (text + "".join(f"\n{comment(line)}" for line in one.asides)).encode()
        namesakes = there[match_key(name)] + there[match_key(name.rstrip("0123456789"))]
        same = next((path for path in namesakes if _holds(path, data)), written.get(data))
        written.setdefault(data, same or folder / f"{stem}.toml")
        files |= {} if same else {folder / f"{stem}.toml": data}
        results.append((same or folder / f"{stem}.toml", not same))
    write_new(files)
    return results


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def problems_of(one: Arrival, path: Path) -> Report:
    """Those of the written file, and the player's slips in working values out."""
    file = read_character_file(path)
    lacking = {key for sheet in file.sheets for key, _, value in worked_out(sheet) if value is None}
    file.problems.extend(p for sheet in file.sheets for p in slips(sheet, one.claims, one.place))
    unchecked = {k: text for k, text in one.claims.items() if k in lacking or not file.sheets}
    if given := ", ".join(f"{key} = {text}" for key, text in unchecked.items()):
        message = f"What the game works out isn't kept. Once the file is mended, compare {given}."
        file.problems.warn(one.place, message)
    return file.problems
