"""What a build makes, what it makes again, and what it keeps."""

import json
import shutil
from pathlib import Path, PureWindowsPath

import pytest
from helpers import dave, edit, run, write
from lxml import html
from PIL import Image

from sheetgen.build import digests, jobs, ownership, update
from sheetgen.disk.paths import name_from
from sheetgen.problems import Place, Problem, Report

BOOK = {"rules.pdf", "rules/index.html", "rules/rules.pdf"}
SHEETS = {"sheets/ann.pdf", "sheets/bob.pdf", "blank-sheet.pdf"}
SCREEN = Path("build/tiny/screen.pdf")


def out_of_date():
    links = html.parse("build/index.html").xpath("//a[contains(., 'Out of date')]/@href")
    return {link.removeprefix("tiny/") for link in links}


def test_only_what_changed_is_redone(campaign):
    assert campaign.everything == {*BOOK, *SHEETS, "screen.pdf"}
    assert campaign.build() == set() and "Everything is up to date" in campaign.result.stdout
    campaign.person("bob", grit=6)
    assert campaign.build() == {"sheets/bob.pdf", "screen.pdf"}
    edit("content/tiny/rules/one.md", "low", "high")
    assert campaign.build() == BOOK
    write("sheetgen.toml", '[sheet]\npaper = "a5"')
    assert campaign.build() == SHEETS
    Path("build/tiny/blank-sheet.pdf").unlink()
    assert campaign.build() == {"blank-sheet.pdf"}


def test_a_comment_is_no_change(campaign):
    edit("characters/bob.toml", "name = ", "\n# my favourite\nname   = ")
    edit("content/tiny/game.toml", "format = 1", "format = 1  # still")
    write("sheetgen.toml", "# nothing yet")
    assert campaign.build() == set()


def test_a_comment_is_a_change_only_where_a_warning_names_a_line(campaign, monkeypatch):
    def warned(job):
        return fake(job)._replace(problems=Report([warning]))

    fake, warning = jobs._files, Problem(Place("characters/bob.toml", 2), "Odd.", "warning")
    monkeypatch.setattr(jobs, "_files", warned)
    campaign.build("--paper", "letter")
    edit("content/tiny/game.toml", "format", "# still\nformat")
    assert campaign.build("--paper", "letter") == set() and "Odd." in campaign.result.stderr
    edit("characters/bob.toml", "name", "# moved\nname")
    assert campaign.build("--paper", "letter") == {"sheets/bob.pdf", "screen.pdf"}


@pytest.mark.parametrize("change", ["game", "template", "setting", "version", "font"])
def test_no_change_is_missed(campaign, change, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(Path("data").absolute()))
    monkeypatch.setattr(digests.sys, "platform", "linux")
    {
        "game": lambda: edit("content/tiny/game.toml", "9", "8"),
        "template": lambda: write("templates/theme.css", "h1 { color: red }"),
        "setting": lambda: write("sheetgen.toml", 'paper = "letter"'),
        "version": lambda: monkeypatch.setattr(digests, "__version__", "99"),
        "font": lambda: write("data/fonts/noto/new.ttf", ""),
    }[change]()
    assert campaign.build() == campaign.everything


def test_what_a_document_really_reads(unbuilt):
    Image.new("RGB", (9, 9)).save(write("art/ann.png", ""))
    unbuilt.person("ann", 'portrait = "../art/ann.png"')
    Path("characters/bob.toml").unlink()
    write("characters/foes.toml", 'game = "tiny"\n[[npc]]\nname = "Thug"\nstats.grit = 2')
    write("content/tiny/rules/two.md", '# Two\n\n{{ npc("Thug") }}')
    write("templates/cards.css", "p { color: red }")
    unbuilt.build()
    Image.new("RGB", (9, 9), "red").save("art/ann.png")
    write("templates/cards.css", "p { color: blue }")
    assert unbuilt.build() - {"screen.pdf"} == {"sheets/ann.pdf", "cards/foes.pdf"}
    edit("characters/foes.toml", "2", "3")
    Path("content/tiny/rules/one.md").touch()
    assert unbuilt.build() == {"cards/foes.pdf", "screen.pdf", *BOOK}


def test_what_the_settings_ask_for(campaign):
    write("characters/clues.toml", '[[card]]\nname = "A key"')
    write(
        "sheetgen.toml", 'tents = true\n[pack]\n[cards]\nformat = "png"\n[booklet]\nformat = "epub"'
    )
    made = campaign.build()
    assert made >= {"tents.pdf", "pack.pdf", "cards/clues.pdf", "cards/clues.png", "rules.epub"}
    Path("sheetgen.toml").unlink()
    campaign.build()
    assert not any(Path("build").rglob("tents.*")) and not any(Path("build").rglob("pack.*"))


def test_a_cover_for_a_printer_is_named_and_listed(campaign, monkeypatch):
    def files(job):
        cover = {job.output.with_stem("rules-cover"): b"x"}
        return fake(job)._replace(files=fake(job).files | (cover if job.preview else {}))

    fake = jobs._files
    monkeypatch.setattr(jobs, "_files", files)
    edit("content/tiny/rules/one.md", "low", "high")
    assert campaign.build() == {*BOOK, "rules-cover.pdf"}
    assert 'href="tiny/rules-cover.pdf"' in Path("build/index.html").read_text("utf-8")


def test_plain_books_and_a_name_that_starts_with_a_hash(campaign):
    write("content/lore/a.md", "# A")
    write("content/README.md", "Not a book")
    campaign.person("#1 boss")
    write("characters/#ann.toml#", "an editor's")
    lore = {f"lore/{name}" for name in BOOK}
    assert campaign.build() == {*lore, "sheets/#1 boss.pdf", "screen.pdf"}
    assert "%231%20boss.pdf" in Path("build/index.html").read_text("utf-8")


@pytest.mark.parametrize("fault", ["stats.grit = 50", "stats.grit = = 5"])
@pytest.mark.parametrize("stem", ["bob", "robert"])
def test_what_depends_on_a_broken_file_stays(campaign, fault, stem):
    good = SCREEN.read_bytes()
    edit("characters/bob.toml", "stats.grit = 5", fault).rename(f"characters/{stem}.toml")
    campaign.person("cy")
    assert campaign.build(status=1) == {"sheets/cy.pdf"}
    assert campaign.build(status=1) == set()
    assert SCREEN.read_bytes() == good and out_of_date() == {"sheets/bob.pdf", "screen.pdf"}
    assert f"{stem}.toml:3" in Path("build/index.html").read_text("utf-8")
    edit(f"characters/{stem}.toml", fault, "stats.grit = 4")
    assert campaign.build() == {f"sheets/{stem}.pdf", "screen.pdf"} and not out_of_date()
    assert {path.stem for path in Path("build/tiny/sheets").iterdir()} == {"ann", stem, "cy"}


def test_a_broken_file_of_another_game_leaves_the_screen_current(campaign):
    other = dave(file="characters/dave.toml")
    campaign.build()
    write(other, "= =")
    campaign.person("bob", grit=6)
    assert campaign.build(status=1) == {"sheets/bob.pdf", "screen.pdf"}
    assert "hundred-lite/screen.pdf" in out_of_date() and "screen.pdf" not in out_of_date()


@pytest.mark.parametrize("file", ["content/tiny/game.toml", "sheetgen.toml"])
def test_everything_stays_when_what_it_shares_is_broken(campaign, file):
    write(file, "= =")
    assert campaign.build(status=1) == set()
    assert out_of_date() == campaign.everything - {"rules/rules.pdf"}


def test_it_removes_only_its_own_leftovers(campaign):
    mine = write("build/tiny/sheets/mine.pdf", "mine")
    filled_in = write("build/tiny/sheets/ann.pdf", "changed by a player")
    shutil.rmtree("characters")
    campaign.build()
    assert set(mine.parent.iterdir()) == {mine, filled_in}


def test_a_changed_output_is_kept_beside_the_new_one(campaign):
    sheet = write("build/tiny/sheets/ann.pdf", "filled in")
    assert campaign.build() == {"sheets/ann.pdf"} and "ann-kept.pdf" in campaign.result.stderr
    assert sheet.with_stem("ann-kept").read_text() == "filled in" and "ann" in sheet.read_text()
    assert campaign.build() == set() and not campaign.result.stderr


def test_a_strangers_records_remove_nothing_outside(campaign):
    victim = write("art/ann.png", "mine")
    with Path("build", ownership.RECORD).open("a") as record:
        for name in ("../art/ann.png", str(victim.absolute())):
            print(json.dumps([name, digests.digest_of(victim), "tiny/sheets/bob.pdf"]), file=record)
        print("[[[ not JSON", file=record)
    Path("characters/bob.toml").unlink()
    campaign.build()
    assert victim.exists() and not Path("build/tiny/sheets/bob.pdf").exists()


def test_what_an_interrupted_build_wrote_is_still_its_own(campaign, monkeypatch):
    def interrupted(files):
        write_all(files)
        if any(path.stem == "cy" for path in files):
            raise KeyboardInterrupt

    write_all = ownership.write_all
    monkeypatch.setattr(ownership, "write_all", interrupted)
    late = campaign.person("cy")
    campaign.build(status=130)
    assert Path("build/tiny/sheets/cy.pdf").exists()
    late.unlink()
    campaign.build()
    assert not any(Path("build").rglob("cy*"))


def test_a_file_added_during_a_build_is_not_missed(campaign, monkeypatch):
    real = update.index_page
    monkeypatch.setattr(update, "index_page", lambda *a: campaign.person("late") and real(*a))
    campaign.person("bob", grit=6)
    assert "sheets/late.pdf" not in campaign.build() and "sheets/late.pdf" in campaign.build()


def test_a_link_called_build_is_not_followed(unbuilt, fake_press, tmp_path_factory):
    mine = write(tmp_path_factory.mktemp("elsewhere") / "index.html", "mine")
    Path("build").symlink_to(mine.parent)
    for args in (["build"], ["sheet", "characters"], ["pack"]):
        assert "outside" in run(*args, status=1).stderr
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "mine"


def test_a_file_on_another_drive_has_a_name():
    home = PureWindowsPath("Z:/campaign")
    for path in map(PureWindowsPath, ["Z:/campaign/art/a.png", "//server/share/campaign/a.png"]):
        assert home / name_from(home, path) == path


def test_paper_that_the_screen_cannot_use_stops_only_the_screen(unbuilt, fake_press):
    write("content/lore.md", "# Lore\n\nOld.")
    made = unbuilt.build("--paper", "a5", status=1)
    assert {"blank-sheet.pdf", "lore/rules.pdf"} <= made and "screen.pdf" not in made


def test_a_site_that_is_to_have_no_pdf_loses_the_one_that_booklet_made(unbuilt, fake_press):
    run("booklet", "tiny")
    assert Path("build/tiny/rules/rules.pdf").exists()
    write("sheetgen.toml", "booklet.pdf = false")
    unbuilt.build()
    assert not Path("build/tiny/rules/rules.pdf").exists()


def test_the_game_masters_edition_stands_beside_the_players(campaign):
    campaign.person("ann-gm")
    campaign.build()
    players = Path("build/tiny/sheets/ann-gm.pdf").read_text()
    assert campaign.build("--gm") == {
        *("sheets/ann-gm-2.pdf", "sheets/ann-gm-gm.pdf", "sheets/bob-gm.pdf"),
        *("rules-gm.pdf", "rules-gm/index.html", "rules-gm/rules.pdf"),
    }
    assert run("sheet", "characters/ann.toml", "--gm").stdout.endswith("ann-gm-2.pdf\n")
    assert Path("build/tiny/sheets/ann-gm.pdf").read_text() == players
    assert campaign.build() == set() and not any(Path("build").rglob("rules-gm*"))


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_those_out_of_play_are_checked_but_printed_only_when_named(campaign, status):
    campaign.person("bob", more=f'status = "{status}"')
    assert campaign.build() == {"screen.pdf"} and "bob" not in SCREEN.read_text()
    assert not Path("build/tiny/sheets/bob.pdf").exists()
    assert "bob" not in run("sheet", "characters", "-o", "out").stdout
    assert "bob" in run("sheet", "characters/bob.toml", "-o", "out").stdout
    campaign.person("bob", more=f'status = "{status}"', grit=50)
    campaign.build(status=1)
