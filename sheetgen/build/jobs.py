"""A job makes one document's files. Jobs can be sent to other processes."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.digests import digest
from sheetgen.disk.output import distinct, portable, slug, write_all
from sheetgen.disk.paths import absolute, confine, shown
from sheetgen.load.settings import Settings
from sheetgen.problems import Failure, Place, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.workers import in_parallel

# Takes a context and the job's arguments. It may name its pages, for their pictures.
Draw = Callable[..., Printed | tuple[Printed, Sequence[str]] | Made]


class Job(NamedTuple):
    draw: Draw
    arguments: tuple[Any, ...]
    output: Path  # its main file, after which pictures of its pages are named
    home: Path
    settings: Settings
    place: Place
    named: bool = False  # whether the user gave that very file with -o
    alone: bool = False  # it shares out its own work and keeps caches, so no worker takes it
    preview: Path | None = None  # where to put a picture of its first page


class Result(NamedTuple):
    written: dict[Path, str]  # with a digest of each
    problems: Report
    used: frozenset[Path]  # the pictures that went into it


def do(job: Job) -> Result:
    context = Context(home=job.home, settings=job.settings, place=job.place)
    try:
        files, report, used = _files(job, context)
        _write(files, job.home)
    except Failure as failure:
        return Result({}, Report(failure.problems).in_order(), frozenset())
    if job.preview and job.output in files:
        from sheetgen.render.previews import first_page

        with report.catching():
            _write(preview := {job.preview: first_page(files[job.output])}, job.home)
            files |= preview
    return Result({path: digest(data) for path, data in files.items()}, report.in_order(), used)


def _files(job: Job, context: Context) -> Made:
    drawn = job.draw(context, *job.arguments)
    if isinstance(drawn, Made):
        (report := context.judged(drawn.problems)).stop_on_errors()
        return drawn._replace(problems=report)
    printed, names = (drawn, ()) if isinstance(drawn, Printed) else drawn
    (report := context.judged(printed.problems)).stop_on_errors()
    pdf = printed.pdf.finished()
    files = _pictures(job, pdf, names) if job.settings.format == "png" else {job.output: pdf}
    return Made(files, report, printed.used)


def _pictures(job: Job, pdf: bytes, names: Sequence[str]) -> dict[Path, bytes]:
    from sheetgen.render.previews import as_png

    pictures, path = list(as_png(pdf, job.settings.dpi)), job.output
    if len(pictures) == 1 and (job.named or not names):
        return {path: pictures[0]}
    stems = distinct(map(slug, names)) or [str(n + 1) for n in range(len(pictures))]
    if names and not job.named:
        paths = [path.with_name(portable(path.stem)) / f"{stem}.png" for stem in stems]
    else:
        paths = [path.with_stem(f"{path.stem}-{'' if names else 'page-'}{stem}") for stem in stems]
    return dict(zip(paths, pictures, strict=True))


def _write(files: dict[Path, bytes], home: Path) -> None:
    """A stranger's build/ may hold links that lead anywhere."""
    for folder in {absolute(path).parent for path in files}:
        if folder.is_relative_to(home / "build"):
            confine(folder, home, Place(shown(folder)))
    write_all(files)


def do_all(jobs: Sequence[Job]) -> Iterator[tuple[Job, Result]]:
    """Those that work alone come last, in their order."""
    shared = [job for job in jobs if not job.alone]
    yield from zip(shared, in_parallel(do, shared, each=2, doing="Printing"), strict=True)
    yield from ((job, do(job)) for job in jobs if job.alone)
