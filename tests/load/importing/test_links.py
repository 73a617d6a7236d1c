from pathlib import Path

import tomli
from helpers import DAVE, run, write

from sheetgen.formats.links import Link, write_link

KEYS = tomli.loads(DAVE)
GAIN = {"skill": "Combat", "gain": 1, "date": "2026-11-14"}


def link(keys, *earlier):
    return "https://example.org/builder.html" + write_link(Link(keys, earlier))


def test_a_new_character_gets_a_file_with_no_path_or_secret_of_the_senders():
    run("import", link(KEYS | {"advances": [GAIN], "Portrait": "../x.png", "gm": "Trust him."}))
    text = Path("characters/dave.toml").read_text("utf-8")
    assert "date = 2026-11-14" in text and tomli.loads(text).keys() == {*KEYS, "advances"}


def test_a_known_character_is_updated_even_under_a_new_name():
    before = f'gm = "A traitor."  # mine\n{DAVE}'.replace('"Dave"', '"Big Dave"')
    path = write("characters/party/d.toml", before)
    assert "(updated)" in run("import", link(KEYS | {"advances": [GAIN]}, KEYS)).stdout
    added = '\n[[advances]]\nskill = "Combat"\ngain = 1\ndate = 2026-11-14\n'
    assert path.read_text("utf-8") == before + added


def test_a_namesake_who_was_never_handed_out_overwrites_nothing():
    path = write("characters/dave.toml", DAVE)
    other = KEYS | {"attributes": {"body": 50, "mind": 50, "will": 50}}
    assert "left as it is" in run("import", link(other), status=1).stderr
    assert path.read_text("utf-8") == DAVE


def test_no_twin_is_made_of_one_whose_file_is_broken_or_doubled():
    write("characters/one.toml", DAVE + "oops")
    assert "Then import again" in run("import", link(KEYS, KEYS), status=1).stderr
    write("characters/one.toml", DAVE)
    write("characters/two.toml", DAVE)
    assert "This could be" in run("import", link(KEYS, KEYS), status=1).stderr
    assert len([*Path("characters").iterdir()]) == 2


def test_a_damaged_link_is_refused():
    assert "damaged or cut short" in run("import", link(KEYS)[:-9], status=1).stderr
