"""The kinds of field. Each is one class, which reads a cell, works it out, puts it into words and
gives its schema. To add a kind, add a subclass of Kind to one of these modules."""

from sheetgen.game.kinds import amounts, figures, words  # each adds its kinds to KINDS
from sheetgen.game.kinds.base import KINDS, Kind

__all__ = ["KINDS", "Kind", "amounts", "figures", "words"]
