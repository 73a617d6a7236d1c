"""A book's files: its PDF, and its site with the PDFs that the site links to."""

from pathlib import Path

from sheetgen.documents.book.book import read_book
from sheetgen.documents.book.pdf import booklet
from sheetgen.documents.book.rulebook import read_rulebook
from sheetgen.documents.book.site.site import site
from sheetgen.documents.sheet.sheets import blank_sheet
from sheetgen.game.game import Game
from sheetgen.load.settings import WHOLES
from sheetgen.problems import Failure, Problem
from sheetgen.render.pango import NoPango
from sheetgen.render.press import Press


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
