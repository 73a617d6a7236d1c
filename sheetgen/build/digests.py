"""Digests of what documents are made from, which tell a build what has changed."""

import hashlib
import os
import stat
import sys
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sheetgen import __version__
from sheetgen.disk.campaign import games_in, walk
from sheetgen.disk.paths import BUNDLED_GAMES, BUNDLED_TEMPLATES, PACKAGE, SETTINGS, inside

_DIGEST_LENGTH = 24
# More than any text file may have. A larger file goes by its size and time, to be quick.
_MOST_BYTES_READ = 2_000_000


def digest(data: bytes) -> str:
    """Return a short digest of some bytes."""
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def digest_of(path: Path) -> str:
    """Return the digest of a file's bytes; "unread" if it can't be read; or "" if there is none."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST_LENGTH]
    return "unread" if os.path.isfile(path) else ""  # noqa: PTH113


def is_bundled(path: Path) -> bool:
    """Say whether a template or a font is part of the program, whose digest stands for it."""
    is_font = any(part.startswith("fontpkg_") for part in path.parts)
    return is_font or BUNDLED_TEMPLATES in path.parents


def digest_of_fonts() -> str:
    """Return a digest that changes when a font is installed, as its folder's time then does."""
    times = [each for folder in _font_folders() for each in _times_of_folders(folder)]
    return digest(ascii(sorted(times)).encode())


def _font_folders() -> list[Path]:
    """Return the folders where this system keeps its fonts."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  (Path.home fails where there is none)
    if sys.platform == "darwin":
        return [Path("/Library/Fonts"), Path("/System/Library/Fonts"), home / "Library/Fonts"]
    if sys.platform == "win32":
        return [
            Path(os.environ.get("WINDIR", ""), "Fonts"),
            Path(os.environ.get("LOCALAPPDATA", ""), "Microsoft/Windows/Fonts"),
        ]
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    system = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    return [*system, home / ".fonts", data / "fonts"]


def _times_of_folders(top: Path) -> Iterator[tuple[str, int]]:
    """Yield each folder at or under this one, with when it last changed."""
    for folder, _, _ in os.walk(top):
        with suppress(OSError):
            yield folder, Path(folder).stat().st_mtime_ns


def _times_of_files(folder: str | Path) -> Iterator[tuple[str, int]]:
    """Yield the name of each file under a folder, with when it last changed."""
    with suppress(OSError), os.scandir(folder) as listing:
        for entry in listing:
            if entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
                yield from _times_of_files(entry.path)
            elif entry.is_file():
                yield entry.name, entry.stat().st_mtime_ns


class Digests:
    """The digests of a campaign's files, for one build.

    Each file is read once. So one that changes during a build is seen as changed by the next.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self._began = time.time()
        self._of_bytes: dict[Path, str] = {}
        self._of_meanings: dict[Path, str] = {}
        self._toml_bytes: dict[Path, bytes] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._of_shared = self._digest_of_shared()

    def _digest_of_shared(self) -> str:
        """Digest what every document depends on: the program, the fonts and the templates."""
        # An editable install changes without a new version.
        program = sorted([*_times_of_files(PACKAGE), *_times_of_files(BUNDLED_TEMPLATES)])
        folder = self.home / "templates"
        # A stylesheet counts only for the documents that read it. A template is read just once,
        # and then kept compiled, so it must count for all.
        templates = [
            (self._name(file), "" if file.suffix == ".css" else self.of_file(file))
            for file in (self.files_in(folder) if inside(folder, self.home) else [])
        ]
        return digest(ascii((__version__, program, digest_of_fonts(), templates)).encode())

    def files_in(self, path: Path) -> list[Path]:
        """List the files under a folder, or else the file itself."""
        if path not in self._listings:
            self._listings[path] = list(walk(path)) if path.is_dir() else [path]
        return self._listings[path]

    def of_file(self, file: Path) -> str:
        """Return the digest of a file's bytes."""
        if file not in self._of_bytes:
            self._of_bytes[file] = self._read(file)
        return self._of_bytes[file]

    def of_meaning(self, file: Path) -> str:
        """Return a digest for which a TOML file's comments and spacing don't count."""
        of_bytes = self.of_file(file)
        if file not in self._toml_bytes:
            return of_bytes
        if file not in self._of_meanings:
            self._of_meanings[file] = _digest_of_values(self._toml_bytes[file])
        return self._of_meanings[file]

    def was_settled(self, file: Path) -> bool:
        """Say whether a file's digest is no newer than what a document has just read of it."""
        with suppress(OSError):
            return file in self._of_bytes or not self._began < file.stat().st_mtime <= time.time()
        return False

    def of_document(self, files: Iterable[Path], *more: object, exact: Container[str] = ()) -> str:
        """Digest some files and any other values. Comments count in the files named in `exact`."""
        digests = [
            (self._name(file), self.of_file(file) if file.name in exact else self.of_meaning(file))
            for file in files
        ]
        return digest(ascii((self._of_shared, digests, more)).encode())

    def of_campaign(self, flags: object) -> str:
        """Digest all that a build with these flags could depend on, without parsing any of it."""
        own = (self.home / name for name in ("characters", "content", SETTINGS))
        paths = [path for path in own if inside(path, self.home)]
        paths += [game for game in games_in(self.home / "content") if game.is_symlink()]
        paths += [game for above in self.home.parents for game in games_in(above / "content")]
        files = [file for path in paths for file in self.files_in(path)]
        bundled_games = sorted(_times_of_files(BUNDLED_GAMES))
        # The working folder counts, since warnings that are said again name files from there.
        is_at_home = self.home == Path.cwd()
        every_name = {file.name for file in files}
        return self.of_document(files, bundled_games, flags, is_at_home, exact=every_name)

    def _name(self, file: Path) -> str:
        return str(file).removeprefix(str(self.home))

    def _read(self, file: Path) -> str:
        """Digest a file, and keep its bytes if it is TOML."""
        with suppress(OSError, ValueError):
            about = file.stat()
            if stat.S_ISREG(about.st_mode):
                if about.st_size > _MOST_BYTES_READ:
                    return f"{about.st_size} {about.st_mtime_ns}"
                data = file.read_bytes()
                if file.suffix.lower() == ".toml":
                    self._toml_bytes[file] = data
                return digest(data)
        return "unread"


def _digest_of_values(toml: bytes) -> str:
    """Digest the values in a TOML file; or its bytes, if it can't be parsed."""
    import tomllib

    try:
        # A decimal stays as typed, since 1.50 doesn't print as 1.5. A tuple tells it from text.
        values = tomllib.loads(toml.decode("utf-8-sig"), parse_float=lambda typed: (typed,))
    except (ValueError, RecursionError):
        return digest(toml)
    return digest(ascii(values).encode())
