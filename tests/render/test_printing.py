import io
import pickle
from pathlib import Path

import pypdf
import pytest
from helpers import write as save
from PIL import Image

from sheetgen.load.settings import Settings
from sheetgen.problems import Failure, Place
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, PageSize
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.styles import coloured, palette

SIZE = PageSize(100, 100, Margins(10, 10, 10, 10))


def printed(body, css="", **settings):
    save("templates/t.html", '{% extends "page.html" %}{% block body %}' + body + "{% endblock %}")
    save("templates/t.css", "h1 { bookmark-level: 1 } h2 { bookmark-level: 2 }\n" + css)
    context = Context(home=Path.cwd(), settings=Settings(**settings), place=Place("t"))
    return write(context, "Title", lay_out(context, "t.html", ["t.css"], SIZE))


def opened(*parts):
    return pypdf.PdfReader(io.BytesIO(join(parts).finished()), strict=True)


def outline(pdf, items):
    return [
        outline(pdf, item)
        if isinstance(item, list)
        else (item.title, pdf.get_destination_page_number(item))
        for item in items
    ]


def leads_to(pdf, page):
    names = (link.get_object()["/Dest"] for link in pdf.pages[page]["/Annots"])
    return [pdf.get_destination_page_number(pdf.named_destinations[name]) for name in names]


def test_bookmarks_nest_across_parts():
    one, two = printed("<h1>One</h1>"), printed("<h2>Two 1 0 R</h2>")
    pdf = opened(one.padded(2), two, join([one, two]).titled("Again"))
    assert outline(pdf, pdf.outline) == [
        ("One", 0), [("Two 1 0 R", 2)], ("Again", 3), [("One", 3), [("Two 1 0 R", 4)]],
    ]  # fmt: skip


def test_links_lead_to_their_own_part_first_and_then_to_others():
    first = printed('<p id="top"><a href="#top">a</a> <a href="#é">b</a> <a href="#all">c</a></p>')
    second = printed('<p id="top"><a href="#top" id="é">d</a></p>')
    pdf = opened(first.backed(), pickle.loads(pickle.dumps(second)).titled("Second", "all"))
    assert [page.extract_text() for page in pdf.pages] == ["a b c", "", "d"]
    assert (leads_to(pdf, 0), leads_to(pdf, 2)) == ([0, 2, 2], [2])


def test_each_page_finds_its_own_tags():
    pdf = opened(printed("<h1>A</h1>").backed(), printed("<p>B</p>"))
    numbers = pdf.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    tags = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for page, kind in ((pdf.pages[0], "/H1"), (pdf.pages[2], "/P")):
        [tag] = tags[page["/StructParents"]]
        assert (tag["/S"], tag["/K"], tag["/Pg"]) == (kind, [0], page)


def test_fonts_and_pictures_are_embedded_once():
    Path("templates").mkdir()
    Image.new("RGB", (9, 9), "red").save("templates/a.png")
    pdf = opened(*(printed(f'{word}<img alt="a" src="a.png">') for word in ("abc", "xyz")))
    assert [page.extract_text().strip() for page in pdf.pages] == ["abc", "xyz"]
    for kind in ("/Font", "/XObject"):
        first, second = (list(page["/Resources"][kind].values()) for page in pdf.pages)
        assert first == second and len(first) == 1


def test_fields_of_one_name_keep_their_own_values():
    field = '<input name="hp" value="{}" style="appearance: auto">'
    fields = opened(printed(field.format(1)), printed(field.format(2))).get_fields()
    assert [fields[f"form{n}.hp"]["/V"] for n in (1, 2)] == ["1", "2"]


def test_page_numbers_are_filled_in_when_parts_are_joined():
    slots = 'a <x-page data-of="near">00</x-page> b <x-page data-of="far">0</x-page> c'
    pdf = opened(printed(f'<p id="near">{slots}</p>').padded(11), printed('<p id="far">d</p>'))
    assert pdf.pages[0].extract_text().split() == ["a", "1", "b", "12", "c"]


@pytest.mark.parametrize("css", ["", ".gone { display: none }"])
def test_lost_text_is_an_error_but_hidden_text_is_not(css):
    body = '<p class="gone"><b>Hidden</b></p><p style="max-lines: 1">Kept<br>Dropped</p>'
    [problem] = printed(body, css).problems
    assert "Dropped" in problem.message and "found no place" in problem.message


def test_text_off_the_page_is_an_error():
    [problem] = printed('<p style="margin-left: 85mm; white-space: nowrap">Far out</p>').problems
    assert "runs off the page" in problem.message


def test_a_fault_in_a_style_is_at_its_line():
    css = "/* a\nb */ :root { --x:\n1px }\n@page {\n}\np { margin: var(--x) }\np { colr: red }"
    [problem] = printed("<p>a</p>", css).problems
    assert problem.place == Place("templates/t.css", 8)


def test_the_palette_follows_the_users_accent():
    save("templates/theme.css", ":root { --accent: var(--mine); --mine: #00f }")
    context = Context(home=Path.cwd(), settings=Settings(), place=Place("t"))
    assert (palette(context)["pool-1"], palette(context)["tint"]) == ("#00f", "#e3e3ff")
    assert (
        coloured(b"currentColor var(--tint)", context.set(ink_saver=True)) == b"black transparent"
    )


@pytest.mark.parametrize(("given", "used"), [("#f2c200", "#b49000"), ("#27496d", "#27496d")])
def test_a_pale_accent_is_darkened(given, used):
    context = Context(home=Path.cwd(), settings=Settings(), place=Place("t"), accent=given)
    assert palette(context)["accent"] == used


def test_an_unknown_theme_is_reported_where_it_is_named():
    save("sheetgen.toml", '# theme = "almanack"\n[sheet]\ntheme = "almanack"')
    with pytest.raises(Failure) as raised:
        printed("a", theme="almanack")
    [problem] = raised.value.problems
    assert problem.place == Place("sheetgen.toml", 3) and "almanac" in problem.message
