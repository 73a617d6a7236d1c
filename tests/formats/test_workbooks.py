from pathlib import Path

import openpyxl
import pytest
from helpers import run, write

from sheetgen.formats.number_formats import shown
from sheetgen.load.character_files import read_character_file
from sheetgen.load.entries.entries import read_entries
from sheetgen.load.entries.game_finder import GameFinder
from sheetgen.problems import Failure, Report

CASES = Path(__file__).with_name("cases")  # saved by LibreOffice 7.4
HEAD = "game,name,body,mind,will"


def read(text, name="x.csv"):
    file = read_character_file(write(name, text))
    names = [sheet.character.name for sheet in file.sheets]
    return names, [(problem.place.line, problem.severity) for problem in file.problems]


@pytest.mark.parametrize("name", ["coast.ods", "coast.xlsx"])
def test_a_workbook_is_read_as_it_is_seen(name):
    entries = read_entries(GameFinder(CASES / name), report := Report())
    seal, wrecker, lantern = (entry for entry in entries if not entry.is_hidden)
    assert [(p.place.line, p.severity) for p in report] == [(4, "warning")]
    assert (seal.game.value, seal.kind, lantern.kind) == ("hundred-lite", "npc", "card")
    cells = {cell.key: cell.as_line() for cell in seal.without_hidden(()).value if cell.value != ""}
    del cells["Flies"]
    assert cells == {
        "name": "Grey Seal", "Body": "7%", "Mind": "20", "Will": "30", "Bonus": "+4",
        "Loot": "1,250 gp", "CR": "1/4", "Description": "Barks.\nBites  twice.",
        "Seen": "2026-03-01",
    }  # fmt: skip
    assert (seal.node.get("body").whole(), seal.node.get("loot").whole()) == (7, 1250)
    assert wrecker.node.get("description").prose() == "Lamp\nlit"
    assert lantern.node.get("cost").text() == "£2.50"


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (7.0000000000000007e-2, "0%", "7%"),
        (0.125, "0.0%", "12.5%"),
        (4.0, "+0;-0;0", "+4"),
        (-4.0, "+0;[Red]\\-0", "-4"),
        (0.0, "+0;-0;0", "0"),
        (-4.0, '0" ft"', "-4 ft"),
        (3.0, 'General" m; or so"', "3 m; or so"),
        (2.5, "0", "3"),
        (1.5, "# ?/?", "1 1/2"),
        (7.0, "000", "007"),
        (1.5, "0.0#", "1.5"),
        (5.0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$5.00"),
        (5.0, '0"%"', "5%"),
        (5.5, "[>3]0;0.00", "5.5"),
        (5.5, "0.00E+00", "5.5"),
        (1500.0, '0.0,"k"', "1500.0"),
        (0.3, "# ?/8", "0.3"),
        (5.5, "0 d", "5.5"),
        (0.5, "0%%", "0.5"),
    ],
)
def test_number_formats(number, code, text):
    assert str(shown(number, code)) == text


def test_a_hidden_column_that_the_game_knows_is_read():
    book = openpyxl.Workbook()
    for row in (HEAD.split(","), ["hundred-lite", "A", 12.4, 2, 3]):
        book.active.append(row)
    book.active.column_dimensions.group("A", "C", hidden=True)
    book.active["C2"].number_format = "0"
    book.save("x.xlsx")
    [sheet] = read_character_file(Path("x.xlsx")).sheets
    assert (sheet.character.name, sheet.character.ratings["body"].value) == ("A", 12)


@pytest.mark.parametrize("heading", ["Title", "Monster", "CREATURE", "NPC", "NPC name", "Monsters"])
def test_words_over_the_names(heading):
    assert read(f"NPCs\nGame;{heading};Body;Mind;Will\nhundred-lite;Monster;1;2;3") == (
        ["Monster"],
        [],
    )


@pytest.mark.parametrize("error", ["#SPILL!", "#ERROR!", "#N/A", "#NAME?", "Err:502", "#WERT!"])
def test_an_error_names_its_cell(error):
    path = write("x.csv", f"{HEAD},notes\nhundred-lite,A,1,1,1,{error}\n,B,1,1,1,#1 fan!")
    [problem] = read_character_file(path).problems
    assert "F2" in problem.message and error in problem.message


def test_rows_that_head_a_section():
    head = "game,name,physical_health\n"
    rows = "hunters,Fen,\n,Cat,9\nHills,,\n,Hare,3\n,Mole,2\n,Wisp,"
    names = ["Fen", "Cat", "Hare", "Mole", "Wisp"]
    assert read(head + rows) == (names, [(2, "warning"), (4, "warning")])


def test_dashes_in_numbers():
    [entry] = read_entries(
        GameFinder(write("x.csv", 'name,a,b,c,d\nA,–3,− 4,+5,"1,000"')), Report()
    )
    assert [entry.node.get(key).whole() for key in "abc"] == [-3, -4, 5]
    with pytest.raises(Failure, match="whole number"):
        entry.node.get("d").whole()


def test_check_says_what_it_took_a_file_for():
    path = write("x.csv", "Character,Played by,body,mind,will,athletics\nGold,Sam,90,90,90,80")
    said = run("check", path, "--game", "hundred-lite", status=1)
    assert "x.csv holds 1 player character for Hundred Lite." in said.stderr
    assert "Attributes total 270" in said.stdout
