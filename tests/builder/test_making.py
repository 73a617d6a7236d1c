"""Making a character, step by step."""

from random import Random

import pytest
from helpers import PROJECT, as_json, write

GAMES = sorted(path.parent.name for path in PROJECT.glob("content/*/game.toml"))
CHARACTERISTICS = [
    "Strength",
    "Constitution",
    "Size",
    "Dexterity",
    "Intelligence",
    "Power",
    "Charisma",
]


@pytest.fixture
def hunter(player_of):
    """A nomad hunter with 12 in everything, at the step for skills."""
    player = player_of("open-d100")
    for name in CHARACTERISTICS:
        player.type(name, 12)
    for step, option in (("Culture", "Nomadic"), ("Career", "Hunter")):
        player.go(step)
        player.press(option)
    player.go("Skills")
    return player


def downloaded(player):
    player.send({"do": "download"})
    file = player.answer["download"]
    return write(file["name"], file["text"])


def test_a_rating_shows_its_base_and_what_may_pay_for_it(hunter):
    lines = {name: hunter.find("listing", name) for name in ("Stealth", "Brawn")}
    assert lines["Stealth"]["note"] == "DEX + INT = 24"
    assert [tag["name"] for tag in lines["Stealth"]["tags"]] == ["Culture", "Career", "Bonus"]
    assert [tag["name"] for tag in lines["Brawn"]["tags"]] == ["Bonus"]


def test_a_plus_spends_points_until_the_rules_forbid_it_and_then_says_why(hunter):
    for _ in range(3):
        assert not hunter.press("Brawn +")
    assert hunter.number("Brawn") == "39"
    assert hunter.meters["Bonus points"] == "135 left"
    assert "15" in hunter.press("Brawn +")
    assert "15" in str(hunter.find("listing", "Brawn")["about"])
    hunter.press("1")
    hunter.press("Brawn −")
    hunter.press("10")
    hunter.press("Brawn +")  # only as far as it may
    assert hunter.number("Brawn") == "39"
    hunter.press("Brawn −")
    hunter.press("Brawn −")
    assert "skills" not in hunter.keys


def test_going_back_keeps_the_points_and_shows_what_is_now_wrong(hunter):
    hunter.type("Stealth", 24 + 60)
    hunter.go("Characteristics")
    hunter.type("Dexterity", 15)
    hunter.go("Skills")
    assert hunter.number("Stealth") == "87"
    for step, option in (("Culture", "Civilized"), ("Career", "Scholar")):
        hunter.go(step)
        hunter.press(option)
    assert {step["name"]: step.get("state") for step in hunter.view["steps"]}["Skills"] == "wrong"


def test_a_file_with_plain_totals_keeps_its_points_too(player_of):
    player = player_of("open-d100")
    text = (PROJECT / "characters/open-d100/hadda.toml").read_text("utf-8")
    player.send({"do": "open_text", "name": "hadda.toml", "value": f"# Her own\n{text}"})
    player.go("characteristics")
    player.type("Strength", 14)
    file = downloaded(player)
    assert file.read_text("utf-8").startswith("# Her own\n")
    assert as_json("check", file) == []
    assert as_json("show", file)["values"]["brawn"] == 64


def test_a_speciality_is_named_raised_and_removed(hunter):
    assert not hunter.submit("Add Lore", name="Herbs")
    hunter.press("Lore (Herbs) +")
    assert hunter.keys["skills"] == {"Lore (Herbs)": {"points": 5}}
    assert "already" in hunter.submit("Add Lore", name="herbs")
    hunter.press("Lore (Herbs) −")
    hunter.press("Remove Lore (Herbs)")
    assert "skills" not in hunter.keys


def test_rolls_are_assigned_by_swapping(player_of):
    player = player_of("hunters")
    player.press("Roll them all")
    before = dict(player.keys["stats"])
    assert before["str"] != before["cha"]
    player.submit("Swap them", one="Strength", other="Charm")
    assert player.keys["stats"] == {**before, "str": before["cha"], "cha": before["str"]}


def test_what_cannot_be_read_is_refused_and_changes_nothing(hunter):
    before = hunter.keys
    assert "whole number" in hunter.type("Stealth", "lots")
    hunter.go("Weapons")
    assert "Damage: write it like 1d" in hunter.submit("Add", name="Gaff", damage="quite a lot")
    assert hunter.keys == before


def test_a_thing_from_the_catalogue_can_be_changed_and_given_up(hunter):
    hunter.go("Armour")
    hunter.press("Mail")
    hunter.press("Head")
    assert hunter.keys["armor"] == [{"name": "Mail", "covers": ["head", "chest", "abdomen"]}]
    hunter.press("Mail")
    assert "armor" not in hunter.keys


def test_two_quick_taps_add_or_remove_only_one_thing(hunter):
    hunter.go("Weapons")
    for label, left in (("Axe", ["Axe"]), ("Bow", ["Axe", "Bow"]), ("Remove Axe", ["Bow"])):
        change = hunter.find("button", label)["change"]
        hunter.send(change)
        hunter.send(change)
        assert hunter.keys["weapons"] == left


def test_a_pick_too_many_is_refused(player_of):
    player = player_of("hundred-lite")
    player.go("Talents")
    for name in ("Knives", "Fists"):
        assert not player.submit("Add", under="Combat", name=name)
    assert player.submit("Add", under="Combat", name="Chairs")
    assert player.keys["talents"] == ["Combat (Knives)", "Combat (Fists)"]


def test_an_archetypes_choices_are_taken_and_named(player_of):
    player = player_of("open-horror")
    player.go("Archetype")
    player.press("Author / Blogger")
    player.go("Skills")
    player.submit("Add Art (…) 50", name="Essays")
    player.submit("Add Law (…) 40", name="Libel")
    for label in ("History 50", "Occult 50", "Anthropology 40"):
        assert not player.press(label)
    assert "Give one up" in player.press("Archeology 40")
    assert player.meters == {"Bonus Picks": "10 left"}
    player.press("History +")
    assert (player.number("History"), player.meters) == ("70", {"Bonus Picks": "9 left"})


def test_finishing_keeps_what_was_chosen(hunter):
    hunter.type("Stealth", 70)
    hunter.press("Finish it for me")
    assert "ready to play" in hunter.view["blocks"][0]["text"]
    shown = as_json("show", downloaded(hunter))["values"]
    assert (hunter.keys["career"], shown["str"]) == ("Hunter", 12)
    assert shown["stealth"] >= 70


def test_choosing_one_step_leaves_the_later_ones(hunter):
    hunter.press("Choose for me")
    assert set(hunter.meters.values()) == {"All spent"}
    assert not {"name", "weapons", "gear"} & hunter.keys.keys()
    assert hunter.press("Choose for me") == "This step is done."


def test_choosing_one_step_also_does_only_those_that_it_rests_on(player_of):
    player = player_of("open-horror")
    player.go("Means, bonds and communities")
    player.press("Choose for me")
    assert {"archetype", "statistics", "bonds"} <= player.keys.keys()
    assert "skills" not in player.keys


@pytest.mark.parametrize("key", GAMES)
def test_no_buttons_in_any_order_lead_to_a_character_that_cannot_be_finished(player_of, key):
    player, random = player_of(key), Random(key)
    for step in player.view["steps"][:-1]:
        player.go(step["id"])
        for _ in range(2):
            buttons = player.all("button", player.view["blocks"])
            submits = [form["submit"] for form in player.all("entryform")]
            usable = [b for b in buttons if not (b.get("off") or b.get("command") or b in submits)]
            # Dropping a pick that another requires is allowed, and is then the player's to mend.
            changes = [b["change"] for b in usable if b["change"]["do"] != "drop"]
            player.send(random.choice(changes or [None]))
    assert not player.send({"do": "finish"})
    assert as_json("check", downloaded(player)) == []
    player.go("-play")
    assert player.all("listing")


def test_a_swap_leaves_a_shift_where_it_is(player_of):
    player = player_of("open-horror")
    player.press("Very Harsh")  # which adds one to STR
    player.go("Statistics")
    player.type("Strength", 11)
    player.type("Power", 15)
    player.submit("Swap them", one="Strength", other="Power")
    assert (player.number("Strength"), player.number("Power")) == ("16", "10")


def test_a_number_that_no_budget_can_pay_for_is_pointed_out_on_its_line(hunter):
    hunter.type("Brawn", 70)
    assert hunter.find("listing", "Brawn")["warning"] == "Brawn: At most 39."
