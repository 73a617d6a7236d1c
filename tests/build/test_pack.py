import io
import shutil
from contextlib import chdir
from pathlib import Path

import pypdf
import pytest
from helpers import edit, looks_like, proof, run, write

from sheetgen.build.packing import orders
from sheetgen.documents.pack import KINDS, Part, pack
from sheetgen.formats.forms import read_form
from sheetgen.load.character_files import read_character_file
from sheetgen.load.settings import Settings
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.pages import PageSize
from sheetgen.render.printing import lay_out
from sheetgen.render.printing import write as write_pdf

GAME = """format = 1
name = "Tiny"
ratings.stats = { list = ["grit"], max = 9 }
checks.test.dice = "d10"
checks.test.outcomes = [{ name = "yes", when = "roll <= target", succeeds = true }, "no"]
"""


def words(path):
    """Of each page, without spaces or case."""
    return ["".join(page.extract_text().lower().split()) for page in pypdf.PdfReader(path).pages]


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("evening")), pytest.MonkeyPatch.context() as patch:
        patch.setattr("sheetgen.render.workers._MOST_WORKERS", 1)
        write("content/tiny/game.toml", GAME)
        for name in ("Annika", "Boris"):
            write(f"characters/{name}.toml", f'game = "tiny"\nname = "{name}"\nstats.grit = 5')
        foes = "".join(f'[[npc]]\nname = "{name}"\nstats.grit = 2\n' for name in ("Thug", "Ghoul"))
        write("characters/foes.toml", f'game = "tiny"\n{foes}')
        write(
            "sheetgen.toml",
            'paper = "letter"\nsheet.paper = "a5"\nsheet.fillable = true\nlabels.Cards = "Karten"',
        )
        run("pack", "-o", "pack.pdf")
    return folder


def test_one_two_sided_job_is_right_for_all_of_it(evening):
    pdf, pages = pypdf.PdfReader(evening / "pack.pdf"), words(evening / "pack.pdf")
    assert {tuple(sorted(map(round, page.mediabox[2:]))) for page in pdf.pages} == {(612, 792)}
    assert len(pages) % 2 == 0 and all(pages[::2]) and not any(pages[1::2])
    fronts = zip(["annika", "boris", "thug", "annika", "boris"], pages[2::2], strict=False)
    assert all(name in page for name, page in fronts) and "/StructTreeRoot" in pdf.root_object


def test_the_first_page_and_the_bookmarks_say_where_things_are(evening):
    pdf, front = pypdf.PdfReader(evening / "pack.pdf"), words(evening / "pack.pdf")[0]
    tops = [mark for mark in pdf.outline if not isinstance(mark, list)]
    starts = {mark.title: pdf.get_destination_page_number(mark) + 1 for mark in tops}
    assert list(starts.values()) == [1, 3, 7, 9, 13] and starts["Karten"] == 7
    for said in ("karten7–8", "boris5", "boris11", f"{len(pdf.pages) // 2}sheetsofpaper", "letter"):
        assert said in front
    writer = pypdf.PdfWriter()
    writer.add_page(pdf.pages[0])
    writer.write("front.pdf")
    proof("front.pdf", 8)


def test_changed_holds_only_what_looks_different(evening):
    shutil.copytree(evening, ".", dirs_exist_ok=True)
    edit("characters/Annika.toml", "name", "# a comment\nname")
    edit("characters/Boris.toml", "5", '5\nnotes = "Owes money"')
    edit("characters/foes.toml", "[[npc]]", '[[npc]]\nname = "Wraith"\n[[npc]]')
    run("pack", "--changed", "-o", "new.pdf")
    _, sheet, cards = words("new.pdf")[::2]
    assert "Owes money" in [field.value for field in read_form(Path("new.pdf")).values()]
    assert "boris" in sheet and "wraith" in cards and "thug" not in cards
    assert "Nothing has changed" in run("pack", "--changed", "-o", "none.pdf").stderr
    assert not Path("none.pdf").exists()


def test_the_forms_in_a_pack_can_be_imported(evening):
    shutil.copytree(evening / "content", "content")
    said = run("import", evening / "pack.pdf").stdout
    assert [Path(line).stem for line in said.split()] == ["annika", "boris"]


def test_a_pack_is_whole_or_not_at_all(unbuilt, fake_press):
    unbuilt.person("bob", grit=50)
    run("pack", "-o", "pack.pdf", status=1)
    assert not Path("pack.pdf").exists()


def test_the_look_of_the_first_page():
    writer = pypdf.PdfWriter()
    writer.add_blank_page(612, 792)
    writer.write(blank := io.BytesIO())
    context = Context(home=Path.cwd(), settings=Settings(theme="dossier"), place=Place(""))
    page = write_pdf(context, "x", lay_out(context, "page.html", [], PageSize(210, 297)))
    parts = [Part(kind, name, 1, page, False, blank.getvalue()) for kind in KINDS for name in "AB"]
    looks_like(
        write("p.pdf", pack(context, ["One", "Two"], parts, changes=False).finished()), "pack"
    )


def test_cards_of_no_game_take_the_evenings_theme():
    write("foes.toml", 'game = "hunters"\n[[npc]]\nname = "Boar"')
    write("clues.toml", '[[card]]\nname = "Key"')
    files = [read_character_file(Path(name)) for name in ("foes.toml", "clues.toml")]
    assert orders(Path(), files, {})[-1].settings.theme == "dossier"


def test_changed_remembers_each_folder_and_counts_twins(unbuilt):
    card = '[[card]]\nname = "Rope"\n'
    write("characters/late/things.toml", card)
    run("pack")
    run("pack", "characters/late", "-o", "late.pdf")
    assert "Nothing has changed" in run("pack", "--changed").stderr
    write("characters/late/things.toml", card * 2)
    run("pack", "--changed")
    assert "rope" in " ".join(words("build/pack-changes.pdf"))
    run("pack", "--changed")
    assert not Path("build/pack-changes.pdf").exists()
