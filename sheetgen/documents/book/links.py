"""Gives everything in a book an id of its own, and points each link at one."""

import os
import posixpath
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from bs4 import Tag

from sheetgen.disk.paths import absolute
from sheetgen.documents.book.sources import FIRST_NAMES, Source
from sheetgen.markdown.tidy import HEADINGS, place_of
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report

Anchors = dict[str, str]  # a file's ids in the book, by the names that links may use; "" is its top
_OUR_IDS = ("contents", "book-index", "content", "search", "results", "theme", "menu")


def _slug(text: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")


def _page_name(path: str) -> str:
    name = re.sub(r"(?i)\.(md|markdown|html?)$", "", posixpath.normpath(f"/{path}").lstrip("/"))
    folder, _, stem = name.rpartition("/")
    return (folder if stem.lower() in FIRST_NAMES else name).casefold()


class Links:
    def __init__(self, root: Path) -> None:
        self.root = absolute(root)
        self.taken = Counter(_OUR_IDS)
        self.by_path: dict[str, Anchors] = {}
        self.by_name: dict[str, Anchors] = {}
        self.everywhere: Anchors = {}
        self.files: list[tuple[Source, str, list[Tag], Anchors]] = []

    def unique(self, name: str) -> str:
        base = name = name[:60].strip("-") or "section"
        while name in self.taken:
            self.taken[base] += 1
            name = f"{base}-{self.taken[base]}"
        self.taken[name] = 1
        return name

    def add(self, source: Source, sections: list[Tag]) -> None:
        anchors, loose, repeats = Anchors(), Anchors(), Counter[str]()
        for tag in (tag for section in sections for tag in section.find_all(True)):
            own = str(tag.attrs.pop("name", "") or tag.get("id", ""))
            if tag.name in HEADINGS:
                slug = _slug(tag.get_text())
                tag["id"] = name = self.unique(slug)
                anchors.setdefault(f"{slug}-{repeats[slug]}" if repeats[slug] else slug, name)
                loose.setdefault(match_key(tag.get_text()), name)
                loose.setdefault("", name)
                repeats[slug] += 1
            elif tag.get("class") == "contents":  # it stood for the source's own contents
                name = "contents"
                tag.extract()
            elif own:
                tag["id"] = name = self.unique(_slug(own.replace(":", "-")))
            if own:
                anchors[own] = name
        anchors = {f"~{key}": name for key, name in loose.items()} | anchors
        path = Path(os.path.relpath(source.path, self.root)).as_posix()
        self.by_path.setdefault(_page_name(path), anchors)
        titles = [section.h1.get_text() for section in sections[:1] if section.h1]
        others = (source.about.get(key, "") for key in ("title", "permalink", "aliases"))
        for name in (
            source.path.stem,
            *titles,
            *(part for text in others for part in text.split(",")),
        ):
            self.by_name.setdefault(match_key(name), anchors)
        self.everywhere = anchors | self.everywhere
        self.files.append((source, posixpath.dirname(path), sections, anchors))

    def resolve(self, report: Report) -> None:
        for source, folder, sections, anchors in self.files:
            for link in (link for section in sections for link in section.find_all("a")):
                place, address = place_of(link, source.place), str(link.attrs.pop("href", ""))
                if re.match(r"(?i)(https?|mailto|tel):|//", address):
                    link["href"] = f"https:{address}" if address.startswith("//") else address
                elif address and (target := self._target(unquote(address), folder, anchors)):
                    link["href"], link["class"] = f"#{target}", link.get("class") or "xref"
                elif address or not link.get("id"):
                    if link.get_text().strip():
                        named = quoted(unquote(address).removeprefix("./") or link.get_text())
                        report.warn(place, f"The link to {named} leads nowhere in this book.")
                    link.name = "span"

    def _target(self, address: str, folder: str, here: Anchors) -> str | None:
        address = re.sub(r"\?id=", "#", re.sub(r"^#/", "/", address))  # Docsify's
        path, _, fragment = address.partition("#")
        path = path.partition("?")[0]
        if path.strip("./") or (path and not fragment):
            name = _page_name(path)
            nearby = (
                None if path.startswith("/") else self.by_path.get(_page_name(f"{folder}/{path}"))
            )
            page = (
                nearby
                or self.by_path.get(name)
                or self.by_name.get(match_key(name.split("/")[-1]) or "/")
            )
            if not page and not fragment and "/" not in name:  # a wiki link may name a heading
                return self.everywhere.get(f"~{match_key(name)}")
            places = [page or {}]
        else:
            places = [here] if fragment.startswith("fn:") else [here, self.everywhere]
        keys = [fragment or "~", fragment.lower(), f"~{match_key(fragment.split('#')[-1])}"]
        keys += ["~"] if fragment == "top" else []
        return next(
            (anchors[key] for anchors in places for key in keys if key and key in anchors), None
        )
