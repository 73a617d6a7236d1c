"""Parses styles and loads their fonts. Both are slow, so both are kept for the next document."""

import atexit
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakSet

from weasyprint import CSS
from weasyprint.text.fonts import FontConfiguration

from sheetgen.problems import Place
from sheetgen.render import css
from sheetgen.render.context import Context
from sheetgen.render.styles import Style
from sheetgen.render.weasy.listening import Fetcher, listening
from sheetgen.render.weasy.simplifying import inline_families, simplified

_FONT_SETS: WeakSet[Any] = WeakSet()


class ParsedStyles(NamedTuple):
    """All of a document's styles, as WeasyPrint takes them."""

    fonts: Any  # a FontConfiguration
    sheets: list[Any]
    fetchers: list[Fetcher]  # with their problems, and the files that they used


class _ParsedSheet(NamedTuple):
    sheet: Any
    fetcher: Fetcher


class _StyleCache:
    """Stylesheets that have been parsed, and the set of fonts that they have loaded."""

    def __init__(self) -> None:
        self.fonts = FontConfiguration()
        self._sheets: dict[Style, _ParsedSheet] = {}
        _FONT_SETS.add(self.fonts)

    def parse(self, context: Context, style: Style) -> _ParsedSheet:
        """Parse a stylesheet and load its fonts, unless that has been done."""
        if style not in self._sheets:
            with listening(context, Place(style.file)) as fetcher:
                sheet = CSS(
                    string=style.text,
                    base_url=style.url,
                    url_fetcher=fetcher,
                    font_config=self.fonts,
                )
            self._sheets[style] = _ParsedSheet(sheet, fetcher)
        return self._sheets[style]


@lru_cache(maxsize=1)
def _cache_for(_owner: object) -> _StyleCache:
    """Return the same cache for as long as the owner is the same."""
    return _StyleCache()


@atexit.register
def _remove_copies_of_fonts() -> None:
    """Delete WeasyPrint's temporary fonts. Its own way needs a garbage collection at the end."""
    for fonts in _FONT_SETS:
        fonts.__del__()


def parse_styles(context: Context, styles: list[Style], html: str) -> ParsedStyles:
    """Parse the stylesheets for a page of HTML, and load the fonts that it may use."""
    # A user's style that draws on other files is parsed for each document: they may have changed.
    uses_own_files = any(css.has_links(style.text) for style in styles if not style.bundled)
    cache = _cache_for(context if uses_own_files else None)
    found = ParsedStyles(cache.fonts, [], [])
    texts = simplified(tuple(style.text for style in styles), inline_families(html))
    for style, (faces, rules) in zip(styles, texts, strict=True):
        # Parsing a face loads it. It isn't listed, as each sheet is matched against every element.
        for face in faces:
            found.fetchers.append(cache.parse(context, style._replace(text=face)).fetcher)
        if rules:
            sheet, fetcher = cache.parse(context, style._replace(text=rules))
            found.sheets.append(sheet)
            found.fetchers.append(fetcher)
    return found
