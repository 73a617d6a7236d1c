"""What the readers of one character's keys share: the game, the problems, and what is unread."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sheetgen.formats.nodes import Node
from sheetgen.game.game import Game
from sheetgen.names import match_key
from sheetgen.problems import Report, has_errors


class ReaderState:
    """A key that can't be read is reported once and noted as `unread`. No more is said of it."""

    def __init__(
        self, game: Game, node: Node, key_ids: Mapping[str, str], report: Report, *, npc: bool
    ) -> None:
        """`node` is the character's whole table. `key_ids` has its keys' ids, by `match_key`."""
        self.game, self.node, self.key_ids, self.report, self.npc = game, node, key_ids, report, npc
        self.unread: set[str] = set()

    @contextmanager
    def reading(self, key: str) -> Iterator[None]:
        """Carry on after a failure in the block, and note the key as unread after any error."""
        before = len(self.report)
        with self.report.catching():
            yield
        if has_errors(self.report[before:]):
            self.unread.add(key)

    def explain_landed(self, entry: Node, table: str = "the table above it") -> str | None:
        """Return the message for a character's own key that is inside a table, or else None.

        In TOML, a key that is typed below a [table] header belongs to that table.
        """
        key = self.key_ids.get(match_key(entry.key))
        if key is None or entry.loose or (self.npc and key in self.game.value_order):
            return None
        self.unread.add(key)
        return landed(entry, table, "this NPC's" if self.npc else "the")


def landed(entry: Node, table: str, whose: str = "the") -> str:
    """Say that a key has fallen into a table, and how to get it out."""
    return (
        f"{entry.key} landed in {table}, since it comes after that header. "
        f"Move it above {whose} first table."
    )
