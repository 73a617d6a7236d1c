"""Containers and callouts: each dialect's way to put some blocks in a box."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.formats.secret_passages import is_secret_word
from sheetgen.language import noted
from sheetgen.markdown.reading import (
    OpenBox,
    inline,
    line_of,
    line_starts_with,
    line_text,
    markup,
    reading_of,
)
from sheetgen.names import closest

# The boxes that are a <div> of that class. Any other is a side note, whose kind is its label.
CONTAINERS = ("wide", "columns", "read-aloud", "stat-block", "full-page")
NOTE_LABELS = {
    "note": noted("Note"),
    "tip": noted("Tip"),
    "info": noted("Info"),
    "warning": noted("Warning"),
    "caution": noted("Caution"),
    "danger": noted("Danger"),
    "important": noted("Important"),
    "highlight": noted("Highlight"),
    "example": noted("Example"),
}

# The first or last line of a container. A last line has no kind.
_COLONS = re.compile(r":{3,}+ *+(?:\{(?P<classes>[^{}]*)\}|\.?(?P<kind>[\w-]*+))(?P<title>.*)")
_GITBOOK_HINT = re.compile(r"""\{% *(?:hint +style=["'](?P<kind>\w+)["']|endhint) *%\}""")
_MKDOCS_SLASHES = re.compile(r"/{3,}+ *+(?P<kind>[\w-]*+) *+\|?(?P<title>.*)")
_OBSIDIAN_COLUMNS = re.compile(r"[-=]{3} *(?:start-multi-(?P<kind>column)|end-multi-column).*")
_CONTAINER_FORMS = (_COLONS, _GITBOOK_HINT, _MKDOCS_SLASHES, _OBSIDIAN_COLUMNS)
_IN_BRACKETS = re.compile(r"^\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]$")  # as in :::wide[A title]

_INDENTED = re.compile(r"""(?:!!!|\?\?\?\+?|===[+!]?) +([\w-]*)[\w -]*(?:"(.*)")?""")
_CALLOUT = re.compile(r"\[! *([\w-]+)[^\]\n]{0,100}\][-+]?[ \t]*(.*)\n?")
_DOCSIFY_SIGNS = ("!> ", "?> ")


class BoxTags(NamedTuple):
    """What goes before and after the blocks in a box."""

    start: list[Token]
    end: str


def box_tags(kind: str, title: str, line: int) -> BoxTags:
    """Return the start of a box of any kind, with its label, and its end tag."""
    kind = kind.lower()
    plain_kind = kind.replace("-", "").replace("_", "")
    container = next((name for name in CONTAINERS if name.replace("-", "") == plain_kind), None)
    if is_secret_word(kind):
        start, end = '<div class="gm">', "</div>"
    elif container:
        start, end = f'<div class="{container}">', "</div>"
    else:
        start, end = f'<blockquote class="{note_class(kind)}">', "</blockquote>"
        title = title or str(NOTE_LABELS.get(kind) or kind.replace("-", " ").capitalize())
    label = [markup('<p class="label">'), inline(title, line), markup("</p>")] if title else []
    return BoxTags([markup(start), *label], end)


def note_class(kind: str) -> str:
    """Return the class of a side note's <blockquote>."""
    return "example" if kind == "example" else "note"


def container(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read the first or the last line of a container, such as `::: wide` or `:::`.

    Unlike the rule in mdit-py-plugins, this nests `:::` in `:::`, as authors expect.
    """
    if not line_starts_with(state, start, (":::", "{%", "///", "---", "===")):
        return False
    reading, line = reading_of(state.env), line_text(state, start)
    found = next(filter(None, (form.fullmatch(line) for form in _CONTAINER_FORMS)), None)
    if not found or state.is_code_block(start):
        return False
    kind = _kind_of(found)
    if found.re is _MKDOCS_SLASHES and not (kind or reading.open_boxes):
        return False
    if silent:
        return True
    state.line = start + 1
    if kind:
        title = _IN_BRACKETS.sub(r"\1", found.groupdict().get("title", "").strip(": "))
        tags = box_tags(kind, title.strip(), start)
        if tags.end == "</blockquote>" and (near := closest(kind, CONTAINERS)):
            reading.warn(start, f"There is no ::: {kind}. Did you mean {near}?")
        state.tokens += tags.start
        reading.open_boxes.append(OpenBox(start, tags.end))
    elif reading.open_boxes:
        state.tokens.append(markup(reading.open_boxes.pop().end_tags))
    else:
        reading.warn(start, "This ::: closes nothing. Remove it.")
    return True


def _kind_of(line: re.Match[str]) -> str:
    """Return the kind of container that a line opens, or "" if it closes one."""
    if line.re is _OBSIDIAN_COLUMNS:
        return "columns" if line["kind"] else ""
    if line.re is _COLONS and line["classes"] is not None:  # Pandoc's ::: {#id .one .other}
        names = re.findall(r"(?:^ *|(?<![^ ])\.)([\w-]+)(?![\w=-])", line["classes"]) or ["note"]
        return str(next(filter(is_secret_word, names), names[0]))
    return line["kind"] or ""


def indented_box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read MkDocs' `!!! note "Title"` or `=== "Tab"`, with the indented lines under it."""
    if not line_starts_with(state, start, ("!!!", "???", "===")):
        return False
    found = _INDENTED.fullmatch(line_text(state, start))
    if not found or not (found[1] or found[2]) or state.is_code_block(start):
        return False
    if silent:
        return True
    tags = box_tags(found[1] or "note", found[2] or "", start)
    state.tokens += tags.start
    outer_indent, tokens_before = state.blkIndent, len(state.tokens)
    state.blkIndent, state.line = state.sCount[start] + 4, start + 1
    state.level += 1
    state.md.block.tokenize(state, start + 1, end)
    state.level -= 1
    is_title_only = bool(found[2]) and (start + 1 >= end or state.isEmpty(start + 1))
    if is_secret_word(found[1]) and len(state.tokens) == tokens_before and not is_title_only:
        reading = reading_of(state.env)
        message = "This secret box is empty. Indent its text by four spaces."
        reading.report.error(reading.place(start), message)
    state.blkIndent = outer_indent
    state.tokens.append(markup(tags.end))
    return True


def callouts(state: StateCore) -> None:
    """Turn quotes that start `> [!NOTE] Title`, and Docsify's `!>` and `?>`, into boxes."""
    if any(sign in state.src for sign in ("[!", *_DOCSIFY_SIGNS)):
        state.tokens = list(_with_callouts(state.tokens))


def _with_callouts(tokens: list[Token]) -> Iterator[Token]:
    """Yield the tokens, with a box's tags in place of those that open and close each callout."""
    end_tags: dict[int, str] = {}  # of the callouts that are open, by their level
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open" and tokens[index + 1].type == "paragraph_open":
            text = tokens[index + 2]
            if found := _CALLOUT.match(text.content):
                text.content = text.content[found.end() :]
                tags = box_tags(found[1], found[2], line_of(text))
                end_tags[token.level] = tags.end
                yield from tags.start
                continue
        elif token.type == "paragraph_open" and tokens[index + 1].content[:3] in _DOCSIFY_SIGNS:
            tokens[index + 1].content = tokens[index + 1].content[3:]
            end_tags[token.level] = "</p></blockquote>"
            yield markup('<blockquote class="note"><p>')
            continue
        closes_a_callout = token.nesting < 0 and token.level in end_tags
        yield markup(end_tags.pop(token.level)) if closes_a_callout else token
