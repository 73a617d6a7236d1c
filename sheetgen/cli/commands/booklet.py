from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import PATH, game_named
from sheetgen.cli.printing import output_option, planning, prints, run, setting
from sheetgen.disk.campaign import GAME_FILE, is_game
from sheetgen.problems import Place

if TYPE_CHECKING:
    from sheetgen.build.jobs import Draw
    from sheetgen.game.game import Game


@click.command()
@click.argument("source")
@output_option("A .pdf, an .epub, or else a folder for a web site.")
@click.option("--root", type=PATH, help="A wider folder that the book's images may be in.")
@setting("pdf", "Whether a site comes with the book's PDF. [default: pdf]")
@setting("impose", "Order the pages two-up, for folding and stapling.")
@setting("print", "For print on demand: an inside and NAME-cover.pdf, as PDF/X-4.")
@setting("shop", "With --print, follow the rules of lulu, kdp or drivethru.")
@setting("bleed", "With --print, how far art runs past the cut. [default: 3.175mm]", "LENGTH")
@setting("signature", "With --print, pad the pages to a multiple of this. [default: 2]", "PAGES")
@setting("sheet_thickness", "With --print, for the spine's width. [default: 0.1mm]", "LENGTH")
@prints("a5, half-letter, b5, a4, letter, or WxH, as in 6x9in. [default: a5]")
def booklet(source: str, output: Path | None, root: Path | None, **flags: Any) -> None:
    """Publish a game's rules, or any Markdown, as a book, an e-book or a web site.

    SOURCE is a game, a Markdown file or a folder of them.

    \b
    Examples:
      sheetgen booklet hundred-lite -o rules.pdf --impose
      sheetgen booklet my-rules -o my-rules.pdf --paper 6x9in --print
      sheetgen booklet my-notes -o site
    """
    from sheetgen.documents.book.publishing import downloads, publish_as

    book = _book_source(source)
    plan = planning("booklet", book if isinstance(book, Path) else Path(), output, flags)
    usual = plan.book_folder(book) if isinstance(book, Path) else plan.folder(book)
    place, settings = Place(source) if isinstance(book, Path) else book.place, plan.settings
    file = plan.file or (None if output or not settings.pdf else plan.path(usual / "rules"))
    for name in ("impose", "print"):
        if flags[name] and not (file and settings.format == "pdf"):
            raise click.UsageError(f"--{name} is for a PDF. End -o with .pdf.")
    for name in ("shop", "bleed", "signature", "sheet_thickness"):
        if flags[name] is not None and not settings.print:
            raise click.UsageError(f"--{name.replace('_', '-')} goes with --print.")
    site = None if plan.file else output or usual / "rules"
    work: list[tuple[Draw, Path, Path]] = []  # what draws, where to, and the main file
    work += [(publish_as, site / "index.html", site / "index.html")] if site else []
    work += [(publish_as, file, file)] if file else []
    work += [(downloads, site, site / "rules.pdf")] if site and settings.pdf else []
    jobs = [
        plan.job(draw, book, root, to, output=main, place=place, alone=True)
        for draw, to, main in work
    ]
    run(jobs, plan.report)


def _book_source(source: str) -> "Game | Path":
    from sheetgen.load.game.games import game_folders

    path = Path(source)
    if is_game(path) or path.name == GAME_FILE:
        return game_named(source)
    if source in game_folders(Path()) and not any(path.rglob("*.md")):
        return game_named(source)  # a folder of characters may share a game's name
    is_path = path.exists() or path.suffix.lower() in (".md", ".markdown") or len(path.parts) > 1
    return path if is_path else game_named(source)
