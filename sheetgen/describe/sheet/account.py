"""Puts together the account of one sheet: its header, and every frame in order."""

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.sheet import facts, locations, small_print, things
from sheetgen.describe.sheet.basics import FreeLines, free_lines, is_blank
from sheetgen.describe.sheet.fight import fight_frames
from sheetgen.describe.sheet.pools import track_frame
from sheetgen.describe.sheet.ratings import rating_frames
from sheetgen.describe.sheet.records import (
    FactsFrame,
    Frame,
    Hint,
    LinesFrame,
    NotesFrame,
    SecretsFrame,
    SheetAccount,
    SheetSlot,
    TableColumn,
    TableFrame,
)
from sheetgen.formats.markdown_text import split_comments
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.problems import Secret

_AS_ROOM_ALLOWS = FreeLines(0, takes_more=True)


def sheet_account(
    stats: Stats, *, history: bool = False, gm: bool = False, is_form: bool = False
) -> SheetAccount:
    """Return all that goes on a character's sheet, in the language that is being spoken.

    `history` adds the log of advances, and `gm` the character's secrets. `is_form` says that what
    is printed will be read back.
    """
    game, character = stats.game, stats.character
    frames: list[Frame] = [*facts.package_frames(stats), *rating_frames(stats)]
    frames += fight_frames(stats)
    frames += things.pick_frames(stats)
    frames += [track_frame(stats, track) for track in game.tracks.values()]
    frames += _field_frames(stats, is_form)
    if _needs_experience_frame(stats):
        frames.append(facts.experience_frame(stats))
    frames.sort(key=lambda frame: frame.names[0] == "gear")  # a game's own gear goes by the notes
    if character.gear or "gear" not in game.fields:
        frames.append(_gear_frame(stats))
    frames.append(_notes_frame(stats))
    frames += small_print.exception_frames(stats)
    if history:
        frames.append(_history_frame(stats))
    if gm and sheet_secrets(stats):
        frames.append(_secrets_frame(stats))
    frames = small_print.with_reminders(game, frames)
    if is_blank(stats):
        frames.append(small_print.creation_frame(game))
    return SheetAccount(
        game=game.name,
        name=SheetSlot("name", _("Character"), character.name),
        player=SheetSlot("player", _("Player"), character.player),
        description=SheetSlot("description", _("Description"), character.description),
        is_blank=is_blank(stats),
        status={"dead": _("Dead"), "retired": _("Retired")}.get(character.status, ""),
        header=facts.header_slots(stats),
        frames=_in_layout_order(game, frames),
        spent=() if is_blank(stats) else _spent(stats),
    )


def sheet_secrets(stats: Stats) -> list[Secret]:
    """Return the secrets that belong on a sheet: the character's, and those in its reminders."""
    reminders = (reminder for reminder in stats.game.reminders if "sheet" in reminder.on)
    return [*stats.character.secrets, *(secret for each in reminders for secret in each.secrets)]


def _needs_experience_frame(stats: Stats) -> bool:
    """Say whether experience is logged or the layout places it, and the header doesn't show it."""
    sheet = stats.game.sheet
    is_wanted = stats.experience is not None or sheet.places("experience")
    return is_wanted and "experience" not in (*sheet.header, *stats.game.fields)


def _in_layout_order(game: Game, frames: list[Frame]) -> tuple[Frame, ...]:
    """Sort frames as the game's layout names them. Those that it doesn't name follow."""
    order: list[str] = list(game.sheet.names())

    def place(frame: Frame) -> int:
        return next((order.index(name) for name in frame.names if name in order), len(order))

    return tuple(sorted(frames, key=place))


def _field_frames(stats: Stats, is_form: bool) -> list[Frame]:
    """Return a frame for each field. Those of one line share a frame, unless they are placed."""
    game = stats.game
    placed = set(game.sheet.names())
    frames: list[Frame] = []
    sharing = []
    for field in game.fields_of(npc=False):
        if field.id in game.sheet.header:
            continue
        if locations.has_hit_bands(game, field):
            frames += locations.hit_band_frames(stats, field)
        elif field.id in game.fixed_rows:
            frames.append(locations.fixed_rows_frame(stats, field))
        elif field.columns:
            frames.append(things.things_frame(stats, field, is_form=is_form))
        elif field.kind.many and (field.id in placed or field.id in game.sheet.frames):
            frames.append(facts.list_frame(stats, field))
        elif field.id in placed or facts.has_several_boxes(game, field):
            frames.append(facts.facts_frame(stats, [field]))
        else:
            sharing.append(field)
    if sharing:
        frames.append(facts.facts_frame(stats, sharing))
    if stats.character.extras:
        slots = tuple(SheetSlot("", label, text) for label, text in stats.character.extras)
        frames.append(FactsFrame(names=("extras",), slots=slots))
    return frames


def _gear_frame(stats: Stats) -> LinesFrame:
    """Return the plain list of gear."""
    gear, options = stats.character.gear, stats.game.sheet.options_of("gear")
    key = "" if "gear" in stats.game.fields else "gear.#"  # the game's own table has those keys
    free = free_lines(options, len(gear), _AS_ROOM_ALLOWS)
    return LinesFrame(
        names=("gear", "writing"),
        title=_("Gear"),
        slots=tuple(SheetSlot(key, _("Gear"), item) for item in gear),
        spare=SheetSlot(key, _("Gear")),
        empty_lines=free.lines,
        takes_more=free.takes_more,
        is_numbered=options.numbered,
    )


def _notes_frame(stats: Stats) -> NotesFrame:
    notes = stats.character.notes
    free = free_lines(stats.game.sheet.options_of("notes"), 0, _AS_ROOM_ALLOWS)
    return NotesFrame(
        names=("notes", "writing"),
        title=_("Notes"),
        slot=SheetSlot("notes", _("Notes"), _without_comments(notes.text) if notes else ""),
        is_markdown=True,
        empty_lines=free.lines,
        takes_more=free.takes_more,
    )


def _without_comments(markdown: str) -> str:
    """Return Markdown without what its writer hid in comments, which a reader might show."""
    return split_comments(markdown)[0]


def _history_frame(stats: Stats) -> TableFrame:
    """Return the log of what has happened since the character was made."""
    log = wording.history(stats)
    columns = [
        things.FilledColumn(TableColumn(_("Date"), letters=12), [each.date for each in log]),
        things.FilledColumn(TableColumn(_("Change"), letters=20), [each.change for each in log]),
        things.FilledColumn(TableColumn(_("Note"), letters=36), [each.note for each in log]),
    ]
    hints: tuple[Hint, ...] = ()
    if stats.experience:
        name = facts.experience_slot(stats).label
        changes = [each.experience - (each.cost or 0) for each in stats.character.advances]
        texts = [signed(as_modifier(change)) if change else "" for change in changes]
        columns.insert(2, things.FilledColumn(TableColumn(name, is_number=True), texts))
        totals = _("{earned} earned, {spent} spent, {left} left.", **stats.experience._asdict())
        hints = (Hint(name, totals),)
    return TableFrame(
        names=("history",),
        title=_("History"),
        hints=hints,
        columns=tuple(column.head for column in columns),
        rows=tuple(things.rows_of(_("History"), columns)),
    )


def _secrets_frame(stats: Stats) -> SecretsFrame:
    secrets = sheet_secrets(stats)
    passages = tuple(Hint(each.label, each.text.text, is_markdown=True) for each in secrets)
    return SecretsFrame(names=("secrets",), title=_("Game master only"), passages=passages)


def _spent(stats: Stats) -> tuple[str, ...]:
    """Say how much of each budget was spent in making the character."""
    return tuple(
        _("{budget} {spent} of {points}", budget=each.name, spent=each.spent, points=each.points)
        for each in stats.accounts
    )
