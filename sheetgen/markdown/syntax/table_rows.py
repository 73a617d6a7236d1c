"""What markdown-it's tables would lose: rows with no head, and cells beyond the head's."""

import re

from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import inline, line_of, markup, reading_of

_ROW = re.compile(r"\|.*\|.*\|")


def headless_tables(state: StateCore) -> None:
    """Turn a paragraph whose every line is a row into a table, as Jekyll does."""
    tokens = list[Token]()
    for token in state.tokens:
        may_be_rows = token.type == "inline" and token.content[:1] == "|" and tokens[-1].tag == "p"
        rows = [line.strip() for line in token.content.split("\n")] if may_be_rows else []
        if len(rows) < 2 or not all(map(_ROW.fullmatch, rows)):
            tokens.append(token)
            continue
        tokens.append(markup("</p><table>"))
        for line, row in enumerate(rows, line_of(token)):
            tokens.append(markup("<tr>"))
            for cell in escapedSplit(row[1:-1]):
                tokens += [markup("<td>"), inline(cell.strip(), line)]
        tokens.append(markup("</table><p>"))
    state.tokens = tokens


def whole_rows(state: StateCore) -> None:
    """Give each row of a table its line, and the cells beyond its head's, which GitHub drops."""
    if "|" not in state.src:
        return
    lines, reading = state.src.split("\n"), reading_of(state.env)
    tokens, line, cells = list[Token](), 0, 0
    for token in state.tokens:
        if token.type == "tr_open":
            line, cells = line_of(token), 0
            token.attrs = {"data-line": reading.start.line + line}
        elif token.type in ("td_open", "th_open"):
            cells += 1
        elif token.type == "tr_close":
            row = lines[line].lstrip("> \t").strip().removeprefix("|").removesuffix("|")
            extras = escapedSplit(row)[cells:] if row.count("|") >= cells else []
            for extra in filter(str.strip, extras):
                tokens += [markup("<td>"), inline(extra.strip(), line), markup("</td>")]
        tokens.append(token)
    state.tokens = tokens
