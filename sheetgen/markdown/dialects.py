"""What GitHub, Obsidian, Jekyll and Docsify add to Markdown, as steps for markdown-it."""

import re
from collections.abc import Iterator

from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.inline import rewritten

_CALLOUT = re.compile(r"\[!([\w-]+)\][-+]?[ \t]*(.*)\n?")


def rewrite_text(state: StateCore) -> None:
    for token in (token for token in state.tokens if token.type == "inline"):
        token.content = rewritten(token.content)


def drop_contents_marker(state: StateCore) -> None:
    """Kramdown's `- TOC` + `{:toc}` and its kin ask for the contents, which every book gets."""
    for token in (token for token in state.tokens if token.type == "inline"):
        if re.fullmatch(r"(?i).{0,100}\n *\{: *toc[^{}]*\}|\[\[?_?toc_?\]\]?", token.content):
            token.content = ""


def callouts(state: StateCore) -> None:
    """`> [!NOTE] Title`, and Docsify's `!>` and `?>`, become quotations with a class."""
    state.tokens = list(_with_callouts(state.tokens))


def _with_callouts(tokens: list[Token]) -> Iterator[Token]:
    closing = -1
    for index, token in enumerate(tokens):
        text = tokens[index + 1] if token.type == "paragraph_open" else None
        in_quote = index > 0 and tokens[index - 1].type == "blockquote_open"
        if text and in_quote and (found := _CALLOUT.match(text.content)):
            kind, text.content = found[1].lower(), text.content[found.end() :]
            tokens[index - 1].attrSet("class", "example" if kind == "example" else "note")
            yield _html('<p class="label">')
            yield Token(
                "inline", "", 0, map=text.map, content=found[2] or kind.title(), children=[]
            )
            yield _html("</p>")
        elif text and text.content.startswith(("!> ", "?> ")):
            text.content, closing = text.content[3:], index + 2
            yield _html('<blockquote class="note">')
        yield token
        if index == closing:
            yield _html("</blockquote>")


def _html(text: str) -> Token:
    return Token("html_block", "", 0, content=text)


def keep_extra_cells(state: StateCore) -> None:
    """GitHub drops the cells that a row has beyond its header's."""
    lines, tokens, row, cells = state.src.split("\n"), [], None, 0
    for token in state.tokens:
        if token.type == "tr_open":
            row, cells = token.map, 0
        cells += token.type in ("td_open", "th_open")
        if token.type == "tr_close" and row:
            line = lines[row[0]].lstrip("> \t").strip().removeprefix("|")
            for extra in filter(str.strip, escapedSplit(line)[cells:]):
                text = Token("inline", "", 0, map=row, content=extra.strip(), children=[])
                tokens += [Token("td_open", "td", 1), text, Token("td_close", "td", -1)]
        tokens.append(token)
    state.tokens = tokens


def note_lines(state: StateCore) -> None:
    """Let links and images remember their line, for messages."""
    line = 1
    for token in state.tokens:
        line = token.map[0] + 1 if token.map else line
        for child in token.children or [token]:
            if child.type in ("link_open", "image"):
                child.attrSet("data-line", str(line))
            child.meta["line"] = line
            line += child.type in ("softbreak", "hardbreak")
