"""Chooses the frames for a sheet's tracks, picks and fields."""

from collections.abc import Iterator

from sheetgen.character.character import Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.sheet import hit_bands
from sheetgen.documents.sheet.frames import Frame, Slot, capital, hints_of
from sheetgen.documents.sheet.pools import Boxes
from sheetgen.documents.sheet.tables import Column, Facts, Notes, Table
from sheetgen.formulas.words import signed
from sheetgen.game.game import Field, Pick, Track
from sheetgen.game.items import Amount
from sheetgen.language import _
from sheetgen.names import to_id

# To write a value of each kind in.
_ROOM = {"text": 8, "list": 8, "rating": 8, "per_pool": 7, "choice": 5, "dice": 5, "pool": 4}
_NUMBER, _NAME = 3, 10


def frames(sheet: Stats, *, fillable: bool) -> Iterator[Frame]:
    game = sheet.game
    for pick in game.picks.values():
        # With a fixed bonus each is a target, which stands under its rating.
        if not (pick.bonus and sheet.character.name):
            yield _pick(sheet, pick)
    yield from (_track(sheet, track) for track in game.tracks.values())
    fields = list(game.fields_of(npc=False))
    plain = [field for field in fields if not field.columns and field.kind != "per_pool"]
    plain = [field for field in plain if not hit_bands.draws(game, field)]
    for field in fields:
        if hit_bands.draws(game, field):
            yield from hit_bands.frames(sheet, field, fillable=fillable)
        elif field.columns:
            yield _things(sheet, field)
        elif field.kind == "per_pool":
            yield _per_pool(sheet, field)
        elif field is plain[0]:
            yield from _facts(sheet, plain)


def _track(sheet: Stats, track: Track) -> Frame:
    keys, hints = (track.id,), hints_of(track.about)
    if not track.boxes:
        slots = [Slot(f"play.{track.id}", track.name)]
        return Notes(keys=keys, title=track.name, hints=hints, slots=slots, want=14, appetite=2.5)
    sets = []
    for key, boxes in track.boxes.items():
        slot = Slot(f"current.{track.id}.{key}.#", f"{track.name}: {boxes.name}")
        sets.append((boxes.name, [slot] * boxes.count))
    return Boxes(keys=keys, title=track.name, hints=hints, sets=sets)


def _pick(sheet: Stats, pick: Pick) -> Table:
    def total(picked: Choice) -> str:
        line = sheet.lines.get(picked.rating)
        return signed(line.value + picked.bonus) if line and isinstance(line.value, int) else ""

    game, key = sheet.game, f"{pick.id}.#"
    held = [picked for picked in sheet.character.all_picked if picked.pick == pick.id]
    columns = [Column(capital(pick.singular), f"{key}.name", [picked.name for picked in held], 8)]
    if pick.of:
        group = game.ratings[pick.of]
        names = [sheet.lines[picked.rating].name if picked.rating else "" for picked in held]
        columns.append(Column(capital(group.singular), f"{key}.{to_id(group.singular)}", names, 5))
        if pick.bonus is None:
            bonuses = [wording.with_bonus("", p.bonus).strip() if p.rating else "" for p in held]
            columns.append(Column(_("Bonus"), f"{key}.bonus", bonuses, _NUMBER, True))
        heading, totals = game.check_of(group).heading, list(map(total, held))
        columns.append(Column(heading, f"derived.{key}", totals, _NUMBER, True))
    if pick.bonus is None:
        columns.append(Column(_("Benefit"), f"{key}.benefit", [p.benefit for p in held], 12))
        needs = [", ".join(picked.requires) for picked in held]
        columns.append(Column(_("Requires"), f"{key}.requires", needs, 5))
    count = min(pick.count.whole({}), 12) if pick.count and not pick.count.names else 4
    return Table(
        keys=(pick.id,),
        title=pick.name,
        columns=columns,
        empty_rows=0 if sheet.character.name else count - 1,
    )


def _facts(sheet: Stats, fields: list[Field]) -> Iterator[Facts]:
    """They share a frame, but for those that the layout puts somewhere."""

    def slot(field: Field) -> Slot:
        cell = sheet.character.cells.get(field.id, field.default)
        return Slot(field.id, field.name, wording.cell_text(sheet, cell, field))

    named = set(sheet.game.sheet.names())
    yield from (Facts(keys=(f.id,), slots=[slot(f)]) for f in fields if f.id in named)
    if rest := [field for field in fields if field.id not in named]:
        yield Facts(keys=tuple(field.id for field in rest), slots=list(map(slot, rest)))


def _per_pool(sheet: Stats, field: Field) -> Facts:
    cell, slots = sheet.character.cells.get(field.id), []
    for key, pool in sheet.game.pools.items():
        amount = cell.get(key) if isinstance(cell, dict) else None
        text = wording.amount(amount) if isinstance(amount, Amount) else ""
        slots.append(Slot(f"{field.id}.{key}", pool.name, text))
    return Facts(keys=(field.id,), title=field.name, slots=slots)


def _things(sheet: Stats, field: Field) -> Table:
    game, things = sheet.game, sheet.character.things.get(field.id, ())
    row = field.id if field.single else f"{field.id}.#"
    columns = [Column(_("Name"), f"{row}.name", [thing.name for thing in things], _NAME)]
    for key, column in field.columns.items():
        cells = [thing.cells.get(key) for thing in things]
        if key == "note" and not any(cells):
            continue
        texts = [wording.cell_text(sheet, cell, column) for cell in cells]
        room, is_number = _ROOM.get(column.kind, _NUMBER), column.kind == "number"
        columns.append(Column(column.name, f"{row}.{key}", texts, room, is_number))
        if column.kind == "rating":
            headings = {game.check_of(group).heading for group in game.ratings.values()}
            heading = headings.pop() if len(headings) == 1 else _("Rating")
            targets = [wording.target_of(sheet, cell) for cell in cells]
            columns.append(Column(heading, f"derived.{row}.{key}", targets, _NUMBER, True))
    return Table(
        keys=(field.id,),
        title=field.name,
        columns=columns,
        empty_rows=field.single and not things,
        takes_more=not field.single,
    )
