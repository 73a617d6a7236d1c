"""The site and the build's index, in Chromium, straight from the disk."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import CASES, dave, program, run, run_apart, write
from PIL import Image
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.outside
THEMES = ["plain", "almanac", "dossier", "arcade"]
HOST = "http://localhost/"
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=OFFLINE.split()
        )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def sites(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("some sites")
    for theme in THEMES:
        for name, source in (("book", CASES / "whole-book"), ("game", "hundred-lite")):
            run("booklet", source, "--no-pdf", "--theme", theme, "-o", folder / theme / name)
    return folder


@contextmanager
def faultless_page(browser, origin):
    """Give a page that must have no fault, and load nothing from outside an origin."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(15_000)
    page.on("console", lambda message: faults.append(message.text))  # such as a refused font
    page.on("pageerror", faults.append)
    page.on("requestfailed", lambda r: "ABORTED" in r.failure or faults.append(r.url))
    page.on("request", lambda r: r.url.startswith((origin, "data:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def page(browser):
    with faultless_page(browser, "file:") as page:
        yield page


@pytest.fixture
def hosted_page(browser, sites):
    """Give a page that gets the sites from HOST. For a file, Chromium may drop what was stored."""
    with faultless_page(browser, HOST) as page:
        page.route(
            f"{HOST}**",
            lambda route: route.fulfill(path=sites / route.request.url.removeprefix(HOST)),
        )
        yield page


def visit(page, path):
    page.goto(path.as_uri())


def assert_fits_and_passes_axe(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    result = Axe().run(
        page, options={"preload": False, "rules": {"target-size": {"enabled": True}}}
    )
    assert result.violations_count == 0, f"{page.url}: {result.generate_report()}"


def test_from_a_builds_index_to_the_downloads(page, tmp_path):
    dave(file="characters/dave.toml")
    assert run_apart("build").returncode == 0  # or its workers would hold the browser's pipes open
    visit(page, tmp_path / "build/index.html")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert_fits_and_passes_axe(page)
    page.locator("a[href$='rules/index.html']").first.click()
    page.get_by_text("Start reading").click()
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_have_text("Checks")
    page.locator("main").get_by_role("link", name="skill").first.click()
    assert page.url.endswith("characters.html#skills")
    links = page.locator(".downloads a").all()
    names = [link.get_attribute("download") for link in links]
    assert names == ["Hundred Lite.pdf", "Hundred Lite - blank-sheet.pdf"]
    for link in links:
        path = tmp_path / "build/hundred-lite/rules" / link.get_attribute("href")
        assert path.read_bytes()[:4] == b"%PDF"


def test_search_forgives(page, sites):
    visit(page, sites / "plain/book/index.html")
    meant = {
        "efforts": "effort", "NPCs": "NPC", "efort": "effort", "armor": "armour",
        "effort?": "effort", "epee": "Épée", "ferrym": "ferryman", "pencli": "pencil",
        "traveler": "traveller",
    }  # fmt: skip
    for typed, word in meant.items():
        page.fill("#search", typed)
        expect(page.locator("#results mark").first).to_have_text(word)
    page.fill("#search", "<img src=x>")
    expect(page.locator("#results")).to_have_text("Nothing found.")


def test_a_result_lands_on_its_passage(page, sites):
    page.set_viewport_size({"width": 360, "height": 400})
    visit(page, sites / "plain/book/index.html")
    page.fill("#search", "wades halved")
    expect(page.locator("#results a")).to_have_count(1)
    snippet = page.locator("#results span").inner_text()
    page.keyboard.press("Enter")
    expect(page.locator(":target mark")).to_have_text(["wades", "halved"])
    expect(page.locator(":target")).to_be_in_viewport()
    assert snippet[0] == snippet[-1] == "…"
    whole_words = page.locator(":target").inner_text().translate(dict.fromkeys(b".,:1", " "))
    assert set(snippet.translate(dict.fromkeys(map(ord, ".,:…"), " ")).split()) <= set(
        whole_words.split()
    )
    page.fill("#search", "ferryman")
    page.locator("#results a", has_text="ferryman").click()
    expect(page.locator("details mark")).to_be_in_viewport()


def test_a_random_table_rolls_by_its_dice(page, sites):
    visit(page, sites / "plain/book/the-crossing.html")
    shown = page.evaluate("""() => Array.from({ length: 36 }, (_, n) => {
        Math.random = () => (n + 0.5) / 36;
        document.querySelector(".roller button").click();
        return document.querySelector("output").textContent;
    })""")
    assert Counter(text.split()[1] for text in shown) == {"A": 6, "Eel": 20, "Glass": 9, "The": 1}
    assert shown[-1] == "12 The Mire Strider"
    expect(page.locator(".rolled")).to_contain_text(["The Mire Strider"])


def test_odds_follow_the_box(page, sites):
    visit(page, sites / "plain/game/odds.html")
    easy = page.locator(".answer").first.locator("b, dd")
    page.fill("[type=number]", "80")
    expect(easy).to_have_text(["95%", "16%", "79%", "4%", "1%"])
    page.locator("[rel=prev]").click()
    page.wait_for_url(lambda url: "odds" not in url)
    page.go_back()
    expect(page.locator("[type=number]")).to_have_value("80")
    expect(easy.first).to_have_text("95%")
    for refused in ("999", "4.5", ""):
        page.fill("[type=number]", refused)
        expect(page.get_by_role("alert")).to_have_text("Type a whole number from 0 to 150.")
        expect(easy.first).to_have_text("–")
    page.fill("[type=range]", "50")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(easy.first).to_have_text("74%")


def test_the_chosen_colours_are_set_before_the_page_is(hosted_page):
    page = hosted_page
    page.goto(f"{HOST}plain/book/index.html")
    page.click("#theme")
    page.add_init_script("""new MutationObserver(() => {
        if (document.body) window.first ??= document.documentElement.dataset.theme ?? "none";
    }).observe(document, { childList: true, subtree: true })""")
    page.get_by_text("Start reading").click()
    page.wait_for_url("**/before-you-set-out.html")
    assert page.evaluate("window.first") == "dark"


def test_by_touch(browser, sites):
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    visit(page, sites / "plain/book/index.html")
    expect(page.locator("#menu")).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    link = page.locator("#menu a", has_text="The crossing")
    assert link.bounding_box()["height"] >= 44
    link.tap()
    anchor = page.get_by_role("link", name="Link to Tolls")
    expect(anchor).not_to_have_css("opacity", "0")
    anchor.tap()
    expect(page.locator(":target")).to_have_text("Tolls")
    page.close()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_every_kind_of_page_fits_and_passes_axe(page, sites, theme, width, scheme):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    book = ["index", "before-you-set-out", "the-crossing", "the-mire-strider", "terms"]
    for name in [*(f"book/{name}" for name in book), "game/odds"]:
        visit(page, sites / theme / f"{name}.html")
        assert_fits_and_passes_axe(page)
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 60) == (scheme == "dark")
    assert page.evaluate("[...document.fonts].some((font) => font.status === 'loaded')")


WORDS = """# Harm

Lose hit points. See [[Wolves]], and re-roll a 1. Wolves bite wolves, and wolves howl.

## Wolves and wolves

An armourer sells a longbow to wolves.

# Wolves

They hunt.

```statblock
name: Armourer
hp: 3
```

[![The fens](map.png)](map.png)

Roll once for each column.

| d2 | Look | Mood |
|-|-|-|
| 1 | Tall | Sour |
| 2 | Wet | Lost |

"""
WORDS += "|Weapon" + "|Heading" * 12 + "|\n" + "|-" * 13 + "|\n|Sling" + "|1" * 12 + "|"


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    Image.new("RGB", (2000, 1000)).save(folder / "map.png")
    source = write(folder / "a-long-title-for-a-book.md", WORDS)
    run("booklet", source, "--no-pdf", "--draft", "--gm", "-o", folder / "site")
    return folder / "site"


def test_search_puts_a_title_first_and_joins_or_parts_words(page, words, sites):
    visit(page, words / "index.html")
    for typed, title in {"wolves": "Wolves", "armorer": "Armourer"}.items():
        page.fill("#search", typed)
        expect(page.locator("#results b").first).to_have_text(title)
    meant = {"hitpoints": ["hit", "points"], "reroll": ["re", "roll"], "long bow": ["longbow"]}
    for typed, marked in meant.items():
        page.fill("#search", typed)
        expect(page.locator("#results a").first.locator("mark")).to_have_text(marked)
    visit(page, sites / "plain/game/index.html")
    page.fill("#search", "odds")
    expect(page.locator("#results a[href^='odds.html']")).to_be_visible()


def test_search_remembers_its_words_after_back(page, words):
    visit(page, words / "index.html")
    page.fill("#search", "howl")
    page.locator("#results a").click()
    page.wait_for_url("**/harm.html*")
    page.go_back()
    expect(page.locator("#search")).to_have_value("howl")
    expect(page.locator("#results mark")).to_be_visible()


def test_a_table_rolls_once_for_each_column(page, words):
    visit(page, words / "wolves.html")
    page.evaluate("const rolls = [0.1, 0.9]; Math.random = () => rolls.shift() ?? 0; 0")
    page.click(".roller button")
    expect(page.locator("output span")).to_have_text(["1 Look: Tall", "2 Mood: Lost"])
    expect(page.locator(".rolled")).to_have_text(["Tall", "Lost"])


def test_on_a_phone_marks_fit_a_first_column_stays_and_a_picture_opens(page, words):
    page.set_viewport_size({"width": 320, "height": 700})
    visit(page, words / "wolves.html")
    assert_fits_and_passes_axe(page)
    for part in (".marks", "#theme", "#search"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.locator(".overflows").scroll_into_view_if_needed()
    page.evaluate("document.querySelector('.overflows').scrollLeft = 9999")
    expect(page.get_by_role("cell", name="Sling")).to_be_in_viewport(ratio=0.9)
    page.click("a.enlarges")
    page.click("dialog img")
    assert page.locator("dialog img").bounding_box()["width"] == 2000
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_folders_address_works_without_its_last_slash(browser):
    write("a.md", "# A\n\nOpen.")
    run("booklet", "a.md", "-o", "rules", "--no-pdf")

    def answer(route):  # as a host does that serves a folder's index with no redirect
        path = Path(urlsplit(route.request.url).path.strip("/"))
        path = path / "index.html" if path.is_dir() else path
        if path.is_file():
            route.fulfill(path=path)
        else:
            route.fulfill(status=404)

    with browser.new_page() as page:
        page.route("**/*", answer)  # so no request leaves the browser
        page.goto("http://site.invalid/rules", wait_until="commit")
        page.wait_for_url("http://site.invalid/rules/")
        page.click("a.first")
        expect(page.locator("main")).to_contain_text("Open.")
