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

_LARGE = 2_000_000  # past any text file. A larger one goes by its size and time, to be quick


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def digest_of(path: Path) -> str:
    """Nothing, if there is no such file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    return "unread" if os.path.isfile(path) else ""  # noqa: PTH113


def is_bundled(path: Path) -> bool:
    """Part of the program, whose digest stands for it."""
    return BUNDLED_TEMPLATES in path.parents or any(p.startswith("fontpkg_") for p in path.parts)


def of_fonts() -> str:
    """Installing a font changes its folder's time."""
    home, named = Path(os.path.expanduser("~")), os.environ.get  # noqa: PTH111
    folders: dict[str, list[str | Path]] = {
        "darwin": ["/Library/Fonts", "/System/Library/Fonts", home / "Library/Fonts"],
        "win32": [
            Path(named("WINDIR", ""), "Fonts"),
            Path(named("LOCALAPPDATA", ""), "Microsoft/Windows/Fonts"),
        ],
        "linux": [
            *("/usr/share/fonts", "/usr/local/share/fonts", home / ".fonts"),
            Path(named("XDG_DATA_HOME") or home / ".local/share", "fonts"),
        ],
    }
    own = folders.get(sys.platform, folders["linux"])
    stamps = [stamp for folder in own for stamp in _stamps(str(folder), files=False)]
    return digest(ascii(sorted(stamps)).encode())


def _stamps(folder: str, *, files: bool = True) -> Iterator[tuple[str, int]]:
    with suppress(OSError), os.scandir(folder) as listing:
        if not files:
            yield folder, os.stat(folder).st_mtime_ns  # noqa: PTH116
        for entry in listing:
            if entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
                yield from _stamps(entry.path, files=files)
            elif files and entry.is_file():
                yield entry.name, entry.stat().st_mtime_ns


class Digests:
    """Each file is read once. So one that changes during a build is seen as changed by the next."""

    def __init__(self, home: Path) -> None:
        self.home, self._began = home, time.time()
        self._exact: dict[Path, str] = {}
        self._toml: dict[Path, bytes] = {}
        self._meanings: dict[Path, str] = {}
        self._listings: dict[Path, list[Path]] = {}
        # An editable install changes without a new version.
        program = sorted([*_stamps(str(PACKAGE)), *_stamps(str(BUNDLED_TEMPLATES))])
        # A stylesheet is read by the documents that use it. Templates are kept once compiled.
        own = self.files_in(home / "templates") if inside(home / "templates", home) else []
        templates = [(self._name(f), f.suffix == ".css" or self.of_file(f)) for f in own]
        self._shared = digest(ascii((__version__, program, of_fonts(), templates)).encode())

    def files_in(self, path: Path) -> list[Path]:
        if path not in self._listings:
            self._listings[path] = list(walk(path)) if path.is_dir() else [path]
        return self._listings[path]

    def of_file(self, file: Path, *, exact: bool = True) -> str:
        """If it need not be exact, a TOML file's comments and spacing don't count."""
        if file not in self._exact:
            self._exact[file] = self._read(file)
        if exact or file not in self._toml:
            return self._exact[file]
        if file not in self._meanings:
            self._meanings[file] = _meaning(self._toml[file])
        return self._meanings[file]

    def was_settled(self, file: Path) -> bool:
        """Whether its digest is of what a document has just read, or of something older."""
        with suppress(OSError):
            return file in self._exact or not self._began < file.stat().st_mtime <= time.time()
        return False

    def of_document(self, files: Iterable[Path], *more: object, exact: Container[str] = ()) -> str:
        """Comments count in the TOML files whose names are in `exact`."""
        named = [(self._name(f), self.of_file(f, exact=f.name in exact)) for f in files]
        return digest(ascii((self._shared, named, more)).encode())

    def of_campaign(self, flags: object) -> str:
        games = [game for folder in self.home.parents for game in games_in(folder / "content")]
        own = (self.home / name for name in ("characters", "content", SETTINGS))
        linked = [game for game in games_in(self.home / "content") if game.is_symlink()]
        paths = [*(path for path in own if inside(path, self.home)), *linked, *games]
        bundled = sorted(_stamps(str(BUNDLED_GAMES)))
        # The working folder counts, since warnings that are said again name files from there.
        files = [file for path in paths for file in self.files_in(path)]
        names = {file.name for file in files}
        return self.of_document(files, bundled, flags, self.home == Path.cwd(), exact=names)

    def _name(self, file: Path) -> str:
        return str(file).removeprefix(str(self.home))

    def _read(self, file: Path) -> str:
        with suppress(OSError, ValueError):
            if stat.S_ISREG((about := file.stat()).st_mode):
                if about.st_size > _LARGE:
                    return f"{about.st_size} {about.st_mtime_ns}"
                data = file.read_bytes()
                if file.suffix.lower() == ".toml":
                    self._toml[file] = data
                return digest(data)
        return "unread"


def _meaning(toml: bytes) -> str:
    import tomli

    try:
        return digest(ascii(tomli.loads(toml.decode("utf-8-sig"), parse_float=str.split)).encode())
    except (ValueError, RecursionError):
        return digest(toml)
