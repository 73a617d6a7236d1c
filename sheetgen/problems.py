"""The one type that carries every message, and the means to gather many before stopping."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

# Control characters but tab and newline, the marks that reorder a line, and lone surrogates.
_UNSEEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """Spell out the characters that a terminal would obey and a page could not draw."""
    return _UNSEEN.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Place(NamedTuple):
    """Where something stands in a user's file. In a spreadsheet, the line is the row."""

    file: str
    line: int = 1
    column: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" + (f":{self.column}" if self.column else "")


# The place of a fault in what was typed on the command line, and in no file.
ARGUMENTS = Place("")


class Phrase(NamedTuple):
    """A piece of a user's text, kept so that a fault found in print can be traced back to it."""

    field: str
    text: str
    place: Place


class Secret(NamedTuple):
    """A passage that only the game master may read. Loading sets it apart from all other text."""

    text: Phrase  # Markdown
    label: str = ""  # the heading of its column, or the thing or the advance that it is about


class Problem(NamedTuple):
    """One message to the user, with its cause and its fix."""

    place: Place
    message: str
    # "withheld" is no fault: it counts a secret that a players' document has left out.
    severity: Literal["error", "warning", "withheld"] = "error"
    draftable: bool = False  # --draft may print in spite of it, and a build will try again
    unfinished: bool = False  # it is only something left to do, such as points to spend

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}"


class Failure(Exception):  # noqa: N818
    """Work that can't go on. It is shown as its problems, never as a traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, place: Place, message: str, *, draftable: bool = False) -> "Failure":
        """Make a failure of one error."""
        return cls(Problem(place, message, draftable=draftable))


def has_errors(problems: Iterable[Problem]) -> bool:
    """Say whether any of the problems is more than a warning."""
    return any(problem.severity == "error" for problem in problems)


class Report(list[Problem]):
    """The problems found so far, so that a user can be told of them all at once."""

    def error(self, place: Place, message: str) -> None:
        self.append(Problem(place, message))

    def warn(self, place: Place, message: str) -> None:
        self.append(Problem(place, message, "warning"))

    def withhold(self, secrets: Iterable[Secret]) -> None:
        """Note that a document leaves these secrets out, so that the command can count them."""
        self.extend(Problem(secret.text.place, secret.label, "withheld") for secret in secrets)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Note a Failure that ends the block, and carry on after it."""
        try:
            yield
        except Failure as failure:
            self.extend(failure.problems)

    def stop_on_errors(self) -> None:
        """Raise a Failure with every problem, if any of them is an error."""
        if has_errors(self):
            raise Failure(*self)

    def as_draft(self) -> "Report":
        """Return the report with what a draft may ignore turned into warnings."""
        return Report(p._replace(severity="warning") if p.draftable else p for p in self)

    def in_order(self) -> "Report":
        """Return each problem once, by file and line."""
        return Report(sorted(dict.fromkeys(self), key=lambda p: (p.place.file, p.place.line)))
