import codecs
import errno
import threading
from pathlib import Path

import pytest
from helpers import DAVE, write

from sheetgen.formats import toml_edits
from sheetgen.load.character_files import read_character_file
from sheetgen.load.editing.changes import with_advances
from sheetgen.load.editing.files import change_files, locked
from sheetgen.problems import Failure, has_errors

GAIN = {"skill": "Combat", "gain": 1, "note": "Zoë’s 李"}


def add_advances(path, advances):
    def change(text):
        return toml_edits.rewritten(text, with_advances(toml_edits.read(text, ""), advances))

    change_files({path: change})


def gains(path):
    file = read_character_file(path)
    assert not has_errors(file.problems)
    return [advance.gain for advance in file.sheets[0].character.advances]


def keeps(before, after):
    rest = iter(after)
    return all(byte in rest for byte in before)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "earlier"),
    [
        (DAVE + "# the end", []),
        (DAVE + '\n[advances]  # mine\nskill = "Combat"\ngain = 2\n', [2]),
        (DAVE + '\n[[Advances]]\nskill = "Combat"\ngain = 2\n', [2]),
        ('advances = { skill = "Combat", gain = 2, note = "}" } # mine\n' + DAVE, [2]),
        ('advances = [\n  { skill = "Combat", gain = 2 } # [mine]\n]\n' + DAVE, [2]),
        ('advances = [{ skill = "Combat", gain = 2 },]\n' + DAVE, [2]),
        ("advances = []\n" + DAVE, []),
    ],
    ids=range(7),
)
def test_advances_join_earlier_ones_however_they_are_written(text, earlier, line_end):
    path = write("d.toml", before := text.replace("\n", line_end).encode("utf-8-sig"))
    add_advances(path, [GAIN, GAIN])
    assert gains(path) == [*earlier, 1, 1] and keeps(before, after := path.read_bytes())
    assert after.count(b"\n") == after.count(line_end.encode())


@pytest.mark.parametrize(
    "before",
    [
        codecs.BOM_UTF16_BE + DAVE.encode("utf-16-be"),
        DAVE.encode() + b"# \x81\n",
        DAVE.encode("utf-8-sig") + b"# \xe9\n",
        f"# Сторож спит у ворот\n{DAVE}".encode("cp1251"),
    ],
    ids=["big-endian", "stray", "stray-in-utf-8", "cyrillic"],
)
def test_every_byte_is_kept(before):
    add_advances(path := write("d.toml", before), [GAIN])
    assert path.read_bytes().startswith(before) and gains(path) == [1]


def test_runs_at_once_take_turns_and_leave_nothing_behind():
    path = write("hero/d.toml", DAVE).absolute()

    def advance():
        add_advances(path, [GAIN])

    with locked(path):
        runs = [threading.Thread(target=advance) for _ in range(3)]
        for each in runs:
            each.start()
        runs[0].join(0.2)
        assert gains(path) == []
    for each in runs:
        each.join(20)
    assert gains(path) == [1, 1, 1] and [*path.parent.iterdir()] == [path]


def test_a_read_only_file_is_refused():
    write("d.toml", DAVE).chmod(0o444)
    with pytest.raises(Failure, match="read-only"), locked(Path("d.toml")):
        pass


def test_if_one_file_cannot_be_changed_none_is():
    good, bad = write("good.toml", DAVE), write("bad.toml", DAVE + "oops")

    def rename(text):
        return toml_edits.rewritten(text, toml_edits.read(text, "bad.toml") | {"name": "Al"})

    with pytest.raises(Failure, match="key = value"):
        change_files({good: rename, bad: rename})
    assert good.read_text() == DAVE


def test_a_full_disk_names_the_file(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("filelock.SoftFileLock.acquire", full)
    with pytest.raises(Failure, match=r"d\.toml.*The disk is full"):
        add_advances(write("d.toml", DAVE), [GAIN])
