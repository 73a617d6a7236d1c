"""Whole books, as other tools export them and as other scripts write them."""

import base64
import re
from pathlib import Path
from random import Random

import pytest
from helpers import CASES, run, write
from PIL import Image

from sheetgen import limits
from sheetgen.documents.book.read.book import read_book
from sheetgen.markdown.elements import text_of
from sheetgen.problems import Report


def read(source):
    book = read_book(Path(source), None, report := Report())
    return book, [problem.message for problem in report]


def case(name):
    book, messages = read(CASES / "books" / name)
    assert messages == []
    return book


def test_a_brew():
    book = case("homebrewery.md")
    [chapter] = book.chapters
    assert book.title == "The Mill" and "renderer" not in book.about
    assert [block.get("class") for block in chapter.tree[1:]] == ["note", "stat-block"]
    assert not set("{}:") & set(chapter.tree.text_content())


def test_a_brews_cover_and_styles_make_no_chapter():
    front = "```metadata\ntitle: Hold\ntheme: 5ePHB\n```\n\n```css\n.page {}\n```\n"
    book, messages = read(write("a.md", front + "{{frontCover}}\n# Hold\n## Deep\n\\page\n# A\nB"))
    assert [chapter.title for chapter in book.chapters] == ["A"] and messages == []
    assert book.subtitle == "Deep" and "theme" not in book.about


def test_a_brews_covers_and_parts_are_the_books():
    Image.new("RGB", (4, 4)).save("x7.png")
    pages = [
        "{{frontCover}}\n# Hold\n![](https://example.org/art/x7.png){height:100%}",
        "{{insideCover}}\n# Hold\nBy Odo",
        "{{partCover}}\n# Part 1\n## Down\n![](x7.png)",
        "# Gate\nShut.",
        "{{backCover}}\n# Go\nFour go in.\n\n![](missing.png)",
    ]
    book, messages = read(write("a.md", "\n\\page\n".join(pages)))
    assert (book.title, book.cover.name, book.credit) == ("Hold", "x7.png", "<p>By Odo</p>")
    assert [(each.kind, each.title) for each in book.chapters] == [
        ("part", "Part 1: Down"),
        ("chapter", "Gate"),
    ]
    assert "Four go in." in book.back_cover and book.cover_needs_title and messages == []


def test_a_google_docs_pictures_are_not_counted_as_its_text(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 50_000)
    Image.frombytes("L", (250, 250), Random(1).randbytes(62_500)).save("a.png")
    data = base64.b64encode(Path("a.png").read_bytes()).decode()
    text = "# **Bell**\n\nA tale\n\n[Mud\t2](#mud)\n\n# Mud\n\nWet.\n\n# **![][image1]**\n\n"
    write("a.md", f"{text}[image1]: <data:image/png;base64,{data}>")
    run("booklet", "a.md", "-o", "site", "--no-pdf")
    assert 'src="assets/picture-0.' in Path("site/mud.html").read_text("utf-8")
    assert read("a.md")[0].title == "Bell"
    assert "past the limit" in run("booklet", write("b.md", "a " * 30_000), status=1).output


def test_a_google_doc():
    book = case("google-docs.md")
    [chapter] = book.chapters
    [link] = chapter.tree.find_class("xref")
    target = chapter.tree.get_element_by_id(link.get("href")[1:])
    assert (book.title, chapter.title) == ("Fen Lights", "Chapter 1: Mud")
    assert text_of(target.getparent()) == "Rolls (d20)" and not chapter.tree.findall(".//strong")


def test_docsifys_title():
    assert case("docsify-title").title == "The Salt Road"


def test_random_tables_as_people_type_them():
    trades, net, stranger = case("random-tables.md").chapters[0].tree.find_class("random")
    assert [(row.get("data-low"), text_of(row[1])) for row in trades[-1][2:4]] == [
        ("3", "Miller"),
        ("4", "Cooper"),
    ]
    assert [table.get("data-each-column") for table in (trades, net, stranger)] == [None, None, ""]


def test_a_creature_extends_another():
    base, elder, young = case("extends.md").chapters[0].tree.find_class("stat-block")

    def names(block):
        return [name.text for name in block.xpath("p[not(@class)]/b")]

    assert names(base) == ["Still Water.", "Beak.", "Wing."]
    assert names(elder) == ["Beak.", "Wing.", "Shriek."]
    assert names(young) == [*names(base), "Peep."]
    assert [block.xpath("table[1]//td/text()")[:2] for block in (elder, young)] == [
        ["13", "40"],
        ["13", "9"],
    ]


def test_creatures_extend_in_a_chain_and_a_ring_ends():
    fences = ("name: A\nextends: C\nac: 1", "name: B\nextends: [A]\nhp: 2", "name: C\nextends: B")
    book, messages = read(write("a.md", "".join(f"```statblock\n{f}\n```\n" for f in fences)))
    assert book.chapters[0].tree[-1].xpath(".//td/text()") == ["1", "2"] and messages


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "# A\nA\n\\page\n\\page\n# B\nB\n# C\nC\n\\page"},
        {"a.md": "\\page\n# A\nA", "b.md": "\\page\n# B\nB", "c.md": "# C\nC"},
    ],
)
def test_a_page_break_between_chapters_ends_the_earlier(files):
    for name, text in files.items():
        write(f"book/{name}", text)
    shapes = [[block.tag for block in chapter.tree] for chapter in read("book")[0].chapters]
    assert shapes == [["h1", "p", "div"], ["h1", "p"], ["h1", "p"]]


def test_entries_start_pages_under_the_file_that_asks():
    write("book/a.md", "A")
    write("book/beasts/README.md", "---\nentries: page\n---\nB")
    write("book/beasts/eel.md", "C")
    assert [each.entries_start_pages for each in read("book")[0].chapters] == [False, True, True]


def test_dice_stay_whole_from_right_to_left():
    book = case("arabic.md")
    assert book.direction == "rtl" and "\u200e3d6\u200f" in book.chapters[0].tree.text_content()


@pytest.mark.parametrize(("name", "code"), [("arabic.md", "ar"), ("japanese.md", "ja")])
def test_a_book_in_another_script_is_told_to_name_its_language(name, code):
    text = (CASES / "books" / name).read_text("utf-8").replace(f"lang: {code}", "author: A")
    [message] = read(write("a.md", text))[1]
    assert f"lang: {code}" in message


def test_a_few_foreign_words_need_no_language():
    assert read(write("a.md", "# The river\n\nIts name is 川, which means river."))[1] == []


def test_the_name_of_an_includes_part_is_no_pattern():
    write("book/_includes/b.md", "<!-- ANCHOR: a(b -->\nKept\n<!-- ANCHOR_END: a(b -->")
    write("book/a.md", "{{#include b.md:a(b}}")
    assert text_of(read("book")[0].chapters[0].tree[1]) == "Kept"


def test_a_booklet_prints_the_games_bestiary():
    run("fork", "open-d100", "mine")
    for chapter in Path("content/mine/rules").glob("*.md"):
        chapter.unlink()
    write("content/mine/rules/a.md", '# A\n\n{{ bestiary("horse") }}\n\n{{ derived_table() }}')
    run("booklet", "mine", "--no-pdf", "-o", "site")
    page = Path("site/a.html").read_text("utf-8")
    assert page.count('class="stat-block"') == 1 and ">Horse<" in page
    assert re.search(r"\(d20\) Armour/Hit Points:</b> Head\s\(\d+–.20\)\s\d+/\d+ · ", page)
    write("content/mine/rules/a.md", '# A\n\n{{ bestiary("Hrose") }}')
    assert "Did you mean Horse" in run("booklet", "mine", "--no-pdf", "-o", "site", status=1).output
