"""Stops at a user's template that would lose something from the page."""

from collections.abc import Mapping, Sized

from sheetgen.disk.paths import shown
from sheetgen.disk.reading import read_text
from sheetgen.problems import Failure, Place
from sheetgen.render.context import Context


def refuse_old_copies(context: Context, marks: Mapping[str, str]) -> None:
    """`marks` has each file's name, with text that only its first release had."""
    for name, mark in marks.items():
        path = context.home / "templates" / name
        if path.is_file() and mark in read_text(path, shown(path)):
            message = (
                f"This is a copy of sheetgen 0.1's {name}, which doesn't suit today's pages. "
                "Delete it, or copy today's and make your changes again."
            )
            raise Failure.at(Place(shown(path)), message)


def expect(context: Context, template: str, made: Sized, count: int, what: str) -> None:
    if len(made) != count:
        path = context.home / "templates" / template
        message = f"{template} must make {what}. Compare your templates with the bundled ones."
        raise Failure.at(Place(shown(path)) if path.is_file() else context.place, message)
