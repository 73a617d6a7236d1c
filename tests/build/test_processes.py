"""Workers, time limits, and what differs on other systems, which is simulated here."""

import ctypes.macholib.dyld
import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

import pytest
from helpers import dave, run, run_apart, text, write

from sheetgen.render import pango

PAGE = '{% extends "page.html" %}\n{% block body %}\nBODY{% endblock %}'
SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn', force=True)"
TWO_CORES = "from sheetgen.render import workers; workers._cores = lambda: 2"
ONE_CORE = TWO_CORES.replace("2", "1")


@pytest.fixture
def little_time(monkeypatch):
    import_module("sheetgen.render.weasy.engine")  # which would use it up
    monkeypatch.setattr("sheetgen.build.jobs.SECONDS", 0.6)
    monkeypatch.setattr("sheetgen.watchdog.limit._TICK", 0.02)
    monkeypatch.setattr("sheetgen.build.jobs.SECONDS_A_SUBJECT", 0)


def test_an_endless_template_is_stopped(unbuilt, little_time):
    loops = "{% for a in range(99999) %}" * 3 + "{% endfor %}" * 3
    write("templates/sheet.html", PAGE.replace("BODY", loops))
    said = run("sheet", "characters/ann.toml", status=1).stderr
    assert said.startswith("templates/sheet.html:3: error") and "time limit" in said


def test_an_endless_svg_is_stopped(unbuilt, little_time):
    groups = "".join(
        f'<g id="g{n + 1}">{f"<use href={chr(39)}#g{n}{chr(39)}/>" * 9}</g>' for n in range(12)
    )
    shapes = f'<defs><rect id="g0" width="1" height="1"/>{groups}</defs><use href="#g12"/>'
    write(
        "characters/me.svg",
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shapes}</svg>',
    )
    said = run("sheet", unbuilt.person("ann", 'portrait = "me.svg"'), status=1).stderr
    assert "time limit" in said and not Path("build").exists()


def test_a_template_that_cannot_be_interrupted_is_ended(unbuilt):
    nest = "{% set a = [a, a] %}{% set b = [b, b] %}" * 99
    body = f"{{% set a = [] %}}{{% set b = [] %}}{nest}{{{{ a == b }}}}"
    write("templates/sheet.html", PAGE.replace("BODY", body))
    soon = "import sheetgen.watchdog.limit; sheetgen.watchdog.limit._STUCK_SECONDS = 0.5"
    result = run_apart("sheet", "characters/ann.toml", before=soon)
    assert result.returncode and "time limit" in result.stderr


def test_spawned_workers_give_the_same_bytes_and_leave_nothing(unbuilt, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    for stem in ("cy", "di"):
        unbuilt.person(stem)
    env, before = {"TMPDIR": str(scratch)}, f"{SPAWN}\n{TWO_CORES}"
    assert run_apart("sheet", "characters", "-o", "all", before=before, env=env).returncode == 0
    run("sheet", "characters/di.toml", "-o", "di.pdf")
    assert Path("all/di.pdf").read_bytes() == Path("di.pdf").read_bytes()
    assert [path.name for path in scratch.iterdir() if "jinja" not in path.name] == []


def test_ctrl_c_while_workers_are_being_spawned(unbuilt):
    for stem in ("cy", "di"):
        unbuilt.person(stem)
    slow = """import os, time
if __name__ != "__main__":  # a worker, which hears it first
    os.kill(os.getpid(), 2), open("started", "w"), time.sleep(60)"""
    start = "from sheetgen.__main__ import main\nif __name__ == '__main__': main()"
    script = write("launch.py", "\n".join([SPAWN, slow, TWO_CORES, start]))
    command = [sys.executable, script, "sheet", "characters"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        deadline = time.monotonic() + 50
        while (
            not Path("started").exists() and process.poll() is None and time.monotonic() < deadline
        ):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=50)[1].decode()
    assert process.returncode == 130 and said.strip().startswith("Interrupted")
    assert len(said.strip().splitlines()) == 1


def test_watch_can_start_again_while_it_has_workers():
    script = f"""{TWO_CORES}
import os
from sheetgen.build import watch
workers.import_module = lambda name: None
workers.start_workers()
os.execv = lambda *_: os._exit(7)
watch._start_again()"""
    assert subprocess.run([sys.executable, "-c", script], timeout=50).returncode == 7


def test_redirected_output_is_utf_8_whatever_the_code_page():
    person = dave(name="Ольга − Dave")
    command = [sys.executable, "-m", "sheetgen", "show", person]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.run(command, capture_output=True, env=env, timeout=60).stdout
    assert "Ольга − Dave" in said.decode()


def test_an_ascii_locale(unbuilt):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    Path("characters/ann.toml").unlink()
    Path("characters/bob.toml").rename("characters/ольга.toml")
    write("sheetgen.toml", "booklet.pdf = false")
    for args in (["new", "tiny", "--name", "Łucja"], ["build"]):
        assert run_apart(*args, env=ascii_only, before=ONE_CORE).returncode == 0
    assert "łucja" in text("build/tiny/sheets/łucja.pdf").lower()
    assert quote("sheets/ольга.pdf") in Path("build/index.html").read_text("utf-8")


def test_a_mac_finds_homebrews_pango_with_no_variable_set(monkeypatch, tmp_path):
    library = write(tmp_path / "brew/lib/libpango-1.0.dylib", "")
    monkeypatch.setattr(os, "environ", {"HOMEBREW_PREFIX": str(tmp_path / "brew")})
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    with pango.loading_pango():  # this is how cffi looks for a library there
        assert ctypes.macholib.dyld.dyld_find(library.name) == str(library)


def test_without_pango(unbuilt):
    no_pango = "import cffi\ndef fail(*a, **k): raise OSError('no library')\ncffi.FFI.dlopen = fail"
    result = run_apart("build", before=no_pango)
    assert result.returncode == 1 and "Pango" in result.stderr and "install" in result.stderr
    assert Path("build/tiny/rules/index.html").exists()
