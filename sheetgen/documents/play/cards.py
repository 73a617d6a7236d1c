"""NPC cards. Each is typeset as a little page, so a full one runs on to the next by itself."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.documents.play import extras, wording
from sheetgen.documents.play.blocks import in_rows
from sheetgen.documents.play.cutting import BAR, Layout
from sheetgen.documents.press.impose import Side, impose
from sheetgen.documents.press.joining import Joiner
from sheetgen.documents.press.press import Finisher, Page, Press
from sheetgen.problems import Place, Report
from sheetgen.rules.sheet import Sheet

_AT_ONCE = 45  # cards laid out or written together, which bounds the memory that a deck takes
Card = tuple[Page | None, Page | None]  # front and back


class Part(NamedTuple):
    """Some sheets of a deck, perhaps made by another process."""

    pdf: Joiner
    problems: Report
    used: set[Path]
    is_full: bool  # its last sheet of paper has no gaps


Mapper = Callable[[Callable[[list[Sheet]], Part], list[list[Sheet]]], Generator[Part, None, None]]


def deck(press: Press, npcs: list[Sheet], in_parallel: Mapper) -> bytes:
    """Parts are made side by side, on the guess that each NPC takes one card. Once a part ends
    with a gap, the rest are made in one run."""
    layout, joined, done = Layout.of(press.settings), Joiner(), 0
    make = partial(_part, press.assets.home, press.place, layout, f"{npcs[0].game.name}: NPC cards")
    batches = list(_batches(iter(npcs), _AT_ONCE // layout.capacity * layout.capacity))
    parts: list[Part] = []
    with closing(in_parallel(make, batches)) as made:
        for batch, part in zip(batches, made, strict=False):
            if not part.is_full and batch is not batches[-1]:
                break
            parts.append(part)
            done += len(batch)
    for part in parts + ([make(npcs[done:])] if npcs[done:] else []):
        joined.take(part.pdf.whole)
        press.report += part.problems
        press.assets.used |= part.used
    return joined.finished()


def _part(home: Path, place: Place, layout: Layout, title: str, npcs: list[Sheet]) -> Part:
    press, counts = Press(home, layout.settings, place), list[int]()
    pdf = press.join(title, _papers(press, npcs, layout, counts))
    return Part(pdf, press.report, press.assets.used, counts[-1] == layout.capacity)


def _papers(
    press: Press, npcs: list[Sheet], layout: Layout, counts: list[int]
) -> Iterator[tuple[list[Page], Finisher]]:
    """`counts` is given the number of cards on each sheet of paper."""
    cards = (
        card
        for _, same_game in groupby(npcs, lambda npc: npc.game)
        for batch in _batches(same_game, _AT_ONCE)
        for card in _cards(press, batch, layout)
    )
    for batch in _batches(cards, _AT_ONCE // layout.capacity * layout.capacity):
        papers = list(_batches(iter(batch), layout.capacity))
        counts += map(len, papers)
        x, y = layout.bar_start
        pages = press.lay_out(
            "cards", npcs[0].game, layout.paper, template="card-labels", count=len(papers),
            bar=BAR, turned=layout.bar_at_side, left=x, top=layout.paper[1] - y,
        )  # fmt: skip
        sides: list[Side] = []
        for label, some in enumerate(papers):
            numbers = []
            for front, back in some:
                numbers.append((len(pages), len(pages) + 1 if back else None))
                pages += filter(None, (front, back))
            sides += layout.sides(label, numbers)
        yield pages, partial(impose, paper=layout.paper, sides=sides)


def _batches(items: Iterator[Any], size: int) -> Iterator[list[Any]]:
    while batch := list(islice(items, size)):
        yield batch


def _cards(press: Press, npcs: list[Sheet], layout: Layout) -> Iterator[Card]:
    def lay_out(faces: Sequence[dict[str, Any]], side: str, fit: str) -> list[list[Page]]:
        groups: list[list[Page]] = []
        game = npcs[0].game
        for page in press.lay_out("cards", game, layout.card, faces=faces, side=side, fit=fit):
            if not groups or any(name.startswith("card-") for name in page.anchors):
                groups.append([])
            groups[-1].append(page)
        return groups

    def fitted(faces: list[dict[str, Any]], side: str) -> list[list[Page]]:
        """As roomy as fits, or else on numbered cards."""
        laid = dict(enumerate(lay_out(faces, side, "roomy")))
        for fit in ("snug", "tight"):
            if full := [index for index, pages in laid.items() if len(pages) > 1]:
                laid |= zip(full, lay_out([faces[index] for index in full], side, fit), strict=True)
        return [
            pages if len(pages) == 1 else lay_out([faces[index]], side, "continued")[0]
            for index, pages in laid.items()
        ]

    faces = [_face(press, npc) for npc in npcs]
    fronts = fitted(faces, "front")
    if press.settings.backs == "none":
        yield from ((front, None) for pages in fronts for front in pages)
        return
    for face, its_fronts, backs in zip(faces, fronts, fitted(faces, "back"), strict=True):
        if (short := len(its_fronts) - len(backs)) > 0:
            again = face if len(backs) == 1 else {**face, "description": ""}
            backs += [pages[0] for pages in fitted([again] * short, "back")]
        elif short:
            its_fronts += [pages[0] for pages in lay_out([face] * -short, "spare", "tight")]
        yield from zip_longest(its_fronts, backs)


def _face(press: Press, sheet: Sheet) -> dict[str, Any]:
    game, npc = sheet.game, sheet.character
    press.phrases.update(npc.phrases)
    given = [line for line in sheet.lines.values() if line.value is not None]
    pools = [line for key in game.pools for line in given if line.id == key]
    rated = [line for line in given if line.id in npc.ratings]
    plain = [line for line in rated if not line.note and line.id not in game.pools]
    few = [line for line in plain if line.rating and len(game.ratings[line.rating.group].list) <= 8]
    derived = [line for line in given if line.id in game.derived and line.id not in game.pools]
    traits, entries, kinds = [], [], []
    for field in game.fields_of(npc=True):
        said = wording.say(sheet, npc.cells.get(field.id), field)
        if said and field.kind == "choice":
            kinds.append(wording.Entry(field.name, said))
        elif said and (field.effect or field.arrow != "none"):
            traits.append((field, said))
        elif said:
            entries.append(wording.Entry(field.name, said))
        entries += [wording.thing_in_a_line(sheet, t, field) for t in npc.things.get(field.id, ())]
    entries += [wording.picked_in_a_line(sheet, picked) for picked in npc.picked]
    entries += [wording.Entry("Gear", ", ".join(npc.gear))] * bool(npc.gear)
    entries += [wording.Entry("Player", npc.player)] * bool(npc.player)
    return {
        "npc": npc,
        "running_head": wording.shortened(npc.name, 26),
        "description": npc.description,
        "portrait": extras.portrait_url(press, npc),
        "kinds": kinds,
        "pools": in_rows(pools, 3),
        "pool_numbers": {key: number for number, key in enumerate(game.pools, 1)},
        "tiles": in_rows(few, 4),
        "ratings": [line for line in plain if line not in few] + derived,
        "noted": [line for line in rated if line.note],
        "traits": traits,
        "grids": wording.hit_grids(sheet),
        "entries": entries,
        "notes": extras.as_html(extras.notes_of(press, npc)),
    }
