"""Blocks that are only read: rules, and the game master's secrets."""

from itertools import accumulate
from typing import NamedTuple

from sheetgen.describe.sheet.account import sheet_secrets
from sheetgen.describe.sheet.records import RulesFrame, SecretsFrame
from sheetgen.documents import prose
from sheetgen.documents.sheet.blocks.block import Block, ShownHint, Workshop
from sheetgen.documents.sheet.blocks.writing import html_height

_COLUMN_GAP = 1
_ABOVE_A_STRIP = 0.25
_FEW_RULES = 6
_COLUMN_FOR_FEW, _COLUMN_FOR_MANY = 12.5, 16  # the narrowest
_SHORT_LAST_LINE = 25  # letters that each rule is allowed for what its last line leaves empty


class RulesColumn(NamedTuple):
    """Some rules, and their share of the frame's width."""

    rules: list[ShownHint]
    share: float


class RulesBlock(Block):
    """Rules in columns, which are all about as tall."""

    narrowest_body = 13
    stands_alone = True

    def __init__(self, frame: RulesFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self._rules = [shop.shown(rule) for rule in frame.rules]
        self._lengths = [len(r.title + r.html.striptags()) + _SHORT_LAST_LINE for r in self._rules]
        self.classes = "" if frame.title else "strip"

    def columns(self, inner: float) -> list[RulesColumn]:
        """Share the rules among columns, in order. A column with more to say is wider."""
        narrowest = _COLUMN_FOR_FEW if len(self._rules) <= _FEW_RULES else _COLUMN_FOR_MANY
        count = min(len(self._rules), max(1, int(inner / narrowest)))
        total = sum(self._lengths)
        indexes_by_column: dict[int, list[int]] = {}
        for index, end in enumerate(accumulate(self._lengths)):
            middle = (end - self._lengths[index] / 2) / total
            column = index if count == len(self._rules) else int(middle * count)
            indexes_by_column.setdefault(column, []).append(index)

        groups = list(indexes_by_column.values())
        # Each column gets this much besides, so that a short rule's is not a sliver.
        allowance = total / len(groups) / 3
        weights = [allowance + sum(self._lengths[index] for index in some) for some in groups]
        return [
            RulesColumn([self._rules[index] for index in some], weight / sum(weights))
            for some, weight in zip(groups, weights, strict=True)
        ]

    def height(self, width: float) -> float:
        if self.title:
            return super().height(width)
        return self.body_height(width) + _ABOVE_A_STRIP  # it has no border

    def body_height(self, inner: float) -> float:
        return max(
            self.shop.hints_height(column.rules, column.share * inner - _COLUMN_GAP)
            for column in self.columns(inner)
        )


class SecretsBlock(Block):
    """The game master's text about the character, set apart from all that the player may read."""

    narrowest_body, best_width = 14, 30
    stands_alone = True
    _PADDING = 0.9  # around each passage

    def __init__(self, frame: SecretsFrame, shop: Workshop) -> None:
        super().__init__(frame, shop)
        self.passages = []
        for secret in sheet_secrets(shop.stats):
            tree = prose.text_of(shop.context, shop.character, secret.text, shop.report)
            self.passages.append(ShownHint(secret.label, prose.as_html(tree)))

    def body_height(self, inner: float) -> float:
        room = inner - 2 * self._PADDING
        return sum(
            self._PADDING
            + self.fonts.label.height(passage.title, room)
            + html_height(passage.html, self.fonts.entry, room)
            for passage in self.passages
        )
