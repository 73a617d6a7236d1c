"""Pages that a typesetter would pass."""

import re
from pathlib import Path

import pypdf
import pytest
from documents.book.pdf.page_texts import texts
from helpers import CASES, MM, pages, run, write

PROSE = "The ferry leaves at dawn, and those who miss it must walk round by the salt road. "


def printed(source, *flags, paper="a4"):
    """Returns the pages after the cover, the credits and the contents."""
    run("booklet", source, "-o", "a.pdf", "--paper", paper, "--theme", "almanac", *flags)
    return pages("a.pdf")[3:]


def case(name, paper="a4"):
    return printed(write("a.md", (CASES / "typesetting" / f"{name}.md").read_bytes()), paper=paper)


def said():
    return texts("a.pdf")[3:]


def test_the_contents_give_each_page_number_once():
    case("long-titles", "a5")
    contents = " ".join(texts("a.pdf")[2:4])
    assert len(re.findall(r"road[ .]*\d+\b", contents)) == 29
    assert len(re.findall(r"\d+", contents)) == 2 * 30 + 2  # chapters, their pages, and its own


def test_the_numbers_of_the_contents_are_in_line_though_a_title_wraps():
    printed(write("a.md", f"# A\n\n## Ford\n\na\n\n## {PROSE * 2}\n\nb"), paper="a5")
    *numbers, _folio = pages("a.pdf")[2].search(r"\d")
    assert len(numbers) > 1 and len({round(number["x1"]) for number in numbers}) == 1


def test_a_page_break_before_a_short_chapter():
    assert len(case("page-break")) == 3


@pytest.mark.parametrize(("name", "word"), [("broken-word", "Woodturn"), ("die-head", "D20")])
def test_words_are_whole(name, word):
    case(name)
    assert word in said()[0]


def test_code_lines_up():
    [page] = case("diagram")
    edges = [letter["x0"] for letter in page.chars if letter["text"] in "+|"]
    assert edges == pytest.approx(edges[:2] * 3, abs=0.1)


def test_a_link_has_no_number_on_its_own_page():
    case("own-page")
    assert "carts, but carts sink" in said()[0] and "(p." not in said()[0]


def test_a_page_gives_a_number_once():
    links = "See [carts](#carts) and [carts](#carts).\n\n\\page\n\n"
    printed(write("a.md", f"# A\n\n{links * 2}## Carts\n\nDry."))
    assert all("See carts (p. 6) and carts." in page for page in said()[:2])


def test_a_stat_block_that_fits_a_column_is_whole():
    for page, name in zip(case("split-stat-block"), ("Eel", "Heron"), strict=True):
        assert page.search(name) and len({round(x["x0"]) for x in page.search("Blow")}) == 1


def test_a_longer_box_goes_on_under_its_name():
    printed(write("a.md", f"# A\n\n::: stat-block Dragon\n{PROSE * 50}\n:::"), paper="a5")
    first, *later = said()
    assert "Dragon" in first and later and all(p.startswith("Dragon (continued)") for p in later)


def test_an_entry_is_whole_or_goes_on_under_its_name():
    lengths = [4, 6, 3, 5, 7, 4, 40, 5, 6, 4]
    spells = (f"### S{n}x\n\n**Cost:** 1\n\n{PROSE * k}E{n}x\n\n" for n, k in enumerate(lengths))
    printed(write("a.md", f"# A\n\n## Spells\n\n{''.join(spells)}"), paper="a5")
    page_of = {w: n for n, page in enumerate(said()) for w in re.findall(r"[SE]\d+x(?! \()", page)}
    assert [n for n in range(10) if page_of[f"S{n}x"] != page_of[f"E{n}x"]] == [6]
    assert said()[page_of["E6x"]].startswith("S6x (continued)")


def test_entries_can_start_pages_and_name_them():
    monsters = "".join(f"## {name}\n\nIt bites.\n\n" for name in ("Wolf", "Eel"))
    text = f"---\nentries: page\nbook: B\n---\n# Beasts\n\nBeware.\n\n{monsters}"
    _, wolf, eel = (page.extract_text() for page in printed(write("a.md", text)))
    assert wolf.startswith("wolf\nWolf") and eel.startswith("eel\nEel")


def test_later_text_fills_the_room_before_a_wide_table():
    first, second = case("hole")
    assert max(line["bottom"] for line in first.search("ferry")) > 260 * MM
    assert "Your past (continued)" in second.extract_text()


def test_a_few_last_lines_are_drawn_back_or_joined_by_more():
    _, last = case("last-lines")
    assert len(last.extract_text_lines()) > 10
    fewer = Path("a.md").read_text("utf-8").strip()[:-250]
    assert len(printed(write("a.md", fewer))) == 1


def test_lines_align_across_columns():
    sections = "".join(f"### Head\n\n{PROSE * n}\n\n- a\n- b\n\n" for n in (3, 5, 2, 4, 3))
    [page] = printed(write("a.md", f"# A\n\n## B\n\n{PROSE * 4}\n\n{sections}"))
    lines = page.search("dawn")
    assert {line["x0"] > page.width / 2 for line in lines} == {False, True}
    steps = [(line["top"] - lines[0]["top"]) / (9.6 * 1.38) for line in lines]
    assert steps == pytest.approx([round(step) for step in steps], abs=0.01)


def test_running_heads_name_the_section_and_chapters_have_tabs():
    text = "---\ntabs: true\nbook: B\n---\n# Travel\n\n## Fords\n\na\n\n\\page\n\nb\n\n\\page\n\nc"
    _, recto, verso = printed(write("a.md", text))
    assert "fords" in recto.extract_text() and "travel" in verso.extract_text()
    assert max(tab["x1"] for tab in recto.rects) >= recto.width - 0.1
    assert min(tab["x0"] for tab in verso.rects) <= 0.1


def test_a_book_from_right_to_left():
    [page] = case("arabic", "a5")
    [dice], [strength] = page.search("3d6"), page.search("STR")
    assert strength["x1"] < dice["x0"] and dice["x0"] > page.width * 0.7
    assert all(mark["x0"] > page.width * 0.8 for mark in page.search("•"))
    # Page 4 is on the right of its spread, and so it is moved to the right.
    assert max(letter["x1"] for letter in page.chars) / MM == pytest.approx(148 - 14, abs=0.5)
    assert pypdf.PdfReader("a.pdf").root_object["/ViewerPreferences"]["/Direction"] == "/R2L"


def test_page_numbers_and_latin_phrases_in_hebrew():
    write("sheetgen.toml", '[labels]\n"(p. {page})" = "(עמ׳ {page})"')
    text = (
        "# הנהר\n\nראה [כאן](#b) [ושם](#b) Salt **Road** Inn כאן.\n\n\\page\n\n## סירות {#b}\n\nא"
    )
    first, _ = printed(write("a.md", f"---\nlang: he\n---\n{text}"))
    assert re.findall(r"\d", first.extract_text()) == ["5", "4"]  # the link's, and the page's own
    assert first.search("Salt Road Inn")


def test_the_game_masters_edition_marks_its_passages_and_every_page():
    run("booklet", write("a.md", "# A\n\nInn.\n\n::: gm\nHush.\n:::"), "--gm", "-o", "gm.pdf")
    counts = [page.lower().replace(" ", "").count("gamemasteronly") for page in texts("gm.pdf")]
    assert counts == [1, 1, 1, 2] and "Hush." in texts("gm.pdf")[3]
