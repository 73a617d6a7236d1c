"""Turns the chapters of a run into what book.html needs. `_prepared` lists the steps."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.documents.book.pdf import inline, keeping
from sheetgen.documents.book.pdf.directions import mark_latin
from sheetgen.documents.book.pdf.entries import ENTRIES_START_PAGES, HeadedSection, entries_of
from sheetgen.documents.book.pdf.galleys import GalleyMarkup, galleys_of
from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.pictures import paint_charts, place_pictures
from sheetgen.documents.book.pdf.plates import take_plates
from sheetgen.documents.book.pdf.runs import ChapterPiece, Run
from sheetgen.documents.book.pdf.table_widths import TableType
from sheetgen.documents.book.pdf.tables import fit_table
from sheetgen.markdown.elements import Element, from_html, has_class, html_of, new, text_of

_BESTIARY = 4  # stat blocks: running heads name them if a chapter has so many
_BRIEF_LINE = 24  # letters


class Look(NamedTuple):
    """What the markup must know of the page and the theme."""

    page: Geometry
    table_type: TableType
    colours: Mapping[str, str]
    direction: str


class Topic(NamedTuple):
    """What a running head may name."""

    name: str
    is_entry: bool = False


class Prepared(NamedTuple):
    """A chapter with its sections, or a part's own text."""

    piece: ChapterPiece
    heading: Markup  # a part's or a chapter's
    galleys: list[GalleyMarkup]
    plates: list[Markup]  # what has a page to itself
    topics: dict[str, Topic]  # by the ids of their headings
    ends_page: bool  # the next chapter starts a new one


class PreparedRun(NamedTuple):
    """The values that book.html is filled with."""

    chapters: list[Prepared]
    labels: dict[str, str]  # for what goes on in another column, by their keys
    goes_on: bool  # it ends in the middle of a chapter


def prepared(run: Run, look: Look) -> PreparedRun:
    """Return a run's chapters. A section goes on in the columns of its chapter."""
    trees: list[tuple[ChapterPiece, Element]] = []
    for piece in run.pieces:
        around = from_html(piece.html)
        tree = around[0]
        around.remove(tree)
        if piece.entries_start_pages:
            for block in tree:
                block.set(ENTRIES_START_PAGES, "yes")
        if trees and piece.kind == "section":
            trees[-1][1].extend(tree)
        else:
            trees.append((piece, tree))
    labels = keeping.Labels()
    chapters = [_prepared(piece, tree, run, look, labels) for piece, tree in trees]
    return PreparedRun(chapters, labels.texts, run.goes_on)


def _prepared(
    piece: ChapterPiece, tree: Element, run: Run, look: Look, labels: keeping.Labels
) -> Prepared:
    """Fit a chapter's tree to the page, mark where it may break, and cut it into galleys."""
    place_pictures(tree, dict(run.pictures))
    paint_charts(tree, look.colours)
    if look.direction == "rtl":
        mark_latin(tree)
    inline.spell_out_links(tree, dict(run.digits))
    inline.number_footnotes(tree, look.page)
    inline.mark_long_words(tree)
    heading = _take_heading(tree) if piece.kind in ("part", "chapter") else Markup()
    _dress_boxes(tree)
    for table in reversed(list(tree.iter("table"))):  # inner ones first
        fit_table(table, look.page, look.table_type)
    plates = take_plates(tree, piece.id)
    ends_page = keeping.mark_breaks(tree)
    keeping.keep_introductions(tree)
    entries = entries_of(tree, any(block.get(ENTRIES_START_PAGES) for block in tree))
    keeping.mark_entries(entries, labels)
    _start_pages(tree, entries)
    keeping.name_continuations(tree, labels)
    keeping.mark_what_waits(tree, piece.id)
    topics = _topics(tree, entries)
    galleys = galleys_of(tree, look.page, piece.id)
    return Prepared(piece, heading, galleys, plates, topics, ends_page)


def _take_heading(tree: Element) -> Markup:
    """Take a chapter's title out of its text, and mark the words that then come first."""
    heading = Markup(html_of(tree[0]))
    tree.remove(tree[0])
    inline.mark_lead_in(tree)
    return heading


def _dress_boxes(tree: Element) -> None:
    """Print what a web page folds away as a side note, and put stat blocks in frames."""
    for folded in tree.iter("details"):
        folded.tag = "blockquote"
        folded.classes.add("note")
    for title in tree.iter("summary"):
        title.tag = "p"
        title.set("class", "label")
    for box in tree.find_class("stat-block"):
        box.classes.add("frame")
        _put_portrait_beside_name(box)
        _run_brief_lines_together(box)


def _run_brief_lines_together(box: Element) -> None:
    """Let neighbouring lines of a stat block, such as "Hit Points 10", share a line."""
    brief = [line for line in box.findall("p[@class='line']") if len(text_of(line)) <= _BRIEF_LINE]
    for line in brief:
        if line.getprevious() in brief or line.getnext() in brief:
            line.classes.add("brief")


def _put_portrait_beside_name(box: Element) -> None:
    """Set them as a row, so that the tables under them have the box's whole width."""
    if len(box) > 1 and box[1].tag == "figure" and has_class(box[1], "right"):
        name, portrait, *rest = box
        portrait.attrib.pop("style", "")
        portrait.classes.remove("right")
        words = new("div", name, *takewhile(lambda line: has_class(line, "about"), rest))
        box.insert(0, new("div", new("div", words, portrait), class_="with-portrait"))


def _start_pages(tree: Element, entries: list[HeadedSection]) -> None:
    """Start a page with each entry, and each stat block that is in none, where that is asked."""
    for block in (*(entry.heading for entry in entries), *_lone_stat_blocks(tree)):
        if block.get(ENTRIES_START_PAGES):
            keeping.start_page_with(block)


def _lone_stat_blocks(tree: Element) -> list[Element]:
    """Return the stat blocks that are entries by themselves."""
    return [box for box in tree if has_class(box, "stat-block") and not box.get("data-entry")]


def _topics(tree: Element, entries: list[HeadedSection]) -> dict[str, Topic]:
    """Return a chapter's sections and entries."""
    topics = {heading.get("id", ""): Topic(text_of(heading)) for heading in tree.findall("h2")}
    for entry in entries:
        topics[entry.heading.get("id", "")] = Topic(entry.name, is_entry=True)
    boxes = _lone_stat_blocks(tree)
    for number, box in enumerate(boxes):
        title = keeping.box_title(box)
        if title is not None and (len(boxes) >= _BESTIARY or box.get(ENTRIES_START_PAGES)):
            name = title.get("id") or f":stat-block-{box.get('data-named', number)}"
            title.set("id", name)
            topics[name] = Topic(text_of(title), is_entry=True)
    return topics
