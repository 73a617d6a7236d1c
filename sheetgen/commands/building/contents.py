"""What goes into build/, and the page that shows it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from sheetgen.commands.building import makers
from sheetgen.commands.building.jobs import Job, Result, digest
from sheetgen.commands.building.plans import Planner
from sheetgen.files.games import games_in, read_game
from sheetgen.files.output import write_all
from sheetgen.files.paths import shown
from sheetgen.files.settings import read_settings
from sheetgen.names import counted, to_title
from sheetgen.problems import Place, Report
from sheetgen.rules.game import Game


class Item(NamedTuple):
    job: Job
    game: Game
    title: str
    about: str
    sources: list[Path]  # besides the game


def plan(home: Path, flags: dict[str, Any]) -> tuple[Planner, list[Item]]:
    planner = Planner(home, read_settings(home)._replace(**flags))
    people = [Path(shown(home / "characters"))] if (home / "characters").is_dir() else []
    rosters = planner.read(people, decks=None)
    games = [game for roster in rosters for game in roster.games]
    for folder in games_in(home / "content"):
        with planner.report.catching():
            games.append(read_game(folder))
    by_folder: dict[Path, Game] = {}
    for game in games:
        if (
            twin := by_folder.setdefault(Path(str(planner.folder(game)).casefold()), game)
        ) is not game:
            message = (
                f"{twin.place.file} has this id too, so both would print to one folder. Rename one."
            )
            planner.report.error(game.place, message)
    games = sorted(by_folder.values(), key=lambda game: game.id)
    items = []
    for job, roster, game in planner.one_each([r for r in rosters if set(r.games) <= set(games)]):
        first = roster.sheets[0].character
        title = to_title(roster.path.stem.replace("-", " ")) if roster.is_deck else first.name
        about = counted(len(roster.sheets), "NPC card") if roster.is_deck else "Character sheet"
        items.append(Item(job, game, title, about, [roster.path]))
    for game in games:
        party = [r for r in rosters if r.sheets and not r.is_deck and r.games == [game]]
        screen = planner.screen(game, [roster.sheets[0] for roster in party])
        items.append(Item(screen, game, "Screen", "For the game master", [r.path for r in party]))
    items += [item for game in games for item in _of_game(planner, game)]
    return planner, [item._replace(job=_with_preview(item.job)) for item in items]


def _of_game(planner: Planner, game: Game) -> Iterator[Item]:
    folder = planner.folder(game)
    book = planner.job(
        partial(makers.book, game, None, folder / "rules"), folder / "rules.pdf", game.place
    )
    yield Item(book._replace(settings=book.settings.halved()), game, "Rules", "Booklet", [])
    blank = planner.job(partial(makers.blank_sheet, game), folder / "blank-sheet.pdf", game.place)
    yield Item(blank, game, "Blank sheet", "With the creation rules", [])


def _with_preview(job: Job) -> Job:
    inner = job.output.relative_to(job.home / "build")
    return job._replace(preview=job.home / "build" / "previews" / inner.with_suffix(".jpg"))


def write_index(planner: Planner, items: list[Item], report: Report) -> Result:
    from sheetgen.documents.press.press import Press

    folder = planner.home / "build"

    def url(path: Path | None) -> str:
        there = path is not None and path.is_file()
        return (
            quote(path.relative_to(folder).as_posix(), errors="surrogateescape")
            if path and there
            else ""
        )

    def by_party(item: Item) -> tuple[int, str]:
        return -sum(other.game is item.game for other in items[:200]), item.game.id

    games = []
    for game, some in groupby(sorted(items, key=by_party), lambda item: item.game):
        links = [(item, url(item.job.output), url(item.job.preview)) for item in some]
        site = url(planner.folder(game) / "rules" / "index.html")
        games.append((game, site, [link for link in links if link[1]]))
    press = Press(planner.home, planner.settings, Place(shown(folder)))
    errors = [str(problem) for problem in report.in_order() if problem.severity == "error"]
    page = press.html("index.html", games=games, errors=errors).encode(errors="replace")
    write_all({(path := folder / "index.html"): page})
    return Result({path: digest(page)}, Report(), set())
