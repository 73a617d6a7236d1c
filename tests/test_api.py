import io
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import NPCS, as_json, dave, edit, pages, run, size_in_mm, text, write

from sheetgen import api


def test_check_and_show_return_what_their_json_holds():
    good, deck = dave(), write("npcs.toml", NPCS)
    bad = edit(dave(file="bad.toml"), "athletics = 40", "athletics = 90")
    assert api.check(good) == []
    assert api.check(str(bad)) == as_json("check", bad, status=1) != []
    assert api.show(good) == as_json("show", good)
    assert api.show(deck) == as_json("show", deck)


def test_a_sheet_is_the_commands_own():
    write("sheetgen.toml", 'theme = "dossier"')
    run("sheet", dave(), "--paper", "letter", "--ink-saver", "-o", "dave.pdf")
    pdf = api.sheet("dave.toml", paper="Letter", ink_saver=True, language=None)
    assert pdf == Path("dave.pdf").read_bytes()


def test_threads_print_and_nothing_is_said_or_written(capfd):
    inputs = {dave(), write("npcs.toml", NPCS), write("lore.md", "# Lore\n\nOld roads.")}
    handler = signal.getsignal(signal.SIGINT)
    with ThreadPoolExecutor(3) as threads:
        calls = [
            threads.submit(api.sheet, Path("dave.toml")),
            threads.submit(api.cards, "npcs.toml", size="tarot", single=True),
            threads.submit(api.booklet, "lore.md"),
        ]
    sheet, cards, book = (io.BytesIO(call.result()) for call in calls)
    assert "Handguns" in text(sheet) and "Old roads." in text(book)
    assert size_in_mm(pages(cards)[0]) == (70, 120)
    assert capfd.readouterr() == ("", "") and set(Path().iterdir()) == inputs
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize("function", [api.show, api.sheet])
def test_errors_are_raised_with_their_places(function):
    bad = edit(dave(), "athletics = 40", "athletics = 90")
    with pytest.raises(api.Error, match=r"dave.toml:\d+:\d+: error: Athletics") as raised:
        function(bad)
    assert raised.value.problems == api.check(bad)
    with pytest.raises(api.Error, match="nobody"):
        function("nobody.toml")


def test_wrong_settings_are_the_callers_fault():
    with pytest.raises(TypeError, match="Did you mean paper"):
        api.sheet(dave(), papre="a4")
    with pytest.raises(TypeError, match="True or False"):
        api.sheet(dave(), gm="no")
    with pytest.raises(ValueError, match="paper must be a4, letter"):
        api.sheet(dave(), paper="foolscap")


def test_the_callers_weasyprint_is_left_as_it_was():
    script = """
import gc, multiprocessing, sys, weasyprint
def insides():
    modules = [m for n, m in sys.modules.items() if n.startswith(("weasyprint", "pydyf", "tiny"))]
    owners = modules + [c for m in modules for c in vars(m).values() if isinstance(c, type)]
    return {(id(o), n): v for o in owners for n, v in vars(o).items() if callable(v)}
before, threshold = insides(), gc.get_threshold()
from sheetgen import api
api.sheet("dave.toml"), api.booklet("lore.md")
after = insides()
assert all(after[key] is value for key, value in before.items())
assert gc.get_threshold() == threshold and not multiprocessing.active_children()
"""
    dave(), write("lore.md", "# Lore\n\nOld roads.")
    subprocess.run([sys.executable, "-c", script], check=True, timeout=100)
