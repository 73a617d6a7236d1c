"""The order of a sheet's frames. A list within it is a row, and a list within a row is a stack."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from sheetgen.formats.nodes import Node
from sheetgen.game.record import Ref

if TYPE_CHECKING:
    from sheetgen.game.game import Game

_BUILT_IN = (
    "packages", "derived", "ladder", "gear", "notes", "exceptions", "history", "creation",
    "reminders", "page",
)  # fmt: skip
Frames: TypeAlias = "Ref | Layout"


class Layout(tuple[Frames, ...]):
    @classmethod
    def from_node(cls, node: Node) -> "Layout":
        return cls(
            cls.from_node(item) if type(item.value) is list else Ref.from_node(item)
            for item in node.items()
        )

    def names(self) -> Iterator[Ref]:
        for item in self:
            yield from item.names() if isinstance(item, Layout) else [item]


def frame_names(game: "Game") -> list[str]:
    """What a layout, or a reminder's `beside`, may name."""
    own = [*game.ratings, *game.pools, *game.tracks, *game.picks, *game.fields]
    return [*own, *_BUILT_IN]
