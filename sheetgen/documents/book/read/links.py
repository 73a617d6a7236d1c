"""Gives everything in a book an id of its own, and points each link at one."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from sheetgen.documents.book.read.book_files import BookFile
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.markdown import footnotes
from sheetgen.markdown.elements import HEADINGS, Element, having, place_of, text_of
from sheetgen.names import match_key, quoted
from sheetgen.problems import Report

# Those that the templates use.
_RESERVED_IDS = ("contents", "book-index", "content", "search", "results", "theme", "menu")
_ID_LETTERS = 60
_OUTSIDE = re.compile(r"(?i)(https?|mailto|tel):|//")


@dataclass
class _Anchors:
    """The ids that a file's places have in the book, by the names that links may use."""

    exact: dict[str, str] = field(default_factory=dict)  # by slug, or by the author's own id
    loose: dict[str, str] = field(default_factory=dict)  # by `match_key`; "" is the file's top

    def find(self, fragment: str) -> str | None:
        """Return the id of what stands after a link's #."""
        last_heading = match_key(fragment.split("#")[-1])  # Obsidian's may name several
        found = self.exact.get(fragment) or self.exact.get(fragment.lower())
        found = found or self.loose.get(last_heading)
        return found or (self.loose.get("") if fragment == "top" else None)


class LinkResolver:
    """Is given each file's chapters, and then resolves the links of them all."""

    def __init__(self, folder: BookFolder) -> None:
        self._folder = folder
        self._taken = Counter(_RESERVED_IDS)  # each id, with the last number tried after it
        self._anchors: dict[Path, _Anchors] = {}
        self._in_any_file = _Anchors()
        self._links = defaultdict[Path, list[Element]](list)

    def unique(self, name: str) -> str:
        """Return an id like this name that nothing else in the book has."""
        base = name = name[:_ID_LETTERS].strip("-") or "section"
        while name in self._taken:
            self._taken[base] += 1
            name = f"{base}-{self._taken[base]}"
        self._taken[name] = 1
        return name

    def add(self, file: BookFile, chapters: list[Element]) -> None:
        """Give ids to the headings, anchors and footnotes in a file's chapters."""
        anchors = self._anchors[file.path] = self._give_ids(chapters)
        for name, target in anchors.exact.items():
            self._in_any_file.exact.setdefault(name, target)
        for name, target in anchors.loose.items():
            self._in_any_file.loose.setdefault(name, target)
        aliases = ",".join(file.get(key) for key in ("title", "permalink", "aliases", "alias"))
        for name in (text_of(chapters[0][0]), *aliases.split(",")):
            self._folder.add_name(file.path, name.strip("/").rpartition("/")[2])
        links = (link for chapter in chapters for link in chapter.iter("a"))
        self._links[file.path] += [link for link in links if link.get("data-ref") is None]
        footnotes.number(chapters, self.unique)

    def _give_ids(self, chapters: list[Element]) -> _Anchors:
        """Give each target in a file an id, and return the names by which links may find them."""
        anchors, repeats = _Anchors(), Counter[str]()
        for target in (target for chapter in chapters for target in _targets_in(chapter)):
            typed = target.attrib.pop("name", "") or target.attrib.pop("id", "")
            if target.tag in HEADINGS:
                text = text_of(target)
                slug = _slug(text)
                name = self.unique(slug)
                anchors.exact.setdefault(f"{slug}-{repeats[slug]}" if repeats[slug] else slug, name)
                repeats[slug] += 1
                anchors.loose.setdefault(match_key(text), name)
                anchors.loose.setdefault("", name)
            elif target.get("class") == "contents":  # it stood for the source's own contents
                name = "contents"
                target.drop_tree()
            else:
                name = self.unique(_slug(typed.replace(":", "-")))
            target.set("id", name)
            if typed:
                anchors.exact[typed] = name
                anchors.loose.setdefault(match_key(typed), name)
        return anchors

    def resolve(self, report: Report) -> None:
        """Point every link at its id or out of the book, and warn of those that lead nowhere."""
        for path, links in self._links.items():
            for link in links:
                address = link.attrib.pop("href", "")
                link.attrib.pop("title", None)
                if _OUTSIDE.match(address):
                    _lead_outside(link, f"https:{address}" if address.startswith("//") else address)
                elif address and (target := self._target(address, path)):
                    link.attrib.update({"href": f"#{target}", "class": "xref"})
                elif address or not link.get("id"):
                    self._unlink(link, address, path, report)

    def _target(self, address: str, beside: Path) -> str | None:
        """Return the id that an address in a file leads to."""
        page, fragment = split_address(address)
        if not page:
            return self._anchors[beside].find(fragment) or self._in_any_file.find(fragment)
        path = self._folder.find(page, beside)
        if not path and not fragment and "/" not in page.removeprefix("./"):
            return self._in_any_file.loose.get(match_key(page))  # a wiki link may name a heading
        return self._anchors[path].find(fragment) if path in self._anchors else None

    def _unlink(self, link: Element, address: str, beside: Path, report: Report) -> None:
        """Leave only the words of a link that leads nowhere, and say why."""
        place, words = place_of(link, str(beside)), text_of(link)
        page, _fragment = split_address(address)
        path = self._folder.find(page, beside) if page else None
        named = quoted(unquote(address).removeprefix("./") or words)
        link.tag = "span"
        if path and not len(link) and (path not in self._anchors or self._folder[path].secrets):
            link.text = words.partition(" › ")[0]  # [[Note#Heading]] may name a secret's heading
        if not path or path in self._anchors:
            if words:
                report.warn(place, f"The link to {named} leads nowhere in this book.")
            return
        if not self._folder.is_private(path):
            report.warn(place, f"The link to {named} leads to a file that isn't in the book.")
        elif not _drop_line_of(link):
            report.warn(place, f"{named} is private, so only the words of this link are printed.")


def _targets_in(chapter: Element) -> list[Element]:
    """Return what a link may lead to: the headings, and whatever has an id or a name."""
    targets = {*chapter.iter(*HEADINGS), *having(chapter, "id", "name")}
    return [element for element in chapter.iter() if element in targets]


def split_address(address: str) -> tuple[str, str]:
    """Split an address into its page and the place in it. Docsify writes `#/page?id=place`."""
    plain = unicodedata.normalize("NFC", unquote(address))
    page, _, fragment = re.sub(r"^/?#/", "/", plain).replace("?id=", "#").partition("#")
    if not page.startswith("./"):  # as a wiki link's does, whose note may have a ? in its name
        page = page.partition("?")[0]
    return (page if page.strip("./") or not fragment else ""), fragment


def _slug(text: str) -> str:
    """Return the id that GitHub would give to a heading."""
    plain = unicodedata.normalize("NFC", text).strip().lower()
    return re.sub(r"[^\w\- ]", "", plain).replace(" ", "-")


def _drop_line_of(link: Element) -> bool:
    """Remove the paragraph or the item that holds nothing but a link, and say if there was one."""
    words, line = text_of(link), None
    for holder in link.iterancestors():
        if holder.tag not in ("p", "li", "ul") or text_of(holder) != words:
            break
        line = holder
    if line is not None and line.getparent() is not None:
        line.drop_tree()
    return line is not None


def _lead_outside(link: Element, address: str) -> None:
    """Mark a link as leaving the book, with its address for paper if its words don't show it."""
    link.attrib.update({"href": address, "class": "outside"})
    shown = re.sub(r"(?i)^(https?://(www\.)?|mailto:|tel:)", "", address).rstrip("/")
    words = text_of(link).lower()
    if shown.lower() not in words and unquote(shown).lower() not in words:
        link.set("data-address", shown)
