"""The builder in Chromium, both ways: from `sheetgen edit`, and from a published site."""

import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import PROJECT, as_json, program, run, text, write
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from sheetgen.builder.server import serving
from sheetgen.builder.web import runtime
from sheetgen.disk.cache import cache_folder
from sheetgen.formats.links import Link, read_link, write_link
from sheetgen.formulas.words import signed
from sheetgen.load.character_files import read_character_file

pytestmark = pytest.mark.outside
GAMES = [*sorted(path.parent.name for path in PROJECT.glob("content/*/game.toml")), "lantern"]
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
PYODIDE = cache_folder() / f"pyodide-{runtime.VERSION}"  # .ci/builder puts it there


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium
        browser = chromium.launch(executable_path=program("chromium"), args=OFFLINE.split())
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """Give a page on a phone, which must have no fault and load nothing from elsewhere."""
    context, faults = browser.new_context(viewport=PHONE), []
    context.set_default_timeout(60_000)
    own = ("http://localhost:", "data:", "blob:", "file:", "chrome")
    context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield context.new_page()
    context.close()
    assert faults == []


class PlainHost(SimpleHTTPRequestHandler):
    """A web host that knows only the oldest kinds of file."""

    def guess_type(self, path):
        is_known = path.endswith((".html", ".css", ".js"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def log_message(self, *_):
        pass


def publish(key):
    if not PYODIDE.is_dir():
        program("pyodide (run .ci/builder)")
    run("booklet", key, "--builder", "--no-pdf", "--runtime", PYODIDE, "-o", "host/some rules")


@contextmanager
def published(key):
    """Publish a game's builder under a path, and give its address."""
    publish(key)
    handler = partial(PlainHost, directory=Path("host").absolute())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://localhost:{server.server_port}/some%20rules/builder.html"
        server.shutdown()


@contextmanager
def edited(key):
    Path("characters").mkdir(exist_ok=True)
    with serving(Path.cwd()) as address:
        yield f"{address}games/{key}/builder.html"


def settle(page):
    """Wait until every question has been answered."""
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 30))")  # for a change of address
    page.wait_for_selector("html[data-ready]:not([data-busy])")


def visit(page, address):
    page.goto(address)
    settle(page)
    settle(page)  # opening a file or a link leads on to a screen


def press(page, name):
    control = page.get_by_role("button", name=name, exact=True)
    control.or_(page.get_by_role("link", name=name, exact=True)).last.click()
    settle(page)


def go_to(page, step):
    page.locator("#steps a").filter(has=page.get_by_text(step, exact=True)).first.click()
    settle(page)


def write_the_tutorials_game():
    tutorial = (PROJECT / "docs/tutorial.md").read_text("utf-8")
    blocks = re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", tutorial)
    own = (block for prose, _kind, block in blocks if "`content/lantern/game.toml`" in prose)
    write("content/lantern/game.toml", "".join(own))


def click_through(page):
    """Do something in every step, have the rest of it chosen, and go on to the next."""
    while page.locator("h1").inner_text().lower() != "review":
        if page.get_by_label("Player").count():
            page.get_by_label("Character’s name").fill("Ada <i>Quill</i>")
            page.keyboard.press("Tab")
        for selector in (".card .button", ".spinner > :last-child"):
            for control in page.locator(f"main {selector}:not([aria-disabled])").all()[:1]:
                control.click()
                settle(page)
        page.get_by_role("button", name=re.compile("^(Roll|Choose for me)")).first.press("Enter")
        settle(page)
        page.locator("#onward .main").click()
        settle(page)
    # Where two steps share a budget, each may have left a point to the other.
    for finish in page.locator("main").get_by_role("button", name="Finish it for me").all():
        finish.click()
        settle(page)


def numbers_on(page):
    """Return each name and number of the sheet in play."""
    return page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll("main :is(.line, .figures > *)")]
             .map((part) => [".name, dt", ".figure, input, dd b"].map((s) => part.querySelector(s)))
             .filter(([_name, number]) => number)
             .map(([name, number]) => [name.textContent, number.value ?? number.textContent]))"""
    )


@pytest.mark.parametrize("way", [edited, published])
@pytest.mark.parametrize("key", GAMES)
def test_a_character_made_by_clicking_is_legal_with_the_numbers_shown(page, key, way):
    if key == "lantern":
        write_the_tutorials_game()
    with way(key) as address:
        visit(page, address)
        click_through(page)
        expect(page.locator("main")).to_contain_text("Ada <i>Quill</i> is ready to play.")
        with page.expect_download() as download:
            press(page, "Download the file")
        download.value.save_as("characters/ada.toml")
        press(page, "Play")
        shown = numbers_on(page)
    assert as_json("check", "characters/ada.toml") == []
    [stats] = read_character_file(Path("characters/ada.toml")).sheets
    lines = [line for line in stats.lines.values() if line.value is not None]
    names = {name: line for line in lines for name in (line.name, stats.game.label(line.id))}
    compared = [(shown[name], line) for name, line in names.items() if name in shown]
    assert len(compared) >= 4
    for number, line in compared:
        assert number in (signed(line.value), signed(line.target)), line.name


def assert_fits_and_passes_axe(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    page.add_style_tag(content="footer { position: relative !important }")  # axe can't scroll past
    options = {"preload": False, "rules": {"target-size": {"enabled": True}}}
    result = Axe().run(page, options=options)
    assert result.violations_count == 0, f"{page.url}: {result.generate_report()}"


@pytest.mark.parametrize("theme", ["plain", "almanac", "dossier", "arcade"])
def test_axe_finds_nothing_in_light_or_dark(browser, campaign, theme):
    write("sheetgen.toml", f'theme = "{theme}"')
    page = browser.new_page(bypass_csp=True)  # or axe itself couldn't run
    with edited("open-d100") as address:
        visit(page, f"{address}#file=characters/open-d100/hadda.toml")
        looks = [("light", PHONE), ("dark", DESKTOP)]
        if theme == "plain":  # whose styles all the others build on
            looks += [("dark", PHONE), ("light", DESKTOP)]
        press(page, "Edit")
        for (scheme, size), step in zip(
            looks, ("Age", "Skills", "Armour", "Who you are"), strict=False
        ):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            go_to(page, step)
            assert_fits_and_passes_axe(page)
        page.emulate_media(color_scheme="light")
        press(page, "Play")
        assert_fits_and_passes_axe(page)
        if theme == "plain":
            press(page, "My characters")
            assert_fits_and_passes_axe(page)
            for other in ("party.html", "/"):
                visit(page, page.evaluate("(other) => new URL(other, location).href", other))
                assert_fits_and_passes_axe(page)
    page.close()


def test_work_survives_a_reload_back_and_a_closed_tab_for_several_characters(page):
    with edited("hundred-lite") as address:
        visit(page, address)
        page.get_by_label("Body", exact=True).focus()
        page.keyboard.type("60\n")
        settle(page)
        page.keyboard.press("ArrowUp")
        expect(page.locator("#meters")).to_contain_text("85 left")
        expect(page.get_by_label("Body", exact=True)).to_be_focused()
        go_to(page, "Who you are")
        expect(page.locator("h1")).to_be_focused()
        page.get_by_label("Character’s name").press_sequentially("Ada Quill")
        expect(page.locator("#who")).to_have_text("Ada Quill")
        press(page, "My characters")
        press(page, "A new character")
        press(page, "Finish it for me")
        page.reload()
        expect(page.locator("main")).to_contain_text("ready to play")
        page.close()

        page = page.context.new_page()
        visit(page, address)
        press(page, "My characters")
        press(page, "Open: Ada Quill")
        go_to(page, "Gear")
        page.go_back()
        expect(page.get_by_label("Character’s name")).to_have_value("Ada Quill")
        press(page, "Undo")  # the whole name
        press(page, "Undo")
        expect(page.get_by_label("Body", exact=True)).to_have_value("60")


def test_save_writes_the_file_and_its_portrait_and_shows_the_pdf(page):
    Image.new("RGBA", (1500, 2000), "red").save("face.png")
    with edited("mayhem") as address:
        visit(page, address)
        with page.expect_popup() as rules:
            press(page, "Read the rules")
        expect(rules.value.locator("h1")).to_contain_text("Characters")
        go_to(page, "Who you are")
        with page.expect_file_chooser() as chooser:
            press(page, "Choose a picture")
        chooser.value.set_files("face.png")
        expect(page.locator("main .portrait img")).to_be_visible()
        press(page, "Finish it for me")
        press(page, "Save")
        pdf = page.request.get(page.locator("dialog iframe").evaluate("(frame) => frame.src"))
        assert (
            page.locator("#who").text_content().lower() in text(write("x.pdf", pdf.body())).lower()
        )
    assert as_json("check", "characters") == []
    assert [Image.open(path).size for path in Path("characters").glob("*.jpg")] == [(525, 700)]


def test_a_published_builder_takes_a_link_works_offline_prints_and_sends_it_back(page, campaign):
    with edited("hundred-lite") as address:
        visit(page, f"{address}#file=characters/hundred-lite/mara.toml")
        press(page, "Edit")
        press(page, "Send")
        handed_out = "#" + page.locator("#link").input_value().partition("#")[2]
    gifted = {**read_link(handed_out).keys, "gear": ["Storm Lantern"]}
    with published("hundred-lite") as address:
        page.goto(address.replace("builder", "index"))
        assert page.locator("a[href='builder.html']").count()
        visit(page, address + handed_out[:-9])
        expect(page.locator("#message")).to_contain_text("damaged")
        visit(page, address + write_link(Link({"name": "<img src=x onerror=alert(1)>"})))
        expect(page.locator("#who")).to_have_text("<img src=x onerror=alert(1)>")
        visit(page, address + handed_out)
        page.evaluate("navigator.serviceWorker.ready")
    page.context.set_offline(True)  # and its host is gone
    page.reload()
    settle(page)
    press(page, "Body −")
    page.pdf(path="printed.pdf")
    assert "dark for three nights, and" in text("printed.pdf").replace(" ,", ",")
    assert "Undo" not in text("printed.pdf")
    page.evaluate("(link) => { location.hash = link }", write_link(Link(gifted)))
    expect(page.locator("main")).to_contain_text("Storm Lantern")
    expect(page.get_by_label("Body", exact=True)).to_have_value("44")
    press(page, "Send")
    run("import", page.locator("#link").input_value())
    assert "body = 44" in Path("characters/hundred-lite/mara.toml").read_text("utf-8")


def test_without_node_the_source_is_published_and_from_a_disk_the_page_says_what_to_do(
    page, monkeypatch
):
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    with published("mayhem") as address:
        visit(page, address)
        press(page, "Finish it for me")
        expect(page.locator("main")).to_contain_text("ready to play")
        expect(page.locator("#from-disk")).to_be_hidden()
    page.goto(Path("host/some rules/builder.html").absolute().as_uri())
    expect(page.locator("#from-disk")).to_contain_text("sheetgen edit mayhem")
    expect(page.locator("#from-disk")).to_be_visible()
