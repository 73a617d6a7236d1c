"""What goes into a pack, and the printing of each of its parts."""

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.encounters import encounters_in, party_in
from sheetgen.build.planner import everything_in, only_of, title_of
from sheetgen.character.stats import Stats
from sheetgen.disk.paths import absolute
from sheetgen.documents.cards.deck import count_of, deck
from sheetgen.documents.cards.handouts import is_handout
from sheetgen.documents.pack import Pack, PackPart, pack
from sheetgen.documents.screen import Encounter, encounter_panel, screen_panels
from sheetgen.documents.sheet.sheets import sheets
from sheetgen.documents.tents import tents
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile
from sheetgen.load.settings import Settings, read_settings
from sheetgen.reads import noting_reads
from sheetgen.render.context import Context
from sheetgen.render.pages import Printed
from sheetgen.render.workers import in_parallel

# The table of sheetgen.toml that each kind of part follows.
_SETTINGS_TABLE = {
    "sheets": "sheet",
    "handouts": "cards",
    "encounters": "screen",
    "screen": "screen",
    "tents": "tents",
    "cards": "cards",
}


class PackOrder(NamedTuple):
    """Something to print for a pack. The screen becomes a part for each of its panels."""

    kind: str
    title: str
    game: Game | None
    subjects: list[Any]  # characters, NPCs or cards
    settings: Settings
    party: Sequence[Stats] = ()  # who meet an encounter's NPCs


class FilledOrder(NamedTuple):
    """The parts that were printed for an order, and the files that went into them."""

    parts: list[PackPart]
    reads: frozenset[Path]


def orders(home: Path, files: list[CharacterFile], flags: Mapping[str, Any]) -> list[PackOrder]:
    """List what a pack of these files holds, but for the kinds of part that it goes without.

    Each kind has its own settings, except those that the printer decides for all.
    """
    tables = read_settings(home)
    whole = tables.of("pack", flags)
    shared = {**tables.tables.get("pack", {}), **flags, "format": "pdf", "single": False}
    shared |= {"paper": whole.paper, "flip": whole.flip, "back_offset": whole.back_offset}
    main_game = next((game for file in files for game in file.games), None)
    party = party_in(files)
    found = []

    def add(kind: str, title: str, game: Game | None, subjects: list[Any]) -> None:
        if not subjects or kind in whole.without:
            return
        settings = tables.of(_SETTINGS_TABLE[kind], shared)
        if kind == "handouts":
            settings = settings._replace(backs="none")
        if main_game and not game and not settings.theme:  # they go with the rest of the evening
            settings = settings._replace(theme=main_game.theme)
        found.append(PackOrder(kind, title, game, subjects, settings, _of_game(party, game)))

    for stats in party:
        add("sheets", stats.character.name, stats.game, [stats])
        add("tents", stats.character.name, stats.game, [stats])
    for game in dict.fromkeys(stats.game for stats in party):
        add("screen", game.name, game, _of_game(party, game))
    for encounter in encounters_in(files):
        add("encounters", encounter.title, encounter.game, encounter.foes)
    for file in (file for file in files if file.is_deck):
        for its_game in (*file.games, None):
            subjects = everything_in(only_of(file, its_game))
            add("handouts", title_of(file), its_game, [one for one in subjects if is_handout(one)])
            add("cards", title_of(file), its_game, [one for one in subjects if not is_handout(one)])
    return found


def whole_pack(context: Context, orders: list[PackOrder]) -> Printed:
    """Print every order, and bind the parts behind a page of contents."""
    parts = [part for filled in fill_all(context, orders) for part in filled.parts]
    return bound(context, orders, parts).printed


def bound(context: Context, orders: list[PackOrder], parts: list[PackPart]) -> Pack:
    """Bind parts behind a page of contents, in the theme of the game that has the most orders."""
    counts = Counter(order.game for order in orders if order.game)
    games = [game for game, _count in counts.most_common()]
    context = context.about(games[0]) if games else context
    return pack(context, [game.name for game in games], parts)


def fill_all(context: Context, orders: list[PackOrder]) -> list[FilledOrder]:
    """Print the orders, on all the cores."""
    return list(in_parallel(partial(fill, context), orders, each=2, doing="Packing"))


def fill(context: Context, order: PackOrder) -> FilledOrder:
    """Print one order, with its own settings."""
    context = dataclasses.replace(context, settings=order.settings)
    with noting_reads() as reads:
        documents = _documents(context, order)
    parts = []
    for title, printed in documents:
        reads |= printed.used
        if order.kind == "sheets":
            is_two_sided = printed.page_count > 1
        else:
            is_two_sided = order.kind == "cards" and order.settings.backs == "duplex"
        amount = count_of(order.subjects) if order.kind in ("cards", "handouts") else 1
        parts.append(PackPart(order.kind, title, amount, printed, is_two_sided, printed.finished()))
    return FilledOrder(parts, frozenset(map(absolute, reads)))


def _documents(context: Context, order: PackOrder) -> Sequence[tuple[str, Printed]]:
    """Print what an order asks for, and return each document with its title."""
    if order.kind == "screen":
        assert order.game
        return screen_panels(context, order.game, order.subjects)
    if order.kind == "encounters":
        return [encounter_panel(context, Encounter(order.title, order.subjects), order.party)]
    if order.kind == "sheets":
        return [(order.title, sheets(context, order.subjects))]
    if order.kind == "tents":
        return [(order.title, tents(context, order.subjects))]
    return [(order.title, deck(context, order.subjects))]


def _of_game(party: list[Stats], game: Game | None) -> list[Stats]:
    return [stats for stats in party if stats.game is game]
