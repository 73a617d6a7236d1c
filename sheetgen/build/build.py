"""`sheetgen build`: everything that a campaign folder calls for, and nothing that is up to date."""

import os
from pathlib import Path
from typing import Any

from sheetgen.build.digests import Digests
from sheetgen.build.jobs import do_all
from sheetgen.build.manifest import Manifest
from sheetgen.disk.campaign import games_in
from sheetgen.disk.paths import absolute, campaign_of, confine, is_campaign, shown
from sheetgen.names import counted
from sheetgen.problems import Failure, Place, Report, has_errors
from sheetgen.terminal import echo


def campaign_for(folder: Path) -> Path:
    own = is_campaign(folder) or games_in(folder / "content")
    if home := absolute(folder) if own else folder.is_dir() and campaign_of(folder):
        return home
    raise Failure.at(
        Place(str(folder)),
        "There is no characters/ or content/ folder here. To begin, run: sheetgen new hundred-lite",
    )


def build(folder: Path, flags: dict[str, Any]) -> Report:
    home = campaign_for(folder)
    index = confine(home / "build", home, Place(shown(home / "build"))) / "index.html"
    digests = Digests(home, sorted(flags.items()))
    manifest, campaign = Manifest(home, digests), digests.of_campaign()
    if manifest.campaign == campaign and all(map(manifest.is_untouched, manifest.entries.values())):
        echo(f"Everything is up to date. Open {shown(index)}")
        return manifest.warnings

    from sheetgen.build import contents  # slow to import, so not before it is needed
    from sheetgen.build.index import write_index

    planner, items = contents.plan(home, flags)
    report, stale = planner.report, []
    for item in items:
        inputs = digests.of_document([*item.sources, item.game.folder])
        if entry := manifest.fresh_entry(item.job.output, inputs):
            report += entry.warnings
        else:
            stale.append((item, inputs))
    made, finished = 0, False
    try:
        results = do_all([item.job for item, _ in stale])
        for (_, result), (item, inputs) in zip(results, stale, strict=True):
            report += result.problems
            if result.written:
                manifest.record(item.job.output, item.sources or [home], inputs, result)
                made += 1
        _remove_leftovers(manifest, [index, *(item.job.output for item in items)], report)
        manifest.record(index, [], "", write_index(index, planner, items))
        finished = not any(p.severity == "error" or p.draftable for p in report)
    finally:
        manifest.save(campaign if finished else "", report.in_order() if finished else Report())
    fresh = f", {len(items) - len(stale)} up to date" if len(items) > len(stale) else ""
    echo(f"Printed {counted(made, 'document')}{fresh}. Open {shown(index)}")
    return report


def _remove_leftovers(manifest: Manifest, wanted: list[Path], report: Report) -> None:
    """While there are errors, an output whose source is still there may be waiting for a fix."""
    for name in manifest.entries.keys() - set(map(manifest.name, wanted)):
        sources = (manifest.home / source for source in manifest.entries[name].sources)
        if not (has_errors(report) and any(map(os.path.exists, sources))):
            manifest.remove(name)
