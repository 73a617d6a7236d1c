import dataclasses
from pathlib import Path

import pytest
from helpers import CASES, PROJECT, dave, run, write

from sheetgen.load.character_files import read_character_file
from sheetgen.load.importing.plain_keys import source_text
from sheetgen.load.spreadsheet.secret_headings import is_secret_heading

SECRETS = CASES / "files" / "secrets"


def said(secrets):
    return [(secret.label, secret.text.text) for secret in secrets]


def only_character(path):
    """Return the last one in a file, having made sure that only its secrets hold any."""
    file = read_character_file(path)
    assert file.problems == []
    character = file.sheets[-1].character
    assert "HUSH" not in repr(dataclasses.replace(character, secrets=(), taken=()))
    return character


def test_every_place_in_a_character():
    path = dave(
        'gm = "HUSH1 **heir**"',
        "description = 'Tall. <span class=\"secret\">HUSH2</span>'",
        'notes = "Born at sea.\\n\\n> [!gm] Truth\\n> HUSH3"',
        'gear = ["Rope", { name = "Ring", gm = "HUSH7" }]',
        'advances = [{ skill = "Sense", gain = -3, gm = "HUSH4" }]',
        'exceptions = [{ rating = "Athletics", reason = "Circus", GM = "HUSH5" }]',
    )
    write(path, path.read_text() + '\n[[weapons]]\nname = "Pin"\ndamage = 1\ngm = "HUSH6"\n')
    character = only_character(path)
    assert (character.description, character.notes.text) == ("Tall.", "Born at sea.")
    assert character.gear == ("Rope", "Ring")
    assert said(character.secrets) == [
        ("", "HUSH1 **heir**"),
        ("", "HUSH2"),
        ("Truth", "HUSH3"),
        ("Ring", "HUSH7"),
        ("Sense", "HUSH4"),
        ("Athletics", "HUSH5"),
        ("Pin", "HUSH6"),
    ]


def test_an_npcs_notes_and_unknown_columns_are_secret_and_inherited():
    rows = "hack100,Rat,,30,HUSH1,HUSH2 *3*\n,Big Rat,Rat,,,"
    npc = only_character(write("rats.csv", f"Game,Monster,Like,Base,Notes,Lair\n{rows}"))
    assert said(npc.secrets) == [("", "HUSH1"), ("Lair", r"HUSH2 \*3\*")]
    assert len({secret.text.place for secret in npc.secrets}) == 2  # so that both are counted


def test_a_card_prints_its_unknown_columns_but_not_its_secret_ones():
    [card] = read_character_file(SECRETS / "clues.csv").cards
    assert card.values == (("Cost", "2 gp"), ("Hidden blade", "in the seal"))
    assert [secret.text.text for secret in card.secrets] == [f"HUSH{n}" for n in range(1, 8)]
    assert "HUSH" not in repr(card._replace(secrets=()))


def test_a_forms_hidden_field_holds_no_secret():
    [sheet] = read_character_file(SECRETS / "form.toml").sheets
    source = source_text(sheet)
    assert "Born at sea." in source and "gain = -3" in source and "HUSH" not in source


def test_a_games_own_key_wins():
    rules = (PROJECT / "content" / "hack100" / "game.toml").read_text("utf-8")
    write("content/ours/game.toml", rules + '\n[fields.gm]\nkind = "text"\n')
    path = write("characters/a.toml", 'game = "ours"\n[[npc]]\nname = "A"\nbase = 30\ngm = "Alex"')
    character = only_character(path)
    assert character.cells == {"gm": "Alex"} and character.secrets == ()


@pytest.mark.parametrize(
    "heading",
    [
        *("GM", "G.M. only", "gm_notes", "GMNotes", "SecretText", "Game Master's notes", "Hidden"),
        *("Hidden notes", "Plot twist", "SL-Notizen", "Lösung", "Notas del DJ", "Réponse"),
        *("Colpo di scena", "Geheim", "Notatki MG", "Segredo", "Заметки мастера", "Таємниця"),
    ],
)
def test_secret_headings(heading):
    assert is_secret_heading(heading)


@pytest.mark.parametrize("heading", ["Hidden blade", "Secretary", "Dmg", "Segment", "Slots"])
def test_public_headings(heading):
    assert not is_secret_heading(heading)


def test_a_passage_in_an_npcs_notes_is_kept_apart_from_them():
    notes = 'notes = "HUSH1\\n::: gm\\nHUSH2\\n:::"'
    npc = only_character(
        write("x.toml", f'game = "hack100"\n[[npc]]\nname = "A"\nbase = 9\n{notes}')
    )
    assert [secret.text[:2] for secret in npc.secrets] == [("notes", "HUSH1"), ("gm", "HUSH2")]


def test_import_keeps_a_surveys_own_columns_under_gm():
    run("import", SECRETS / "survey.csv", status=None)
    [sheet] = read_character_file(Path("characters/ann-oakes.toml")).sheets
    assert "Email Address: HUSH@example.org" in sheet.character.secrets[0].text.text
    assert sheet.character.notes is None
