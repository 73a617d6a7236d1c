"""One character, NPC or card of a file, before it is read."""

from collections.abc import Container
from typing import NamedTuple

from sheetgen.formats.nodes import Node
from sheetgen.load.secrets import EntryKind


class Entry(NamedTuple):
    """A table of keys or a row of cells, with what it is taken for."""

    kind: EntryKind
    node: Node
    game: Node | None  # what names its game
    is_hidden: bool = False  # it isn't printed, but others may be `like` it
    hidden_keys: frozenset[str] = frozenset()  # the match keys of its tab's hidden columns

    def without_hidden(self, known: Container[str]) -> Node:
        """Return its table, less each hidden column whose match key isn't known."""
        unread = [key for key in self.hidden_keys if key not in known]
        return self.node.without(*unread) if unread else self.node
