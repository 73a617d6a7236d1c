"""A book's files: its PDF, and its site with the PDFs that the site links to."""

from dataclasses import replace
from pathlib import Path

from sheetgen.documents.book.book import read_book
from sheetgen.documents.book.pdf import booklet
from sheetgen.documents.book.rulebook import read_rulebook
from sheetgen.documents.book.site.site import site
from sheetgen.documents.sheet.sheets import blank_sheet
from sheetgen.game.game import Game
from sheetgen.load.measures import WHOLES
from sheetgen.problems import Failure, Problem, Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Made, Printed
from sheetgen.render.pango import NoPango


def publish(
    context: Context, source: Game | Path, root: Path | None, pdf: Path | None, folder: Path | None
) -> Made:
    settings, report = context.settings, Report()
    if isinstance(source, Game):
        context = context.about(source)
        with context.speaking():
            book = read_rulebook(source, report, root, ink_saver=settings.ink_saver)
    else:
        book = read_book(source, root, report)
    context.judged(report).stop_on_errors()
    if not book.chapters:
        raise Failure.at(context.place, "There is no text here to make a book of.")
    context = replace(
        context.set(language=settings.language or book.language),
        accent=book.accent,
        roots=(*context.roots, book.root),
        phrases=tuple(book.phrases),
    )
    printed, downloads = dict[Path, Printed](), dict[str, str]()
    try:
        pages = booklet.pages_of(context, book)
        if pdf:
            printed[pdf] = booklet.bind(context, book, pages, two_up=settings.impose)
        if folder:
            same = printed.get(pdf) if pdf and not settings.impose else None
            printed[folder / "rules.pdf"] = same or booklet.bind(context, book, pages, two_up=False)
            downloads["rules.pdf"] = "The book (PDF)"
        if folder and book.game:
            whole = context.set(paper=WHOLES.get(settings.paper, settings.paper))
            printed[folder / "blank-sheet.pdf"] = blank_sheet(whole, book.game)
            downloads["blank-sheet.pdf"] = "Blank sheet (PDF)"
    except NoPango as failure:
        if not folder:
            raise
        message = f"The site has no PDFs. {failure.problems[0].message}"
        report.append(Problem(context.place, message, "warning", draftable=True))
    files = {path: each.finished() for path, each in printed.items()}
    if folder:
        with context.speaking():
            files |= {folder / name: text for name, text in site(context, book, downloads).items()}
    report += [problem for each in printed.values() for problem in each.problems]
    return Made(files, report, frozenset(path for each in printed.values() for path in each.used))
