"""What is decided before a book is laid out."""

from pathlib import Path

import pytest
from helpers import write
from PIL import Image

from sheetgen.documents.book.pdf.geometry import Geometry
from sheetgen.documents.book.pdf.markup import prepared
from sheetgen.documents.book.pdf.pictures import illustration
from sheetgen.documents.book.pdf.runs import runs_of
from sheetgen.documents.book.pdf.typesetting import look_of
from sheetgen.documents.book.read.book import read_book
from sheetgen.load.settings import Settings
from sheetgen.markdown.elements import from_html
from sheetgen.problems import Place, Report
from sheetgen.render.context import Context

WORDS = "Some words to fill a line. "


def book_of(*chapters):
    for number, text in enumerate(chapters):
        write(f"b/{number}.md", text if text.startswith("---") else f"# Title{number}\n\n{text}")
    return read_book(Path("b"), None, Report())


def runs(*chapters, paper="a5"):
    book = book_of(*chapters)
    pictures = [illustration(path, path.name) for path, _place in book.pictures]
    return runs_of(book, Geometry.of(Settings(paper=paper)), pictures)


def chapter(markdown, paper="a4", theme=""):
    [run] = runs(markdown, paper=paper)
    look = look_of(
        Context(home=Path(), settings=Settings(paper=paper, theme=theme), place=Place("b"))
    )
    return prepared(run, look).chapters[0]


def galleys(markdown, paper="a4", theme=""):
    found = chapter(markdown, paper, theme).galleys
    return [(galley.columns, from_html(galley.html)) for galley in found]


def table(head, row, count):
    rows = [row.format(number) for number in range(1, count + 1)]
    return "\n".join([head, "|".join("-" for _ in head.split("|")), *rows])


def test_long_chapters_open_pages_and_short_ones_run_on():
    long, short = runs(WORDS * 400, WORDS * 400), runs(WORDS, WORDS)
    assert [[piece.opens for piece in run.pieces] for run in long] == [[True], [True]]
    assert [[piece.opens for piece in run.pieces] for run in short] == [[False, False]]


def test_a_vast_chapter_is_divided_at_its_sections():
    first, second = runs(f"## Section\n\n{WORDS * 800}\n\n" * 8)
    assert first.goes_on and not second.goes_on
    assert second.pieces[0].html.startswith("<section><h2")
    assert sum(run.pieces[0].html.count("<h2") for run in (first, second)) == 8


def test_a_few_last_chapters_get_no_run_of_their_own():
    assert [len(run.pieces) for run in runs(*[WORDS * 150] * 17)] == [17]
    assert [len(run.pieces) for run in runs(*[WORDS * 150] * 25)] == [15, 10]


def test_room_is_held_for_as_many_digits_as_the_page_will_have():
    far = runs(f"[a](1.md) [b](2.md) {WORDS * 9}", WORDS * 2000, WORDS * 400)[0]
    assert [digits for _, digits in far.digits] == [1, 2]


def test_a_table_of_sentences_spans_the_columns_with_its_name_and_its_line():
    sentences = table("A|B", f"{WORDS * 3}|{WORDS * 4}", 3)
    (two, _), (one, wide) = galleys(f"{WORDS * 20}\n\n## Wolf\n\nIt bites.\n\n{sentences}")
    assert (two, one) == (2, 1) and [part.tag for part in wide] == ["h2", "p", "div"]
    assert [bool(part.get("data-waits")) for part in wide] == [False, False, True]
    assert [columns for columns, _ in galleys(table("A|B", "a|b", 3))] == [2]


def test_a_heading_stays_with_its_text_when_its_table_waits():
    [(_, html)] = galleys(f"## Wolf\n\n{table('A|B', 'a|b', 3)}\n\nIt bites.")
    assert [bool(block.get("data-waits")) for block in html] == [False, True, False]


def test_a_line_in_italics_under_a_heading_stays_with_its_text():
    [(_, html)] = galleys("## Chill\n\n*Touch*\n\nCold.\n\n*Very* cold.\n\nIce.")
    assert [line.text_content() for line in html.find_class("keep")] == ["Touch"]


def test_sections_and_tables_stay_in_their_order():
    rows = table("A|B", "a|b", 3)
    [(_, html)] = galleys(f"## Wolf\n\n{rows}\n\n## Eel\n\n{WORDS * 20}\n\nRoll:\n\n{rows}")
    assert [block.tag for block in html if block.get("data-waits")] == ["p", "table"]
    assert [block.tag for block in html if block.get("data-barrier")] == ["table", "p"]


def test_a_crushed_table_in_a_quotation_spans_the_page():
    rows = table(
        "Charm|Action|Duration|Cost|Effect", f"Salt Ward|Complex|Sustained|4|{WORDS * 3}", 4
    )
    quoted = "\n".join(f"> {line}" for line in rows.splitlines())
    assert [
        columns for columns, _ in galleys(f"{WORDS * 20}\n\n{quoted}", "letter", "dossier")
    ] == [2, 1]


@pytest.mark.parametrize(("row", "flows"), [("{}|Ada", True), ("{}|" + WORDS * 3, False)])
def test_a_long_narrow_table_flows_into_columns(row, flows):
    [(columns, _)] = galleys(table("d20|Name", row, 20), "a5")
    assert (columns > 1) == flows


def test_spare_width_goes_to_the_column_that_would_wrap_in_most_rows():
    rows = table("A|B|C|D", "Longishword|Combat Style|Longishword|x", 8) + f"\na|b|{WORDS}|{WORDS}"
    [(_, html)] = galleys(rows, "a5")
    share = float(html.findall(".//col")[1].get("style").split()[1].rstrip("%")) / 100
    assert share * Geometry.of(Settings(paper="a5")).text_width > 20.5  # mm, for those two words


def test_a_table_that_is_split_keeps_its_spans_and_its_first_column():
    row = "<tr><td>Name" + "<td>Longishword" * 14
    [(_, html)] = galleys(f"<table><tr><th>A<th colspan=14>Wide{row}</table>", "a5")
    parts = html.findall("table")
    assert len(parts) > 1 and html.text_content().count("Longishword") == 14
    for part in parts:
        cells = part.findall("tbody/tr/td")
        assert cells[0].text == "Name"
        assert int(part.findall("thead/tr/th")[1].get("colspan", 1)) == len(cells) - 1


def test_a_row_as_long_as_a_page_is_set_as_text():
    [(_, html)] = galleys(table("Name|Tale", f"Eel|{WORDS * 200}", 1), "a5")
    assert html.find("table") is None
    assert html.text_content().startswith("Name EelTale Some")
    assert html.text_content().count("fill") == 200


def test_a_very_long_footnote_follows_its_paragraph():
    [(_, html)] = galleys(f"A[^a] b[^b] c\n\n[^a]: Short\n\n[^b]: {WORDS * 60}", "a5")
    assert [note.text_content()[2:] for note in html.find_class("footnote")] == ["Short"]
    assert html[0].text_content().endswith(" c") and html[1].text_content().count("fill") == 60


def test_columns_and_their_break():
    _, (two, html) = galleys("A\n\n::: columns\nB\n\n\\column\n\nC\n:::", "a5")
    assert two == 2
    assert [(p.text, p.get("class")) for p in html] == [("B", None), ("C", "next-column")]


@pytest.mark.parametrize(
    ("names", "text", "are_entries"),
    [
        ("Ward Alarm Mend", "**Range:** touch\n\n" + WORDS * 40, True),
        ("Alarm Mend Sleep Ward", WORDS * 40, True),
        ("Thief Bard Monk Cook Sage Page", WORDS, True),
        ("Travel Combat Rest Magic", WORDS * 40, False),
        ("Travel Combat Rest", f"{WORDS * 9}\n\nA|B\n-|-\na|b", False),
        ("People Beasts Ghosts", "::: stat-block A\nx\n:::\n\n" * 2, False),
        ("Step1 Step2 Step3 Step4", WORDS * 40, False),
    ],
    ids=["facts", "alphabetical", "many", "prose", "late tables", "bestiaries", "steps"],
)
def test_entries_are_known_by_being_alike(names, text, are_entries):
    found = chapter("".join(f"## {name}\n\n{text}\n\n" for name in names.split()))
    sections = [topic for topic in found.topics.values() if topic.name in names.split()]
    assert {topic.is_entry for topic in sections} == {are_entries}


def test_maps_and_panoramas_span_the_page_unless_they_are_placed():
    write("b/0.md", "")
    for name, size in {"fen-map": (50, 70), "view": (1600, 900), "heron": (900, 1600)}.items():
        Image.new("1", size).save(f"b/{name}.png")
    names = ("fen-map.png)", "view.png)", "heron.png)", "view.png){.left}")
    found = galleys("\n\n".join(f"![]({name}" for name in names))
    assert [(columns, len(html)) for columns, html in found] == [(1, 2), (2, 2)]
    assert [bool(figure.get("data-shrinks")) for figure in found[0][1]] == [False, True]


def test_a_heading_is_indexed_without_what_counts_it():
    headings = "Step 2: Characteristics", "Appendix A – The Tides", "3.1 Wounds", "Level 2 spells"
    text = "---\nindex: headings\nbook: B\n---\n# B\n\n" + "".join(
        f"## {h}\n\nx\n\n" for h in headings
    )
    terms = [term.name for _letter, terms in book_of(text).letters for term in terms]
    assert terms == ["Characteristics", "Level 2 spells", "Tides, The", "Wounds"]


def test_the_inner_margin_grows_with_the_pages_and_the_outer_one_stays_safe():
    page = Geometry.of(Settings(paper="6x9in", print=True))
    inner = [page.side + page.shift(count) for count in (32, 200, 400, 800)]
    assert inner == [20.5, 22.5, 25, 25] and page.side - page.shift(2_000) > 12.7
