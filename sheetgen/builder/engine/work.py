"""What the page keeps of one character between questions."""

from dataclasses import dataclass, field
from typing import Any

from sheetgen.formats.links import Keys


@dataclass(frozen=True, kw_only=True)
class Work:
    """A character and what goes with it. All of it is JSON, and none of it is ever changed."""

    keys: Keys  # as its file would have them, without the game master's text
    earlier: list[Keys] = field(default_factory=list)  # as it was handed out, and as it was sent
    opened: Keys = field(default_factory=dict)  # its keys when its file was last read or written
    text: str = ""  # of a file that a player opened, so that its comments can be kept
    path: str = ""  # of its file in the campaign, if it has one
    picture: str = ""  # the browser's name for a portrait that is in no file yet
    marked: list[str] = field(default_factory=list)  # the ratings that are ticked for improvement
    run: dict[str, Any] = field(default_factory=dict)  # of taps on one pool, that are one blow
    mode: str = "normal"  # the difficulty whose targets the sheet shows
    stride: int = 5  # how far a + moves a rating with a wide range

    @classmethod
    def from_page(cls, table: dict[str, Any]) -> "Work":
        """Read what the page kept, which another version of sheetgen may have written."""
        return cls(**{key: table[key] for key in cls.__dataclass_fields__ if key in table})

    def differs_from(self, other: "Work") -> bool:
        """Say whether they differ in anything that Undo should take back."""
        return (self.keys, self.picture, self.marked) != (other.keys, other.picture, other.marked)

    def for_page(self) -> dict[str, Any]:
        return dict(vars(self))
