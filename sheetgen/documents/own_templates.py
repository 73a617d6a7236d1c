"""Stops at a user's template that would lose something from the page."""

from collections.abc import Sized

from sheetgen.disk.paths import shown
from sheetgen.problems import Failure, Place
from sheetgen.render.context import Context


def expect(context: Context, template: str, made: Sized, count: int, what: str) -> None:
    """Fail unless a template made so many pages or boxes. `what` says what it should make."""
    if len(made) != count:
        path = context.home / "templates" / template
        message = f"{template} must make {what}. Compare your templates with the bundled ones."
        raise Failure.at(Place(shown(path)) if path.is_file() else context.place, message)
