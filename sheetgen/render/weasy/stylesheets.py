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

_FONT_SETS: WeakSet[Any] = WeakSet()


class Parsed(NamedTuple):
    fonts: Any
    sheets: list[Any]
    fetchers: list[Fetcher]  # with their problems, and the files that they used


@lru_cache(maxsize=1)
def _kept(_owner: object) -> tuple[Any, dict[Style, tuple[Any, Fetcher]]]:
    _FONT_SETS.add(fonts := FontConfiguration())
    return fonts, {}


@atexit.register
def _remove_copies_of_fonts() -> None:
    """WeasyPrint leaves that to the garbage collector, which doesn't run as sheetgen ends."""
    for fonts in _FONT_SETS:
        fonts.__del__()


def parsed(context: Context, styles: list[Style], html: str) -> Parsed:
    # A user's style that draws on other files is parsed for each document: they may have changed.
    linking = any(css.has_links(style.text) for style in styles if not style.bundled)
    fonts, known = _kept(context if linking else None)
    found = Parsed(fonts, [], [])
    texts = css.simplified(tuple(style.text for style in styles), css.inline_families(html))
    for style, (faces, rules) in zip(styles, texts, strict=True):
        for text in filter(None, (*faces, rules)):
            if (piece := style._replace(text=text)) not in known:
                with listening(context, Place(style.file)) as fetcher:
                    sheet = CSS(
                        string=text, base_url=style.url, url_fetcher=fetcher, font_config=fonts
                    )
                known[piece] = sheet, fetcher
            found.fetchers.append(known[piece][1])
        if rules:  # each sheet is matched against every element, even one that has only fonts
            found.sheets.append(known[piece][0])
    return found
