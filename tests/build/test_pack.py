import io
import shutil
from contextlib import chdir
from pathlib import Path

import pypdf
import pytest
from helpers import edit, looks_like, proof, run, write

from sheetgen.build.packing import orders
from sheetgen.documents.pack import PART_KINDS, PackPart, loose_pack, pack
from sheetgen.load.character_files import read_character_file
from sheetgen.load.settings import Settings
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.pages import PageSize
from sheetgen.render.printing import join, lay_out
from sheetgen.render.printing import write as write_pdf

GAME = """format = 1
name = "Tiny"
ratings.stats = { list = ["grit"], max = 9 }
pools.grit = {}
reminders = [{ title = "Roll", text = "Low is good." }]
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
        write("characters/post.toml", '[[card]]\nname = "Telegram"\nsize = "page"')
        write(
            "sheetgen.toml",
            'paper = "letter"\nsheet.paper = "a5"\nsheet.fillable = true\nlabels.Cards = "Karten"',
        )
        run("pack", "-o", "pack.pdf")
    return folder


def test_heavy_paper_comes_last_and_what_is_one_sided_has_no_blank_backs(evening):
    pdf, pages = pypdf.PdfReader(evening / "pack.pdf"), words(evening / "pack.pdf")
    assert {tuple(sorted(map(round, page.mediabox[2:]))) for page in pdf.pages} == {(612, 792)}
    wanted = ["howtoprint", "annika", "boris", "telegram", "ghoul", "theparty", "lowisgood"]
    wanted += ["turntracker", "annika", "boris", "thug"]
    assert all(said in page for said, page in zip(wanted, pages, strict=True))
    assert "/StructTreeRoot" in pdf.root_object


def test_the_first_page_and_the_bookmarks_say_where_things_are(evening):
    pdf, front = pypdf.PdfReader(evening / "pack.pdf"), words(evening / "pack.pdf")[0]
    tops = [mark for mark in pdf.outline if not isinstance(mark, list)]
    starts = {mark.title: pdf.get_destination_page_number(mark) + 1 for mark in tops}
    assert list(starts.values()) == [1, 2, 4, 5, 6, 9, 11] and starts["Karten"] == 11
    for said in ("karten11", "boris3", "boris10", "1–8one-sided", "9–11one-sidedheavy", "letter"):
        assert said in front
    writer = pypdf.PdfWriter()
    writer.add_page(pdf.pages[0])
    writer.write("front.pdf")
    proof("front.pdf", 8)


def blank_parts(context, *kinds_and_lengths, two_sided=()):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(612, 792)
    writer.write(blank := io.BytesIO())
    page = write_pdf(context, "x", lay_out(context, "page.html", [], PageSize(210, 297)))
    return [
        PackPart(kind, f"Part {n}", 1, join([page] * length), n in two_sided, blank.getvalue())
        for n, (kind, length) in enumerate(kinds_and_lengths)
    ]


def test_what_is_two_sided_has_leaves_of_its_own():
    context = Context(home=Path.cwd(), settings=Settings(), place=Place(""))
    kinds = [("cards", 2), ("sheets", 3), ("sheets", 1), ("screen", 1)]
    parts = blank_parts(context, *kinds, two_sided={0, 1})

    def blanks_and_runs(made):
        blanks = [n for n, leaf in enumerate(made.printed.leaves, 1) if not leaf.part]
        return blanks, [(run.pages, run.is_two_sided, run.is_heavy) for run in made.runs]

    assert blanks_and_runs(pack(context, [], parts)) == (
        [2, 6, 8, 10],
        [("1–8", True, False), ("9", False, False), ("11–12", True, True)],
    )
    assert blanks_and_runs(loose_pack(context, parts[:1])) == ([], [("1–2", True, True)])


def test_parts_can_be_left_out_and_are_still_remembered(evening):
    shutil.copytree(evening, ".", dirs_exist_ok=True)
    run("pack", "--without", "sheets,screen, encounters,tents,cards", "-o", "few.pdf")
    _contents, handout = words("few.pdf")
    assert "telegram" in handout
    assert "Nothing has changed" in run("pack", "--changed").stderr


def test_changed_holds_only_what_looks_different(evening):
    shutil.copytree(evening, ".", dirs_exist_ok=True)
    edit("characters/Annika.toml", "name", "# a comment\nname")
    edit("characters/Boris.toml", "5", "5\ncurrent.grit = 4")
    edit("characters/foes.toml", "[[npc]]", '[[npc]]\nname = "Wraith"\n[[npc]]')
    said = run("pack", "--changed", "-o", "new.pdf").stderr
    sheet, encounter, party, cards = words("new.pdf")
    assert "boris" in sheet and "wraith" in encounter and "4of5" in party
    assert "wraith" in cards and "thug" not in cards
    assert "Print pages 1–3 one-sided; page 4 one-sided, on heavy paper." in said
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
    context = Context(home=Path.cwd(), settings=Settings(theme="dossier"), place=Place(""))
    parts = blank_parts(context, *[(kind, 1) for kind in PART_KINDS] * 7)
    made = pack(context, ["One", "Two"], parts)
    assert made.printed.page_count == 1 + len(parts)
    looks_like(write("p.pdf", made.printed.finished()), "pack")


def test_cards_of_no_game_take_the_evenings_theme():
    write("foes.toml", 'game = "hunters"\n[[npc]]\nname = "Boar"')
    write("clues.toml", '[[card]]\nname = "Key"')
    files = [read_character_file(Path(name)) for name in ("foes.toml", "clues.toml")]
    assert orders(Path(), files, {})[-1].settings.theme == "dossier"


def test_changed_remembers_each_folder_and_counts_twins(unbuilt):
    card = '[[card]]\nname = "Rope"\n'
    write("characters/late/things.toml", card)
    write("sheetgen.toml", 'pack.without = ["sheets", "screen", "tents"]')
    run("pack")
    run("pack", "characters/late", "-o", "late.pdf")
    assert "Nothing has changed" in run("pack", "--changed").stderr
    write("characters/late/things.toml", card * 2)
    run("pack", "--changed")
    assert "rope" in " ".join(words("build/pack-changes.pdf"))
    run("pack", "--changed")
    assert not Path("build/pack-changes.pdf").exists()
