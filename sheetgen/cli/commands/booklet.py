from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.common import PATH, game_named
from sheetgen.cli.printing import output_option, prints, run, setting, setting_out
from sheetgen.disk.campaign import GAME_FILE, is_game
from sheetgen.disk.output import is_pdf, portable
from sheetgen.disk.paths import absolute
from sheetgen.problems import Place

if TYPE_CHECKING:
    from sheetgen.game.game import Game


@click.command()
@click.argument("source")
@output_option("A PDF if it ends in .pdf, or else a folder for a web site.")
@click.option("--root", type=PATH, help="A wider folder that the book's images may be in.")
@setting("impose", "Order the pages two-up, for folding and stapling.")
@prints("a5, half-letter, b5, a4, letter, or WxH in mm or in. [default: a5]")
def booklet(source: str, output: Path | None, root: Path | None, **flags: Any) -> None:
    """Publish a game's rules, or any Markdown, as a book or a web site.

    SOURCE is a game, a Markdown file or a folder of them.

    \b
    Examples:
      sheetgen booklet hundred-lite -o rules.pdf --impose
      sheetgen booklet my-notes -o site
    """
    from sheetgen.build import documents
    from sheetgen.build.plans import Planner

    subject = _book_source(source)
    home, settings = setting_out(subject if isinstance(subject, Path) else Path(), "booklet", flags)
    plan = Planner(home, settings)
    if isinstance(subject, Path):
        usual, place = home / "build" / portable(absolute(subject).stem), Place(source)
    else:
        usual, place = plan.folder(subject), subject.place
    site: Path | None = output or usual / "rules"
    if output and is_pdf(output):
        site = None
    elif output and flags["impose"]:
        raise click.UsageError("--impose is for a PDF. End -o with .pdf.")
    make = partial(documents.book, subject, root, site)
    run([plan.job(make, output or usual / "rules.pdf", place)], plan.report)


def _book_source(source: str) -> "Game | Path":
    from sheetgen.load.games import game_folders

    path = Path(source)
    if is_game(path) or path.name == GAME_FILE:
        return game_named(source)
    if source in game_folders(Path()) and not any(path.rglob("*.md")):
        return game_named(source)  # a folder of characters may share a game's name
    is_path = path.exists() or path.suffix.lower() in (".md", ".markdown") or len(path.parts) > 1
    return path if is_path else game_named(source)
