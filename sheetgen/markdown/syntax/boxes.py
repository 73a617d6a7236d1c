"""What takes a line or more: containers, callouts, breaks, and the lines that mark a block."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.language import noted
from sheetgen.markdown.reading import inline, label, markup, opening, reading_of
from sheetgen.markdown.syntax.inline import ATTRIBUTES
from sheetgen.names import closest

CONTAINERS = ("wide", "columns", "read-aloud", "stat-block", "full-page")
NOTES = {
    "note": noted("Note"), "tip": noted("Tip"), "info": noted("Info"), "warning": noted("Warning"),
    "caution": noted("Caution"), "danger": noted("Danger"), "important": noted("Important"),
    "highlight": noted("Highlight"), "example": noted("Example"),
}  # fmt: skip
_CALLOUT = re.compile(r"\[!([\w-]+)[^\]\n]{0,100}\][-+]?[ \t]*(.*)\n?")
_BREAK = re.compile(r"\\(?:new|clear)?(page|column)(?:break)?|-{3} *(column)-(?:break|end) *-*")
_MARK = re.compile(rf"\{{(?::|(?=[#.]))({ATTRIBUTES}{{1,20}}) *\}}|(\^[A-Za-z0-9-]+)")
_CONTAINER = re.compile(r":{3,}+ *+\{? *+\.?([\w-]*+)\}?(.*)")
_HINT = re.compile(r"""\{% *(?:hint +style=["'](\w+)["']|endhint)() *%\}""")  # GitBook's
_SLASHES = re.compile(r"/{3,}+ *+([\w-]*+) *+\|?(.*)")  # MkDocs'
_COLUMNS = re.compile(r"[-=]{3} *(?:start-multi-(column)|end-multi-column).*()")  # Obsidian's
_INDENTED = re.compile(r"""(?:!!!|\?\?\?\+?|===[+!]?) +([\w-]*)[\w -]*(?:"(.*)")?""")
_SNIPPET = re.compile(r"""-+8<-+ +["']([^"']+)["']""")
_ABBREVIATION = re.compile(r"\*\[([^\[\]*]{1,60})\]: +([^*]+)")
_CONTENTS = re.compile(r"(?i)\[\[?_?toc_?\]\]?")


def line_of(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _box(kind: str, title: str, line: int) -> tuple[list[Token], str]:
    """The start of a container or a callout, and its end tag."""
    kind = kind.lower()
    for name in CONTAINERS:
        if kind.replace("-", "").replace("_", "") == name.replace("-", ""):
            return [markup(f'<div class="{name}">'), *label(title, line)], "</div>"
    start = markup(f'<blockquote class="{"example" if kind == "example" else "note"}">')
    usual = str(NOTES.get(kind) or kind.replace("-", " ").capitalize())
    return [start, *label(title or usual, line)], "</blockquote>"


def marks(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """A line that is no text: a break, an include, or the id or class of the block beside it."""
    first = state.src[(at := state.bMarks[start] + state.tShift[start]) : at + 1]
    if first not in "\\{^[-*" or state.is_code_block(start):
        return False
    line, in_book = line_of(state, start), reading_of(state.env).dialect.book
    if found := _MARK.fullmatch(line):
        follows = found[2] or (start and not state.isEmpty(start - 1))
        words, side = found[1] or f"#{found[2]}", "previous" if follows else "next"
        html = opening("div", data_attributes=words, data_of=side) + "</div>"
    elif in_book and (found := _BREAK.fullmatch(line)):
        html = f'<div class="{found[1] or found[2]}-break"></div>'
    elif in_book and (found := _SNIPPET.fullmatch(line)):
        html = f"<p>{opening('span', data_include=found[1])}</span></p>"
    elif in_book and (found := _ABBREVIATION.fullmatch(line)):  # paper has no tooltips
        html = f"<p><b>{escape(found[1])}</b>: {escape(found[2])}</p>"
    elif in_book and _CONTENTS.fullmatch(line):  # every book gets its contents
        html = '<div data-contents=""></div>'
    else:
        return False
    if not silent:
        state.tokens.append(markup(html, start))
        state.line = start + 1
    return True


def container(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Unlike mdit-py-plugins' rule, this nests `:::` in `:::`, as authors expect."""
    if not state.src.startswith(
        (":::", "{%", "///", "---", "==="), state.bMarks[start] + state.tShift[start]
    ):
        return False
    reading, line = reading_of(state.env), line_of(state, start)
    forms = (_CONTAINER, _HINT, _SLASHES, _COLUMNS)
    found = next(filter(None, (form.fullmatch(line) for form in forms)), None)
    if found and found.re is _SLASHES and not (found[1] or reading.containers):
        return False
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    state.line, place = start + 1, reading.place(start)
    if found[1]:
        kind = "columns" if found.re is _COLUMNS else found[1]
        title = re.sub(r"^\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]$", r"\1", found[2].strip(": "))
        tokens, end_tag = _box(kind, title.strip(), start)
        if end_tag != "</div>" and (near := closest(found[1], CONTAINERS)):
            reading.report.warn(place, f"There is no ::: {found[1]}. Did you mean {near}?")
        state.tokens += tokens
        reading.containers.append((start, end_tag))
    elif reading.containers:
        state.tokens.append(markup(reading.containers.pop()[1]))
    else:
        reading.report.warn(place, "This ::: closes nothing. Remove it.")
    return True


def indented_box(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"` and `=== "Tab"`, over lines that are indented."""
    if not state.src.startswith(("!!!", "???", "==="), state.bMarks[start] + state.tShift[start]):
        return False
    found = _INDENTED.fullmatch(line_of(state, start))
    if not found or not (found[1] or found[2]) or state.is_code_block(start):
        return False
    if silent:
        return True
    tokens, end_tag = _box(found[1] or "note", found[2] or "", start)
    state.tokens += tokens
    indent, state.blkIndent = state.blkIndent, state.sCount[start] + 4
    state.line, state.level = start + 1, state.level + 1
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent, state.level = indent, state.level - 1
    state.tokens.append(markup(end_tag))
    return True


def used_reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Secret]: traitor` has the form of a link's address, and would vanish."""
    if not state.src.startswith("[", state.bMarks[start] + state.tShift[start]):
        return False
    found = re.match(r"(\[[^\[\]]+\]):\s*(\S*)", line_of(state, start))
    if found and reading_of(state.env).labels[found[1].casefold()] == 1:  # no link uses it
        is_address = re.match(r"<?(\w+://|[#<]|\.*/|$)|.*\.[a-z]{2,4}$", found[2])
        return bool(is_address) and reference(state, start, end, silent)
    return reference(state, start, end, silent)


def fences(state: StateCore) -> None:
    """Fences that hold something other than code."""
    reading, tokens = reading_of(state.env), list[Token]()
    for token in state.tokens:
        if token.type != "fence":
            tokens.append(token)
            continue
        line, (kind, _, rest) = (token.map or [0])[0], token.info.strip().partition(" ")
        if kind == "statblock":
            from sheetgen.markdown.stat_blocks import from_fence

            with reading.report.catching():
                block = from_fence(token.content, reading.place(line + 1))
                if block.recalls:  # which only the whole book can answer
                    mark = opening("span", data_creature=block.recalls, data_with=token.content)
                    tokens.append(markup(f"<p>{mark}</span></p>", line))
                    continue
                tokens += (
                    markup(piece) if is_html else inline(piece, line)
                    for is_html, piece in block.pieces()
                )
        elif kind.startswith("ad-") or kind == "admonish":
            tokens += _fenced_box(state, kind, rest, token.content, line)
        elif kind == "column-settings":
            continue
        elif kind in ("dataview", "dataviewjs", "query", "leaflet", "base"):
            message = f"Only Obsidian can fill in this {kind} block, so it is left out."
            reading.report.warn(reading.place(line), message)
        else:
            tokens.append(token)
    state.tokens = tokens


def _fenced_box(state: StateCore, kind: str, info: str, text: str, line: int) -> list[Token]:
    """Obsidian's ```ad-note with its settings on top, and mdBook's ```admonish note title=""."""
    settings = re.match(r"(?:(?:title|collapse|icon|color):.*\n)*", text)
    assert settings
    title = re.search(r'title(?:: *|=")([^"\n]*)', f"{info}\n{settings[0]}")
    word = kind[3:] if kind != "admonish" else re.sub(r"\w+=.*| .*", "", info)
    tokens, end_tag = _box(word or "note", title[1] if title else "", line)
    inner = state.md.block.parse(text[settings.end() :], state.md, state.env, []) or []
    for token in inner:
        token.map = token.map and [n + line + 1 + settings[0].count("\n") for n in token.map]
    return [*tokens, *inner, markup(end_tag)]


def callouts(state: StateCore) -> None:
    """`> [!NOTE] Title`, and Docsify's `!>` and `?>`."""
    if re.search(r"\[!|[!?]> ", state.src):
        state.tokens = list(_with_callouts(state.tokens))


def _with_callouts(tokens: list[Token]) -> Iterator[Token]:
    ends: dict[int, str] = {}  # of the callouts that are open, by their level
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open" and tokens[index + 1].type == "paragraph_open":
            text = tokens[index + 2]
            if found := _CALLOUT.match(text.content):
                text.content = text.content[found.end() :]
                start, ends[token.level] = _box(found[1], found[2], (text.map or [0])[0])
                yield from start
                continue
        elif token.type == "paragraph_open" and tokens[index + 1].content[:3] in ("!> ", "?> "):
            tokens[index + 1].content = tokens[index + 1].content[3:]
            ends[token.level] = "</p></blockquote>"
            yield markup('<blockquote class="note"><p>')
            continue
        yield markup(ends.pop(token.level)) if token.nesting < 0 and token.level in ends else token


def bare_tables(state: StateCore) -> None:
    """Jekyll's tables need no head."""
    tokens = list[Token]()
    for token in state.tokens:
        is_text = token.type == "inline" and token.content[:1] == "|" and tokens[-1].tag == "p"
        lines = [line.strip() for line in token.content.split("\n")] if is_text else []
        if len(lines) < 2 or not all(re.fullmatch(r"\|.*\|.*\|", line) for line in lines):
            tokens.append(token)
            continue
        tokens.append(markup("</p><table>"))
        for number, line in enumerate(lines, (token.map or [0])[0]):
            cells = (inline(cell.strip(), number) for cell in escapedSplit(line[1:-1]))
            tokens += [markup("<tr>"), *(t for cell in cells for t in (markup("<td>"), cell))]
        tokens.append(markup("</table><p>"))
    state.tokens = tokens


def rows(state: StateCore) -> None:
    """Gives each row of a table its line, and the cells beyond its header's, which GitHub drops."""
    lines, tokens, line, cells = state.src.split("\n"), [], 0, 0
    first = reading_of(state.env).start.line
    for token in state.tokens:
        if token.type == "tr_open":
            line, cells = (token.map or [0])[0], 0
            token.attrs = {"data-line": first + line}
        elif token.type in ("td_open", "th_open"):
            cells += 1
        elif token.type == "tr_close":
            text = lines[line].lstrip("> \t").strip().removeprefix("|").removesuffix("|")
            extras = escapedSplit(text)[cells:] if text.count("|") >= cells else []
            for extra in filter(str.strip, extras):
                tokens += [markup("<td>"), inline(extra.strip(), line), markup("</td>")]
        tokens.append(token)
    state.tokens = tokens
