"""What the last build made, and from what, so that the next redoes only what changed."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import Any

from sheetgen import __version__, limits
from sheetgen.commands.building.jobs import Result, digest
from sheetgen.files.campaign import GAME_FILE, walk
from sheetgen.files.output import write_all
from sheetgen.files.paths import (
    BUNDLED_GAMES,
    BUNDLED_TEMPLATES,
    PACKAGE,
    SETTINGS,
    absolute,
    inside,
    real,
    shown,
)
from sheetgen.problems import Place, Problem, Report, visible

NAME = ".sheetgen.json"


class Ledger:
    """It is a file in a folder that may have come from a stranger, so nothing in it is trusted."""

    def __init__(self, home: Path) -> None:
        self.home, self.folder = home, home / "build"
        self._digests: dict[Path, str] = {}
        self.inputs, self.problems = "", Report()
        self.entries: dict[str, dict[str, Any]] = {}  # by each job's main output
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            if (path := self.folder / NAME).is_file() and inside(path, home):
                data = json.loads(path.read_bytes())
                entries = {str(name): _checked(entry) for name, entry in data["entries"].items()}
                self.inputs, self.problems, self.entries = data["inputs"], _problems(data), entries

    def fingerprint(self, paths: Iterable[Path], *more: object) -> str:
        """Of the names and contents of files, and of all that is in folders."""
        named = [
            (file.relative_to(path.parent).as_posix(), self._digest(file))
            for path in paths
            for file in (walk(path) if path.is_dir() else [path])
        ]
        return digest(ascii((named, more)).encode())

    def _digest(self, file: Path) -> str:
        if file not in self._digests:
            self._digests[file] = "unreadable"
            with suppress(OSError, ValueError):
                if file.is_file() and file.stat().st_size <= limits.IMAGE_BYTES * 10:
                    with file.open("rb") as stream:
                        self._digests[file] = file_digest(stream, "sha256").hexdigest()[:24]
        return self._digests[file]

    def common(self, flags: object) -> str:
        """Whatever every document depends on. An editable install changes without a new version."""
        code = sorted(PACKAGE.rglob("*.py"))
        paths = [*code, BUNDLED_TEMPLATES, *self._own("templates"), self.home / SETTINGS]
        return self.fingerprint(paths, __version__, flags)

    def everything(self, common: str) -> str:
        above = (self.home, *self.home.parents)
        games = [file.parent for f in above for file in sorted(f.glob(f"content/*/{GAME_FILE}"))]
        used = [self.home / name for entry in self.entries.values() for name in entry["used"]]
        paths = [*self._own("characters"), *games, BUNDLED_GAMES, *filter(os.path.isfile, used)]
        return self.fingerprint(paths, common, shown(self.home) == ".")

    def _own(self, name: str) -> list[Path]:
        return [self.home / name] if inside(self.home / name, self.home) else []

    def key(self, path: Path) -> str:
        return absolute(path).relative_to(self.folder).as_posix()

    def _from_home(self, path: Path) -> str:
        return os.path.relpath(real(path), real(self.home))

    def has_source(self, key: str) -> bool:
        return any(map(os.path.exists, (self.home / name for name in self.entries[key]["sources"])))

    def is_whole(self, entry: dict[str, Any]) -> bool:
        return all(
            self._digest(self.folder / name) == made for name, made in entry["files"].items()
        )

    def is_fresh(self, output: Path, fingerprint: str) -> bool:
        if not (entry := self.entries.get(self.key(output))):
            return False
        used = [self.home / name for name in entry["used"]]
        wanted = self.fingerprint(filter(os.path.isfile, used), fingerprint)
        return bool(entry["fingerprint"] == wanted) and self.is_whole(entry)

    def problems_of(self, output: Path) -> Report:
        return _problems(self.entries[self.key(output)])

    def record(self, output: Path, sources: list[Path], fingerprint: str, result: Result) -> None:
        files = {self.key(path): made for path, made in result.written.items()}
        self.remove(self.key(output), keep=files)
        used = sorted(result.used)
        settled = not any(problem.draftable for problem in result.problems)  # a draft is redone
        self.entries[self.key(output)] = {
            "fingerprint": self.fingerprint(used, fingerprint) if settled else "",
            "sources": list(map(self._from_home, sources)),
            "used": list(map(self._from_home, used)),
            "files": files,
            "problems": result.problems,
        }

    def remove(self, key: str, keep: Iterable[str] = ()) -> None:
        """An output's files, if they are still exactly as they were made."""
        files = self.entries.pop(key, {"files": {}})["files"]
        for name in files.keys() - set(keep):
            path = self.folder / name
            with suppress(OSError, ValueError):
                if inside(path, self.folder) and self._digest(path) == files[name]:
                    path.unlink()
                    for folder in path.parents[: len(Path(name).parents) - 1]:
                        folder.rmdir()  # if it is empty

    def save(self, inputs: str, problems: Report) -> None:
        data = {"inputs": inputs, "problems": problems, "entries": self.entries}
        write_all({self.folder / NAME: json.dumps(data, indent=0, sort_keys=True).encode()})


def _checked(entry: Any) -> dict[str, Any]:
    return {
        "fingerprint": str(entry["fingerprint"]),
        "sources": [str(name).replace("\0", "") for name in entry["sources"]],
        "used": [str(name).replace("\0", "") for name in entry["used"]],
        "files": {str(name): str(made) for name, made in entry["files"].items()},
        "problems": _problems(entry),
    }


def _problems(entry: Any) -> Report:
    """Only warnings are kept, to be said again."""
    return Report(
        Problem(Place(str(file), int(line), column and int(column)), visible(message), "warning")
        for (file, line, column), message, *_ in entry["problems"]
    )
