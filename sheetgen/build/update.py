"""Brings build/ up to date. What depends on a broken file stays as it last was."""

import os
from collections.abc import Callable
from typing import Any

from sheetgen.build.contents import Contents, Item
from sheetgen.build.digests import digest, is_bundled
from sheetgen.build.index import index_page
from sheetgen.build.jobs import do_all
from sheetgen.build.manifest import Entry, Label, Manifest, warned_files
from sheetgen.build.ownership import OutputFolder, output_folder
from sheetgen.disk.paths import absolute, shown
from sheetgen.names import counted
from sheetgen.problems import Report, has_errors
from sheetgen.render.pages import Made
from sheetgen.terminal import echo
from sheetgen.watchdog.overtaking import Overtaken

_INDEX = "build/index.html"


def update(
    manifest: Manifest,
    campaign: str,
    flags: dict[str, Any],
    is_overtaken: Callable[[], bool] | None,
) -> Report:
    with output_folder(manifest.home / "build", manifest.home) as folder:
        run = _Update(manifest, folder, Contents(manifest.home, flags))
        finished = False
        try:
            try:
                run.print_stale(is_overtaken)
            except Overtaken:  # the next build, which is waiting, does the rest
                campaign = ""
            run.remove_leftovers()
            run.write_index()
            finished = not any(p.severity == "error" or p.draftable for p in run.report)
        finally:
            manifest.save(campaign if finished else "", run.report.in_order())
    counts = [f"Printed {counted(run.printed, 'document')}"]
    counts += [f"{run.fresh} up to date"] * bool(run.fresh)
    counts += [f"{len(run.outdated)} out of date"] * bool(run.outdated)
    echo(f"{', '.join(counts)}. Open {shown(folder.root / 'index.html')}")
    return Report([*run.report, *run.said_once])


class _Update:
    def __init__(self, manifest: Manifest, folder: OutputFolder, contents: Contents) -> None:
        self.manifest, self.folder, self.contents = manifest, folder, contents
        self.report, self.said_once = contents.report, Report()
        self.printed = self.fresh = 0
        self.outdated: set[str] = set()
        self.items = {manifest.name(item.job.output): item for item in contents.items}
        self.broken = set(map(manifest.name, contents.broken))
        known = {source for entry in manifest.entries.values() for source in entry.sources}
        self.maybe_renamed = self.broken - known

    def waits(self, entry: Entry) -> bool:
        """For a broken file: one of its sources, perhaps under a new name."""
        gone = (not os.path.lexists(self.manifest.home / source) for source in entry.sources)
        return (
            self.contents.is_unknown
            or not self.broken.isdisjoint(entry.sources)
            or (bool(self.maybe_renamed) and any(gone))
        )

    def print_stale(self, is_overtaken: Callable[[], bool] | None) -> None:
        stale = {}
        for name, item in self.items.items():
            entry = self.manifest.entries.get(name)
            if entry and item.lacks and self.waits(entry) and item.job.output.exists():
                self.outdated.add(name)
            elif (
                entry
                and entry.inputs == self._inputs(item, entry.warnings)
                and self.manifest.is_untouched(entry)
            ):
                self.manifest.entries[name] = entry._replace(**self._described(item))
                self.report += entry.warnings
                self.fresh += 1
            else:
                stale[name] = item
        jobs = [item.job for item in stale.values()]
        if is_overtaken:  # books stay in this process, which keeps their chapters
            jobs = [
                item.job._replace(alone=item.job.alone or item.is_book) for item in stale.values()
            ]
        jobs.sort(key=lambda job: job.alone and job.output.suffix != ".html")
        for job, made in do_all(jobs, is_overtaken):
            name, before = self.manifest.name(job.output), len(self.report)
            self.report += made.problems
            with self.report.catching():
                if made.files:
                    self._save(name, stale[name], made)
            if has_errors(self.report[before:]) and name in self.manifest.entries:
                self.outdated.add(name)

    def _described(self, item: Item) -> dict[str, Any]:
        sources = set(map(self.manifest.name, item.sources)) - self.maybe_renamed
        return {"label": item.label, "sources": sorted(sources)}

    def _inputs(self, item: Item, warnings: Report) -> str:
        digests = self.manifest.digests
        files = [file for path in item.inputs for file in digests.files_in(path)]
        return digests.of_document(files, item.job.settings, exact=warned_files(warnings))

    def _save(self, name: str, item: Item, made: Made) -> None:
        manifest = self.manifest
        # Known from the first, so that even an interrupted build can later remove it.
        entry = Entry(item.label, [], "", {}, {}, Report())._replace(**self._described(item))
        manifest.entries[name] = entry
        self.said_once += self.folder.put(item.job.output, made.files)
        self.said_once += (p for old in item.job.outdates for p in self.folder.remove(old))
        reads = (path for path in made.used if not is_bundled(path))
        is_draft = any(problem.draftable for problem in made.problems)
        manifest.entries[name] = entry._replace(
            inputs="" if is_draft else self._inputs(item, made.problems),
            reads={manifest.name(path): manifest.of_read(path) for path in reads},
            outputs={manifest.name(path): digest(data) for path, data in made.files.items()},
            warnings=made.problems,
        )
        self.printed += 1
        for path in made.files:
            is_asset = item.label.kind in ("site", "downloads") and path != item.job.output
            if not is_asset and path != item.job.preview:
                echo(shown(path))

    def remove_leftovers(self) -> None:
        for name in sorted(self.manifest.entries.keys() - {*self.items, _INDEX}):
            if self.waits(self.manifest.entries[name]):
                self.outdated.add(name)
                continue
            del self.manifest.entries[name]
            if (path := absolute(self.manifest.home / name)).is_relative_to(self.folder.root):
                self.said_once += self.folder.remove(path)

    def write_index(self) -> None:
        entries, path = self.manifest.entries, self.manifest.home / _INDEX
        for name, item in self.items.items():
            if name in entries and any(file.games for file in item.lacks):
                self.outdated.add(name)
        names = [name for name in dict.fromkeys([*self.items, *entries]) if name != _INDEX]
        listed = {name: entries[name] for name in names if name in entries}
        with self.report.catching():
            page = index_page(self.contents.context, listed, self.outdated, self.report)
            self.said_once += self.folder.put(path, {path: page})
            entries[_INDEX] = Entry(Label(""), [], "", {}, {_INDEX: digest(page)}, Report())
