"""One step in place of several that would each be nearly empty."""

from collections.abc import Sequence

from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.builder.engine.widgets import Block, Panel
from sheetgen.language import listed, lowered


class CombinedStep(CreationStep):
    """Shows each of its parts under its own name, with its own rule."""

    def __init__(self, parts: Sequence[CreationStep]) -> None:
        first, *others = self.parts = parts
        name = listed([first.name, *(lowered(part.name) for part in others)])
        super().__init__(first.desk, first.id, name, [key for part in parts for key in part.owns])

    def chosen(self) -> str:
        return ", ".join(filter(None, (part.chosen() for part in self.parts)))

    def blocks(self) -> list[Block]:
        return [Panel(p.id, "stack", p.blocks(), p.name, p.about()) for p in self.parts]
