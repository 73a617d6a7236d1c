"""Takes everything that could do harm out of HTML: only the tags and attributes named here stay."""

import re
from functools import cache

import nh3

from sheetgen import limits
from sheetgen.markdown.syntax.boxes import CONTAINERS
from sheetgen.problems import Failure, Place

BLOCK_TAGS = frozenset({
    "aside", "blockquote", "caption", "center", "col", "colgroup", "dd", "details", "div", "dl",
    "dt", "figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "ol", "p", "pre",
    "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
})  # fmt: skip
KEPT_TAGS = BLOCK_TAGS | {
    "a", "abbr", "b", "br", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins", "kbd",
    "mark", "q", "s", "small", "span", "strong", "sub", "sup", "u",
}  # fmt: skip
# What paper can't show. It goes with all that it holds.
MEDIA_TAGS = frozenset({"audio", "canvas", "embed", "iframe", "object", "svg", "video"})
# Those that need no end tag.
SELF_CLOSING_TAGS = frozenset(
    {"br", "col", "dd", "dt", "hr", "img", "li", "p", "tbody", "td", "th", "thead", "tr", "wbr"}
)

# The data- attributes are the marks that our rules leave for the steps after them.
_ATTRIBUTES = {
    "*": {"id", "hidden", "data-line", "data-secret"},
    "a": {"href", "name", "title", "data-embed", "data-ref"},
    "abbr": {"title"},
    "blockquote": {"data-titled"},
    "dfn": {"title"},
    "div": {"data-attributes", "data-contents", "data-note", "data-of", "data-titled"},
    "img": {"src", "alt", "title", "width", "align", "style", "class"},
    "li": {"value"},
    "ol": {"start", "type"},
    "span": {
        "data-attributes", "data-caption", "data-cover", "data-creature", "data-formula",
        "data-include", "data-note", "data-with",
    },
    "td": {"colspan", "rowspan", "style"},
    "th": {"colspan", "rowspan", "style"},
}  # fmt: skip
_CLASSES = {
    "blockquote": {"note", "example"},
    "div": {*CONTAINERS, "gm", "page-break", "column-break"},
    "li": {"task", "done"},
    "p": {"label", "about", "line", "group", "sub"},
    "span": {"box", "gm"},
    "table": {"stats"},
}
_TAGS_BUT_CELLS = re.compile(r"<(/?)(?!t[dhr][ >])(\w+)")  # cells are many, and close themselves


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(KEPT_TAGS),
        attributes=_ATTRIBUTES,
        allowed_classes=_CLASSES,
        link_rel=None,
        clean_content_tags={"script", "style", *MEDIA_TAGS},
        url_schemes={"http", "https", "mailto", "tel", "data"},
        filter_style_properties={"text-align", "float", "width"},
    )


def cleaned(html: str, place: Place) -> str:
    """Return the HTML without anything harmful. It fails if the tags nest too deep to lay out."""
    depth = 0
    for slash, typed in _TAGS_BUT_CELLS.findall(html):
        name = typed.lower()
        if name in KEPT_TAGS and name not in SELF_CLOSING_TAGS:
            depth = max(0, depth - 1) if slash else depth + 1
        if depth > limits.HTML_NESTING:
            message = f"Lists, quotes or tags nest past the limit of {limits.HTML_NESTING}."
            raise Failure.at(place, message + " Flatten them, and close any tag left open.")
    return _cleaner().clean(html)
