"""Parses Markdown into a tree of harmless HTML.

    text -> markdown-it, with the rules in syntax/ -> HTML -> cleaning.py -> tree -> tidying.py

It hides no secret passage: it gives each the class `gm`. formats/secret_passages.py takes them out.
"""

import copy
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown import cleaning, scripts, tidying
from sheetgen.markdown.elements import Element, from_html
from sheetgen.markdown.reading import Dialect, TextReading, line_of, markup, reading_of
from sheetgen.markdown.syntax import (
    boxes,
    comments,
    east_asian,
    fences,
    google_docs,
    inline,
    line_marks,
    raw_html,
    table_rows,
    vaults,
)
from sheetgen.problems import Place, Report, visible

__all__ = ["Dialect", "parse"]

_QUOTES = {"de": "„“‚‘", "fr": "«»“”", "ru": "«»„“", "uk": "«»„“", "pl": "„”«»", "es": "«»“”"}
_ENGLISH_QUOTES = "“”‘’"
# What shows that a text needs a set of rules. Each slows every line, so the others are left out.
# A pattern that starts with plain letters is found far sooner than one of several choices.
_EXTRAS = {
    "footnotes": [r"\[\^"],
    "bare_links": ["://", r"www\.", r"@\w"],
    "definition_lists": [r"\n *: +\S"],
    "homebrewery": [
        r"\n *\}\} *(?:\n|$)",
        r"\{\{(?:pageNumber|footnote |\w+Cover\}\}|(?:gm|secret) \w)",
        r"\*\* +:: ",
    ],
}
_FENCE = re.compile(r"(?ms)^```.*?^```")
# The blocks that one of our lines ends, with no blank line before it.
_ENDS_BLOCKS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}


class _Parsed(NamedTuple):
    text: str
    tree: Element
    problems: Report


# The last reading at each place, so that a watching build reads only the file that was saved.
_last_parsed: dict[tuple[object, ...], _Parsed] = {}


def parse(text: str, place: Place, report: Report, dialect: Dialect) -> Element:
    """Return the tree of a text that starts at `place`, as a <div> that the caller may change.

    Each element that may need a message later has its line in `data-line`.
    """
    labels = map(str, boxes.NOTE_LABELS.values())  # in today's language
    key = (place, dialect, *labels)
    parsed = _last_parsed.get(key)
    if not parsed or parsed.text != text:
        reading = TextReading(visible(text), place, dialect)
        parsed = _last_parsed[key] = _Parsed(text, _tree(reading), reading.report)
    report += parsed.problems
    return copy.deepcopy(parsed.tree)


def _tree(reading: TextReading) -> Element:
    """Take a text through each step that the top of this file shows."""
    parser = _parser(reading.dialect, _extras_for(reading.text))
    html = parser.render(reading.text, {"reading": reading})
    for box in reading.open_boxes:
        reading.warn(box.line, f"This is never closed. End it with a line of {box.closer}")
    tree = from_html(cleaning.cleaned(html, reading.start))
    tidying.tidy(tree, reading.start)
    return tree


def _extras_for(text: str) -> frozenset[str]:
    """Return the names of the extra rules that a text needs. Braces in code make no brew."""
    extras = {name for name in _EXTRAS if _needs(name, text)}
    if "homebrewery" in extras and not _needs("homebrewery", _FENCE.sub("", text)):
        extras.remove("homebrewery")
    if scripts.has_east_asian(text):
        extras.add("east_asian")
    return frozenset(extras)


def _needs(extra: str, text: str) -> bool:
    """Say whether a text has any of the signs that `_EXTRAS` lists under this name."""
    return any(re.search(sign, text) for sign in _EXTRAS[extra])


@cache
def _parser(dialect: Dialect, extras: frozenset[str]) -> MarkdownIt:
    """Set up markdown-it with the rules of a dialect, and those extras."""
    quotes = _QUOTES.get(dialect.language[:2], _ENGLISH_QUOTES)
    options = {"html": True, "typographer": True, "quotes": quotes, "tasklists": True}
    parser = MarkdownIt("js-default", options).disable(["replacements", "linkify"])
    _add_plugins(parser, dialect, extras)
    _add_block_rules(parser, dialect)
    parser.helpers = inline.HELPERS  # type: ignore[assignment]
    parser.inline.terminator_re = inline.STOPS
    signs = (*inline.SIGNS, *inline.BOOK_SIGNS) if dialect.book else inline.SIGNS
    parser.inline.ruler.after("text", "signs", inline.rule_for(signs))
    if "east_asian" in extras:
        parser.inline.ruler.at("emphasis", east_asian.emphasis)
        if not dialect.breaks:
            parser.core.ruler.push("join_lines", east_asian.join_lines)
    if "homebrewery" in extras and dialect.book:
        from sheetgen.markdown.syntax import homebrewery

        homebrewery.add_rules(parser)

    # The steps between finding the blocks and reading their lines, in order.
    steps = [table_rows.whole_rows, comments.drop_comments]
    if dialect.book:
        steps += [table_rows.headless_tables, fences.fences, google_docs.headings_and_contents]
        steps.append(comments.drop_comments)  # again, for those that were inside fences
    steps.append(boxes.callouts)
    if dialect.vault:
        steps.append(vaults.vault_lines)
    for number, step in enumerate(steps):
        parser.core.ruler.before("inline", f"step {number}", step)
    parser.core.ruler.at("inline", _read_lines)
    for token_type in _RENDERED_BY_US:
        parser.add_render_rule(token_type, _render)
    return parser


def _add_plugins(parser: MarkdownIt, dialect: Dialect, extras: frozenset[str]) -> None:
    """Add those of mdit-py-plugins that a text needs. Each takes a while to import."""
    if "footnotes" in extras:
        from mdit_py_plugins.footnote import footnote_plugin

        parser.use(footnote_plugin, inline=False, move_to_end=False)
    if "bare_links" in extras:
        from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

        parser.use(gfm_autolink_plugin)
    if "definition_lists" in extras and dialect.book:
        from mdit_py_plugins.deflist import deflist_plugin

        parser.use(deflist_plugin)


def _add_block_rules(parser: MarkdownIt, dialect: Dialect) -> None:
    """Add our rules for blocks. Two of them replace markdown-it's own."""
    rules = parser.block.ruler
    rules.at("html_block", raw_html.block, {"alt": ["paragraph", "reference", "blockquote"]})
    rules.at("reference", line_marks.link_definition)
    rules.before("table", "line_mark", line_marks.line_mark, _ENDS_BLOCKS)
    if dialect.book:
        rules.before("table", "container", boxes.container, _ENDS_BLOCKS)
        rules.before("table", "indented_box", boxes.indented_box, _ENDS_BLOCKS)


def _read_lines(state: StateCore) -> None:
    """Read the text of each block, and tell each token that is found there which line it is on."""
    line = 0
    for token in state.tokens:
        line = token.map[0] if token.map else line
        if token.type != "inline":
            continue
        if not inline.STOPS.search(token.content):  # plain words, as most cells and headings are
            token.children = [Token("text", "", 0, content=token.content)]
            continue
        token.children = state.md.inline.parse(token.content, state.md, state.env, [])
        if "![" in token.content:
            token.children = _with_captions(token.children, state)
        for child in token.children:
            child.map = [line, line + 1]
            if child.type in ("softbreak", "hardbreak"):
                line += 1


def _with_captions(tokens: list[Token], state: StateCore) -> list[Token]:
    """Return the tokens with each picture's title after it, read as Markdown, for its caption."""
    result = []
    for token in tokens:
        result.append(token)
        title = str(token.attrs.get("title", "")) if token.type == "image" else ""
        if title and not title.startswith(":"):  # which is how Docsify gives a size
            del token.attrs["title"]
            caption = state.md.inline.parse(title, state.md, state.env, [])
            result += [markup('<span data-caption="">'), *caption, markup("</span>")]
    return result


_RENDERED_BY_US = (
    "footnote_ref", "footnote_reference_close", "footnote_reference_open", "formula", "html_block",
    "html_inline", "image", "link_open", "list_item_open", "markup", "softbreak", "warning",
)  # fmt: skip


def _render(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Write the HTML for a token of one of the types in `_RENDERED_BY_US`."""
    token, reading = tokens[index], reading_of(env)
    line_in_file = reading.start.line + line_of(token)
    match token.type:
        case "markup":
            return token.content.replace('data-line=""', f'data-line="{line_in_file}"', 1)
        case "html_block" | "html_inline":
            return raw_html.rendered(token.content, line_of(token), reading)
        case "warning":
            reading.warn(line_of(token), token.meta["message"])
            return ""
        case "formula":
            return inline.formula_html(token.content, line_in_file)
        case "softbreak":
            return "<br>" if reading.dialect.breaks else "\n"
        case "list_item_open" if "checked" in token.meta:
            return '<li class="task done">' if token.meta["checked"] else '<li class="task">'
        case "footnote_ref":
            return raw_html.footnote_mark(token.meta["label"])
        case "footnote_reference_open":
            return f'<div data-note="{escape(token.meta["label"])}">'
        case "footnote_reference_close":
            return "</div>"
        case "link_open":
            token.attrs["data-line"] = line_in_file
        case "image":
            token.attrs |= {"data-line": line_in_file, "alt": _plain_words(token.children or [])}
    html: str = renderer.renderToken(tokens, index, options, env)
    return html


def _plain_words(tokens: list[Token]) -> str:
    """Return the words of some inline tokens, without their markup."""
    shown = (token for token in tokens if token.type not in ("markup", "html_inline"))
    return "".join(" " if token.tag == "br" else token.content for token in shown)
