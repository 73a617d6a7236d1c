"""Reads a book, and hands it to the writer that the output's ending names."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book import read_book
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.load.sizes import WHOLES
from sheetgen.problems import Failure, Problem, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import NO_FONT, Made
from sheetgen.render.pango import NoPango, loading_pango

_BOOK, _SHEET = "rules.pdf", "blank-sheet.pdf"


def publish_as(context: Context, source: Game | Path, root: Path | None, output: Path) -> Made:
    """A site's output is its index.html."""
    context, book, report = _read(context, source, root)
    writer = {".pdf": _pdf, ".html": _site}.get(output.suffix.lower(), _one_file)
    made = writer(context, book, output)
    return Made(made.files, Report([*report, *made.problems]), made.used | book.used)


def downloads(context: Context, source: Game | Path, root: Path | None, folder: Path) -> Made:
    """The PDFs that a site links to. What spoils only them doesn't stop the site."""
    if _lacks_pango():
        return Made({}, Report())
    context, book, _report = _read(context.set(print=False, impose=False), source, root)
    made = [_pdf(context, book, folder / _BOOK)]
    if book.game:
        from sheetgen.documents.sheet.sheets import blank_sheet

        paper = context.settings.paper
        whole = WHOLES.get(paper, paper if paper in WHOLES.values() else "a4")
        made.append(blank_sheet(context.set(paper=whole), book.game).saved_as(folder / _SHEET))
    problems = (problem for each in made for problem in each.problems)
    return Made(
        {path: data for each in made for path, data in each.files.items()},
        Report(_as_warning(p) if NO_FONT in p.message else p for p in problems),
        frozenset(book.used).union(*(each.used for each in made)),
    )


def _as_warning(no_font: Problem) -> Problem:
    return Problem(no_font.place, f"The site's PDF has a gap here. {no_font.message}", "warning")


def _read(context: Context, source: Game | Path, root: Path | None) -> tuple[Context, Book, Report]:
    settings, report = context.settings, Report()
    if isinstance(source, Game):
        from sheetgen.documents.book.read.rulebook import read_rulebook

        context = context.about(source)
        with context.speaking():
            book = read_rulebook(source, report, root, ink_saver=settings.ink_saver)
    else:
        with context.speaking():
            book = read_book(source, root, report)
    context.judged(report).stop_on_errors()
    if not book.chapters:
        raise Failure.at(context.place, "There is no text here to make a book of.")
    theme = settings.theme or book.about.get("theme", "")
    context = replace(
        context.set(language=settings.language or book.language, theme=theme),
        accent=book.accent,
        roots=(*context.roots, book.root),
        phrases=tuple(book.phrases),
    )
    return context, book, report


def _lacks_pango() -> str:
    try:
        with loading_pango():
            import_module("sheetgen.render.weasy.pdf.fonts")
    except NoPango as failure:
        return failure.problems[0].message
    return ""


def _pdf(context: Context, book: Book, output: Path) -> Made:
    from sheetgen.documents.book.pdf.booklet import pdf

    return pdf(context, book, output)


def _site(context: Context, book: Book, output: Path) -> Made:
    from sheetgen.documents.book.site.site import site

    report, linked = Report(), dict[str, str]()
    with context.speaking():
        if context.settings.pdf and (advice := _lacks_pango()):
            message = f"The site has no PDFs. {advice}"
            report.append(Problem(context.place, message, "warning", draftable=True))
        elif context.settings.pdf:
            linked[_BOOK] = _("The book (PDF)")
            linked |= {_SHEET: _("Blank sheet (PDF)")} if book.game else {}
        files = site(context, book, linked)
    return Made({output.parent / name: data for name, data in files.items()}, report, _art(book))


def _one_file(context: Context, book: Book, output: Path) -> Made:
    writer = import_module(f"sheetgen.documents.book.outputs{output.suffix.lower()}")
    return Made({output: writer.write(context, book)}, Report(), _art(book))


def _art(book: Book) -> frozenset[Path]:
    return frozenset(filter(None, [book.cover, *(path for path, _place in book.pictures)]))
