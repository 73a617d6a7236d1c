"""Checks a game's `[sheet]`: every name is known, and each option is on a frame that it suits."""

from sheetgen import limits
from sheetgen.game.auditor import Auditor
from sheetgen.game.game import Game
from sheetgen.game.layout import BUILT_IN_FRAMES, PAGE_BREAK, FrameOptions
from sheetgen.game.record import Ref


def audit_layout(audit: Auditor) -> None:
    """Report each mistake in `[sheet]`, and in where the reminders are to stand."""
    game, sheet = audit.game, audit.game.sheet
    frames = [*game.ratings, *game.pools, *game.tracks, *game.picks, *game.fields, *BUILT_IN_FRAMES]
    packages = [package.id for package in game.all_packages]
    audit.refs(sheet.names(), [*frames, PAGE_BREAK], "a section of the sheet")
    besides = (reminder.beside for reminder in game.reminders)
    audit.refs(besides, [*frames, PAGE_BREAK], "a section of the sheet")
    audit.refs(
        sheet.frames,
        [*frames, *packages, *game.budgets, *game.derived, *game.tables],
        "a section of the sheet",
    )
    audit.refs(sheet.header, [*packages, *_single_values(game)], "a package or a single value")
    if sheet.pages is not None and sheet.pages < 1:
        audit.report.error(sheet.place or game.place, "A sheet needs a page. Make pages 1 or more.")
    for frame, options in sheet.frames.items():
        _audit_frame(audit, frame, options)


def _single_values(game: Game) -> list[str]:
    """Return the ids of the fields and values that fit on one line of the header."""
    fields = [field.id for field in game.fields_of(npc=False) if not field.columns]
    values = [key for key in (*game.all_ratings, *game.derived) if key not in game.pools]
    return [*fields, *values, "experience"]


def _audit_frame(audit: Auditor, frame: Ref, options: FrameOptions) -> None:
    """Report the options that don't suit a frame."""
    game, report = audit.game, audit.report
    place = options.place or frame.place
    columns = game.fields[frame].columns if frame in game.fields else {}
    numbers = [key for key, column in columns.items() if column.kind.numeric]
    audit.refs(options.boxes, numbers, f"a column of numbers in {frame}")
    if options.lines is not None and not 0 < options.lines <= limits.BOXES:
        report.error(place, f"{options.lines} lines can't be drawn. Use 1 to {limits.BOXES}.")
    if options.numbered and not game.is_a_list(frame):
        report.error(place, f"{frame} is not a list of things, so it can't be numbered.")
