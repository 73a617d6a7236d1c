"""Where shots land, for a game with [hit_locations]."""

from sheetgen.describe import grids
from sheetgen.describe.facts import hit_rule_of, one_of
from sheetgen.describe.grids import Grid
from sheetgen.documents.book.figures.blocks import tables
from sheetgen.game import hits
from sheetgen.game.game import Game
from sheetgen.language import _, lowered


class HitFigures:
    """Each public method is a function for chapters; docs/books.md lists them."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def hit_bands(self, name: str = "") -> str:
        rule, _weapons, armors = hit_rule_of(self._game)
        chosen = [one_of(armors, name)] if name else armors.values()
        return tables(*(grids.hit_bands(rule, armor) for armor in chosen))

    def hit_odds(self) -> str:
        rule, weapons, armors = hit_rule_of(self._game)
        aims = [key for key in rule.parts if any(key in hits.parts_of(a) for a in armors.values())]
        found = []
        for weapon in weapons.values():
            rows = [
                [armor.name] + [
                    grids.exact(hits.hit_chance(rule, weapon, parts, aim)) if aim in parts else "–"
                    for aim in aims
                ]
                for armor in armors.values()
                for parts in [hits.parts_of(armor)]
            ]  # fmt: skip
            head = [
                _("Against"),
                *(_("Aim {part}", part=lowered(rule.parts[aim].name)) for aim in aims),
            ]
            found.append(
                Grid(
                    _("{weapon}: chance of a hit, before the dodge", weapon=weapon.name),
                    head,
                    rows,
                    1,
                )
            )
        return tables(*found)
