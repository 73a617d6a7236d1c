"""Gives everything in a book an id of its own, and points each link at one."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from sheetgen.documents.book.read.sources import Shelf, Source
from sheetgen.markdown import footnotes
from sheetgen.markdown.elements import HEADINGS, Element, place_of, select, text_of
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report

Anchors = dict[
    str, str
]  # a file's ids in the book, by the names that links may use; "~" is its top
_OUR_IDS = ("contents", "book-index", "content", "search", "results", "theme", "menu")
_TARGETS = f".//*[@id or @name or {' or '.join(f'self::{name}' for name in HEADINGS)}]"


def _slug(text: str) -> str:
    """As GitHub makes it."""
    plain = unicodedata.normalize("NFC", text).strip().lower()
    return re.sub(r"[^\w\- ]", "", plain).replace(" ", "-")


def split_address(address: str) -> tuple[str, str]:
    """The page, and the place in it. Docsify writes `#/page?id=place`."""
    plain = re.sub(
        r"\?id=", "#", re.sub(r"^/?#/", "/", unicodedata.normalize("NFC", unquote(address)))
    )
    path, _, fragment = plain.partition("#")
    path = path if path.startswith("./") else path.partition("?")[0]  # a note's name may hold a ?
    return path if path.strip("./") or not fragment else "", fragment


class Links:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.taken = Counter(_OUR_IDS)
        self.pages: dict[Path, Anchors] = {}
        self.everywhere: Anchors = {}
        self.links: list[tuple[Source, list[Element]]] = []

    def unique(self, name: str) -> str:
        base = name = name[:60].strip("-") or "section"
        while name in self.taken:
            self.taken[base] += 1
            name = f"{base}-{self.taken[base]}"
        self.taken[name] = 1
        return name

    def add(self, source: Source, sections: list[Element]) -> None:
        anchors, loose, repeats = Anchors(), Anchors(), Counter[str]()
        for target in (target for section in sections for target in select(section, _TARGETS)):
            own = target.attrib.pop("name", "") or target.attrib.pop("id", "")
            if target.tag in HEADINGS:
                slug = _slug(text := text_of(target))
                target.set("id", name := self.unique(slug))
                anchors.setdefault(f"{slug}-{repeats[slug]}" if repeats[slug] else slug, name)
                loose.setdefault(match_key(text), name)
                loose.setdefault("", name)
                repeats[slug] += 1
            elif target.get("class") == "contents":  # it stood for the source's own contents
                name = "contents"
                target.drop_tree()
            else:
                target.set("id", name := self.unique(_slug(own.replace(":", "-"))))
            if own:
                anchors[own] = name
                loose.setdefault(match_key(own), name)
        self.pages[source.path] = anchors = {f"~{k}": name for k, name in loose.items()} | anchors
        for key, name in anchors.items():
            self.everywhere.setdefault(key, name)
        others = ",".join(source.get(key) for key in ("title", "permalink", "aliases", "alias"))
        for name in (*(text_of(section[0]) for section in sections[:1]), *others.split(",")):
            self.shelf.call(source.path, name.strip("/").rpartition("/")[2])
        self.links.append((source, [link for section in sections for link in section.iter("a")]))
        footnotes.number(sections, self.unique)

    def resolve(self, report: Report) -> None:
        for source, links in self.links:
            for link in (link for link in links if link.get("data-ref") is None):
                address = link.attrib.pop("href", "")
                link.attrib.pop("title", None)
                if re.match(r"(?i)(https?|mailto|tel):|//", address):
                    _outside(link, f"https:{address}" if address.startswith("//") else address)
                elif address and (target := self._target(address, source.path)):
                    link.attrib.update({"href": f"#{target}", "class": "xref"})
                elif address or not link.get("id"):
                    self._dead(link, address, source, report)

    def _target(self, address: str, file: Path) -> str | None:
        path, fragment = split_address(address)
        places = [self.pages[file], self.everywhere]
        if path:
            page = self.shelf.find(path, file)
            if not page and not fragment and "/" not in path.removeprefix("./"):
                return self.everywhere.get(f"~{match_key(path)}")  # a wiki link may name a heading
            places = [self.pages[page]] if page in self.pages else []
        keys = [fragment or "~", fragment.lower(), f"~{match_key(fragment.split('#')[-1])}"]
        keys += ["~"] if fragment == "top" else []
        return next((anchors[key] for anchors in places for key in keys if key in anchors), None)

    def _dead(self, link: Element, address: str, source: Source, report: Report) -> None:
        """Its words stay. But a line that only points at a private note goes, name and all."""
        place, words = place_of(link, str(source.path)), text_of(link)
        path, fragment = split_address(address)
        page = self.shelf.find(path, source.path) if path else None
        named, line = quoted(unquote(address).removeprefix("./") or words), link.getparent()
        link.tag = "span"
        if page and page not in self.pages and self.shelf.is_private(page):
            while line is not None and line.tag in ("p", "li", "ul") and text_of(line) == words:
                link, line = line, line.getparent()
            if link.tag != "span" and line is not None:
                link.drop_tree()
            else:
                if fragment and not len(link):  # [[Note#Heading]] shows the note's own heading
                    link.text = words.partition(" › ")[0]
                report.warn(
                    place, f"{named} is private, so only the words of this link are printed."
                )
        elif page and page not in self.pages:
            report.warn(place, f"The link to {named} leads to a file that isn't in the book.")
        elif words:
            report.warn(place, f"The link to {named} leads nowhere in this book.")


def _outside(link: Element, address: str) -> None:
    link.attrib.update({"href": address, "class": "outside"})
    shown = re.sub(r"(?i)^(https?://(www\.)?|mailto:|tel:)", "", address).rstrip("/")
    words = text_of(link).lower()
    if shown.lower() not in words and unquote(shown).lower() not in words:
        link.set("data-address", shown)
