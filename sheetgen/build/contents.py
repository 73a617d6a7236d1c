"""What goes into build/, in the order that it is made: what is quick and often edited first."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.jobs import Draw, Job
from sheetgen.build.manifest import Label
from sheetgen.build.packing import orders, whole_pack
from sheetgen.build.planner import Planner, everything_in, title_of
from sheetgen.disk.campaign import GAME_FILE, books_in, games_in, walk
from sheetgen.disk.paths import SETTINGS, confine, shown
from sheetgen.documents.book.publishing import downloads, publish_as
from sheetgen.documents.cards.deck import count_of, deck, singles
from sheetgen.documents.screen import screen
from sheetgen.documents.sheet.sheets import blank_sheet, sheets
from sheetgen.documents.tents import tents
from sheetgen.game.game import Game
from sheetgen.language import _, ngettext
from sheetgen.load.character_files import CharacterFile
from sheetgen.load.game.games import read_game
from sheetgen.load.settings import Settings, read_settings
from sheetgen.load.sizes import HALVES
from sheetgen.names import to_title
from sheetgen.problems import Place, Report, has_errors
from sheetgen.render.context import Context

_LONG_BOOK = 60_000  # bytes of Markdown, past which its chapters are shared among the cores


class Item(NamedTuple):
    job: Job
    label: Label
    inputs: list[Path]  # the files and folders that its job is given the contents of
    sources: list[Path]  # those that call for it
    lacks: Sequence[CharacterFile] = ()  # broken files that belong in it, or may

    @property
    def is_book(self) -> bool:
        return self.job.draw in (publish_as, downloads)


class Contents:
    def __init__(self, home: Path, flags: dict[str, Any]) -> None:
        self.home, self.flags, self.report = home, flags, Report()
        self.items: list[Item] = []
        self.broken: list[Path] = []
        self.is_unknown = True  # until all that is called for has been listed
        self.context = Context(home=home, settings=Settings(), place=Place("build/index.html"))
        with self.report.catching():
            self._list()

    def _list(self) -> None:
        self.asked = read_settings(self.home).tables
        self.sheets, self.cards = self._planner("sheet"), self._planner("cards")
        people = self.home / "characters"
        self.files = self.sheets.read_all([Path(shown(people))] if people.is_dir() else [])
        self.report += self.sheets.report
        self.broken += [file.path for file in self.files if has_errors(file.problems)]
        games = self._games()
        language = self.sheets.settings.language or _one_language(games)
        self.context = self.context.set(language=language, labels=self.sheets.settings.labels)
        usable = [file for file in self.files if set(file.games) <= set(games)]
        parts = [
            partial(self._sheets, [file for file in usable if not file.is_deck]),
            partial(self._decks, [file for file in usable if file.is_deck]),
            *(partial(add, game) for game in games for add in (self._of_party, self._of_game)),
            *(partial(self._plain_book, folder) for folder in books_in(self.home / "content")),
            *[partial(self._pack, usable, games)] * ("pack" in self.asked),
        ]
        before = len(self.report)
        with self.context.speaking():
            for add_part in parts:
                with self.report.catching():
                    add_part()
        self.is_unknown = len(self.report) > before

    def _planner(self, kind: str, **flags: Any) -> Planner:
        return Planner(self.home, kind, self.flags | flags)

    def _games(self) -> list[Game]:
        """Those that the campaign uses or defines."""
        games = [game for file in self.files for game in file.games]
        for folder in games_in(self.home / "content"):
            self.broken.append(folder)
            with self.report.catching():
                games.append(read_game(folder))
                self.broken.pop()
        by_folder: dict[str, Game] = {}
        for game in games:
            twin = by_folder.setdefault(self.sheets.folder(game).name.casefold(), game)
            if twin is not game:
                message = f"{twin.place.file} has this id too, so both would print to one folder."
                self.report.error(game.place, f"{message} Rename one.")
                self.broken += [file.path for file in self.files if game in file.games]
        return sorted(by_folder.values(), key=lambda game: game.id)

    def _add(
        self,
        job: Job,
        label: Label,
        files: Sequence[CharacterFile],
        games: Sequence[Game],
        sources: Sequence[Path] = (),
        lacks: Sequence[CharacterFile] = (),
    ) -> None:
        paths = [file.path.absolute() for file in files]
        rules = [game.folder / name for game in games for name in (GAME_FILE, "style.css")]
        if job.output.suffix == ".pdf" and label.kind != "downloads":
            inner = job.output.relative_to(job.folder).with_suffix(".jpg")
            job = job._replace(preview=job.folder / "previews" / inner)
        self.items.append(Item(job, label, paths + rules, [*paths, *sources], lacks))

    def _sheets(self, files: list[CharacterFile]) -> None:
        for job, file, game in self._planner("sheet", format="pdf").one_each(sheets, files):
            title = file.sheets[0].character.name if len(file.sheets) == 1 else title_of(file)
            count = len(file.sheets)
            about = ngettext("{count} character sheet", "{count} character sheets", count)
            about = about if count > 1 else _("Character sheet")
            self._add(job, _label(game, "sheet", title, about), [file], file.games)
        self._pictures(self.sheets, sheets, files)

    def _decks(self, files: list[CharacterFile]) -> None:
        for job, file, game in self._planner("cards", format="pdf").one_each(deck, files):
            count = count_of(everything_in(file))
            about = ngettext("{count} card", "{count} cards", count)
            self._add(job, _label(game, "cards", title_of(file), about), [file], file.games)
        self._pictures(self.cards, singles, files)

    def _pictures(self, plan: Planner, draw: Draw, files: list[CharacterFile]) -> None:
        for job, file, game in plan.one_each(draw, files) if plan.settings.format == "png" else ():
            self._add(job, _label(game, "pictures", title_of(file), "PNG"), [file], file.games)

    def _of_party(self, game: Game) -> None:
        people = [f for f in self.files if not f.is_deck and (game in f.games or not f.games)]
        lacks = [file for file in people if file.path in self.broken]
        files = [file for file in people if file.sheets]
        party = [stats for file in files for stats in file.sheets if stats.game is game]
        callers = [game.folder] if files else self._callers(game)

        def add(kind: str, title: str, about: str, draw: Draw, *arguments: Any) -> None:
            plan, label = self._planner(kind), _label(game, kind, title, about)
            for ending in dict.fromkeys(["pdf", plan.settings.format]):
                plan = self._planner(kind, format=ending)
                output = plan.path(plan.folder(game) / kind)
                job = plan.job(draw, *arguments, output=output, place=game.place)
                label = label if ending == "pdf" else label._replace(about="PNG")
                self._add(job, label, files, [game], callers, lacks)

        add("screen", _("Screen"), _("For the game master"), screen, [game], party)
        if party and "tents" in self.asked:
            add("tents", _("Name tents"), _("To fold"), tents, party)

    def _pack(self, files: list[CharacterFile], games: list[Game]) -> None:
        plan, files = self._planner("pack"), [file for file in files if everything_in(file)]
        if wanted := orders(self.home, files, self.flags):
            output, place = (
                plan.path(plan.folder(None) / "pack"),
                Place(shown(self.home / SETTINGS)),
            )
            job = plan.job(whole_pack, wanted, output=output, place=place, alone=True)
            label = Label(
                _("Pack"), _("One two-sided job"), _("Everything for the table"), kind="pack"
            )
            label = _label(games[0], "pack", *label[:2]) if len(games) == 1 else label
            self._add(
                job, label, files, games, [], [f for f in self.files if f.path in self.broken]
            )
            self.items[-1].inputs.append(self.home / SETTINGS)  # each part has its own

    def _of_game(self, game: Game) -> None:
        folder, plan = self.sheets.folder(game), self._planner("sheet", format="pdf")
        job = plan.job(blank_sheet, game, output=folder / "blank-sheet.pdf", place=game.place)
        label = _label(game, "blank", _("Blank sheet"), _("With the creation rules"))
        self._add(job, label, [], [game], self._callers(game))
        self._book(game, folder, _label(game, "", _("Rules"), ""), self._callers(game))

    def _callers(self, game: Game) -> list[Path]:
        return [game.folder, *(file.path for file in self.files if game in file.games)]

    def _plain_book(self, source: Path) -> None:
        confine(source, self.home, Place(shown(source)))
        title = to_title(source.name.replace("-", " "))
        label = Label(title, group=_("Books"))
        self._book(Path(shown(source)), self.sheets.book_folder(source), label, [source])

    def _book(self, source: Game | Path, folder: Path, label: Label, sources: list[Path]) -> None:
        flags = dict(self.flags)
        if paper := flags.pop("paper", None):  # the campaign's paper, of which a book gets half
            flags["paper"] = self.asked.get("booklet", {}).get("paper") or HALVES.get(paper, paper)
        plan, site = Planner(self.home, "booklet", flags), folder / "rules"
        place = source.place if isinstance(source, Game) else Place(str(source))
        chapters = (
            [file for file in walk(sources[0]) if file.suffix == ".md"]
            if sources[0].is_dir()
            else sources[:1]
        )
        is_long = sum(file.stat().st_size for file in chapters if file.exists()) > _LONG_BOOK

        def add(kind: str, about: str, output: Path, draw: Draw = publish_as) -> None:
            to = output if draw is publish_as else output.parent
            job = plan.job(draw, source, None, to, output=output, place=place, alone=is_long)
            self._add(job, label._replace(kind=kind, about=about), [], [], sources)
            self.items[-1].inputs.append(sources[0])

        add("site", _("Web site"), site / "index.html")
        if plan.settings.pdf:
            add("book", _("Booklet"), folder / "rules.pdf")
            add("downloads", "", site / "rules.pdf", downloads)
        if (ending := plan.settings.format) != "pdf":
            add(ending, ending.upper(), folder / f"rules.{ending}")


def _one_language(games: list[Game]) -> str:
    languages = {game.language for game in games}
    return languages.pop() if len(languages) == 1 else "en"


def _label(game: Game | None, kind: str, title: str, about: str) -> Label:
    if not game:
        return Label(title, about, _("For any game"), kind=kind)
    return Label(title, about, game.name, game.tagline, game.accent or "", kind)
