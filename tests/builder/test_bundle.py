"""What a published builder's Python gets: all it needs, and nothing of the game master's."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import PROJECT, edit, run, write

from sheetgen.builder.server.campaign import Campaign
from sheetgen.builder.web.bundle import python_files
from sheetgen.builder.web.public_game import public_game
from sheetgen.builder.web.topics import rule_addresses
from sheetgen.problems import Place

# As in Pyodide, it has only the standard library and the bundle.
SESSION = """
import json, sys
sys.path.insert(0, "rules")
from sheetgen.builder.engine.published import start
answer, work = start("rules"), None
for screen, change in json.loads(sys.argv[1]):
    reply = json.loads(answer(json.dumps({"work": work, "screen": screen, "change": change})))
    assert "refusal" not in reply, reply["refusal"]
    work = reply["work"]
print(json.dumps(reply["view"], ensure_ascii=False))
"""


def published(key):
    campaign = Campaign(Path())
    game = campaign.game(key, Place(""))
    context = campaign.context(game)
    data = json.dumps(public_game(context, game).packed).encode()
    return {**python_files(context.language), "game.json": data}


def test_the_bundle_alone_can_make_play_and_send_a_character_in_the_tables_language():
    write("sheetgen.toml", 'language = "de"\n[labels]\n"Notes" = "Randnotizen"')
    for name, data in published("hundred-lite").items():
        write(Path("rules", name), data)
    found = {"do": "log", "event": "found", "values": {"value": "Seil"}}
    notes = {"do": "set_text", "key": "notes", "value": "Sehr **alt**"}
    changes = [{"do": "finish"}, notes, {"do": "send"}, {"do": "download"}, found]
    session = json.dumps([["-play", change] for change in changes])
    command = [sys.executable, "-I", "-S", "-X", "utf8", "-c", SESSION, session]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert not done.stderr
    assert all(word in done.stdout for word in ("Randnotizen", "Ausrüstung", '["alt"]', "Seil"))


def test_the_game_masters_text_and_foes_stay_out():
    run("fork", "open-d100", "own")
    file = "content/own/game.toml"
    hunter = '# MARKER\nhas.notes = "Lean. <span class=\'secret\'>MARKER</span>"\nabout = "Stalks'
    edit(file, 'about = "Stalks', hunter)
    edit(file, '"Axe" = { ', '"Axe" = { gm = "MARKER", ')
    more = (
        '[bestiary.MARKER]\nstr = 3\n[[reminders]]\non = "screen"\ntitle = "T"\ntext = "*MARKER*"\n'
    )
    write(file, Path(file).read_text("utf-8") + more)
    write("content/own/translations/de.toml", '"*MARKER*" = "MARKER"\n"Axe" = "Axt"')
    write("sheetgen.toml", 'language = "de"')
    files = published("own")
    assert b"Stalks" in files["game.json"] and b"Axt" in files["game.json"]
    assert b"MARKER" not in files["game.json"]


@pytest.mark.parametrize("folder", sorted(PROJECT.glob("content/*/")), ids=lambda path: path.name)
def test_every_bundled_game_can_be_read_without_them(folder):
    campaign = Campaign(Path())
    game = campaign.game(folder.name, Place(""))
    public = public_game(campaign.context(game), game).game
    assert public.all_ratings.keys() == game.all_ratings.keys() and not public.bestiary


def test_each_step_links_to_the_heading_that_explains_it():
    game = Campaign(Path()).game("open-d100", Place(""))
    headings = [
        ("Characters", "1"),
        ("Improving skills", "2"),
        ("Skills", "3"),
        ("2. Your careers", "4"),
    ]
    addresses = rule_addresses(game, headings)
    assert [addresses[key] for key in ("skills", "career", "passions")] == ["3", "4", "1"]
