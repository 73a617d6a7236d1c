"""Emphasis and line ends in Chinese, Japanese and Korean, which put no space beside their marks."""

from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.emphasis import tokenize

from sheetgen.markdown.scripts import is_east_asian, is_unspaced


def emphasis(state: StateInline, silent: bool) -> bool:
    """Read `*` and `_` as Markdown does, but let them open and close in the midst of such text.

    Markdown would want a space or a punctuation mark on their outer side.
    """
    start, known = state.pos, len(state.delimiters)
    if not tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    for delimiter in state.delimiters[known:]:
        delimiter.open |= is_east_asian(before) and not after.isspace()
        delimiter.close |= is_east_asian(after) and not before.isspace()
    return True


def join_lines(state: StateCore) -> None:
    """Drop each line end between two signs of a script that has no spaces, lest it become one."""
    for token in state.tokens:
        pieces = token.children or []
        for before, line_end, after in zip(pieces, pieces[1:], pieces[2:], strict=False):
            is_between_signs = is_unspaced(before.content[-1:]) and is_unspaced(after.content[:1])
            if line_end.type == "softbreak" and is_between_signs:
                line_end.type = "text"
