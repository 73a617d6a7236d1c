"""Times the character builder in Chromium, for Open d100. docs/speed.md has the figures."""

import argparse
import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bench_timing import SHEETGEN, Timing, compare, floor, ours, show
from playwright.sync_api import Browser, Page, sync_playwright

from sheetgen.builder.web import runtime

GAME = "open-d100"
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync"""
SKILLS = ("Athletics", "Endurance", "Locale", "Perception", "Ride", "Stealth")  # a hunter's

# Each gives its time in milliseconds.
UNTIL = """(selector) => new Promise((resolve, reject) => {
  setTimeout(reject, 60_000, `The page never had ${selector}`);
  const isThere = () => document.querySelector(selector);
  const look = () => (isThere() ? resolve(performance.now()) : setTimeout(look, 4));
  look();
})"""
TAP = """(name) => new Promise((resolve, reject) => {
  setTimeout(reject, 10_000, `${name} was never raised`);
  const start = performance.now();
  document.querySelector(`[aria-label="${name} +"]`).click();
  const end = () => resolve(performance.now() - start);
  const painted = () => requestAnimationFrame(() => setTimeout(end));
  new MutationObserver(painted).observe(document.documentElement, { attributes: true });
})"""
# Pyodide alone, in a worker as the builder has it.
BARE_PAGE = """<script>new Worker("bare.js", { type: "module" }).onmessage =
  () => { document.documentElement.dataset.ready = ""; };</script>"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./pyodide.mjs";
const lockFileContents = {{ info: {{ abi_version: "{runtime.ABI}" }}, packages: {{}} }};
await loadPyodide({{ lockFileContents, packageBaseUrl: "./" }});
postMessage("ready");"""


class QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *_details: object) -> None:
        """Print nothing for a request."""


@contextmanager
def fresh_page(browser: Browser) -> Iterator[Page]:
    """Give a page with nothing cached or stored."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    yield context.new_page()
    context.close()


@contextmanager
def editing() -> Iterator[str]:
    """Run `sheetgen edit`, and give the address that it prints."""
    command = [*SHEETGEN, "edit", GAME, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


@contextmanager
def hosting() -> Iterator[str]:
    """Publish the builder with bare Pyodide beside it, and give the address of their folder."""
    ours(f"booklet {GAME} --builder --no-pdf -o site")()
    for name, data in runtime.runtime_files().items():
        Path("site", name).write_bytes(data)
    Path("site/bare.html").write_text(BARE_PAGE)
    Path("site/bare.js").write_text(BARE_WORKER)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHost, directory="site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def edit_until_usable(browser: Browser) -> Timing:
    """Time `edit` from the command until its page has had its first answer."""
    with fresh_page(browser) as page:
        start = time.perf_counter()
        with editing() as address:
            page.goto(address, wait_until="commit")
            page.evaluate(UNTIL, "[data-ready]")
            return Timing(time.perf_counter() - start)


def first_visit(browser: Browser, address: str, selector: str = "[data-ready]") -> Timing:
    """Time a page until it has what a selector finds."""
    with fresh_page(browser) as page:
        page.goto(address, wait_until="commit")
        return Timing(page.evaluate(UNTIL, selector) / 1_000)


def show_taps(name: str, browser: Browser, address: str) -> None:
    """Print how long a + takes to show its numbers, as a nomad hunter spends 180 points."""
    with fresh_page(browser) as page:
        page.goto(address)
        for label in ("Roll them all", "Next: Culture", "Nomadic", "Next: Career", "Hunter"):
            page.get_by_text(label, exact=True).first.click()
        page.locator("#steps").get_by_text("Skills", exact=True).click()
        page.get_by_label("Athletics +").wait_for()
        page.wait_for_selector("html:not([data-busy])")
        times = [page.evaluate(TAP, skill) for skill in SKILLS * 6]
    print(f"{name:22}{statistics.median(times):7.0f} ms, and at most {max(times):.0f}", flush=True)


def show_size() -> None:
    """Print the size of all that the builder may load, as a web host would compress it."""
    files = [Path("site/builder.html"), *Path("site/builder").rglob("*.*")]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"{'builder-size':22}{size / 1e6:7.2f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each row that takes a median")
    runs, chromium = parser.parse_args().runs, shutil.which("chromium")
    if not chromium:
        sys.exit("The builder's rows need Chromium.")
    with tempfile.TemporaryDirectory() as folder, chdir(folder), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE.split())
        show("edit", compare(partial(edit_until_usable, browser), floor, runs), "floors")
        with editing() as address:
            show_taps("edit-tap", browser, address)
        with hosting() as site:
            bare = partial(first_visit, browser, f"{site}bare.html")
            usable = partial(first_visit, browser, f"{site}builder.html")
            show("builder-drawn", compare(partial(usable, ".spinner"), bare, runs), "× Pyodide")
            show("builder-usable", compare(usable, bare, runs), "× Pyodide")
            show_taps("builder-tap", browser, f"{site}builder.html")
            show_size()


if __name__ == "__main__":
    main()
