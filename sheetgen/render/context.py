"""What a document is printed with. It never changes: a narrower one is derived from it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from sheetgen.disk.images import PAGE_PIXELS
from sheetgen.disk.paths import absolute, real
from sheetgen.game.record import record
from sheetgen.language import speaking
from sheetgen.load.settings import Settings
from sheetgen.problems import Phrase, Place, Report

if TYPE_CHECKING:  # a book that is no game's starts quicker without the rules
    from sheetgen.character.character import Character
    from sheetgen.game.game import Game


@record
class Context:
    """The campaign, the settings and the game that one document is printed with."""

    home: Path
    settings: Settings
    place: Place  # for problems that have no other
    game: "Game | None" = None
    accent: str = ""  # a book's, if it has no game
    colour: str = ""  # a card's own, which wins over every style's accent
    roots: tuple[Path, ...] = ()  # the folders that its pictures may be under
    phrases: tuple[Phrase, ...] = ()  # users' text, to trace a letter that no font can draw

    def about(self, game: "Game", people: "Iterable[Character]" = ()) -> "Context":
        """Return the context for pages about a game and some characters, with their pictures."""
        people = list(people)
        roots = (game.folder, *(person.root for person in people))
        phrases = (*game.phrases, *(phrase for person in people for phrase in person.phrases))
        return replace(self, game=game, roots=tuple(dict.fromkeys(roots)), phrases=phrases)

    def set(self, **settings: object) -> "Context":
        """Return the context with some settings changed."""
        return replace(self, settings=self.settings._replace(**settings))  # type: ignore[arg-type]

    @property
    def theme(self) -> str:
        return self.settings.theme or (self.game.theme if self.game else "") or "plain"

    @property
    def language(self) -> str:
        return self.settings.language or (self.game.language if self.game else "en")

    def speaking(self) -> AbstractContextManager[None]:
        """Put the document's language and labels in force for a block."""
        of_the_game = self.game.labels if self.game else ()  # with its translations
        return speaking(self.language, (*of_the_game, *self.settings.labels))

    def url(self, path: Path, root: Path, longest_side: int = PAGE_PIXELS) -> str:
        """Make up the address by which a page may load a file that is under one of `roots`.

        So a real path leads nowhere, and the output doesn't depend on where the campaign is kept.
        """
        if absolute(path).is_relative_to(absolute(root)):  # by its own name, which may be a link
            inner = absolute(path).relative_to(absolute(root))
        else:
            inner = real(path).relative_to(real(root))
        name = quote(inner.as_posix(), errors="surrogateescape")
        return f"file:///{self.roots.index(root)}/{name}?{longest_side}"

    def judged(self, report: Report) -> Report:
        """Return a report as it counts here: in a draft, what may be ignored is only a warning."""
        return report.as_draft() if self.settings.draft else report
