"""Files that could tempt the rules into a wrong number, or into advice that leads nowhere."""

import shutil

import pytest
from helpers import CASES, as_json, edit, only_problem, problems, write

from sheetgen.load.character_files import read_character_file


@pytest.fixture(autouse=True)
def cases(in_an_empty_folder):
    shutil.copytree(CASES / "rules", ".", dirs_exist_ok=True)


def stats_of(name):
    [stats] = read_character_file(edit(name, "", "")).sheets
    return stats


def test_a_loss_stops_at_zero_and_a_later_gain_starts_from_there():
    lines = stats_of("drain.toml").lines
    assert (lines["str"].value, lines["con"].value, lines["swim"].value) == (0, 0, 0)
    assert lines["str"].working.endswith("but a loss stops at 0")
    edit("drain.toml", "gain = -7", 'gain = -7\n[[advances]]\nrating = "STR"\ngain = 2')
    assert stats_of("drain.toml").lines["str"].value == 2


def test_a_location_that_has_shrunk_holds_no_more_than_its_full_value():
    stats = stats_of("shrunk.toml")
    chest, arm = stats.pools["locations.chest"], stats.pools["locations.left_arm"]
    assert (chest.left, chest.full, arm.left) == (6, 6, -2)
    assert stats.character.current["locations.chest"] == 6
    assert "Chest is now 7, above its full 6" in problems("shrunk.toml")[1][1]


def test_a_speciality_that_only_advances_name_is_new_or_renamed():
    language, style = (message for _, message in problems("renamed.toml"))
    assert "add new = true" in language and 'write "Language (Marchspeak)"' in language
    assert "Night Runner" in style
    edit("renamed.toml", "(Border Talk)", "(Marchspeak)")
    edit("renamed.toml", '(Night Runner)"', '(Night Runner)"\nnew = true')
    assert problems("renamed.toml") == []
    assert stats_of("renamed.toml").lines["language_marchspeak"].value == 74


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        ('{ name = "Invented", cost = -50 }', "can't give points"),
        ('{ name = "Limp", cost = -50 }', "as the catalogue has it"),
    ],
)
def test_a_flaw_on_the_players_own_terms_needs_an_exception(trait, words):
    path = edit("flaws.toml", '{ name = "Invented", cost = -50 }', trait)
    assert words in only_problem(path)[1]
    write(path, path.read_text() + 'exceptions = [{ rule = "traits", reason = "Agreed" }]')
    assert problems(path) == []


def test_a_thing_of_the_catalogues_may_be_written_out_in_full():
    edit("flaws.toml", '"Invented", cost = -50', '"Limp", cost = -5, benefit = "An old wound"')
    assert problems(edit("flaws.toml", "80", "35")) == []


def test_advice_keeps_to_what_an_option_requires():
    assert "Job may go on History. Credit can't go above 30." in only_problem("credit.toml")[1]
    assert problems(edit("credit.toml", "30", "30, history = 75")) == []


def test_with_many_points_left_it_says_how_many_and_where_they_may_go():
    message = only_problem("unspent.toml")[1]
    assert "Career has 100 of its 100 points left" in message and "raise" not in message
    assert "Career may go on Dance, First Aid" in message and "15 at most to each" in message


def test_a_value_that_is_suggested_is_allowed():
    assert "age = 15" in only_problem("no-age.toml")[1]


def test_strokes_between_dice_are_choices():
    assert as_json("show", "shotgun.toml")["lists"]["weapons"][0]["damage"] == "4d6 / 2d6 / 1d6"


@pytest.mark.parametrize("typed", ['"Lore: Herbs"', '"Lore - Herbs"', "lore_herbs"])
def test_a_speciality_without_brackets_is_suggested_with_them(typed):
    path = edit("drain.toml", "swim = 18", f"swim = 18\n{typed} = 40")
    assert 'Did you mean "Lore (Herbs)"?' in only_problem(path)[1]


def test_a_spreadsheet_is_never_told_to_write_an_exception():
    path = write("characters.csv", "game,player,name,climb\nflaws,Jo,Ann,90\n")
    assert only_problem(path)[1].endswith("60 points: for example, lower Climb by 60.")
