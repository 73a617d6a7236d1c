"""The e-book."""

import io
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from helpers import CASES, edit, program, run, write
from lxml import etree
from PIL import Image

NAMES = {
    "h": "http://www.w3.org/1999/xhtml", "epub": "http://www.idpf.org/2007/ops",
    "opf": "http://www.idpf.org/2007/opf", "dc": "http://purl.org/dc/elements/1.1/",
}  # fmt: skip
LOOSE_HTML = """# Loose <b>ends</b> & 1 < 2

<b><div>In bold</div></b> <span><ul><li>in a span</li></ul></span>

<dl><dd>No term</dd><dt>No meaning</dt></dl>

<figcaption>No figure</figcaption>

<details>No summary<summary>Late</summary></details>

<ul><li value="3">Three</li></ul><ol start="x" type="q"><li>Any</li></ol>

<table><tr><th><h3>Head</h3></th></tr><tr><td colspan="0">Cell</td></tr></table>

<dfn>outer <dfn>inner</dfn></dfn> <a href="https://example.org/a b|c%#d#é">odd</a>
<a href="http://">none</a> <a id="1 x"></a> [mail](mailto:a@example.org)

## Ünïcode 骰子 [^a]

[^a]: A note with a [link](#loose-ends--1--2).
"""


def made(source, *flags):
    run("booklet", source, "-o", "book.epub", *flags)
    return zipfile.ZipFile(io.BytesIO(Path("book.epub").read_bytes()))


def find(book, name, path):
    return etree.fromstring(book.read(f"book/{name}")).xpath(path, namespaces=NAMES)


def with_art(folder):
    shutil.copytree(CASES / "whole-book", folder)
    edit(folder / "index.md", "lang:", "cover: art.png\nlang:")
    return folder


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("epub")
    run("booklet", with_art(folder / "book"), "-o", folder / "book.epub")
    return zipfile.ZipFile(folder / "book.epub")


def test_the_package_describes_the_book(book):
    first = book.infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    assert find(book, "package.opf", "//dc:*/text()")[:6] == [
        "urn:isbn:9780000000002", "The Salt Road", "en-GB", "A. Designer", "Causeway Press",
        "2026-05-01",
    ]  # fmt: skip
    listed = {f"book/{name}" for name in find(book, "package.opf", "//opf:item/@href")}
    assert listed == {n for n in book.namelist() if "book/" in n} - {"book/package.opf"}
    [cover] = find(book, "package.opf", "//opf:item[@properties='cover-image']/@href")
    assert Image.open(book.open(f"book/{cover}")).size == (900, 500)
    order = find(book, "package.opf", "//opf:itemref/@idref")
    assert (order[0], order[-1]) == ("cover.xhtml", "index.xhtml")


def test_the_contents_nest_and_the_index_leads_to_its_terms(book):
    above = find(book, "contents.xhtml", "//h:a[.='Tolls']/ancestor::h:li/h:a/text()")
    assert [title.rpartition(". ")[2] for title in above] == ["The road", "The crossing", "Tolls"]
    [address] = find(book, "index.xhtml", "//h:p[h:b='Effort']/h:a/@href")
    file, _, name = address.partition("#")
    assert find(book, file, f"//h:dfn[@id='{name}']/text()") == ["effort"]


def test_sections_stand_side_by_side_in_the_contents(tmp_path):
    write(with_art(tmp_path / "book") / "3-end.md", "# End\n\n## One\n\nA.\n\n## Two\n\nB.")
    below = find(made("book"), "contents.xhtml", "//h:li[h:a='4. End']/h:ol/h:li/h:a/text()")
    assert below == ["One", "Two"]


def test_footnotes_pop_up_and_folded_text_is_open(book):
    [address] = find(book, "text-1.xhtml", "//h:a[@epub:type='noteref']/@href")
    note = f"//h:aside[@epub:type='footnote'][@id='{address.partition('#')[2]}']"
    assert find(book, "text-1.xhtml", f"string({note})") == "1 The fog is mostly water."
    assert b"<details" not in (text := book.read("book/text-1.xhtml")) and b"ferryman" in text


def test_a_users_colours_are_filled_in_and_the_bytes_repeat(tmp_path):
    write("templates/theme.css", ":root { --accent: var(--mine); --mine: #5b2a86 } p { zoom: 9 }")
    css = made(with_art(tmp_path / "book")).read("book/assets/book.css").decode()
    assert "color: #5b2a86" in css and "var(" not in css and "zoom" not in css
    first = Path("book.epub").read_bytes()
    assert {entry.date_time[0] for entry in made("book").infolist()} == {1980}
    assert Path("book.epub").read_bytes() == first


def test_a_book_without_art_has_its_themes_cover():
    book = made(write("book.md", "# Fens\n\nSome words."))
    [cover] = find(book, "package.opf", "//opf:item[@properties='cover-image']/@href")
    width, height = Image.open(book.open(f"book/{cover}")).size
    assert height > width > 1000


@pytest.mark.outside
@pytest.mark.parametrize(("source", "theme"), [("book", "almanac"), ("hundred-lite", "dossier")])
def test_epubcheck_finds_nothing(source, theme, tmp_path):
    write(with_art(tmp_path / "book") / "3-loose.md", LOOSE_HTML)
    made(source, "--theme", theme)
    checker = program("epubcheck")  # Debian's is the jar itself
    command = [program("java"), "-jar", checker] if zipfile.is_zipfile(checker) else [checker]
    result = subprocess.run(
        [*command, "--failonwarnings", "book.epub"], capture_output=True, text=True, timeout=110
    )
    assert result.returncode == 0 and "0 errors / 0 warnings" in result.stdout, result.stderr


@pytest.mark.parametrize("theme", ["plain", "almanac", "dossier", "arcade"])
def test_fonts_suit_the_shops_and_words_take_the_readers_colour(theme, tmp_path):
    book = made(with_art(tmp_path / "book"), "--theme", theme)
    fonts = find(book, "package.opf", "//opf:item/@media-type[starts-with(., 'font')]")
    assert set(fonts) == {"font/woff"}
    assert find(book, "package.opf", "//*[@property='ibooks:specified-fonts']/text()") == ["true"]
    css = book.read("book/assets/book.css").decode()
    assert set(re.findall(r"(?<!-)color: *([^;}\s]+)", css)) == {"inherit"}
    assert all(shade.startswith(("rgba", "none")) for shade in re.findall("background: *(.+)", css))


def test_a_book_in_arabic_turns_its_pages_the_other_way(tmp_path):
    edit(with_art(tmp_path / "book") / "index.md", "lang: en-GB", "lang: ar")
    book = made("book")
    assert find(book, "package.opf", "//opf:spine/@page-progression-direction") == ["rtl"]
    assert find(book, "text-1.xhtml", "/h:html/@dir") == ["rtl"]
