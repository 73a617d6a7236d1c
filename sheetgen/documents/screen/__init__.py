"""The game master's screen: the party, the rules, a turn tracker, and a panel for each fight."""

from collections.abc import Sequence

from sheetgen.character.stats import Stats
from sheetgen.documents.screen.encounter import Encounter, encounter_pages
from sheetgen.documents.screen.panels import PanelSetter, PrintedPanel
from sheetgen.documents.screen.party import party_pages
from sheetgen.documents.screen.rules import hit_band_pages, rule_pages
from sheetgen.documents.screen.tracker import tracker_pages
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.render.context import Context
from sheetgen.render.pages import Printed
from sheetgen.render.printing import join

__all__ = ["Encounter", "encounter_panel", "screen", "screen_panels"]


def screen(
    context: Context, games: list[Game], party: list[Stats], encounters: Sequence[Encounter] = ()
) -> Printed:
    """Print each game's screen, followed by its encounters."""
    panels = []
    for game in games:
        players = [stats for stats in party if stats.game is game]
        panels += screen_panels(context, game, players)
        fights = (encounter for encounter in encounters if encounter.game is game)
        panels += (encounter_panel(context, fight, players) for fight in fights)
    return join(panel.printed for panel in panels)


def screen_panels(context: Context, game: Game, party: Sequence[Stats]) -> list[PrintedPanel]:
    """Print the panels that serve a whole evening. Each is apart, so it can be reprinted alone."""
    context = context.about(game, (stats.character for stats in party))
    panels: list[PrintedPanel] = []
    with context.speaking():
        kinds = [
            (_("The party"), party_pages),
            (_("Rules"), rule_pages),
            (_("Hit locations"), hit_band_pages),
            (_("Turn tracker"), tracker_pages),
        ]
        for title, pages_of in kinds:
            setter = PanelSetter(context, game, title)
            panels += (setter.printed(pages) for pages in pages_of(setter, party))
    return panels


def encounter_panel(context: Context, encounter: Encounter, party: Sequence[Stats]) -> PrintedPanel:
    """Print a fight between some NPCs and the party."""
    everyone = (stats.character for stats in (*encounter.foes, *party))
    context = context.about(encounter.game, everyone)
    with context.speaking():
        setter = PanelSetter(context, encounter.game, encounter.title)
        return setter.printed(encounter_pages(setter, encounter, party))
