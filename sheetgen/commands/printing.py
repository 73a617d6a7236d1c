"""Commands that print."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, get_args

import click

from sheetgen.commands.common import PATH, echo, finish, game_named
from sheetgen.files import settings as choices
from sheetgen.files.campaign import GAME_FILE, home_of, is_game
from sheetgen.files.output import is_pdf, portable
from sheetgen.files.paths import absolute, shown
from sheetgen.files.settings import HALVES, Settings, parse_offset, read_settings
from sheetgen.problems import Place, Report

if TYPE_CHECKING:
    from sheetgen.commands.building.jobs import Job
    from sheetgen.rules.game import Game

F = TypeVar("F", bound=Callable[..., Any])
paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def _switch(name: str, help: str) -> Callable[[F], F]:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def _choice(name: str, options: Sequence[str], help: str) -> Callable[[F], F]:
    return click.option(f"--{name}", type=click.Choice(options, case_sensitive=False), help=help)


def _output(help: str) -> Callable[[F], F]:
    return click.option("-o", "--output", type=PATH, help=f"{help} [default: under build/]")


def _prints(*papers: str) -> Callable[[F], F]:
    papers = papers or tuple(HALVES)
    paper = _choice("paper", papers, f"[default: {papers[0]}]")
    ink = _switch("ink-saver", "Black line work only, no fills.")
    draft = _switch("draft", "Print in spite of broken rules or missing images, marked DRAFT.")
    return lambda command: paper(ink(draft(command)))


def _offset(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, float] | None:
    try:
        return None if text is None else parse_offset(text)
    except ValueError as error:
        raise click.BadParameter(f"Give {error}.") from None


def _given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def _setting_out(path: Path, flags: dict[str, Any]) -> tuple[Path, Settings]:
    """The campaign folder, and its settings with the flags laid over them."""
    return (home := home_of(path)), read_settings(home)._replace(**_given(flags))


def _pdf_in(output: Path, name: str) -> Path:
    return output if is_pdf(output) else output / name


def _run(jobs: list["Job"], report: Report) -> NoReturn:
    from sheetgen.commands.building.jobs import do_all

    for job, result in zip(jobs, list(do_all(jobs)), strict=True):
        report += result.problems
        mains = [path for path in result.written if path == job.output or path.name == "index.html"]
        for path in mains:
            echo(shown(absolute(path)))
    finish(report)


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=PATH)
@click.option("--watch", is_flag=True, help="Stay, and build again whenever a file is saved.")
@_prints()
def build(folder: Path, watch: bool, **flags: Any) -> None:
    """Check and print everything that is out of date, into build/.

    \b
    Examples:
      sheetgen build
      sheetgen build my-campaign --paper letter --watch
    """
    from sheetgen.commands.building import build as building

    if watch:
        from sheetgen.commands.building.watch import keep_building

        keep_building(folder, _given(flags))
    else:
        finish(building.build(folder, _given(flags)))


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, type=PATH)
@click.option("--blank", metavar="GAME", help="An empty sheet that shows the creation rules.")
@_output("One PDF if it ends in .pdf, or else a folder with a PDF each.")
@_switch("fillable", "Make what changes in play a form field.")
@_switch("large-print", "Nothing under 14 pt.")
@_prints()
def sheet(paths: tuple[Path, ...], blank: str | None, output: Path | None, **flags: Any) -> None:
    """Print character sheets.

    \b
    Examples:
      sheetgen sheet characters/dave.toml -o dave.pdf --fillable
      sheetgen sheet characters -o sheets --paper letter
      sheetgen sheet --blank hunters
    """
    from sheetgen.commands.building import makers
    from sheetgen.commands.building.plans import Planner

    if bool(paths) == (blank is not None):
        raise click.UsageError("Give either character files or --blank GAME.")
    plan = Planner(*_setting_out(paths[0] if paths else Path(), flags))
    if blank is not None:
        game = game_named(blank)
        path = _pdf_in(output or plan.folder(game), "blank-sheet.pdf")
        _run([plan.job(partial(makers.blank_sheet, game), path, game.place)], plan.report)
    _run(plan.together_or_apart(plan.read_only(paths, decks=False), output), plan.report)


@click.command()
@paths
@click.option("--game", metavar="GAME", help="For a deck that doesn't name its game.")
@_output("One PDF if it ends in .pdf, or else a folder with a deck for each file.")
@_choice("size", get_args(choices.Size), "63 x 88 mm, 70 x 120 mm or 3 x 5 in. [default: poker]")
@_choice("backs", get_args(choices.Backs), "On the other side, or to fold over. [default: none]")
@_choice("flip", get_args(choices.Flip), "The edge that the printer flips on. [default: long]")
@click.option("--back-offset", metavar="X,Y", callback=_offset, help="Millimetres right and down.")
@_prints()
def cards(paths: tuple[Path, ...], game: str | None, output: Path | None, **flags: Any) -> None:
    """Print a deck of NPC cards, ready to cut.

    \b
    Examples:
      sheetgen cards characters/npcs.toml -o deck.pdf
      sheetgen cards harbour.xlsx --game hundred-lite --backs duplex --back-offset 0.5,-1
    """
    from sheetgen.commands.building.plans import Planner

    plan = Planner(*_setting_out(paths[0], flags))
    rosters = plan.read_only(paths, decks=True, game=game or "")
    _run(plan.together_or_apart(rosters, output), plan.report)


@click.command()
@paths
@_output("A PDF.")
@_prints()
def screen(paths: tuple[Path, ...], output: Path | None, **flags: Any) -> None:
    """Print a game master's screen with the party on it.

    \b
    Example:
      sheetgen screen characters/hundred-lite -o screen.pdf
    """
    from sheetgen.commands.building import makers
    from sheetgen.commands.building.plans import Planner

    plan = Planner(*_setting_out(paths[0], flags))
    party = plan.everyone(plan.read_only(paths, decks=False))
    games = list(dict.fromkeys(sheet.game for sheet in party))
    if output:
        path = _pdf_in(output, "screen.pdf")
        _run([plan.job(partial(makers.screen, games, party), path, games[0].place)], plan.report)
    _run([plan.screen(game, party) for game in games], plan.report)


@click.command()
@click.argument("source")
@_output("A PDF if it ends in .pdf, or else a folder for a web site.")
@click.option("--root", type=PATH, help="A wider folder that the book's images may be in.")
@_switch("impose", "Order the pages two-up, for folding and stapling.")
@_prints("a5", "half-letter", "a4", "letter")
def booklet(source: str, output: Path | None, root: Path | None, **flags: Any) -> None:
    """Publish a game's rules, or any Markdown, as a book or a web site.

    SOURCE is a game, a Markdown file or a folder of them.

    \b
    Examples:
      sheetgen booklet hundred-lite -o rules.pdf --impose
      sheetgen booklet my-notes -o site
    """
    from sheetgen.commands.building import makers
    from sheetgen.commands.building.plans import Planner

    subject = _book_source(source)
    home, settings = _setting_out(subject if isinstance(subject, Path) else Path(), flags)
    plan = Planner(home, settings if flags["paper"] else settings.halved())
    if isinstance(subject, Path):
        usual, place = home / "build" / portable(absolute(subject).stem), Place(source)
    else:
        usual, place = plan.folder(subject), subject.place
    site: Path | None = output or usual / "rules"
    if output and is_pdf(output):
        site = None
    elif output and flags["impose"]:
        raise click.UsageError("--impose is for a PDF. End -o with .pdf.")
    make = partial(makers.book, subject, root, site)
    _run([plan.job(make, output or usual / "rules.pdf", place)], plan.report)


def _book_source(source: str) -> "Game | Path":
    from sheetgen.files.games import game_folders

    path = Path(source)
    if is_game(path) or path.name == GAME_FILE:
        return game_named(source)
    if source in game_folders(Path()) and not any(path.rglob("*.md")):
        return game_named(source)  # a folder of characters may share a game's name
    is_path = path.exists() or path.suffix.lower() in (".md", ".markdown") or len(path.parts) > 1
    return path if is_path else game_named(source)
