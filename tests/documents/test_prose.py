import pytest
from helpers import game

from sheetgen.documents import prose
from sheetgen.problems import Place, Report


def notes(text):
    return prose.on_paper(text, Place("a.toml"), Report(), "en")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Wil at the light\nOld Marrow\n", "Wil at the light<br>Old Marrow"),
        ("# Debts", '<p class="label">Debts</p>'),
        (
            "[map](https://example.org/m), www.example.org",
            "map (https://example.org/m), www.example.org",
        ),
        ("Owes[^a] him\n\n[^a]: Ten", "Owes (Ten) him"),
        ("<name> {{ 2 }} {% if %}", "&lt;name&gt; <span>{{ 2 }}</span> {% if %}"),
    ],
)
def test_notes_on_paper(text, html):
    assert prose.as_html(notes(text)).strip() == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Plain, as it is.", "Plain, as it is."),
        ("At 0: **out**", "At 0: <strong>out</strong>"),
        ("Add 1d4 + 1 <b", "Add 1d4\u00a0+\u00a01 &lt;b"),
        ("Half the time: {{ chance(50) }}", "Half the time: 50%"),
    ],
)
def test_a_games_own_text_is_markdown(text, html):
    assert prose.game_text(game("hundred-lite"), text, Place("game.toml"), Report()).strip() == html


def test_notes_for_a_form():
    lines, _ = prose.as_lines(notes("One\nTwo\n\n4. a\n5. ~~b~~\n\n- [x] c\n- d"))
    assert lines == ["One", "Two", "4. a", "5. ~~b~~", "[x] c", "• d"]
