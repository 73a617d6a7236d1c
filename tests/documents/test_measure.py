from pathlib import Path

import pytest
from helpers import write

from sheetgen.documents.measure import POINTS_PER_MM, paragraphs, typeface
from sheetgen.load.settings import Settings
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, PageSize
from sheetgen.render.printing import lay_out
from sheetgen.render.weasy.losses import text_boxes

WORDS = (
    "Wavering torchlight falls on twenty-odd iron cages, AVAST! Жаровня still smoulders "
    "by the well, and a one-eyed jailer (asleep) holds the key to each of them."
)


def context(theme="plain"):
    return Context(home=Path.cwd(), settings=Settings(theme=theme), place=Place("test"))


def printed_lines(theme, style, width):
    body = f'<p style="font-size: 10pt; width: {width}mm; {style}">{WORDS}</p>'
    write("templates/t.html", '{% extends "page.html" %}{% block body %}' + body + "{% endblock %}")
    [page] = lay_out(context(theme), "t.html", [], PageSize(200, 200, Margins(5, 5, 5, 5)))
    return text_boxes(page.laid)


@pytest.mark.parametrize("theme", ["plain", "almanac", "dossier", "arcade"])
def test_text_is_measured_as_it_is_printed(theme):
    heading = typeface(context(theme), "heading", bold=True).styled(tracking=0.1, capitals="all")
    as_heading = (
        "font-family: var(--heading-font), 'Sheet Sans'; font-weight: 600; "
        "letter-spacing: 0.1em; text-transform: uppercase"
    )
    for face, style in ((typeface(context(theme)), ""), (heading, as_heading)):
        lines = printed_lines(theme, style, 50)
        assert face.lines(WORDS, 10, 50 * POINTS_PER_MM) == len(lines)
        for line in lines:
            assert face.width(line.text, 10) == pytest.approx(line.width * 0.75, abs=1.5)


def test_a_users_font_is_measured_and_an_installed_one_is_estimated():
    usual = typeface(context()).width("illicit")
    write("templates/theme.css", ':root { --text-font: "Georgia" }')
    assert typeface(context()).width("illicit") == usual
    write(
        "templates/theme.css",
        '@font-face { font-family: Own; src: url("fonts/IBMPlexMono-Bold.ttf") }\n'
        ":root { --text-font: Own, serif }",
    )
    assert typeface(context()).width("illicit") == pytest.approx(7 * 0.6)


def test_words_that_are_too_long_and_scripts_without_spaces():
    mono = typeface(context("dossier"), "entry")
    assert mono.lines("x" * 25 + " yy", 10, 61) == 3
    assert mono.lines("one\n\ntwo", 10, 61) == 3
    assert mono.lines("龍" * 13, 10, 61) == 3
    assert mono.longest_word("a half-hearted go", 10) == pytest.approx(42)
    assert (mono.shortened("abc def", 10, 43), mono.shortened("abc def", 10, 31)) == (
        "abc def",
        "abc…",
    )
    assert mono.fitting_size("x" * 10, 30, most=12) == pytest.approx(5)


def test_paragraphs_are_plain_text():
    assert paragraphs("<p>A &amp;\n<b>b</b></p><ul><li>c<br>d</li></ul>") == ["A & b", "c", "d"]
