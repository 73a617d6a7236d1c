"""What GitHub, Obsidian, Jekyll and Docsify add to Markdown, as steps for markdown-it."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.files.images import SUFFIXES
from sheetgen.problems import Place, Report

_IN_TEXT = re.compile(
    r"""(?P<code>(?<!`)(?P<ticks>`{1,9})(?!`)[^`].{0,2000}?(?<!`)(?P=ticks)(?!`)|\\[^|\n])
    | (?P<embed>!?)\[\[(?P<wiki>[^\[\]\n]{1,300})\]\](?!\()
    | \]\((?P<address>(?:[^()<>"'\n]|\([^()\n]{0,50}\)){1,400})
        (?P<title>[ ]["'][^\n]{0,200}?["'])?\)
    | \^\[(?P<aside>[^\[\]\n]{1,1000})\](?!\()
    | (?<![A-Za-z0-9])==(?P<marked>[^\s=][^=\n]{0,500})(?<!\s)==(?![A-Za-z0-9])
    | (?P<emphasis>(?<![\w*)])\*[^\s*][^*\n\[]{0,200}(?<!\s)\*(?=\w))
    | (?P<times>(?<=[A-Za-z0-9)%])\*(?=[A-Za-z0-9(]))
    | (?:\n[ ]*)?\{(?::|(?=\#))
        (?P<attributes>(?:[ ]*+(?:[.\#][\w-]++|[\w-]++=(?:"[^"\n]*"|[^\s{}]++)|toc)){0,20})[ ]*\}
    | [ ](?::id=|(?=\^[\w-]*[a-z]))(?P<id>\^?[\w-]+)$
    | \{docsify-[a-z-]+\} | \{%-?[ ]*(?:end)?raw[ ]*-?%\}""",
    re.VERBOSE | re.DOTALL,
)
_LIQUID = re.compile(
    r"\{\{ *site\.(?:base)?url *\}\}|\{% *link +|%\}|\{\{ *['\"]|['\"] *\|[ a-z_]*\}\}"
)
_LIQUID_ADDRESS = re.compile(r"\]\(\{\{ *['\"]([^'\"\n]{1,300})['\"] *\|[ a-z_]*\}\}\)")
_COMMENT = re.compile(
    r"""```(?:.*?```|.*) | `[^`\n]{1,500}`
    | (?P<liquid>\{%-?[ ]*include\b|\{\{[ ]*(?:site|page)\.(?!(?:base)?url))
    | (?P<comment>(?<![\w%])%%.*?%% | \{%-?[ ]*comment\b.{0,9000}?endcomment[ ]*-?%\})""",
    re.VERBOSE | re.DOTALL,
)
_CALLOUT = re.compile(r"\[!([\w-]+)\][-+]?[ \t]*(.*)\n?")


def without_comments(text: str, start: Place, report: Report) -> str:
    """Obsidian's and Liquid's comments are private, and may run over several paragraphs."""
    line, position = start.line, 0

    def kept(found: re.Match[str]) -> str:
        nonlocal line, position
        line, position = line + text.count("\n", position, found.start()), found.start()
        if found["comment"]:
            report.warn(Place(start.file, line), "This is a comment, so it is left out.")
            return "\n" * found[0].count("\n")
        if found["liquid"]:
            report.warn(
                Place(start.file, line), "Only Jekyll can fill this in, so it is printed as it is."
            )
        return found[0]

    return _COMMENT.sub(kept, text)


def mend_text(state: StateCore) -> None:
    """Rewrite each dialect's signs as plain Markdown or HTML, outside code."""
    for token in (token for token in state.tokens if token.type == "inline"):
        token.content = _IN_TEXT.sub(_mended, _LIQUID_ADDRESS.sub(r"](\1)", token.content)).strip()


def _mended(found: re.Match[str]) -> str:
    if found["code"] or found["emphasis"]:
        return found[0]
    if found["wiki"]:
        target, _, label = (
            part.strip() for part in found["wiki"].replace("\\|", "|").partition("|")
        )
        if found["embed"] and target.lower().endswith(SUFFIXES):
            if width := re.match("[0-9]+", label):
                return f'<img src="{escape(target)}" width="{width[0]}">'
            return f"![{label}](<{target}>)"
        return f"[{label or target.replace('#', ' › ').lstrip(' ›')}](<./{target}>)"
    if found["address"]:
        return f"](<{_LIQUID.sub('', found['address']).strip()}>{found['title'] or ''})"
    if found["aside"]:
        return f" ({found['aside']})"
    if found["marked"]:
        return f"<mark>{found['marked']}</mark>"
    if name := found["id"] or next(iter(re.findall(r"#([\w-]+)", found["attributes"] or "")), ""):
        return f'<a id="{name}"></a>'
    return r"\*" if found["times"] else ""


def drop_contents_marker(state: StateCore) -> None:
    """Kramdown's `- TOC` + `{:toc}` and its kin ask for the contents, which every book gets."""
    for token in (token for token in state.tokens if token.type == "inline"):
        if re.fullmatch(r"(?i).{0,100}\n *\{: *toc[^{}]*\}|\[\[?_?toc_?\]\]?", token.content):
            token.content = ""


def callouts(state: StateCore) -> None:
    """`> [!NOTE] Title`, and Docsify's `!>` and `?>`, become quotations with a class."""
    state.tokens = list(_with_callouts(state.tokens))


def _with_callouts(tokens: list[Token]) -> Iterator[Token]:
    closing = -1
    for index, token in enumerate(tokens):
        text = tokens[index + 1] if token.type == "paragraph_open" else None
        in_quote = index > 0 and tokens[index - 1].type == "blockquote_open"
        if text and in_quote and (found := _CALLOUT.match(text.content)):
            kind, text.content = found[1].lower(), text.content[found.end() :]
            tokens[index - 1].attrSet("class", "example" if kind == "example" else "note")
            yield _html('<p class="label">')
            yield Token(
                "inline", "", 0, map=text.map, content=found[2] or kind.title(), children=[]
            )
            yield _html("</p>")
        elif text and text.content.startswith(("!> ", "?> ")):
            text.content, closing = text.content[3:], index + 2
            yield _html('<blockquote class="note">')
        yield token
        if index == closing:
            yield _html("</blockquote>")


def _html(text: str) -> Token:
    return Token("html_block", "", 0, content=text)


def keep_extra_cells(state: StateCore) -> None:
    """GitHub drops the cells that a row has beyond its header's."""
    lines, tokens, row, cells = state.src.split("\n"), [], None, 0
    for token in state.tokens:
        if token.type == "tr_open":
            row, cells = token.map, 0
        cells += token.type in ("td_open", "th_open")
        if token.type == "tr_close" and row:
            line = lines[row[0]].lstrip("> \t").strip().removeprefix("|")
            for extra in filter(str.strip, escapedSplit(line)[cells:]):
                text = Token("inline", "", 0, map=row, content=extra.strip(), children=[])
                tokens += [Token("td_open", "td", 1), text, Token("td_close", "td", -1)]
        tokens.append(token)
    state.tokens = tokens


def note_lines(state: StateCore) -> None:
    """Let links and images remember their line, for messages."""
    line = 1
    for token in state.tokens:
        line = token.map[0] + 1 if token.map else line
        for child in token.children or [token]:
            if child.type in ("link_open", "image"):
                child.attrSet("data-line", str(line))
            child.meta["line"] = line
            line += child.type in ("softbreak", "hardbreak")
