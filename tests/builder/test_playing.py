"""A finished character: its sheet in play, and the links that carry it."""

import json
from pathlib import Path

import pytest
from helpers import PROJECT, as_json, edit, run, write

from sheetgen.formats.links import Link, read_link, write_link

HADDA = (PROJECT / "characters/open-d100/hadda.toml").read_text("utf-8")


@pytest.fixture
def hadda(player_of):
    player = player_of("open-d100")
    player.screen = ""
    assert not player.send({"do": "open_text", "name": "hadda.toml", "value": HADDA})
    return player


def test_a_finished_character_opens_in_play_with_its_targets(hadda):
    assert hadda.screen == "-play"
    assert hadda.find("listing", "Endurance")["figure"] == "73"
    hadda.press("Hard")
    assert hadda.find("listing", "Endurance")["figure"] == "49"


def test_wounds_and_ticks_are_marked_within_their_limits(hadda):
    hadda.type("Head", -99)
    assert hadda.press("Head −")
    hadda.press("Tired")
    hadda.type("Left Leg", "")
    assert hadda.keys["current"]["locations"] == {"head": -6}
    assert hadda.keys["current"]["fatigue"] == {"winded": 1, "tired": 1}
    assert hadda.view["status"] == "3 changes to send"


def test_a_run_of_taps_is_one_loss_of_sanity(player_of):
    player = player_of("open-horror")
    player.send({"do": "rate", "rating": "pow", "value": "10"})
    player.press("Finish it for me")
    player.go("-play")
    player.type("Sanity", 41)
    for _ in range(4):
        player.press("Sanity −")
    assert player.keys["current"] == {"sanity": 37, "breaking_point": 27}


def test_the_improvement_roll_logs_its_gains_and_clears_the_ticks(hadda):
    hadda.press("Evade: marked")
    hadda.press("Brawn: marked")
    assert "2" in hadda.submit("Roll to improve", rolls="99")
    assert not hadda.submit("Roll to improve", rolls="1, 1")
    assert [advance["gain"] for advance in hadda.keys["advances"][-2:]] == [1, 1]
    assert not hadda.find("button", "Evade: marked")["pressed"]
    assert hadda.find("listing", "Evade")["figure"] == "44"


def test_each_link_that_is_imported_brings_what_changed_since_the_last(hadda):
    file = write("characters/hadda.toml", f'gm = "A deserter"\n{HADDA}')
    hadda.press("Head −")
    run("import", hadda.link)
    edit(file, "Twenty years", "Thirty years")
    hadda.press("Head −")
    assert hadda.link  # which is never imported
    hadda.submit("Log: Found", value="Dagger")
    run("import", hadda.link)
    text = file.read_text("utf-8")
    assert all(kept in text for kept in ("A deserter", "Thirty years", "head = 4", "Dagger"))
    assert as_json("check", file) == []
    assert list(Path("characters").iterdir()) == [file]


def test_no_secret_in_an_opened_file_reaches_the_screen_or_a_link(player_of):
    player = player_of("open-d100")
    secrets = '# MARKER\ngm = "MARKER"\nnotes = "Tall.\\n\\n::: gm\\nMARKER\\n:::"\n'
    player.send({"do": "open_text", "name": "hadda.toml", "value": secrets + HADDA})
    assert "MARKER" not in json.dumps([player.view, read_link(player.link)])
    player.send({"do": "download"})
    assert player.answer["download"]["text"] == secrets + HADDA


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"game": "hunters", "name": "Ada"}, "another game"),
        ({"name": ["Ada"]}, "not a character"),
        ({"name": "Ada", "skills": 5}, "skills"),
        ({"name": "Ada", "career": {"a": [1]}}, "career"),
        ({"name": "Ada", "npc": [{"name": "Wolf"}]}, "npc"),
    ],
)
def test_a_link_to_no_character_of_this_game_is_refused(player_of, keys, cause):
    player = player_of("open-d100")
    assert cause in player.send({"do": "open_link", "value": write_link(Link(keys))})
    assert player.keys == {"game": "open-d100"}


def test_a_link_cannot_name_a_file_as_its_portrait(player_of):
    player = player_of("open-d100")
    player.send({"do": "open_link", "value": write_link(Link({"Portrait": "../secret.png"}))})
    assert player.keys == {"game": "open-d100"}


def test_armour_that_is_stowed_stops_counting(hadda):
    assert "Armour: 6" in hadda.find("listing", "Head")["note"]
    hadda.press("Mail")
    assert "Armour: 6" not in hadda.find("listing", "Head")["note"]


def test_undo_keeps_the_record_of_what_was_sent(hadda):
    before = hadda.work
    hadda.press("Head −")
    assert hadda.link
    hadda.send({"do": "undo", "value": before})
    assert (hadda.keys, hadda.view["status"]) == (before["keys"], "1 change to send")


def test_a_link_from_the_game_master_updates_the_character_that_the_browser_has(hadda, player_of):
    sent = read_link(hadda.link).keys
    hadda.press("Head −")

    def opening(**changes):
        player = player_of("open-d100")
        link = write_link(Link({**sent, **changes}))
        player.send({"do": "open_link", "value": link, "others": {"hers": hadda.work}})
        return player

    merged = opening(gear=["A new mule"])
    assert merged.answer["same_as"] == "hers" and merged.keys["gear"] == ["A new mule"]
    assert merged.keys["current"]["locations"]["head"] == 5
    clash = opening(current={**sent["current"], "locations": {"head": 1}})
    assert "same_as" not in clash.answer and "both are kept" in clash.answer["said"][0]


def test_improvement_needs_the_experience_that_it_costs(hadda):
    hadda.submit("Log: Experience rolls", value="1")
    hadda.press("Evade: marked")
    hadda.press("Brawn: marked")
    assert hadda.submit("Roll to improve") == "That costs too much. Experience rolls: 1 left"
