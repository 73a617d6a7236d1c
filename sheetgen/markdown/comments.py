"""Leaves out comments. They are private, and one may start or end in the middle of any block."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import Reading, reading_of

_ENDS = {
    "%": re.compile("%%"),
    "<": re.compile("-->"),
    "{": re.compile(r"\{%-? *endcomment *-?%\}"),
}
_START = re.compile(
    r"\\.|(?<!`)(`{1,9})(?!`).{1,1000}?(?<!`)\1(?!`)"  # escapes and code are passed over
    r"|(?P<start>(?<![\w%])%%|<!--|\{%-? *comment *-?%\})",
    re.DOTALL,
)


def drop_comments(state: StateCore) -> None:
    if not re.search(r"%%|<!--|endcomment", state.src):
        return
    reading, tokens, kept, index = reading_of(state.env), state.tokens, list[Token](), 0
    endless: set[str] = set()
    while index < len(tokens):
        kept.append(token := tokens[index])
        index += 1
        if token.type not in ("inline", "html_block"):
            continue
        start = _without_comments(token, reading, endless)
        if start is None:
            continue
        end = _ENDS[token.content[start]]
        later = ((n, end.search(tokens[n].content)) for n in range(index, len(tokens)))
        last, found = next(((n, found) for n, found in later if found), (0, None))
        if not found:  # then it is only text that looks like a comment
            endless.add(token.content[start])
            kept.pop()
            index -= 1
            continue
        _note(reading, token, start)
        token.content = token.content[:start].rstrip()
        kept += _unpaired(tokens[index:last])
        tokens[last].content, index = found.string[found.end() :].lstrip(), last
    state.tokens = kept


def _without_comments(token: Token, reading: Reading, endless: set[str]) -> int | None:
    """Drops those that end in this block, and returns the start of one that doesn't."""
    text, pieces, taken, position = token.content, list[str](), 0, 0
    open_at = None
    while open_at is None and (found := _START.search(text, position)):
        position = found.end()
        if not found["start"] or found[0][0] in endless:
            continue
        if end := _ENDS[found[0][0]].search(text, position):
            _note(reading, token, found.start())
            pieces.append(text[taken : found.start()])
            taken = position = end.end()
        else:
            open_at = sum(map(len, pieces)) + found.start() - taken
    token.content = "".join(pieces) + text[taken:]
    if pieces and open_at is None and token.type == "inline":
        token.content = token.content.strip()
    return open_at


def _note(reading: Reading, token: Token, start: int) -> None:
    """A player's notes may hold such signs by chance; a book's author means them."""
    if not reading.dialect.book and token.content[start] != "<":
        line = (token.map or [0])[0] + token.content.count("\n", 0, min(start, 10_000))
        reading.report.warn(reading.place(line), "This is a comment, so it is left out.")


def _unpaired(tokens: list[Token]) -> list[Token]:
    """The ends of blocks that began before these, and the starts of those that end after."""
    left: list[Token] = []
    for token in tokens:
        if token.nesting < 0 and left and left[-1].nesting > 0:
            left.pop()
        elif token.nesting:
            left.append(token)
    return left
