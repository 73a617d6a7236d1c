"""A book as a web site, with only relative links, so that it works from a disk or any folder."""

import base64
import json
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urljoin

import tinycss2
from markupsafe import Markup

from sheetgen.describe import grids
from sheetgen.disk import images
from sheetgen.disk.output import distinct, slug
from sheetgen.documents.book.model import Book, Chapter
from sheetgen.formulas.words import percent
from sheetgen.game import checks
from sheetgen.game.checks import Check
from sheetgen.markdown.elements import HEADINGS, Element, inner_html, new, text_of, wrap
from sheetgen.problems import Failure, Place
from sheetgen.render.assets import bundled_font, fetch
from sheetgen.render.context import Context
from sheetgen.render.styles import Style, styles
from sheetgen.render.templating import render


def site(context: Context, book: Book, downloads: dict[str, str]) -> dict[str, bytes]:
    """Its files by name. `downloads` has the label of each PDF that will lie beside them."""
    files: dict[str, bytes] = {}
    names = distinct((slug(chapter.title) for chapter in book.chapters), ["index", "odds", "terms"])
    urls = [quote(f"{name}.html", errors="surrogateescape") for name in names]
    where = {"contents": "index.html"} | {
        name: f"{url}#{quote(name)}"
        for chapter, url in zip(book.chapters, urls, strict=True)
        for name in chapter.tree.xpath(".//@id")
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
    if book.letters:
        pages.append({"kind": "terms", "file": "terms.html", "title": book.words["index"]})
    pages = [{"url": page["file"], "sections": [], **page} for page in pages]
    cover = _picture(book.cover, context.place, "cover", files) if book.cover else ""
    for number, page in enumerate(pages):
        files[page["file"]] = render(context,
            "site.html", book=book, page=page, pages=pages, where=where, downloads=downloads,
            before=pages[number - 1] if number else None, after=pages[number + 1 : number + 2],
            credit=Markup(book.credit), cover=cover,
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
    body = chapter.copy()
    for image in body.iter("img"):
        if (source := image.get("src", "")).isdecimal():
            image.set("src", _picture(*book.pictures[int(source)], f"picture-{source}", files))
    for link in body.xpath(".//a[starts-with(@href, '#')]"):
        link.set("href", where.get(link.get("href")[1:], "index.html"))
    for heading in body.iter(*HEADINGS[1:]):
        href, label = f"#{quote(heading.get('id', ''))}", f"Link to {text_of(heading)}"
        heading.append(new("a", href=href, class_="anchor", aria_label=label))
    for cell in body.iter("th"):
        cell.tag = "th" if cell.text_content().strip() else "td"
    for n, table in enumerate(list(body.iter("table")), 1):
        wrap(
            table,
            new("div", class_="scrolls", tabindex="0", role="region", aria_label=f"Table {n}"),
        )
    return Markup(inner_html(body))


def _passages(chapter: Chapter, where: dict[str, str]) -> Iterator[list[str]]:
    """For search: each heading's address, title and chapter, and the text below it."""
    found: list[tuple[Element, list[str]]] = []
    for node in chapter.tree.xpath(".//node()"):
        if isinstance(node, str):
            found[-1][1].append(node)
        elif node.tag in HEADINGS:
            found.append((node, []))
        elif node.tag in ("td", "th", "br", "li", "p", "text"):
            found[-1][1].append(" ")
    for heading, texts in found:
        text = " ".join("".join(texts).split()).removeprefix(text_of(heading)).strip()
        yield [where[heading.get("id", "")], text_of(heading), chapter.title, text]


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

    def copy(nodes: Iterable[Any], style: Style) -> None:
        for node in nodes:
            name = getattr(node, "lower_name", "") or getattr(node, "lower_value", "")
            if name.endswith("image-set") or (node.type, name) == ("at-keyword", "import"):
                raise Failure.at(
                    Place(style.file), f"A site's style can't use {name}. Paste it in."
                )
            if (node.type, name) == ("function", "url"):
                node = next(part for part in node.arguments if part.type != "whitespace")
            elif node.type != "url":
                copy(getattr(node, "content", getattr(node, "arguments", ())), style)
                continue
            if not node.value.startswith("data:"):
                data = fetch(context, urljoin(style.url, node.value), Place(style.file)).data
                path = PurePosixPath(node.value)
                files[f"assets/{(name := slug(path.stem) + path.suffix.lower())}"] = data
                name = quote(name, errors="surrogateescape")
                node.representation = f"url({name})" if node.type == "url" else f'"{name}"'

    texts = []
    for style in styles(context, ["fonts.css", "book-fonts.css", "site.css"]):
        copy(nodes := tinycss2.parse_component_value_list(style.text, skip_comments=True), style)
        texts.append(tinycss2.serialize(nodes))
    for font in ("FiraSans-", "IBMPlexSerif-"):
        if path := bundled_font(font):
            files[f"assets/{font.lower()}licence.txt"] = (path.parents[1] / "LICENSE").read_bytes()
    return "\n".join(texts)
