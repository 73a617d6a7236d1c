"""What is decided before a book is laid out."""

from pathlib import Path

import pytest
from helpers import write

from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.markup import prepared
from sheetgen.documents.book.pdf.runs import runs_of
from sheetgen.documents.book.read.book import read_book
from sheetgen.load.settings import Settings
from sheetgen.markdown.elements import from_html
from sheetgen.problems import Report

A4, A5 = (Geometry.of(Settings(paper=paper)) for paper in ("a4", "a5"))
WORDS = "Some words to fill a line. "


def runs(*chapters, page=A5):
    for number, text in enumerate(chapters):
        write(f"b/{number}.md", f"# Title{number}\n\n{text}")
    return runs_of(read_book(Path("b"), None, Report()), page, [])


def blocks(markdown, page=A4):
    [run] = runs(markdown, page=page)
    return [(columns, from_html(html)) for html, columns in prepared(run, page, {})[0].blocks]


def table(head, row, count):
    rows = [row.format(number) for number in range(1, count + 1)]
    return "\n".join([head, "|".join("-" for _ in head.split("|")), *rows])


def test_long_chapters_open_pages_and_short_ones_run_on():
    long, short = runs(WORDS * 400, WORDS * 400), runs(WORDS, WORDS)
    assert [[piece.opens for piece in run.pieces] for run in long] == [[True], [True]]
    assert [[piece.opens for piece in run.pieces] for run in short] == [[False, False]]


def test_a_vast_chapter_is_divided_at_its_sections():
    first, second = runs(f"## Section\n\n{WORDS * 800}\n\n" * 8)
    assert second.pieces[0].html.startswith("<section><h2")
    assert sum(run.pieces[0].html.count("<h2") for run in (first, second)) == 8


def test_room_is_held_for_as_many_digits_as_the_page_will_have():
    far = runs(f"[a](1.md) [b](2.md) {WORDS * 9}", WORDS * 2000, WORDS * 400)[0]
    assert [digits for _, digits in far.digits] == [1, 2]


def test_a_table_of_sentences_spans_the_columns_with_its_name_and_its_line():
    sentences = table("A|B", f"{WORDS * 3}|{WORDS * 4}", 3)
    (two, _), (one, wide) = blocks(f"{WORDS * 20}\n\n## Wolf\n\nIt bites.\n\n{sentences}")
    assert (two, one) == (2, 1) and [part.tag for part in wide] == ["h2", "p", "div"]
    assert wide[1].get("class") == "keep"
    assert [columns for columns, _ in blocks(table("A|B", "a|b", 3))] == [2]


@pytest.mark.parametrize(("row", "flows"), [("{}|Ada", True), ("{}|" + WORDS * 3, False)])
def test_a_long_narrow_table_flows_into_columns(row, flows):
    [(_, html)] = blocks(table("d20|Name", row, 20), A5)
    assert bool(html.find_class("flow")) == flows


def test_ten_rows_stay_on_one_page_and_more_leave_three_on_each():
    [(_, ten)], [(_, more)] = (blocks(table("A|B", "a|b", rows), A5) for rows in (10, 14))
    assert "short" in ten.find("table").classes
    assert len(more.find_class("keep")) == 4


def test_spare_width_goes_to_the_column_that_would_wrap_in_most_rows():
    rows = table("A|B|C|D", "Longishword|Combat Style|Longishword|x", 8) + f"\na|b|{WORDS}|{WORDS}"
    [(_, html)] = blocks(rows, A5)
    share = float(html.findall(".//col")[1].get("style").split()[1].rstrip("%")) / 100
    assert share * A5.text_width > 20.5  # millimetres, for those two words on a line


def test_a_table_that_is_split_keeps_its_spans_and_its_first_column():
    row = "<tr><td>Name" + "<td>Longishword" * 14
    [(_, html)] = blocks(f"<table><tr><th>A<th colspan=14>Wide{row}</table>", A5)
    parts = html.findall("table")
    assert len(parts) > 1 and html.text_content().count("Longishword") == 14
    for part in parts:
        cells = part.findall("tbody/tr/td")
        assert cells[0].text == "Name"
        assert int(part.findall("thead/tr/th")[1].get("colspan", 1)) == len(cells) - 1


def test_a_very_long_footnote_follows_its_paragraph():
    [(_, html)] = blocks(f"A[^a] b[^b] c\n\n[^a]: Short\n\n[^b]: {WORDS * 60}", A5)
    assert [note.text_content()[2:] for note in html.find_class("footnote")] == ["Short"]
    assert html[0].text_content().endswith(" c") and html[1].text_content().count("fill") == 60


def test_columns_and_their_break():
    _, (two, html) = blocks("A\n\n::: columns\nB\n\n\\column\n\nC\n:::", A5)
    assert two == 2 and [(p.text, p.get("class")) for p in html] == [
        ("B", None),
        ("C", "next-column"),
    ]


def test_the_inner_margin_grows_with_the_pages_and_the_outer_one_stays_safe():
    page = Geometry.of(Settings(paper="6x9in", print=True))
    inner = [page.side + page.shift(count) for count in (32, 200, 400, 800)]
    assert inner == [20, 22, 25, 26.5] and page.side - page.shift(2_000) > 10


@pytest.mark.parametrize(("rows", "is_whole"), [(5, True), (24, False)])
def test_a_stat_block_is_kept_whole_unless_that_could_empty_half_a_page(rows, is_whole):
    [(_, html)] = blocks(f"::: stat-block Ogre\n{table('A|B', 'a|b', rows)}\n:::", A5)
    assert ("short" in html[0].classes) == is_whole
