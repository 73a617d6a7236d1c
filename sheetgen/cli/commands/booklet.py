"""The `booklet` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import PATH
from sheetgen.cli.printing import output_option, planning, prints, run, setting
from sheetgen.problems import Place

if TYPE_CHECKING:
    from sheetgen.build.jobs import Draw, Job
    from sheetgen.load.settings import Settings


@click.command()
@click.argument("source")
@output_option("A .pdf, an .epub, or else a folder for a web site.")
@click.option("--root", type=PATH, help="A wider folder that the book's images may be in.")
@setting("pdf", "Whether a site comes with the book's PDF. [default: pdf]")
@setting("builder", "Whether a game's site has the character builder. [default: no-builder]")
@setting("runtime", "With --builder, a copy of Pyodide. [default: fetched once]", "DIR")
@setting("impose", "Order the pages two-up, for folding and stapling.")
@setting("print", "For print on demand: an inside and NAME-cover.pdf, as PDF/X.")
@setting("shop", "With --print, follow the rules of lulu, kdp or drivethru.")
@setting("bleed", "With --print, how far art runs past the cut. [default: 3.175mm]", "LENGTH")
@setting("signature", "With --print, pad the pages to a multiple of this. [default: 2]", "PAGES")
@setting(
    "sheet_thickness", "With --print, for the spine. [default: the shop's, or 0.1mm]", "LENGTH"
)
@prints("a5, half-letter, b5, a4, letter, or WxH, as in 6x9in. [default: a5]")
def booklet(source: str, output: Path | None, root: Path | None, **flags: Any) -> None:
    """Publish a game's rules, or any Markdown, as a book, an e-book or a web site.

    SOURCE is a game, a Markdown file or a folder of them.

    \b
    Examples:
      sheetgen booklet hundred-lite -o rules.pdf --impose
      sheetgen booklet my-rules -o my-rules.pdf --paper 6x9in --print
      sheetgen booklet my-notes -o site
      sheetgen booklet open-d100 -o site --builder
    """
    from sheetgen.documents.book.publishing import book_source, downloads, publish_as

    book = book_source(source)
    if isinstance(book, Path):
        plan = planning("booklet", book, output, flags)
        usual, place = plan.book_folder(book) / "rules", Place(source)
    else:
        plan = planning("booklet", Path(), output, flags)
        usual, place = plan.folder(book) / "rules", book.place
    # With no -o there are both a site and a file. With it, there is the one that it names.
    site = None if plan.file else output or plan.edition(usual)
    file = plan.file or (plan.path(usual) if plan.settings.pdf and not output else None)
    makes_pdf = bool(file) and plan.settings.format == "pdf"
    is_game_site = bool(site) and not isinstance(book, Path)
    _refuse_idle_flags(flags, plan.settings, makes_pdf=makes_pdf, is_game_site=is_game_site)

    def job(draw: "Draw", target: Path, main_file: Path) -> "Job":
        return plan.job(draw, book, root, target, output=main_file, place=place, alone=True)

    jobs = []
    if site:
        jobs.append(job(publish_as, site / "index.html", site / "index.html"))
    if file:
        jobs.append(job(publish_as, file, file))
    if site and plan.settings.pdf:
        jobs.append(job(downloads, site, site / "rules.pdf"))
    run(jobs, plan.report)


def _refuse_idle_flags(
    flags: dict[str, Any], settings: "Settings", *, makes_pdf: bool, is_game_site: bool
) -> None:
    """Fail at a flag that would do nothing. The same in sheetgen.toml may be for another book."""
    for name in ("impose", "print"):
        if flags[name] and not makes_pdf:
            raise click.UsageError(f"--{name} is for a PDF. End -o with .pdf.")
    for name in ("shop", "bleed", "signature", "sheet_thickness"):
        if flags[name] is not None and not settings.print:
            raise click.UsageError(f"--{name.replace('_', '-')} goes with --print.")
    if flags["builder"] and not is_game_site:
        raise click.UsageError("--builder is for a game's site. Name a game, and a folder for -o.")
    if flags["runtime"] is not None and not settings.builder:
        raise click.UsageError("--runtime goes with --builder.")
