"""A job makes one document's files, and writes none. Jobs can be sent to other processes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.disk.output import distinct, portable, slug
from sheetgen.disk.paths import PACKAGE, absolute
from sheetgen.load.settings import Settings
from sheetgen.problems import Failure, Place, Problem, Report
from sheetgen.reads import noting_reads
from sheetgen.render.context import Context
from sheetgen.render.pages import NO_FONT, Made, Printed
from sheetgen.render.workers import in_parallel, start_workers
from sheetgen.watchdog.limit import Limit, limited
from sheetgen.watchdog.overtaking import giving_way

# A document's time limit, and what it gains for each thing that goes into it.
SECONDS = 30
SECONDS_A_SUBJECT = 2  # a character or a card
SECONDS_A_PICTURE = 5
BYTES_A_SECOND = 2_000  # of Markdown

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".tif", ".tiff")

# Takes a context and the job's arguments. It may also name its pages, for their pictures.
Draw = Callable[..., Printed | tuple[Printed, Sequence[str]] | Made]


class Job(NamedTuple):
    """All that is needed to make one document."""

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
    def is_site(self) -> bool:
        return self.output.suffix == ".html"

    @property
    def outdates(self) -> list[Path]:
        """The documents to remove once this is made: the PDF of a site that is to have none.

        It may hold a chapter that has since been taken out.
        """
        if self.is_site and not self.settings.pdf:
            return [self.output.with_name("rules.pdf")]
        return []


def do_all(
    jobs: Sequence[Job], is_overtaken: Callable[[], bool] | None = None
) -> Iterator[tuple[Job, Made]]:
    """Do jobs on all cores, and yield each with what it made. One that fails has no files.

    Those that work alone come last, in their order. They stop if `is_overtaken` says that a file
    has been saved again, unless they are sites, which are quick.
    """
    shared = [job for job in jobs if not job.alone]
    alone = [job for job in jobs if job.alone]
    if shared and alone:
        start_workers()
    batches = [list(batch) for _, batch in groupby(shared, _batch_of)]
    with closing(in_parallel(_do_each, batches, each=2, doing="Printing")) as results:
        for batch, made in zip(batches, results, strict=True):
            yield from zip(batch, made, strict=True)
    for job in alone:
        with giving_way(is_overtaken) if is_overtaken and not job.is_site else nullcontext():
            result = do(job)
        yield job, result


def _batch_of(job: Job) -> object:
    """Return a key that sends the forms of one book to one process, to share its chapters."""
    return job.place if job.output.stem.startswith("rules") else id(job)


def _do_each(jobs: list[Job]) -> list[Made]:
    return [do(job) for job in jobs]


def do(job: Job) -> Made:
    """Do one job within its time limit. If it fails, the result has problems and no files."""
    try:
        with noting_reads() as reads, limited(_time_limit(job, reads)):
            files, report, used = _files(job)
            if job.preview and job.output in files:
                from sheetgen.render.previews import first_page

                files = files | {job.preview: first_page(files[job.output])}
    except Failure as failure:
        return Made({}, _tidied(failure.problems))
    # A document names the pictures and files that it shows. A book reads many more, to find an NPC.
    templates = {path for path in reads if job.home / "templates" in absolute(path).parents}
    return Made(files, _tidied(report), frozenset(map(absolute, used | templates)))


def _tidied(problems: Sequence[Problem]) -> Report:
    """Put a document's problems in order. A missing font is told once, and not for each chapter."""
    report = Report(problems).in_order()
    repeats = [problem for problem in report if NO_FONT in problem.message][1:]
    return Report(problem for problem in report if problem not in repeats)


def _time_limit(job: Job, reads: set[Path]) -> Callable[[], Limit]:
    """Return a function for a job's time limit, which grows as the job reads more files."""
    things = [each for some in job.arguments if isinstance(some, list) for each in some]
    subjects = sum(len(getattr(thing, "subjects", [thing])) for thing in things)  # a pack's parts
    has_own_templates = job.home != PACKAGE.parent and any((job.home / "templates").rglob("*.html"))
    earned: dict[Path, float] = {}

    def limit() -> Limit:
        # Copies, since the watchdog's thread calls this while the job goes on.
        earned.update({path: _seconds_for(path) for path in reads.copy() if path not in earned})
        seconds = SECONDS + SECONDS_A_SUBJECT * subjects + sum(earned.copy().values())
        return Limit(seconds, job.place, guarded=has_own_templates)

    return limit


def _seconds_for(path: Path) -> float:
    """Return the time that a job earns by reading a file."""
    ending = path.suffix.lower()
    if ending in (".md", ".markdown") and path.is_file():
        return path.stat().st_size / BYTES_A_SECOND
    return SECONDS_A_PICTURE if ending in _PICTURES else 0


def _files(job: Job) -> Made:
    """Draw a job's document, and turn it into files. An error in it raises a Failure."""
    context = Context(home=job.home, settings=job.settings, place=job.place)
    drawn = job.draw(context, *job.arguments)
    if isinstance(drawn, Made):
        report = context.judged(drawn.problems)
        report.stop_on_errors()
        return drawn._replace(problems=report)
    printed, page_names = (drawn, ()) if isinstance(drawn, Printed) else drawn
    report = context.judged(printed.problems)
    report.stop_on_errors()
    pdf = printed.finished()
    files = _pictures(job, pdf, page_names) if job.settings.format == "png" else {job.output: pdf}
    return Made(files, report, printed.used)


def _pictures(job: Job, pdf: bytes, page_names: Sequence[str]) -> dict[Path, bytes]:
    """Draw each page of a PDF as a PNG, named after the job's output and the page."""
    from sheetgen.render.previews import as_png

    pictures, path = list(as_png(pdf, job.settings.dpi)), job.output
    if len(pictures) == 1 and (job.named or not page_names):
        return {path: pictures[0]}
    stems = distinct(map(slug, page_names)) or [f"page-{n + 1}" for n in range(len(pictures))]
    if page_names and not job.named:
        paths = [path.with_name(portable(path.stem)) / f"{stem}.png" for stem in stems]
    else:
        paths = [path.with_stem(f"{path.stem}-{stem}") for stem in stems]
    return dict(zip(paths, pictures, strict=True))
