"""What `sheet`, in game.toml, says of a game's character sheet (docs/sheets.md)."""

from collections.abc import Iterator
from dataclasses import field

from sheetgen.formats.nodes import Node
from sheetgen.game.record import Ref, record
from sheetgen.problems import Place

PAGE_BREAK = "page"
# The frames that any game's sheet may have, besides those of its own groups, pools and fields.
BUILT_IN_FRAMES = (
    "packages", "derived", "ladder", "gear", "notes", "exceptions", "history", "creation",
    "reminders", "fight", "experience", "secrets",
)  # fmt: skip


class Arrangement(tuple["Ref | Arrangement", ...]):
    """The names of frames, in order. A list within it is a row, and a list in a row is a stack."""

    @classmethod
    def from_node(cls, node: Node) -> "Arrangement":
        """Read a list of names and of such lists."""
        return cls(
            cls.from_node(item) if type(item.value) is list else Ref.from_node(item)
            for item in node.items()
        )

    def names(self) -> Iterator[Ref]:
        """Yield every name, however deep it lies."""
        for item in self:
            if isinstance(item, Arrangement):
                yield from item.names()
            else:
                yield item


@record
class FrameOptions:
    """One table under `[sheet.frames]`."""

    place: Place | None = None
    lines: int | None = None  # the fewest, written on or not; in a numbered list, exactly so many
    numbered: bool = False  # each line has its number, and a thing takes a line for each slot
    boxes: tuple[Ref, ...] = ()  # columns whose number is also drawn as so many boxes to tick
    odds: bool | None = None  # by default, as the whole sheet has it
    rule: str = ""  # replaces the generated creation rule on a blank sheet


_NO_OPTIONS = FrameOptions()


@record
class SheetLayout:
    """The `[sheet]` table. A bare list is short for its `layout`."""

    shorthand = "layout"
    place: Place | None = None
    layout: Arrangement = Arrangement()
    header: tuple[Ref, ...] = ()  # fields, packages and values that stand under the name
    pages: int | None = None  # the most that a sheet should take, on A4 or Letter
    odds: bool = True
    frames: dict[Ref, FrameOptions] = field(default_factory=dict)

    def names(self) -> Iterator[Ref]:
        """Yield the names that the layout places."""
        return self.layout.names()

    def places(self, frame: str) -> bool:
        """Say whether the layout names a frame."""
        return any(name == frame for name in self.names())

    def options_of(self, frame: str) -> FrameOptions:
        """Return a frame's options, which are all defaults if the game gives none."""
        return self.frames.get(Ref(frame), _NO_OPTIONS)
