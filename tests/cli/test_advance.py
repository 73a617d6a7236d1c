"""`advance`."""

import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CASES, DAVE, NPCS, PROJECT, as_json, dave, run, write

TAMSIN = (CASES / "legal/hack100.toml").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_advance_only_adds(encoding):
    before = f"# café\n{TAMSIN}# the end".replace("\n", "\r\n").encode(encoding)
    path = write("t.toml", before)
    said = run(
        "advance", path, "river lore", "melee", "MELEE", "--roll", 41, "--roll", 33, "--gain", 4
    )
    assert said.stdout == "River Lore 40: rolled 41, +4, now 44\nMelee 33: rolled 33, no gain\n"
    assert path.read_bytes().startswith(before)
    assert as_json("show", path)["values"]["river_lore"] == 44


def test_advance_into_a_list_on_one_line():
    head = 'advances = [{ skill = "Combat", gain = 1, note = "]" }]  # mine\n'
    run("advance", path := write("d.toml", head + DAVE), "combat", "--train")
    assert as_json("show", path)["values"]["combat"] == 32
    assert path.read_text().endswith(f"]  # mine\n{DAVE}")


def test_hundred_lite_has_one_roll_and_caps():
    path = write("d.toml", DAVE)
    said = run("advance", path, "combat", "athletics", "ballistics", "--roll", 40).stdout
    values = as_json("show", path)["values"]
    assert [values[key] for key in ("combat", "athletics", "ballistics")] == [31, 40, 60]
    assert "at its maximum" in said


@pytest.mark.parametrize(
    ("args", "status"),
    [(["stelth"], 1), (["health"], 1), (["melee", "--roll", 101], 2), (["melee", "--train"], 2),
     (["melee", "ranged", "--roll", 99], 2)],
)  # fmt: skip
def test_a_refused_advance_changes_nothing(args, status):
    run("advance", path := write("t.toml", TAMSIN), *args, status=status)
    assert path.read_text() == TAMSIN


def test_two_runs_at_once_keep_both_gains():
    path = write("d.toml", DAVE)
    command = [sys.executable, "-m", "sheetgen", "advance", path, "combat", "--train"]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait(60) for each in runs] == [0, 0, 0]
    assert as_json("show", path)["values"]["combat"] == 33


def test_a_new_rating_of_ones_own_naming_can_then_improve():
    path = write("t.toml", TAMSIN)
    assert "not a rating" in run("advance", path, "Fencing", "--gain", 30, status=1).stderr
    run("advance", path, "specialism=Fencing", "--gain", 30)
    run("advance", path, "fencing", "--roll", 99, "--gain", 4)
    assert as_json("show", path)["values"]["fencing"] == 34


def test_a_specialised_rating_means_the_characters_speciality():
    path = write("h.toml", (PROJECT / "characters/open-d100/hadda.toml").read_text("utf-8"))
    said = run("advance", path, "combat style", "--gain", -3).stdout
    assert said.startswith("Combat Style (Shield Wall) 80: −3, now 77")
    run("advance", path, "Combat Style (Archer)", "--gain", 5)
    assert "Say which combat style" in run("advance", path, "combat style", status=1).output


def test_a_weapon_may_use_a_speciality_that_was_learned_later():
    hadda = (PROJECT / "characters/open-d100/hadda.toml").read_text("utf-8")
    bow = 'weapons = [{ name = "Bow", skill = "Combat Style (Hunter)" }, '
    path = write("h.toml", hadda.replace("weapons = [", bow))
    run("advance", path, "Combat Style (Hunter)", "--no-roll", "--gain", 12)
    assert "Combat Style (Hunter) 37, 1d8" in run("show", path).stdout


@pytest.fixture
def party():
    write("characters/foes.toml", NPCS)
    write("characters/gone.toml", f'status = "dead"\n{DAVE}')
    dave(file="characters/dave.toml")
    dave('gear = ["Rope"]', name="Eve", file="characters/eve.toml")
    return lambda: {path.stem: path.read_text("utf-8") for path in Path("characters").iterdir()}


def test_a_folder_is_its_active_characters(party):
    before = party()
    said = run("advance", "characters", "combat", "--train", "--set", "body-=3", "--found", "Key")
    assert {name for name, text in party().items() if text != before[name]} == {"dave", "eve"}
    assert said.stdout.startswith("Dave\n  Combat 30: training") and "2 files" in said.stderr


def test_if_one_file_cannot_be_changed_none_is(party):
    before = party()
    files = ["characters/eve.toml", "characters/dave.toml"]
    said = run("advance", *files, "--lost", "Rope", status=1).stderr
    assert 'Dave has no "Rope"' in said and party() == before


def test_the_log_is_in_the_tables_language_and_can_be_read_in_any():
    path, settings = write("characters/d.toml", DAVE), write("sheetgen.toml", 'language = "de"')
    run("advance", path, "combat", "--roll", 99, "--set", "body-=3")
    log = path.read_text("utf-8").removeprefix(DAVE)
    assert "Körper −3" in log and "rolled" not in log
    settings.unlink()
    assert as_json("show", path)["values"]["combat"] == 31
