"""`new` and `advance`."""

from pathlib import Path

import pytest
from helpers import CASES, DAVE, GAMES, as_json, run, write

from sheetgen.disk.output import distinct, portable

TAMSIN = (CASES / "legal/hack100.toml").read_text("utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("key", GAMES)
def test_200_random_characters_are_legal_and_varied(key):
    run("new", key, "--random", "--count", 200, "--seed", 1, "-o", "party")
    assert as_json("check", "party") == []
    numbers = {data.split(b"\n[", 1)[1] for data in contents("party").values()}
    assert len(contents("party")) == 200 and len(numbers) > 25


def test_the_same_seed_gives_the_same_characters():
    for folder, seed in (("a", 7), ("b", 7), ("c", 8)):
        run("new", "hunters", "--random", "--count", 3, "--seed", seed, "-o", folder)
    assert contents("a") == contents("b") != contents("c")


@pytest.mark.parametrize("key", GAMES)
def test_a_starter_is_legal_with_any_name(key):
    name = 'Ash/Ember? "\\'
    path = run("new", key, "--name", name).stdout.strip()
    assert path == "characters/ash-ember.toml"
    assert as_json("show", path)["name"].startswith('Ash/Ember? "\\')


def test_new_replaces_nothing():
    write("characters/ADA.toml", "mine")
    assert run("new", "mayhem", "--name", "Ada").stdout.strip() == "characters/ada-2.toml"
    assert "exists" in run("new", "mayhem", "-o", "characters/ADA.toml", status=1).stderr
    assert Path("characters/ADA.toml").read_text() == "mine"


def test_portable_names():
    assert [portable(stem) for stem in ("CON", "a:b?", "nul.x", "..")] == [
        "CON-file",
        "a-b",
        "nul-file.x",
        "unnamed",
    ]
    assert distinct(["Dave", "dave", "dave-2"]) == ["Dave", "dave-3", "dave-2"]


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
