"""Reads a book, and hands it to the writer that the output's ending names."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.disk.campaign import GAME_FILE, is_game
from sheetgen.documents.book.model import Book
from sheetgen.documents.book.read.book import read_book
from sheetgen.language import _
from sheetgen.load.sizes import WHOLES
from sheetgen.problems import Failure, Problem, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import NO_FONT, Made
from sheetgen.render.pango import NoPango, loading_pango

if TYPE_CHECKING:
    from sheetgen.documents.book.site.site import Site
    from sheetgen.game.game import Game  # a book that is no game's starts quicker without the rules

# The PDFs that lie in a site's folder.
_BOOK_PDF, _SHEET_PDF = "rules.pdf", "blank-sheet.pdf"


class _ReadBook(NamedTuple):
    book: Book
    context: Context  # with the book's own language, theme and pictures
    report: Report


def book_source(name: str) -> "Game | Path":
    """Return the game, or else the Markdown file or folder, that an argument names."""
    path = Path(name)
    is_markdown = path.suffix.lower() in (".md", ".markdown") or any(path.rglob("*.md"))
    if is_markdown and not is_game(path):
        return path
    from sheetgen.load.game.games import game_folders
    from sheetgen.load.naming import game_named

    # A folder of characters may share a game's name.
    names_a_game = is_game(path) or path.name == GAME_FILE or name in game_folders(Path())
    looks_like_path = path.exists() or len(path.parts) > 1
    return path if looks_like_path and not names_a_game else game_named(name)


def publish_as(context: Context, source: "Game | Path", root: Path | None, output: Path) -> Made:
    """Make a book's PDF, its e-book or its site. A site's `output` is its index.html."""
    book, context, report = _read(context, source, root)
    ending = output.suffix.lower()
    if ending == ".pdf":
        made = _pdf(context, book, output)
    elif ending == ".html":
        made = _site(context, book, output.parent)
    else:
        writer = import_module(f"sheetgen.documents.book.outputs{ending}")
        made = Made({output: writer.write(context, book)}, Report())
    return Made(made.files, Report([*report, *made.problems]), made.used | book.used)


def downloads(context: Context, source: "Game | Path", root: Path | None, folder: Path) -> Made:
    """Make the PDFs that a site links to. What spoils only them doesn't stop the site."""
    if _pango_advice():
        return Made({}, Report())
    book, context, _report = _read(context.set(print=False, impose=False), source, root)
    made = [_pdf(context, book, folder / _BOOK_PDF)]
    if book.game:
        from sheetgen.documents.sheet.sheets import blank_sheet

        paper = context.settings.paper
        whole = WHOLES.get(paper, paper if paper in WHOLES.values() else "a4")
        made.append(blank_sheet(context.set(paper=whole), book.game).saved_as(folder / _SHEET_PDF))
    return Made(
        {path: data for each in made for path, data in each.files.items()},
        Report(_softened(problem) for each in made for problem in each.problems),
        frozenset(book.used).union(*(each.used for each in made)),
    )


def rules_site(context: Context, game: "Game") -> "Site":
    """Make the players' site of a game's rules in memory, with no PDFs and no builder."""
    from sheetgen.documents.book.site.site import make_site

    book, context, _report = _read(context.set(gm=False, builder=False), game, None)
    return make_site(context, book, {})


def _read(context: Context, source: "Game | Path", root: Path | None) -> _ReadBook:
    """Read the edition that the settings ask for. It fails on any error, or if there is no text."""
    settings, report = context.settings, Report()
    if not isinstance(source, Path):
        from sheetgen.documents.book.read.rulebook import read_rulebook

        context = context.about(source)
        with context.speaking():
            book = read_rulebook(source, report, root, ink_saver=settings.ink_saver, gm=settings.gm)
    else:
        with context.speaking():
            book = read_book(source, root, report, gm=settings.gm)
    context.judged(report).stop_on_errors()
    if not book.chapters and any(problem.severity == "withheld" for problem in report):
        raise Failure.at(
            context.place, "All of this book is the game master's. Print it with --gm."
        )
    if not book.chapters:
        raise Failure.at(context.place, "There is no text here to make a book of.")
    theme = settings.theme or book.about.get("theme", "")
    context = replace(
        context.set(language=settings.language or book.language, theme=theme),
        accent=book.accent,
        roots=(*context.roots, book.root),
        phrases=tuple(book.phrases),
    )
    return _ReadBook(book, context, report)


def _pdf(context: Context, book: Book, output: Path) -> Made:
    from sheetgen.documents.book.pdf.booklet import pdf

    return pdf(context, book, output)


def _site(context: Context, book: Book, folder: Path) -> Made:
    """Make a site, which links to the PDFs that `downloads` will put beside it."""
    from sheetgen.documents.book.site.site import make_site

    report, labels = Report(), dict[str, str]()
    with context.speaking():
        if context.settings.pdf and (advice := _pango_advice()):
            message = f"The site has no PDFs. {advice}"
            report.append(Problem(context.place, message, "warning", draftable=True))
        elif context.settings.pdf:
            labels[_BOOK_PDF] = _("The book (PDF)")
            if book.game:
                labels[_SHEET_PDF] = _("Blank sheet (PDF)")
    site = make_site(context, book, labels)
    files = site.files
    if book.game and context.settings.builder:
        from sheetgen.builder.web.publishing import builder_files

        files = files | builder_files(context, site.headings)
    return Made({folder / name: data for name, data in files.items()}, report)


def _softened(problem: Problem) -> Problem:
    """Make a missing glyph only a warning: a browser has fonts of its own."""
    if NO_FONT not in problem.message:
        return problem
    return Problem(problem.place, f"The site's PDF has a gap here. {problem.message}", "warning")


def _pango_advice() -> str:
    """Return how to install Pango if it is missing, so that no PDF can be made; or else ""."""
    try:
        with loading_pango():
            import_module("sheetgen.render.weasy.pdf.fonts")
    except NoPango as failure:
        return failure.problems[0].message
    return ""
