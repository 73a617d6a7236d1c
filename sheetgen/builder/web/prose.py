"""Turns a game's own Markdown into what the page draws. The parser can't run in a browser."""

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sheetgen.builder.engine.widgets import Prose
from sheetgen.game.game import Game
from sheetgen.game.play import Reminder
from sheetgen.problems import Report

if TYPE_CHECKING:
    from sheetgen.markdown.elements import Element

_MARKUP = re.compile(r"[*_`\[<\\&\n]|\{\{")  # text with none of these reads the same as Markdown


@lru_cache(maxsize=2_000)
def game_prose(game: Game, text: str) -> Prose:
    """Return one of a game's texts with its emphasis, and with any of its numbers filled in."""
    if not _MARKUP.search(text):
        return str(text)
    from lxml.html import fragment_fromstring

    from sheetgen.documents.prose import game_text

    html = game_text(game, text, game.place, Report())
    return _pieces(fragment_fromstring(str(html), create_parent="div"))


def all_prose(game: Game) -> dict[str, Prose]:
    """Return each of a game's texts that has any markup, by its source."""
    texts = (text for text in _texts(game, set()) if _MARKUP.search(text))
    return {text: game_prose(game, text) for text in texts}


def _pieces(element: "Element") -> list[Any]:
    """Return an element's content. Line ends are only spaces, as they are in HTML."""
    pieces: list[Any] = [element.text]
    for child in element:
        pieces += [{"tag": child.tag, "children": _pieces(child)}, child.tail]
    return [p.replace("\n", " ") if isinstance(p, str) else p for p in pieces if p and p != "\n"]


def _texts(value: object, seen: set[int]) -> Iterator[str]:
    """Yield every `about` within a record of a game, and each reminder that a sheet shows."""
    if id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, Reminder):
        yield from [value.text.text] if "sheet" in value.on else []
    elif isinstance(value, dict):
        for inner in value.values():
            yield from _texts(inner, seen)
    elif type(value) is tuple:
        for inner in value:
            yield from _texts(inner, seen)
    elif is_dataclass(value):
        yield getattr(value, "about", "")
        for field in fields(value):
            yield from _texts(getattr(value, field.name), seen)
