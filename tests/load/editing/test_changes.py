import pytest
import tomli
from helpers import game

from sheetgen.formats.links import as_json
from sheetgen.load.editing.changes import apply_changes
from sheetgen.load.entries.checking import check_character
from sheetgen.load.secrets import public_keys

ADA = '''# Sam's second character
game = "hundred-lite"
name = "Ada"
gm = "HUSH1"
Gear = ["Coat", "Spyglass"]  # all she has
notes = """
Born at sea. <!-- HUSH2 -->
::: gm
HUSH3
:::
"""

[skills]
"Athletics" = 45

[[weapons]]
name = "Knife"
damage = "1d10"
gm = "HUSH4"

[[advances]]
skill = "Sense"
gain = -3
date = 2026-11-14
note = "HUSH5"

[current]
body = 17
'''


def returned(text=ADA, **changes):
    """Hand Ada out, change these keys, and merge them into the text."""
    before = as_json(public_keys(game("hundred-lite"), tomli.loads(ADA)))
    assert "HUSH" not in str(before)
    return apply_changes(game("hundred-lite"), text, before, before | changes)


def test_nothing_changed_changes_no_byte():
    assert returned() == (ADA, [], [])


def test_only_what_changed_is_touched():
    edit = returned(skills={"athletics": 50}, weapons=[{"name": "Knife", "damage": "2d10"}])
    assert edit.text == ADA.replace("= 45", "= 50").replace("1d10", "2d10")
    assert edit.changes == [
        "skills.Athletics: 45 is now 50",
        'weapons: Knife: damage: "1d10" is now "2d10"',
    ]


def test_later_changes_to_the_file_stay():
    later = ADA.replace('"Coat", ', '"Coat", "Map", ').replace("body = 17", "body = 9")
    edit = returned(later, Gear=["Coat", "Rope"])
    assert edit.text == later.replace('"Spyglass"', '"Rope"')


def test_a_second_import_changes_nothing():
    advances = [{"skill": "Sense", "gain": -3, "date": "2026-11-14"}, {"talent": "Sense (Rain)"}]
    changes = {"advances": advances, "notes": "Born at sea.\n\nOwes Jo.", "Gear": ["Coat", "Oil"]}
    once = returned(**changes)
    assert len(once.changes) == 4 and once.text.count("HUSH") == 5
    assert returned(once.text, **changes) == (once.text, [], [])


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("body = 17", "body = 9", {"current": {"body": 12}}),
        ("1d10", "3d10", {"weapons": []}),
        ("1d10", "3d10", {"weapons": [{"name": "Knife", "damage": "2d10"}]}),
        ("Born at sea.", "Born ashore.", {"notes": "Hatched."}),
    ],
)
def test_where_both_changed_one_thing_nothing_is_changed(old, new, changes):
    later = ADA.replace(old, new)
    edit = returned(later, name="Ada Quill", **changes)
    assert edit.text == later and len(edit.conflicts) == 1


def test_a_secret_outlives_what_held_it():
    keys = tomli.loads(returned(weapons=[], notes="Hatched.").text)
    assert keys["notes"] == "Hatched." and keys["weapons"] == []
    assert keys["gm"].split("\n\n") == ["HUSH1", "HUSH3", "Knife: HUSH4", "HUSH2"]


def test_plain_keys_are_checked_with_no_disk_and_their_problems_traced():
    keys = tomli.loads(ADA) | {"portrait": "lost.png", "skills": {"athletics": "high"}}
    checked = check_character(game("hundred-lite"), keys)
    paths = [checked.paths[problem.place] for problem in checked.problems]
    assert ("skills", "athletics") in paths and ("portrait",) not in paths
    assert checked.stats is None


def test_a_note_is_added_even_if_a_secret_has_the_same_words():
    assert returned(notes="Born at sea.\n\nHUSH3").text.count("HUSH3") == 2
