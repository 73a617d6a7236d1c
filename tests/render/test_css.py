import pytest

from sheetgen.render import css
from sheetgen.render.weasy.simplifying import inline_families, simplified

FACES = "".join(f'@font-face {{ font-family: "{name}"; src: url(x) }}' for name in ("Aa", "Bb"))


def rules(*texts):
    return " ".join(simplified(texts, "")[-1].rules.split())


def test_variables_that_never_change_are_filled_in():
    root = ":root { --a: 1px; --b: var(--a) 2px; --accent: red }", ":root { --a: 3px }"
    assert rules(*root, "p { margin: var(--b) }") == "p { margin: 3px 2px }"
    assert rules(*root, "p { color: var(--accent) }") == "p { color: var(--accent) }"
    assert rules(*root, 'p { content: "var(--a)" }') == 'p { content: "var(--a)" }'


@pytest.mark.parametrize(
    "other", ["h1 { --a: 2px }", "@media print { :root { --a: 2px } }", ":root { --a: url(x) }"]
)
def test_other_variables_are_left(other):
    assert rules(":root { --a: 1px }", other, "p { top: var(--a) }") == "p { top: var(--a) }"


@pytest.mark.parametrize(
    ("text", "html", "loaded"),
    [
        ("p { font: 9pt aa }", "", ["Aa"]),
        (':root { --x: "Aa"; --y: "Bb" } p { font-family: var(--y) }', "", ["Bb"]),
        ('h1 { --x: "Aa" }', "", ["Aa"]),
        (':root { --x: "Aa" }', '<p style="font-family: var(--x)">', ["Aa"]),
        ("/* font: Aa */", '<text font-family="Bb">', ["Bb"]),
        ("@import 'more.css';", "", ["Aa", "Bb"]),
    ],
)
def test_only_fonts_that_are_named_are_loaded(text, html, loaded):
    faces = simplified((FACES, text), inline_families(html))[0].faces
    assert [face.split('"')[1] for face in faces] == loaded


def test_links():
    assert css.has_links("p { background: URL('a.png') }") and css.has_links("@IMPORT 'a';")
    assert not css.has_links("/* url(a) */ p { content: 'url(a)' }")
