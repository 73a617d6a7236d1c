"""What reading a game adds to its game.toml: translations, secrets, warnings and the bestiary."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import PROJECT, write

from sheetgen.game_words import shared_words
from sheetgen.load.character.reader import read_keys_of
from sheetgen.load.character_files import read_character_file
from sheetgen.load.game.games import own_words, read_game
from sheetgen.load.game.translations import table_language
from sheetgen.problems import Failure

START = """format = 1
name = "Fen"
ratings.skills = { base = 10, list = { boating = {}, lore = { specialised = true } } }
checks.roll = { dice = "d6", outcomes = [{ name = "y", when = "roll < 4", succeeds = true }, "n"] }
"""


def fen(more=""):
    return read_game(write("content/fen/game.toml", START + more).parent)


def test_a_translation_is_under_the_campaigns_labels_and_over_our_shared_words():
    write("content/fen/translations/de.toml", 'Boating = "Rudern"\nLore = "Kunde"')
    write("sheetgen.toml", 'labels = { Lore = "Wissen" }')
    assert fen().all_ratings["boating"].name == "Boating"
    with table_language("de-AT"):
        game = fen()
    assert [rating.name for rating in game.all_ratings.values()] == ["Rudern", "Wissen"]
    assert game.ratings["skills"].name == shared_words("de").get("Skills", "Skills")
    character, report = read_keys_of(
        game, {"name": "A", "skills": {"boating": 20, "Lore (Eels)": 15}}
    )
    assert not report and character.ratings["lore_eels"].name == "Wissen (Eels)"


LOG = """
[[advances]]
spell = "Heal"
[[advances]]
passion = "Fear (Eels)"
gain = 40
[[advances]]
found = "Dagger"
[[advances]]
lost = "Dagger"
"""


@pytest.mark.parametrize("key", ["open-d100", "open-horror", "hunters", "hundred-lite", "mayhem"])
def test_files_in_the_games_own_words_mean_the_same_in_any_language(key):
    folder = shutil.copytree(PROJECT / "content" / key, Path("content", key))
    paths = sorted(shutil.copytree(PROJECT / "characters" / key, Path("characters")).glob("*.toml"))
    if key == "open-d100":
        paths.append(write("characters/log.toml", Path("characters/pell.toml").read_text() + LOG))
    words = {" ".join(word.split()) for word in own_words(read_game(folder))}
    lines = (f"{json.dumps(word)} = {json.dumps('Zz' + word)}" for word in words)
    write(folder / "translations/eo.toml", "\n".join(lines))

    def numbers():
        for file in map(read_character_file, paths):
            yield len(file.problems)
            for stats in file.sheets:
                yield {k: n.value for k, n in stats.lines.items() if isinstance(n.value, int)}
                yield {k: pool.left for k, pool in stats.pools.items()}

    with table_language("eo"):
        assert read_game(folder).name.startswith("Zz")
        translated = list(numbers())
    assert translated == list(numbers())


def test_a_base_for_every_speciality_is_pointed_out():
    [warning] = fen("packages.job.options.sage.base.lore = 50").warnings
    assert warning.place.line == 5 and 'write "Lore (…)"' in warning.message


def test_the_game_masters_text_is_set_apart_and_goes_with_the_character():
    game = fen("""reminders = [{ title = "Fog", text = "Hides.\\n\\n::: gm\\nHUSH 1\\n:::" }]
fields.finds.columns.worth = "text"
catalogue.finds.Bell = { worth = "Some", gm = "HUSH 2" }
packages.job = { default = "sage", options.sage.has = { finds = "Bell", gm = "HUSH 3" } }
""")
    [reminder] = game.reminders
    assert "HUSH" not in reminder.text.text and reminder.secrets[0].label == "Fog"
    character, _ = read_keys_of(game, {"name": "A"})
    assert {secret.text.text for secret in character.secrets} == {"HUSH 2", "HUSH 3"}


def test_the_bestiary_is_named_by_its_keys():
    assert fen('bestiary."Bog Hag".boating = 40').bestiary["Bog Hag"].plain() == {
        "name": "Bog Hag",
        "boating": 40,
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('credit = "::: gm\\nHUSH\\n:::"', "can't hold a secret"),
        ('budgets.b = { points = 1, on = "skills", buys = 0 }', "Make buys 1 or more"),
        ('budgets.b = { points = 1, on = "skills", buys.boting = 5 }', "Did you mean boating?"),
        ('packages.p.options.o.base."Boating (…)" = 40', "has no specialities"),
        ('packages.p.options.o.raises."Lore (…)" = 40', "goes in `base`"),
        ("packages.p.options.o.choices = { choose = 2, base.lore = 40 }", "add repeats = true"),
        ('packages.p.options.o.shifts.boating = "lore"', "unknown name lore"),
        ('pools.boating.marks = ["braking"]', "not a rating or derived value"),
        ('fight.initiative = "boting"', "Did you mean boating?"),
        ('screen = ["rol"]', "Did you mean roll?"),
        ('tables.t = { columns = ["A", "B"], rows = [["a"]] }', "has 1 cell"),
        ('improvement = { of = "skills", when = "roll > 1", gain = 1 }', "needs dice"),
        ("experience.picks.spells = 1", "one of the game's picks"),
        ("bestiary.Hag = 3", "must be a table"),
    ],
)
def test_a_mistake_is_located(line, words):
    with pytest.raises(Failure) as failure:
        fen(line)
    [problem] = failure.value.problems
    assert Path(problem.place.file).name == "game.toml" and problem.place.line == 5
    assert words in problem.message
