"""A job makes some files and writes them. Jobs can be sent to other processes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.build.digests import digest
from sheetgen.disk.output import write_all
from sheetgen.disk.paths import absolute, confine, shown
from sheetgen.load.settings import Settings
from sheetgen.problems import Failure, Place, Report
from sheetgen.render.pages import Made
from sheetgen.render.workers import in_parallel

if TYPE_CHECKING:
    from sheetgen.render.context import Context

Files = dict[Path, bytes]


class Job(NamedTuple):
    make: Callable[["Context", Path], Made]
    output: Path
    home: Path
    settings: Settings
    place: Place
    preview: Path | None = None  # where to put a picture of the output's first page


class Result(NamedTuple):
    written: dict[Path, str]  # with a digest of each
    problems: Report
    used: frozenset[Path]  # the pictures that went into it


def do(job: Job) -> Result:
    from sheetgen.render.context import Context

    context = Context(home=job.home, settings=job.settings, place=job.place)
    try:
        files, report, used = job.make(context, job.output)
        (report := context.judged(report)).stop_on_errors()
        _write(files, job.home)
    except Failure as failure:
        return Result({}, Report(failure.problems).in_order(), frozenset())
    if job.preview and job.output in files:
        from sheetgen.render.previews import first_page

        with report.catching():
            _write(preview := {job.preview: first_page(files[job.output])}, job.home)
            files |= preview
    return Result({path: digest(data) for path, data in files.items()}, report.in_order(), used)


def _write(files: Files, home: Path) -> None:
    """A stranger's build/ may hold links that lead anywhere."""
    for folder in {absolute(path).parent for path in files}:
        if folder.is_relative_to(home / "build"):
            confine(folder, home, Place(shown(folder)))
    write_all(files)


def do_all(jobs: Sequence[Job]) -> Iterator[Result]:
    with _progress(len(jobs)) as step:
        for result in in_parallel(do, jobs, each=2):
            step()
            yield result


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = ("Printing", BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)
