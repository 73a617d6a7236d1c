"""What the last build made, and from what, so that the next redoes only what changed."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.digests import Digests
from sheetgen.build.jobs import Result
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, inside
from sheetgen.problems import Place, Problem, Report, visible

_NAME = ".sheetgen.json"


class Entry(NamedTuple):
    """One job. Its paths are from the campaign folder, and come with a digest of each file."""

    inputs: str  # a digest of all that it was made from, but for its pictures
    sources: list[str]
    pictures: dict[str, str]
    outputs: dict[str, str]
    warnings: Report


class Manifest:
    """Its file may have come from a stranger, so nothing in it is trusted."""

    def __init__(self, home: Path, digests: Digests) -> None:
        self.home, self.folder, self.digests = home, home / "build", digests
        self.campaign = ""  # a digest of the whole, if the last build left nothing to do
        self.warnings = Report()
        self.entries: dict[str, Entry] = {}  # by each job's main output
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            if (path := self.folder / _NAME).is_file() and inside(path, home):
                campaign, warnings, entries = json.loads(path.read_bytes())
                self.entries = {name: _entry(*entry) for name, entry in entries.items()}
                self.campaign, self.warnings = campaign, _warnings(warnings)

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(absolute(path), self.home)).as_posix()

    def is_untouched(self, entry: Entry) -> bool:
        files = entry.pictures | entry.outputs
        return all(self.digests.of_file(self.home / name) == was for name, was in files.items())

    def fresh_entry(self, output: Path, inputs: str) -> Entry | None:
        entry = self.entries.get(self.name(output))
        return entry if entry and entry.inputs == inputs and self.is_untouched(entry) else None

    def record(self, output: Path, sources: Iterable[Path], inputs: str, result: Result) -> None:
        outputs = {self.name(path): made for path, made in result.written.items()}
        self.remove(self.name(output), keep=outputs)
        is_draft = any(problem.draftable for problem in result.problems)
        self.entries[self.name(output)] = Entry(
            inputs="" if is_draft else inputs,
            sources=list(map(self.name, sources)),
            pictures={self.name(path): self.digests.of_file(path) for path in result.used},
            outputs=outputs,
            warnings=result.problems,
        )

    def remove(self, name: str, keep: Iterable[str] = ()) -> None:
        """An entry; and its outputs, if they are still exactly as they were made."""
        if not (entry := self.entries.pop(name, None)):
            return
        for output in entry.outputs.keys() - set(keep):
            path = self.home / output
            with suppress(OSError, ValueError):
                if (
                    inside(path, self.folder)
                    and self.digests.of_file(path) == entry.outputs[output]
                ):
                    path.unlink()
                    for folder in path.parents:
                        folder.rmdir()  # until one isn't empty

    def save(self, campaign: str, warnings: Report) -> None:
        text = json.dumps([campaign, warnings, self.entries], indent=0, sort_keys=True)
        write_all({self.folder / _NAME: text.encode()})


def _entry(inputs: Any, sources: Any, pictures: Any, outputs: Any, warnings: Any) -> Entry:
    names = list(map(str, sources))
    return Entry(inputs, names, dict(pictures.items()), dict(outputs.items()), _warnings(warnings))


def _warnings(rows: Any) -> Report:
    return Report(
        Problem(Place(str(file), int(line), column and int(column)), visible(message), "warning")
        for (file, line, column), message, *_ in rows
    )
