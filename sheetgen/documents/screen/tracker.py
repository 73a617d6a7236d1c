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
_LARGEST_TYPE = 11
_FIXED_COLUMNS = 42  # ems, as in screen.css: the names, the rounds, and the least for notes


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
    order_width, actions_width = setter.width_under(order), setter.width_under(_("Actions"))
    other_columns = _FIXED_COLUMNS + order_width + actions_width
    widest = max((pool.ems for pool in pools), default=1)
    most_pools = max(1, int((setter.width / SMALLEST_TYPE - other_columns) / widest))
    for some in even_rows(pools, most_pools) or [[]]:
        fitting = setter.width / (other_columns + sum(pool.ems for pool in some))
        yield setter.lay_out(
            "turns",
            round(min(max(fitting, SMALLEST_TYPE), _LARGEST_TYPE), 1),
            lines=lines,
            pools=some,
            rounds=_ROUNDS,
            order=order,
            order_width=order_width,
            actions_width=actions_width,
        )


def _line(stats: Stats) -> TrackerLine:
    most = {key: signed(pool.most) for key, pool in stats.pools.items()}
    return TrackerLine(stats.character.name, initiative_of(stats), str(actions_of(stats)), most)
