"""Lines that are no text: breaks, includes, and the id or the class of the block beside them."""

import re
from html import escape

from markdown_it.rules_block import StateBlock, reference

from sheetgen.markdown.reading import line_starts_with, line_text, markup, reading_of, start_tag
from sheetgen.markdown.syntax.inline import ATTRIBUTE

CONTENTS_MARK = '<div data-contents=""></div>'  # stands for contents that the source has of its own

_ATTRIBUTES = re.compile(rf"\{{(?::|(?=[#.]))({ATTRIBUTE}{{1,20}}) *\}}")  # {: .wide}
_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+")  # Obsidian's
_BREAK = re.compile(
    r"\\(?:new|clear)?(page|column)(?:break)?(?: *\{[^{}]*\})?|-{3} *(column)-(?:break|end) *-*"
)
_SNIPPET = re.compile(r"""-+8<-+ +["']([^"']+)["']""")  # MkDocs' include
_ABBREVIATION = re.compile(r"\*\[([^\[\]*]{1,60})\]: +([^*]+)")
_CONTENTS = re.compile(r"(?i)\[\[?_?toc_?\]\]?")
_DEFINITION = re.compile(r"(\[[^\[\]]+\]):\s*(\S*)")
_ADDRESS = re.compile(r"<?(\w+://|[#<]|\.*/|$)|.*\.[a-z]{2,4}$")


def line_mark(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read a line that is only a mark, and leave an empty element for it."""
    if not line_starts_with(state, start, ("\\", "{", "^", "[", "-", "*")):
        return False
    line = line_text(state, start)
    if found := _ATTRIBUTES.fullmatch(line):
        html = attributes_mark(found[1], follows=start > 0 and not state.isEmpty(start - 1))
    elif _BLOCK_ID.fullmatch(line):
        html = attributes_mark(f"#{line}", follows=True)
    else:
        html = _book_mark(line) if reading_of(state.env).dialect.book else ""
    if not html or state.is_code_block(start):
        return False
    if not silent:
        state.tokens.append(markup(html, start))
        state.line = start + 1
    return True


def attributes_mark(words: str, *, follows: bool) -> str:
    """Write an element that gives attributes to the block that it follows, or else to the next."""
    side = "previous" if follows else "next"
    return start_tag("div", data_attributes=words, data_of=side) + "</div>"


def _book_mark(line: str) -> str:
    """Return the HTML for a line that is a mark only in a book, or "" if it is none."""
    if found := _BREAK.fullmatch(line):
        return f'<div class="{found[1] or found[2]}-break"></div>'
    if found := _SNIPPET.fullmatch(line):
        return f"<p>{start_tag('span', data_include=found[1])}</span></p>"
    if found := _ABBREVIATION.fullmatch(line):  # paper has no tooltips, so it is spelled out
        return f"<p><b>{escape(found[1])}</b>: {escape(found[2])}</p>"
    return CONTENTS_MARK if _CONTENTS.fullmatch(line) else ""


def link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read `[label]: address` as Markdown does, unless no link uses it and it is no address.

    A line such as `[Range]: 10/20` has that form, and would vanish.
    """
    if not line_starts_with(state, start, "["):
        return False
    found = _DEFINITION.match(line_text(state, start))
    is_unused = found and reading_of(state.env).labels[found[1].casefold()] == 1
    if found and is_unused and not _ADDRESS.match(found[2]):
        return False
    return reference(state, start, end, silent)
