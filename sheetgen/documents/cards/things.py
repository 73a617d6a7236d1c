"""Cards that nobody has to write: a game's catalogue, and what a character carries."""

from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats, work_out
from sheetgen.game.game import Game
from sheetgen.game.items import Item


class Thing(NamedTuple):
    item: Item
    field: str  # none, for a line of gear
    owner: Stats  # nameless, in a catalogue

    @property
    def game(self) -> Game:
        return self.owner.game


def catalogue(game: Game) -> list[Thing]:
    nobody = work_out(game, Character(name="", place=game.place, root=game.folder))
    shelves = game.catalogue.items()
    return [Thing(item, field, nobody) for field, shelf in shelves for item in shelf.values()]


def gear(stats: Stats) -> list[Thing]:
    character = stats.character
    carried = {
        key: some for key, some in character.things.items() if key not in stats.game.fixed_rows
    }
    own = [Thing(item, field, stats) for field, some in carried.items() for item in some]
    loose = (Item(name=name, place=character.place) for name in character.gear)
    return own + [Thing(item, "", stats) for item in loose]
