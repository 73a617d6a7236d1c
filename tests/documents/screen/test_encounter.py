import re
from contextlib import chdir

import pytest
from helpers import CASES, pages, proof, run, texts, write
from pypdf import PdfReader

from sheetgen.build.encounters import encounters_in
from sheetgen.load.character_files import read_character_file


@pytest.fixture(scope="module")
def skirmish_pdf(tmp_path_factory):
    """The screen of one character and two kinds of foe: party, rules, tracker and encounter."""
    with chdir(folder := tmp_path_factory.mktemp("skirmish")):
        run("screen", CASES / "table/characters", "-o", "out.pdf")
    return folder / "out.pdf"


@pytest.fixture(scope="module")
def skirmish(skirmish_pdf):
    """The text of each of its pages."""
    return texts(skirmish_pdf)


def test_everyone_is_in_order_of_initiative_with_what_a_fight_needs(skirmish, skirmish_pdf):
    said = skirmish[-1]
    assert re.findall(r"(\d+) (Captain|Annika|Cutthroat)\s(?:×3 )?(\d)", said) == [
        ("16", "Captain", "2"),
        ("12", "Annika", "1"),
        ("8", "Cutthroat", "1"),
    ]
    assert "70 Sabre 1d8" in said and "Dodge" in said and "16 Jack 2" in said
    assert "HUSH they run" in said and "Bomb (stowed)" in said
    proof(skirmish_pdf, 8)


def test_each_member_of_a_mob_has_marks_that_go_below_zero(skirmish_pdf):
    page = pages(skirmish_pdf)[-1]
    marks = [s for s in (*page.rects, *page.curves) if s["stroke"] and 7 < s["width"] < 12]
    shaded = [mark for mark in marks if 0.7 < mark["non_stroking_color"][0] < 0.9]
    assert (len(marks) - len(shaded), len(shaded)) == (12 + 3 * 5, 4 * 3)


def test_the_screen_has_the_secrets_of_the_party_and_the_rules(skirmish):
    party, rules, _tracker, _encounter = skirmish
    assert "HUSH heir" in party and "Dirk: HUSH dirk" in party and "4 of 9" in party
    assert "HUSH cover" in rules and "A roof Hard. You break something" in rules


def test_the_tracker_has_the_games_initiative_and_actions(skirmish):
    said = skirmish[2]
    assert "Who Speed Actions Health" in said and "Annika 12 1 / 9" in said


def test_a_large_file_of_npcs_is_an_encounter_only_if_it_is_named():
    rows = "".join(f"hundred-lite,Npc{number}x,9,9,9\n" for number in range(21))
    path = write("characters/stock.csv", f"game,name,body,mind,will\n{rows}")
    assert "no characters or encounters" in run("screen", "characters", status=1).output
    [encounter] = encounters_in([read_character_file(path)], named=[path])
    assert (encounter.title, len(encounter.foes)) == ("Stock", 21)


def test_an_encounter_that_is_too_long_for_a_page_runs_on():
    rows = "".join(f"hundred-lite,Npc{number}x,9,9,9,20\n" for number in range(3))
    run("screen", write("horde.csv", f"game,name,body,mind,will,count\n{rows}"), "-o", "out.pdf")
    *_screen, first, second = (page.extract_text() for page in PdfReader("out.pdf").pages)
    assert "Npc0x" in first and "Npc2x" in second and "Horde · 2" in second


def test_long_notes_follow_the_table():
    notes = " ".join(f"w{number}z" for number in range(200))
    foes = "".join(
        f'[[npc]]\nname = "{name}"\nbody = 1\nmind = 1\nwill = 1\nnotes = "{said}"\n'
        for name, said in (("Bore", notes), ("Mute", "Nods"))
    )
    run("screen", write("n.toml", f'game = "hundred-lite"\n{foes}'), "-o", "out.pdf")
    said = " ".join(PdfReader("out.pdf").pages[-1].extract_text().split())
    assert said.index("Nods") < said.index(f"Bore {notes}")
