"""A book's files: its PDF, and its site with the PDFs that the site links to."""

from pathlib import Path

from sheetgen.documents.books import booklet
from sheetgen.documents.books.book import read_book
from sheetgen.documents.books.rulebook import read_rulebook
from sheetgen.documents.books.site import site
from sheetgen.documents.play.sheets import blank_sheet
from sheetgen.documents.press.pango import NoPango
from sheetgen.documents.press.press import Press
from sheetgen.files.settings import WHOLES
from sheetgen.problems import Failure, Problem
from sheetgen.rules.game import Game


def publish(
    press: Press, source: Game | Path, root: Path | None, pdf: Path | None, folder: Path | None
) -> dict[Path, bytes]:
    settings = press.settings
    if isinstance(source, Game):
        book = read_rulebook(source, press.report, root, ink_saver=settings.ink_saver)
    else:
        book = read_book(source, root, press.report)
    press.problems.stop_on_errors()
    if not book.chapters:
        raise Failure.at(press.place, "There is no text here to make a book of.")
    files, downloads = {}, dict[str, str]()
    try:
        pages = booklet.lay_out(press, book)
        if pdf:
            files[pdf] = booklet.bind(press, book, pages, two_up=settings.impose)
        if folder:
            same = files.get(pdf) if pdf and not settings.impose else None
            files[folder / "rules.pdf"] = same or booklet.bind(press, book, pages, two_up=False)
            downloads["rules.pdf"] = "The book (PDF)"
        if folder and book.game:
            press.settings = settings._replace(paper=WHOLES.get(settings.paper, settings.paper))
            files[folder / "blank-sheet.pdf"] = blank_sheet(press, book.game)
            downloads["blank-sheet.pdf"] = "Blank sheet (PDF)"
    except NoPango as failure:
        if not folder:
            raise
        message = f"The site has no PDFs. {failure.problems[0].message}"
        press.report.append(Problem(press.place, message, "warning", draftable=True))
    if folder:
        files |= {folder / name: data for name, data in site(press, book, downloads).items()}
    return files
