"""The Homebrewery's V3 dialect: `{{blocks}}`, `{styles}`, `::` lines, spacers and spanning cells.

Its marks clash with formulas and containers, so the parser has these rules only for a text that
shows itself to be a brew.
"""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from sheetgen.formats.secret_passages import is_secret_word
from sheetgen.markdown.reading import (
    OpenBox,
    inline,
    line_starts_with,
    line_text,
    markup,
    push_between,
    push_markup,
    push_warning,
    reading_of,
    start_tag,
)
from sheetgen.markdown.syntax.homebrewery_tables import spanning_table
from sheetgen.markdown.syntax.inline import Sign, rule_for
from sheetgen.markdown.syntax.line_marks import CONTENTS_MARK, attributes_mark

# What follows the braces: classes, #ids and styles, parted by commas, as in `note,width:50%`.
_TAG = r"""[\w#-]++(?:[:=](?:"[^"\n]*+"|(?:\([^()\n]*\)|[\w#%./+-])*+))?+"""
_TAGS = rf"(?:{_TAG}(?:,{_TAG})*+,?)"
_BLOCK_START = re.compile(r"""\{\{((?:"[^"]*"|[^\s{}])*+)(?: +([^{}]*))?""")
_BLOCK_STYLE = re.compile(rf"\{{({_TAGS})\}}")
_LABELLED_LINE = re.compile(r"([^`]*?)(?<!:)::(?!:)(.*)")
_VARIABLE_DEFINITION = re.compile(r"\$?(\[[^\[\]]+\]):")


class _Wrapper(NamedTuple):
    start: str
    end: str


# Our boxes for its classes. Where a block has several, the first here is outermost.
_WRAPPERS = {
    "wide": _Wrapper('<div class="wide">', "</div>"),
    "spellList": _Wrapper('<div class="columns">', "</div>"),
    "monster": _Wrapper('<div class="stat-block">', "</div>"),
    "note": _Wrapper('<blockquote class="note" data-titled="">', "</blockquote>"),
    "descriptive": _Wrapper('<div class="read-aloud" data-titled="">', "</div>"),
    "classTable": _Wrapper('<div data-titled="">', "</div>"),
    "artist": _Wrapper('<div data-titled="">', "</div>"),
    "quote": _Wrapper("<blockquote>", "</blockquote>"),
}
# What a book makes for itself, or has no use for, and leaves out with all that it holds.
_FURNITURE = {"toc", "pageNumber", "footnote", "logo", "watermark"}
# Classes that only dress or place their text, which is kept.
_DRESSING = re.compile(
    r"frame|decoration|pen|runeTable|attribution|banner|auto|stats|vitals|tables"
    r"|bonus|legend|block|\w+Cover|\w+Counting|watercolor\d+|imageMask\w+|imageWrap\w+"
)
_ICON_CLASS = re.compile(r"fa-[\w-]+")  # Font Awesome's


class _Meaning(NamedTuple):
    """What the classes of a block or a span come to."""

    wrappers: list[_Wrapper]
    anchors: str  # as HTML
    is_left_out: bool
    is_secret: bool
    warning: str


def _meaning_of(tags: str) -> _Meaning:
    """Work out what a list of classes, ids and styles asks for. Styles are ignored."""
    names = [tag for tag in re.findall(_TAG, tags) if not re.search("[:=]", tag)]
    classes = [name for name in names if not name.startswith("#")]
    unknown = [
        name
        for name in classes
        if not (name in _WRAPPERS or name in _FURNITURE or _DRESSING.fullmatch(name))
        and not is_secret_word(name)
    ]
    warning = ""
    if "index" in classes:
        warning = "This index is left out, since its page numbers would be wrong. Use <dfn>."
    elif icon := next(filter(_ICON_CLASS.fullmatch, unknown), ""):
        warning = f"A book has no icon {icon}, so it is left out."
    elif unknown:
        warning = f"The Homebrewery's {{{{{unknown[0]} isn't known here, so its text is set plain."
    return _Meaning(
        wrappers=[wrapper for name, wrapper in _WRAPPERS.items() if name in classes],
        anchors="".join(start_tag("a", id=name[1:]) + "</a>" for name in names if name[0] == "#"),
        is_left_out="index" in classes or not _FURNITURE.isdisjoint(classes),
        is_secret=any(map(is_secret_word, classes)),
        warning=warning,
    )


def _as_attributes(tags: str) -> str:
    """Rewrite the styles that a book can honour as {.class key=value} would say them."""
    words = []
    for tag in re.findall(_TAG, tags):
        key, _, value = tag.replace('"', "").partition(":")
        if key == "width":
            words.append(f"width={value}")
        elif key == "float":
            words.append(f".{value}")
        elif not value and "=" not in key:
            words.append(key if key.startswith("#") else f".{key.replace('wrap', '').lower()}")
    return " ".join(words)


def _block_edge(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read a line that opens a block, closes one, styles the one before, or is a spacer."""
    if not line_starts_with(state, start, ("{", "}}", ":")) or state.is_code_block(start):
        return False
    reading, line = reading_of(state.env), line_text(state, start)
    closer = reading.open_boxes[-1].closer if reading.open_boxes else ""
    opening, style = _BLOCK_START.fullmatch(line), _BLOCK_STYLE.fullmatch(line)
    is_spacer = not line.strip(":") and not (closer == ":::" and line.startswith(closer))
    if not (opening or style or is_spacer or line == "}}"):
        return False
    if silent:
        return True
    state.line = start + 1
    if opening:
        _open_block(state, start, opening[1], opening[2] or "")
    elif style:
        state.tokens.append(markup(attributes_mark(_as_attributes(style[1]), follows=True), start))
    elif line == "}}" and closer == "}}":
        state.tokens.append(markup(reading.open_boxes.pop().end_tags))
    elif line == "}}":
        reading.warn(start, "This }} closes nothing. Remove it.")
    return True


def _open_block(state: StateBlock, line: int, tags: str, first_words: str) -> None:
    """Add the start tags of a block, and note the end tags that its `}}` will add."""
    reading, meaning = reading_of(state.env), _meaning_of(tags)
    wrappers = meaning.wrappers
    if meaning.is_left_out:
        mark = CONTENTS_MARK if "toc" in tags else ""
        wrappers = [_Wrapper(f"{mark}<div hidden>", "</div>")]
    elif meaning.is_secret:
        wrappers = [_Wrapper('<div class="gm">', "</div>"), *wrappers]
    if meaning.warning:
        reading.warn(line, meaning.warning)
    state.tokens.append(markup(meaning.anchors + "".join(each.start for each in wrappers), line))
    if first_words:
        state.tokens += [markup("<p>"), inline(first_words, line), markup("</p>")]
    reading.open_boxes.append(OpenBox(line, "".join(each.end for each in wrappers[::-1]), "}}"))


def _labelled_line(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Read `**Speed** :: 30 ft.` as a line with a label."""
    line = line_text(state, start)
    found = _LABELLED_LINE.fullmatch(line) if "::" in line else None
    if not found or state.is_code_block(start):
        return False
    if not silent:
        label, text = found[1].strip(), found[2].strip()
        if label and not label.startswith("*"):
            label = f"**{label}**"
        state.tokens += [
            markup('<p class="line">'),
            inline(f"{label} {text}", start),
            markup("</p>"),
        ]
        state.line = start + 1
    return True


def _variable_definition(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Pass over `[name]: value`, if the text has `$[name]` to show it."""
    found = _VARIABLE_DEFINITION.match(line_text(state, start))
    if not found or reading_of(state.env).last_position(f"${found[1]}") < 0:
        return False
    if not silent:
        state.line = start + 1
    return True


def _span(state: StateInline, found: re.Match[str]) -> None:
    """Read `{{classes some text}}` within a line."""
    meaning = _meaning_of(found["tags"])
    if meaning.warning:
        push_warning(state, meaning.warning)
    push_markup(state, meaning.anchors)
    if cover := re.fullmatch("(front|inside|part|back)Cover", found["tags"]):
        push_markup(state, f'<span data-cover="{cover[1]}"></span>')
    if found["text"] and not meaning.is_left_out:
        start = '<span class="gm">' if meaning.is_secret else "<span>"
        push_between(state, start, found.span("text"), "</span>")


def _style(state: StateInline, found: re.Match[str]) -> None:
    """Read `{width:50%}` after a picture or some emphasised words."""
    push_markup(state, start_tag("span", data_attributes=_as_attributes(found[1])) + "</span>")


def _variable(state: StateInline, found: re.Match[str]) -> None:
    """Read `$[name]`, or `$[name](value)`, which says its value in place."""
    value = found[2] or reading_of(state.env).definitions.get(found[1])
    if value is None or "$[" in value:
        push_warning(state, f"Only the Homebrewery can work out {found[0]}, so it is left out.")
    else:
        state.append_pending(value)


def _icon(state: StateInline, found: re.Match[str]) -> None:
    """Read an icon such as `:df_d20:`. A die is named, and any other is left out."""
    if die := re.fullmatch(
        r":df_(?:solid_small_dot_|small_dot_|dot_)?(d[0-9]+)(?:_[0-9]+)?:", found[0]
    ):
        state.append_pending(die[1])
    else:
        push_warning(state, f"A book has no icon {found[0]}, so it is left out.")


def _raised_or_lowered(state: StateInline, found: re.Match[str]) -> None:
    """Read `^superscript^` or `^^subscript^^`."""
    tag = "sup" if found[1] == "^" else "sub"
    push_between(state, f"<{tag}>", found.span(2), f"</{tag}>")


def _spacing(state: StateInline, found: re.Match[str]) -> None:
    """Read `:>`, a fixed space, or a sign such as `:-:` that aligns its paragraph."""
    if found[0].endswith(">"):
        state.append_pending("\N{NO-BREAK SPACE}")


def _dash(state: StateInline, found: re.Match[str]) -> None:
    """Read `--` as an en dash, and `---` as an em dash."""
    state.append_pending("–" if found[0] == "--" else "—")


# A span may hold spans. A call such as {{ npc("Odo") }} is left to be a formula.
_SPAN_TEXT = r"(?:[^{}\n]|\{[^{}\n]*\}(?!\})|\{\{[^{}\n]*\}\}){0,2000}+"
_SIGNS = (
    Sign("{", rf"\{{\{{(?P<tags>{_TAGS})(?: +(?P<text>{_SPAN_TEXT}))?\}}\}}", _span),
    Sign("{", r"\{\{(?P<tags>) (?P<text>[^{}()\n]{1,2000})(?<! )\}\}", _span),  # with no classes
    Sign("{", rf"(?:(?<=[)*_}}`])|(?<=[)*] ))\{{({_TAGS})\}}", _style),
    Sign("$", r"\$\[([^\[\]\n]{1,200})\](?:\(([^()\n]{1,500})\))?", _variable),
    Sign(":", r":(?:df|ei|gi|fa[bsr]?)_\w{1,60}:", _icon),
    Sign(":-", r":>+|(?m:^)(?::-:|:-|-:) ", _spacing),
    Sign("^", r"(\^\^?)([^\s^\[](?:[^\n^]{0,200}[^\s^])?)\1", _raised_or_lowered),
    Sign("-", r"(?<!-)---?(?!-)", _dash),
)


def add_rules(parser: MarkdownIt) -> None:
    """Teach a parser this dialect. Its rules go before ours, whose marks they overlap."""
    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("line_mark", "brew_block", _block_edge, {"alt": ends})
    parser.block.ruler.before("table", "brew_table", spanning_table, {"alt": ["paragraph"]})
    parser.block.ruler.before("reference", "brew_variable", _variable_definition)
    parser.block.ruler.before("lheading", "brew_line", _labelled_line, {"alt": ["paragraph"]})
    parser.inline.ruler.before("signs", "brew_signs", rule_for(_SIGNS))
