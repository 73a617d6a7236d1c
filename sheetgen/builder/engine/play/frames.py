"""Draws the account of a sheet, which the PDF is also made from, as widgets."""

from collections.abc import Iterable, Sequence

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.notes import notes_prose
from sheetgen.builder.engine.play.marking import (
    gauge_listing,
    mark_box,
    pool_listing,
    ticks_blocks,
    ticks_listing,
)
from sheetgen.builder.engine.steps.person import text_input
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Input,
    Listing,
    Matrix,
    Panel,
    Paragraph,
    Readout,
    Readouts,
)
from sheetgen.describe.sheet import records
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.load.editing.present_values import present_values

_NARROW_LETTERS = 4  # labels no longer than this fit in narrow boxes, seven across a phone
_LONG_LIST = 5  # of ratings
_SENTENCES = (".note", ".benefit")  # the ends of the keys of columns that need no label
_SEPARATOR = " · "


def frame_panel(desk: Desk, frame: records.Frame) -> Panel | None:
    """Return one frame with its small print, or None if it has nothing to show."""
    blocks = _content(desk, frame)
    if not blocks:
        return None
    title = frame.title
    if isinstance(frame, records.PoolFrame):  # its line already names it
        title = title if frame.lists else ""
    if frame.hints:
        hints = Panel("hints", "reminders", _hints(desk, frame.hints), _("Reminders"), folded=True)
        blocks = [*blocks, hints]
    return Panel(frame.names[0], "list", blocks, str(title))


def marked_blocks(desk: Desk) -> list[Block]:
    """Return only what a pencil changes on a sheet: each pool, and then each track's boxes."""
    blocks: list[Block] = []
    for pool in desk.stats.pools.values():
        marks = _SEPARATOR.join(f"{each.name} {each.value}" for each in pool.marks)
        blocks.append(pool_listing(pool, pool.name, marks))
    tracks: dict[str, list[records.Ticks]] = {}
    for value in present_values(desk.stats).values():
        if value.boxes:
            ticks = records.Ticks(value.key, value.name, value.boxes, int(value.now))
            tracks.setdefault(value.key.partition(".")[0], []).append(ticks)
    return blocks + [block for sets in tracks.values() for block in ticks_blocks(sets)]


def _content(desk: Desk, frame: records.Frame) -> Sequence[Block]:
    """Return what stands in a frame, by its kind."""
    match frame:
        case records.TilesFrame():
            return _tiles(desk, frame)
        case records.RatingsFrame():
            listings = [_rating(desk, row, frame.heads) for row in frame.rows]
            return [*_mode_chips(desk, frame.rows), *listings]
        case records.DescribedFrame():
            return [_rating(desk, row, ()) for row in frame.rows]
        case records.LadderFrame():
            rows = [[step.name, step.base, *_texts(step.targets)] for step in frame.steps]
            return [Matrix(frame.title, ["", _("Base"), *frame.ratings], rows)]
        case records.PoolFrame():
            lists = (listing for each in frame.lists for listing in _content(desk, each))
            return [*_pool_listings(desk, frame), *lists]
        case records.BoxesFrame():
            return ticks_blocks(frame.sets)
        case records.TableFrame() | records.LocationsFrame():
            return [_table_listing(desk, frame.columns, row) for row in frame.rows]
        case records.HitBandsFrame():
            return _hit_bands(frame)
        case records.FactsFrame():
            return [Listing(s.label, s.label, figure=s.text) for s in frame.slots if s.text]
        case records.LinesFrame():
            return [Paragraph("\n".join(_texts(frame.slots)))] if frame.slots else []
        case records.NotesFrame():
            return _notes(desk, frame.slot)
        case records.RulesFrame():
            return _hints(desk, frame.rules)
    return []  # packages stand under the name, and secrets are never asked for


def _texts(slots: Iterable[records.SheetSlot]) -> list[str]:
    return [slot.text for slot in slots]


def _labelled(slots: Iterable[records.SheetSlot]) -> list[str]:
    return [f"{slot.label} {slot.text}".strip() for slot in slots if slot.text]


def _tiles(desk: Desk, frame: records.TilesFrame) -> list[Block]:
    """Return a box for each value, with its unit or with what is worked out from it."""
    is_narrow = all(len(row.name.text) <= _NARROW_LETTERS for row in frame.rows)
    boxes = []
    for row in frame.rows:
        line = desk.stats.lines.get(row.id)
        picks = [each.name for each in line.targets] if line else []  # which have their own lines
        columns = [slot.text for slot in row.columns if slot.text and slot.label not in picks]
        note = "/".join(columns) or (row.aside if frame.is_lesser else "")
        boxes.append(Readout(row.name.text, row.value.text, note))
    return [Panel("tiles", "narrow" if is_narrow else "stack", [Readouts(boxes)])]


def _mode_chips(desk: Desk, rows: Sequence[records.RatingRow]) -> list[Block]:
    """Return a chip for each difficulty, if they change these ratings' targets.

    A short list has none of its own, and follows the choice that is made over a long one.
    """
    lines = [desk.stats.lines[row.id] for row in rows if row.id in desk.stats.lines]
    changing = (line.check for line in lines if len(set(line.by_mode.values())) > 1)
    check = next(changing, None)
    if not check or len(lines) < _LONG_LIST:
        return []
    chips = [
        Button(mode.name, {"do": "mode", "to": key}, look="chip", pressed=key == desk.work.mode)
        for key, mode in check.modes.items()
    ]
    return [Panel("modes", "buttons", chips)]


def _rating(desk: Desk, row: records.RatingRow, heads: Sequence[str]) -> Block:
    """Return a rating's line: its tick, and its target at the chosen difficulty."""
    if row.style == "subhead":
        return Paragraph(row.name.text, "aside")
    line, notes = desk.stats.lines.get(row.id), [row.note.text]
    if line and row.style == "target":
        line = next((each for each in line.targets if each.name == row.name.text), None)
    columns = zip(heads[2:], row.columns, strict=False)  # the first two are over name and value
    notes += [f"{head} {slot.text}" for head, slot in columns if slot.text]
    figure, mode = row.value.text, desk.work.mode
    if line and line.check and line.by_mode.get(mode, line.target) != line.target:
        notes.insert(0, f"{figure}, {line.check.modes[mode].name}")
        figure = signed(line.by_mode[mode])
    name = line.label if line and row.style == "target" else row.name.text
    if row.gauge:
        return gauge_listing(desk, name, row.note.text, row.gauge)
    return Listing(
        f"{row.id} {row.name.text}",
        name,
        _SEPARATOR.join(filter(None, notes)),
        tick=mark_box(desk, row.id, row.tick.label) if row.tick else None,
        figure=figure,
    )


def _pool_listings(desk: Desk, frame: records.PoolFrame) -> list[Listing]:
    """Return a pool's spinner, the marks on its track, and any boxes that go with it."""
    about = desk.host.prose(frame.about)
    first = Listing("value", frame.title, about, figure=frame.value.text)
    if frame.gauge:
        first = gauge_listing(desk, frame.title, about, frame.gauge)
    marks = [Listing(each.slot.key, each.slot.label, figure=each.slot.text) for each in frame.marks]
    return [first, *marks, *map(ticks_listing, frame.repeats)]


def _table_listing(
    desk: Desk, columns: Sequence[records.TableColumn], row: records.TableRow
) -> Listing:
    """Return a row of a table as one line, since a phone has no room for its columns."""
    name, *cells = row.cells
    filled = [(column, cell.text) for column, cell in zip(columns[1:], cells, strict=True)]
    targets = [text for column, text in filled if is_target(column)]
    notes = [
        text if column.key.endswith(_SENTENCES) else f"{column.name}: {text}"
        for column, text in filled
        if text and not (is_target(column) and len(targets) == 1)
    ]
    if row.is_stowed:
        notes.insert(0, _("Stowed"))
    note = _SEPARATOR.join(notes)
    if row.wounds:
        return gauge_listing(desk, name.text, note, row.wounds)
    return Listing(name.text, name.text, note, figure=targets[0] if len(targets) == 1 else "")


def is_target(column: records.TableColumn) -> bool:
    """Say whether a column holds a number that the rules work out, as what to roll for a weapon."""
    return column.is_number and column.key.startswith("derived.")


def _hit_bands(frame: records.HitBandsFrame) -> list[Block]:
    """Return a suit of armour, with the rolls that find each part for each aim."""
    if not frame.aims:
        return []
    name, *others = frame.worn
    listings = [Listing("worn", name.text, _SEPARATOR.join(_labelled(others)))]
    for aim in frame.aims:
        bands = _SEPARATOR.join(f"{band.name} {band.rolls.text}" for band in aim.bands)
        figure = f"{aim.value.text} ({aim.absorbs.text})" if aim.absorbs.text else aim.value.text
        listings.append(Listing(aim.name, aim.name, bands, figure=figure))
    return list(listings)


def _notes(desk: Desk, slot: records.SheetSlot) -> list[Block]:
    """Return the character's notes, or a track that is written in and not ticked."""
    if slot.key != "notes":
        change = {"do": "write_track", "key": slot.key}
        return [Input(slot.label, slot.text, change, type="lines", bare=True)]
    field = text_input(desk, "notes", slot.label)._replace(type="lines", bare=True)
    return [
        Paragraph(notes_prose(slot.text)),
        Panel("write", "screen", [field], _("Edit"), folded=True),
    ]


def _hints(desk: Desk, hints: Iterable[records.Hint]) -> list[Block]:
    """Return small print, each piece led by its title."""
    passages: list[Block] = []
    for hint in hints:
        text = desk.host.prose(hint.text) if hint.is_markdown else hint.text
        title = [{"tag": "strong", "children": [str(hint.title)]}, " "] if hint.title else []
        passages.append(Paragraph([*title, *([text] if isinstance(text, str) else text)], "aside"))
    return passages
