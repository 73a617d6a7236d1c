"""Finds the file of a character that has come back from its player, and updates it."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sheetgen.disk.campaign import walk
from sheetgen.disk.paths import inside, shown
from sheetgen.disk.reading import read_text
from sheetgen.formats import links, toml, toml_edits
from sheetgen.formats.nodes import Keys
from sheetgen.game.game import Game
from sheetgen.language import listed
from sheetgen.load.editing.changes import apply_changes, with_dates
from sheetgen.load.editing.files import change_files
from sheetgen.load.importing.arrivals import Arrival
from sheetgen.load.importing.plain_keys import by_ids
from sheetgen.load.importing.receipts import Receipt
from sheetgen.load.secrets import public_keys
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place, Problem, Report


class KnownFile(NamedTuple):
    path: Path
    keys: Keys


class Roster:
    """The TOML files of the characters that a campaign has."""

    def __init__(self, folder: Path, home: Path | None) -> None:
        """Read those that are anywhere under `folder`, or directly in `home`."""
        paths = list(walk(folder)) if folder.is_dir() else []
        paths += sorted(Path(shown(home)).glob("*.toml")) if home else []
        self.files: list[KnownFile] = []
        self.unread = Report()  # the faults of the files that aren't TOML
        self._games: dict[Game, dict[str, list[KnownFile]]] = {}
        for path in dict.fromkeys(paths):
            if path.suffix.lower() == ".toml" and inside(path, home or folder):
                with self.unread.catching():
                    self.files.append(
                        KnownFile(path, toml.plain(read_text(path, str(path)), str(path)))
                    )

    def named(self, game: Game, names: list[str]) -> list[KnownFile]:
        """Return the characters of a game that have the first of these names that any has."""
        by_name = self._by_name(game)
        return next((by_name[key] for key in map(match_key, names) if key in by_name), [])

    def find(self, arrival: Arrival) -> Path | None:
        """Return the file that an arrival grew from, or None if the campaign has none."""
        if not arrival.versions:
            return None
        game, versions = arrival.game, [*arrival.versions.earlier[::-1], arrival.versions.keys]
        found = self.named(game, [_name(keys) for keys in versions if _name(keys)])
        if not found and arrival.versions.earlier:
            # It may have been renamed meanwhile, but its numbers at creation never change.
            creation = _creation(game, versions[0])
            files = chain.from_iterable(self._by_name(game).values())
            found = [file for file in files if _creation(game, file.keys) == creation]
        if not found:
            self._refuse_if_unread(versions[0])
            return None
        distances = {
            file.path: links.count_changes(versions[0], _public(game, file.keys)) for file in found
        }
        least = min(distances.values())
        nearest = [path for path, distance in distances.items() if distance == least]
        if len(nearest) > 1:
            message = (
                f"This could be {listed(map(str, nearest), 'or')}. Rename or move all but one."
            )
            raise Failure.at(arrival.place, message)
        return nearest[0]

    def _by_name(self, game: Game) -> dict[str, list[KnownFile]]:
        """Return a game's characters by the match keys of their names, with their keys by id."""
        if game not in self._games:
            by_name = self._games[game] = {}
            for path, typed in self.files:
                keys = by_ids(typed, game)
                is_its = match_key(str(keys.get("game"))) in map(match_key, (game.id, game.name))
                if is_its and _name(keys):
                    by_name.setdefault(_name(keys), []).append(KnownFile(path, keys))
        return self._games[game]

    def _refuse_if_unread(self, keys: Keys) -> None:
        """Fail if the character's name is in a file that can't be read, rather than make a twin."""
        for problem in self.unread:
            path = Path(problem.place.file)
            if _name(keys) and _name(keys) in match_key(path.stem + _text_if_any(path)):
                raise Failure(problem._replace(message=f"{problem.message} Then import again."))


def _text_if_any(path: Path) -> str:
    with Report().catching():
        return read_text(path, str(path))
    return ""


def _name(keys: Keys) -> str:
    return match_key(str(keys.get("name", "")))


def _creation(game: Game, keys: Keys) -> list[object]:
    """Return what tells a character apart, other than its name: its player and its ratings."""
    return [keys.get("player"), *(keys.get(group) for group in game.ratings)]


def _public(game: Game, keys: Keys) -> Keys:
    return links.as_json(by_ids(public_keys(game, keys), game))


def update(path: Path, arrival: Arrival) -> list[str]:
    """Make the player's changes in a character's file, and return them in words.

    If the file has since changed in one of the same things, it is left as it is.
    """
    game, versions, changes = arrival.game, arrival.versions, list[str]()
    assert versions
    receipt = Receipt(path, versions.earlier[0]) if arrival.is_form else None

    def change(text: str) -> str:
        """Return the file's text with the player's changes, and note them."""
        if receipt:
            before = with_dates(receipt.base_for(versions.keys))
        else:
            before = versions.base_for(_public(game, toml_edits.read(text, str(path)))) or {}
        edit = apply_changes(game, text, before, versions.keys, str(path))
        if edit.conflicts:
            raise _refusal(path, arrival.place, edit.conflicts, len(edit.changes))
        changes.extend(edit.changes)
        return edit.text

    change_files({path: change})
    if receipt:
        receipt.add(versions.keys)
    return changes


def _refusal(path: Path, source: Place, conflicts: list[str], other_changes: int) -> Failure:
    """Return the errors for a file that was changed on both sides."""
    problems = [Problem(Place(str(path)), f"{conflict}.") for conflict in conflicts]
    rest = " and the player's other changes" if other_changes else ""
    fix = (
        f"Both you and the player have changed {path}, so it is left as it is. If this is "
        f"older than one that you have imported, do nothing. To take this{rest}, make the "
        "file agree with what came back, and import again. "
        "To look at the player's version first, import it with -o into another folder."
    )
    return Failure(*problems, Problem(source, fix))
