"""The Homebrewery's tables, whose heads may have several rows and whose cells may span."""

import re
from dataclasses import dataclass

from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit

from sheetgen.markdown.reading import inline, line_text, markup

_RULE_CELL = re.compile(r"\s*(:?)-+(?: *[0-9]{1,3}% *-+)?(:?)\s*")  # it may give a width
_ALIGNMENTS = {(":", ""): "left", ("", ":"): "right", (":", ":"): "center"}
_MOST_HEAD_ROWS = 5  # which also keeps the search for the rule under them short


@dataclass
class _SpanningCell:
    text: str
    column: int
    across: int = 1
    down: int = 1


def spanning_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a table. In it, `||` widens the cell before, and a last `^` joins the cell above."""
    rule_line = _rule_line(state, start, end)
    if rule_line is None or state.is_code_block(start):
        return False
    if silent:
        return True
    last = rule_line + 1
    while last < end and "|" in line_text(state, last):
        last += 1
    rules = filter(None, map(_RULE_CELL.fullmatch, _cell_texts(state, rule_line)))
    alignments = {column: _ALIGNMENTS.get((rule[1], rule[2])) for column, rule in enumerate(rules)}
    state.tokens.append(markup("<table>"))
    for tag, lines in (("th", range(start, rule_line)), ("td", range(rule_line + 1, last))):
        for line, row in zip(lines, _rows(state, lines), strict=True):
            state.tokens.append(markup('<tr data-line="">', line))
            for cell in row:
                opening = _cell_tag(tag, cell, alignments.get(cell.column))
                state.tokens += [markup(opening), inline(cell.text, line), markup(f"</{tag}>")]
    state.tokens.append(markup("</table>"))
    state.line = last
    return True


def _cell_texts(state: StateBlock, line: int) -> list[str]:
    return escapedSplit(line_text(state, line).removeprefix("|").removesuffix("|"))


def _rule_line(state: StateBlock, start: int, end: int) -> int | None:
    """Find the line of dashes under a table's head, if a table starts here."""
    for line in range(start, min(end, start + _MOST_HEAD_ROWS + 1)):
        if "|" not in line_text(state, line):
            return None
        if line > start and all(map(_RULE_CELL.fullmatch, _cell_texts(state, line))):
            return line
    return None


def _rows(state: StateBlock, lines: range) -> list[list[_SpanningCell]]:
    """Read the rows of a head or a body. Each has the cells that start in it."""
    rows = []
    above: dict[int, _SpanningCell] = {}  # the last cell to start in each column
    for line in lines:
        cells: list[_SpanningCell] = []
        for column, text in enumerate(_cell_texts(state, line)):
            if cells and not text:
                cells[-1].across += 1
            else:
                cells.append(_SpanningCell(text.strip(), column))
        row = []
        for cell in cells:
            upper = above.get(cell.column)
            # A pair of ^ is a superscript, so only an odd one at the end asks to join.
            asks_to_join = cell.text.endswith("^") and cell.text.count("^") % 2 == 1
            if asks_to_join and upper and upper.across == cell.across:
                upper.text = f"{upper.text} {cell.text[:-1]}".strip()
                upper.down += 1
            else:
                above[cell.column] = cell
                row.append(cell)
        rows.append(row)
    return rows


def _cell_tag(tag: str, cell: _SpanningCell, alignment: str | None) -> str:
    """Write a cell's start tag."""
    across = f' colspan="{cell.across}"' if cell.across > 1 else ""
    down = f' rowspan="{cell.down}"' if cell.down > 1 else ""
    style = f' style="text-align:{alignment}"' if alignment else ""
    return f"<{tag}{across}{down}{style}>"
