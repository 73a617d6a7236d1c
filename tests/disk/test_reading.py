from pathlib import Path

import pytest
from helpers import CASES, only_problem, write

from sheetgen.disk.reading import on_disk, read_text

HEAD = "game;name;body;mind;will;description\nhundred-lite;"


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1251", "Сторож;30;20;25;Спит у ворот и всё слышит."),
        ("cp1250", "Stróż Michał;30;20;25;Śpi przy bramie, słyszy każdą rzecz."),
        ("mac-roman", "Renée;30;20;25;Elle a déjà volé le trésor du château."),
        ("cp1252", "Søren’s Dog;30;20;25;Très fidèle – “good boy”."),
        *((name, "Zoë 李;30;20;25;") for name in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_text_is_read_as_typed(encoding, row):
    path = write("x.csv", f"{HEAD}{row}\r\n".encode(encoding))
    assert read_text(path, "x") == f"{HEAD}{row}\n"


def test_an_accent_late_in_a_long_file():
    text = "plain words\n" * 30_000 + "café"
    assert read_text(write("x.md", text), "x") == text


def test_what_is_not_text():
    assert "not a text file" in only_problem(write("x.toml", b"\0\1\2\3" * 9))[1]


def test_accents_in_file_names_match_however_they_are_stored():
    stored = write("cafe\u0301/Zoë.png", "x")
    assert on_disk(Path("café/Zoe\u0308.png")).samefile(stored)
    assert not on_disk(Path("café/Zoé.png")).exists()


@pytest.mark.parametrize(("name", "word"), [("one-accent", '"Sm'), ("one-stray-byte", '"Ren')])
def test_text_that_is_not_unicode_shows_a_word_as_it_was_read(name, word):
    line, message = only_problem(CASES / "numbers" / f"{name}.csv")
    assert line == 2 and word in message and "save it as UTF-8" in message
