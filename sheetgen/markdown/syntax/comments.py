"""Leaves out comments. They are private, and one may start or end in the middle of any block."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import Reading, reading_of

_IF = r"\{%-? *(?:if|unless) "


class _Kind(NamedTuple):
    start: str
    end: str
    in_notes: bool = False


_KINDS = {
    "html": _Kind("<!--", "-->", in_notes=True),
    "obsidian": _Kind(r"(?<![\w%])%%", "%%", in_notes=True),
    "liquid": _Kind(r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}", in_notes=True),
    "kramdown": _Kind(r"\{::comment\}", r"\{:/(?:comment)?\}"),
    "remark": _Kind(r"\{>>", r"<<\}"),  # CriticMarkup's, as is the next
    "deletion": _Kind(r"\{--", r"--\}"),
    # What a site shows only on a condition may be for the game master's edition alone.
    "condition": _Kind(
        _IF + r"(?! *true *-?%)[^%\n]{0,200}%\}",
        rf"(?P<inner>{_IF})|\{{%-? *(?:(?P<otherwise>else)|endif|endunless) *-?%\}}",
    ),
}
_PASSED_OVER = r"\\.|(?<!`)(`{1,9})(?!`).{1,1000}?(?<!`)\1(?!`)"  # escapes and code


@cache
def _starts(*, book: bool) -> re.Pattern[str]:
    kinds = (f"(?P<{name}>{k.start})" for name, k in _KINDS.items() if book or k.in_notes)
    return re.compile("|".join([_PASSED_OVER, *kinds]), re.DOTALL)


class _Open:
    """A comment whose end is being looked for."""

    def __init__(self, kind: str, line: int, text: str) -> None:
        self.kind, self.line, self.text, self.depth = kind, line, text, 0
        self.ends = re.compile(_KINDS[kind].end)

    def end_in(self, text: str, position: int = 0) -> int | None:
        for found in self.ends.finditer(text, position):
            if found.lastgroup != "inner" and not self.depth:
                return found.end()
            self.depth += {"inner": 1, "otherwise": 0}.get(found.lastgroup or "", -1)
        return None

    def note(self, reading: Reading) -> None:
        """A player's notes may hold such signs by chance; a book's author means them."""
        if not reading.dialect.book and self.kind != "html":
            reading.report.warn(reading.place(self.line), "This is a comment, so it is left out.")
        elif self.kind == "condition" and not re.search(r"if +false\b", self.text):
            message = f"Only its site builder can work out {self.text}, so its text is left out."
            reading.report.warn(reading.place(self.line), message)


def drop_comments(state: StateCore) -> None:
    if not re.search(r"%%|<!--|\{(%|::|>>|--)", state.src):
        return
    reading, tokens, kept, index = reading_of(state.env), state.tokens, list[Token](), 0
    endless: set[str] = set()
    while index < len(tokens):
        kept.append(token := tokens[index])
        index += 1
        if token.type not in ("inline", "html_block"):
            continue
        if not (left_open := _without_comments(token, reading, endless)):
            continue
        comment, start = left_open
        later = ((n, comment.end_in(tokens[n].content)) for n in range(index, len(tokens)))
        last, end = next(((n, end) for n, end in later if end), (0, None))
        if not end and comment.kind == "obsidian" and reading.dialect.vault:
            message = "This comment is never closed, so the rest of the note is left out."
            reading.report.warn(reading.place(comment.line), message)
            token.content = token.content[:start].rstrip()
            kept += _unpaired(tokens[index:])
            break
        if not end:  # then it is only text that looks like a comment
            endless.add(comment.kind)
            kept.pop()
            index -= 1
            continue
        comment.note(reading)
        token.content = token.content[:start].rstrip()
        kept += _unpaired(tokens[index:last])
        tokens[last].content, index = tokens[last].content[end:].lstrip(), last
    state.tokens = kept


def _without_comments(
    token: Token, reading: Reading, endless: set[str]
) -> tuple[_Open, int] | None:
    """Drops those that end in this block, and returns one that doesn't, with its start."""
    text, pieces, taken, position = token.content, list[str](), 0, 0
    starts, left_open = _starts(book=reading.dialect.book), None
    while not left_open and (found := starts.search(text, position)):
        position = found.end()
        if not found.lastgroup or found.lastgroup in endless:
            continue
        line = (token.map or [0])[0] + text.count("\n", 0, min(found.start(), 10_000))
        comment = _Open(found.lastgroup, line, found[0])
        if end := comment.end_in(text, position):
            comment.note(reading)
            pieces.append(text[taken : found.start()])
            taken = position = end
        else:
            left_open = comment, sum(map(len, pieces)) + found.start() - taken
    token.content = "".join(pieces) + text[taken:]
    if pieces and not left_open and token.type == "inline":
        token.content = token.content.strip()
    return left_open


def _unpaired(tokens: list[Token]) -> list[Token]:
    """The ends of blocks that began before these, and the starts of those that end after."""
    left: list[Token] = []
    for token in tokens:
        if token.nesting < 0 and left and left[-1].nesting > 0:
            left.pop()
        elif token.nesting:
            left.append(token)
    return left
