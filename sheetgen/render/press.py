"""One document's way to the page: its settings, templates, styles and problems."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pydyf

from sheetgen.disk.paths import BUNDLED_TEMPLATES, confine, shown
from sheetgen.disk.reading import read_text
from sheetgen.game.game import Game
from sheetgen.load.settings import Settings
from sheetgen.problems import Phrase, Place, Report
from sheetgen.render.assets import BASE_URL, Assets
from sheetgen.render.pango import loading_pango
from sheetgen.render.templating import Sandbox
from sheetgen.render.weasy.joining import Joiner

PAPERS = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "a5": (148, 210),
    "half-letter": (139.7, 215.9),
}
Page = Any  # WeasyPrint's
Finisher = Callable[[pydyf.PDF], None]


class Style(NamedTuple):
    text: str
    url: str
    file: str
    bundled: bool = False


class Press:
    def __init__(self, home: Path, settings: Settings, place: Place) -> None:
        self.settings, self.place = settings, place  # the place is for problems that have no other
        self.report = Report()
        self.assets = Assets(home, grey=settings.ink_saver)
        self.templates = Sandbox(self.assets)
        self.phrases: set[Phrase] = set()  # the users' text that is being printed
        self.own_style = ""  # the user's last, to blame for a fault that has no line
        self._styles: dict[str, list[Style]] = {}

    @property
    def problems(self) -> Report:
        return self.report.as_draft() if self.settings.draft else self.report

    def html(self, template: str, **values: Any) -> str:
        return self.templates.render(template, {"settings": self.settings, **values})

    def styles(self, names: Sequence[str], game: Game | None, accent: str = "") -> list[Style]:
        """In order, so that a game overrides the bundled styles and a user overrides both."""
        styles = [style for name in names for style in self._style(name)]
        colours = {"accent": game.accent if game else accent}
        if game:
            colours |= {
                f"pool-{n}": game.pools[k].colour or "" for k, n in game.pool_numbers.items()
            }
        rules = "; ".join(f"--{name}: {colour}" for name, colour in colours.items() if colour)
        styles.append(Style(f":root {{ {rules} }}", BASE_URL, self.place.file))
        if game and (own := game.folder / "style.css").is_file():
            text = read_text(confine(own, game.folder, Place(shown(own))), shown(own))
            styles.append(Style(text, self.assets.url(own, game.folder), shown(own)))
        return styles + self._style("theme.css")

    def _style(self, name: str) -> list[Style]:
        if name not in self._styles and (path := self.assets.template(name)):
            text, bundled = read_text(path, shown(path)), path.is_relative_to(BUNDLED_TEMPLATES)
            self.own_style = self.own_style if bundled else shown(path)
            self._styles[name] = [Style(text, BASE_URL + name, shown(path), bundled)]
        return self._styles.get(name, [])

    def lay_out(
        self,
        kind: str,
        game: Game | None,
        size: tuple[float, float],
        accent: str = "",
        **values: Any,
    ) -> list[Page]:
        """The pages of `kind`.html in the style of `kind`.css, at a size in millimetres."""
        self.phrases.update(game.phrases if game else ())
        names = ["fonts.css", "base.css", f"{kind}.css"]
        if kind == "book":
            names.append("book-fonts.css")
        if kind == "sheet" and self.settings.large_print:
            names.append("large-print.css")
        styles = self.styles(names, game, accent)
        styles += self._style("ink-saver.css") if self.settings.ink_saver else []
        values = {"language": game.language if game else "en", "game": game, "size": size, **values}
        html = self.html(f"{values.pop('template', kind)}.html", **values)
        with loading_pango():
            from sheetgen.render.weasy import pdf
        return pdf.lay_out(self, html, styles)

    def bind(self, title: str, pages: list[Page], finisher: Finisher | None = None) -> bytes:
        return self.write(title, pages, finisher).finished()

    def write(self, title: str, pages: list[Page], finisher: Finisher | None) -> Joiner:
        """A PDF that is still open, so that it can be joined to others."""
        with loading_pango():
            from sheetgen.render.weasy import pdf
        return pdf.write(self, title, pages, finisher)
