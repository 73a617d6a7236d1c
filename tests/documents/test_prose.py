import pytest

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


def test_notes_for_a_form():
    lines, _ = prose.as_lines(notes("One\nTwo\n\n4. a\n5. ~~b~~\n\n- [x] c\n- d"))
    assert lines == ["One", "Two", "4. a", "5. ~~b~~", "[x] c", "• d"]
