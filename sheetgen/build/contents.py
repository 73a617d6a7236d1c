"""What goes into build/."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.jobs import Job
from sheetgen.build.planner import Planner
from sheetgen.disk.campaign import games_in
from sheetgen.disk.paths import shown
from sheetgen.documents.book.publishing import publish
from sheetgen.documents.cards.deck import deck
from sheetgen.documents.screen import screen
from sheetgen.documents.sheet.sheets import blank_sheet, sheets
from sheetgen.game.game import Game
from sheetgen.load.character_files import CharacterFile
from sheetgen.load.games import read_game
from sheetgen.names import counted, to_title


class Item(NamedTuple):
    job: Job
    game: Game
    title: str
    about: str
    sources: list[Path]  # besides the game


def plan(home: Path, flags: dict[str, Any]) -> tuple[Planner, list[Item]]:
    planner = Planner(home, "sheet", flags)
    people = [Path(shown(home / "characters"))] if (home / "characters").is_dir() else []
    files = planner.read_all(people)
    games = _games(planner, files)
    items, usable = [], [file for file in files if set(file.games) <= set(games)]
    for kind, draw in (("sheet", sheets), ("cards", deck)):
        own = [file for file in usable if file.is_deck == (kind == "cards")]
        for job, file, game in Planner(home, kind, flags).one_each(draw, own):
            title = to_title(file.path.stem.replace("-", " "))
            title = title if file.is_deck else file.sheets[0].character.name
            about = counted(len(job.arguments[0]), "card") if file.is_deck else "Character sheet"
            items += [Item(job, game, title, about, [file.path])] if game else []
    for game in games:
        party = [f for f in files if f.sheets and not f.is_deck and f.games == [game]]
        people = [stats for file in party for stats in file.sheets]
        output = planner.folder(game) / "screen.pdf"
        job = Planner(home, "screen", flags).job(
            screen, [game], people, output=output, place=game.place
        )
        items.append(Item(job, game, "Screen", "For the game master", [f.path for f in party]))
    items += [item for game in games for item in _of_game(planner, game, flags)]
    return planner, [item._replace(job=_with_preview(item.job)) for item in items]


def _games(planner: Planner, files: list[CharacterFile]) -> list[Game]:
    """Those that the campaign uses or defines."""
    games = [game for file in files for game in file.games]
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


def _of_game(planner: Planner, game: Game, flags: dict[str, Any]) -> Iterator[Item]:
    folder, books = (
        planner.folder(game),
        Planner(planner.home, "booklet", {k: v for k, v in flags.items() if k != "paper"}),
    )
    pdf = folder / "rules.pdf"
    book = books.job(publish, game, None, pdf, folder / "rules", output=pdf, place=game.place)
    yield Item(book, game, "Rules", "Booklet", [])
    blank = planner.job(blank_sheet, game, output=folder / "blank-sheet.pdf", place=game.place)
    yield Item(blank, game, "Blank sheet", "With the creation rules", [])


def _with_preview(job: Job) -> Job:
    inner = job.output.relative_to(job.home / "build")
    return job._replace(preview=job.home / "build" / "previews" / inner.with_suffix(".jpg"))
