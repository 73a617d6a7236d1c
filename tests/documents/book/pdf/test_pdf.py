"""What is on a book's pages."""

import re
from contextlib import chdir
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pdfplumber
import pypdf
import pytest
from documents.book.pdf.page_texts import texts
from helpers import CASES, MM, dave, looks_like, pages, proof, run, size_in_mm, write
from PIL import Image

from sheetgen.documents.book.pdf import typesetting

PROSE = "Die Donaudampfschifffahrt beginnt im Hafen, und endet am Meer. " * 10 + "\n\n"
BOOK = {
    "README.md": "---\nbook: Salz\nlang: de\nstart_right: true\npublisher: Ebbe\n---\n",
    "SUMMARY.md": "# Summary\n\n# Travel\n\n- [Road](road.md)\n- [Camp](camp.md)\n",
    "road.md": "# Road\n\nA <dfn>watch</dfn>[^a] by [the fire](camp.md#fire), a <dfn>watch</dfn>, "
    "[errata](https://example.org/x).\n\n[^a]: Footword.\n\n::: full-page\n![Map](a.png)\n:::\n\n"
    f"Flows on.\n\n{PROSE * 12}## Ford\n\n- [x] Rope\n\n5. five\n\n\\page\n\nAfter",
    "camp.md": f"# Camp\n\n{PROSE[:130]}\n\n![Tall](a.png)\n\n## Fire\n\nA <dfn>watch</dfn>.",
}


def book(*args):
    run("booklet", *args, "-o", "out.pdf")
    return "out.pdf"


class Salt(NamedTuple):
    path: Path
    said: list[str]
    pages: list  # shared, since each takes a while to read


@pytest.fixture(scope="module")
def salt(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("salt")):
        for name, content in BOOK.items():
            write(f"salt/{name}", content)
        Image.new("RGB", (700, 1000), "teal").save("salt/a.png")
        path = folder / book("salt")
    return Salt(path, texts(path), pages(path))


def number_of(said, words):
    return next(number for number, page in enumerate(said[3:], 4) if words in page)


def outline(reader, items):
    return [
        outline(reader, item)
        if isinstance(item, list)
        else (item.title, reader.get_destination_page_number(item) + 1)
        for item in items
    ]


def test_contents_bookmarks_links_and_index_agree_with_the_pages(salt):
    path, said, _ = salt
    road, ford, camp, fire = (
        number_of(said, w) for w in ("Footword", "Ford", "2 Camp Die", "Fire")
    )
    reader = pypdf.PdfReader(path)
    assert outline(reader, reader.outline)[1:3] == [
        ("Travel", 5),
        [("Road", road), [("Ford", ford)], ("Camp", camp), [("Fire", fire)]],
    ]
    for title, number in [*outline(reader, reader.outline)[2][::2], ("Ford", ford), ("Fire", fire)]:
        assert re.search(rf"{title}[ .]*{number}\b", said[2])
    assert re.search(rf"the fire \(\w\. {fire}\)", said[road - 1])
    assert f"Watch, {road}, {fire}" in said[-1].replace(" ,", ",") and "Ebbe" in said[1]
    proof_of_text(path)


def proof_of_text(path):
    writer = pypdf.PdfWriter()
    for page in pypdf.PdfReader(path).pages:
        if page.extract_text().strip():
            writer.add_page(page)
    writer.write("text.pdf")
    proof("text.pdf", 7)


def test_chapters_start_on_the_right_after_a_blank_page(salt):
    said = salt.said
    assert number_of(said, "Footword") % 2 == number_of(said, "2 Camp Die") % 2 == 1
    assert said[3] == ""


def test_pages_move_away_from_the_spine_and_have_running_heads(salt):
    said = salt.said
    first = number_of(said, "Footword")
    recto, verso = salt.pages[first + 1 : first + 3]
    lefts = [min(letter["x0"] for letter in page.chars) / MM for page in (recto, verso)]
    assert lefts == pytest.approx([18, 14], abs=0.2) and size_in_mm(recto) == (148, 210)
    assert said[first + 1].endswith(f"ROAD {first + 2}") and "‐" in said[first + 1]
    assert said[first + 2].endswith(f"SALZ {first + 3}") and "ROAD" not in said[first - 1]


def test_what_paper_needs(salt):
    said = salt.said
    first = number_of(said, "Footword")
    page, plate = salt.pages[first - 1 : first + 1]
    assert page.search("Footword")[0]["top"] > 180 * MM
    assert "errata (example.org/x)" in said[first - 1].replace("/ ", "/")
    [link], [words] = page.hyperlinks, page.search("errata")
    assert link["x0"] == pytest.approx(words["x0"], abs=0.2)
    assert "Flows on" in said[first - 1] and not plate.chars
    assert plate.images[0]["width"] >= plate.width - 0.1
    assert "5. five" in salt.pages[number_of(said, "five") - 1].extract_text()
    assert said[number_of(said, "five")].startswith("After")


def test_a_picture_shrinks_rather_than_leave_a_hole(salt):
    said = salt.said
    [picture] = salt.pages[number_of(said, "2 Camp Die") - 1].images
    assert picture["width"] / picture["height"] == pytest.approx(0.7, abs=0.01)
    assert 170 * MM < picture["bottom"] < 190 * MM


def test_a_games_booklet():
    assert run("booklet", "hundred-lite", "-o", "out.pdf").stderr == ""
    said = " ".join(texts("out.pdf"))
    assert "15.97%" in said and "unofficial" in said


@pytest.mark.parametrize("theme", ["almanac", "arcade", "dossier"])
def test_the_look_of_a_theme(theme):
    words = "A few words that go on for more than one line of the page, to show how it is set. " * 3
    parts = f"{words}\n\n## Fog\n\n::: read-aloud\n{words}\n:::\n\nd4|Who\n-|-\n1-2|Eel\n3-4|Boar"
    write("a.md", f"---\nbook: The Salt Road\nauthor: Vale\n---\n# The Fen\n\n{parts}")
    looks_like(book("a.md", "--theme", theme), f"cover-{theme}")
    looks_like("out.pdf", f"book-{theme}", 3)


def test_the_awkward_book():
    said = " ".join(texts(book(CASES / "book")))
    for words in ("STR*2 + CON*3", "<name>", "Lastcolumn", "Printed in full.", "épée"):
        assert words in said


def table(rows, columns, mark):
    lines = ["|".join(f"{mark}{r}x{c}z" for c in range(columns)) for r in range(rows)]
    return "\n".join([lines[0], "|".join(["-"] * columns), *lines[1:]])


def test_tables_between_columns_lose_nothing_and_strand_no_heading():
    tables = [table(70, 3, "a"), table(3, 24, "b"), table(24, 9, "c")]
    write("t.md", "# T\n\n" + "".join(f"## Head\n\n### Head\n\nLine.\n\n{t}\n\n" for t in tables))
    said = texts(book("t.md", "--paper", "a4"))
    assert len(set(re.findall(r"[abc]\d+x\d+z", " ".join(said)))) == 70 * 3 + 3 * 24 + 24 * 9
    assert all("c0x0z" in page for page in said if re.search(r"c\d+x1z", page))
    for page, mark in product(pages("out.pdf")[3:], "abc"):
        for cell in page.search(f"{mark}0x1z"):
            assert any(0 < cell["top"] - head["top"] < 70 for head in page.search("Head"))
    proof("out.pdf", 7)


def test_the_running_head_names_the_chapter_that_goes_on():
    write("b/1.md", "---\nbook: B\n---\n# Zebra\n\nShort.")
    write("b/2.md", f"# Aardvark\n\n{PROSE * 5}")
    assert texts(book("b"))[4].endswith("AARDVARK 5")


def test_a_missing_picture_is_marked_in_a_draft():
    write("a.md", "# A\n\n![](gone.png)")
    assert "a.md:3: error" in run("booklet", "a.md", "-o", "x.pdf", status=1).stderr
    said = texts(book("a.md", "--draft"))
    assert "Missing image" in said[3] and all(page.count("DRAFT") == 1 for page in said[1:])


def test_a_letter_with_no_font_stops_a_pdf_but_no_site():
    write("a.md", "# A\n\nOdd \U000f0001")
    assert "a.md:3: error" in run("booklet", "a.md", "-o", "x.pdf", status=1).stderr
    assert "a.md:3: warning" in run("booklet", "a.md", "-o", "site").stderr
    assert len(pages("site/rules.pdf")) == 4


def test_imposition():
    write("a.md", "# A\n\n" + "\n\n\\page\n\n".join(f"Leaf{n}" for n in range(4, 8)))
    with pdfplumber.open(book("a.md", "--impose")) as pdf:
        halves = [
            side.crop((half * side.width / 2, 0, (half + 1) * side.width / 2, side.height))
            for side in pdf.pages
            for half in (0, 1)
        ]
        found = ["".join(re.findall(r"Leaf(\d)", half.extract_text())) for half in halves]
        assert found == ["", "", "", "7", "6", "", "4", "5"]
        assert size_in_mm(pdf.pages[0]) == (297, 210)


def test_only_what_has_changed_is_set_again(monkeypatch):
    made, real = [], typesetting.in_parallel
    monkeypatch.setattr(
        typesetting,
        "in_parallel",
        lambda work, tasks, *_: (
            made.extend(task.template for task in tasks) or real(work, tasks, 99)
        ),
    )
    write("b/1.md", "---\nbook: B\nstart_right: true\n---\n# One\n\n![a](a.png) [two](2.md)")
    Image.new("RGB", (9, 9)).save("b/a.png")

    def after(change):
        change()
        made.clear()
        book("b")
        return sorted(made)

    assert after(lambda: write("b/2.md", "# Two\n\nOld")).count("book.html") == 2
    assert after(lambda: write("b/2.md", "# Two\n\nNew")) == ["book.html"]
    assert "New" in texts("out.pdf")[-1]
    assert after(lambda: Image.new("RGB", (20, 9)).save("b/a.png")) == ["book.html"]
    assert after(lambda: write("templates/theme.css", "p { color: red }")).count("book.html") == 2


def test_a_portrait_that_does_not_fit_takes_its_name_along():
    Image.new("RGB", (60, 200)).save(write("characters/a.png", ""))
    dave('portrait = "a.png"', f"gear = {['A long coil of rope'] * 90}", file="characters/d.toml")
    write("a.md", "# A\n\n" + "Line.\n\n" * 13 + '{{ pregen("Dave") }}')
    first, second, *_ = pages(book("a.md"))[3:]
    assert not first.search("Dave") and second.search("Dave") and second.images


def test_a_full_page_that_falls_between_two_pages_goes_there():
    Image.new("RGB", (9, 9)).save("a.png")
    write("a.md", "# A\n\nBefore\n\n\\page\n\n::: full-page\n![Map](a.png)\n:::\n\nAfter")
    before, plate, after = pages(book("a.md"))[3:]
    assert before.search("Before") and plate.images and after.search("After")
