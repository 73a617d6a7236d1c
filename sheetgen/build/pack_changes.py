"""Remembers what `pack` has printed, so that `pack --changed` can hold only what is new."""

import dataclasses
import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from sheetgen.build.digests import Digests, digest, digest_of, is_bundled
from sheetgen.build.packing import FilledOrder, PackOrder, bound, fill, fill_all
from sheetgen.disk.campaign import GAME_FILE
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, confine, inside, name_from, shown
from sheetgen.documents.cards.subjects import source_of
from sheetgen.documents.pack import PackPart, PrintRun, loose_pack
from sheetgen.game.game import Game
from sheetgen.problems import Place, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed

_RECORD = ".sheetgen-pack.json"


class Packer:
    """Prints the pack of one folder, and keeps a record of all that is in it.

    The record has a stamp for each part and each card: its kind, a colon, and a digest.
    """

    def __init__(self, home: Path, folder: Path, *, only_changes: bool) -> None:
        self.home, self.folder = home, absolute(folder)
        self.runs: list[PrintRun] = []  # of what was printed; none, if nothing had changed
        self._record = confine(home / "build", home, Place(shown(home / "build"))) / _RECORD
        self._stamps_by_folder = _read_record(self._record)
        self._already_printed: set[str] = set()
        if only_changes:
            self._already_printed.update(*self._stamps_by_folder.values())
        self._stamps: set[str] = set()

    @property
    def holds_only_changes(self) -> bool:
        """Whether changes were asked for, and there is an earlier pack to compare with."""
        return bool(self._already_printed)

    def draw(self, context: Context, orders: list[PackOrder]) -> Printed | Made:
        """Print the orders, leaving out what an earlier pack had if only changes are wanted."""
        parts, digests = [], Digests(self.home)
        for order, filled in zip(orders, fill_all(context, orders), strict=True):
            new_parts = [part for part in filled.parts if self._is_new(order, digest(part.pdf))]
            if order.kind in ("cards", "handouts"):
                new_parts = self._new_cards(context, order, filled, digests, bool(new_parts))
            parts += new_parts
        if not parts:
            return Made({}, Report())
        pack = (
            loose_pack(context, parts) if self.holds_only_changes else bound(context, orders, parts)
        )
        self.runs = pack.runs
        return pack.printed

    def remember(self) -> None:
        """Record this pack in place of the last of its folder, and those of the folders in it.

        What this one went without is still remembered from those.
        """
        kinds = {stamp.partition(":")[0] for stamp in self._stamps}
        stamps, saved = set(self._stamps), {}
        for name, older in self._stamps_by_folder.items():
            if inside(self.home / name, self.folder):
                stamps |= {one for one in older if ":" in one and one.split(":")[0] not in kinds}
            else:
                saved[name] = sorted(older)
        saved[name_from(self.home, self.folder)] = sorted(stamps)
        write_all({self._record: json.dumps(saved, sort_keys=True).encode()})

    def _is_new(self, order: PackOrder, its_digest: str) -> bool:
        """Note that something is in this pack, and return whether it has yet to be printed."""
        kind = f"{order.kind}-gm" if order.settings.gm else order.kind
        stamp = f"{kind}:{its_digest}"
        self._stamps.add(stamp)
        return stamp not in self._already_printed

    def _new_cards(
        self,
        context: Context,
        order: PackOrder,
        filled: FilledOrder,
        digests: Digests,
        looks_different: bool,
    ) -> list[PackPart]:
        """Return a deck of only the cards that have changed. One that only lost some has none."""
        cards = zip(order.subjects, _card_digests(order, filled, digests), strict=True)
        new = [subject for subject, its_digest in cards if self._is_new(order, its_digest)]
        if not new or not looks_different:
            return []
        if len(new) == len(order.subjects):
            return filled.parts
        return fill(context, order._replace(subjects=new)).parts


def _read_record(path: Path) -> dict[str, set[str]]:
    """Return the stamps of each folder's last pack. A record that can't be read counts as none."""
    with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
        if path.is_file():
            saved = json.loads(path.read_bytes())
            return {folder: set(map(str, stamps)) for folder, stamps in saved.items()}
    return {}


def _card_digests(order: PackOrder, filled: FilledOrder, digests: Digests) -> list[str]:
    """Return a digest for each card, of all that goes into it but its place on the paper."""
    pictures: list[Path] = []
    contents = [ascii(_content(source_of(subject), pictures)) for subject in order.subjects]
    shared = sorted(filled.reads - set(map(absolute, pictures)))  # templates, styles and fonts
    if order.game:
        shared.append(order.game.folder / GAME_FILE)
    shared = [path for path in shared if not is_bundled(path)]
    settings = order.settings._replace(without=())  # which changes no card
    found, seen = [], Counter[str]()
    for content in contents:
        seen[content] += 1  # a second that is just the same is still another to print
        found.append(digests.of_document(shared, settings, content, seen[content]))
    return found


def _content(value: Any, pictures: list[Path]) -> object:
    """Return what a record says as plain values, without where it was said.

    Each picture that it names is added to `pictures`, and stands as its digest.
    """
    if isinstance(value, Place | Game):
        return None
    if isinstance(value, Path):
        pictures.append(value)
        return digest_of(value)
    if dataclasses.is_dataclass(value):
        return [_content(getattr(value, one.name), pictures) for one in dataclasses.fields(value)]
    if isinstance(value, dict):
        return [_content(pair, pictures) for pair in value.items()]
    if isinstance(value, list | tuple):
        return [_content(item, pictures) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    return str(value)
