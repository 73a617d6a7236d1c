"""The rules run in a browser, where no compiled package can be imported."""

import subprocess
import sys

from helpers import GAMES

SCRIPT = """
import importlib.machinery, importlib.metadata, sys
from random import Random

# tomli and MarkupSafe are compiled only for speed, and their sources stand beside that.
SUFFIXES = tuple(importlib.machinery.EXTENSION_SUFFIXES)
COMPILED = {
    file.parts[0].partition(".")[0]
    for package in importlib.metadata.distributions()
    for file in package.files or ()
    if file.name.endswith(SUFFIXES) and package.name.lower() not in ("tomli", "markupsafe")
}
assert {"lxml", "nh3", "PIL", "chardet"} <= COMPILED


class Refusing:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] in COMPILED:
            raise SystemExit(f"The rules imported {name}.")


sys.meta_path.insert(0, Refusing())

from sheetgen.describe import summary
from sheetgen.load.entries.checking import check_character
from sheetgen.load.naming import game_named
from sheetgen.load.new.character_text import character_text
from sheetgen.load.new.starters import ready_made
from sheetgen.queries.show import file_json

for name in sys.argv[1:]:
    game = game_named(name)
    assert summary.creation_rules(game)
    keys, _ = next(ready_made(game, Random(1)))
    checked = check_character(game, character_text(game, {"game": name} | keys))
    assert not checked.problems, checked.problems
    print(file_json([checked.stats])["game"])
"""


def test_reading_checking_describing_and_making_need_nothing_compiled():
    command = [sys.executable, "-c", SCRIPT, *GAMES]
    result = subprocess.run(command, capture_output=True, text=True, timeout=100)
    assert result.stdout.split() == GAMES, result.stderr
