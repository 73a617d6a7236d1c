"""The boxes that a strip stands for, and what must be repeated over it in a new column."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes

from sheetgen.render.weasy.book.galleys import Galley


class Companion(NamedTuple):
    """The mark of a list's item, or a floating picture, which moves with a slice."""

    box: Any
    container: Any


class Head(NamedTuple):
    """A label or a table's head, of which a copy stands over a slice that resumes the text."""

    copy: Callable[[], Any]  # returns a new box for it
    container: Any
    top: float  # from the top of all that stands there


class Restart(NamedTuple):
    """All that stands over a slice that resumes the text."""

    heads: tuple[Head, ...] = ()
    height: float = 0  # with the tops of the frames that it is in


@dataclass(eq=False)
class Slice:
    """The box of one strip, where it lies in its galley."""

    galley: Galley
    box: Any
    path: tuple[Any, ...]  # the boxes that it is in, from its take's column inwards
    top: float  # with the frames that open over it
    bottom: float  # and those that close under it
    opens: int = 0  # how many of the innermost boxes of its path start with it
    closes: int = 0  # and how many end with it
    companions: list[Companion] = field(default_factory=list)
    restart: Restart = field(default_factory=Restart)

    @property
    def block(self) -> Any:
        """The child of the galley that it is, or is part of."""
        return self.path[1] if len(self.path) > 1 else self.box

    @property
    def shrinking_picture(self) -> Any:
        """The box of its picture, if it is a figure that may shrink."""
        if not mark_of(self.box, "data-shrinks"):
            return None
        return next((box for box in self.box.children if isinstance(box, boxes.ReplacedBox)), None)

    def descendants(self) -> list[Any]:
        """Return every box in it and in its companions."""
        outermost = (*(companion.box for companion in self.companions), self.box)
        return [box for each in outermost for box in each.descendants()]


class Restarts:
    """Works out what stands over slices. Most share it with their neighbours."""

    def __init__(self, set_label: Callable[[str, Any], Any], label_height: float) -> None:
        """`set_label` sets the label that has some key, at the width of some box. Few labels are
        ever printed, so none is set until it is pasted up."""
        self._set_label, self._label_height = set_label, label_height
        self._known: dict[tuple[Any, ...], Restart] = {}

    def of(self, piece: Slice) -> Restart:
        """Return what must stand over a slice if it starts a column."""
        still_open = piece.path[: len(piece.path) - piece.opens]
        key = (*still_open, piece.block)
        if key not in self._known:
            self._known[key] = self._over(still_open, piece.block)
        return self._known[key]

    def _over(self, still_open: tuple[Any, ...], block: Any) -> Restart:
        """Return the labels and table heads that are repeated where a block goes on in these boxes.

        A named box has its own label inside it. Any other block has its entry's above it.
        """
        named = next((box for box in still_open[1:] if mark_of(box, "data-named")), None)
        key = mark_of(named, "data-named") if named else mark_of(block, "data-under")
        holder = named or still_open[0]
        if holder.is_table_wrapper:  # its tags may hold only rows and a caption
            holder = still_open[still_open.index(holder) - 1]
        heads, y = [], 0.0
        for box in still_open:
            y += box.padding_top + box.border_top_width
            if key and box is holder:
                heads.append(Head(partial(self._set_label, key, box), box, y))
                y += self._label_height
            if isinstance(box, boxes.TableBox) and is_table_head(box.children[0]):
                unmoved = box.children[0].deepcopy()  # the head itself goes to the first page
                heads.append(Head(unmoved.deepcopy, box, y))
                y += unmoved.height
        return Restart(tuple(heads), y)


def mark_of(box: Any, name: str) -> str:
    """Return an attribute of a box's element, or nothing."""
    return str(box.element.get(name, ""))


def is_table_head(box: Any) -> bool:
    return bool(getattr(box, "is_header", False))
