"""Handles Markdown as source text, for code that can't use the parser."""

import re

# Each sign that would start markup, in any dialect that sheetgen reads.
_MARKUP = re.compile(
    r"(?m)[\\*`\[<~|]|\b_|_\b|%(?=%)|=(?==)|\{(?=[{%#])|&(?=#?\w+;)|\^(?=\w)|^[#>]|^[-:](?=[-:])"
    r"|:(?=::)"
)
# One that is never closed runs to the end, since hiding too much is the smaller fault.
_COMMENT = re.compile(
    r"(?s)\\."  # an escaped sign starts none
    r"|<!--(?P<html>.*?)(?:-->|\Z)"
    r"|(?<![\w%])%%(?P<obsidian>.*?)(?:%%|\Z)"
    r"|\{%-? *comment *-?%\}(?P<liquid>.*?)(?:\{%-? *endcomment *-?%\}|\Z)"
    r"|(?m:^) {0,3}\[[^\]\n]*\]: *(?:#|<>)(?!\S)(?P<link>[^\n]*)"  # a link to nowhere: [//]: # (…)
)


def as_markdown(text: str) -> str:
    """Return Markdown that prints this text as it was typed."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"(?m)^[ \t]+", "", text))


def split_comments(text: str) -> tuple[str, list[str]]:
    """Return Markdown without its comments, and what each of them said."""
    comments = []

    def cut(found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        comments.append(found[found.lastgroup].strip())
        return ""

    kept = _COMMENT.sub(cut, text)
    return (kept.rstrip() if comments else kept), list(filter(None, comments))
