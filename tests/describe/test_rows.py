from helpers import CASES, PROJECT

from sheetgen.describe.rows import location_tables, thing_rows
from sheetgen.load.character_files import read_character_file


def first_of(path):
    return read_character_file(path).sheets[0]


def test_a_weapon_has_its_owners_roll():
    stats = first_of(CASES / "table/characters/foes.toml")
    sabre, bomb = thing_rows(stats, stats.game.fields["weapons"])
    assert (sabre.roll, sabre.line, sabre.line_after_roll) == ("45", "Blades 45, 1d8", "1d8")
    assert sabre.is_attack and not bomb.is_attack and bomb.title == "Bomb (stowed)"


def test_a_rating_that_an_npc_lacks_is_the_players_to_roll():
    stats = first_of(CASES / "legal/npcs.toml")
    claws = thing_rows(stats, stats.game.fields["attacks"])[0]
    assert (claws.roll, claws.line) == ("", "2d10 Body, dodge with Athletics")


def test_hit_locations_have_their_wounds_and_go_below_zero():
    [table] = location_tables(first_of(PROJECT / "characters/open-d100/hadda.toml"))
    leg = next(row for row in table.rows if row.name == "Left Leg")
    assert (leg.words, leg.numbers, leg.full, leg.left) == (("4–6",), ("2",), 6, 3)
    assert leg.span == "6 to −6"
