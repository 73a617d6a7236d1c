"""The game master's screen: the party, the rules, and a turn tracker."""

from collections.abc import Iterator
from typing import Any

from sheetgen.character.stats import Stats
from sheetgen.documents.own_templates import refuse_old_copies
from sheetgen.documents.rows import in_rows
from sheetgen.documents.screen.flow import SMALLEST, Panel, in_panels
from sheetgen.documents.screen.party import Rows, by_section, largest_names, party_rows, pools_now
from sheetgen.documents.screen.rules import hit_frames, rule_frames
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.sizes import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import POINTS
from sheetgen.render.weasy.stretch import fullness, stretching

_MARGIN = 10
_HEADING = 46  # points, for a panel's heading
_NAMES = (44, 66, 110)  # and for the party's names: each is tried, until no panel runs over
_MOST_PEOPLE, _MOST_POOLS = 6, 8  # on one panel
_ROUNDS, _TURN_ROWS = 10, 16


def screen(context: Context, games: list[Game], party: list[Stats]) -> Printed:
    refuse_old_copies(context, {"screen.html": "in halves", "screen.css": ".reminders {"})
    return join(_of_game(context, game, [s for s in party if s.game is game]) for game in games)


def _of_game(context: Context, game: Game, party: list[Stats]) -> Printed:
    context, report = context.about(game, (stats.character for stats in party)), Report()
    with context.speaking():
        title = _("{game}: game master's screen", game=game.name)
        pages = list(_pages(context, game, party, report))
    return write(context, title, pages).noting(report)


def _pages(context: Context, game: Game, party: list[Stats], report: Report) -> Iterator[Page]:
    size = PageSize(*size_of(context.settings.paper).turned(), Margins(*[_MARGIN] * 4))
    width, room = size.text_width * POINTS, (size.height - 2 * _MARGIN) * POINTS - _HEADING

    def panel(name: str, title: str, points: float, **values: Any) -> list[Page]:
        """If it runs over, it is tried again in smaller type, and with no lines to write on."""
        values |= {"panel": name, "title": title, "ruled": True}
        while True:
            with stretching():
                pages = lay_out(context, "screen.html", ["screen.css"], size, type=points, **values)
            if len(pages) == 1 or (points == SMALLEST and not values["ruled"]):
                return pages
            values["ruled"] = False
            points = max(SMALLEST, round(points / max(fullness(pages) ** 0.5, 1.04), 1))

    def side_by_side(some: list[Stats], rows: list[Rows], room: float) -> Iterator[list[Page]]:
        people = [stats.character for stats in some]
        for points, across, tables in _party_panels(rows, width, room):
            spare = range(4 - len(some) if len(tables) == 1 else 0)  # to write a newcomer in
            values: dict[str, Any] = {"people": people, "columns": tables, "spare": spare}
            largest = largest_names(some, points, across, len(some) + len(spare))
            yield panel("party", _("The party"), points, largest_names=largest, **values)

    for some in ([stats for stats in row if stats] for row in in_rows(party, _MOST_PEOPLE)):
        blocks = party_rows(game, some)
        for names in _NAMES:
            panels = list(side_by_side(some, blocks, room - names))
            if all(len(pages) == 1 for pages in panels):
                break
        yield from (page for pages in panels for page in pages)
    titled = (_("Rules"), rule_frames(game, report)), (_("Hit locations"), hit_frames(game, party))
    for title, frames in titled:
        for points, across, columns in in_panels(frames, width, room, (2, 3)) if frames else ():
            yield from panel("frames", title, points, columns=columns, across=across)
    rows = [(s.character.name, pools_now(s)) for s in party]
    rows += [("", {})] * max(4, _TURN_ROWS - len(rows))
    pools = [(game.pools[key].name, f"pool-{n}") for key, n in game.pool_numbers.items()]
    for chunk in in_rows(pools, _MOST_POOLS) or [[]]:
        points, named = 11 if len(chunk) < 5 else SMALLEST, list(filter(None, chunk))
        yield from panel("turns", _("Turn tracker"), points, rows=rows, pools=named, rounds=_ROUNDS)


def _party_panels(rows: list[Rows], width: float, room: float) -> list[Panel[Rows]]:
    """No section is split between two tables, if that costs little."""
    split, whole = (
        in_panels(each, width, room, (1, 2, 3), 11) for each in (rows, by_section(rows))
    )
    fits = all(column.spare >= 0 for panel in whole for column in panel.columns)
    smallest = [min(panel.size for panel in panels) for panels in (whole, split)]
    return (
        whole if fits and len(whole) == len(split) and smallest[0] >= smallest[1] * 0.88 else split
    )
