"""Whatever is wrong with a game or a character, the result is a located error and no traceback."""

import copy
import os
import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from helpers import PROJECT

from sheetgen.character.creation import broken_rules
from sheetgen.character.examples import failed_examples
from sheetgen.character.pools import after_rest, after_setting
from sheetgen.character.progress import Progress
from sheetgen.character.stats import work_out
from sheetgen.formats.nodes import node_of
from sheetgen.load.character.reader import read_keys_of
from sheetgen.load.character.schema import schema
from sheetgen.load.game.games import game_from_node
from sheetgen.problems import Failure, Place, has_errors

CHANGES = int(os.environ.get("FUZZED_CHANGES", 8))  # to each game; use hundreds after a change
JUNK = [
    *("", "x", "…", "1 // 0", "'a'", "1d6", "-1d4", "1 / 3", "skills", "climb", "pow", "full"),
    *("Language (…)", "Language (Urdu)", "count(pow)", "sum(skills) * gear", "traits.cost", "gear"),
    *(0, -3, 1, 2.5, 500, True, [], [[]], [{}], ["climb", "climb"], {}, {"x": 1}, {"climb": "x"}),
]
SALTMARSH = """trade = "Fowler"
quarry = "Ducks"
quirks = ["Webbed Toes"]
armour = [{ name = "Boiled leather", stowed = true }]
weapons = ["Gaff"]
characteristics = { str = 9, con = 9, dex = 12, int = 10 }
skills = { boating = 45, swim = { points = 15 }, "Lore (Eels)" = 15 }
current = { hit_points = 3, chill = { damp = 1 }, locations = { head = 1 } }
exceptions = [{ rating = "swim", reason = "Gills" }]
advances = [{ experience = 2 }, { skill = "Brawl", gain = 2 }, { found = "Oar" }, { lost = "Oar" }]
"""


def toml_in(*pages):
    texts = ((PROJECT / "docs" / f"{page}.md").read_text("utf-8") for page in pages)
    return [block for text in texts for block in re.findall(r"(?s)```toml\n(.*?)```", text)]


def examples():
    """Yield each game in the docs, with a character for it."""
    start, *blocks = toml_in("games/recipes")
    for rules, characters in zip(blocks[::2], blocks[1::2], strict=True):
        yield f"{start}\n{rules}", characters.split("\n\n")[0]
    pages = (f"games/{page}" for page in ("ratings", "creation", "things", "rolls", "play"))
    yield from [("\n".join(toml_in("games", *pages)), SALTMARSH)] * 6


def places_in(value):
    """Yield every table or list within a value, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def spoil(keys, random):
    """Remove, rename or replace one value, and return what was done."""
    holder, key = random.choice(list(places_in(keys)))
    junk, how = copy.deepcopy(random.choice(JUNK)), random.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.3 and isinstance(holder, dict):
        holder[str(junk)] = holder.pop(key)
    else:
        holder[key] = junk
    return key, junk, how


def use(game_keys, character_keys):
    """Do all that the rules can do with a game and a character."""
    game = game_from_node(node_of(game_keys, "", Place("game.toml")), "fuzzed", Path())
    failed_examples(game)
    schema(game)
    character, report = read_keys_of(game, {"name": "A"} | character_keys)
    broken_rules(game, character)
    if has_errors(report):
        return
    stats = work_out(game, character)
    assert stats.accounts is not None
    after_rest(stats, Random(0))
    for key in stats.pools:
        after_setting(stats, key, 0)
    progress = Progress(game, character)
    assert progress.budgets is not None and progress.choices is not None
    for key in progress.values.slots:
        progress.rating(key)
    progress.completion()


@pytest.mark.parametrize("spoilt", ["game", "character"])
def test_one_wrong_value(spoilt):
    random, failures = Random(int(os.environ.get("FUZZING_SEED", 0))), 0
    for game_text, character_text in examples():
        sound = {"game": tomllib.loads(game_text), "character": tomllib.loads(character_text)}
        for _ in range(CHANGES if spoilt == "game" else CHANGES // 2):
            keys = copy.deepcopy(sound)
            change = spoil(keys[spoilt], random)
            try:
                use(keys["game"], keys["character"])
            except Failure as failure:
                failures += 1
                assert failure.problems, change
    assert failures or spoilt == "character"
