import re
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import pytest
from helpers import CASES, MM, PROJECT, looks_like, pages, proof, run, size_in_mm, texts, write
from pypdf import PdfReader

from sheetgen.documents.screen.flow import in_panels
from sheetgen.documents.screen.party_rows import party_sections
from sheetgen.documents.screen.rules import tables_in_play
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import read_game


class Block(NamedTuple):
    ems: float
    wide: float = 5
    head: float = 0

    def narrowest(self, size):
        return self.wide * size

    def height(self, size, width):
        return self.ems * size

    def repeated_head(self, size, width):
        return self.head


def test_blocks_take_the_fewest_panels_in_the_largest_type_and_end_level():
    [(size, _, panel)] = in_panels([Block(10)] * 8, 800, 500, (2, 3))
    assert size == 16.5 and [len(column.blocks) for column in panel] == [3, 3, 2]
    panels = in_panels([Block(10, wide=30)] * 12, 800, 500, (2, 3))
    assert [(p.size, [len(c.blocks) for c in p.columns]) for p in panels] == [(12.5, [3, 3])] * 2


def test_a_head_that_is_repeated_takes_room_in_every_column():
    [(size, _, columns)] = in_panels([Block(10, head=100)] * 8, 800, 500, (2,))
    assert size == 10 and [column.spare for column in columns] == [0, 0]


def test_a_large_party_is_all_there():
    run("new", "hack100", "--random", "--count", 7, "--seed", 1)
    run("screen", "characters", "-o", "out.pdf", "--paper", "letter", "--theme", "arcade")
    assert {size_in_mm(page) for page in pages("out.pdf")} == {(279.4, 215.9)}
    *others, turns = map(str.lower, texts("out.pdf"))
    for path in Path("characters").iterdir():
        name = re.search(r'name = "(.*)"', path.read_text("utf-8"))[1].lower()
        assert name in turns and name in " ".join(others)
    proof("out.pdf", 9)


def test_hit_bands_have_a_panel_and_frames_reach_the_foot():
    run("screen", PROJECT / "characters/hunters/odalys.toml", "--theme", "dossier", "-o", "out.pdf")
    page = pages("out.pdf")[-2]
    assert "Aim chest 56–65 1–55" in page.extract_text()
    shapes = (*page.rects, *page.curves)
    assert len({round(s["x0"]) for s in shapes if abs(s["bottom"] / MM - 200) < 0.1}) > 1


def test_any_number_of_pools():
    keys = [f"pool{letter}" for letter in "abcdefghi"]
    write(
        "content/many/game.toml",
        'format = 1\nname = "Many"\n[ratings.body.list]\n'
        + "".join(f"{key} = 5\n" for key in keys)
        + "[pools]\n"
        + "".join(f"{key} = {{}}\n" for key in keys)
        + '[checks.skill]\ndice = "d100"\noutcomes = [{ name = "success", '
        'when = "roll <= target", succeeds = true }, { name = "failure" }]',
    )
    run("screen", write("characters/orla.toml", 'game = "many"\nname = "Orla"'), "-o", "out.pdf")
    trackers = " ".join(page.extract_text() for page in PdfReader("out.pdf").pages[-2:])
    assert re.findall(r"pool\w", trackers.lower()) == keys


@pytest.fixture(scope="module")
def open_d100(tmp_path_factory):
    """The screen of the bundled party, with their encounter on the Burnt Road."""
    with chdir(folder := tmp_path_factory.mktemp("screen")):
        run("screen", PROJECT / "characters/open-d100", "-o", "out.pdf")
    return [
        " ".join(page.extract_text().split()) for page in PdfReader(folder / "out.pdf").pages
    ], folder


def test_present_values_packages_and_tables(open_d100):
    panels, folder = open_d100
    said = " ".join(panels)
    for words in ("Career Warrior", "Luck Points 1 of 2", "Fatigue Winded", "Left Leg 2 / 3 of 6"):
        assert words in said
    assert "Bypass Armour" in said and "Astrogation" not in said and "191 to 200" not in said
    looks_like(folder / "out.pdf", "screen-almanac", page=0)


def test_a_dragon_wolves_and_bandits_meet_the_party_on_one_page(open_d100):
    panels, _folder = open_d100
    [said] = (page for page in panels if "Cinderwing" in page)
    for words in ("Hadda", "Bandit 6", "Wolf 3", "Left wing 4 / 14", "as far below zero"):
        assert words in said
    assert said.count("Sling") > 6 and said.count("10/150/300") == 1


def test_skills_at_which_nobody_differs_share_a_row():
    rules = (CASES / "table/content/skirmish/game.toml").read_text("utf-8")
    write("content/skirmish/game.toml", rules)
    party = []
    for name, speed in ("Ann", 5), ("Bob", 7):
        keys = f'game = "skirmish"\nname = "{name}"\nstats = {{ speed = {speed}, grit = 5 }}'
        party += read_character_file(write(f"characters/{name}.toml", keys)).sheets
    [skills] = (one for one in party_sections(party[0].game, party) if one.title == "Skills")
    [dodge], [everyone] = skills.groups
    assert (dodge.label, dodge.cells, dodge.best) == ("Dodge", ["10", "14"], "14")
    assert everyone.wide.startswith("Blades\xa020, Notice\xa025, Swim\xa010")


def test_the_screen_has_no_table_that_says_nothing_in_play():
    rules = (CASES / "table/content/skirmish/game.toml").read_text("utf-8")
    rules = rules.replace('health = "grit"', 'health = "heft(grit)"')
    rules += "\n[tables.heft]\nrows = [{ up_to = 9, result = 5 }, { result = 9 }]\n"

    def titles(folder, text):
        game = read_game(write(f"{folder}/game.toml", text).parent)
        return [grid.title for grid in tables_in_play(game)]

    assert titles("unsaid", rules) == ["Falls"]
    assert titles("said", f'screen = ["heft", "skill"]\n{rules}') == [
        "Heft",
        "Chance of each result",
    ]
