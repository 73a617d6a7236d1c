"""Markdown into a tree of harmless HTML, by markdown-it with our rules added."""

import copy
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown import tidying as shapes
from sheetgen.markdown.elements import Element, from_html
from sheetgen.markdown.reading import Dialect, Reading, reading_of
from sheetgen.markdown.syntax import boxes as blocks
from sheetgen.markdown.syntax import comments, inline, vaults
from sheetgen.markdown.syntax import raw_html as raw
from sheetgen.problems import Place, Report, visible

__all__ = ["Dialect", "parse"]

_QUOTES = {"de": "„“‚‘", "fr": "«»“”", "ru": "«»„“", "uk": "«»„“", "pl": "„”«»", "es": "«»“”"}
_ENDS_BLOCKS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_PLUGIN_SIGNS = {"footnote": r"\[\^", "gfm_autolink": r"://|www\.|\w@\w", "deflist": r"\n *: +\S"}

# The last reading of each text, so that a watching build reads only the file that was saved.
_read: dict[tuple[object, ...], tuple[str, Element, Report]] = {}


def parse(text: str, place: Place, report: Report, dialect: Dialect) -> Element:
    """`place` is where the text starts. What may need a message has its line as `data-line`."""
    key = (place, dialect, *map(str, blocks.NOTES.values()))  # the labels that it may be given
    if key not in _read or _read[key][0] != text:
        reading = Reading(visible(text), place, dialect)
        _read[key] = (text, _tree(reading), reading.report)
    _, tree, problems = _read[key]
    report += problems
    return copy.deepcopy(tree)


def _tree(reading: Reading) -> Element:
    plugins = tuple(name for name, sign in _PLUGIN_SIGNS.items() if re.search(sign, reading.text))
    html = _parser(reading.dialect, plugins).render(reading.text, {"reading": reading})
    for line, _ in reading.containers:
        reading.report.warn(reading.place(line), "This is never closed. End it with a line of :::")
    tree = from_html(raw.harmless(html, reading.start))
    shapes.tidy(tree, reading.start)
    return tree


@cache
def _parser(dialect: Dialect, plugins: tuple[str, ...]) -> MarkdownIt:
    """A plugin is left out where the text has no use for it, since each slows every line."""
    quotes = _QUOTES.get(dialect.language[:2], "“”‘’")
    options = {"html": True, "typographer": True, "quotes": quotes, "tasklists": True}
    md = MarkdownIt("js-default", options).disable(["replacements", "linkify"])
    if "footnote" in plugins:
        from mdit_py_plugins.footnote import footnote_plugin

        md.use(footnote_plugin, inline=False, move_to_end=False)
    if "gfm_autolink" in plugins:
        from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

        md.use(gfm_autolink_plugin)
    if "deflist" in plugins and dialect.book:
        from mdit_py_plugins.deflist import deflist_plugin

        md.use(deflist_plugin)
    md.helpers = inline.HELPERS  # type: ignore[assignment]
    md.inline.terminator_re = inline.STOPS
    md.inline.ruler.after("text", "signs", inline.signs)
    md.block.ruler.at("html_block", raw.block, {"alt": ["paragraph", "reference", "blockquote"]})
    md.block.ruler.at("reference", blocks.used_reference)
    for rule in (blocks.marks, blocks.container, blocks.indented_box)[: 3 if dialect.book else 1]:
        md.block.ruler.before("table", rule.__name__, rule, _ENDS_BLOCKS)
    steps = [
        (blocks.rows, True), (comments.drop_comments, True), (blocks.bare_tables, dialect.book),
        (blocks.fences, dialect.book), (comments.drop_comments, dialect.book),  # those in fences
        (blocks.callouts, True), (vaults.lines, dialect.vault),
    ]  # fmt: skip
    for number, (step, applies) in enumerate(steps):
        if applies:
            md.core.ruler.before("inline", f"{step.__name__} {number}", step)
    md.core.ruler.at("inline", _lines)
    for name in _RENDERED:
        md.add_render_rule(name, _render)
    return md


def _lines(state: StateCore) -> None:
    """Reads each block's text, and tells what it finds there which line it is on."""
    line = 0
    for token in state.tokens:
        line = token.map[0] if token.map else line
        if token.type != "inline":
            continue
        if not inline.STOPS.search(token.content):  # as most cells and headings
            token.children = [Token("text", "", 0, content=token.content)]
            continue
        token.children = state.md.inline.parse(token.content, state.md, state.env, [])
        for child in token.children:
            child.map = [line, line + 1]
            line += child.type in ("softbreak", "hardbreak")


_RENDERED = (
    "markup", "html_block", "html_inline", "warning", "formula", "link_open", "image", "softbreak",
    "list_item_open", "footnote_ref", "footnote_reference_open", "footnote_reference_close",
)  # fmt: skip


def _render(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token, reading = tokens[index], reading_of(env)
    line = token.map[0] if token.map else 0
    number = reading.start.line + line
    match token.type:
        case "markup":
            return token.content.replace('data-line=""', f'data-line="{number}"', 1)
        case "html_block" | "html_inline":
            return raw.rendered(token.content, line, reading)
        case "warning":
            reading.report.warn(reading.place(line), token.meta["message"])
            return ""
        case "formula":
            return inline.formula_html(token.content, number)
        case "softbreak":
            return "<br>" if reading.dialect.breaks else "\n"
        case "list_item_open" if "checked" in token.meta:
            return f'<li class="task{" done" * token.meta["checked"]}">'
        case "footnote_ref":
            return f'<a data-ref="{escape(token.meta["label"])}"></a>'
        case "footnote_reference_open":
            return f'<div data-note="{escape(token.meta["label"])}">'
        case "footnote_reference_close":
            return "</div>"
        case "link_open":
            token.attrs["data-line"] = number
        case "image":
            shown = (c for c in token.children or () if c.type not in ("markup", "html_inline"))
            alt = "".join(child.content or " " * (child.tag == "br") for child in shown)
            token.attrs |= {"data-line": number, "alt": alt}
    html: str = renderer.renderToken(tokens, index, options, env)
    return html
