"""What goes into build/."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build import documents
from sheetgen.build.jobs import Job
from sheetgen.build.plans import Planner
from sheetgen.disk.campaign import games_in
from sheetgen.disk.paths import shown
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile
from sheetgen.load.games import read_game
from sheetgen.load.settings import read_settings
from sheetgen.names import counted, to_title


class Item(NamedTuple):
    job: Job
    game: Game
    title: str
    about: str
    sources: list[Path]  # besides the game


def plan(home: Path, flags: dict[str, Any]) -> tuple[Planner, list[Item]]:
    planner = Planner(home, read_settings(home, "", flags))
    people = [Path(shown(home / "characters"))] if (home / "characters").is_dir() else []
    rosters = planner.read_all(people)
    games = _games(planner, rosters)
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


def _games(planner: Planner, rosters: list[CharacterFile]) -> list[Game]:
    """Those that the campaign uses or defines."""
    games = [game for roster in rosters for game in roster.games]
    for folder in games_in(planner.home / "content"):
        with planner.report.catching():
            games.append(read_game(folder))
    by_folder: dict[str, Game] = {}
    for game in games:
        twin = by_folder.setdefault(planner.folder(game).name.casefold(), game)
        if twin is not game:
            message = f"{twin.place.file} has this id too, so both would print to one folder."
            planner.report.error(game.place, f"{message} Rename one.")
    return sorted(by_folder.values(), key=lambda game: game.id)


def _of_game(planner: Planner, game: Game) -> Iterator[Item]:
    folder = planner.folder(game)
    book = planner.job(
        partial(documents.book, game, None, folder / "rules"), folder / "rules.pdf", game.place
    )
    yield Item(book._replace(settings=book.settings.halved()), game, "Rules", "Booklet", [])
    blank = planner.job(
        partial(documents.blank_sheet, game), folder / "blank-sheet.pdf", game.place
    )
    yield Item(blank, game, "Blank sheet", "With the creation rules", [])


def _with_preview(job: Job) -> Job:
    inner = job.output.relative_to(job.home / "build")
    return job._replace(preview=job.home / "build" / "previews" / inner.with_suffix(".jpg"))
