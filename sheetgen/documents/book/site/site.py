"""A book as a web site, with only relative links, so that it works from a disk or any folder."""

import base64
import copy
import json
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urljoin

from bs4 import Tag
from markupsafe import Markup

from sheetgen.describe import grids
from sheetgen.disk import images
from sheetgen.disk.output import distinct, slug
from sheetgen.documents.book.book import Book, Chapter, text_of
from sheetgen.documents.book.pdf.booklet import by_letter
from sheetgen.formulas.words import percent
from sheetgen.game import checks
from sheetgen.game.checks import Check
from sheetgen.markdown.tidy import HEADINGS, new
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import bundled_font, fetch
from sheetgen.render.context import Context
from sheetgen.render.styles import styles
from sheetgen.render.templating import render

_CSS_ADDRESS = re.compile(r"""(?i)url\(\s*["']?([^"')]*)["']?\s*\)|@import|image-set""")


def site(context: Context, book: Book, downloads: dict[str, str]) -> dict[str, bytes]:
    """Its files by name. `downloads` has the label of each PDF that will lie beside them."""
    files: dict[str, bytes] = {}
    names = distinct((slug(chapter.title) for chapter in book.chapters), ["index", "odds", "terms"])
    urls = [quote(f"{name}.html", errors="surrogateescape") for name in names]
    where = {"contents": "index.html"} | {
        str(tag["id"]): f"{url}#{quote(str(tag['id']))}"
        for chapter, url in zip(book.chapters, urls, strict=True)
        for tag in chapter.body.find_all(id=True)
    }
    pages: list[dict[str, Any]] = [{"kind": "home", "file": "index.html", "title": book.title}]
    for chapter, name, url in zip(book.chapters, names, urls, strict=True):
        pages.append({
            "kind": "chapter", "file": f"{name}.html", "url": url, "title": chapter.title,
            "body": _body(book, chapter, where, files), "sections": chapter.sections,
        })  # fmt: skip
    if book.game:
        tools = [
            (check, grids.difficulty(check), _odds(check)) for check in book.game.checks.values()
        ]
        pages.append({"kind": "odds", "file": "odds.html", "title": "Odds", "tools": tools})
    if book.index:
        pages.append(
            {
                "kind": "terms",
                "file": "terms.html",
                "title": book.words["index"],
                "index": by_letter(book.index),
            }
        )
    pages = [{"url": page["file"], "sections": [], **page} for page in pages]
    cover = _picture(book.cover, context.place, "cover", files) if book.cover else ""
    places = _places(book)
    for number, page in enumerate(pages):
        files[page["file"]] = render(context,
            "site.html", book=book, page=page, pages=pages, where=where, downloads=downloads,
            before=pages[number - 1] if number else None, after=pages[number + 1 : number + 2],
            credit=Markup(book.credit), cover=cover, places=places,
        ).encode()  # fmt: skip
    passages = [passage for chapter in book.chapters for passage in _passages(chapter, where)]
    files["assets/search.js"] = f"const PASSAGES = {json.dumps(passages)};\n".encode()
    files["assets/site.js"] = render(context, "site.js").encode()
    files["assets/site.css"] = _css(context, book, files).encode()
    return files


def _picture(path: Path, place: Place, name: str, files: dict[str, bytes]) -> str:
    picture = images.printable(path, place, images.PAGE_PIXELS)
    if picture.suffix == ".svg":  # as a file it could be opened on its own, and run its scripts
        return f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
    files[file := f"assets/{name}{picture.suffix}"] = picture.data
    return file


def _body(book: Book, chapter: Chapter, where: dict[str, str], files: dict[str, bytes]) -> Markup:
    body = copy.copy(chapter.body)
    for image in body.find_all("img"):
        if (source := str(image["src"])).isdecimal():
            image["src"] = _picture(*book.pictures[int(source)], f"picture-{source}", files)
    for link in body.find_all("a", href=re.compile("^#")):
        link["href"] = where.get(str(link["href"])[1:], "index.html")
    for heading in body.find_all(HEADINGS[1:]):
        label = {"aria-label": f"Link to {text_of(heading)}"}
        heading.append(new("a", href=f"#{quote(str(heading['id']))}", class_="anchor", **label))
    for cell in body.find_all("th"):
        cell.name = "th" if cell.get_text().strip() else "td"
    for number, table in enumerate(body.find_all("table"), 1):
        label = {"aria-label": f"Table {number}"}
        table.wrap(new("div", class_="scrolls", tabindex="0", role="region", **label))
    return Markup(body.decode_contents())


def _places(book: Book) -> dict[str, str]:
    """For the index: the heading that each term is under."""
    places, heading = {}, ""
    for tag in (
        tag for chapter in book.chapters for tag in chapter.body.find_all([*HEADINGS, "dfn"])
    ):
        heading = heading if tag.name == "dfn" else text_of(tag)
        places[str(tag.get("id"))] = heading
    return places


def _passages(chapter: Chapter, where: dict[str, str]) -> Iterator[list[str]]:
    """For search: each heading's address, title and chapter, and the text below it."""
    found: list[tuple[Tag, list[str]]] = []
    for node in chapter.body.descendants:
        if isinstance(node, Tag) and node.name in HEADINGS:
            found.append((node, []))
        elif isinstance(node, Tag) and node.name in ("td", "th", "br", "li", "p", "text"):
            found[-1][1].append(" ")
        elif isinstance(node, str):
            found[-1][1].append(node)
    title = chapter.title
    for heading, texts in found:
        text = " ".join("".join(texts).split()).removeprefix(text_of(heading)).strip()
        yield [where[str(heading["id"])], text_of(heading), title, text]


def _odds(check: Check) -> dict[int, list[list[str]]]:
    """By target, a row for each mode: the chance of any success, then of each outcome."""
    ends = [0, *check.dice.weights, *check.table_targets]
    low, high = max(min(ends), -200), min(max(ends) + len(check.dice.weights) // 2, 300)
    return {
        target: [
            [
                percent(checks.chance(check, target, mode)),
                *map(percent, checks.odds(check, target, mode).values()),
            ]
            for mode in check.modes
        ]
        for target in range(low, high + 1)
    }


def _css(context: Context, book: Book, files: dict[str, bytes]) -> str:
    """The styles as one file, with the fonts and pictures that they use copied beside it."""
    texts = []
    for style in styles(context, ["fonts.css", "book-fonts.css", "site.css"]):

        def copied(found: re.Match[str], base: str = style.url, file: str = style.file) -> str:
            if found[1] is None:
                raise Failure.at(Place(file), f"A site's style can't use {found[0]}. Paste it in.")
            if found[1].startswith("data:"):
                return found[0]
            data = fetch(context, urljoin(base, found[1]), Place(file)).data
            stem, suffix = posixpath.splitext(PurePosixPath(found[1]).name)
            files[f"assets/{(name := slug(stem) + suffix.lower())}"] = data
            return f"url({quote(name, errors='surrogateescape')})"

        texts.append(_CSS_ADDRESS.sub(copied, re.sub(r"(?s)/\*.*?\*/", "", style.text)))
    for font in ("FiraSans-", "IBMPlexSerif-"):
        if path := bundled_font(font):
            files[f"assets/{font.lower()}licence.txt"] = (path.parents[1] / "LICENSE").read_bytes()
    return "\n".join(texts)
