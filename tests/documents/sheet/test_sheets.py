import json
import re
import subprocess
from itertools import pairwise
from pathlib import Path
from random import Random

import pypdf
import pypdfium2
import pytest
from helpers import (
    CASES,
    PROJECT,
    dave,
    looks_like,
    pages,
    program,
    proof,
    run,
    size_in_mm,
    text,
    write,
)
from PIL import Image, ImageChops, ImageStat

from sheetgen.documents.sheet import sheets
from sheetgen.documents.sheet.fonts import sheet_fonts
from sheetgen.load.settings import Settings
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.styles import palette
from sheetgen.render.weasy.patches import reusing

EXAMPLES = {"hundred-lite": "dave", "hunters": "hunter"}
THEMES = ["plain", "almanac", "dossier", "arcade"]


def example(key):
    return CASES / f"legal/{EXAMPLES.get(key, key)}.toml"


def sheet(*args):
    run("sheet", *args, "-o", "out.pdf")
    return "out.pdf"


def words_of(path):
    """Each page's text, more quickly than `texts` gives it."""
    found = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path))
    return [" ".join(page.split()) for page in found]


@pytest.fixture
def laid(monkeypatch):
    """Gives the last sheet's boxes of a class, on any page, as left, top, right and bottom."""
    layouts, real = [], sheets.lay_out
    monkeypatch.setattr(
        sheets, "lay_out", lambda *a, **k: layouts.append(real(*a, **k)) or layouts[-1]
    )

    def boxes(name):
        found = {}
        for box in (box for page in layouts[-1] for box in page.laid._page_box.descendants()):
            if box.element is not None and name in box.element.get("class", "").split():
                x, y = box.border_box_x(), box.border_box_y()
                edges = x, y, x + box.border_width(), y + box.border_height()
                if type(box).__name__ in ("BlockBox", "TableRowBox"):
                    found[tuple(round(edge, 1) for edge in edges)] = None
        return list(found)

    boxes.layouts = layouts
    return boxes


def assert_measured_as_set(pages, theme):
    """What a theme's --measure variables say of its titles and hints is how they are set."""
    context = Context(home=Path.cwd(), settings=Settings(theme=theme), place=Place("t"))
    fonts = sheet_fonts(context, ["sheet.css"])
    boxes = [box for box in pages[0].laid._page_box.descendants() if box.element is not None]
    rem = boxes[0].style["font_size"]
    for name, font in (("tab", fonts.title), ("hint", fonts.hint)):
        style = next(box.style for box in boxes if box.element.get("class") == name)
        assert style["font_size"] == pytest.approx(font.size * rem)
        assert (style["text_transform"] == "uppercase") == (font.face.capitals == "all")
        if name == "tab":
            assert style["letter_spacing"] == pytest.approx(font.face.tracking * font.size * rem)


@pytest.mark.parametrize("who", ["hundred-lite/ingrid", "hunters/odalys", "open-d100/hadda"])
def test_the_fullest_examples_fit_at_the_first_try(who, laid):
    sheet(PROJECT / f"characters/{who}.toml", "--paper", "letter")
    assert [len(pages) for pages in laid.layouts] == [2 if "d100" in who else 1]


@pytest.mark.parametrize(
    ("theme", "key"),
    [*zip(THEMES, ["hundred-percent", "hundred-lite", "hunters", "mayhem"], strict=True)],
)
def test_each_theme_is_legible_and_looks_as_it_should(theme, key, laid):
    path = sheet(example(key), "--theme", theme)
    assert [size_in_mm(page) for page in pages(path)] == [(210, 297)]
    proof(path, 8)
    looks_like(path, f"sheet-{theme}")
    assert_measured_as_set(laid.layouts[-1], theme)


def test_frames_end_level_and_ruled_lines_reach_the_foot(laid):
    said = words_of(sheet(dave('description = "Born here\\nOwes everyone"')))[0]
    for words in ("Handguns 80 95% / 65%", "Service pistol", "3d10", "Gold lighter"):
        assert words in said
    [page], frames = laid.layouts[-1], laid("frame")
    feet = {top: {f[3] for f in frames if f[1] == top} for _, top, _, _ in frames}
    assert len(frames) > len(feet) and all(max(some) - min(some) < 0.2 for some in feet.values())
    assert max(frame[3] for frame in frames) == pytest.approx(page.body.bottom, abs=0.2)
    left, _, right, bottom = laid("of-lines")[0]
    lines = [line for line in laid("ruled") if left < line[0] < right and line[1] < bottom]
    pitches = [after[1] - line[1] for line, after in pairwise(lines)]
    assert len(lines) > 5 and max(pitches) - min(pitches) < 1 and bottom - lines[-1][3] < 12
    [(_, top, _, foot)] = laid("description")
    assert foot - top > 28  # the two lines that were typed


def test_long_skill_names_leave_room_for_the_odds():
    [page] = words_of(sheet(PROJECT / "characters/hundred-lite/tobias.toml"))
    assert page.count("Easy / Hard") == 3 and "Post-mortems 90 98% / 82%" in page


def test_an_empty_list_is_ruled_too(laid):
    sheet(dave("gear = []"))
    boxes = laid.layouts[-1][0].laid._page_box.descendants()
    spare = [
        box for box in boxes if box.element_tag == "p" and "spare" in box.element.get("class", "")
    ]
    assert len(spare) > 10
    assert all(getattr(box.style["border_top_color"], "alpha", 1) for box in spare)


def test_styles_that_are_kept_from_another_sheet_change_nothing(laid):
    reusing._kept.cache_clear()
    first = Path(sheet(dave())).read_bytes()
    sheet(PROJECT / "characters/hundred-lite/mara.toml")
    assert Path(sheet(dave())).read_bytes() == first
    roots = [pages[0].laid._page_box.children[0].children[0].style for pages in laid.layouts]
    assert roots[0] is roots[-1]


def test_no_frame_is_drawn_with_strokes():
    """pdfium, and so Chrome, drops a stroke that is stretched along a frame's edge."""
    frames = list((PROJECT / "templates/themes").glob("*/frame.svg"))
    assert frames and not any("stroke=" in path.read_text("utf-8") for path in frames)


def test_a_small_page_and_large_print():
    path = sheet(example("hunters"), "--paper", "half-letter")
    assert [size_in_mm(page) for page in pages(path)] == [(139.7, 215.9)] * 2
    proof(sheet("--blank", "hundred-lite", "--large-print"), 14)
    assert "Share exactly 400 points" in " ".join(words_of("out.pdf"))


@pytest.mark.parametrize("theme", ["almanac", "arcade"])
def test_ink_saver_is_black_line_work(theme):
    path = sheet(example("hack100"), "--ink-saver", "--theme", theme)
    picture = pypdfium2.PdfDocument(path)[0].render().to_pil().convert("RGB")
    red, green, blue = picture.split()
    assert not ImageChops.difference(red, green).getbbox()
    assert not ImageChops.difference(red, blue).getbbox()
    assert ImageStat.Stat(red).mean[0] > 232


def test_a_broken_character_prints_only_as_a_draft():
    broken = CASES / "illegal/four-faults.toml"
    assert run("sheet", broken, "-o", "out.pdf", status=1).stderr.count("error") == 4
    assert not Path("out.pdf").exists()
    assert "DRAFT" in words_of(sheet(broken, "--draft"))[0]


def test_much_gear_goes_on_under_the_name():
    found = words_of(sheet(CASES / "awkward/much-gear.toml"))
    assert re.findall(r"item(\d+)", " ".join(found)) == [str(n) for n in range(1, 121)]
    assert len(found) > 1 and all("Dave" in page for page in found)


def test_a_name_is_printed_as_typed():
    name = 'Salt & <Pepper> "{{ 2 }}" STR*2*3 \\'
    path = sheet(
        dave(f"gear = {list(map(str, range(120)))}", name=name), CASES / "awkward/accents.toml"
    )
    assert all(name in page for page in words_of(path)[:2])
    assert [item.title for item in pypdf.PdfReader(path).outline] == [name, "Łucja Żółć Đặng Ольга"]
    assert all("Almanac" in letter["fontname"] for letter in pages(path)[-1].chars)


def test_other_scripts_use_an_installed_font():
    if not subprocess.run([program("fc-list"), ":lang=zh"], capture_output=True).stdout:
        program("a font with Chinese")
    assert "林美玲" in words_of(sheet(CASES / "awkward/chinese.toml"))[0]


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
    photo = Image.frombytes("RGB", (1500, 1000), Random(0).randbytes(4_500_000))
    exif = photo.getexif()
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    photo.save("me.jpg", exif=exif)
    path = sheet(dave('portrait = "me.jpg"'))
    [image] = pages(path)[0].images
    assert image["height"] > image["width"] and Path(path).stat().st_size < 1_000_000
    assert b"SecretPhone" not in Path(path).read_bytes()


def test_creation_rules_can_stand_in_a_stack():
    [page] = words_of(sheet("--blank", "hunters", "--paper", "letter"))
    assert "rounded up" in page


def test_the_fullest_blank_sheet_is_legible_on_two_sides():
    proof(path := sheet("--blank", "open-horror"), 8)
    front, back = words_of(path)
    assert "WEAPONS" in front and "BONUS PICKS" in back


def test_a_users_pale_accent_is_darkened():
    write("templates/theme.css", ":root { --accent: #f2c200 }")
    context = Context(home=Path.cwd(), settings=Settings(), place=Place("t"))
    assert palette(context)["band"] == "#b49000"


def test_settings_and_a_theme():
    write("sheetgen.toml", '\ufeffPaper = "Letter"\r\n')
    write("templates/theme.css", ":root { --accent: #ff00ff; --ink: #0000ff }")
    [page] = pages(sheet(dave()))
    assert size_in_mm(page) == (215.9, 279.4)
    assert {(1, 0, 1), (0, 0, 1)} <= {letter["non_stroking_color"] for letter in page.chars}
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


@pytest.mark.parametrize("seed", range(3))
def test_long_text_in_every_word_out(seed):
    random, words = Random(seed), []

    def any_text(most):
        return json.dumps(long_text(random, words, most))

    gear = ", ".join(any_text(12) for _ in range([3, 15, 40][seed]))
    path = dave(
        f"description = {any_text(300)}", f"notes = {any_text(600)}", f"player = {any_text(20)}",
        f"gear = [{gear}]", name=long_text(random, words, 25),
    )  # fmt: skip
    weapons = (
        f"[[weapons]]\nname = {any_text(15)}\nnote = {any_text(30)}\n" for _ in range(seed * 3)
    )
    write(path, path.read_text() + "".join(weapons))
    options = [[], ["--large-print"], ["--fillable"]][seed % 3]
    said = "".join(words_of(sheet(path, *options))).replace(" ", "")
    fields = pypdf.PdfReader("out.pdf").get_fields() or {}
    said += "".join(field.get("/V", "") for name, field in fields.items() if name != "source")
    assert [word for word in words if word not in said] == []
