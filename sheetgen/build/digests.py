"""Digests of a build's inputs. They go by contents, so that no change is missed."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from sheetgen import __version__, limits
from sheetgen.disk.campaign import games_in, walk
from sheetgen.disk.paths import BUNDLED_GAMES, BUNDLED_TEMPLATES, PACKAGE, SETTINGS, inside


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


class Digests:
    """Each file is read once. So one that changes during a build is seen as changed by the next."""

    def __init__(self, home: Path, flags: object) -> None:
        self.home, self._of_files = home, dict[Path, str]()
        code = sorted(PACKAGE.rglob("*.py"))  # an editable install changes without a new version
        shared = [*code, BUNDLED_TEMPLATES, *self._own("templates"), home / SETTINGS]
        self._shared = self._of_all(shared, __version__, flags)

    def of_file(self, file: Path) -> str:
        if file not in self._of_files:
            self._of_files[file] = "unread"
            with suppress(OSError, ValueError):
                if file.is_file() and file.stat().st_size <= limits.IMAGE_BYTES:
                    self._of_files[file] = digest(file.read_bytes())
        return self._of_files[file]

    def of_document(self, sources: Iterable[Path]) -> str:
        return self._of_all(sources, self._shared)

    def of_campaign(self) -> str:
        above = (self.home, *self.home.parents)
        games = [game for folder in above for game in games_in(folder / "content")]
        # The working folder counts, since warnings that are said again name files from there.
        here = self.home == Path.cwd()
        return self._of_all([*self._own("characters"), *games, BUNDLED_GAMES], self._shared, here)

    def _own(self, name: str) -> list[Path]:
        return [self.home / name] if inside(self.home / name, self.home) else []

    def _of_all(self, paths: Iterable[Path], *more: object) -> str:
        named = [
            (file.relative_to(path.parent).as_posix(), self.of_file(file))
            for path in paths
            for file in (walk(path) if path.is_dir() else [path])
        ]
        return digest(ascii((named, more)).encode())
