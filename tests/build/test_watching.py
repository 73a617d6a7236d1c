import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from queue import Queue
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
import watchfiles
from helpers import edit, run, text, write

from sheetgen.build import jobs, local_server, serve, watch
from sheetgen.build.build import build
from sheetgen.render import workers
from sheetgen.watchdog.overtaking import Overtaken, giving_way


def test_watch_shows_problems_and_carries_on(campaign, monkeypatch):
    """The first save is real, so that the watcher is. Each later one follows a build."""
    saves = iter([
        lambda: edit("characters/bob.toml", "5", "5%"),
        lambda: edit("characters/bob.toml", "5%", "7"),
        lambda: edit("content/tiny/rules/one.md", "low", "high"),
    ])  # fmt: skip

    def told(report):
        tell(report)
        if not (save := next(saves, None)):
            raise KeyboardInterrupt
        save()

    tell = watch.tell
    monkeypatch.setattr(watch, "tell", told)
    campaign.build("--watch", status=130)
    said = campaign.result.output
    assert "Drop the %" in said and "7" in Path("build/tiny/sheets/bob.pdf").read_text()
    assert said.index("rules/index.html") < said.index("rules.pdf")


def test_its_own_log_does_not_wake_the_watcher(campaign, monkeypatch):
    def watching(_folders, matters):
        names = ["watch.log", "nohup.out", "content/tiny/part.txt", "face.png", "sheetgen.toml"]
        woken.extend(
            n for n in names if matters(watchfiles.Change.modified, str(write(n, "").resolve()))
        )
        raise KeyboardInterrupt

    woken = []
    monkeypatch.setattr(watch, "_watching", watching)
    campaign.build("--watch", status=130)
    assert woken == ["content/tiny/part.txt", "face.png", "sheetgen.toml"]


def test_a_save_overtakes_a_books_pdf_and_the_next_build_prints_it(campaign, monkeypatch):
    def files(job):
        started.append(job.output.name)
        return fake(job)

    fake, started = jobs._files, []
    monkeypatch.setattr(jobs, "_files", files)
    edit("content/tiny/rules/one.md", "low", "high")
    assert not build(Path(), {}, lambda: True) and started == ["index.html"]
    assert campaign.build() == {"rules.pdf", "rules/rules.pdf"}


def test_typesetting_gives_way_between_pages(unbuilt):
    book = write("a.md", "# Overtaken\n\nOne")
    with pytest.raises(Overtaken), giving_way(iter([False, False, True]).__next__):
        run("booklet", book, "-o", "a.pdf")
    run("booklet", book, "-o", "a.pdf")
    assert "One" in text("a.pdf")


def test_workers_are_kept_but_not_waited_for(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        pool.submit((busy := threading.Event()).wait, 20)
        monkeypatch.setattr(workers, "_pool", lambda: pool)
        monkeypatch.setattr(workers, "stop_workers", pytest.fail)
        with pytest.raises(Overtaken), giving_way(iter([False, True]).__next__):
            list(workers._shared((done := []).append, [1, 2]))
        busy.set()
    assert done == []


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr(serve.webbrowser, "open", lambda _: True)
    if not Path("build").exists():
        write("build/index.html", "<p>Index")
    with serve.served(Path("build").absolute(), 0, "http://localhost:8200/") as port:

        def ask(path, method="GET", **headers):
            connection = HTTPConnection("127.0.0.1", port, timeout=20)
            connection.request(method, path, headers=headers)
            with connection.getresponse() as answer:
                return answer.status, answer.read().decode(), answer.headers["ETag"]

        yield ask


def test_a_page_learns_that_it_has_changed(ask):
    style = write("build/assets/site.css", "")
    _, page, version = ask("/")
    assert page.startswith("<p>Index<script>") and version in page
    assert ask("/", "HEAD")[2] == version
    os.utime(style, (1, 1))
    assert ask("/", "HEAD")[2] != version


def test_a_pdf_is_held_by_a_page_that_reloads(ask):
    write("build/#1.pdf", "%PDF")
    assert "location.reload" in ask("/%231.pdf", **{"Sec-Fetch-Dest": "document"})[1]
    assert ask("/%231.pdf?file", **{"Sec-Fetch-Dest": "iframe"})[1] == "%PDF"


def test_only_build_is_served_and_only_as_localhost(ask):
    Path("build/link.txt").symlink_to(write("secret.txt", "SECRET").absolute())
    write("build/.sheetgen.json", "SECRET")
    for path in ("/../secret.txt", "/%2e%2e/secret.txt", "/link.txt", "/.sheetgen.json", "/%00"):
        assert ask(path)[0] == 404
    assert ask("/", Host="other.example")[0] == 403


def test_an_open_sheet_shows_its_files_error_in_place_of_old_numbers(campaign, ask):
    def opened(name):
        return ask(f"/tiny/sheets/{name}.pdf", **{"Sec-Fetch-Dest": "document"})

    _, _, version = opened("bob")
    campaign.person("bob", more='"<b>" = 1')
    campaign.build(status=1)
    _, page, changed = opened("bob")
    assert "characters/bob.toml:4" in page and "&lt;b&gt;" in page and "iframe" not in page
    assert changed != version and changed in page and "iframe" in opened("ann")[1]
    campaign.person("bob")
    campaign.build()
    assert "iframe" in opened("bob")[1]


def test_a_folders_address_gets_its_last_slash(ask):
    write("build/tiny/rules/index.html", "<p>Rules")
    assert ask("/tiny/rules")[0] == 302 and ask("/tiny/rules/")[0] == 200
    assert ask("/tiny")[0] == 404


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_busy_port_is_passed_over(platform, monkeypatch):
    monkeypatch.setattr(local_server, "sys", SimpleNamespace(platform=platform))
    with local_server._LocalServer(("127.0.0.1", 0), None) as first:
        is_shared = first.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        with local_server.listening_locally(None, first.server_port) as port:
            assert port != first.server_port and bool(is_shared) == (platform != "win32")


def test_the_served_index_leads_to_the_builder(campaign, monkeypatch):
    def visit(_saved, _fonts):
        assert 'href="/.edit" data-served' in urlopen(opened.get(timeout=20)).read().decode()
        with urlopen(f"http://localhost:{port}/.edit") as page:
            assert f":{port}/" not in page.url and "builder" in page.read().decode()
        raise KeyboardInterrupt

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    opened = Queue()
    monkeypatch.setattr(serve.webbrowser, "open", opened.put)
    monkeypatch.setattr(watch, "_wait_for", visit)
    campaign.build("--serve", "--port", port, status=130)
