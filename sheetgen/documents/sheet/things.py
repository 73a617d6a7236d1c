"""Chooses the frames for a sheet's packages, tracks, picks and fields."""

from collections.abc import Iterable, Iterator

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.summary import adds_text
from sheetgen.documents.sheet import hit_bands
from sheetgen.documents.sheet.fixed_rows import fixed_rows
from sheetgen.documents.sheet.frames import Frame, Hint, Slot, hints_of
from sheetgen.documents.sheet.lists import Entry, Packages
from sheetgen.documents.sheet.pools import Boxes
from sheetgen.documents.sheet.tables import Column, Facts, Notes, Table
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field, Pick, Track
from sheetgen.language import _, capitalised
from sheetgen.names import to_id

_NUMBER, _NAME = 3, 9  # the room to write one in
_MOST_EMPTY = 24  # lines for a list's free slots


def packages(sheet: Stats) -> Iterator[Frame]:
    """They are fixed once the character is made."""
    entries = []
    for key, (name, chosen) in wording.packages(sheet).items():
        abouts = (taken.option.about for taken in sheet.character.taken if taken.package.id == key)
        entries.append(
            Entry(Slot(""), Slot("", name, chosen), aside=" · ".join(filter(None, abouts)))
        )
    if not sheet.character.name:
        names = {package.id: package.name for package in sheet.game.all_packages}
        entries = [Entry(Slot(""), Slot(*pair)) for pair in names.items()]
    if entries:
        yield Packages(keys=("packages",), entries=entries)


def frames(sheet: Stats, *, fillable: bool) -> Iterator[Frame]:
    game = sheet.game
    for pick in game.picks.values():
        # With a fixed bonus each is a target, which stands under its rating.
        has_more = any(p.pick == pick.id and p.adds for p in sheet.character.all_picked)
        if has_more or not (pick.bonus and sheet.character.name):
            yield _pick(sheet, pick)
    yield from (_track(sheet, track) for track in game.tracks.values())
    named, shared = set(game.sheet.names()), list[Field]()
    for field in game.fields_of(npc=False):
        if hit_bands.draws(game, field):
            yield from hit_bands.frames(sheet, field, fillable=fillable)
        elif field.id in game.fixed_rows:
            yield fixed_rows(sheet, field, fillable=fillable)
        elif field.columns:
            yield _things(sheet, field)
        elif field.id in named or "" not in field.kind.boxes(None, field, game):
            yield _facts(sheet, [field])
        else:
            shared.append(field)
    if shared:
        yield _facts(sheet, shared)
    if extras := sheet.character.extras:
        yield Facts(keys=("extras",), slots=[Slot("", *extra) for extra in extras])


def _track(sheet: Stats, track: Track) -> Frame:
    keys, hints, current = (track.id,), hints_of(track.about), sheet.character.current
    if not track.boxes:
        slots = [Slot(f"current.{track.id}", track.name, str(current.get(track.id, "")))]
        return Notes(
            keys=keys,
            title=track.name,
            hints=hints,
            slots=slots,
            want=14,
            appetite=2.5,
            is_small=True,
        )
    sets = []
    for key, boxes in track.boxes.items():
        slot = Slot(f"current.{track.id}.{key}.#", f"{track.name}: {boxes.name}")
        ticked = int(current.get(f"{track.id}.{key}", 0))
        slots = [slot._replace(text="x" * (number < ticked)) for number in range(boxes.count)]
        sets.append((boxes.name, slots))
    return Boxes(keys=keys, title=track.name, hints=hints, sets=sets)


def _effects(sheet: Stats, adds: Iterable[dict[str, int]]) -> list[Column]:
    texts = [adds_text(sheet.game, some) for some in adds]
    return [Column(_("Effects"), "", texts, 5)] if any(texts) else []


def _pick(sheet: Stats, pick: Pick) -> Table:
    game, key, blank = sheet.game, f"{pick.id}.#", not sheet.character.name
    held = [picked for picked in sheet.character.all_picked if picked.pick == pick.id]
    columns = [Column(capitalised(pick.singular), f"{key}.name", [p.name for p in held], 8)]
    if pick.of:
        group = game.ratings[pick.of]
        names = [line.name if (line := sheet.lines.get(p.rating)) else "" for p in held]
        columns.append(
            Column(capitalised(group.singular), f"{key}.{to_id(group.singular)}", names, 5)
        )
        if pick.bonus is None:
            bonuses = [wording.with_bonus("", p.bonus).strip() if p.rating else "" for p in held]
            columns.append(Column(_("Bonus"), f"{key}.bonus", bonuses, _NUMBER, True))
        totals = [wording.target_of(sheet, picked) for picked in held]
        columns.append(Column(game.check_of(group).heading, f"derived.{key}", totals, 3, True))
    if pick.bonus is None:
        columns.append(Column(_("Benefit"), f"{key}.benefit", [p.benefit for p in held], 12))
        needs = [", ".join(picked.requires) for picked in held]
        columns.append(Column(_("Requires"), f"{key}.requires", needs, 5))
    if any(picked.cost for picked in held) or (blank and _is_bought(sheet, pick)):
        costs = [signed(picked.cost) for picked in held]
        columns.append(Column(_("Cost"), f"{key}.cost", costs, _NUMBER, True))
    count = min(pick.count.whole({}), 12) if pick.count and not pick.count.names else 4
    return Table(
        keys=(pick.id,),
        title=pick.name,
        columns=columns + _effects(sheet, (picked.adds for picked in held)),
        empty_rows=max(count - 1, 0) * blank,
    )


def _is_bought(sheet: Stats, pick: Pick) -> bool:
    return any(pick.id in budget.pays_for for budget in sheet.game.budgets.values())


def _facts(sheet: Stats, fields: list[Field]) -> Facts:
    """A field of several boxes has its name over them."""
    slots, hints, title = [], [], ""
    for field in fields:
        cell = sheet.character.cells.get(field.id, field.default)
        if not sheet.character.name and field.formula and field.formula.names:
            cell = None
        for rest, (label, text) in field.kind.boxes(cell, field, sheet.game).items():
            key = ["derived" * bool(field.formula), field.id, rest]
            slots.append(Slot(".".join(filter(None, key)), label, text))
            title = field.name if rest else ""
        if about := wording.cell_about(cell, field):
            hints.append(Hint(slots[-1].text, about))
    return Facts(keys=tuple(field.id for field in fields), title=title, slots=slots, hints=hints)


def _things(sheet: Stats, field: Field) -> Table:
    game, things = sheet.game, sheet.character.things.get(field.id, ())
    row, hints = field.id if field.single else f"{field.id}.#", list[Hint]()
    columns = [Column(_("Name"), f"{row}.name", [thing.name for thing in things], _NAME)]
    for key, column in field.columns.items():
        cells = [thing.cells.get(key) for thing in things]
        if key == "note" and not any(cells):
            continue
        texts = [wording.cell_text(sheet, cell, column) for cell in cells]
        abouts = (wording.cell_about(cell, column) for cell in cells)
        hints += (Hint(*pair) for pair in zip(texts, abouts, strict=True) if pair[1])
        # What is short in every row, and in the catalogue, needs no more room than a number.
        known = (item.cells.get(key) for item in game.catalogue.get(field.id, {}).values())
        samples = [*texts, *(wording.cell_text(sheet, cell, column) for cell in known)]
        room = 1.8 * column.kind.share
        if any(samples) and column.kind.free:
            room = min(room, 2 + max(map(len, samples)) / 2)
        start = "derived." * bool(column.formula)
        columns.append(Column(column.name, f"{start}{row}.{key}", texts, room, column.kind.numeric))
        if column.kind.rolled:
            headings = {game.check_of(group).heading for group in game.ratings.values()}
            heading = headings.pop() if len(headings) == 1 else _("Rating")
            targets = [wording.target_of(sheet, cell) for cell in cells]
            columns.append(Column(heading, f"derived.{row}.{key}", targets, _NUMBER, True))
    used, slots = sheet.slots.get(field.id, (0, None))
    if slots is not None and sheet.character.name:
        hints.append(Hint("", _("Slots: {used} of {count}.", used=used, count=slots)))
    free = None if slots is None else min(max(slots - used, 0), _MOST_EMPTY)
    return Table(
        keys=(field.id, *["writing"] * (field.id == "gear")),
        title=field.name,
        hints=list(dict.fromkeys(hints)),
        columns=columns + _effects(sheet, (thing.adds for thing in things)),
        empty_rows=free or int(not things and (field.single or not sheet.character.name)),
        takes_more=not field.single and free is None,
    )
