import csv
import datetime
import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
from helpers import CASES, as_json, only_problem, problems, run, text, write
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.load.character_files import read_character_file

CLEAN = CASES / "legal/npcs.csv"
ROWS = list(csv.reader(CLEAN.read_text("utf-8").splitlines()))
HEAD = "game,name,body,mind,will"
NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def npcs(path):
    file = read_character_file(path)
    assert all("UTF-8" in problem.message for problem in file.problems)
    return [
        (c.name, c.count, c.description, c.cells, {k: r.value for k, r in c.ratings.items()},
         [(thing.name, thing.cells) for thing in c.things.get("attacks", ())])
        for c in (sheet.character for sheet in file.sheets)
    ]  # fmt: skip


def xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save("x.xlsx")
    return Path("x.xlsx")


def ods(rows, repeat=1):
    """A cell that starts with "down " is merged with the "covered" one below it."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    start = f'<table:table-row table:number-rows-repeated="{repeat}">'
    body = "".join(
        start + "".join(cell.format(escape(c)) for c in row) + "</table:table-row>" for row in rows
    )
    body = re.sub("><text:p>down ", ' table:number-rows-spanned="2"><text:p>', body)
    body = body.replace(cell.format("covered"), "<table:covered-table-cell/>")
    padding = (  # LibreOffice fills a formatted tab with empty rows
        '<table:table-row table:number-rows-repeated="1048500">'
        "<table:table-cell/></table:table-row>"
    )
    with zipfile.ZipFile(path := Path("x.ods"), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {NAMESPACES}><office:body><office:spreadsheet>"
            f'<table:table table:name="Empty">{padding}</table:table>'
            f'<table:table table:name="A">{body}{padding}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>",
        )
    return path


def test_cells():
    name, _, _, cells, ratings, attacks = npcs(CLEAN)[0]
    assert (name, ratings) == ("Alley Stalker", {"body": 45, "mind": 20, "will": 35})
    assert (
        cells["weaknesses"] == ("Social", "bright light") and cells["resistance"]["body"].value == 5
    )
    assert attacks == [("Spiny claws", {"damage": "2d10", "harms": "body"})]


def test_every_format_reads_alike():
    tabs = "\n".join("\t".join(row) for row in ROWS)
    untidy = [["Harbour NPCs"], [], *(["", *row] for row in ROWS)]
    for path in (
        write("x.tsv", tabs),
        write("u.csv", tabs.encode("utf-16")),
        xlsx(untidy),
        ods(ROWS),
    ):
        assert npcs(path) == npcs(CLEAN)


def test_excels_own_csv():
    assert [npc[0] for npc in npcs(CASES / "awkward/excel.csv")] == [
        "Renée, the Fence",
        "Søren’s Dog",
    ]


def test_several_attacks_in_a_cell():
    path = write(
        "x.csv", f'{HEAD},attacks\nhundred-lite,A,1,1,1,"Bite 1d10+2 Body (Combat), Howl d10 Will"'
    )
    assert [(name, cells["damage"]) for name, cells in npcs(path)[0][5]] == [
        ("Bite", "1d10 + 2"),
        ("Howl", "d10"),
    ]


def test_the_game_may_be_a_flag():
    path = write("x.csv", "name,body,mind,will\nRat,5,5,5")
    assert "--game" in only_problem(path)[1]
    run("cards", path, "--game", "hundred-lite", "-o", "x.pdf")
    assert "Rat" in text("x.pdf")


@pytest.mark.parametrize(
    ("content", "row", "words"),
    [
        (
            f"{HEAD},strenghts\nhundred-lite,A,1,1,1,x\nhundred-lite,B,1,1,1,y",
            1,
            "Did you mean strengths?",
        ),
        (f"{HEAD},Body\nhundred-lite,A,1,1,1,2", 1, "twice"),
        (f"{HEAD}\nhundred-lite,A,1,1,1,stray", 2, "no heading"),
        (f"{HEAD}\n\nhundred-lite,A,01-Mar,1,1", 3, "into a date"),
        (f'{HEAD}\nhundred-lite,"A,1,1,1\nhundred-lite,B,1,1,1', 2, "never ends"),
        ("a,b\n1,2", 1, "name column"),
        (HEAD, 1, "no NPCs"),
    ],
)
def test_faults(content, row, words):
    found = only_problem(write("x.csv", content))
    assert found[0] == row and words in found[1]


def test_a_date_in_a_workbook():
    path = xlsx([HEAD.split(","), ["hundred-lite", "A", datetime.date(2026, 3, 1), 1, 1]])
    assert only_problem(path)[0] == 2 and "into a date" in only_problem(path)[1]


def test_vast_and_broken_workbooks():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "x"
    book.save("vast.xlsx")
    assert "limit" in only_problem("vast.xlsx")[1]
    assert "limit" in only_problem(ods(ROWS, repeat=10**9))[1]
    assert "damaged" in only_problem(write("x.xlsx", "text"))[1]


def test_a_base_rating():
    [goblin] = as_json("show", write("x.csv", "game,name,base,stealth\nhack100,Goblin,20,45"))
    assert [goblin["values"][key] for key in ("melee", "stealth", "health")] == [20, 45, 8]


@settings(max_examples=150)
@given(st.integers(1, 11), st.text('0123d(),;"\n-%/ Bodyx\0é', max_size=14))
def test_any_cell_gives_cards_or_problems(column, cell):
    row = [*ROWS[3][:1], "Thug", *ROWS[3][2:7], "Sense", *ROWS[3][8:]]
    row[column] = cell
    path = write("x.csv", ",".join(ROWS[0]) + "\n" + ",".join(row))
    assert read_character_file(path).sheets or problems(path)


def test_a_workbooks_cells_are_read_as_they_are_shown():
    book = openpyxl.Workbook()
    for row in (HEAD.split(","), ["hundred-lite", "A", 1, 0.45, 7], [None, "B", 1, 1]):
        book.active.append(row)
    book.active["C2"].number_format = book.active["D2"].number_format = "0%"
    book.active.merge_cells("E2:E3")
    book.create_sheet("Places").append(["Name", "Region"])
    book.save("x.xlsx")
    assert [list(npc["pools"].values()) for npc in as_json("show", "x.xlsx")] == [
        [100, 45, 7],
        [1, 1, 7],
    ]
    for cell in ("#REF!", "=1+1"):
        book.active["C3"] = cell
        book.save("x.xlsx")
        assert [line for line, message in problems("x.xlsx") if "formula" in message] == [3]


def test_merged_cells_in_an_ods():
    rows = [HEAD, "down hundred-lite,A,1,2,down 7", "covered,B,3,4,covered", "hundred-lite,C,5,6,8"]
    shown = as_json("show", ods([row.split(",") for row in rows]))
    assert [list(npc["pools"].values()) for npc in shown] == [[1, 2, 7], [3, 4, 7], [5, 6, 8]]


def test_stray_quotes_lose_nobody():
    rows = f'{HEAD},notes\nhundred-lite,A,1,1,1,"Big Al is\nhundred-lite,B,1,1,1,a 6" knife'
    assert only_problem(write("x.csv", rows))[0] == 2


def test_a_formula_in_an_ods_that_was_never_worked_out():
    with zipfile.ZipFile(ods([HEAD.split(","), ["hundred-lite", "A", "1", "2", "sum"]])) as archive:
        xml = archive.read("content.xml").decode()
    cell = ' office:value-type="string"><text:p>sum</text:p>'
    with zipfile.ZipFile("y.ods", "w") as archive:
        archive.writestr("content.xml", xml.replace(cell, ' table:formula="of:=1+1">'))
    assert "cell E2, has a formula with no result" in only_problem("y.ods")[1]


@pytest.mark.parametrize(("name", "words"), [("x.json", "not .json"), ("x.toml", "This is JSON")])
def test_a_format_that_is_not_read_is_told_so(name, words):
    assert words in only_problem(write(name, '{\n  "name": "Dave"\n}'))[1]
