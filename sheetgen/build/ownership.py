"""The one rule that guards a user's files. Every document reaches the disk through here.

sheetgen replaces or removes only what it made and nobody has changed since, or the one file that -o
names. A file of ours that someone has changed is kept, under another name. Any other is left where
it is, and the document that wanted its place is refused.
"""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sheetgen.build import marks
from sheetgen.build.digests import digest, digest_of
from sheetgen.disk.output import distinct, folded, write_all, writing
from sheetgen.disk.paths import absolute, confine, inside, shown
from sheetgen.problems import Failure, Place, Report

RECORD = ".sheetgen-files"  # in each output folder: a line of JSON for each file that we wrote


class WrittenFile(NamedTuple):
    """A line of the record. Its paths are from the folder that the record is in."""

    name: str
    digest: str
    document: str  # the main file of the job that wrote it


class OutputFolder:
    """A folder that documents are written to, with its record.

    The record may have come from a stranger, so nothing outside the folder is touched.
    """

    def __init__(self, root: Path, home: Path) -> None:
        self.root, self.home = absolute(root), home
        self._files: dict[str, WrittenFile] = {}  # the last line for each name
        self._names_by_document: dict[str, set[str]] = defaultdict(set)
        self._names_by_folded: dict[str, set[str]] = defaultdict(set)
        self._our_versions: set[tuple[str, str]] = set()  # folded names, with each digest ever
        self._removed: set[str] = set()
        self._has_grown = False
        for line in self._read_record():
            self._learn(line)

    def put(self, document: Path, files: Mapping[Path, bytes], *, named: bool = False) -> Report:
        """Write a document's files, and remove those that it used to have.

        `named` says that the user gave the document's own path with -o, so it may be replaced.
        """
        document, report = absolute(document), Report()
        files = {absolute(path): data for path, data in files.items()}
        if named and list(files) == [document] and not self._files:
            self._confine(files)
            write_all(files)  # and leave no record lying beside it
            return report
        self._confine([*files, self.root / RECORD])
        wanted = {path: digest(data) for path, data in files.items()}
        present = {path: digest_of(path) for path in files}
        changed = [path for path in files if present[path] != wanted[path]]
        in_the_way = [
            path
            for path in changed
            if present[path] and not (named and path == document) and not self._is_ours(path)
        ]
        lines = [WrittenFile(self._name(p), wanted[p], self._name(document)) for p in files]
        try:
            self._make_way(in_the_way, files, report)
            self._append_to_record(lines)  # first, so that however the run ends, none is unknown
            write_all({path: files[path] for path in changed})
        except Failure as failure:
            raise Failure(*report, *failure.problems) from None
        return Report([*report, *self.remove(document, keep=files)])

    def remove(self, document: Path, keep: Collection[Path] = ()) -> Report:
        """Delete a document's files, but for those in `keep` and any that someone has changed."""
        report, names = Report(), self._names_by_document[self._name(absolute(document))]
        for name in sorted(names - set(map(self._name, keep))):
            names.remove(name)
            del self._files[name]
            self._removed.add(name)
            with suppress(OSError, ValueError):
                self._delete(name, report)
        return report

    def close(self) -> None:
        """Cut the record down to one line for each file."""
        if not (self._has_grown or self._removed):
            return
        latest: dict[str, WrittenFile] = {}
        for line in self._read_record():  # again, since another run may have added to it
            if line.name not in latest or digest_of(self.root / line.name) == line.digest:
                latest[line.name] = line
        gone = self._removed - self._files.keys()
        lines = sorted(line for name, line in latest.items() if name not in gone)
        with suppress(Failure):  # it is only longer than it need be
            self._confine([self.root / RECORD])
            write_all({self.root / RECORD: _as_json_lines(lines)})

    def _delete(self, name: str, report: Report) -> None:
        """Delete one file if it is still ours, and the folders that this leaves empty."""
        path = self.root / name
        if not (inside(path, self.root) and path.is_file()) or self._has_twin(name):
            return
        if not self._is_ours(path):
            message = "This is no longer made. It has been changed, so it is left for you."
            report.warn(Place(shown(path)), message)
            return
        path.unlink()
        depth = len(path.relative_to(self.root).parts) - 1
        for folder in path.parents[:depth]:
            folder.rmdir()  # which raises at the first that isn't empty

    def _has_twin(self, name: str) -> bool:
        """Say whether a file is wanted under another case: mara.pdf may now be Mara.pdf."""
        spellings = self._names_by_folded[folded(name)]
        others = (self.root / other for other in spellings if other in self._files)
        return any(other.exists() and other.samefile(self.root / name) for other in others)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _is_ours(self, path: Path) -> bool:
        """Say whether we wrote a file, and nobody has changed it since."""
        if (folded(self._name(path)), digest_of(path)) in self._our_versions:
            return True
        return self._name(path) not in self._files and marks.is_untouched_pdf(path)

    def _confine(self, paths: Collection[Path]) -> None:
        """Refuse to write through a link that leads out of a build/, which may be a stranger's."""
        for folder in {path.parent for path in paths}:
            if folder.is_relative_to(self.home / "build"):
                confine(folder, self.home, Place(shown(folder)))

    def _make_way(self, paths: list[Path], wanted: Collection[Path], report: Report) -> None:
        """Move aside the files in `paths`, or refuse if any was never ours."""
        unrecorded = [path for path in paths if self._name(path) not in self._files]
        sites = [p.parent for p in unrecorded if p.name == "index.html" and marks.has_mark(p)]
        of_sites = [
            path
            for path in unrecorded
            if path.suffix != ".pdf" and any(site in path.parents for site in sites)
        ]
        for path in unrecorded:
            if path not in of_sites and not marks.has_mark(path):
                raise Failure.at(
                    Place(shown(path)),
                    "sheetgen didn't make this file, so it won't replace it. Move it, or print "
                    "to another folder with -o.",
                )
        for site in sites:
            self._put_away(site, [path for path in of_sites if site in path.parents], report)
        for path in paths:
            if path not in of_sites:
                kept = _unused_name(path.with_stem(f"{path.stem}-kept"), wanted)
                _move(path, kept)
                message = "This had been changed since it was printed. Yours is kept as"
                report.warn(Place(shown(path)), f"{message} {kept.name}.")

    def _put_away(self, site: Path, files: list[Path], report: Report) -> None:
        """Move the files of a site of ours that has no record to build/kept/.

        They may or may not have been changed, and their folder is about to be published.
        """
        attic = self.home / "build" / "kept" / (site.name or "site")
        self._confine([attic])
        attic = _unused_name(attic)
        for path in files:
            _move(path, attic / path.relative_to(site))
        message = f"There was no record of the site that was here. It is kept in {shown(attic)}."
        report.warn(Place(shown(site / "index.html")), message)

    def _learn(self, line: WrittenFile) -> None:
        """Take in one line of the record, which overrides any earlier one for its file."""
        if earlier := self._files.get(line.name):
            self._names_by_document[earlier.document].discard(line.name)
        self._files[line.name] = line
        self._names_by_document[line.document].add(line.name)
        self._names_by_folded[folded(line.name)].add(line.name)
        self._our_versions.add((folded(line.name), line.digest))

    def _read_record(self) -> Iterator[WrittenFile]:
        """Yield the lines of the record, and pass over any that are damaged."""
        path = self.root / RECORD
        for line in path.read_bytes().splitlines() if _is_plain_file(path) else ():
            with suppress(ValueError, TypeError, RecursionError):
                yield WrittenFile(*map(str, json.loads(line)))

    def _append_to_record(self, lines: list[WrittenFile]) -> None:
        """Add the lines that are new to the end, so that two runs at once both keep theirs."""
        new = [line for line in lines if self._files.get(line.name) != line]
        if not new:
            return
        path = self.root / RECORD
        if not _is_plain_file(path):
            write_all({path: _as_json_lines(list(self._files.values()))})
        with writing(path), path.open("ab") as record:
            record.write(_as_json_lines(new))
        self._has_grown = True
        for line in new:
            self._learn(line)


@contextmanager
def output_folder(root: Path, home: Path) -> Iterator[OutputFolder]:
    """Open a folder for documents, and tidy its record afterwards. `home` is the campaign."""
    folder = OutputFolder(root, home)
    yield folder
    folder.close()


def _as_json_lines(lines: list[WrittenFile]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def _is_plain_file(path: Path) -> bool:
    return os.path.isfile(path) and not path.is_symlink()  # noqa: PTH113


def _unused_name(path: Path, wanted: Collection[Path] = ()) -> Path:
    """Add a number to a path, if it must, to differ from its neighbours and from those wanted."""
    taken = [*wanted, *(path.parent.iterdir() if path.parent.is_dir() else ())]
    return path.with_stem(distinct([path.stem], [other.stem for other in taken])[0])


def _move(path: Path, destination: Path) -> None:
    with writing(path):
        destination.parent.mkdir(parents=True, exist_ok=True)
        if path.parent == destination.parent:
            path.rename(destination)  # `shutil.move` would go on to copy a file that is locked
        else:
            shutil.move(path, destination)
