"""Splits Markdown source into its public text and the passages that are the game master's.

It works on the source, before any parser, so that nothing of a secret can reach a players'
document by a side road such as a footnote or a picture. Where a mark is in doubt, it hides more.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.problems import Phrase, Place, Report, Secret

# The kind of a box that is the game master's: gm or secret, also in GM-only or secrets.
_SECRET_WORD = r"(?:gm|secrets?)(?![^\W_])"

# What may stand before a block on its line: quotes' signs, indentation and lists' bullets.
_MARGIN = r"(?:[ \t>]|(?:[-+*]|[0-9]{1,9}[.)])(?=[ \t]))*+"
_ATTRIBUTES = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^<>])*+"""
_CONTAINER = rf":::++ *+(?:\{{ *+(?:[^{{}}\n]{{0,200}}? )?\.|\{{ *)?{_SECRET_WORD}"
_CALLOUT = rf"\[! *{_SECRET_WORD}"
_EXPORTED_CALLOUT = rf"\[\\! *{_SECRET_WORD}"  # Google Docs puts a backslash before each sign
_FENCE = re.compile(rf"(?m)^(?P<margin>{_MARGIN})(?P<signs>`{{3,}}+|~{{3,}}+)(?P<kind>[^`\n]*+)$")
_FENCES_OF_MARKDOWN = ("ad-", "admonish", "statblock")
_STARTS = re.compile(
    rf"(?im)^(?P<margin>{_MARGIN})(?:(?P<container>{_CONTAINER})|(?P<callout>{_CALLOUT}))"
    rf"|(?P<astray>(?<!:){_CONTAINER}|{_CALLOUT}|{_EXPORTED_CALLOUT})"
    rf"|<(?P<tag>[a-z][\w-]*+)\s{_ATTRIBUTES}>"
)
# The dialects' other ways to mark a block or a span. Only a book's parser knows where these end.
_BOOK_MARK = re.compile(
    r"(?im)(?:(?:!!!|\?\?\?\+?|///++) *+"  # MkDocs'
    r"|(?:```|~~~) *+(?:ad-|admonish +)"  # Obsidian's and mdBook's
    r"""|\{% *hint +style=["']"""  # GitBook's
    r"|\{\{(?:[^\s{}]{1,200},)?(?=[a-z-]++(?:,| *$| +[^-+*/}<>= ]))"  # a brew's, not a formula
    r"|\{:? *+(?:[^{}\n]{0,200}? )?\."  # a class, as Pandoc and Jekyll give it
    rf"){_SECRET_WORD}"
)
_SECRET_ATTRIBUTE = re.compile(
    r"""(?i)(?<![\w-])(?:class\s*\\?=\s*(?:["'“‘][^"'<>]*?)?(?<![\w-])(?:secret|gm)(?![\w-])"""
    r"""|data-visibility\s*\\?=\s*["'“‘]?\s*gm\b)"""
)
# A text with none of these has no mark. They are found far sooner than the marks themselves.
_SIGNS_OF_MARKS = tuple(map(re.compile, (":::", r"\[\\?!", r"class\s*\\?=", "data-visibility")))
_CONTAINER_LINES = re.compile(rf"(?m)^(?P<margin>{_MARGIN}):::++(?P<words>.*)$")
_TITLE = re.compile(r"(?:[^{}\n]*\}|[\w-]*)(.*)")  # what follows the word in a container's mark
_ENDS_A_QUOTE = re.compile(r"$|#{1,6} |:::|```|~~~|[-+*] |[0-9]+[.)] |---")
_DEFINITION = re.compile(
    # A footnote takes the lines that follow it, and then those that are indented.
    r"(?m)^ {0,3}(?:(\[\^[^\[\]\s]+\]):.*(?:\n(?!\[\^|#).*\S.*|\n\s*\n(?: {2,}|\t).*\S.*)*"
    r"|(\[[^\[\]\n]+\]):.*)"
)
_LABEL = re.compile(r"\[[^\[\]\n]+\](?!:)")
_TAG_ON_NEXT_LINE = re.compile(r"\n\s{0,100}<")
_EMPTY_TAGS = ("img", "br", "hr", "input", "embed", "source", "col")
_MOST_NESTING = 20  # of secrets in secrets, whose marks are taken out one level at a time


class _Passage(NamedTuple):
    """A stretch of the source that players may not read."""

    start: int
    end: int
    text: str  # the Markdown that it holds, without its marks
    title: str = ""
    margin: str | None = None  # what its lines are left with, if it is made of whole lines
    fault: str = ""  # the error's message, if its marks leave a doubt


def split_secrets(
    source: Phrase, report: Report, *, in_book: bool = False
) -> tuple[Phrase, list[Secret]]:
    """Return the public text, whose blocks keep their line numbers, and the secret passages.

    A mark that is never closed, or that stands in mid-line, is an error in `report`, and all the
    text after it is secret. So is, outside a book, a mark that only books read, and then all of the
    text is secret.
    """
    text = source.text
    if not in_book and (mark := book_mark_in(text)):
        report.error(source.place, f"Only a book reads {mark}. Here, write ::: gm or > [!gm].")
        return source._replace(text="\n" * text.count("\n")), [Secret(source)]
    passages = list(_passages(text))
    if not passages:
        return source, []
    passages = sorted([*passages, *_secret_definitions(text, passages)])
    secrets = []
    for passage, place in zip(passages, _places(source, passages), strict=True):
        # One that is left open inside it may have been meant to reach further.
        if fault := passage.fault or "".join(inner.fault for inner in _passages(passage.text)):
            report.error(place, fault)
        inner = Phrase(source.field, unmarked(passage.text).strip(), place)
        if inner.text or passage.title:
            secrets.append(Secret(inner, passage.title))
    return source._replace(text=_without(text, passages)), secrets


def unmarked(text: str) -> str:
    """Return a text that is secret as a whole, with the marks of its secret passages taken out."""
    for _ in range(_MOST_NESTING):
        pieces, position = [], 0
        for passage in _passages(text):
            title = f"**{passage.title}**\n" if passage.title else ""
            pieces += [text[position : passage.start], title, passage.text]
            position = passage.end
        if not pieces:
            break
        text = "".join(pieces) + text[position:]
    return text


def book_mark_in(text: str) -> str:
    """Return the first mark of a secret that only books read, such as `!!! secret`; or else ""."""
    lines = (line for line in text.lower().split("\n") if "gm" in line or "secret" in line)
    if not any(map(_BOOK_MARK.search, lines)):  # which is far quicker than the search below
        return ""
    marks = _BOOK_MARK.finditer(_STARTS.sub(_blanked_container, _with_code_blanked(text)))
    return next((mark[0] for mark in marks if not _opens_code(text, mark.start())), "")


def _blanked_container(mark: re.Match[str]) -> str:
    """Put spaces for a container's mark, since `::: {.gm}` is no class on the block beside it."""
    return " " * len(mark[0]) if mark["container"] else mark[0]


def is_secret_word(word: str) -> bool:
    """Say whether a box's kind, a class or a key marks something as the game master's."""
    return bool(re.match(_SECRET_WORD, word, re.IGNORECASE))


def is_secret_tag(tag: str) -> bool:
    """Say whether an HTML start tag marks its element as the game master's."""
    return bool(_SECRET_ATTRIBUTE.search(tag))


def _passages(text: str) -> Iterator[_Passage]:
    """Yield the outermost marked passages, in order."""
    lowered = text.lower()
    if not any(sign.search(lowered) for sign in _SIGNS_OF_MARKS):
        return
    marks, position = _with_code_blanked(text), 0
    while found := _STARTS.search(marks, position):
        position, passage = found.end(), None
        if found["container"]:
            passage = _container(text, found)
        elif found["callout"]:
            passage = _callout(text, found)
        elif _opens_code(text, found.start()):
            continue
        elif found["astray"]:
            fault = "To keep text from players, put it between lines of ::: gm and :::"
            passage = _Passage(found.start(), len(text), text[found.end() :], fault=fault)
        elif is_secret_tag(found[0]):
            passage = _element(text, found)
        if passage:
            yield passage
            position = passage.end


def _with_code_blanked(text: str) -> str:
    """Return a text of the same length, with dots in place of what is surely code.

    That is a fence at the very start of its line, once it is closed. Marks in any other count.
    """
    pieces, position, opening = [], 0, None
    for line in _FENCE.finditer(text):
        if not opening:
            opening = line
            continue
        if _closes(line, opening):
            holds_markdown = opening["kind"].strip().startswith(_FENCES_OF_MARKDOWN)
            if not opening["margin"] and not holds_markdown:
                pieces += [text[position : opening.end()], "." * (line.start() - opening.end())]
                position = line.start()
            opening = None
    return "".join(pieces) + text[position:]


def _closes(line: re.Match[str], opening: re.Match[str]) -> bool:
    """Say whether a fence's line ends the code that an earlier one opened."""
    is_level = bool(opening["margin"] or re.fullmatch(" {0,3}", line["margin"]))
    return is_level and line["signs"].startswith(opening["signs"]) and not line["kind"].strip()


def _opens_code(text: str, position: int) -> bool:
    """Say whether a mark is quoted as code, as in `::: gm` or `> [!gm]`."""
    before = text[max(0, position - 1_000) : position].rpartition("\n")[2]
    return before.rstrip("> ").endswith("`") and before.count("`") % 2 == 1


def _line_end(text: str, position: int) -> int:
    """Return where the line ends that a position is on."""
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _container(text: str, mark: re.Match[str]) -> _Passage:
    """Read from `::: gm` to its line of `:::`, past any containers inside it."""
    first_end = _line_end(text, mark.end())
    words = _TITLE.match(text, mark.end(), first_end)
    title = words[1].strip(" :[]\r\t") if words else ""
    margin = mark["margin"]
    depth = 1
    for line in _CONTAINER_LINES.finditer(mark.string, first_end):
        if line["margin"].count(">") != margin.count(">"):  # it belongs to another quote
            continue
        depth += 1 if line["words"].strip() else -1
        if not depth:
            inner = _without_margin(text[first_end : line.start()], margin)
            return _Passage(mark.start(), line.end(), inner, title, margin)
    fault = "This secret passage is never closed. End it with a line of :::"
    return _Passage(mark.start(), len(text), text[first_end:], title, margin, fault)


def _callout(text: str, mark: re.Match[str]) -> _Passage:
    """Read from `> [!gm]` to the end of its quote, with the lines that run on without a `>`."""
    margin = mark["margin"]
    depth = margin.count(">")
    first_end = end = _line_end(text, mark.end())
    while end < len(text):
        line = text[end + 1 : _line_end(text, end + 1)]
        words = line.lstrip("> \t")
        is_quoted = 0 < depth <= line[: len(line) - len(words)].count(">")
        if not is_quoted and _ENDS_A_QUOTE.match(words.rstrip("\r")):
            break
        end += 1 + len(line)
    title = text[mark.end() : first_end].partition("]")[2].lstrip("-+").strip()
    inner = _without_margin(text[first_end:end], margin)
    if not inner.strip():  # all of it is on the mark's line
        title, inner = "", title
    return _Passage(mark.start(), end, inner, title, margin.rpartition(">")[0])


def _element(text: str, tag: re.Match[str]) -> _Passage:
    """Read from an HTML start tag to its end tag, past any of the same name inside it."""
    name = tag["tag"].lower()
    if name in _EMPTY_TAGS:
        return _Passage(tag.start(), tag.end(), _SECRET_ATTRIBUTE.sub('title="', tag[0]))
    depth, same_name = 1, re.compile(rf"(?i)<(/?){name}(?![\w-]){_ATTRIBUTES}>")
    for other in same_name.finditer(tag.string, tag.end()):
        depth += -1 if other[1] else 1
        if not depth:
            return _Passage(tag.start(), other.end(), text[tag.end() : other.start()])
    fault = f"This secret passage is never closed. End it with </{name}>."
    return _Passage(tag.start(), len(text), text[tag.end() :], fault=fault)


def _without_margin(lines: str, margin: str) -> str:
    """Take the quotes' signs and the indentation of a mark's line from the lines under it."""
    if depth := margin.count(">"):
        return re.sub(rf"(?m)^(?:[ \t]*> ?){{1,{depth}}}", "", lines)
    return re.sub(rf"(?m)^[ \t]{{0,{len(margin)}}}", "", lines)


def _secret_definitions(text: str, passages: list[_Passage]) -> Iterator[_Passage]:
    """Yield the footnotes and links' addresses that stand outside, but that only secrets use."""
    if "]:" not in text:
        return
    starts = [0, *(passage.end for passage in passages)]
    ends = [*(passage.start for passage in passages), len(text)]
    outside = list(zip(starts, ends, strict=True))
    definitions = {
        (found[1] or found[2]).casefold(): found
        for start, end in outside
        for found in _DEFINITION.finditer(text, start, end)
    }
    public = _DEFINITION.sub("", "\n".join(text[start:end] for start, end in outside))
    in_public = set(_LABEL.findall(public.casefold()))
    unread = [passage.text for passage in passages]
    while unread:  # a secret footnote may have a footnote of its own
        for label in _LABEL.findall(unread.pop().casefold()):
            if label in definitions and label not in in_public:
                found = definitions.pop(label)
                unread.append(found[0])
                yield _Passage(found.start(), found.end(), found[0], margin="")


def _places(source: Phrase, passages: list[_Passage]) -> Iterator[Place]:
    """Yield where each passage starts. A column tells apart those that share a line."""
    line, position, last_line = source.place.line, 0, 0
    for passage in passages:
        line += source.text.count("\n", position, passage.start)
        position = passage.start
        column = source.place.column
        if line == last_line and not column:
            column = position - source.text.rfind("\n", 0, position)
        last_line = line
        yield Place(source.place.file, line, column)


def _without(text: str, passages: list[_Passage]) -> str:
    """Cut the passages out, and leave as many lines as there were.

    A blank line would end the paragraph or the table that an HTML element stood in, so an
    element's lines are made up at the next blank line.
    """
    pieces, position, owed = [], 0, 0
    for passage in [*passages, _Passage(len(text), len(text), "")]:
        kept = text[position : passage.start]
        if owed and "\n\n" in kept:
            kept, owed = kept.replace("\n\n", "\n" * (owed + 2), 1), 0
        pieces.append(kept)
        position = passage.end
        lines = text.count("\n", passage.start, passage.end)
        if passage.margin is not None:
            quotes = re.sub(r"[^> \t]", " ", passage.margin).rstrip()
            pieces.append("\n".join([passage.margin.rstrip(), *[quotes] * lines]))
            continue
        owed += lines
        starts_line = kept.rstrip(" \t").endswith("\n")
        if starts_line and _TAG_ON_NEXT_LINE.match(text, position):
            position, owed = position + 1, owed + 1  # it had a line to itself, among other tags
    return "".join(pieces) + "\n" * owed
