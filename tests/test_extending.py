"""What docs/architecture.md says is enough to add a kind of field, or an output for books."""

import json
import shutil
from pathlib import Path

import jsonschema
import pypdf
import pytest
import tomli
from helpers import PROJECT, as_json, only_problem, run, run_apart, text, write

from sheetgen.game import json_schema
from sheetgen.game.kinds import KINDS, Kind

GAME = """format = 1
name = "Oaths"
[ratings.stats]
list = ["Grit"]
[derived]
resolve = "grit + 10 * sworn + sum(relics.cursed)"
[fields]
sworn = "flag"
[fields.relics.columns]
cursed = "flag"
[checks.test]
dice = "d100"
outcomes = { pass = { when = "roll <= target", succeeds = true }, fail = {} }
"""
ADA = """game = "oaths"
name = "Ada"
sworn = true
relics = [{ name = "Horn", cursed = true }]
stats = { grit = 40 }
"""


class Flag(Kind, name="flag"):
    def read(self, node, column, reader):
        return int(node.flag())

    def typed(self, text):
        return text.lower() == "aye"

    def figures(self, cell):
        return [cell or 0]

    def text(self, cell, column, game):
        return "Aye" if cell else "Nay"

    def schema(self, column, game):
        return json_schema.FLAG

    def example(self, column, game):
        return False


FLAG = KINDS.pop("flag")  # so that other tests don't see it


@pytest.fixture
def flag(monkeypatch):
    monkeypatch.setitem(KINDS, "flag", FLAG)
    write("content/oaths/game.toml", GAME)
    return write("characters/ada.toml", ADA)


def test_a_new_kind_is_read_checked_and_worked_with(flag):
    assert as_json("show", flag)["values"]["resolve"] == 51
    assert "true or false" in only_problem(write("bad.toml", ADA.replace("= true\n", "= 7\n")))[1]
    schema = jsonschema.Draft7Validator(json.loads(run("schema", "oaths").stdout))
    assert schema.is_valid(tomli.loads(ADA))
    assert not schema.is_valid(tomli.loads(ADA) | {"sworn": 7})
    assert "sworn = false" in Path(run("new", "oaths").stdout.strip()).read_text()


def test_a_new_kind_is_printed_and_imported(flag):
    run("sheet", flag, "-o", "sheet.pdf")
    run("cards", write("npcs.toml", ADA.replace("\nname", "\n[[npc]]\nname")), "-o", "cards.pdf")
    assert text("sheet.pdf").count("Aye") == text("cards.pdf").count("Aye") == 2
    run("sheet", flag, "--fillable", "-o", "form.pdf")
    writer = pypdf.PdfWriter(clone_from="form.pdf")
    writer.update_page_form_field_values(None, {"sworn": "Nay"}, auto_regenerate=False)
    writer.write("filled.pdf")
    run("import", "filled.pdf")
    assert tomli.loads(flag.read_text())["sworn"] is False


def test_a_new_output_is_one_file():
    shutil.copytree(PROJECT / "sheetgen", "copy/sheetgen")
    Path("copy/templates").symlink_to(PROJECT / "templates")
    writer = "def write(context, book): return '/'.join(c.title for c in book.chapters).encode()"
    write("copy/sheetgen/documents/book/outputs/txt.py", writer)
    write("content/tales.md", "# Ash\n\nGrey.\n\n# Elm\n\nGreen.")
    write("sheetgen.toml", '[booklet]\nformat = "txt"\npdf = false')
    for command in (["booklet", "content/tales.md", "-o", "tales.txt"], ["build"]):
        run_apart(*command, before="import sys; sys.path.insert(0, 'copy')")
    assert Path("tales.txt").read_text() == Path("build/tales/rules.txt").read_text() == "Ash/Elm"
