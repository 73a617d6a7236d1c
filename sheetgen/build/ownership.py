"""The one rule for a user's files: sheetgen replaces or removes only what it made and nobody has
changed since, or the one file that -o names. Every document reaches the disk through here.

A file of ours that someone has changed is kept, under another name. Any other is left where it is,
and the document that wanted its place is refused.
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

RECORD = ".sheetgen-files"


class Written(NamedTuple):
    """A line of the record. Its paths are from the folder that the record is in."""

    name: str
    digest: str
    document: str  # the main file of the job that wrote it


class OutputFolder:
    """Its record may have come from a stranger, so nothing outside the folder is touched."""

    def __init__(self, root: Path, home: Path) -> None:
        self.root, self.home, self._has_grown = absolute(root), home, False
        self._removed: set[str] = set()
        self._ours: set[tuple[str, str]] = set()  # folded names, with each digest they have had
        self._files: dict[str, Written] = {}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._documents: dict[str, set[str]] = defaultdict(set)
        for written in self._read():
            self._learn(written)

    def put(self, document: Path, files: Mapping[Path, bytes], *, named: bool = False) -> Report:
        """Write a document's files, and remove those that it used to have."""
        files, report = {absolute(path): data for path, data in files.items()}, Report()
        document = absolute(document)
        if named and list(files) == [document] and not self._files:
            self._confine(files)
            write_all(files)  # and leave no record lying beside it
            return report
        self._confine([*files, self.root / RECORD])
        lines = [Written(self._name(p), digest(files[p]), self._name(document)) for p in files]
        found = {path: digest_of(path) for path in files}
        new = [p for p, line in zip(files, lines, strict=True) if found[p] != line.digest]
        in_the_way = [
            path
            for path in new
            if found[path] and not (named and path == document) and not self._is_ours(path)
        ]
        try:
            self._make_way(in_the_way, files, report)
            self._note(lines)  # first, so that however the run ends, no file is left unknown
            write_all({path: files[path] for path in new})
        except Failure as failure:
            raise Failure(*report, *failure.problems) from None
        return Report([*report, *self.remove(document, keep=files)])

    def remove(self, document: Path, keep: Collection[Path] = ()) -> Report:
        report, key = Report(), self._name(absolute(document))
        for name in sorted(self._documents[key] - set(map(self._name, keep))):
            self._documents[key].remove(name)
            self._removed.add(name)
            path = self.root / self._files.pop(name).name
            with suppress(OSError, ValueError):
                if not (inside(path, self.root) and path.is_file()) or self._has_twin(name):
                    continue
                if not self._is_ours(path):
                    message = "This is no longer made. It has been changed, so it is left for you."
                    report.warn(Place(shown(path)), message)
                    continue
                path.unlink()
                for folder in path.parents[: len(path.relative_to(self.root).parts) - 1]:
                    folder.rmdir()  # until one isn't empty
        return report

    def close(self) -> None:
        """Cut the record down to one line for each file."""
        if not (self._has_grown or self._removed):
            return
        latest: dict[str, Written] = {}
        for line in self._read():
            if line.name not in latest or digest_of(self.root / line.name) == line.digest:
                latest[line.name] = line
        gone = self._removed - self._files.keys()
        lines = sorted(line for name, line in latest.items() if name not in gone)
        with suppress(Failure):  # it is only longer than it need be
            self._confine([self.root / RECORD])
            write_all({self.root / RECORD: _as_lines(lines)})

    def _has_twin(self, name: str) -> bool:
        """On a disk that ignores case, mara.pdf may be the very file that is now Mara.pdf."""
        others = (self.root / n for n in self._spellings[folded(name)] if n in self._files)
        return any(other.exists() and other.samefile(self.root / name) for other in others)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _is_ours(self, path: Path) -> bool:
        if (folded(self._name(path)), digest_of(path)) in self._ours:
            return True
        return self._name(path) not in self._files and marks.is_untouched_pdf(path)

    def _confine(self, paths: Collection[Path]) -> None:
        """A stranger's build/ may hold links that lead anywhere."""
        for folder in {path.parent for path in paths}:
            if folder.is_relative_to(self.home / "build"):
                confine(folder, self.home, Place(shown(folder)))

    def _make_way(self, paths: list[Path], files: Collection[Path], report: Report) -> None:
        """A site of ours with no record may or may not have been changed. All of it is kept, and
        out of the folder, which is about to be published."""
        unknown = [path for path in paths if self._name(path) not in self._files]
        sites = [p.parent for p in unknown if p.name == "index.html" and marks.has_mark(p)]
        old = [p for p in unknown if p.suffix != ".pdf" and not set(sites).isdisjoint(p.parents)]
        for path in unknown:
            if path not in old and not marks.has_mark(path):
                raise Failure.at(
                    Place(shown(path)),
                    "sheetgen didn't make this file, so it won't replace it. Move it, or print "
                    "to another folder with -o.",
                )
        for site in sites:
            self._confine([attic := self.home / "build" / "kept" / (site.name or "site")])
            attic = _unused(attic)
            for path in {*old, *marks.left_by_release(site)}:
                if site in path.parents:
                    _move(path, attic / path.relative_to(site))
            message = (
                f"There was no record of the site that was here. It is kept in {shown(attic)}."
            )
            report.warn(Place(shown(site / "index.html")), message)
        for path in (path for path in paths if path not in old):
            _move(path, kept := _unused(path.with_stem(f"{path.stem}-kept"), files))
            message = f"This had been changed since it was printed. Yours is kept as {kept.name}."
            report.warn(Place(shown(path)), message)

    def _learn(self, written: Written) -> None:
        if before := self._files.get(written.name):
            self._documents[before.document].discard(written.name)
        self._files[written.name] = written
        self._documents[written.document].add(written.name)
        self._spellings[folded(written.name)].add(written.name)
        self._ours.add((folded(written.name), written.digest))

    def _read(self) -> Iterator[Written]:
        if not _is_plain_file(path := self.root / RECORD):
            yield from (Written(*line) for line in marks.recorded_by_release(self.root))
            return
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, TypeError, RecursionError):
                yield Written(*map(str, json.loads(line)))

    def _note(self, lines: list[Written]) -> None:
        """Added to the end, so that two runs at once both keep theirs."""
        path, known = self.root / RECORD, list(self._files.values())
        if lines := [line for line in lines if self._files.get(line.name) != line]:
            if not _is_plain_file(path):
                write_all({path: _as_lines(known)})
            with writing(path), path.open("ab") as record:
                record.write(_as_lines(lines))
            self._has_grown = True
        for line in lines:
            self._learn(line)


@contextmanager
def output_folder(root: Path, home: Path) -> Iterator[OutputFolder]:
    yield (folder := OutputFolder(root, home))
    folder.close()


def _as_lines(lines: list[Written]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def _is_plain_file(path: Path) -> bool:
    return os.path.isfile(path) and not path.is_symlink()  # noqa: PTH113


def _unused(path: Path, wanted: Collection[Path] = ()) -> Path:
    taken = [*wanted, *(path.parent.iterdir() if path.parent.is_dir() else ())]
    return path.with_stem(distinct([path.stem], [other.stem for other in taken])[0])


def _move(path: Path, to: Path) -> None:
    with writing(path):
        to.parent.mkdir(parents=True, exist_ok=True)
        (os.rename if path.parent == to.parent else shutil.move)(path, to)
