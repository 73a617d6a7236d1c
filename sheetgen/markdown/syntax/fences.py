"""Fences that hold something other than code: stat blocks, side notes and plugins' queries."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import TextReading, inline, line_of, markup, reading_of, start_tag
from sheetgen.markdown.syntax.boxes import box_tags

_OBSIDIAN_QUERIES = ("dataview", "dataviewjs", "query", "leaflet", "base")
_BOX_SETTINGS = re.compile(r"(?:(?:title|collapse|icon|color):.*\n)*")


def fences(state: StateCore) -> None:
    """Replace each fence that isn't code with what it stands for."""
    reading, tokens = reading_of(state.env), list[Token]()
    for token in state.tokens:
        kind = token.info.strip().partition(" ")[0] if token.type == "fence" else ""
        if not kind:
            tokens.append(token)
        elif kind == "statblock":
            with reading.report.catching():
                tokens += _stat_block(token, reading)
        elif kind.startswith("ad-") or kind == "admonish":
            tokens += _side_note(token, state)
        elif kind in _OBSIDIAN_QUERIES:
            message = f"Only Obsidian can fill in this {kind} block, so it is left out."
            reading.warn(line_of(token), message)
        elif kind != "column-settings":
            tokens.append(token)
    state.tokens = tokens


def _stat_block(fence: Token, reading: TextReading) -> list[Token]:
    """Return a stat block's tokens; or a mark for the book to fill in, if it extends another."""
    from sheetgen.markdown import stat_block_keys

    line = line_of(fence)
    keys = stat_block_keys.read_keys(fence.content, reading.place(line + 1))
    if stat_block_keys.bases_of(keys):
        return [markup(f"<p>{start_tag('span', data_creature=fence.content)}</span></p>", line)]
    pieces = stat_block_keys.block_of(keys).pieces()
    return [markup(piece.text) if piece.is_html else inline(piece.text, line) for piece in pieces]


def _side_note(fence: Token, state: StateCore) -> list[Token]:
    """Read Obsidian's ```ad-note, with its settings on top, or mdBook's ```admonish note."""
    name, _, options = fence.info.strip().partition(" ")
    body = _BOX_SETTINGS.sub("", fence.content, count=1)
    settings = fence.content.removesuffix(body)
    title = re.search(r'title(?:: *|=")([^"\n]*)', f"{options}\n{settings}")
    kind = re.sub(r"\w+=.*| .*", "", options) if name == "admonish" else name.removeprefix("ad-")
    tags = box_tags(kind or "note", title[1] if title else "", line_of(fence))
    inner = state.md.block.parse(body, state.md, state.env, []) or []
    first_line = line_of(fence) + 1 + settings.count("\n")
    for token in inner:
        if token.map:
            token.map = [first_line + line for line in token.map]
    return [*tags.start, *inner, markup(tags.end)]
