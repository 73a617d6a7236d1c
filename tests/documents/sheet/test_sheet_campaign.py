"""What a game's options, and a campaign's wounds, rulings and secrets, put on the printed page."""

import re
import shutil
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from helpers import PROJECT, edit, pages, proof, run, write

OTTO, GAME = "characters/otto.toml", "content/deeps/game.toml"


@pytest.fixture(autouse=True)
def campaign(in_an_empty_folder):
    shutil.copytree(PROJECT / "tests/describe/sheet/deeps", ".", dirs_exist_ok=True)


def page_texts(path="out.pdf"):
    found = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path))
    return [" ".join(page.split()) for page in found]


def test_all_of_it_is_printed_but_the_secrets():
    told = run("sheet", OTTO, "--history", "-o", "out.pdf").output
    said = " ".join(page_texts())
    for words in (
        "RETIRED", "Takes things", "Swim −2", "5 of 6", "Giant’s blood", "Roll under it.",
        "2–4 Plate", "Stowed", "Below zero", "Panic 36", "Climb −1 Fell off the tower", "3 left",
    ):  # fmt: skip
        assert words in said
    assert "HUSH" not in said and re.search(r"Left out \d passages", told)
    proof("out.pdf", 8)


def test_the_game_masters_form_shows_the_secrets_and_stores_none():
    run("sheet", OTTO, "--gm", "--fillable", "-o", "out.pdf")
    [path] = Path().glob("out*.pdf")
    said = page_texts(path)
    assert all("Game master only" in page for page in said)
    assert "HUSH2 He is the heir." in " ".join(said) and "HUSH3 Pushed" in " ".join(said)
    fields = pypdf.PdfReader(path).get_fields()
    assert "Otto" in fields["source"]["/V"]
    assert not any("HUSH" in str(field.get("/V")) for field in fields.values())
    assert {"current.panic", "current.ties.mother", "fears.2"} <= set(fields)


def test_a_blank_form_names_it_all():
    run("sheet", "--blank", "deeps", "--fillable", "-o", "out.pdf")
    names = set(map(str.lower, pypdf.PdfReader("out.pdf").get_fields()))
    assert {"trade", "age", "calling", "skills.climb", "skills.1.rating", "gear.6.slots"} <= names
    assert {"current.body.head", "derived.body.head.points", "current.harm.light.3"} <= names
    assert "gear.7.name" not in names and "charms.1.school" in names


def test_a_blank_sheet_that_cannot_keep_to_its_pages_says_so():
    edit(GAME, "frames.notes.lines = 5", "frames.notes.lines = 30\npages = 1")
    said = run("sheet", "--blank", "deeps", "-o", "out.pdf").output
    assert "game.toml:5" in said and "doesn't fit in pages = 1, so it runs on" in said


def test_a_list_that_crosses_a_page_stays_in_order():
    skills = ", ".join(f'"Art {number:03}" = 9' for number in range(150))
    edit(OTTO, "climb = 15", f"climb = 15, {skills}")
    run("sheet", OTTO, "--paper", "a5", "-o", "out.pdf")
    by_page = [sorted(re.findall(r"Art (\d+)", page)) for page in page_texts()]
    assert sum(map(bool, by_page)) > 1
    assert [number for page in by_page for number in page] == [f"{n:03}" for n in range(150)]


def test_no_heading_is_broken_in_the_middle_of_a_word():
    words = {
        "Might": "Widerstandsfähigkeit", "Fears": "Lieblingsbefürchtungen",
        "Grit": "Durchhaltekraft", "Uses": "Verwendungszwecke",
        "Speed": "Geschwindigkeit", "Trade": "Berufsausbildung",
    }  # fmt: skip
    write("sheetgen.toml", "[labels]\n" + "".join(f'{a} = "{b}"\n' for a, b in words.items()))
    run("sheet", OTTO, "--theme", "arcade", "--paper", "a5", "-o", "out.pdf")
    lines = (page.extract_text() for page in pages("out.pdf"))
    said = "\n".join(lines).replace(" ", "").casefold()
    assert [word for word in words.values() if word.casefold() not in said] == []
