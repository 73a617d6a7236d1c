"""Markdown into a tree of harmless HTML. A tag that isn't known to be harmless stays as text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, reference
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from sheetgen import limits
from sheetgen.markdown import dialects, inline
from sheetgen.problems import Failure, Place, Report, visible

_BLOCKS = """blockquote caption center col colgroup dd details div dl dt figcaption figure h1 h2 h3
h4 h5 h6 hr li ol p pre section aside summary table tbody td tfoot th thead tr ul"""
_INLINES = (
    "a abbr b br cite code del dfn em font i img ins kbd mark q s small span strong sub sup u"
)
_TAGS = {*_BLOCKS.split(), *_INLINES.split()}
_NESTING = _TAGS - {
    "br",
    "col",
    "dd",
    "dt",
    "hr",
    "img",
    "li",
    "p",
    "td",
    "th",
    "tr",
    "thead",
    "tbody",
}
_ATTRIBUTES = {
    "*": {"id"}, "a": {"href", "name", "data-line"},
    "img": {"src", "alt", "title", "width", "data-line"},
    "dfn": {"title"}, "abbr": {"title"},
    "ol": {"start", "type"}, "li": {"value"},
    "td": {"colspan", "rowspan", "style"}, "th": {"colspan", "rowspan", "style"},
}  # fmt: skip
_CLASSES = {
    "blockquote": {"note", "example"},
    "p": {"label"},
    "div": {"footnote"},
    "a": {"noteref"},
}
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([A-Za-z][^\s/<>]*)[^<>]*>|<", re.DOTALL)
_QUOTES = {"de": "„“‚‘", "fr": "«»“”", "ru": "«»„“", "uk": "«»„“", "pl": "„”«»", "es": "«»“”"}


def parse(text: str, place: Place, report: Report, language: str = "en") -> BeautifulSoup:
    """`place` is where the text starts. Links and images carry their line as `data-line`."""
    text = inline.without_comments(visible(text), place, report)
    last = {closer: text.lower().rfind(closer) for closer in ("-->", "</script", "</style")}
    labels = Counter(re.findall(r"\[[^\[\]]+\]", text.casefold()))
    env = {"place": place, "report": report, "last": last, "labels": labels}
    env["closed"] = set(re.findall(r"</(\w+)", text.lower()))
    html = _parser(language[:2]).render(text, env)
    depth = 0
    for found in re.finditer(r"<(/?)(\w+)", html):
        depth = max(0, depth + (found[2].lower() in _NESTING) * (-1 if found[1] else 1))
        if depth > limits.HTML_NESTING:
            message = f"Lists, quotes or tags nest past the limit of {limits.HTML_NESTING}."
            raise Failure.at(place, message + " Flatten them, and close any tag left open.")
    safe = nh3.clean(
        html, tags=_TAGS, attributes=_ATTRIBUTES, allowed_classes=_CLASSES, link_rel=None,
        url_schemes={"http", "https", "mailto", "tel", "data"},
        filter_style_properties={"text-align"},
    )  # fmt: skip
    tree = BeautifulSoup(safe, "html.parser")
    for tag in reversed(tree.find_all(["p", "li", "ul", "ol"])):
        is_numbered = tag.name == "li" and tag.parent and tag.parent.name == "ol"
        if not (tag.find(True) or tag.get_text().strip() or is_numbered):
            tag.decompose()
    return tree


@cache
def _parser(language: str) -> MarkdownIt:
    options = {"html": True, "typographer": True, "quotes": _QUOTES.get(language, "“”‘’")}
    md = MarkdownIt("js-default", options).disable("replacements")
    md.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=False)
    md.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    md.block.ruler.at("reference", _reference)
    steps = (
        dialects.keep_extra_cells,
        dialects.drop_contents_marker,
        dialects.callouts,
        dialects.rewrite_text,
    )
    for step in steps:
        md.core.ruler.before("inline", step.__name__, step)
    md.core.ruler.push("note_lines", dialects.note_lines)
    md.add_render_rule("html_block", _raw)
    md.add_render_rule("html_inline", _raw)
    md.add_render_rule("footnote_ref", _footnote)
    md.add_render_rule("footnote_reference_open", _footnote)
    md.add_render_rule("footnote_reference_close", lambda *_: "</div>")
    return md


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Secret]: traitor` has the form of a link's address, and would vanish."""
    found = re.match(r"(\[[^\[\]]+\]):\s*(\S*)", _line(state, start))
    if found and state.env["labels"][found[1].casefold()] == 1:  # no link uses it
        is_address = re.match(r"<?(\w+://|[#<]|\.*/|$)|.*\.[a-z]{2,4}$", found[2])
        return bool(is_address) and reference(state, start, end, silent)
    return reference(state, start, end, silent)


def _is_harmless_tag(markup: str, env: Mapping[str, Any]) -> bool:
    """Not `<code word>`, nor a `<table>` that is never closed: those are the writer's own text."""
    found = re.fullmatch(r"</?([a-z][a-z0-9]*)(\s[^<>]*?)?/?>", markup.lower())
    if not found or found[1] not in _TAGS:
        return False
    if "=" in markup or markup.startswith("</"):
        return True
    words = set((found[2] or "").split()) - {"open", "close", "markdown", "reversed", "hidden"}
    return not words and (found[1] in env["closed"] or found[1] not in _NESTING)


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    tag = re.match(r"<(!--|/?[a-z][a-z0-9]*\b(?!-))", line.lower())
    name = tag[1].lstrip("/") if tag else ""
    if name not in (*_BLOCKS.split(), "!--", "script", "style") or state.is_code_block(start):
        return False
    opening = re.match(r"<[^<>]*>", line)
    if name in _TAGS and opening and not _is_harmless_tag(opening[0], state.env):
        return False
    closer = {"!--": "-->", "script": "</script", "style": "</style"}.get(name)
    if closer and state.env["last"][closer] < state.bMarks[start]:
        return False  # never closed, so it is only text that looks like a tag
    only_tags = re.fullmatch(r"(<[^<>]*>\s*)+", line) or (name != "div" and line.endswith(">"))
    if name in ("details", "summary", "div", "center") and only_tags:  # Markdown may follow
        if not silent:
            token = state.push("html_block", "", 0)
            token.content, token.map, state.line = line + "\n", [start, start + 1], start + 1
        return True
    return html_block(state, start, end, silent)


def _raw(_: object, tokens: Sequence[Token], index: int, __: object, env: dict[str, Any]) -> str:
    token = tokens[index]
    text, line = token.content, token.meta.get("line", 1)
    if code := re.match(r"(?is)\s*<(script|style)\b.*?</\1\s*>", text):
        place = Place(env["place"].file, env["place"].line + line - 1)
        env["report"].warn(place, f"This <{code[1]}> is left out, since it can't be trusted.")
        text = text[code.end() :]
    position = 0

    def kept(found: re.Match[str]) -> str:
        nonlocal line, position
        line, position = line + text.count("\n", position, found.start()), found.start()
        is_comment = found[0].startswith("<!--") and found[0].endswith("-->")
        if is_comment or re.match(r"</?picture>|<source [^>]*srcset", found[0]):
            return ""
        if not _is_harmless_tag(found[0], env):
            return escape(found[0], quote=False)
        name_end = found.end(2) - found.start()
        return f'{found[0][:name_end]} data-line="{line}"{found[0][name_end:]}'

    return _MARKUP.sub(kept, text)


def _footnote(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    label = escape(tokens[index].meta["label"])
    if tokens[index].type == "footnote_ref":
        return f'<sup><a class="noteref" href="#fn:{label}">{label}</a></sup>'
    return f'<div class="footnote" id="fn:{label}"><b>{label}</b>'
