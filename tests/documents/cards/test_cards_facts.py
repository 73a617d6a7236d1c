"""What cards say, with no PDF made."""

from helpers import PROJECT, write

from sheetgen.documents.cards.faces import Face, apart
from sheetgen.documents.cards.facts import facts_of
from sheetgen.load.character_files import read_character_file


def npcs(name):
    found = read_character_file(PROJECT / "characters" / name).sheets
    return {stats.character.name: stats for stats in found}


def test_a_choice_has_its_text():
    facts = facts_of(npcs("hunters/monsters.toml")["Slate Boar"])
    assert (
        facts.kinds == ["Rank D", "Local"] and ("Rank D:", "Any D team can do it") in facts.entries
    )


def test_dice_show_with_their_average_and_other_columns_as_lines():
    path = write("n.csv", "game,name,body,mind,will,Habitat\nhundred-lite,Seal,2D6,9,9,Skerries")
    facts = facts_of(read_character_file(path).sheets[0])
    assert facts.pools[0][:3] == ("Body", "7", "2d6") and ("Habitat:", "Skerries") in facts.entries


def test_rolled_members_that_differ_in_more_than_pools_have_a_card_each():
    found = npcs("open-d100/burnt-road.toml")
    bandits = apart(found["Bandit"])
    assert [one.character.name for one in bandits] == [f"Bandit {n}" for n in range(1, 7)]
    assert len({str(facts_of(one).tiles) for one in bandits}) == 6
    assert apart(found["Wolf"]) == [found["Wolf"]]


def test_each_of_a_mob_has_hit_points_for_each_location():
    facts = facts_of(npcs("open-d100/burnt-road.toml")["Wolf"])
    first, second = Face("Wolf", members=5, facts=facts).locations
    assert (first.head[3:], second.head[3:]) == (["#1", "#2", "#3"], ["#4", "#5"])
    assert second.rows[0][0] == "Head" and second.rows[0][2:] == ["1", "5", "5"]
    assert not any("Head" in entry.name for entry in facts.entries)


def test_a_monogram_passes_over_an_article():
    names = ["The Bell Below", "L’Ombre", "Der Fährmann", "Theo", "Ann Low", "The", "‘Red’ Sal"]
    assert "".join(Face(name).initial for name in names) == "BOFTATR"
