"""Leaves out comments. They are private, and one may start or end in the middle of any block."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import TextReading, line_of, reading_of


class _CommentSyntax(NamedTuple):
    """How one dialect writes a comment."""

    start: str  # a pattern
    end: str  # a pattern; its group `again` finds another start, which shows this one was left open
    closer: str = ""  # what a book's author is told to add; with none, an open one is plain text
    in_notes: bool = False  # whether it also counts outside books


_IF = r"\{%-? *(?:if|unless) "
_SYNTAXES = {
    "html": _CommentSyntax("<!--", "-->|(?P<again><!--)", "-->", in_notes=True),
    "obsidian": _CommentSyntax(r"(?<![\w%])%%", "%%", "%%", in_notes=True),
    "liquid": _CommentSyntax(
        r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}", "{% endcomment %}", in_notes=True
    ),
    "kramdown": _CommentSyntax(
        r"\{::comment\}", r"\{:/(?:comment)?\}|(?P<again>\{::comment\})", "{:/comment}"
    ),
    "critic_remark": _CommentSyntax(r"\{>>", r"<<\}|(?P<again>\{>>)", "<<}"),
    "critic_deletion": _CommentSyntax(r"\{--", r"--\}"),
    # What a site shows only on a condition may be for the game master's edition alone.
    "condition": _CommentSyntax(
        _IF + r"(?! *true *-?%)[^%\n]{0,200}%\}",
        rf"(?P<inner>{_IF})|\{{%-? *(?:(?P<otherwise>else)|endif|endunless) *-?%\}}",
        "{% endif %}",
    ),
}
_ANY_START = ("%%", "<!--", "{%", "{::", "{>>", "{--")
_ESCAPE_OR_CODE = r"\\.|(?<!`)(`{1,9})(?!`).{1,1000}?(?<!`)\1(?!`)"


@cache
def _starts(*, in_book: bool) -> re.Pattern[str]:
    """Return a pattern for any comment's start, in a group named after its syntax."""
    groups = (
        f"(?P<{name}>{syntax.start})"
        for name, syntax in _SYNTAXES.items()
        if in_book or syntax.in_notes
    )
    return re.compile("|".join([_ESCAPE_OR_CODE, *groups]), re.DOTALL)


class _Comment:
    """A comment whose end is being looked for."""

    def __init__(self, start: re.Match[str], line: int) -> None:
        self.kind, self.opener, self.line = start.lastgroup or "", start[0], line
        self.syntax = _SYNTAXES[self.kind]
        self.is_left_open = False
        self._depth = 0  # of the conditions inside it

    def end_in(self, text: str, position: int = 0) -> int | None:
        """Return where it ends in the next text that it covers, if it does."""
        for found in re.compile(self.syntax.end).finditer(text, position):
            if found.lastgroup == "again" or self.is_left_open:
                self.is_left_open = True
                return None
            if found.lastgroup == "inner":
                self._depth += 1
            elif not self._depth:
                return found.end()
            elif found.lastgroup != "otherwise":
                self._depth -= 1
        return None

    def mention(self, reading: TextReading) -> None:
        """Warn that it is left out, where its writer may not expect that."""
        if not reading.dialect.book and self.kind != "html":
            reading.warn(self.line, "This is a comment, so it is left out.")
        elif self.kind == "condition" and not re.search(r"if +false\b", self.opener):
            message = f"Only its site builder can work out {self.opener}, so its text is left out."
            reading.warn(self.line, message)


class _CommentEnd(NamedTuple):
    token_index: int
    position: int  # in its content


def drop_comments(state: StateCore) -> None:
    """Take the comments out of the blocks, and the blocks out that lie inside a comment.

    In a book, one that is never closed is an error. In notes, it is text that only looks like one.
    """
    if not any(sign in state.src for sign in _ANY_START):
        return
    reading, tokens = reading_of(state.env), state.tokens
    kept, index = list[Token](), 0
    plain_kinds: set[str] = set()  # those whose signs have turned out to be plain text
    while index < len(tokens):
        token = tokens[index]
        is_text = token.type in ("inline", "html_block")
        running_on = _drop_within(token, reading, plain_kinds) if is_text else None
        if not running_on:
            kept.append(token)
            index += 1
            continue
        comment, start = running_on
        end = _end_among(tokens, index + 1, comment)
        if not end and not (reading.dialect.book and comment.syntax.closer):
            plain_kinds.add(comment.kind)
            continue
        token.content = token.content[:start].rstrip()
        kept += [token, *_unpaired(tokens[index + 1 : end.token_index if end else None])]
        if not end:
            message = f"This comment is never closed. End it with {comment.syntax.closer}"
            reading.report.error(reading.place(comment.line), message)
            break
        comment.mention(reading)
        index = end.token_index
        tokens[index].content = tokens[index].content[end.position :].lstrip()
    state.tokens = kept


def _drop_within(
    token: Token, reading: TextReading, plain_kinds: set[str]
) -> tuple[_Comment, int] | None:
    """Drop the comments that end in this block. Return one that doesn't, and where it starts."""
    text, starts = token.content, _starts(in_book=reading.dialect.book)
    pieces, kept_from, position = list[str](), 0, 0
    line, counted_to = line_of(token), 0
    while found := starts.search(text, position):
        position = found.end()
        if not found.lastgroup or found.lastgroup in plain_kinds:
            continue
        line += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        comment = _Comment(found, line)
        pieces.append(text[kept_from : found.start()])
        end = comment.end_in(text, position)
        if not end:
            before = "".join(pieces)
            token.content = before + text[found.start() :]
            return comment, len(before)
        comment.mention(reading)
        kept_from = position = end
    if pieces:
        text = "".join(pieces) + text[kept_from:]
        token.content = text.strip() if token.type == "inline" else text
    return None


def _end_among(tokens: list[Token], first: int, comment: _Comment) -> _CommentEnd | None:
    """Find where a comment ends, in the tokens from `first` on."""
    for index in range(first, len(tokens)):
        if position := comment.end_in(tokens[index].content):
            return _CommentEnd(index, position)
    return None


def _unpaired(tokens: list[Token]) -> list[Token]:
    """Return the tokens that open or close a block whose other end is not among them."""
    left: list[Token] = []
    for token in tokens:
        if token.nesting < 0 and left and left[-1].nesting > 0:
            left.pop()
        elif token.nesting:
            left.append(token)
    return left
