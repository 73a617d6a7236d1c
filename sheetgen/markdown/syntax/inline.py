"""The signs that GitHub, Obsidian, Jekyll, Docsify, MkDocs and Pandoc put in a line of text."""

import re
from collections.abc import Callable, Sequence
from html import escape
from types import SimpleNamespace
from typing import Any, NamedTuple

from markdown_it import helpers
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from sheetgen.disk.images import SUFFIXES
from sheetgen.markdown.reading import (
    push_between,
    push_markup,
    push_warning,
    reading_of,
    start_tag,
)
from sheetgen.markdown.syntax.maths import MATHS, read_maths

# One of the words in {#id .class key=value}.
ATTRIBUTE = r"""(?: *+(?:[.#][^\W\d][\w-]*+|[\w-]++=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]++)|toc))"""
FORMULA = r"\{\{(?P<formula>[^{}\n]{0,2000})\}\}"
# Where a rule may start, or a stretch that one reads may end: plain text runs on until these.
# markdown-it's own list also has signs that none of our rules uses.
STOPS = re.compile(r"[\n!&*<@\[\\\]^_`{~$]|==|-[-:]|\+\+|\}\}|:(?=\S)|www\.")

_LIQUID_INCLUDES = ("include", "include_relative", "include-markdown")
_LIQUID_UNSAID = ("raw", "endraw", "else", "endif", "endunless")  # left out with no warning
_LIQUID_IN_ADDRESS = re.compile(
    r"""\{\{ *site\.(?:base)?url *\}\}|\{% *link +| *%\}|\{\{ *['"]|['"] *\|[^{}]*\}\}"""
)
_LOOSE_ADDRESS = re.compile(
    r"""((?:\{\{[^{}\n]{1,300}\}\}|[^()<>\n]|\([^()\n]{0,50}\)){1,400}?)"""
    r"""(?=(?: +["'][^\n]{0,200}?["'])? *\))"""
)


class Sign(NamedTuple):
    """A piece of inline syntax."""

    first_letters: str  # those that it may start with
    pattern: str
    read: Callable[[StateInline, re.Match[str]], None]  # adds its tokens


def rule_for(signs: Sequence[Sign]) -> Callable[[StateInline, bool], bool]:
    """Make an inline rule for markdown-it that reads any of these signs."""
    by_letter: dict[str, list[Sign]] = {}
    for sign in signs:
        for letter in sign.first_letters:
            by_letter.setdefault(letter, []).append(sign)

    def rule(state: StateInline, silent: bool) -> bool:
        for sign in by_letter.get(state.src[state.pos], ()):
            # `re` keeps what it compiles, and most texts never need most of the patterns.
            found = re.compile(sign.pattern).match(state.src, state.pos, state.posMax)
            if found and not _ends_emphasis(state, found):
                if not silent:
                    sign.read(state, found)
                state.pos = found.end()
                return True
        return False

    return rule


def _ends_emphasis(state: StateInline, found: re.Match[str]) -> bool:
    """Say whether an asterisk between letters closes an emphasis, as in *Fire*ball or *a*[^1]."""
    if found[0] != "*" or not state.delimiters:
        return False
    if not (state.src[found.end()].isalpha() or state.src[found.end()] in "(["):
        return False
    last = state.delimiters[-1]
    return last.marker == ord("*") and last.length == 1 and not last.close


def _wiki_link(state: StateInline, found: re.Match[str]) -> None:
    """Read `[[page#heading|text]]`, or with a `!` before it, a picture or an embed."""
    is_embed, inside = bool(found[1]), found[2].replace("\\|", "|")
    target, _, text = (part.strip() for part in inside.partition("|"))
    address = target.replace("%", "%25")
    if is_embed and target.partition("#")[0].lower().endswith(SUFFIXES):
        push_markup(state, start_tag("img", src=address, alt=f"|{text}"))
        return
    page, *fragments = target.split("#")
    headings = [fragment for fragment in fragments if not fragment.startswith("^")]
    names = [page.rpartition("/")[2].removesuffix(".md"), *headings]
    marks = {"data_embed": ""} if is_embed else {}
    push_markup(state, start_tag("a", href=f"./{address}", **marks))
    state.push("text", "", 0).content = text or " › ".join(filter(None, names)) or target
    push_markup(state, "</a>")


def _footnote(state: StateInline, found: re.Match[str]) -> None:
    """Read `^[a footnote in place]`."""
    push_between(state, '<span data-note="">', found.span(1), "</span>")


def _highlight(state: StateInline, found: re.Match[str]) -> None:
    """Read `==marked text==`."""
    push_between(state, "<mark>", found.span(1), "</mark>")


def _accepted_change(state: StateInline, found: re.Match[str]) -> None:
    """Read an addition or a replacement in CriticMarkup, and keep its new text."""
    push_between(state, "", found.span(1), "")


def _dice_roller(state: StateInline, found: re.Match[str]) -> None:
    """Read Obsidian's `dice: 1d6`. What follows a bar is for the roller alone."""
    if link := re.match(r"()\[\[([^\[\]^]+)", found[1]):
        _wiki_link(state, link)
    else:
        state.append_pending(found[1].partition("|")[0].strip())


def _as_typed(state: StateInline, found: re.Match[str]) -> None:
    """Keep a sign as plain text, as the asterisk of STR*2."""
    state.append_pending(found[0])


def _left_out(_state: StateInline, _found: re.Match[str]) -> None:
    """Add nothing."""


def _attributes(state: StateInline, found: re.Match[str]) -> None:
    """Read `{#id .class}`, which tidying gives to what it stands beside."""
    push_markup(state, start_tag("span", data_attributes=found[1]) + "</span>")


def _raised_or_lowered(state: StateInline, found: re.Match[str]) -> None:
    """Read the `^th^` of `10^th^`, or the `~2~` of `H~2~O`."""
    tag = "sup" if found[0].startswith("^") else "sub"
    push_between(state, f"<{tag}>", found.span(1), f"</{tag}>")


def _keys(state: StateInline, found: re.Match[str]) -> None:
    """Read MkDocs' `++ctrl+s++`."""
    keys = (f"<kbd>{escape(key[0].upper() + key[1:])}</kbd>" for key in found[1].split("+"))
    push_markup(state, "+".join(keys))


def _icon(state: StateInline, found: re.Match[str]) -> None:
    """Leave out an icon or an emoji that is named as in `:dragon:`, with a warning."""
    push_warning(state, f"A book has no icon {found[0].strip()}, so it is left out.")


def _anchor(state: StateInline, found: re.Match[str]) -> None:
    """Read an id that links may lead to."""
    push_markup(state, start_tag("a", id=found[1]) + "</a>")


def _formula(state: StateInline, found: re.Match[str]) -> None:
    """Read `{{ a formula }}`, which is worked out later."""
    state.push("formula", "", 0).content = found[0]


def _liquid_tag(state: StateInline, found: re.Match[str]) -> None:
    """Read Jekyll's `{% name argument %}`. Only an include can be worked out here."""
    name, argument = found[1], found[2]
    if not reading_of(state.env).dialect.book:
        state.append_pending(found[0])
    elif name in _LIQUID_INCLUDES and argument:
        push_markup(state, start_tag("span", data_include=argument, data_with=found[0]) + "</span>")
    elif name not in _LIQUID_UNSAID:
        message = f"Only its site builder can work out {{% {name} %}}, so the tag is left out."
        push_warning(state, message)


# Attributes count after {: and where they can't be mistaken for words in braces.
_ATTRIBUTES_START = r"\{(?::|(?= *(?:[#.]|data-))|(?<=[)\]]\{)|(?<=\) \{))"
_OPERAND = r"(?<=[A-Za-z0-9)%\]}])"  # what a times sign may follow, as in STR*2 or (A)*B
SIGNS = (
    Sign("![", r"(!?)\[\[([^\[\]\n]{1,300})\]\](?!\()", _wiki_link),
    Sign("^", r"\^\[((?:[^\[\]]|\[+[^\[\]]{0,300}\]+){1,2000})\](?!\()", _footnote),
    Sign("^", r"(?<=\s)(\^[\w-]{4,})$", _anchor),  # Obsidian's id for a block
    Sign(":", r"(?<= ):id=([\w-]+)$", _anchor),  # Docsify's for a heading
    Sign(":", r":(?:material|fontawesome|octicons|simple)-[a-z0-9-]{1,60}: ?", _left_out),  # icons
    Sign("=", r"(?<![A-Za-z0-9])==([^\s=][^=\n]{0,500})(?<!\s)==(?![A-Za-z0-9])", _highlight),
    Sign("`", r"`dice(?:-mod|[+-])?: *([^`\n]{1,300})`", _dice_roller),
    Sign("*", rf"(?<=[0-9])\*\*(?=[0-9])|{_OPERAND}\*(?=[-−]?[0-9]|\{{\{{|[A-Za-z(\[])", _as_typed),
    Sign("{", FORMULA, _formula),
    Sign("{", r"\{(?:\+\+|==|~~[^\n]{0,500}?~>)([^\n]{1,500}?)(?:\+\+|==|~~)\}", _accepted_change),
    Sign("{", r"""\{%-? *([\w-]+) *["']?([^\s"'%]*)[^\n]{0,500}?%\}""", _liquid_tag),
    Sign("{", rf"{_ATTRIBUTES_START}({ATTRIBUTE}{{1,20}}) *\}}", _attributes),
    Sign("{", r"\{(docsify-[a-z-]+|-|:)\}", _attributes),
)

# A note on a sheet or a card is no export, so there these are taken as typed.
BOOK_SIGNS = (
    Sign("$", MATHS, read_maths),
    Sign("^", r"(?<=[\w)])\^([\w+-]{1,20})\^(?![0-9])", _raised_or_lowered),
    Sign("~", r"(?<=[A-Za-z)])~([A-Za-z0-9]{1,20})~(?![~0-9])", _raised_or_lowered),
    Sign("+", r"(?<![\w+])\+\+(\w[\w-]{0,20}(?:\+\w[\w-]{0,20}){0,5})\+\+(?![\w+])", _keys),
    Sign(":", r"(?<!\w)(?<!::):(?:[a-z][a-z0-9_-]{1,60}|[+-]1|x):(?!\w) ?", _icon),
)


def _link_address(text: str, start: int, end: int) -> Any:
    """Read a link's address as people type it: with spaces, or with Jekyll's tags."""
    strict = helpers.parseLinkDestination(text, start, end)
    is_whole = strict.ok and text.startswith(")", strict.pos) and "{" not in strict.str
    if is_whole or text[start - 1] != "(":
        return strict
    loose = _LOOSE_ADDRESS.match(text, start, end)
    if not loose:
        return strict
    address = unescapeAll(_LIQUID_IN_ADDRESS.sub("", loose[1]).strip())
    return SimpleNamespace(ok=True, pos=loose.end(), str=address)


# markdown-it's helpers, with ours for addresses.
HELPERS = SimpleNamespace(**vars(helpers) | {"parseLinkDestination": _link_address})


def formula_html(text: str, line: int) -> str:
    """Write a `{{ formula }}` as it was typed, marked for `formulas.fill_in` to find."""
    return f'<span data-formula="" data-line="{line}">{escape(text)}</span>'
