"""`sheetgen build`: everything that a campaign folder calls for, and nothing that is up to date."""

from pathlib import Path
from typing import Any

from sheetgen.commands.building.jobs import Job, do_all
from sheetgen.commands.building.ledger import Ledger
from sheetgen.commands.common import echo
from sheetgen.files.campaign import GAME_FILE
from sheetgen.files.paths import absolute, campaign_of, confine, is_campaign, shown
from sheetgen.names import counted
from sheetgen.problems import Failure, Place, Report, has_errors

INDEX = "index.html"


def campaign_for(folder: Path) -> Path:
    own = is_campaign(folder) or any(folder.glob(f"content/*/{GAME_FILE}"))
    if home := absolute(folder) if own else folder.is_dir() and campaign_of(folder):
        return home
    raise Failure.at(
        Place(str(folder)),
        "There is no characters/ or content/ folder here. To begin, run: sheetgen new hundred-lite",
    )


def build(folder: Path, flags: dict[str, Any]) -> Report:
    ledger = Ledger(home := campaign_for(folder))
    confine(ledger.folder, home, Place(shown(ledger.folder)))
    common = ledger.common(sorted(flags.items()))
    index = shown(ledger.folder / INDEX)
    if ledger.inputs == ledger.everything(common) and all(
        map(ledger.is_whole, ledger.entries.values())
    ):
        echo(f"Everything is up to date. Open {index}")
        return ledger.problems

    from sheetgen.commands.building import contents  # slow to import, so not before it is needed

    plan, wanted = contents.plan(home, flags)
    report, todo = plan.report, dict[Path, tuple[Job, list[Path], str]]()
    for item in wanted:
        job = item.job
        with report.catching():
            fingerprint = ledger.fingerprint([*item.sources, item.game.folder], common)
            if ledger.is_fresh(job.output, fingerprint):
                report += ledger.problems_of(job.output)
            else:
                todo[job.output] = job, item.sources or [home], fingerprint
    made = 0
    try:
        for job, result in do_all([job for job, _, _ in todo.values()]):
            report += result.problems
            if result.written:
                ledger.record(job.output, *todo[job.output][1:], result)
                made += 1
        _remove_leftovers(ledger, {ledger.key(item.job.output) for item in wanted}, report)
        ledger.record(ledger.folder / INDEX, [], "", contents.write_index(plan, wanted, report))
    finally:
        settled = made == len(todo) and not has_errors(report) and not plan.settings.draft
        ledger.save(ledger.everything(common) if settled else "", report if settled else Report())
    fresh = f", {len(wanted) - len(todo)} up to date" if len(wanted) > len(todo) else ""
    echo(f"Printed {counted(made, 'document')}{fresh}. Open {index}")
    return report


def _remove_leftovers(ledger: Ledger, wanted: set[str], report: Report) -> None:
    """While there are errors, an output whose source is still there may be waiting for a fix."""
    for key in list(ledger.entries):
        waiting = has_errors(report) and ledger.has_source(key)
        if key not in {*wanted, INDEX} and not waiting:
            ledger.remove(key)
