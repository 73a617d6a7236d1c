"""Reads the characters that players send: in a form, a spreadsheet or a link."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sheetgen.formats import links, toml
from sheetgen.formats.forms import read_form
from sheetgen.formats.grids import SPREADSHEET_SUFFIXES
from sheetgen.formats.nodes import Keys, Node, node_of
from sheetgen.game.game import Game
from sheetgen.load.editing.changes import with_dates
from sheetgen.load.entries.entries import read_entries
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.load.importing.form_fields import Fields, by_head
from sheetgen.load.importing.forms import FilledSheet
from sheetgen.load.importing.plain_keys import by_ids, row_keys
from sheetgen.load.secrets import public_keys
from sheetgen.problems import Failure, Place, Report

# A second character's fields start with "2.", and in a pack each one's with "form1." and so on.
_WHOSE_FIELD = re.compile(r"^(form[0-9]+\.)?([0-9]+\.)?")


class Arrival(NamedTuple):
    """One character, as it was sent."""

    game: Game
    keys: Keys  # for a new file
    place: Place
    folder: Path  # that its portrait is found from
    claims: dict[str, str]  # what the player made of the values that the game works out
    # Its public keys as they came back and as they were before, if it may have a file already.
    versions: links.Link | None = None
    is_form: bool = False  # which, unlike a link, doesn't know that it has been sent before


def arrivals(source: str, game: str, home: Path, report: Report) -> Iterator[Arrival]:
    """Yield the characters in a link, or in the file of this name.

    `game` is for those that don't name their own, and `home` is the campaign's folder.
    """
    if links.is_link(source):
        yield _from_link(source, GameFinder(Path(links.PLACE.file), game, near=home))
        return
    games = GameFinder(Path(source), game, near=home)
    suffix = games.path.suffix.lower()
    if suffix == ".pdf":
        yield from _from_form(games, report)
    elif suffix in SPREADSHEET_SUFFIXES:
        yield from _from_spreadsheet(games, report)
    else:
        formats = ", ".join((".pdf", *SPREADSHEET_SUFFIXES))
        fix = "Copy it into characters/" if suffix == ".toml" else "Save it as one"
        raise Failure.at(Place(source), f"`import` reads {formats} and links. {fix}.")


def _from_spreadsheet(games: GameFinder, report: Report) -> Iterator[Arrival]:
    """Yield the character in each row."""
    entries = [e for e in read_entries(games, report, as_characters=True) if not e.is_hidden]
    people = [entry for entry in entries if entry.kind == "character"]
    if entries and not people:
        message = "There are no characters here. Add a player column."
        raise Failure.at(Place(str(games.path)), message)
    for entry in people:
        with report.catching():
            game = games.needed(entry.game, entry.node)
            keys, claims = row_keys(entry.node, game, report)
            yield Arrival(game, keys, entry.node.place, games.path.parent, claims)


def _from_link(text: str, games: GameFinder) -> Arrival:
    """Return the character in a link."""
    link = links.read_link(text)
    table = node_of(link.keys, "", links.PLACE)
    game = games.named(table.get("game"))
    if not game:
        raise Failure.at(links.PLACE, "This link doesn't say what game it is for. Give --game.")
    keys, *earlier = (_players_own(each, game) for each in (link.keys, *link.earlier))
    versions = links.Link(keys, tuple(earlier))
    return Arrival(game, with_dates(keys), links.PLACE, games.near, {}, versions)


def _players_own(keys: Keys, game: Game) -> Keys:
    """Return a link's keys without those that no link may set: a path, and the game master's."""
    barred = ("portrait",) if "gm" in game.fields else ("portrait", "gm")
    return by_ids(node_of(keys, "", links.PLACE).without(*barred).plain(), game)


def _from_form(games: GameFinder, report: Report) -> Iterator[Arrival]:
    """Yield the character on each sheet of a PDF, but for blank sheets that were left blank."""
    place = Place(str(games.path))
    sheets: dict[str, Fields] = defaultdict(dict)
    for name, field in read_form(games.path).items():
        key = _WHOSE_FIELD.sub("", name)
        sheets[name.removesuffix(key)][key] = field
    if not sheets:
        raise Failure.at(
            place,
            "This PDF has no form fields. Fill in one from `sheetgen sheet --fillable`, and save "
            "it: printing it to a PDF leaves only a picture of the fields.",
        )
    filled = [fields for fields in sheets.values() if "source" in fields or _is_filled(fields)]
    if not filled:
        raise Failure.at(place, "Nothing is filled in. Ask for it to be filled in and saved again.")
    for fields in filled:
        with report.catching():
            yield _from_sheet(fields, games, place)


def _is_filled(fields: Fields) -> bool:
    return any(field.is_changed for name, field in fields.items() if name != "game")


def _from_sheet(fields: Fields, games: GameFinder, place: Place) -> Arrival:
    """Return the character on one sheet of a form."""
    game = games.named(Node(fields["game"].value, place, "game") if "game" in fields else None)
    if not game:
        raise Failure.at(place, "This form doesn't say what game it is for. Give --game.")
    source = toml.plain(fields["source"].value, place.file) if "source" in fields else {}
    sums = by_head(fields).get("derived", {})
    claims = {key: field.value for key, field in sums.items() if field.is_changed}
    keys, versions = FilledSheet(game, source).read(fields), None
    if source:
        before = public_keys(game, source)  # an older form may carry more than that
        versions = links.Link(FilledSheet(game, before).read(fields), (before,))
    return Arrival(game, keys, place, games.near, claims, versions, is_form=True)
