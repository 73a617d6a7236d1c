"""The signs that GitHub, Obsidian, Jekyll, Docsify, MkDocs and Pandoc put in a line of text."""

import re
from collections.abc import Callable
from html import escape
from types import SimpleNamespace
from typing import Any

from markdown_it import helpers
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from sheetgen.disk.images import SUFFIXES
from sheetgen.markdown.reading import opening, reading_of

Found = re.Match[str]
ATTRIBUTES = r"""(?: *+(?:[.#][^\W\d][\w-]*+|[\w-]++=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]++)|toc))"""
FORMULA = r"\{\{(?P<formula>[^{}\n]{0,2000})\}\}"
# Where a rule may start. The parser's own list also has signs that none of our rules uses.
STOPS = re.compile(r"[\n!&*<@\[\\\]^_`{~]|==|\+\+\}|:(?=\S)|www\.")
_LIQUID_IN_ADDRESS = (
    r"""\{\{ *site\.(?:base)?url *\}\}|\{% *link +| *%\}|\{\{ *['"]|['"] *\|[^{}]*\}\}"""
)
_LOOSE_ADDRESS = re.compile(
    r"""((?:\{\{[^{}\n]{1,300}\}\}|[^()<>\n]|\([^()\n]{0,50}\)){1,400}?)"""
    r"""(?=(?: +["'][^\n]{0,200}?["'])? *\))"""
)


def _add(state: StateInline, html: str) -> None:
    state.push("markup", "", 0).content = html


def _around(state: StateInline, start: str, first: int, last: int, end: str) -> None:
    """Reads a stretch of the line as Markdown, between two tags."""
    most, state.pos, state.posMax = state.posMax, first, last
    state.push("markup", "", 1).content = start
    state.md.inline.tokenize(state)
    state.push("markup", "", -1).content = end
    state.posMax = most


def _wiki_link(state: StateInline, found: Found) -> None:
    target, _, text = (part.strip() for part in found[2].replace("\\|", "|").partition("|"))
    if found[1] and target.partition("#")[0].lower().endswith(SUFFIXES):
        _add(state, opening("img", src=target.replace("%", "%25"), alt=f"|{text}"))
        return
    page, *headings = target.split("#")
    names = [page.rpartition("/")[2].removesuffix(".md"), *(h for h in headings if h[:1] != "^")]
    embed = {"data_embed": ""} if found[1] else {}
    _add(state, opening("a", href=f"./{target.replace('%', '%25')}", **embed))
    state.push("text", "", 0).content = text or " › ".join(filter(None, names)) or target
    _add(state, "</a>")


def _footnote(state: StateInline, found: Found) -> None:
    _around(state, '<span data-note="">', *found.span(1), "</span>")


def _marked(state: StateInline, found: Found) -> None:
    _around(state, "<mark>", *found.span(1), "</mark>")


def _edited(state: StateInline, found: Found) -> None:
    """CriticMarkup, with its changes accepted."""
    _around(state, "", *found.span(1), "")


def _dice(state: StateInline, found: Found) -> None:
    """Obsidian's dice roller. What follows a bar is for the roller alone."""
    if link := re.match(r"()\[\[([^\[\]^]+)", found[1]):
        _wiki_link(state, link)
    else:
        state.append_pending(found[1].partition("|")[0].strip())


def _times(state: StateInline, found: Found) -> None:
    state.append_pending(found[0])


def _attributes(state: StateInline, found: Found) -> None:
    _add(state, opening("span", data_attributes=found[1]) + "</span>")


def _anchor(state: StateInline, found: Found) -> None:
    _add(state, opening("a", id=found[1]) + "</a>")


def _formula(state: StateInline, found: Found) -> None:
    state.push("formula", "", 0).content = found[0]


def _liquid(state: StateInline, found: Found) -> None:
    if not reading_of(state.env).dialect.book:
        state.append_pending(found[0])
    elif found[1] in ("include", "include_relative", "include-markdown") and found[2]:
        _add(state, opening("span", data_include=found[2], data_with=found[0]) + "</span>")
    elif found[1] not in ("raw", "endraw", "else", "endif", "endunless"):
        message = f"Only its site builder can work out {{% {found[1]} %}}, so the tag is left out."
        state.push("warning", "", 0).meta["message"] = message


_SIGNS: list[tuple[str, str, Callable[[StateInline, Found], None]]] = [
    ("![", r"(!?)\[\[([^\[\]\n]{1,300})\]\](?!\()", _wiki_link),  # [[page#heading|text]]
    ("^", r"\^\[((?:[^\[\]]|\[+[^\[\]]{0,300}\]+){1,2000})\](?!\()", _footnote),  # ^[in place]
    ("^", r"(?<=\s)(\^[\w-]{4,})$", _anchor),  # ^block-id
    (":", r"(?<= ):id=([\w-]+)$", _anchor),
    ("=", r"(?<![A-Za-z0-9])==([^\s=][^=\n]{0,500})(?<!\s)==(?![A-Za-z0-9])", _marked),
    ("`", r"`dice(?:-mod|[+-])?: *([^`\n]{1,300})`", _dice),
    ("*", r"(?<=[0-9])\*\*(?=[0-9])|(?<=[A-Za-z0-9)%\]}])\*(?=[-−]?[0-9]|\{\{)", _times),  # STR*2
    ("*", r"(?<=[A-Za-z0-9)%\]}])\*(?=[A-Za-z(\[])", _times),  # but see `_ends_emphasis`
    ("{", FORMULA, _formula),
    ("{", r"\{(?:\+\+|==|~~[^\n]{0,500}?~>)([^\n]{1,500}?)(?:\+\+|==|~~)\}", _edited),
    (
        ":",
        r":(?:material|fontawesome|octicons|simple)-[a-z0-9-]{1,60}: ?",
        lambda *_: None,
    ),  # icons
    ("{", r"""\{%-? *([\w-]+) *["']?([^\s"'%]*)[^\n]{0,500}?%\}""", _liquid),
    (
        "{",
        rf"\{{(?::|(?= *(?:[#.]|data-))|(?<=[)\]]\{{)|(?<=\) \{{))({ATTRIBUTES}{{1,20}}) *\}}",
        _attributes,
    ),
    ("{", r"\{(docsify-[a-z-]+|-|:)\}", _attributes),
]
_BY_FIRST = {
    first: [(re.compile(pattern), rule) for firsts, pattern, rule in _SIGNS if first in firsts]
    for first in "".join(firsts for firsts, _, _ in _SIGNS)
}


def _ends_emphasis(state: StateInline, found: Found) -> bool:
    """As in *Fire*ball."""
    if found[0] != "*" or not state.delimiters or not state.src[found.end()].isalpha():
        return False
    last = state.delimiters[-1]
    return last.marker == ord("*") and last.length == 1 and not last.close


def signs(state: StateInline, silent: bool) -> bool:
    for pattern, rule in _BY_FIRST.get(state.src[state.pos], ()):
        found = pattern.match(state.src, state.pos, state.posMax)
        if found and not _ends_emphasis(state, found):
            if not silent:
                rule(state, found)
            state.pos = found.end()
            return True
    return False


def _address(text: str, start: int, most: int) -> Any:
    """A link's address as people type it: with spaces, or with Jekyll's tags."""
    result = helpers.parseLinkDestination(text, start, most)
    is_whole = result.ok and text.startswith(")", result.pos) and "{" not in result.str
    if is_whole or text[start - 1] != "(" or not (found := _LOOSE_ADDRESS.match(text, start, most)):
        return result
    address = unescapeAll(re.sub(_LIQUID_IN_ADDRESS, "", found[1]).strip())
    return SimpleNamespace(ok=True, pos=found.end(), str=address)


HELPERS = SimpleNamespace(**vars(helpers) | {"parseLinkDestination": _address})


def formula_html(text: str, line: int) -> str:
    """It stays as it was typed, unless `formulas.fill_in` has a value for it."""
    return f'<span data-formula="" data-line="{line}">{escape(text)}</span>'
