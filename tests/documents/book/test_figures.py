import shutil
from pathlib import Path

from helpers import PROJECT, write

from sheetgen.documents.book.rulebook import read_rulebook
from sheetgen.load.games import read_game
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
