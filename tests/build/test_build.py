import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CASES, dave, edit, run, run_apart, text, write
from PIL import Image

from sheetgen.build import digests, index

TINY = """format = 1
name = "Tiny"
ratings.stats = { list = ["grit"], max = 9 }
checks.test.dice = "d10"
checks.test.outcomes = [{ name = "yes", when = "roll <= target", succeeds = true }, "no"]
"""
OF_THE_GAME = {"blank-sheet.pdf", "rules.pdf", "screen.pdf"}


def person(stem, more=""):
    return write(
        f"characters/{stem}.toml", f'game = "tiny"\nname = "{stem}"\nstats.grit = 5\n{more}'
    )


def stamps():
    paths = (path for path in Path("build").glob("tiny/**/*.pdf") if path.parent.name != "rules")
    return {path.name: path.stat().st_mtime_ns for path in paths}


def rebuilt(*args, status=0):
    before = stamps()
    run("build", *args, status=status)
    return {name for name, stamp in stamps().items() if before.get(name) != stamp}


@pytest.fixture
def campaign(in_an_empty_folder, monkeypatch):
    monkeypatch.setattr("sheetgen.render.workers._MOST_WORKERS", 1)
    write("content/tiny/game.toml", TINY)
    Image.new("RGB", (9, 9)).save(write("art/ann.png", ""))
    person("ann", 'portrait = "../art/ann.png"')
    person("bob")
    assert rebuilt() == {"ann.pdf", "bob.pdf", *OF_THE_GAME}


def test_only_what_changed_is_redone(campaign):
    assert rebuilt() == set()
    edit("characters/bob.toml", "5", "6")
    assert rebuilt() == {"bob.pdf", "screen.pdf"}
    Image.new("RGB", (9, 9), "red").save("art/ann.png")
    assert rebuilt() == {"ann.pdf"}
    Path("build/tiny/blank-sheet.pdf").unlink()
    assert rebuilt() == {"blank-sheet.pdf"}


@pytest.mark.parametrize("change", ["game", "template", "setting", "version"])
def test_no_change_is_missed(campaign, change, monkeypatch):
    {
        "game": lambda: edit("content/tiny/game.toml", "9", "8"),
        "template": lambda: write("templates/theme.css", "h1 { color: red }"),
        "setting": lambda: write("sheetgen.toml", 'paper = "letter"'),
        "version": lambda: monkeypatch.setattr(digests, "__version__", "99"),
    }[change]()
    assert rebuilt() == {"ann.pdf", "bob.pdf", *OF_THE_GAME}


def test_it_removes_only_its_own_leftovers(campaign):
    mine = write("build/tiny/sheets/mine.pdf", "mine")
    filled_in = write("build/tiny/sheets/ann.pdf", "changed by a player")
    shutil.rmtree("characters")
    run("build")
    assert set(mine.parent.iterdir()) == {mine, filled_in}


def test_a_strangers_record_removes_nothing_outside(campaign):
    record, victim = json.loads(Path("build/.sheetgen.json").read_text()), Path("art/ann.png")
    record[2]["x"] = ["", [], {}, {"art/ann.png": digests.digest(victim.read_bytes())}, []]
    write("build/.sheetgen.json", json.dumps(record))
    run("build")
    assert victim.exists()


def test_an_illegal_character_stops_only_itself(campaign):
    edit("characters/bob.toml", "5", "50")
    person("cy")
    assert rebuilt(status=1) == {"cy.pdf", "screen.pdf"}
    assert "bob.pdf" in stamps() and "above the maximum" in Path("build/index.html").read_text()
    assert rebuilt(status=1) == set()


def test_two_files_with_one_stem():
    dave(name="First", file="a/Dave.toml")
    dave(name="Second", file="b/dave.toml")
    other = write("out/other.txt", "mine")
    run("sheet", "a", "b", "-o", "out")
    assert "First" in text("out/Dave.pdf") and "Second" in text("out/dave-2.pdf") and other.exists()


def test_spawned_workers_give_the_same_bytes_anywhere():
    for folder in ("one", "two/deeper"):
        dave(file=f"{folder}/characters/dave.toml")
        shutil.copy(CASES / "legal/npcs.csv", f"{folder}/characters")
    spawn = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"
    assert run_apart("build", "one").returncode == 0
    assert run_apart("build", "two/deeper", before=spawn).returncode == 0
    one, two = (
        {path.relative_to(folder): path.read_bytes() for path in Path(folder).glob("build/**/*.*")}
        for folder in ("one", "two/deeper")
    )
    assert Path("build/hundred-lite/cards/npcs.pdf") in one
    assert [name for name in one if one[name] != two[name]] == []


def test_watch_shows_problems_and_carries_on(campaign):
    command = [sys.executable, "-m", "sheetgen", "build", "--watch"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watcher:

        def until(words):
            assert any(words in line for line in watcher.stdout)

        try:
            until("Watching")
            edit("characters/bob.toml", "5", "5%")
            until("Drop the %")
            edit("characters/bob.toml", "5%", '5\nplayer = "Sam"')
            until("Printed 2")
            assert "Sam" in text("build/tiny/sheets/bob.pdf")
        finally:
            watcher.send_signal(signal.SIGINT)


def test_without_pango():
    no_pango = "import cffi\ndef fail(*a, **k): raise OSError('no library')\ncffi.FFI.dlopen = fail"
    assert run_apart("check", dave(), before=no_pango).returncode == 0
    result = run_apart("sheet", dave(), before=no_pango)
    assert result.returncode == 1 and "Pango" in result.stderr and "install" in result.stderr
    assert run_apart("booklet", "mayhem", "-o", "site", before=no_pango).returncode == 0
    assert Path("site/index.html").exists()


def test_a_namesake_never_takes_anothers_sheet():
    first = dave(name="First", file="characters/a/dave.toml")
    second = dave(name="Second", file="characters/b/dave.toml")
    run("sheet", first)
    run("sheet", second)
    write(first, "not TOML")
    run("sheet", "characters", status=1)
    sheets = Path("build/hundred-lite/sheets")
    assert "First" in text(sheets / "dave.pdf") and "Second" in text(sheets / "dave-2.pdf")


def test_a_link_called_build_is_not_followed(tmp_path):
    mine = write("elsewhere/index.html", "mine")
    path = dave(file="campaign/characters/dave.toml")
    Path("campaign/build").symlink_to(tmp_path / "elsewhere")
    for args in (["build", "campaign"], ["sheet", path]):
        assert "outside" in run(*args, status=1).stderr
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "mine"


def test_a_file_added_during_a_build_is_not_missed(campaign, monkeypatch):
    real = index.write_index
    monkeypatch.setattr(index, "write_index", lambda *args: person("late") and real(*args))
    edit("characters/bob.toml", "5", "6")
    assert "late.pdf" not in rebuilt() and "late.pdf" in rebuilt()


def test_no_temporary_files_are_left(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    run("new", "mayhem", "--random", "--count", 4)
    for output in ("all.pdf", "each"):
        assert (
            run_apart("sheet", "characters", "-o", output, env={"TMPDIR": str(scratch)}).returncode
            == 0
        )
    assert [path.name for path in scratch.iterdir() if "jinja" not in path.name] == []
