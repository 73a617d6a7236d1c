"""Signs that GitHub, Obsidian, Jekyll and Docsify put in text, rewritten as plain Markdown."""

import re
from collections.abc import Callable
from html import escape

from sheetgen.disk.images import SUFFIXES
from sheetgen.problems import Place, Report

# A fenced block (perhaps never closed), or a span between backticks. Nothing in these is touched.
_CODE = r"```(?s:.*?```|.*)|~~~(?s:.*?~~~|.*)|``[^\n]{1,500}?``|`[^`\n]{1,500}`"
_LIQUID_IN_ADDRESS = r"\{\{ *site\.(?:base)?url *\}\}|\{% *link +|%\}"
_ATTRIBUTE = r"""[.#][\w-]++|[\w-]++=(?:"[^"\n]*"|[^\s{}]++)|toc"""


def _wiki_link(found: re.Match[str]) -> str:
    target, _, label = (part.strip() for part in found[2].replace("\\|", "|").partition("|"))
    if not (found[1] and target.lower().endswith(SUFFIXES)):
        return f"[{label or target.replace('#', ' › ').lstrip(' ›')}](<./{target}>)"
    if width := re.match("[0-9]+", label):
        return f'<img src="{escape(target)}" width="{width[0]}">'
    return f"![{label}](<{target}>)"


def _address(found: re.Match[str]) -> str:
    return f"](<{re.sub(_LIQUID_IN_ADDRESS, '', found[1]).strip()}>{found[2] or ''})"


def _anchor(found: re.Match[str]) -> str:
    return "".join(f'<a id="{name}"></a>' for name in re.findall(r"#([\w-]+)", found[1]))


def _times(found: re.Match[str]) -> str:
    return found[0] if found["emphasis"] else found[0].replace("*", r"\*")


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # ({{ "/map.png" | relative_url }})
    (r"""\]\(\{\{ *['"]([^'"\n]{1,300})['"] *\|[ a-z_]*\}\}\)""", r"](\1)"),
    # (my map.png "A title")
    (r"""\]\(((?:[^()<>"'\n]|\([^()\n]{0,50}\)){1,400})( ["'][^\n]{0,200}?["'])?\)""", _address),
    # [[page#heading|text]] and ![[map.png|300]]
    (r"(?<!\\)(!?)\[\[([^\[\]\n]{1,300})\]\](?!\()", _wiki_link),
    # ^[a footnote, in place]
    (r"\^\[([^\[\]\n]{1,1000})\](?!\()", r" (\1)"),
    # ==marked==, but not a==b and c==d
    (
        r"(?<![A-Za-z0-9])==([^\s=][^=\n]{0,500})(?<!\s)==(?![A-Za-z0-9])",
        r'<mark title="">\1</mark>',
    ),
    # STR*2 and 2**3, but not *Fire*ball
    (
        r"(?P<emphasis>(?<![\w*)%\]])\*[^\s*][^*\n\[]{0,200}(?<!\s)\*(?=\w))"
        r"|(?<=[A-Za-z0-9)%\]])\*(?=[A-Za-z0-9(\[]|[-−][0-9])|(?<=[0-9])\*\*(?=[0-9])",
        _times,
    ),
    # {: .class #id } and {#id}
    (rf"(?:\n *)?\{{(?::|(?=#))((?: *+(?:{_ATTRIBUTE})){{0,20}}) *\}}", _anchor),
    # Docsify's :id=name and Obsidian's ^block-id, at the end
    (r" (?::id=|(?=\^[\w-]{4}))(\^?[\w-]+)$", r'<a id="\1"></a>'),
    (r"\{docsify-[a-z-]+\}|\{%-? *(?:end)?raw *-?%\}", ""),
]


def rewritten(text: str) -> str:
    pieces = re.split(f"({_CODE})", text)
    for pattern, replacement in _REWRITES:
        pieces[::2] = [re.sub(pattern, replacement, piece) for piece in pieces[::2]]
    return "".join(pieces).strip()


def replace_outside_code(
    pattern: str, replace: Callable[[re.Match[str], Place], str], text: str, start: Place
) -> str:
    """`replace` is told where each match is, given that the text begins at `start`."""
    line, position = start.line, 0

    def placed(found: re.Match[str]) -> str:
        nonlocal line, position
        line, position = line + text.count("\n", position, found.start()), found.start()
        return found["code"] or replace(found, Place(start.file, line))

    return re.sub(f"(?P<code>{_CODE})|{pattern}", placed, text)


def without_comments(text: str, start: Place, report: Report) -> str:
    """Obsidian's and Liquid's comments are private, and may run over several paragraphs."""
    comment = r"(?<![\w%])%%(?s:.*?)%%|\{%-? *comment\b(?s:.{0,9000}?)endcomment *-?%\}"
    liquid = r"\{%-? *include\b|\{\{ *(?:site|page)\.(?!(?:base)?url)"

    def kept(found: re.Match[str], place: Place) -> str:
        if found["comment"]:
            report.warn(place, "This is a comment, so it is left out.")
            return "\n" * found[0].count("\n")
        report.warn(place, "Only Jekyll can fill this in, so it is printed as it is.")
        return found[0]

    return replace_outside_code(f"{liquid}|(?P<comment>{comment})", kept, text, start)
