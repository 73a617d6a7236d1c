"""What the last build made, and from what, so that the next redoes only what changed."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.digests import Digests, digest_of
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, inside, name_from
from sheetgen.problems import Place, Problem, Report, visible

NAME = ".sheetgen.json"


class Label(NamedTuple):
    """What the index says of a document, even once its source can no longer be read."""

    title: str
    about: str = ""
    group: str = ""  # the name of its game or book
    tagline: str = ""
    accent: str = ""
    kind: str = ""


class Entry(NamedTuple):
    """One document. Its paths are from the campaign folder, with a digest of each file."""

    label: Label
    sources: list[str]  # the files that call for it
    inputs: str  # a digest of what it was given; empty if it is to be made again
    reads: dict[str, str]  # what it went on to read
    outputs: dict[str, str]
    warnings: Report


class Manifest:
    """Its file may have come from a stranger, so nothing in it is trusted."""

    def __init__(self, home: Path, digests: Digests) -> None:
        self.home, self.path, self.digests = home, home / "build" / NAME, digests
        self.campaign = ""  # a digest of the whole, if the last build left nothing to do
        self.warnings = Report()
        self.entries: dict[str, Entry] = {}  # by each document's main file
        try:
            if self.path.is_file() and inside(self.path, home):
                saved = json.loads(self.path.read_bytes())
                self.entries = {name: _entry(*row) for name, row in saved["documents"].items()}
                self.campaign, self.warnings = saved["campaign"], _warnings(saved["warnings"])
        except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            from sheetgen.build.marks import release_documents

            for name, (sources, outputs) in release_documents(self.path.parent).items():
                label = Label(Path(name).stem)
                self.entries[name] = Entry(label, sources, "", {}, outputs, Report())

    def name(self, path: Path) -> str:
        return name_from(self.home, absolute(path))

    def is_untouched(self, entry: Entry) -> bool:
        exact = warned_files(entry.warnings)
        reads = ((self.digests.of_file(self.home / n, exact=True), n) for n in entry.reads)
        return all(
            entry.reads[name].startswith(now)
            or (Path(name).name not in exact and entry.reads[name].endswith(self._meaning(name)))
            for now, name in reads
        ) and all(digest_of(self.home / name) == was for name, was in entry.outputs.items())

    def of_read(self, path: Path) -> str:
        """Both digests, since the exact one is quicker to compare."""
        if not self.digests.was_settled(path):
            return "changed while it was being printed"
        return f"{self.digests.of_file(path)} {self.digests.of_file(path, exact=False)}"

    def _meaning(self, name: str) -> str:
        return self.digests.of_file(self.home / name, exact=False)

    def save(self, campaign: str, warnings: Report) -> None:
        saved = {"campaign": campaign, "warnings": warnings, "documents": self.entries}
        write_all({self.path: json.dumps(saved, sort_keys=True).encode()})


def warned_files(warnings: Report) -> set[str]:
    """By their names. In these a comment is a change, since it moves the line that is named."""
    return {Path(problem.place.file).name for problem in warnings}


def _entry(label: Any, sources: Any, inputs: Any, reads: Any, outputs: Any, warnings: Any) -> Entry:
    reads, outputs = ({name: str(was) for name, was in d.items()} for d in (reads, outputs))
    names = list(map(str, sources))
    return Entry(Label(*map(str, label)), names, inputs, reads, outputs, _warnings(warnings))


def _warnings(rows: Any) -> Report:
    return Report(
        Problem(Place(str(file), int(line), column and int(column)), visible(message), "warning")
        for (file, line, column), message, *_ in rows
    )
