import json
import re
import subprocess
from pathlib import Path
from random import Random

import pypdf
import pypdfium2
import pytest
from helpers import (
    CASES,
    GAMES,
    PROJECT,
    dave,
    pages,
    program,
    proof,
    run,
    size_in_mm,
    text,
    texts,
    write,
)
from PIL import Image, ImageChops

EXAMPLES = {"hundred-lite": "dave", "hunters": "hunter"}


def example(key):
    return CASES / f"legal/{EXAMPLES.get(key, key)}.toml"


def sheet(*args):
    run("sheet", *args, "-o", "out.pdf")
    return "out.pdf"


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_sheets_fit_their_page(key, paper, size):
    for args in ([example(key)], ["--blank", key], ["--blank", key, "--fillable"]):
        path = sheet(*args, "--paper", paper)
        assert [size_in_mm(page) for page in pages(path)] == [size] * (1 + (key == "hunters"))
        proof(path, 8)


def test_what_a_sheet_says():
    said = text(sheet(example("hundred-lite")))
    for words in ("Handguns 80 95% / 65%", "Service pistol", "3d10", "Gold lighter", "Effort."):
        assert words in said
    said = text(sheet(example("hunters")))
    assert "Aim head 1–10 11–65 66–80 81–100" in said and "Absorbs 3 4 3 4" in said
    assert "Share exactly 400 points" in text(sheet("--blank", "hundred-lite"))


@pytest.mark.parametrize("key", GAMES)
def test_large_print(key):
    proof(sheet(example(key), "--large-print"), 14)
    proof(sheet("--blank", key, "--large-print"), 14)


def test_ink_saver_is_black():
    [page] = pages(sheet(example("hundred-lite"), "--ink-saver"))
    colours = {item["non_stroking_color"] for item in page.chars + page.rects}
    assert colours <= {0, (0,), (0, 0, 0)}


def test_a_broken_character_prints_only_as_a_draft():
    broken = CASES / "illegal/four-faults.toml"
    assert run("sheet", broken, "-o", "out.pdf", status=1).stderr.count("error") == 4
    assert not Path("out.pdf").exists()
    assert "DRAFT" in text(sheet(broken, "--draft"))
    assert "DRAFT" in text(sheet(dave('portrait = "gone.png"'), "--draft"))


def test_much_gear_goes_on_under_the_name():
    found = texts(path := sheet(CASES / "awkward/much-gear.toml"))
    assert re.findall(r"item(\d+)", " ".join(found)) == [str(n) for n in range(1, 121)]
    assert len(found) > 1 and all("Dave" in page for page in found)
    proof(path, 8)


def test_a_name_is_printed_as_typed():
    name = 'Salt & <Pepper> "{{ 2 }}" STR*2*3 \\'
    path = sheet(
        dave(f"gear = {list(map(str, range(150)))}", name=name), CASES / "awkward/accents.toml"
    )
    assert name in texts(path)[0] and name in texts(path)[1]
    assert [item.title for item in pypdf.PdfReader(path).outline] == [name, "Łucja Żółć Đặng Ольга"]
    assert all("Sheet" in letter["fontname"] for letter in pages(path)[-1].chars)


def test_other_scripts_use_an_installed_font():
    if not subprocess.run([program("fc-list"), ":lang=zh"], capture_output=True).stdout:
        program("a font with Chinese")
    assert "林美玲" in text(sheet(CASES / "awkward/chinese.toml"))


def test_one_long_word_wraps_wherever_it_is():
    word = "Donaudampfschifffahrt" * 4
    text_in = (
        example("hack100").read_text().replace("River Lore", word).replace("Tamsin Reed", "m" * 60)
    )
    proof(path := sheet(write("a.toml", text_in), "--large-print"), 14)
    assert word in "".join(letter["text"] for page in pages(path) for letter in page.chars)


def test_a_letter_that_no_font_has():
    said = run("sheet", dave('player = "\\U0010FFFD"'), "-o", "out.pdf", status=1).stderr
    assert re.search(r"dave.toml:6:10: .*U\+10FFFD.* in player. Install", said)
    assert not Path("out.pdf").exists()


def test_a_phone_photo():
    photo = Image.frombytes("RGB", (3000, 2000), Random(0).randbytes(18_000_000))
    exif = photo.getexif()
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    photo.save("me.jpg", exif=exif)
    path = sheet(dave('portrait = "me.jpg"'), "--fillable")
    [image] = pages(path)[0].images
    assert image["height"] > image["width"] and Path(path).stat().st_size < 1_000_000
    assert b"SecretPhone" not in Path(path).read_bytes()


def fields(path):
    widgets = [
        widget.get_object()
        for page in pypdf.PdfReader(path).pages
        for widget in page.get("/Annots", [])
    ]
    assert len({widget["/T"] for widget in widgets}) == len(widgets)
    return widgets


def test_fillable_values_show_in_poppler_and_pdfium():
    path = sheet(
        dave('gear = ["Ольга’s ключ, which is long enough to take two lines"]'), "--fillable"
    )
    values = {widget["/V"]: widget for widget in fields(path)}
    assert {"40", "50", "60", "Service pistol", "/Off"} <= set(values) and len(pages(path)) == 1
    left, low, right, high = next(w for v, w in values.items() if "ключ" in v)["/Rect"]
    document = pypdfium2.PdfDocument(path)
    document.init_forms()
    drawn = document[0].render().to_pil().convert("L")
    subprocess.run([program("pdftoppm"), "-r", "72", "-gray", "-singlefile", path, "p"], check=True)
    middle = (low + high) / 2
    for picture in (drawn, Image.open("p.pgm")):
        for bottom, top in ((low + 2, middle), (middle, high - 2)):
            line = picture.crop((left, picture.height - top, right, picture.height - bottom))
            assert ImageChops.invert(line).getextrema()[1] > 120


def test_everything_on_a_blank_form_is_a_field():
    labels = {widget["/TU"] for widget in fields(sheet("--blank", "hundred-lite", "--fillable"))}
    assert {"Name", "Body", "Body now", "Athletics", "Talents talent", "Gear", "Notes"} <= labels


def test_settings_and_a_theme():
    write("sheetgen.toml", '\ufeffPaper = "Letter"\r\n')
    write("templates/theme.css", ":root { --accent: #00ff00; --ink: #0000ff }")
    [page] = pages(sheet(dave()))
    assert size_in_mm(page) == (215.9, 279.4)
    assert {(0, 1, 0), (0, 0, 1)} <= {letter["non_stroking_color"] for letter in page.chars}
    assert size_in_mm(pages(sheet(dave(), "--paper", "a4"))[0]) == (210, 297)
    write("sheetgen.toml", 'papr = "a4"')
    assert "sheetgen.toml:1:1: error" in run("sheet", dave(), status=1).stderr


def test_a_users_template_and_its_faults():
    page = '{% extends "page.html" %}{% block body %}\n'
    page += '<p style="STYLE">{{ character.KEY }}!</p>{% endblock %}'
    write("templates/sheet.html", page.replace("KEY", "name").replace("STYLE", ""))
    assert text(sheet(dave())).startswith("Dave!")
    write(
        "templates/sheet.html", page.replace("KEY", "name").replace("STYLE", "margin-left: 300mm")
    )
    assert "runs off the page" in run("sheet", dave(), status=1).stderr
    write("templates/sheet.html", page)
    assert "templates/sheet.html:2: error" in run("sheet", dave(), status=1).stderr


def test_weasyprints_warnings_are_heard():
    write("templates/theme.css", "\nh1 { colour: red }")
    assert "templates/theme.css:2: warning" in run("sheet", dave()).stderr


def long_text(random, words, most):
    some = [
        f"w{len(words) + n}{'x' * random.choice([0, 0, 3, 9])}z"
        for n in range(random.randint(1, most))
    ]
    words += some
    return " ".join(some)


@pytest.mark.parametrize("seed", range(6))
def test_long_text_in_every_word_out(seed):
    random, words = Random(seed), []

    def any_text(most):
        return json.dumps(long_text(random, words, most))

    gear = ", ".join(any_text(12) for _ in range(random.choice([3, 15, 40])))
    path = dave(
        f"description = {any_text(300)}", f"notes = {any_text(900)}", f"player = {any_text(20)}",
        f"gear = [{gear}]", name=long_text(random, words, 25),
    )  # fmt: skip
    weapons = (
        f"[[weapons]]\nname = {any_text(15)}\nnote = {any_text(30)}\n" for _ in range(seed * 3)
    )
    write(path, path.read_text() + "".join(weapons))
    options = [[], ["--large-print"], ["--fillable"]][seed % 3]
    said = "".join(letter["text"] for page in pages(sheet(path, *options)) for letter in page.chars)
    said += "".join(str(widget["/V"]) for widget in fields("out.pdf")) if seed % 3 == 2 else ""
    assert [word for word in words if word not in said] == []
    proof("out.pdf", 8)


@pytest.mark.parametrize("key", GAMES)
def test_the_screen(key):
    run("new", key, "--random", "--count", 7, "--seed", 1)
    run(
        "screen",
        "characters",
        PROJECT / "characters" / key,
        "-o",
        "screen.pdf",
        "--paper",
        "letter",
    )
    assert {size_in_mm(page) for page in pages("screen.pdf")} == {(279.4, 215.9)}
    said = text("screen.pdf")
    for path in Path("characters").iterdir():
        assert re.search(r'name = "(.*)"', path.read_text("utf-8"))[1] in said
    assert "CHANCE OF" in said and "Turn tracker" in said
    proof("screen.pdf", 9)
