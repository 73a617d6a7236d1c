"""One character with its game: all that a screen is drawn from, and that an action starts from."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple, NoReturn

from sheetgen.builder.engine.widgets import Change, Panel, Prose
from sheetgen.builder.engine.work import Work
from sheetgen.character.character import Character
from sheetgen.character.progress import Progress
from sheetgen.character.stats import Stats, work_out
from sheetgen.character.values import Values
from sheetgen.formats.links import Keys
from sheetgen.game.game import Game
from sheetgen.language import _, current
from sheetgen.load.character.reader import read_keys_of
from sheetgen.problems import Failure, Place, Problem


class Result(NamedTuple):
    """What an action has done."""

    desk: "Desk"
    said: tuple[str, ...] = ()
    screen: str = ""  # to go to
    dialog: Panel | None = None
    download: dict[str, str] | None = None
    same_as: str = ""  # the browser's id for the character that this one is to replace
    saved_as: str = ""  # the end of the address that opens the file which was written


Action = Callable[["Desk", Change], Result]


@dataclass(frozen=True)
class Host:
    """What differs between a published site and `sheetgen edit`."""

    game: Game
    prose: Callable[[str], Prose] = str  # renders one of the game's Markdown texts
    actions: Mapping[str, Action] = field(default_factory=dict)  # that need the campaign's files
    portrait_address: Callable[[Work], str] = lambda _work: ""
    random: Random = field(default_factory=Random)

    @property
    def can_save(self) -> bool:
        return "save" in self.actions


class Desk:
    """A character as it stands. It never changes: an action makes another."""

    def __init__(self, host: Host, work: Work) -> None:
        self.host, self.work = host, work
        self.game, self.keys = host.game, work.keys

    def with_work(self, **changes: Any) -> "Desk":
        """Return the desk with these fields of its work changed."""
        return Desk(self.host, replace(self.work, **changes))

    def with_keys(self, keys: Keys) -> "Desk":
        return self.with_work(keys=keys)

    @cached_property
    def _workings(self) -> "_Workings":
        """Read the keys. A name isn't needed yet, and no portrait is looked for."""
        keys = {key: value for key, value in self.keys.items() if key != "portrait"}
        return _read(self.game, json.dumps({**keys, "name": self.name}), current())

    @property
    def name(self) -> str:
        return str(self.keys.get("name") or "").strip() or _("A new character")

    @property
    def character(self) -> Character:
        return self._workings.character

    @property
    def misreadings(self) -> list[Problem]:
        """Why some of the keys can't be read. No action is allowed to bring that about."""
        return [problem for problem in self._workings.report if problem.severity == "error"]

    @property
    def values(self) -> Values:
        """Its values at creation."""
        return self.progress.values

    @property
    def progress(self) -> Progress:
        return self._workings.progress

    @property
    def stats(self) -> Stats:
        return self._workings.stats


class _Workings:
    """What follows from a character's keys. Each part is worked out when it is first asked for."""

    def __init__(self, game: Game, keys: Keys) -> None:
        self.game = game
        self.character, self.report = read_keys_of(game, keys)

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.game, self.character)

    @cached_property
    def stats(self) -> Stats:
        return work_out(self.game, self.character)


@lru_cache(maxsize=16)  # a tap starts from what the last one drew, and a party has several
def _read(game: Game, keys_in_json: str, _language: str) -> _Workings:
    return _Workings(game, json.loads(keys_in_json))


def refuse(message: str) -> NoReturn:
    """Stop an action. The page shows the message, and the character stays as it was."""
    raise Failure.at(Place(""), message)
