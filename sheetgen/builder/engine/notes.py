"""Turns a player's Markdown into what the page draws. HTML in it stays text."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sheetgen.builder.engine.widgets import Prose

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_MARKUP = re.compile(r"(?m)[*_`\[\\]|^ *[-#>]")  # text with none of these is shown as it is typed


@lru_cache(maxsize=8)  # it is drawn again at every tap
def notes_prose(text: str) -> Prose:
    """Return notes with their emphasis, paragraphs and lists."""
    if not _MARKUP.search(text):
        return text
    from markdown_it import MarkdownIt  # slow to load in a browser, and most notes are plain
    from markdown_it.tree import SyntaxTreeNode

    return _pieces(SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).parse(text)))


def _pieces(parent: "SyntaxTreeNode") -> list[Any]:
    """Return the content of a node. A heading becomes a paragraph in bold."""
    pieces: list[Any] = []
    for node in parent.children:
        children = _pieces(node) if node.children else [node.content]
        if node.type == "heading":
            pieces.append({"tag": "p", "children": [{"tag": "strong", "children": children}]})
        elif node.tag:
            pieces.append({"tag": node.tag, "children": children})
        else:
            pieces += children
    return pieces
