"""Brings build/ up to date. What depends on a broken file stays as it last was."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sheetgen.build.contents import Contents, WantedDocument
from sheetgen.build.digests import digest, is_bundled
from sheetgen.build.index import index_page
from sheetgen.build.jobs import Job, do_all
from sheetgen.build.manifest import BuiltDocument, Caption, Manifest, warned_files
from sheetgen.build.ownership import OutputFolder, output_folder
from sheetgen.disk.paths import absolute, shown
from sheetgen.names import counted
from sheetgen.problems import Problem, Report, has_errors
from sheetgen.render.pages import Made
from sheetgen.terminal import echo
from sheetgen.watchdog.overtaking import Overtaken

_INDEX = "build/index.html"
_MOST_ERRORS_KEPT = 20  # for each document that is out of date


def update(
    manifest: Manifest,
    campaign: str,
    flags: dict[str, Any],
    is_overtaken: Callable[[], bool] | None,
) -> Report:
    """Print what is stale, remove what is no longer wanted, and write the index and the manifest.

    `campaign` is the digest to record if nothing is left to do.
    """
    with output_folder(manifest.home / "build", manifest.home) as folder:
        run = _Update(manifest, folder, Contents(manifest.home, flags))
        is_finished = False
        try:
            try:
                run.print_stale(is_overtaken)
            except Overtaken:  # the next build, which is waiting, does the rest
                campaign = ""
            run.remove_leftovers()
            run.write_index()
            is_finished = not has_errors(run.report) and not _is_draft(run.report)
        finally:
            manifest.save(campaign if is_finished else "", run.report.in_order())
    echo(f"{run.summary()}. Open {shown(folder.root / 'index.html')}")
    return Report([*run.report, *run.said_once])


def _is_draft(report: Report) -> bool:
    """Say whether something was printed in spite of a problem, and so must be tried again."""
    return any(problem.draftable for problem in report)


class _Update:
    """One run of a build. Documents and files go by their names in the manifest."""

    def __init__(self, manifest: Manifest, folder: OutputFolder, contents: Contents) -> None:
        self.manifest, self.folder, self.contents = manifest, folder, contents
        self.built = manifest.documents
        self.wanted = {manifest.name(each.job.output): each for each in contents.documents}
        self.report = contents.report
        self.said_once = Report()  # about this run's moves on the disk, so not to be repeated
        self.printed = self.up_to_date = 0
        self.outdated: dict[str, Report] = {}  # with the errors of each one's own job
        self.broken = set(map(manifest.name, contents.broken))
        known = {source for document in self.built.values() for source in document.sources}
        self.maybe_renamed = self.broken - known

    def summary(self) -> str:
        """Count the documents that were printed, and those that weren't."""
        counts = [f"Printed {counted(self.printed, 'document')}"]
        if self.up_to_date:
            counts.append(f"{self.up_to_date} up to date")
        if self.outdated:
            counts.append(f"{len(self.outdated)} out of date")
        return ", ".join(counts)

    def print_stale(self, is_overtaken: Callable[[], bool] | None) -> None:
        """Print and save each document that is new, or whose inputs have changed."""
        stale = self._find_stale()
        jobs = [self._job_for(each, is_watching=bool(is_overtaken)) for each in stale]
        jobs.sort(key=lambda job: job.alone and not job.is_site)  # the slowest last
        for job, made in do_all(jobs, is_overtaken):
            name, problems = self.manifest.name(job.output), Report(made.problems)
            with problems.catching():
                if made.files:
                    self._save(name, made)
            self.report += problems
            if has_errors(problems) and name in self.built:
                self.outdated[name] = problems

    def _find_stale(self) -> list[WantedDocument]:
        """Return the documents to print, and count the others as up to date or out of date."""
        stale = []
        for name, wanted in self.wanted.items():
            built = self.built.get(name)
            if not built:
                stale.append(wanted)
            elif wanted.lacks and self._waits(built) and wanted.job.output.exists():
                self.outdated[name] = Report()
            elif self._is_up_to_date(wanted, built):
                sources = self._sources_of(wanted)
                self.built[name] = built._replace(caption=wanted.caption, sources=sources)
                self.report += built.warnings
                self.up_to_date += 1
            else:
                stale.append(wanted)
        return stale

    def _is_up_to_date(self, wanted: WantedDocument, built: BuiltDocument) -> bool:
        has_same_inputs = built.inputs == self._digest_of_inputs(wanted, built.warnings)
        return has_same_inputs and self.manifest.is_untouched(built)

    def _waits(self, built: BuiltDocument) -> bool:
        """Say whether a document waits for a broken file: a source, perhaps under a new name."""
        if self.contents.is_incomplete or not self.broken.isdisjoint(built.sources):
            return True
        are_gone = (not os.path.lexists(self.manifest.home / name) for name in built.sources)
        return bool(self.maybe_renamed) and any(are_gone)

    @staticmethod
    def _job_for(wanted: WantedDocument, *, is_watching: bool) -> Job:
        """Under --watch, books stay in this process, which keeps their chapters."""
        return wanted.job._replace(alone=True) if is_watching and wanted.is_book else wanted.job

    def _sources_of(self, wanted: WantedDocument) -> list[str]:
        return sorted(set(map(self.manifest.name, wanted.sources)) - self.maybe_renamed)

    def _digest_of_inputs(self, wanted: WantedDocument, warnings: Report) -> str:
        digests = self.manifest.digests
        files = [file for path in wanted.inputs for file in digests.files_in(path)]
        return digests.of_document(files, wanted.job.settings, exact=warned_files(warnings))

    def _save(self, name: str, made: Made) -> None:
        """Write a document's files, record them in the manifest, and name them to the user."""
        manifest, wanted = self.manifest, self.wanted[name]
        # Recorded before it is written, so that after an interruption it can still be removed.
        unfinished = BuiltDocument(wanted.caption, self._sources_of(wanted), "", {}, {}, Report())
        self.built[name] = unfinished
        self.said_once += self.folder.put(wanted.job.output, made.files)
        for old in wanted.job.outdates:
            self.said_once += self.folder.remove(old)
        reads = (path for path in made.used if not is_bundled(path))
        inputs = "" if _is_draft(made.problems) else self._digest_of_inputs(wanted, made.problems)
        self.built[name] = unfinished._replace(
            inputs=inputs,
            reads={manifest.name(path): manifest.digests_of_read(path) for path in reads},
            outputs={manifest.name(path): digest(data) for path, data in made.files.items()},
            warnings=made.problems,
        )
        self.printed += 1
        is_site = wanted.caption.kind in ("site", "downloads")
        for path in made.files:
            if path == wanted.job.output or not (is_site or path == wanted.job.preview):
                echo(shown(path))

    def remove_leftovers(self) -> None:
        """Remove each document that is no longer wanted, unless it may only be waiting."""
        for name in sorted(self.built.keys() - {*self.wanted, _INDEX}):
            if self._waits(self.built[name]):
                self.outdated[name] = Report()
                continue
            del self.built[name]
            path = absolute(self.manifest.home / name)
            if path.is_relative_to(self.folder.root):
                self.said_once += self.folder.remove(path)

    def write_index(self) -> None:
        """Note what keeps each document out of date, and write the index."""
        for name, wanted in self.wanted.items():
            if name in self.built and any(file.games for file in wanted.lacks):
                self.outdated.setdefault(name, Report())
        for name, built in self.built.items():
            errors = self._errors_behind(name) if name in self.outdated else []
            self.built[name] = built._replace(errors=errors)
        names = dict.fromkeys([*self.wanted, *self.built])  # in the order that they are wanted
        listed = {name: self.built[name] for name in names if name in self.built and name != _INDEX}
        path = self.manifest.home / _INDEX
        with self.report.catching():
            page = index_page(self.contents.context, listed, self.report)
            self.said_once += self.folder.put(path, {path: page})
            outputs = {_INDEX: digest(page)}
            self.built[_INDEX] = BuiltDocument(Caption(""), [], "", {}, outputs, Report())

    def _errors_behind(self, name: str) -> list[Problem]:
        """Return the errors that keep a document out of date: its own, its sources', or all."""
        errors = [each for each in self.outdated[name] or self.report if each.severity == "error"]
        sources = self.built[name].sources
        in_sources = [e for e in errors if self.manifest.name(Path(e.place.file)) in sources]
        return (in_sources or errors)[:_MOST_ERRORS_KEPT]
