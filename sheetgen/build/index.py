"""Writes build/index.html, which shows and links to all that was built."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from sheetgen.build.manifest import BuiltDocument, Caption
from sheetgen.language import _
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.templating import render

_ORDER_OF_KINDS = ("pack", "sheet", "cards", "tents", "screen", "blank", "book")
_COLOUR = re.compile("#[0-9a-fA-F]{3,6}")


class IndexLink(NamedTuple):
    """A link to one document."""

    caption: Caption
    url: str
    picture: str  # the address of its preview, if it has one
    is_outdated: bool


class IndexSection(NamedTuple):
    """The links of one game, or of the books."""

    name: str
    tagline: str
    accent: str
    documents: list[IndexLink]  # each with a picture
    others: list[IndexLink]


def index_page(context: Context, documents: Mapping[str, BuiltDocument], report: Report) -> bytes:
    """Return the index's HTML, with the report's errors at its top."""
    by_group: dict[tuple[str, str, str], list[IndexLink]] = defaultdict(list)
    for name, document in documents.items():
        caption = document.caption
        for link in _links_to(context, name, document):
            by_group[caption.group, caption.tagline, caption.accent].append(link)
    sections = sorted(map(_section, by_group.values()), key=_place_of_section)
    errors = [problem for problem in report.in_order() if problem.severity == "error"]
    return render(context, "index.html", groups=sections, errors=errors).encode(errors="replace")


def _links_to(context: Context, name: str, document: BuiltDocument) -> Iterator[IndexLink]:
    """Yield the link to a document that is on the disk, and for a book, one to its cover."""
    caption, is_outdated = document.caption, bool(document.errors)
    present = [file for file in document.outputs if _is_built(context, file)]
    previews = [file for file in present if file.startswith("build/previews/")]
    files = [file for file in present if file not in previews]
    if not files or caption.kind == "downloads":  # the site links to those
        return
    main = name if name in files else files[0]
    # The digest makes a browser fetch a picture that has changed.
    picture = f"{_url(previews[0])}?{document.outputs[previews[0]][:8]}" if previews else ""
    yield IndexLink(caption, _url(main), picture, is_outdated)
    cover = main.replace(".pdf", "-cover.pdf")
    if caption.kind == "book" and cover in files:
        with context.speaking():
            of_cover = caption._replace(about=_("Cover"))
        yield IndexLink(of_cover, _url(cover), "", is_outdated)


def _section(links: list[IndexLink]) -> IndexSection:
    """Make a section of links that share a group."""
    caption = links[0].caption
    return IndexSection(
        name=caption.group,
        tagline=caption.tagline,
        accent=caption.accent if _COLOUR.fullmatch(caption.accent) else "",
        documents=sorted((link for link in links if link.picture), key=_place_of_link),
        others=[link for link in links if not link.picture],
    )


def _place_of_link(link: IndexLink) -> int:
    kind = link.caption.kind
    return _ORDER_OF_KINDS.index(kind) if kind in _ORDER_OF_KINDS else len(_ORDER_OF_KINDS)


def _place_of_section(section: IndexSection) -> tuple[int, int]:
    """Return a sort key that puts first the game in play: with sheets, and the most documents."""
    first = min(map(_place_of_link, section.documents), default=len(_ORDER_OF_KINDS) + 1)
    return first, -len(section.documents)


def _is_built(context: Context, name: str) -> bool:
    """Say whether a name from the manifest is that of a file in build/."""
    parts = PurePosixPath(name).parts
    return parts[:1] == ("build",) and ".." not in parts and (context.home / name).exists()


def _url(name: str) -> str:
    return quote(name.removeprefix("build/"), errors="surrogateescape")
