"""The panels of rules: a game's reminders and tables, and the hit bands of its armour."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from markupsafe import Markup

from sheetgen.character.stats import Stats
from sheetgen.describe import grids, wording
from sheetgen.describe.grids import Grid
from sheetgen.describe.rows import thing_rows
from sheetgen.documents import prose
from sheetgen.documents.rows import in_columns
from sheetgen.documents.screen.flow import in_panels
from sheetgen.documents.screen.frames import RuleBlock, TextBlock, as_frames, table_blocks
from sheetgen.documents.screen.panels import PanelSetter
from sheetgen.game import checks
from sheetgen.game.checks import Check
from sheetgen.game.game import Game
from sheetgen.game.play import Reminder
from sheetgen.render.pages import Page

_COLUMN_COUNTS = (2, 3)
# A table of two columns is folded if it has more rows than this, each of no more letters than this.
_LONG_TABLE, _SHORT_ROW = 12, 22


def rule_pages(setter: PanelSetter, _party: Sequence[Stats]) -> Iterator[list[Page]]:
    """Yield the pages of each panel of reminders and tables."""
    reminders = (reminder for reminder in setter.game.reminders if "screen" in reminder.on)
    blocks: list[RuleBlock] = [_reminder_block(setter, reminder) for reminder in reminders]
    for grid in tables_in_play(setter.game):
        blocks += table_blocks(_folded(grid), setter.fonts)
    return _pages(setter, blocks)


def hit_band_pages(setter: PanelSetter, party: Sequence[Stats]) -> Iterator[list[Page]]:
    """Yield the pages for a game of aimed shots: each armour's bands, and the party's weapons."""
    game, rule = setter.game, setter.game.hit_locations
    if not rule:
        return
    worn = [grid for stats in party for grid in wording.hit_grids(stats)]
    sold = [grids.hit_bands(rule, armor) for armor in game.catalogue.get(rule.armor, {}).values()]
    blocks: list[RuleBlock] = []
    for grid in {str(grid): grid for grid in (*worn, *sold)}.values():  # each only once
        blocks += table_blocks(grid, setter.fonts, is_of_aims=True)

    field = game.fields[rule.weapons]
    weapons = {(row.title, row.line): None for stats in party for row in thing_rows(stats, field)}
    if blocks and weapons:
        lines = (Markup("<p><b>{}:</b> {}</p>").format(name, line) for name, line in weapons)
        blocks.append(TextBlock(field.name, Markup().join(lines), setter.fonts))
    yield from _pages(setter, blocks)


def _reminder_block(setter: PanelSetter, reminder: Reminder) -> TextBlock:
    """Return a reminder's frame, with the passages that are only the game master's."""
    html = prose.reminder_html(setter.game, reminder, setter.report)
    for secret in reminder.secrets:
        passage = prose.game_text(setter.game, secret.text.text, secret.text.place, setter.report)
        html += Markup('<div class="gm">{}</div>').format(passage)
    return TextBlock(reminder.title, html, setter.fonts)


def tables_in_play(game: Game) -> list[Grid]:
    """Return the tables that the game lists for its screen, or else those that are of use there.

    A table that the sheets have already been worked out from is of none.
    """
    wanted: list[str]
    if game.screen is not None:
        wanted = list(game.screen)
    else:
        wanted = [*game.checks]
        wanted += (
            key
            for key, table in game.tables.items()
            if table.dice or f"{key}()" not in game.names_in_formulas
        )
    found: list[Grid] = []
    for key in dict.fromkeys(wanted):
        if key in game.checks:
            found += _odds_tables(game, game.checks[key], is_asked_for=game.screen is not None)
        if key in game.tables:
            found.append(grids.lookup(game.tables[key]))
    return [grid for grid in found if grid.rows]


def _odds_tables(game: Game, check: Check, *, is_asked_for: bool) -> Iterator[Grid]:
    """Yield a check's odds: of one roll, of an opposed roll, and of each that is repeated."""
    if is_asked_for or not _is_its_own_chance(check):
        yield grids.difficulty(check)
    if check.opposed:
        yield grids.opposed(check)
    for repeat in game.repeats.values():
        if game.check_of(repeat) is check:
            yield grids.repeated(game, repeat)


def _is_its_own_chance(check: Check) -> bool:
    """Whether a table of the check's odds would only say that 10 is 10%, and 20 is 20%."""
    if len(check.modes) > 1 or check.ladder:
        return False
    ordinary = (target for target in check.table_targets if 10 <= target <= 90)
    chances = [checks.chance(check, target) == Fraction(target, 100) for target in ordinary]
    return bool(chances) and all(chances)


def _folded(grid: Grid) -> Grid:
    """Set the second half of a long table of short pairs beside its first."""
    is_short = all(len("".join(row)) <= _SHORT_ROW for row in grid.rows)
    if len(grid.head) != 2 or len(grid.rows) <= _LONG_TABLE or not is_short:
        return grid
    halves = zip_longest(*in_columns(grid.rows, 2), fillvalue=["", ""])
    rows = [[*left, *right] for left, right in halves]
    return Grid(grid.title, [*grid.head, *grid.head], rows, text_columns=4)


def _pages(setter: PanelSetter, blocks: list[RuleBlock]) -> Iterator[list[Page]]:
    """Share blocks among panels, and yield the pages of each."""
    if not blocks:
        return
    for panel in in_panels(blocks, setter.width, setter.room, _COLUMN_COUNTS):
        columns = [column._replace(blocks=as_frames(column.blocks)) for column in panel.columns]
        yield setter.lay_out("frames", panel.size, columns=columns, across=panel.width)
