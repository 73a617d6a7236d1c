"""The site and the build's index, in Chromium, straight from the disk."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import CASES, dave, program, run
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture(scope="module")
def build(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a campaign")
    dave(file=folder / "characters/dave.toml")
    run("build", folder)
    run("booklet", CASES / "book", "-o", folder / "build/book")
    return folder / "build"


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield page
    page.close()
    assert faults == []


def test_navigation_and_downloads(page, build):
    page.goto((build / "index.html").as_uri())
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    page.get_by_text("Read the rules as a web site").click()
    page.get_by_text("Start reading").click()
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_have_text("Checks")
    page.locator("main").get_by_role("link", name="skill").first.click()
    assert page.url.endswith("characters.html#skills")
    for link in page.locator(".downloads a").all():
        assert (build / "hundred-lite/rules" / link.get_attribute("href")).read_bytes()[
            :4
        ] == b"%PDF"


def test_search(page, build):
    page.goto((build / "book/index.html").as_uri())
    page.fill("#search", "secondCELL")
    page.locator("#results a").click()
    expect(page.locator(":target")).to_have_text("Example")
    page.fill("#search", "epee")
    expect(page.locator("#results a").first).to_contain_text("Épée")
    page.fill("#search", "<img src=x>")
    expect(page.locator("#results")).to_have_text("Nothing found.")


def test_odds(page, build):
    page.goto((build / "hundred-lite/rules/odds.html").as_uri())
    page.fill("[type=number]", "80")
    expect(page.locator(".answer tbody tr").first.locator("td")).to_have_text(
        ["95%", "16%", "79%", "4%", "1%"]
    )


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_every_page_fits_and_passes_axe(page, build, width, scheme):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    for path in build.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        result = Axe().run(page, options={"preload": False})
        assert result.violations_count == 0, f"{path}: {result.generate_report()}"
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 60) == (scheme == "dark")
