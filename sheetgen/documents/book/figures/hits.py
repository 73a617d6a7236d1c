"""Tables of where shots land, for a game with [hit_locations]."""

from sheetgen.describe import grids
from sheetgen.describe.facts import AimedShots, aimed_shots_of, look_up
from sheetgen.describe.grids import Grid
from sheetgen.documents.book.figures.blocks import tables
from sheetgen.game import hits
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.language import _, lowered


class HitFigures:
    """Each public method is a function for chapters. docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def hit_bands(self, name: str = "") -> str:
        """Show where a roll lands on one armour of the catalogue, or on each."""
        rule, _weapons, armors = aimed_shots_of(self._game)
        chosen = [look_up(armors, name)] if name else armors.values()
        return tables(*(grids.hit_bands(rule, armor) for armor in chosen))

    def hit_odds(self) -> str:
        """Show each weapon's chance to hit each armour of the catalogue."""
        shots = aimed_shots_of(self._game)
        return tables(*(_odds_of(weapon, shots) for weapon in shots.weapons.values()))


def _odds_of(weapon: Item, shots: AimedShots) -> Grid:
    """Tabulate one weapon's chances, with a row for each armour and a column for each aim."""
    rule, armors = shots.rule, shots.armors.values()
    aims = [key for key in rule.parts if any(key in hits.parts_of(armor) for armor in armors)]

    def chance(armor: Item, aim: str) -> str:
        parts = hits.parts_of(armor)
        return grids.exact(hits.hit_chance(rule, weapon, parts, aim)) if aim in parts else "–"

    title = _("{weapon}: chance of a hit, before the dodge", weapon=weapon.name)
    head = [_("Against"), *(_("Aim {part}", part=lowered(rule.parts[aim].name)) for aim in aims)]
    rows = [[armor.name, *(chance(armor, aim) for aim in aims)] for armor in armors]
    return Grid(title, head, rows, 1)
