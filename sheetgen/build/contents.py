"""What goes into build/, in the order that it is made: what is quick and often edited first."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sheetgen.build.encounters import encounters_in
from sheetgen.build.jobs import Draw, Job
from sheetgen.build.manifest import Caption
from sheetgen.build.packing import orders, whole_pack
from sheetgen.build.planner import Planner, everything_in, title_of
from sheetgen.disk.campaign import GAME_FILE, TRANSLATIONS, books_in, games_in, walk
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
from sheetgen.load.game.translations import table_language
from sheetgen.load.settings import Settings, read_settings
from sheetgen.load.sizes import HALVES
from sheetgen.names import to_title
from sheetgen.problems import Place, Report, has_errors
from sheetgen.render.context import Context

_FILES_OF_A_GAME = (GAME_FILE, "style.css", TRANSLATIONS)  # all but its chapters
_LONG_BOOK = 60_000  # bytes of Markdown, past which its chapters are shared among the cores


class WantedDocument(NamedTuple):
    """A document that the campaign calls for, whether or not it has been made."""

    job: Job
    caption: Caption
    inputs: list[Path]  # the files and folders whose contents its job is given
    sources: list[Path]  # those that call for it
    lacks: Sequence[CharacterFile] = ()  # broken files that belong in it, or may

    @property
    def is_book(self) -> bool:
        return self.job.draw in (publish_as, downloads)


class Contents:
    """Reads a campaign, and lists the documents that it calls for."""

    def __init__(self, home: Path, flags: dict[str, Any]) -> None:
        self.home, self.flags, self.report = home, flags, Report()
        self.documents: list[WantedDocument] = []
        self.broken: list[Path] = []  # the files and games that have errors
        self.is_incomplete = True  # until all that is called for has been listed
        self.context = Context(home=home, settings=Settings(), place=Place("build/index.html"))
        with self.report.catching():
            self.settings_file = read_settings(home)
            self.plan = self._planner("sheet")
            with table_language(self.plan.settings.language):
                self._list_everything()

    def _list_everything(self) -> None:
        """Fill in `documents`. A part that fails doesn't stop the others."""
        people = self.home / "characters"
        self.files = self.plan.read_all([Path(shown(people))] if people.is_dir() else [])
        self.report += self.plan.report
        self.broken += [file.path for file in self.files if has_errors(file.problems)]
        games = self._games()
        language = self.plan.settings.language or _language_of(games)
        self.context = self.context.set(language=language, labels=self.plan.settings.labels)
        problems_before = len(self.report)
        with self.context.speaking():
            for add_part in self._parts(games):
                with self.report.catching():
                    add_part()
        self.is_incomplete = len(self.report) > problems_before

    def _parts(self, games: list[Game]) -> Iterator[Callable[[], None]]:
        """Yield the functions that add each part of the build, in order."""
        usable = [file for file in self.files if set(file.games) <= set(games)]
        yield partial(self._add_sheets, [file for file in usable if not file.is_deck])
        yield partial(self._add_decks, [file for file in usable if file.is_deck])
        for game in games:
            yield partial(self._add_screen_and_tents, game)
            yield partial(self._add_blank_sheet_and_rules, game)
        for source in books_in(self.home / "content"):
            yield partial(self._add_plain_book, source)
        if "pack" in self.settings_file.tables:
            yield partial(self._add_pack, usable, games)

    def _planner(self, kind: str, **flags: Any) -> Planner:
        return Planner(self.home, kind, self.flags | flags)

    def _editions(self, kind: str, **flags: Any) -> list[Planner]:
        """Return a planner for the players' edition, and for the game master's if it is asked for.

        So asking for the one never removes or outdates the other.
        """
        for_players = self._planner(kind, **flags, gm=False)
        as_asked = self._planner(kind, **flags)
        return [for_players, as_asked] if as_asked.settings.gm else [for_players]

    def _games(self) -> list[Game]:
        """Return the games that the campaign uses or defines, and that can be read."""
        games = [game for file in self.files for game in file.games]
        for folder in games_in(self.home / "content"):
            self.broken.append(folder)  # until it has been read
            with self.report.catching():
                games.append(read_game(folder))
                self.broken.pop()
        by_folder: dict[str, Game] = {}
        for game in games:
            twin = by_folder.setdefault(self.plan.folder(game).name.casefold(), game)
            if twin is not game:
                message = f"{twin.place.file} has this id too, so both would print to one folder."
                self.report.error(game.place, f"{message} Rename one.")
                self.broken += [file.path for file in self.files if game in file.games]
        return sorted(by_folder.values(), key=lambda game: game.id)

    def _add(
        self,
        job: Job,
        caption: Caption,
        *,
        files: Sequence[CharacterFile] = (),
        games: Sequence[Game] = (),
        inputs: Sequence[Path] = (),
        sources: Sequence[Path] = (),
        lacks: Sequence[CharacterFile] = (),
    ) -> None:
        """Add a document. Its `files` are both inputs and sources, and its `games` are inputs."""
        paths = [file.path.absolute() for file in files]
        rules = [game.folder / name for game in games for name in _FILES_OF_A_GAME]
        if job.output.suffix == ".pdf" and caption.kind != "downloads":
            inner = job.output.relative_to(job.folder).with_suffix(".jpg")
            job = job._replace(preview=job.folder / "previews" / inner)
        if job.settings.gm:
            caption = caption._replace(about=f"{caption.about} · {_('Game master only')}")
        wanted = WantedDocument(job, caption, [*paths, *rules, *inputs], [*paths, *sources], lacks)
        self.documents.append(wanted)

    def _add_sheets(self, files: list[CharacterFile]) -> None:
        """Add a PDF for each file of characters, in each edition."""
        for plan in self._editions("sheet", format="pdf"):
            for job, file, game in plan.one_each(sheets, files):
                count = len(file.sheets)
                if count == 1:
                    title, about = file.sheets[0].character.name, _("Character sheet")
                else:
                    title = title_of(file)
                    about = ngettext("{count} character sheet", "{count} character sheets", count)
                caption = _caption(game, "sheet", title, about)
                self._add(job, caption, files=[file], games=file.games)
        self._add_pictures("sheet", sheets, files)

    def _add_decks(self, files: list[CharacterFile]) -> None:
        """Add a PDF for each file of NPCs or cards, in each edition."""
        for plan in self._editions("cards", format="pdf"):
            for job, file, game in plan.one_each(deck, files):
                about = ngettext("{count} card", "{count} cards", count_of(everything_in(file)))
                caption = _caption(game, "cards", title_of(file), about)
                self._add(job, caption, files=[file], games=file.games)
        self._add_pictures("cards", singles, files)

    def _add_pictures(self, kind: str, draw: Draw, files: list[CharacterFile]) -> None:
        """Add each file's pages as pictures, if the settings for this kind ask for them."""
        for plan in self._editions(kind):
            if plan.settings.format == "png":
                for job, file, game in plan.one_each(draw, files):
                    caption = _caption(game, "pictures", title_of(file), "PNG")
                    self._add(job, caption, files=[file], games=file.games)

    def _add_screen_and_tents(self, game: Game) -> None:
        """Add the documents that show a game's whole party, and on the screen its foes."""
        # A file that names no game, since it can't be read, may be of this one.
        its_files = [file for file in self.files if game in file.games or not file.games]
        people = [file for file in its_files if not file.is_deck]
        party = [stats for file in people for stats in file.sheets if stats.game is game]
        fights = [file for file in its_files if encounters_in([file])]

        def add(kind: str, caption: Caption, draw: Draw, *arguments: Any) -> None:
            """Add one of the two as a PDF, and as pictures if its settings ask for them."""
            shown_files = [file for file in people if file.sheets]
            lacks = [file for file in people if file.path in self.broken]
            if kind == "screen":
                shown_files += fights
                lacks += [f for f in its_files if f.is_deck and f.path in self.broken and f.games]
            sources = [game.folder] if shown_files else self._sources_of(game)
            for ending in dict.fromkeys(["pdf", self._planner(kind).settings.format]):
                # The screen is the game master's already, and a tent has no room for secrets.
                plan = self._planner(kind, format=ending, gm=False)
                output = plan.path(plan.folder(game) / kind)
                self._add(
                    plan.job(draw, *arguments, output=output, place=game.place),
                    caption if ending == "pdf" else caption._replace(about="PNG"),
                    files=shown_files,
                    games=[game],
                    sources=sources,
                    lacks=lacks,
                )

        caption = _caption(game, "screen", _("Screen"), _("For the game master"))
        add("screen", caption, screen, [game], party, encounters_in(fights))
        if party and "tents" in self.settings_file.tables:
            add("tents", _caption(game, "tents", _("Name tents"), _("To fold")), tents, party)

    def _add_pack(self, files: list[CharacterFile], games: list[Game]) -> None:
        """Add the pack, which is under its game's heading if the campaign has only one."""
        files = [file for file in files if everything_in(file)]
        lacks = [file for file in self.files if file.path in self.broken]
        caption = _caption(games[0] if games else None, "pack", _("Pack"), _("For the copy shop"))
        if len(games) != 1:
            caption = caption._replace(group=_("Everything for the table"), tagline="", accent="")
        settings = self.home / SETTINGS  # an input, since each part has its own
        for plan in self._editions("pack"):
            if parts := orders(self.home, files, self.flags | {"gm": plan.settings.gm}):
                output, place = plan.path(plan.folder(None) / "pack"), Place(shown(settings))
                job = plan.job(whole_pack, parts, output=output, place=place, alone=True)
                self._add(job, caption, files=files, games=games, inputs=[settings], lacks=lacks)

    def _add_blank_sheet_and_rules(self, game: Game) -> None:
        plan, sources = self._planner("sheet", format="pdf", gm=False), self._sources_of(game)
        folder = plan.folder(game)
        job = plan.job(blank_sheet, game, output=folder / "blank-sheet.pdf", place=game.place)
        caption = _caption(game, "blank", _("Blank sheet"), _("With the creation rules"))
        self._add(job, caption, games=[game], sources=sources)
        for plan in self._editions("booklet", **self._paper_for_books()):
            self._add_book(plan, game, folder, _caption(game, "", _("Rules"), ""), sources)

    def _sources_of(self, game: Game) -> list[Path]:
        """Return what calls for a game's own documents: its folder, and the files that use it."""
        return [game.folder, *(file.path for file in self.files if game in file.games)]

    def _add_plain_book(self, source: Path) -> None:
        """Add a book that is no game's."""
        confine(source, self.home, Place(shown(source)))
        caption = Caption(to_title(source.name.replace("-", " ")), group=_("Books"))
        folder = self.plan.book_folder(source)
        for plan in self._editions("booklet", **self._paper_for_books()):
            self._add_book(plan, Path(shown(source)), folder, caption, [source])

    def _paper_for_books(self) -> dict[str, str]:
        """Return the flag that books get for --paper: half of it, unless they have their own."""
        if not (paper := self.flags.get("paper")):
            return {}
        own = self.settings_file.tables.get("booklet", {}).get("paper")
        return {"paper": own or HALVES.get(paper, paper)}

    def _add_book(
        self, plan: Planner, book: Game | Path, folder: Path, caption: Caption, sources: list[Path]
    ) -> None:
        """Add a book in each form that the settings ask for. Its text is in the first source."""
        text, rules = sources[0], plan.edition(folder / "rules")
        place = book.place if isinstance(book, Game) else Place(str(book))
        is_long = _bytes_of_markdown(text) > _LONG_BOOK

        def add(kind: str, about: str, output: Path, draw: Draw = publish_as) -> None:
            target = output if draw is publish_as else output.parent
            job = plan.job(draw, book, None, target, output=output, place=place, alone=is_long)
            self._add(job, caption._replace(kind=kind, about=about), inputs=[text], sources=sources)

        add("site", _("Web site"), rules / "index.html")
        if plan.settings.pdf:
            add("book", _("Booklet"), rules.with_suffix(".pdf"))
            add("downloads", "", rules / "rules.pdf", downloads)
        ending = plan.settings.format
        if ending != "pdf":
            add(ending, ending.upper(), rules.with_suffix(f".{ending}"))


def _bytes_of_markdown(source: Path) -> int:
    chapters = [f for f in walk(source) if f.suffix == ".md"] if source.is_dir() else [source]
    return sum(file.stat().st_size for file in chapters if file.exists())


def _language_of(games: list[Game]) -> str:
    """Return the language that all the games are in, or else English."""
    languages = {game.language for game in games}
    return languages.pop() if len(languages) == 1 else "en"


def _caption(game: Game | None, kind: str, title: str, about: str) -> Caption:
    if not game:
        return Caption(title, about, _("For any game"), kind=kind)
    return Caption(title, about, game.name, game.tagline, game.accent or "", kind)
