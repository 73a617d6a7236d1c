"""What a print-on-demand shop gets."""

import io
from contextlib import chdir
from itertools import pairwise
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from documents.book.pdf.page_texts import texts
from helpers import MM, PROJECT, pages, run, write
from PIL import Image, ImageDraw, ImageOps

from sheetgen.documents.book.pdf.barcode import bars
from sheetgen.render.weasy.pdf.inks import Inks

BOOK = """---
book: Salt
author: Imogen Vale of the Marsh
isbn: 978-0-306-40615-7
back_cover: Eleven miles.
cover: art.png
---
# One

[Away](https://example.org) and [back](#one).

![Coarse](small.png){width=100%}
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("print")):
        write("salt.md", BOOK)
        Image.new("RGB", (1900, 2700), "teal").save("art.png")
        Image.new("RGB", (300, 100), "red").save("small.png")
        flags = "--paper 6x9in --print --signature 32 --sheet-thickness 0.4mm"
        return folder, run("booklet", "salt.md", "-o", "salt.pdf", *flags.split()).stderr


def size(box):
    return pytest.approx((box.width / MM, box.height / MM), abs=0.01)


def test_the_inside(made):
    pdf = pypdf.PdfReader(made[0] / "salt.pdf")
    assert len(pdf.pages) == 32 and not pdf.pages[0].images
    for page in pdf.pages:
        assert size(page.trimbox) == (152.4, 228.6) and size(page.bleedbox) == (158.75, 234.95)
        assert page.mediabox == page.bleedbox and not page.get("/Annots")


def test_the_cover_is_one_spread_with_the_art_whole(made):
    path = made[0] / "salt-cover.pdf"
    [page] = pypdf.PdfReader(path).pages
    assert size(page.trimbox) == (2 * 152.4 + 16 * 0.4, 228.6)
    assert any(not letter["upright"] for letter in pages(path)[0].chars)  # the spine
    assert "Eleven miles." in texts(path)[0] and "978-0-306-40615-7" in texts(path)[0]
    assert "9 780306 406157" in " ".join(texts(path)[0].split())
    art = min(pages(path)[0].images, key=lambda image: image["width"])
    assert (art["width"] / MM, art["height"] / art["width"]) == pytest.approx(
        (152.4, 27 / 19), 0.01
    )


@pytest.mark.parametrize("name", ["salt.pdf", "salt-cover.pdf"])
def test_what_pdf_x_asks_for(made, name):
    pdf = pypdf.PdfReader(made[0] / name)
    [intent] = pdf.root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX"
    assert intent["/DestOutputProfile"].get_data()[12:20] == b"prtrCMYK"
    assert (
        pdf.pdf_header == "%PDF-1.6" and pdf.metadata["/Trapped"] == "/False" and pdf.trailer["/ID"]
    )
    assert b'GTS_PDFXVersion="PDF/X-4"' in pdf.root_object["/Metadata"].get_data()
    assert pdf.xmp_metadata.dc_title == {"x-default": "Salt"}
    assert pdf.xmp_metadata.xmp_create_date == pdf.metadata.creation_date.replace(tzinfo=None)
    for page in pages(made[0] / name):
        assert {len(mark["non_stroking_color"]) for mark in page.chars + page.rects} <= {4}
        assert all("DeviceCMYK" in str(image["colorspace"]) for image in page.images)


def test_text_is_in_black_ink_alone(made):
    [word] = pages(made[0] / "salt.pdf")[3].search("and")
    assert word["chars"][0]["non_stroking_color"] == (0, 0, 0, 1)


def test_a_coarse_picture_is_a_warning(made):
    [warning] = made[1].splitlines()
    assert warning.startswith("salt.md:12: warning: small.png has 67 dots to the inch")


def test_the_bar_code():
    drawn = {x + n for x, width in bars("ISBN 978-0-306-40615-7") for n in range(width)}
    left = "0111011 0001001 0100111 0111101 0100111 0101111"  # 7 8 0 3 0 6, as a first 9 has them
    right = "1011100 1110010 1010000 1100110 1001110 1000100"
    assert "".join(str(int(x in drawn)) for x in range(95)) == f"101{left}01010{right}101".replace(
        " ", ""
    )
    assert bars("978-0-306-40615-8") == bars("0-306-40615-2") == ()


@pytest.mark.parametrize(
    "flags", ["--print -o site", "--bleed 3mm -o a.pdf", "--print -o a.epub", "--impose --no-pdf"]
)
def test_flags_that_would_do_nothing_are_refused(flags):
    run("booklet", write("a.md", "# A\n\nB"), *flags.split(), status=2)


def test_a_profile_that_is_not_for_a_press_is_refused():
    write("templates/book-press.icc", "no")
    said = run("booklet", write("a.md", "# A\n\nB"), "--print", "-o", "a.pdf", status=1).stderr
    assert "templates/book-press.icc:1: error" in said and not Path("a.pdf").exists()


def test_a_border_on_the_cover_is_not_doubled():
    art = ImageOps.expand(
        ImageOps.expand(Image.new("RGB", (188, 288), "navy"), 3, "gold"), 3, "navy"
    )
    art.save("art.png")
    run("booklet", write("a.md", "---\ncover: art.png\n---\n# One\n\nText"), "-o", "a.pdf")
    drawn = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[0].render().to_pil().convert("RGB")
    reds = [drawn.getpixel((x, drawn.height // 2))[0] > 128 for x in range(drawn.width // 2)]
    assert sum(after and not before for before, after in pairwise(reds)) == 1


SHOP_BOOK = """---
book: Salt
accent: "#100030"
isbn: 978-0-306-40615-7
---
# One

![Dark](dark.png){width=10%}

\\page

## Two

Text.

\\page

More.
"""


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    """One book for each shop, in a theme of its own."""
    with chdir(folder := tmp_path_factory.mktemp("shops")):
        write("salt.md", SHOP_BOOK)
        dark = Image.new("RGBA", (200, 200))
        ImageDraw.Draw(dark).ellipse((0, 0, 200, 200), "#050018")
        dark.save("dark.png")
        said = {}
        for shop, theme in {"lulu": "almanac", "kdp": "dossier", "drivethru": "arcade"}.items():
            flags = f"-o {shop}.pdf --paper 6x9in --print --shop {shop} --theme {theme}"
            said[shop] = run("booklet", "salt.md", *flags.split()).stderr
    return folder, said


@pytest.mark.parametrize(
    ("shop", "version", "count", "spine", "bleed_at_gutter"),
    [
        ("lulu", "1.7", 6, (6 / 444 + 0.06) * 25.4, 3.175),
        ("kdp", "1.3", 6, 3 * 0.1144, 0),
        ("drivethru", "1.3", 12, 6 * 0.1, 0),
    ],
)
def test_a_shops_measurements(shops, shop, version, count, spine, bleed_at_gutter):
    inside = pypdf.PdfReader(shops[0] / f"{shop}.pdf")
    assert inside.pdf_header == f"%PDF-{version}" and len(inside.pages) == count
    for number, page in enumerate(inside.pages):
        left, right = (
            page.trimbox.left - page.mediabox.left,
            page.mediabox.right - page.trimbox.right,
        )
        bleeds = (right / MM, left / MM) if number % 2 else (left / MM, right / MM)
        assert bleeds == pytest.approx((bleed_at_gutter, 3.175), abs=0.01)
    [cover] = pypdf.PdfReader(shops[0] / f"{shop}-cover.pdf").pages
    assert size(cover.mediabox) == (2 * (152.4 + 3.175) + spine, 228.6 + 6.35)


@pytest.mark.parametrize("shop", ["lulu", "kdp", "drivethru"])
def test_all_text_is_half_an_inch_from_the_cut(shops, shop):
    for page in pypdfium2.PdfDocument((shops[0] / f"{shop}.pdf").read_bytes()):
        left, bottom, right, top = page.get_trimbox()
        letters = page.get_textpage()
        for x0, y0, x1, y1 in map(letters.get_rect, range(letters.count_rects())):
            assert min(x0 - left, y0 - bottom, right - x1, top - y1) >= 12.7 * MM


def _is_flat(mark):
    return not isinstance(mark["non_stroking_color"], str)  # which names a pattern


def test_drivethru_gets_solid_inks_within_its_limit_and_a_blank_last_page(shops):
    folder, said = shops
    assert said["drivethru"] == "" and texts(folder / "drivethru.pdf")[-1] == ""
    for name in ("drivethru.pdf", "drivethru-cover.pdf"):
        data = (folder / name).read_bytes()
        assert b"(PDF/X-1a:2001)" in data
        assert not any(word in data for word in (b"RGB", b"/SMask", b"/Transparency", b"/ca "))
        marks = [mark for page in pages(folder / name) for mark in page.chars + page.rects]
        assert max(sum(mark["non_stroking_color"]) for mark in marks if _is_flat(mark)) <= 2.4
    [picture] = pages(folder / "drivethru.pdf")[3].images
    inks = Image.open(io.BytesIO(picture["stream"].get_rawdata())).tobytes()
    totals = [sum(inks[start : start + 4]) / 255 for start in range(0, len(inks), 4)]
    assert totals[0] == 0 and 2.2 < max(totals) <= 2.4


def test_a_dark_colour_is_thinned_to_the_limit():
    inks = Inks(PROJECT / "templates" / "book" / "book-press.icc")
    assert 2.35 < sum(inks.of_colour([0.06, 0, 0.19])) <= 2.4


def test_lulu_gets_rgb_and_a_word_about_a_thin_book(shops):
    folder, said = shops
    assert {len(mark["non_stroking_color"]) for mark in pages(folder / "lulu.pdf")[3].chars} == {3}
    assert "Lulu glues no book of under 32 pages, and this has 6." in said["lulu"]


@pytest.mark.parametrize("shop", ["lulu", "kdp", "drivethru"])
def test_the_bar_code_is_clear_of_ornaments(shops, shop):
    [page] = pypdfium2.PdfDocument((shops[0] / f"{shop}-cover.pdf").read_bytes())
    drawn = page.render(scale=2 / MM).to_pil().convert("L")  # two pixels to a millimetre
    spine, foot = 2 * (3 + 152), drawn.height - 2 * 3
    around = drawn.crop((spine - 2 * 64, foot - 2 * 46, spine - 2, foot - 2 * 4))
    around.paste(around.getpixel((0, 0)), (6, 6, 2 * 53, 2 * 35))  # over the code itself
    assert len(around.getcolors()) == 1
