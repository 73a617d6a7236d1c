"""HTML that the author typed. A tag that isn't known to be markup stays as text."""

import re
from functools import cache
from html import escape, unescape

import nh3
from markdown_it.rules_block import StateBlock, html_block

from sheetgen import limits
from sheetgen.markdown.reading import Reading, reading_of
from sheetgen.markdown.syntax.boxes import CONTAINERS, line_of
from sheetgen.markdown.syntax.inline import FORMULA, formula_html
from sheetgen.problems import Failure, Place


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BLOCKS = _names("""blockquote caption center col colgroup dd details div dl dt figcaption figure
    h1 h2 h3 h4 h5 h6 hr li ol p pre section aside summary table tbody td tfoot th thead tr ul""")
_KEPT = _BLOCKS | _names("""a abbr b br cite code del dfn em font i img ins kbd mark q s small span
    strong sub sup u""")
_MEDIA = _names("iframe video audio embed object svg canvas")  # which paper can't show
_WRAPPERS = _names("""article big button footer form header input label main nav noscript nobr
    picture source strike time track tt var samp link meta wbr""")  # only what they hold is kept
_UNCLOSED = _names("br col dd dt hr img li p td th tr thead tbody wbr")
_ATTRIBUTES = {
    "*": {"id", "data-line", "hidden"}, "a": {"href", "name", "title", "data-embed", "data-ref"},
    "img": {"src", "alt", "title", "width", "align", "style", "class"},
    "span": {"data-note", "data-attributes", "data-formula", "data-include", "data-with",
             "data-creature"},
    "div": {"data-note", "data-attributes", "data-of"},
    "dfn": {"title"}, "abbr": {"title"}, "ol": {"start", "type"}, "li": {"value"},
    "td": {"colspan", "rowspan", "style"}, "th": {"colspan", "rowspan", "style"},
}  # fmt: skip
_CLASSES = {
    "blockquote": {"note", "example"}, "p": {"label", "about", "line", "group"},
    "div": {*CONTAINERS, "page-break", "column-break"}, "table": {"stats"},
    "li": {"task", "done"}, "span": {"box"},
}  # fmt: skip
_MARKUP = re.compile(rf"<(/?)([A-Za-z][^\s/<>]*)[^<>]*>|<|{FORMULA}")
_UNSHOWN = re.compile(r"(?i)\bstyle=[^>]*\b(display: *none|visibility: *hidden)")
_PAGE_BREAK = re.compile(r"(?i)<div [^<>]*break-(?:after|before): *(?:always|page)")


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(_KEPT), attributes=_ATTRIBUTES, allowed_classes=_CLASSES, link_rel=None,
        clean_content_tags={"script", "style", *_MEDIA},
        url_schemes={"http", "https", "mailto", "tel", "data"},
        filter_style_properties={"text-align", "float", "width"},
    )  # fmt: skip


def harmless(html: str, place: Place) -> str:
    depth = 0
    for end, name in re.findall(r"<(/?)(?!t[dhr][ >])(\w+)", html.lower()):
        if name in _KEPT and name not in _UNCLOSED:
            depth = max(0, depth - 1) if end else depth + 1
        if depth > limits.HTML_NESTING:
            message = f"Lists, quotes or tags nest past the limit of {limits.HTML_NESTING}."
            raise Failure.at(place, message + " Flatten them, and close any tag left open.")
    return _cleaner().clean(html)


def _is_markup(tag: str, reading: Reading) -> bool:
    """Not `<code word>`, nor a `<table>` that is never closed: those are the writer's own text."""
    found = re.fullmatch(r"</?([a-z][a-z0-9]*)(\s[^<>]*?)?/?>", tag.lower())
    if not found:
        return False
    name, is_closed = found[1], found[1] in reading.closed_tags
    if name in _MEDIA:  # one left open would swallow the rest of the text
        return reading.dialect.book and (is_closed or name == "embed")
    if name not in _KEPT and not (name in _WRAPPERS and reading.dialect.book):
        return False
    if "=" in tag or tag.startswith("</"):
        return True
    words = set((found[2] or "").split()) - {"open", "close", "markdown", "reversed", "hidden"}
    return not words and (is_closed or name in _UNCLOSED)


def block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("<", state.bMarks[start] + state.tShift[start]):
        return False
    line, reading = line_of(state, start), reading_of(state.env)
    tag = re.match(r"<(!--|/?[a-z][a-z0-9]*\b(?!-))", line.lower())
    name = tag[1].lstrip("/") if tag else ""
    if name not in (*_BLOCKS, "iframe", "!--", "script", "style") or state.is_code_block(start):
        return False
    closer = {"!--": "-->", "script": "</script", "style": "</style"}.get(name)
    if closer and reading.last(closer) < state.bMarks[start]:
        return False  # never closed, so it is only text that looks like a tag
    first = re.match(r"<[^<>]*>", line)
    if not closer and first and not _is_markup(first[0], reading):
        return False
    only_tags = re.fullmatch(r"(<[^<>]*>\s*)+", line) or (name != "div" and line.endswith(">"))
    has_markdown = name in ("details", "summary", "div", "center") or " markdown" in line
    if has_markdown and only_tags:
        if not silent:
            token = state.push("html_block", "", 0)
            token.content, token.map, state.line = line + "\n", [start, start + 1], start + 1
        return True
    return html_block(state, start, end, silent)


def rendered(text: str, line: int, reading: Reading) -> str:
    """With each tag told its line, and all that is no tag made text."""
    if code := re.match(r"(?is)\s*<(script|style)\b.*?</\1\s*>", text):
        message = f"This <{code[1]}> is left out, since it can't be trusted."
        reading.report.warn(reading.place(line), message)
        text = text[code.end() :]
    position = 0

    def kept(found: re.Match[str]) -> str:
        nonlocal line, position
        line, position = line + text.count("\n", position, found.start()), found.start()
        tag, place = found[0], reading.place(line)
        if found["formula"] is not None:
            return formula_html(unescape(tag), place.line)
        if not _is_markup(tag, reading):
            return escape(tag, quote=False)
        if found[1]:
            return tag
        if found[2].lower() in _MEDIA:
            return _in_place_of_media(tag, found[2], place, reading) + tag
        if re.match(r"(?i)<input [^<>]*checkbox", tag):
            return '<span class="box"></span>'
        before = '<div class="page-break"></div>' if _PAGE_BREAK.match(tag) else ""
        name_end = found.end(2) - found.start()
        own = re.sub(r"(?i)(?<=[\s\"'/])data-", "x-", tag[name_end:])  # such marks are ours alone
        own = " hidden" * bool(_UNSHOWN.search(own)) + own
        return f'{before}{tag[:name_end]} data-line="{place.line}"{own}'

    return _MARKUP.sub(kept, text)


def _in_place_of_media(tag: str, name: str, place: Place, reading: Reading) -> str:
    if address := re.search(r"""(?i)\b(?:src|data)=["']?((?:https?:)?//[^\s"'<>]+)""", tag):
        title = re.search(r'(?i)\btitle="([^"<>]+)"', tag)
        return f'<a href="{address[1]}">{(title or address)[1]}</a>'
    message = f"A book can't show this <{name}>, so it is left out. Use a picture or a link."
    reading.report.warn(place, message)
    return ""
