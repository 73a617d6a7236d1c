"""Where a document goes, in which format, and with which settings."""

from pathlib import Path

import pytest
from helpers import run, write
from PIL import Image

from sheetgen.load.settings import read_settings
from sheetgen.problems import Failure

FOES = 'game = "tiny"\n[[npc]]\nname = "Dock Thug"\n[[npc]]\nname = "../Rat?"'


@pytest.mark.parametrize(
    "args",
    [
        ["sheet", "characters", "-o", "x.jpg"],
        ["sheet", "characters", "-o", "x.epub"],
        ["sheet", "characters", "-o", "x.pdf", "--format", "png"],
        ["pack", "-o", "x.png"],
        ["booklet", "tiny", "-o", "x.html"],
    ],
)
def test_an_ending_that_is_not_written_is_refused(unbuilt, args):
    run(*args, status=2)
    assert not any(Path().glob("x.*"))


@pytest.mark.parametrize("folder", ["v1.2", "my.site/", ".out"])
def test_a_folder_may_have_a_dot(unbuilt, fake_press, folder):
    run("sheet", "characters", "-o", folder)
    assert Path(folder, "ann.pdf").is_file()


def test_pictures_are_named_and_sized(unbuilt):
    deck = write("foes.toml", FOES)
    run("cards", deck, "--format", "png", "--size", "2.5x3.5in", "--dpi", 100, "-o", "out")
    assert {path.name for path in Path("out/foes").iterdir()} == {"dock-thug.png", "rat.png"}
    assert Image.open("out/foes/rat.png").size == (250, 350)
    run("sheet", "characters/ann.toml", "-o", "ann.PNG", "--paper", "letter", "--dpi", 40)
    assert Image.open("ann.PNG").size == (340, 440)


def test_namesakes_never_take_each_others_sheets(unbuilt, fake_press):
    first, second = unbuilt.person("a/Dave"), unbuilt.person("b/dave")
    run("sheet", first, second, "-o", "out")
    run("sheet", first)
    write(first, "not TOML")
    run("sheet", "characters", status=1)
    for folder in map(Path, ("out", "build/tiny/sheets")):
        assert "a/Dave" in (folder / "Dave.pdf").read_text()
        assert "b/dave" in (folder / "dave-2.pdf").read_text()


def test_a_decomposed_name_is_found(unbuilt, fake_press):
    unbuilt.person("zoe\u0308")
    run("sheet", "characters/zo\u00eb.toml", "-o", "zoe.pdf")
    assert "zoe" in Path("zoe.pdf").read_text("utf-8")


def test_a_table_is_over_the_file_and_a_flag_over_both():
    write("sheetgen.toml", 'paper = "US Letter"\nformat = "png"\n[sheet]\npaper = "a5"')
    settings = read_settings(Path.cwd())
    found = {kind: settings.of(kind) for kind in ("sheet", "cards", "screen", "booklet")}
    assert [each.paper for each in found.values()] == ["a5", "letter", "letter", "half-letter"]
    assert [each.format for each in found.values()] == ["png", "png", "pdf", "pdf"]
    assert settings.of("sheet", {"paper": "a4"}).paper == "a4"


def test_too_small_a_paper_is_refused_at_its_line():
    write("sheetgen.toml", '\npaper = "half-letter"')
    settings = read_settings(Path.cwd())
    assert settings.of("sheet").paper == "half-letter"
    with pytest.raises(Failure, match="too small for `screen`") as caught:
        settings.of("screen")
    assert caught.value.problems[0].place.line == 2
