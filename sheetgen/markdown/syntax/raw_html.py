"""HTML that the author typed. A tag that isn't known to be markup stays as text."""

import re
from html import escape, unescape

from markdown_it.rules_block import StateBlock, html_block

from sheetgen.formats.secret_passages import is_secret_tag
from sheetgen.markdown.cleaning import BLOCK_TAGS, KEPT_TAGS, MEDIA_TAGS, SELF_CLOSING_TAGS
from sheetgen.markdown.reading import TextReading, line_starts_with, line_text, reading_of
from sheetgen.markdown.syntax.inline import FORMULA, formula_html

# In a book these are markup, but only what they hold is kept.
_WRAPPER_TAGS = frozenset({
    "article", "big", "button", "footer", "form", "header", "input", "label", "link", "main",
    "meta", "nav", "nobr", "noscript", "picture", "samp", "source", "strike", "time", "track", "tt",
    "var", "wbr",
})  # fmt: skip
_BARE_ATTRIBUTES = {"open", "close", "markdown", "reversed", "hidden"}  # which need no value
_EMPHASIS_TAGS = ("b", "i", "s", "u")  # one left open would run on to the end of the text
_HOLD_MARKDOWN = ("details", "summary", "div", "center")
_RAW_TEXT_ENDS = {"!--": "-->", "script": "</script", "style": "</style"}

_PIECES = re.compile(
    rf"<(?P<slash>/?)(?P<name>[A-Za-z][^\s/<>]*)[^<>]*>|<|{FORMULA}|\[\^(?P<note>[^\[\]\s]+)\]"
)
_UNSHOWN = re.compile(r"(?i)\bstyle=[^>]*\b(display: *none|visibility: *hidden)")
_PAGE_BREAK = re.compile(r"(?i)<div [^<>]*break-(?:after|before): *(?:always|page)")


def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a block of HTML as Markdown does, but only where its tag is truly markup.

    A line of tags such as <div> or <details> is a block by itself, so that the Markdown under it
    is read with no blank line between.
    """
    if not line_starts_with(state, start, "<") or state.is_code_block(start):
        return False
    line, reading = line_text(state, start), reading_of(state.env)
    found = re.match(r"<(!--|/?[a-z][a-z0-9]*\b(?!-))", line.lower())
    name = found[1].lstrip("/") if found else ""
    if name in _RAW_TEXT_ENDS:
        is_closed = reading.last_position(_RAW_TEXT_ENDS[name]) >= state.bMarks[start]
        return is_closed and html_block(state, start, end, silent)
    first_tag = re.match(r"<[^<>]*>", line)
    if name not in BLOCK_TAGS and name != "iframe":
        return False
    if first_tag and not _is_markup(first_tag[0], reading):
        return False
    is_only_tags = re.fullmatch(r"(<[^<>]*>\s*)+", line) or (name != "div" and line.endswith(">"))
    if not (is_only_tags and (name in _HOLD_MARKDOWN or " markdown" in line)):
        return html_block(state, start, end, silent)
    if not silent:
        token = state.push("html_block", "", 0)
        token.content, token.map = line + "\n", [start, start + 1]
        state.line = start + 1
    return True


def _is_markup(tag: str, reading: TextReading) -> bool:
    """Say whether a tag is meant as HTML. `<code word>` isn't, nor is a `<table>` never closed."""
    found = re.fullmatch(r"</?([a-z][a-z0-9]*)(\s[^<>]*?)?/?>", tag.lower())
    if not found:
        return False
    name, attributes = found[1], found[2] or ""
    is_closed = name in reading.closed_tags
    if name in MEDIA_TAGS:  # one left open would swallow the rest of the text
        return reading.dialect.book and (is_closed or name == "embed")
    if name not in KEPT_TAGS and not (name in _WRAPPER_TAGS and reading.dialect.book):
        return False
    if "=" in tag or tag.startswith("</"):
        return is_closed or name not in _EMPHASIS_TAGS
    return set(attributes.split()) <= _BARE_ATTRIBUTES and (is_closed or name in SELF_CLOSING_TAGS)


def rendered(html: str, line: int, reading: TextReading) -> str:
    """Return an author's HTML with each tag told its line, and all that is no tag made text."""
    if code := re.match(r"(?is)\s*<(script|style)\b.*?</\1\s*>", html):
        reading.warn(line, f"This <{code[1]}> is left out, since it can't be trusted.")
        html = html[code.end() :]
    counted_to = 0

    def rewritten(piece: re.Match[str]) -> str:
        nonlocal line, counted_to
        line += html.count("\n", counted_to, piece.start())
        counted_to = piece.start()
        if piece["formula"] is not None:
            return formula_html(unescape(piece[0]), reading.place(line).line)
        if piece["note"] and f"^{piece['note']}" in reading.definitions:
            return footnote_mark(piece["note"])
        if not _is_markup(piece[0], reading):
            return escape(piece[0], quote=False)
        return piece[0] if piece["slash"] else _start_tag(piece[0], piece["name"], line, reading)

    return _PIECES.sub(rewritten, html)


def footnote_mark(label: str) -> str:
    """Write the element that stands where a footnote is called for."""
    return f'<a data-ref="{escape(label)}"></a>'


def _start_tag(tag: str, name: str, line: int, reading: TextReading) -> str:
    """Rewrite an author's start tag, with marks for what its styles and classes ask."""
    if name.lower() in MEDIA_TAGS:
        return _in_place_of_media(tag, name, line, reading) + tag
    if re.match(r"(?i)<input [^<>]*checkbox", tag):
        return '<span class="box"></span>'
    marks = f' data-line="{reading.place(line).line}"'
    if _UNSHOWN.search(tag):
        marks += " hidden"
    if is_secret_tag(tag):
        marks += ' data-secret=""'
    # The steps after this one trust data- attributes, so an author's own are renamed.
    rest = re.sub(r"(?i)(?<=[\s\"'/])data-", "x-", tag[1 + len(name) :])
    page_break = '<div class="page-break"></div>' if _PAGE_BREAK.match(tag) else ""
    return f"{page_break}<{name}{marks}{rest}"


def _in_place_of_media(tag: str, name: str, line: int, reading: TextReading) -> str:
    """Return a link to a video or the like; or nothing, with a warning, if it has no address."""
    if address := re.search(r"""(?i)\b(?:src|data)=["']?((?:https?:)?//[^\s"'<>]+)""", tag):
        title = re.search(r'(?i)\btitle="([^"<>]+)"', tag)
        secret = ' data-secret=""' if is_secret_tag(tag) else ""
        return f'<a href="{address[1]}"{secret}>{(title or address)[1]}</a>'
    reading.warn(
        line, f"A book can't show this <{name}>, so it is left out. Use a picture or a link."
    )
    return ""
