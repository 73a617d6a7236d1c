import shutil
from pathlib import Path

from helpers import PROJECT, write

from sheetgen.documents.book.read.rulebook import read_rulebook
from sheetgen.load.game.games import read_game
from sheetgen.markdown.elements import text_of
from sheetgen.problems import Report


def read(text, game="hundred-lite"):
    Path("mine").mkdir(exist_ok=True)
    shutil.copy(PROJECT / "content" / game / "game.toml", "mine")
    write("mine/rules/a.md", f"# A\n\n{text}")
    return read_rulebook(read_game(Path("mine")), report := Report()), report


def rows(table):
    return [[text_of(cell) for cell in row] for row in table.iter("tr")]


def test_formulas_are_filled_in_everywhere_but_in_code():
    book, report = read(
        '**{{ 2 * 3 * 4 }}** <dfn title="{{ words(2) }}">x</dfn> `{{ 1 }}`\n\n'
        "<table><tr><td>{{ chance(50) }}</td></tr></table>\n\n    {{ 2 }}"
    )
    assert [text_of(block) for block in book.chapters[0].tree[1:]] == [
        "24 x {{ 1 }}",
        "50%",
        "{{ 2 }}",
    ]
    assert book.letters[0][1][0].name == "Two" and report == []


def test_a_wrong_formula_has_its_line():
    _, [problem] = read("One\ntwo {{ skils.budget }}")
    assert problem.place.line == 4 and "skills.budget" in problem.message


def test_figures_follow_their_paragraph_in_order():
    book, _ = read("See: {{ odds_curves() }} {{ difficulty_table() }}")
    [chapter] = book.chapters
    assert [block.tag for block in chapter.tree] == ["h1", "p", "figure", "table"]
    assert chapter.tree[2][0].get("viewBox")


def test_chapters_with_no_figures_get_a_reference():
    book, report = read("Words.")
    assert [chapter.title for chapter in book.chapters] == ["A", "Reference"] and report == []


TRADES = """format = 1
name = "Trades"
[ratings.skills.list]
swim = 10
lore = { base = 0, learned = true, specialised = true }
[derived]
half = { formula = "floor(swim / 2)", print = false }
spare = { formula = "swim + 1", print = false }
pace = "half + 2"
[checks.main]
dice = "d100"
outcomes = { success = { when = "roll <= target", succeeds = true }, failure = {} }
[tables.sky]
dice = "d6"
rows = [{ roll = "1-4", result = "Fog" }, { roll = "5-6", result = "Sun" }]
[packages.trade]
roll = "d2"
options = { pilot = { about = "Knows the shoals", raises = { swim = 10 } }, cook = {} }
[fields.armor]
columns = { points = "number", note = "text" }
[catalogue.armor]
Mail = { points = 3, note = "Rusts in salt air", adds = { swim = -20 } }
"""


def test_packages_random_tables_and_effects_in_the_reference():
    write("trades/game.toml", TRADES)
    game = read_game(Path("trades"))
    for _ in range(2):  # the second time, from what was kept
        [chapter] = read_rulebook(game, report := Report()).chapters
    tables = [rows(table) for table in chapter.tree.iter("table")]
    assert report == [] and [["Skill"], ["Lore (…)"]] in tables
    assert [["d2", "Trade"], ["1", "Pilot"], ["2", "Cook"]] in tables
    assert ["Mail", "3", "Rusts in salt air", "Swim −20"] in (table[1] for table in tables)
    assert ["Half", "Pace"] in ([row[0] for row in table[1:]] for table in tables)
    assert (
        text_of(chapter.tree.find_class("entry")[0]) == "Pilot. Knows the shoals. Gives Swim +10."
    )
    assert chapter.tree.xpath('.//table[@data-dice="d6"]//@data-high') == ["4", "6"]
    assert chapter.tree.xpath('.//td[starts-with(., "Rusts")]/@style') == []


def test_points_that_every_career_shares_are_explained_once():
    book, report = read('{{ options_table("career") }}', "open-d100")
    said = book.chapters[0].tree.text_content()
    assert said.count("100 points") == 1 and "Stalks and traps game. Athletics," in said
    assert report == []


def test_a_catalogue_with_chosen_columns():
    book, _ = read('{{ catalogue_table("weapons", "size", "damage") }}', "open-d100")
    assert rows(book.chapters[0].tree[1])[0] == ["Name", "Size", "Damage"]
