"""`sheetgen build`: everything that a campaign folder calls for, and nothing that is up to date."""

import os
from pathlib import Path
from typing import Any

from sheetgen.commands.building.digests import Digests
from sheetgen.commands.building.jobs import do_all
from sheetgen.commands.building.ledger import Ledger
from sheetgen.commands.common import echo
from sheetgen.files.campaign import games_in
from sheetgen.files.paths import absolute, campaign_of, confine, is_campaign, shown
from sheetgen.names import counted
from sheetgen.problems import Failure, Place, Report, has_errors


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
    ledger, campaign = Ledger(home, digests), digests.of_campaign()
    if ledger.campaign == campaign and all(map(ledger.is_untouched, ledger.entries.values())):
        echo(f"Everything is up to date. Open {shown(index)}")
        return ledger.warnings

    from sheetgen.commands.building import contents  # slow to import, so not before it is needed
    from sheetgen.commands.building.index import write_index

    planner, items = contents.plan(home, flags)
    report, stale = planner.report, []
    for item in items:
        inputs = digests.of_document([*item.sources, item.game.folder])
        if entry := ledger.fresh_entry(item.job.output, inputs):
            report += entry.warnings
        else:
            stale.append((item, inputs))
    made, finished = 0, False
    try:
        results = do_all([item.job for item, _ in stale])
        for result, (item, inputs) in zip(results, stale, strict=True):
            report += result.problems
            if result.written:
                ledger.record(item.job.output, item.sources or [home], inputs, result)
                made += 1
        _remove_leftovers(ledger, [index, *(item.job.output for item in items)], report)
        ledger.record(index, [], "", write_index(index, planner, items))
        finished = not any(p.severity == "error" or p.draftable for p in report)
    finally:
        ledger.save(campaign if finished else "", report.in_order() if finished else Report())
    fresh = f", {len(items) - len(stale)} up to date" if len(items) > len(stale) else ""
    echo(f"Printed {counted(made, 'document')}{fresh}. Open {shown(index)}")
    return report


def _remove_leftovers(ledger: Ledger, wanted: list[Path], report: Report) -> None:
    """While there are errors, an output whose source is still there may be waiting for a fix."""
    for name in ledger.entries.keys() - set(map(ledger.name, wanted)):
        sources = (ledger.home / source for source in ledger.entries[name].sources)
        if not (has_errors(report) and any(map(os.path.exists, sources))):
            ledger.remove(name)
