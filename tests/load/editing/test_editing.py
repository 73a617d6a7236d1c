import codecs
import threading
from pathlib import Path

import pytest
import tomli
from helpers import DAVE, write
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.formats import toml_text
from sheetgen.load.character_files import read_character_file
from sheetgen.load.editing.files import add_advances, locked
from sheetgen.problems import Failure

GAIN = {"skill": "Combat", "gain": 1, "note": "Zoë’s 李"}


def gains(path):
    file = read_character_file(path)
    assert file.problems == []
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
        with locked(path):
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


def test_what_would_spoil_a_file_is_not_written():
    with pytest.raises(Failure, match="left as it was"):
        add_advances(path := write("d.toml", DAVE), [{"skill": "Nonsense", "gain": 1}])
    assert path.read_text() == DAVE


WORDS = st.text("a é\"'\\\n\r\t\x7f\0#=.", max_size=8)
VALUES = st.recursive(
    WORDS | st.integers(-99, 99) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=100)
@given(st.dictionaries(WORDS, VALUES, max_size=3))
def test_what_is_written_reads_back(table):
    assert tomli.loads(toml_text.lines(table)) == table
