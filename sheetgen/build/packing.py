"""What goes into a pack, and which of it has changed since the last one."""

import dataclasses
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.digests import Digests, digest, digest_of, is_bundled
from sheetgen.build.planner import everything_in, only_of, title_of
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, confine, inside, name_from, shown
from sheetgen.documents.cards.deck import count_of, deck
from sheetgen.documents.pack import Part, pack
from sheetgen.documents.screen import screen
from sheetgen.documents.sheet.sheets import sheets
from sheetgen.documents.tents import tents
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile
from sheetgen.load.settings import Settings, read_settings
from sheetgen.problems import Place, Report
from sheetgen.reads import noting_reads
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.workers import in_parallel

_RECORD = ".sheetgen-pack.json"


class Order(NamedTuple):
    """For one part of a pack."""

    kind: str
    title: str
    game: Game | None
    subjects: list[Any]
    settings: Settings


class _Drawn(NamedTuple):
    part: Part
    digest: str
    reads: frozenset[Path]


def orders(home: Path, files: list[CharacterFile], flags: Mapping[str, Any]) -> list[Order]:
    """Each kind has its own settings, but for those that the one print job decides."""
    tables = read_settings(home)
    whole = tables.of("pack", flags)
    flags = {**tables.tables.get("pack", {}), **flags, "format": "pdf", "single": False}
    flags |= {key: getattr(whole, key) for key in ("paper", "flip", "back_offset")}
    found, party = [], [stats for file in files if not file.is_deck for stats in file.sheets]

    main = next((game for file in files for game in file.games), None)

    def add(kind: str, title: str, game: Game | None, subjects: list[Any]) -> None:
        if subjects:
            settings = tables.of(kind, flags)
            if not game and main:  # cards of no game go with the rest of the evening
                settings = settings._replace(theme=settings.theme or main.theme)
            found.append(Order(kind, title, game, subjects, settings))

    for kind in ("sheet", "tents"):
        for stats in party:
            add(kind, stats.character.name, stats.game, [stats])
    for file in (file for file in files if file.is_deck):
        for game in (*file.games, None):
            add("cards", title_of(file), game, everything_in(only_of(file, game)))
    for game in dict.fromkeys(stats.game for stats in party):
        add("screen", game.name, game, [stats for stats in party if stats.game is game])
    return found


def whole_pack(context: Context, orders: list[Order]) -> Printed:
    return _bound(context, orders, [drawn.part for drawn in _drawn_all(context, orders)])


class Packer:
    """For the `pack` command, which remembers what it has packed."""

    def __init__(self, home: Path, folder: Path, *, only_changes: bool) -> None:
        self.home, self.folder, self.is_empty = home, absolute(folder), False
        self.record = confine(home / "build", home, Place(shown(home / "build"))) / _RECORD
        self.packs: dict[str, set[str]] = {}  # by folder: digests of its parts, and of each card
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            if self.record.is_file():
                saved = json.loads(self.record.read_bytes()).items()
                self.packs = {name: set(map(str, digests)) for name, digests in saved}
        self.before = set[str]().union(*self.packs.values()) if only_changes else set()
        self.now: set[str] = set()

    def draw(self, context: Context, orders: list[Order]) -> Printed | Made:
        parts, packed, digests = [], [], Digests(self.home)
        for order, drawn in zip(orders, _drawn_all(context, orders), strict=True):
            cards = list(_cards(order, drawn, digests)) if order.kind == "cards" else []
            self.now |= {drawn.digest, *cards}
            if drawn.digest in self.before:
                continue
            pairs = zip(order.subjects, cards, strict=False)
            new = [subject for subject, card in pairs if card not in self.before]
            if 0 < len(new) < len(cards):
                drawn = _draw(context, order._replace(subjects=new))
            if new or not cards:  # a deck that has only lost cards needs no reprint
                parts.append(drawn.part)
                packed.append(order)
        self.is_empty = not parts
        if self.is_empty:
            return Made({}, Report())
        return _bound(context, packed, parts, changes=bool(self.before))

    def remember(self) -> None:
        """In place of the last pack of this folder, and those of the folders in it."""
        packs = {n: d for n, d in self.packs.items() if not inside(self.home / n, self.folder)}
        packs[name_from(self.home, self.folder)] = self.now
        saved = {name: sorted(digests) for name, digests in packs.items()}
        write_all({self.record: json.dumps(saved, sort_keys=True).encode()})


def _drawn_all(context: Context, orders: list[Order]) -> list[_Drawn]:
    return list(in_parallel(partial(_draw, context), orders, each=2, doing="Packing"))


def _draw(context: Context, order: Order) -> _Drawn:
    kind, title, game, subjects, settings = order
    context = dataclasses.replace(context, settings=settings)
    with noting_reads() as reads:
        if kind == "screen" and game:
            printed = screen(context, [game], subjects)
        else:
            printed = {"sheet": sheets, "cards": deck, "tents": tents}[kind](context, subjects)
    pdf, count = printed.finished(), count_of(subjects)
    is_two_sided = kind == "sheet" or (kind == "cards" and settings.backs == "duplex")
    count = printed.page_count if kind == "screen" else count
    part = Part(kind, title, count, printed, is_two_sided, pdf)
    return _Drawn(part, digest(pdf), frozenset(map(absolute, reads | printed.used)))


def _bound(
    context: Context, orders: list[Order], parts: list[Part], *, changes: bool = False
) -> Printed:
    games = [game for game, _ in Counter(o.game for o in orders if o.game).most_common()]
    context = context.about(games[0]) if games else context
    return pack(context, [game.name for game in games], parts, changes=changes)


def _cards(order: Order, drawn: _Drawn, digests: Digests) -> Iterator[str]:
    """A digest for each card, of all that goes into it. Its place on the paper doesn't count."""
    own = list[Path]()
    contents = [_plain(getattr(each, "character", each), own) for each in order.subjects]
    shared = sorted(drawn.reads - set(map(absolute, own)))
    shared += [order.game.folder / GAME_FILE] if order.game else []
    shared = [path for path in shared if not is_bundled(path)]
    seen = Counter[str]()
    for content in map(ascii, contents):
        seen[content] += 1  # a second that is just the same is still another to print
        yield digests.of_document(shared, order.settings, content, seen[content])


def _plain(value: Any, pictures: list[Path]) -> object:
    """What a record says, without where it was said."""
    if isinstance(value, Place | Game):
        return None
    if isinstance(value, Path):
        pictures.append(value)
        return digest_of(value)
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return [_plain(item, pictures) for item in value]
    return sorted(map(str, value)) if isinstance(value, set | frozenset) else str(value)
