"""build/index.html."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from sheetgen.build.manifest import Entry, Label
from sheetgen.language import _
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.templating import render

_ORDER = ("pack", "sheet", "cards", "tents", "screen", "blank", "book")


class Link(NamedTuple):
    label: Label
    url: str
    picture: str
    is_outdated: bool


class Group(NamedTuple):
    name: str
    tagline: str
    accent: str
    documents: list[Link]  # each with a picture
    others: list[Link]


def index_page(
    context: Context, entries: Mapping[str, Entry], outdated: Collection[str], report: Report
) -> bytes:
    links: dict[tuple[str, str, str], list[Link]] = defaultdict(list)
    for name, entry in entries.items():
        if entry.label.kind == "downloads":  # the site links to those
            continue
        present = [file for file in entry.outputs if _is_built(context, file)]
        previews = [file for file in present if file.startswith("build/previews/")]
        if main := name if name in present else next((f for f in present if f not in previews), ""):
            # The digest makes a browser fetch a picture that has changed.
            picture = "".join(f"{_url(file)}?{entry.outputs[file][:8]}" for file in previews[:1])
            label = entry.label
            link = Link(label, _url(main), picture, name in outdated)
            links[label.group, label.tagline, label.accent].append(link)
            if label.kind == "book" and (cover := main.replace(".pdf", "-cover.pdf")) in present:
                with context.speaking():
                    label = label._replace(about=_("Cover"))
                link = Link(label, _url(cover), "", name in outdated)
                links[label.group, label.tagline, label.accent].append(link)
    groups = [_group(*key, some) for key, some in links.items()]
    groups.sort(key=lambda group: (min(map(_rank, group.documents), default=9), -len(group[3])))
    errors = [problem for problem in report.in_order() if problem.severity == "error"]
    return render(context, "index.html", groups=groups, errors=errors).encode(errors="replace")


def _group(name: str, tagline: str, accent: str, links: list[Link]) -> Group:
    documents = sorted((link for link in links if link.picture), key=_rank)
    accent = accent if re.fullmatch("#[0-9a-fA-F]{3,6}", accent) else ""
    return Group(name, tagline, accent, documents, [link for link in links if not link.picture])


def _rank(link: Link) -> int:
    return _ORDER.index(link.label.kind) if link.label.kind in _ORDER else len(_ORDER)


def _is_built(context: Context, name: str) -> bool:
    parts = PurePosixPath(name).parts
    return parts[:1] == ("build",) and ".." not in parts and (context.home / name).exists()


def _url(name: str) -> str:
    return quote(name.removeprefix("build/"), errors="surrogateescape")
