"""What the last build made, and from what, so that the next redoes only what changed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.digests import Digests, digest_of
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, inside, name_from
from sheetgen.problems import Place, Problem, Report, visible

NAME = ".sheetgen.json"


class Caption(NamedTuple):
    """What the index says of a document, even once its source can no longer be read."""

    title: str
    about: str = ""
    group: str = ""  # the name of its game or book
    tagline: str = ""
    accent: str = ""
    kind: str = ""


class BuiltDocument(NamedTuple):
    """One document in build/. Its paths are from the campaign folder."""

    caption: Caption
    sources: list[str]  # the files that call for it
    inputs: str  # a digest of what it was given; empty if it is to be made again
    reads: dict[str, str]  # each file that it went on to read, with `Manifest.digests_of_read`
    outputs: dict[str, str]  # each file that it made, with its digest
    warnings: Report
    errors: Sequence[Problem] = ()  # those that have kept it out of date


class Manifest:
    """The record of a build. Its file may have come from a stranger, so none of it is trusted."""

    def __init__(self, home: Path, digests: Digests) -> None:
        self.home, self.digests = home, digests
        self.documents, self.campaign, self.warnings = read_manifest(home / "build")

    def name(self, path: Path) -> str:
        """Return the name that a file has in the manifest."""
        return name_from(self.home, absolute(path))

    def is_untouched(self, document: BuiltDocument) -> bool:
        """Say whether all that a document read, and all that it made, is as it was then."""
        warned = warned_files(document.warnings)
        for name, recorded in document.reads.items():
            path = self.home / name
            if recorded.startswith(self.digests.of_file(path)):
                continue
            if path.name in warned or not recorded.endswith(self.digests.of_meaning(path)):
                return False
        return all(digest_of(self.home / name) == was for name, was in document.outputs.items())

    def digests_of_read(self, path: Path) -> str:
        """Return the digests of a file's bytes and of its meaning. The first checks faster."""
        if not self.digests.was_settled(path):
            return "changed while it was being printed"
        return f"{self.digests.of_file(path)} {self.digests.of_meaning(path)}"

    def save(self, campaign: str, warnings: Report) -> None:
        """Write the manifest. `campaign` is empty if the next build has work left to do."""
        saved = {"campaign": campaign, "warnings": warnings, "documents": self.documents}
        write_all({self.home / "build" / NAME: json.dumps(saved, sort_keys=True).encode()})


class SavedManifest(NamedTuple):
    """What a manifest's file holds."""

    documents: dict[str, BuiltDocument]  # by the name of each one's main file
    campaign: str  # a digest of the whole, if the last build left nothing to do
    warnings: Report


def read_manifest(build: Path) -> SavedManifest:
    """Read the manifest in a build/ folder. One that is missing or damaged counts as empty."""
    path = build / NAME
    try:
        if path.is_file() and inside(path, build.parent):
            saved = json.loads(path.read_bytes())
            documents = {name: _document(*row) for name, row in saved["documents"].items()}
            return SavedManifest(documents, saved["campaign"], _warnings(saved["warnings"]))
    except (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        pass
    return SavedManifest({}, "", Report())


def warned_files(warnings: Report) -> set[str]:
    """Return the names of the files that have warnings.

    In these even a comment is a change, since it moves the line that a warning names.
    """
    return {Path(problem.place.file).name for problem in warnings if problem.severity == "warning"}


def _document(
    caption: Any,
    sources: Any,
    inputs: Any,
    reads: Any,
    outputs: Any,
    warnings: Any,
    errors: Any = (),
) -> BuiltDocument:
    """Make a record from its row of JSON, with every value forced to its type."""
    return BuiltDocument(
        caption=Caption(*map(str, caption)),
        sources=list(map(str, sources)),
        inputs=str(inputs),
        reads={name: str(recorded) for name, recorded in reads.items()},
        outputs={name: str(recorded) for name, recorded in outputs.items()},
        warnings=_warnings(warnings),
        errors=[problem._replace(severity="error") for problem in _warnings(errors)],
    )


def _warnings(rows: Any) -> Report:
    """Make problems from their rows of JSON. Each is a warning, unless it counts a secret."""
    report = Report()
    for (file, line, column), message, severity, *_ in rows:
        place = Place(str(file), int(line), column and int(column))
        report.append(
            Problem(place, visible(message), "withheld" if severity == "withheld" else "warning")
        )
    return report
