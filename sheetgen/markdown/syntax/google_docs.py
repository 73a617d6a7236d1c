"""Markdown as Google Docs exports it: ids of any letters, bold headings, and its own contents."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import markup, start_tag
from sheetgen.markdown.syntax.line_marks import CONTENTS_MARK

_HEADING_ID = re.compile(r"\{#([^\s{}]+)\}$")
_ALL_BOLD = re.compile(r"\*\*([^*]+)\*\*")
# A link to a heading, whose words end in a tab and the page number that it had.
_CONTENTS_LINE = re.compile(r"\**\[[^\t\n]*\t[0-9ivxlc]+\**\]\(#\S*\)\**")


def headings_and_contents(state: StateCore) -> None:
    """Clean each heading of its id and its bold, and mark the lines of the old contents."""
    tokens = list[Token]()
    for token in state.tokens:
        parent = tokens[-1].type if token.type == "inline" else ""
        if parent == "heading_open":
            tokens += _cleaned_heading(token)
        elif parent == "paragraph_open" and _is_contents(token.content):
            tokens.append(markup(f"</p>{CONTENTS_MARK}<p>"))
        else:
            tokens.append(token)
    state.tokens = tokens


def _cleaned_heading(text: Token) -> list[Token]:
    """Return a heading's words, and an anchor for its id if it has one."""
    tokens = [text]
    if found := _HEADING_ID.search(text.content):
        text.content = text.content[: found.start()].rstrip()
        tokens.append(markup(start_tag("a", id=found[1]) + "</a>"))
    if found := _ALL_BOLD.fullmatch(text.content):
        text.content = found[1]
    return tokens


def _is_contents(paragraph: str) -> bool:
    """Say whether each line of a paragraph is a line of the old contents."""
    if "\t" not in paragraph:
        return False
    return all(_CONTENTS_LINE.fullmatch(line.strip()) for line in paragraph.split("\n"))
