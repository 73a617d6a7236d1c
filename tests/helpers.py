import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from sheetgen.cli import cli
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import read_game

PROJECT = Path(__file__).parent.parent
CASES = PROJECT / "tests" / "cases"
DAVE = (CASES / "legal" / "dave.toml").read_text("utf-8")
NPCS = (CASES / "legal" / "npcs.toml").read_text("utf-8")
GAMES = sorted(path.parent.name for path in PROJECT.glob("content/*/game.toml"))
MM = 72 / 25.4


def run(*args, status=0):
    """In this process, so that a traceback fails the test."""
    result = CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def run_apart(*args, before="pass", env=None):
    """In a process of its own, after a line of Python."""
    script = f"{before}\nfrom sheetgen.__main__ import main\nif __name__ == '__main__': main()"
    write("launch.py", script)
    command = [sys.executable, "launch.py", *map(str, args)]
    result = subprocess.run(
        command,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | (env or {}),
        timeout=100,
    )
    assert "Traceback" not in result.stderr
    return result


def as_json(*args, status=0):
    return json.loads(run(*args, "--json", status=status).stdout)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    return write(name, text.replace(old, new, 1))


def dave(*extra, name="Dave", file="dave.toml"):
    """With more top-level lines, which replace any of the same key."""
    keys = [line.partition(" =")[0] for line in extra]
    head, tables = DAVE.split("\n[", 1)
    kept = [line for line in head.splitlines() if line.partition(" =")[0] not in keys]
    head = "\n".join([*kept, *extra]).replace('"Dave"', json.dumps(name, ensure_ascii=False))
    return write(file, f"{head}\n\n[{tables}")


def problems(path):
    return [(p["line"], p["message"]) for p in as_json("check", path, status=None)]


def only_problem(path):
    [problem] = problems(path)
    return problem


def game(key):
    return read_game(PROJECT / "content" / key)


def legal_sheets(path):
    file = read_character_file(Path(path))
    file.problems.stop_on_errors()
    return file.sheets


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def pages(path):
    return pdfplumber.open(path).pages


def texts(path):
    """Each page's words, in the order that they were drawn."""
    return [
        " ".join(word["text"] for word in page.extract_words(use_text_flow=True, x_tolerance=1.2))
        for page in pages(path)
    ]


def text(path):
    return re.sub(r"‐ ", "", " ".join(texts(path)))


def proof(path, smallest):
    """No type is too small, near the edge, or printed over other type."""
    for page in pages(path):
        letters, cells = [c for c in page.chars if c["text"].strip()], defaultdict(list)
        assert letters
        for letter in letters:
            where = f"{letter['text']!r} on page {page.page_number}"
            assert not letter["upright"] or letter["size"] >= smallest - 0.05, where
            edges = (
                letter["x0"],
                letter["top"],
                page.width - letter["x1"],
                page.height - letter["bottom"],
            )
            assert min(edges) > 5 * MM, where
            x, y = (letter["x0"] + letter["x1"]) / 2, (letter["top"] + letter["bottom"]) / 2
            for other in cells[x // 20, y // 20] if letter["upright"] else []:
                across = min(letter["x1"], other["x1"]) - max(letter["x0"], other["x0"])
                down = min(letter["bottom"], other["bottom"]) - max(letter["top"], other["top"])
                wide, high = (
                    max(letter["width"], other["width"]),
                    max(letter["height"], other["height"]),
                )
                assert across < 0.6 * wide or down < 0.5 * high, where
            cells[x // 20, y // 20].append(letter)


def size_in_mm(page):
    return round(page.width / MM, 1), round(page.height / MM, 1)


def looks_like(path, name, page=0):
    """A page is like its small picture in tests/pictures/, but for the edges of letters.

    After a change that is meant, run the test with REDRAW=1, and look at the new picture.
    """
    drawn = pypdfium2.PdfDocument(Path(path).read_bytes())[page].render(scale=1.5).to_pil()
    drawn.thumbnail((240, 240), Image.Resampling.BOX)
    drawn, reference = drawn.convert("L"), PROJECT / "tests" / "pictures" / f"{name}.png"
    if os.environ.get("REDRAW"):
        reference.parent.mkdir(exist_ok=True)
        drawn.save(reference, optimize=True)
    wanted = Image.open(reference)
    assert drawn.size == wanted.size
    changed = sum(ImageChops.difference(drawn, wanted).histogram()[40:])
    assert changed < drawn.width * drawn.height / 500, f"{name} looks different"
