"""A job makes one document's files, and writes none. Jobs can be sent to other processes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.disk.output import distinct, portable, slug
from sheetgen.disk.paths import PACKAGE, absolute
from sheetgen.load.settings import Settings
from sheetgen.problems import Failure, Place, Report
from sheetgen.reads import noting_reads
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.workers import in_parallel, start_workers
from sheetgen.watchdog import Limit, limited
from sheetgen.watchdog.overtaking import giving_way

# A document's time limit, and what it gains for each thing that goes into it.
SECONDS = 30
SECONDS_A_SUBJECT = 2  # a character or a card
SECONDS_A_PICTURE = 5
BYTES_A_SECOND = 2_000  # of Markdown

# Takes a context and the job's arguments. It may name its pages, for their pictures.
Draw = Callable[..., Printed | tuple[Printed, Sequence[str]] | Made]


class Job(NamedTuple):
    draw: Draw
    arguments: tuple[Any, ...]
    output: Path  # its main file, after which pictures of its pages are named
    folder: Path  # that it writes into: build/, or one that the user chose
    home: Path
    settings: Settings
    place: Place
    named: bool = False  # whether the user gave that very file with -o
    alone: bool = False  # it shares out its own work and keeps caches, so no worker takes it
    preview: Path | None = None  # where to put a picture of its first page

    @property
    def outdates(self) -> list[Path]:
        """A site's old PDFs, if it is to have none. They may hold a chapter that has since gone."""
        is_bare = self.output.suffix == ".html" and not self.settings.pdf
        return [self.output.with_name("rules.pdf")] * is_bare


def do_all(
    jobs: Sequence[Job], is_overtaken: Callable[[], bool] | None = None
) -> Iterator[tuple[Job, Made]]:
    """Those that work alone come last, in their order, and may be overtaken unless they are sites.
    One that fails has no files."""
    shared = [job for job in jobs if not job.alone]
    if shared and len(shared) < len(jobs):
        start_workers()
    # The forms of one book go to one process, where they share its typeset chapters.
    runs = groupby(shared, lambda job: job.place if job.output.stem == "rules" else id(job))
    batches = [list(batch) for _, batch in runs]
    with closing(in_parallel(_do_each, batches, each=2, doing="Printing")) as results:
        for batch, made in zip(batches, results, strict=True):
            yield from zip(batch, made, strict=True)
    for job in (job for job in jobs if job.alone):
        is_slow = job.output.suffix != ".html"
        with giving_way(is_overtaken) if is_overtaken and is_slow else nullcontext():
            alone = do(job)
        yield job, alone


def _do_each(jobs: list[Job]) -> list[Made]:
    return list(map(do, jobs))


def do(job: Job) -> Made:
    try:
        with noting_reads() as reads, limited(_time_limit(job, reads)):
            files, report, used = _files(job)
            if job.preview and job.output in files:
                from sheetgen.render.previews import first_page

                files = files | {job.preview: first_page(files[job.output])}
    except Failure as failure:
        return Made({}, Report(failure.problems).in_order())
    # A document names the pictures and files that it shows. A book reads many more, to find an NPC.
    reads = {path for path in reads if job.home / "templates" in absolute(path).parents}
    return Made(files, report.in_order(), frozenset(map(absolute, used | reads)))


def _time_limit(job: Job, reads: set[Path]) -> Callable[[], Limit]:
    things = [each for some in job.arguments if isinstance(some, list) for each in some]
    subjects = sum(len(getattr(thing, "subjects", [thing])) for thing in things)  # a pack's parts
    guarded = any((job.home / "templates").rglob("*.html")) and job.home != PACKAGE.parent
    earned: dict[Path, float] = {}

    def limit() -> Limit:
        earned.update({path: _seconds_for(path) for path in reads.copy() if path not in earned})
        seconds = SECONDS + SECONDS_A_SUBJECT * subjects + sum(earned.copy().values())
        return Limit(seconds, job.place, guarded)

    return limit


def _seconds_for(path: Path) -> float:
    ending = path.suffix.lower()
    if ending in (".md", ".markdown") and path.is_file():
        return path.stat().st_size / BYTES_A_SECOND
    is_photo = ending in (".jpg", ".jpeg", ".png", ".webp", ".heic", ".tif", ".tiff")
    return SECONDS_A_PICTURE * is_photo


def _files(job: Job) -> Made:
    context = Context(home=job.home, settings=job.settings, place=job.place)
    drawn = job.draw(context, *job.arguments)
    if isinstance(drawn, Made):
        (report := context.judged(drawn.problems)).stop_on_errors()
        return drawn._replace(problems=report)
    printed, names = (drawn, ()) if isinstance(drawn, Printed) else drawn
    (report := context.judged(printed.problems)).stop_on_errors()
    pdf = printed.finished()
    files = _pictures(job, pdf, names) if job.settings.format == "png" else {job.output: pdf}
    return Made(files, report, printed.used)


def _pictures(job: Job, pdf: bytes, names: Sequence[str]) -> dict[Path, bytes]:
    from sheetgen.render.previews import as_png

    pictures, path = list(as_png(pdf, job.settings.dpi)), job.output
    if len(pictures) == 1 and (job.named or not names):
        return {path: pictures[0]}
    stems = distinct(map(slug, names)) or [f"page-{n + 1}" for n in range(len(pictures))]
    if names and not job.named:
        paths = [path.with_name(portable(path.stem)) / f"{stem}.png" for stem in stems]
    else:
        paths = [path.with_stem(f"{path.stem}-{stem}") for stem in stems]
    return dict(zip(paths, pictures, strict=True))
