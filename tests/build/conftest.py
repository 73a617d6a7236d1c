"""A small campaign, and a press that makes no real PDFs: most of a build's logic needs none."""

from pathlib import Path

import pytest
from helpers import run, write

from sheetgen.problems import Report
from sheetgen.render.pages import Made

TINY = """format = 1
name = "Tiny"
ratings.stats = { list = ["grit"], max = 9 }
checks.test.dice = "d10"
checks.test.outcomes = [{ name = "yes", when = "roll <= target", succeeds = true }, "no"]
"""


class Campaign:
    def __init__(self):
        write("content/tiny/game.toml", TINY)
        write("content/tiny/rules/one.md", "# One\n\nRoll low.")
        self.person("ann")
        self.person("bob")

    def person(self, stem, more="", grit=5):
        text = f'game = "tiny"\nname = "{stem}"\nstats.grit = {grit}\n{more}'
        return write(f"characters/{stem}.toml", text)

    def build(self, *args, status=0):
        """What it says that it printed, by paths from build/ or from the game's folder."""
        self.result = run("build", *args, status=status)
        lines = (line for line in self.result.stdout.splitlines() if line.startswith("build/"))
        return {line.removeprefix("build/").removeprefix("tiny/") for line in lines}


@pytest.fixture(autouse=True)
def on_one_core(monkeypatch):
    monkeypatch.setattr("sheetgen.render.workers._MOST_WORKERS", 1)


@pytest.fixture
def fake_press(monkeypatch):
    """Each file holds the names and numbers of the people in it, and the paper."""

    def files(job):
        people = [each for some in job.arguments if isinstance(some, list) for each in some]
        people = [each for each in people if hasattr(each, "lines")]
        said = [(s.character.name, [line.value for line in s.lines.values()]) for s in people]
        return Made({job.output: f"{said} {job.settings.paper}".encode()}, Report())

    monkeypatch.setattr("sheetgen.build.jobs._files", files)
    monkeypatch.setattr("sheetgen.render.previews.first_page", lambda pdf: b"picture of " + pdf)


@pytest.fixture
def unbuilt(in_an_empty_folder):
    return Campaign()


@pytest.fixture
def campaign(unbuilt, fake_press):
    unbuilt.everything = unbuilt.build()
    assert Path("build/index.html").is_file()
    return unbuilt
