"""Turns a chapter's tree into what a page needs."""

import math
import re
from collections.abc import Mapping
from itertools import groupby, takewhile
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.book.pdf import tables
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.runs import Piece, Run
from sheetgen.language import _
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    from_html,
    has_class,
    html_of,
    inner_html,
    new,
    take_content,
    wrap,
)

PLATE = ":plate-"  # the ids of a full-page picture, and of where it stood in the text
_KEPT_WHOLE = 0.28  # of a column: a larger box may be split, or it could leave a hole
_SPARE_LINES = {"p": 0.5, "li": 0.5, "tr": 1, "img": 6}  # that each takes, over and above its text
_LETTER = 1.7  # millimetres wide
_UNDER_PICTURE, _CAPTION_LINE = 36, 16  # CSS pixels
_FLOAT = 0.42  # of a column, as in book.css
_LONGEST_NOTE = 0.4  # of a page
_LEAD_IN = re.compile(r"\s*(?:\S+ ){1,4}?(?<=.{13})", re.DOTALL)
_SPACED = ("h2", "h3", "h4", "blockquote", "div", "figure", "table")
_WIDE = ("wide", "bleed")


class Block(NamedTuple):
    html: Markup
    columns: int


class Prepared(NamedTuple):
    piece: Piece
    heading: Markup  # a part's or a chapter's
    blocks: list[Block]
    plates: list[Markup]


def prepared(run: Run, page: Geometry, colours: Mapping[str, str]) -> list[Prepared]:
    """A section goes on in the columns of its chapter."""
    trees: list[tuple[Piece, Element]] = []
    for piece in run.pieces:
        (around := from_html(piece.html)).remove(tree := around[0])
        if trees and piece.kind == "section":
            trees[-1][1].extend(tree)
        else:
            trees.append((piece, tree))
    return [_prepared(piece, tree, run, page, colours) for piece, tree in trees]


def _prepared(
    piece: Piece, tree: Element, run: Run, page: Geometry, colours: Mapping[str, str]
) -> Prepared:
    _pictures(tree, dict(run.pictures), page, colours)
    digits = dict(run.digits)
    for link in list(tree.iter("a")):
        _on_paper(link, digits)
    for note in tree.find_class("footnote"):
        _footnote(note, page)
    heading = ""
    if piece.kind in ("part", "chapter"):
        heading = html_of(tree[0])
        tree.remove(tree[0])
        _lead_in(tree)
    _boxes(tree, page)
    for box in tree.find_class("stat-block"):
        _portrait_beside_name(box)
    for table in list(tree.iter("table"))[::-1]:
        tables.fit(table, page)
    _keep_together(tree)
    plates = [_plate(block, f"{piece.id}{n}") for n, block in enumerate(_full_pages(tree))]
    return Prepared(piece, Markup(heading), _blocks(tree, page), plates)


def _pictures(
    tree: Element, urls: dict[str, str], page: Geometry, colours: Mapping[str, str]
) -> None:
    for image in tree.iter("img"):
        image.set("src", urls.get(image.get("src", ""), image.get("src", "")))
    for shape in tree.iterfind(".//svg//*[@class]"):  # a page's styles don't reach into a chart
        for paint, _dash, colour in (name.partition("-") for name in shape.classes):
            if paint in ("fill", "stroke") and colour in colours:
                shape.set(paint, colours[colour])
    for figure in tree.findall("figure[img]"):
        width = page.column * (_FLOAT if {"left", "right"} & {*figure.classes} else 1)
        lines = math.ceil(len(figure.text_content().strip()) / (width / _LETTER))
        figure[0].set("data-shrinks", str(_UNDER_PICTURE + _CAPTION_LINE * lines))


def _on_paper(link: Element, digits: dict[str, int]) -> None:
    """Paper can't be clicked: say which page, or which address."""
    if next(link.iterancestors(*HEADINGS), None) is not None:
        return
    if has_class(link, "xref") and (target := link.get("href", "")[1:]) in digits:
        label = _("(p. {page})", page="0" * digits[target]).replace(" ", "\xa0")
        after = new("x-page", label, data_of=target)
    elif address := link.get("data-address"):
        after = new("span", f"({address})", class_="address")
    else:
        return
    after.tail, link.tail = link.tail, " "
    link.addnext(after)


def _fold_spaces(note: Element) -> None:
    """WeasyPrint would end a footnote's lines where its source does, or fail at a space there."""
    for element in note.iter():
        element.text = element.text and re.sub(r"[ \t\n]+", " ", element.text)
        if element is not note and element.tail:
            folded = re.sub(r"[ \t\n]+", " ", element.tail)
            element.tail = folded.lstrip(" ") if element.tag == "br" else folded


def _footnote(note: Element, page: Geometry) -> None:
    """WeasyPrint can't split one between pages, so a very long one follows its paragraph."""
    _fold_spaces(note)
    mark = new("span", f"{note.get('data-number', '')}\N{EN SPACE}", class_="mark")
    mark.tail, note.text = note.text, None
    note.insert(0, mark)
    if page.pages_for(len(note.text_content())) > _LONGEST_NOTE:
        block = list(note.iterancestors())[-2]
        block.addnext(
            new("p", *take_content(note), id=note.attrib.pop("id", ""), class_="long-note")
        )
        note.drop_tree()


def _lead_in(tree: Element) -> None:
    """A chapter's first words, for a theme to set in small capitals."""
    first = next(iter(tree), None)
    is_prose = first is not None and first.tag == "p" and len(first.text_content()) > 100
    if first is not None and is_prose and (words := _LEAD_IN.match(first.text or "")):
        first.insert(0, lead := new("span", words[0].rstrip(), class_="lead"))
        lead.tail, first.text = " " + words.string[words.end() :], None


def _boxes(tree: Element, page: Geometry) -> None:
    for folded in tree.iter("details"):
        folded.tag = "blockquote"
        folded.set("class", "note")
    for title in tree.iter("summary"):
        title.tag = "p"
        title.set("class", "label")
    for box in tree.iter("blockquote", "div", "pre"):
        lines = sum(_SPARE_LINES[str(inner.tag)] for inner in box.iter(*_SPARE_LINES))
        letters = len(box.text_content()) + round(lines * page.column / _LETTER)
        share = page.columns * page.pages_for(letters)
        is_box = box.tag != "div" or has_class(box, "stat-block") or has_class(box, "read-aloud")
        if is_box and share < _KEPT_WHOLE * (2 if has_class(box, "stat-block") else 1):
            box.classes.add("short")
        if has_class(box, "stat-block"):
            box.classes.add("frame")


def _portrait_beside_name(box: Element) -> None:
    """In a row, since a float that doesn't fit would leave the name on the page before."""
    if len(box) > 1 and box[1].tag == "figure" and has_class(box[1], "right"):
        name, portrait, *rest = box
        portrait.attrib.pop("style", "")
        portrait.classes.remove("right")
        words = new("div", name, *takewhile(lambda line: has_class(line, "about"), rest))
        box.insert(0, new("div", new("div", words, portrait), class_="with-portrait"))


def _keep_together(tree: Element) -> None:
    """A line under a heading, or one that ends in a colon, stays with what it introduces."""
    for line in tree.iter("p"):
        above, below, words = line.getprevious(), line.getnext(), line.text_content().strip()
        if below is not None and below.tag in ("table", "ul", "ol", "div") and len(words) < 240:
            is_title = (
                len(line) == 1 and line[0].tag == "strong" and not (line.text or line[0].tail)
            )
            if is_title or words.endswith(":") or (above is not None and above.tag in HEADINGS):
                line.classes.add("keep")


def _full_pages(tree: Element) -> list[Element]:
    return [block for block in tree if has_class(block, "full-page")]


def _plate(block: Element, name: str) -> Markup:
    """It goes after the page where it stood, and the text flows on past it."""
    block.addprevious(new("div", id=f"{PLATE}{name}:here"))
    is_picture = len(block) == 1 and block[0].tag == "figure" and len(block[0]) == 1
    plate = wrap(block, new("div", id=PLATE + name, class_="plate" if is_picture else "insert"))
    html = html_of(plate)
    plate.drop_tree()
    return Markup(html)


def _blocks(tree: Element, page: Geometry) -> list[Block]:
    """WeasyPrint's column-span fails after a long table, so what is wide stands between runs of
    columns. It takes along the headings and the line that lead to it."""
    columns, below = dict[Element, int](), page.columns
    for block in reversed(tree):
        leads = block.tag in HEADINGS or has_class(block, "keep")
        if has_class(block, "page-break"):
            columns[block], below = 0, page.columns
        elif any(has_class(block, name) for name in _WIDE) or (leads and below == 1):
            columns[block] = below = 1
        elif has_class(block, "columns"):
            columns[block], below = 2, page.columns
        else:
            columns[block] = below = page.columns
    runs = [(count, new("div", *some)) for count, some in groupby(list(tree), columns.__getitem__)]
    for count, run in runs:
        for box in (box for box in list(run) if has_class(box, "columns")):
            box.drop_tag()
        for mark in run.find_class("column-break"):  # an empty box would fill the rest of the page
            if (first := mark.getnext()) is not None:
                first.classes.add("next-column")
            mark.drop_tree()
        # The space goes under what comes before, so that what is at a column's top is flush.
        for block in run.iterchildren(*_SPACED) if count == 2 else ():
            if (above := block.getprevious()) is not None and above.tag not in HEADINGS:
                above.classes.add("over-section" if block.tag == "h2" else "over-block")
                block.classes.add("flush")
    return [Block(Markup(inner_html(run)), count) for count, run in runs]
