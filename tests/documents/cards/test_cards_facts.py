"""What cards say, with no PDF made."""

from pathlib import Path

from helpers import CASES, PROJECT, write

from sheetgen.documents.cards.faces import CardFace, back_of, front_of
from sheetgen.documents.cards.facts import Figure, facts_of
from sheetgen.documents.cards.marks import marks_for
from sheetgen.documents.cards.passages import with_signs_kept
from sheetgen.documents.cards.subjects import (
    carried_things,
    catalogue_things,
    dressed_for,
    members_apart,
)
from sheetgen.load.character_files import read_character_file
from sheetgen.load.settings import Settings
from sheetgen.problems import Place, Report
from sheetgen.render.context import Context

SKIRMISH = CASES / "table" / "characters"


def npcs(path):
    return {stats.character.name: stats for stats in read_character_file(path).sheets}


def front(subject, report=None, **settings):
    context = Context(home=Path.cwd(), settings=Settings(**settings), place=Place(""))
    return front_of(
        dressed_for(context, [subject]), subject, Report() if report is None else report
    )


def pairs(figures):
    return [(figure.name, figure.text) for figure in figures]


def test_a_card_leads_with_what_is_rolled():
    face = front(npcs(SKIRMISH / "foes.toml")["Captain"])
    assert [(row.roll, row.name, row.line_after_roll) for row in face.attacks] == [
        ("70", "Sabre", "1d8")
    ]
    # Nobody gave the Captain Dodge or Notice, but the game wants them of every NPC.
    assert pairs(face.facts.tiles) == [("Speed", "16"), ("Dodge", "32"), ("Notice", "25")]
    assert pairs(face.facts.ratings) == [("Blades", "70"), ("Grit", "12"), ("Actions", "2")]
    assert face.actions == 2 and not face.facts.entries


def test_a_stowed_weapon_is_listed_but_leads_nothing():
    face = front(npcs(SKIRMISH / "foes.toml")["Cutthroat"])
    assert [row.name for row in face.attacks] == ["Sabre"]
    assert ("Bomb (stowed)", "Notice 25, kills 15%") in face.facts.entries


def test_what_a_rank_means_is_not_said():
    facts = facts_of(npcs(PROJECT / "characters/hunters/monsters.toml")["Slate Boar"])
    assert facts.kinds == ["Rank D", "Local"] and "team" not in str(facts.entries)


def test_dice_show_with_their_average_and_other_columns_as_lines():
    path = write("n.csv", "game,name,body,mind,will,Habitat\nhundred-lite,Seal,2D6,9,9,Skerries")
    face = front(npcs(path)["Seal"])
    assert face.facts.pools[0][:3] == ("Body", "7", "2d6")
    assert [(label, html.strip()) for label, html in face.secrets] == [("Habitat", "Skerries")]


def test_an_npcs_secrets_are_on_its_front_and_never_on_its_back():
    face = front(npcs(SKIRMISH / "foes.toml")["Cutthroat"])
    assert "HUSH they run" in str(face.secrets) and "HUSH" not in str(back_of(face, ""))


def test_a_things_secrets_are_only_in_the_game_masters_edition():
    [annika] = npcs(SKIRMISH / "ann.toml").values()
    things = [*carried_things(annika), *catalogue_things(annika.game)]
    report = Report()
    assert "HUSH" not in str([front(thing, report) for thing in things])
    assert {problem.severity for problem in report} == {"withheld"}
    said = {thing.item.name: str(front(thing, gm=True).secrets) for thing in things}
    assert "HUSH dirk" in said["Dirk"] and "HUSH sabre" in said["Sabre"]
    assert "heir" not in str(said)


def test_a_characters_spells_have_cards():
    [annika] = npcs(SKIRMISH / "ann.toml").values()
    face = front(carried_things(annika)[-1])
    assert (face.name, face.description) == ("Spark", "Known to Annika")
    assert face.facts.entries == [("Traits:", "Instant, Touch"), ("", "Lights a wick.")]


def test_armour_that_was_not_read_is_a_blank_beside_its_words():
    face = front(npcs(CASES / "table/armour.csv")["Turnip Knight"])
    assert {row.numbers for row in face.locations[0].rows} == {("____",)}
    assert ("Initiative", "____") in pairs(face.facts.tiles)
    assert ("Armour:", "3 all over save the head") in face.facts.entries


def test_rolled_members_that_differ_in_more_than_pools_have_a_card_each():
    found = npcs(PROJECT / "characters/open-d100/burnt-road.toml")
    bandits = members_apart(found["Bandit"])
    assert [one.character.name for one in bandits] == [f"Bandit {n}" for n in range(1, 7)]
    assert len({str(facts_of(one).tiles) for one in bandits}) == 6
    assert members_apart(found["Wolf"]) == [found["Wolf"]]


def test_marks_go_below_zero_in_the_same_row_or_the_next():
    def runs(full, least, most_rows=3):
        marks = marks_for(Figure("Health", str(full), least=least), across=12, most_rows=most_rows)
        return marks and [(run.row, run.length, run.is_below_zero) for run in marks.runs]

    assert runs(5, -3) == [(0, 5, False), (0, 3, True)]
    assert runs(15, -7) == [(0, 8, False), (1, 7, False), (2, 7, True)]
    assert runs(15, -7, most_rows=2) is None and runs(0, 0) is None


def test_a_sign_before_a_number_is_no_bullet():
    card = '[[card]]\nname = "Fog"\ntext = "- 5 to Sight\\n+ 10 to Stealth\\n\\n- rope\\n- 2 oars"'
    html = front(read_character_file(write("c.toml", card)).cards[0]).notes
    assert "- 5 to Sight" in html and "+ 10 to Stealth" in html and html.count("<li>") == 2
    assert with_signs_kept("Plain - 5 words") == "Plain - 5 words"


def test_a_monogram_passes_over_an_article():
    names = ["The Bell Below", "L’Ombre", "Der Fährmann", "Theo", "Ann Low", "The", "‘Red’ Sal"]
    assert "".join(CardFace(name).initial for name in names) == "BOFTATR"
