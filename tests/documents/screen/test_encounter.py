import re
from contextlib import chdir

import pytest
from helpers import CASES, PROJECT, pages, proof, run, texts, write


@pytest.fixture(scope="module")
def skirmish(tmp_path_factory):
    """The screen of one character and two kinds of foe: party, rules, tracker and encounter."""
    with chdir(folder := tmp_path_factory.mktemp("skirmish")):
        run("screen", CASES / "table/characters", "-o", "out.pdf")
    return folder / "out.pdf"


def test_everyone_is_in_order_of_initiative_with_what_a_fight_needs(skirmish):
    said = texts(skirmish)[-1]
    assert re.findall(r"(\d+) (Captain|Annika|Cutthroat)\s(?:×3 )?(\d)", said) == [
        ("16", "Captain", "2"),
        ("12", "Annika", "1"),
        ("8", "Cutthroat", "1"),
    ]
    assert "70 Sabre 1d8" in said and "Dodge" in said and "16 Jack 2" in said
    assert "HUSH they run" in said and "Bomb (stowed)" in said
    proof(skirmish, 8)


def test_each_member_of_a_mob_has_marks_that_go_below_zero(skirmish):
    page = pages(skirmish)[-1]
    marks = [s for s in (*page.rects, *page.curves) if s["stroke"] and 7 < s["width"] < 12]
    shaded = [mark for mark in marks if 0.7 < mark["non_stroking_color"][0] < 0.9]
    assert (len(marks) - len(shaded), len(shaded)) == (12 + 3 * 5, 4 * 3)


def test_the_screen_has_the_secrets_of_the_party_and_the_rules(skirmish):
    party, rules, _tracker, _encounter = texts(skirmish)
    assert "HUSH heir" in party and "Dirk: HUSH dirk" in party and "4 of 9" in party
    assert "HUSH cover" in rules and "A roof Hard. You break something" in rules


def test_the_tracker_has_the_games_initiative_and_actions(skirmish):
    said = texts(skirmish)[2]
    assert "Who Speed Actions Health" in said and "Annika 12 1 / 9" in said


def test_a_dragon_wolves_and_bandits_meet_the_party_on_one_page():
    run("screen", PROJECT / "characters/open-d100", "-o", "out.pdf")
    [said] = (page for page in texts("out.pdf") if "Cinderwing" in page)
    for words in ("Hadda", "Bandit 6", "Wolf 3", "Left wing 4 / 14", "as far below zero"):
        assert words in said


def test_a_large_file_of_npcs_is_an_encounter_only_if_it_is_named():
    rows = "".join(f"hundred-lite,Npc{number}x,9,9,9\n" for number in range(21))
    path = write("characters/stock.csv", f"game,name,body,mind,will\n{rows}")
    assert "no characters or encounters" in run("screen", "characters", status=1).output
    run("screen", path, "-o", "out.pdf")
    assert len(re.findall(r"Npc\d+x", " ".join(texts("out.pdf")))) == 21
