"""The turn tracker: the party in order of initiative, with lines for whoever they meet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.documents.cards.faces import even_rows
from sheetgen.documents.cards.facts import actions_of, initiative_of
from sheetgen.documents.screen.fighters import (
    in_order_of_initiative,
    initiative_heading,
)
from sheetgen.documents.screen.panels import SMALLEST_TYPE, PanelSetter
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.render.pages import Page

_ROUNDS = 10
_LINES, _LEAST_BLANK_LINES = 16, 4
_MOST_POOLS = 6  # on one panel
_FEW_POOLS, _TYPE_FOR_FEW = 3, 11


class TrackerLine(NamedTuple):
    """One character on the tracker, or an empty line to write one in."""

    name: str
    initiative: str
    actions: str
    pools: dict[str, str]  # the most that each can be, by id


class TrackerPool(NamedTuple):
    id: str
    name: str
    style: str
    ems: float  # the width of its column


def tracker_pages(setter: PanelSetter, party: Sequence[Stats]) -> Iterator[list[Page]]:
    """Yield the pages of the tracker, and of another if the game has too many pools for one.

    What is left of each pool is for the game master to write in, so a tracker stays good all
    through a campaign.
    """
    game = setter.game
    lines = [_line(stats) for stats in in_order_of_initiative(party)]
    lines += [TrackerLine("", "", "", {})] * max(_LEAST_BLANK_LINES, _LINES - len(lines))
    order = initiative_heading(game)
    pools = [
        TrackerPool(
            key, game.pools[key].name, f"pool-{number}", setter.width_under(game.pools[key].name)
        )
        for key, number in game.pool_numbers.items()
    ]
    for some in even_rows(pools, _MOST_POOLS) or [[]]:
        yield setter.lay_out(
            "turns",
            _TYPE_FOR_FEW if len(some) <= _FEW_POOLS else SMALLEST_TYPE,
            lines=lines,
            pools=some,
            rounds=_ROUNDS,
            order=order,
            order_width=setter.width_under(order),
            actions_width=setter.width_under(_("Actions")),
        )


def _line(stats: Stats) -> TrackerLine:
    most = {key: signed(pool.most) for key, pool in stats.pools.items()}
    return TrackerLine(stats.character.name, initiative_of(stats), str(actions_of(stats)), most)
