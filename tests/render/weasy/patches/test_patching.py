import re
import threading
from pathlib import Path

import pytest
from helpers import PROJECT, dave, run, write
from weasyprint import HTML, layout
from weasyprint.layout import inline

from sheetgen.guest import as_guest
from sheetgen.load.settings import Settings
from sheetgen.problems import Place
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, PageSize
from sheetgen.render.printing import lay_out
from sheetgen.render.weasy.patches import boxes, lines, reusing, standard
from sheetgen.render.weasy.patches.page_hook import adjusting_pages

WORDS = "Twelve lanterns swing over the drowned market, where nobody haggles twice. "
HARD_CASES = f"""
<style>@page :first {{ @top-center {{ content: "Head " counter(page) }} }}</style>
<div style="columns: 2">
  <p style="text-align: justify; hyphens: auto">{WORDS * 6}</p>
  <p style="font-size: 5pt">{WORDS * 9}<span style="display: none">{WORDS * 40}</span></p>
  <h2 style="column-span: all; letter-spacing: 2pt">Across</h2>
  <p style="float: left; width: 40%; padding: 3%; background: red">{WORDS}</p><p>{WORDS * 3}</p>
</div>
<p dir="rtl" style="margin: 0 10%">{WORDS * 2}</p><p style="margin: 0 10%">{WORDS * 2}</p>
<table style="table-layout: auto; border-collapse: collapse">
  <tr><td style="border: 3px solid; padding: 2%">{WORDS}<td style="border: 1px solid">b
  <tr><td style="border: 1px solid; padding: 2%">c<td style="width: 30%">{WORDS * 2}
</table>
<div style="display: flex"><p style="flex: 1">{WORDS}</p><p style="flex: 2">{WORDS}</p></div>
<div style="display: grid; grid-template-columns: 1fr 2fr"><p>{WORDS}</p><p>{WORDS}</p></div>
<div style="position: relative; height: 30mm"><p style="position: absolute; top: 50%; width: 50%">
  {WORDS}<sup>1</sup> <b style="display: inline-block; width: 50%">{WORDS}</b></p></div>
<ol><li>{WORDS}<li style="white-space: pre-wrap">a\tb\n  c</ol>
"""


def geometry(body):
    write("templates/t.html", '{% extends "page.html" %}{% block body %}' + body + "{% endblock %}")
    context = Context(home=Path.cwd(), settings=Settings(), place=Place("test"))
    pages = lay_out(context, "t.html", [], PageSize(105, 148, Margins(10, 10, 10, 10)))
    return [
        (
            number,
            type(box).__name__,
            getattr(box, "text", ""),
            bool(box.background),
            [round(length, 3) for length in (box.position_x, box.position_y, box.width)],
        )
        for number, page in enumerate(pages)
        for box in page.laid._page_box.descendants(placeholders=True)
    ]


@pytest.mark.parametrize("patch", [boxes, lines])
def test_a_patch_for_speed_changes_no_page(patch, monkeypatch):
    monkeypatch.setattr(standard, "PATCHES", [])
    stock = geometry(HARD_CASES)
    monkeypatch.setattr(standard, "PATCHES", patch.PATCHES)
    assert geometry(HARD_CASES) == stock and stock[-1][0] > 1


def test_styles_from_other_documents_change_no_page():
    stock = geometry(HARD_CASES)
    for other in (HARD_CASES.replace("5pt", "7pt").replace("10%", "5%"), HARD_CASES):
        with reusing.reusing_styles("a6"):
            again = geometry(other)
    assert again == stock


def test_patches_are_in_force_only_while_printing():
    def in_force():
        return [getattr(patch.owner, patch.name) for patch in standard.PATCHES]

    before = [*in_force(), layout.layout_backgrounds]
    run("sheet", dave(), "-o", "dave.pdf")
    assert [*in_force(), layout.layout_backgrounds] == before
    assert all(function.__module__.startswith("weasyprint") for function in before)


def test_a_guests_patches_dont_reach_the_hosts_threads():
    adjusted = []
    with as_guest(), adjusting_pages(adjusted.append):
        host = threading.Thread(target=HTML(string="host").render)
        host.start()
        host.join()
        assert not adjusted
        HTML(string="guest").render()
    assert len(adjusted) == 1


def test_a_weasyprint_that_has_changed_is_refused(monkeypatch):
    def strut(style):
        return 0, 0

    monkeypatch.setattr(inline, "strut", strut)
    before = inline.split_first_line
    said = run("sheet", dave(), "-o", "dave.pdf", status=1).stderr
    assert "can't print with WeasyPrint 70" in said and "inline.strut, which has changed" in said
    assert inline.split_first_line is before


def test_stock_weasyprint_leaves_a_background_behind_a_box_that_is_moved():
    def moved(page):
        paragraph = page.children[0].children[0].children[0]
        paragraph.translate(dy=100)
        return paragraph

    def gap(paragraph):
        return paragraph.border_box_y() - paragraph.background.layers[0].painting_area[1]

    html = HTML(string='<p style="background: red">x')
    assert gap(moved(html.render().pages[0]._page_box)) == 100
    paragraphs = []
    with adjusting_pages(lambda page: paragraphs.append(moved(page))):
        html.render()
    assert gap(paragraphs[0]) == 0


def test_nothing_outside_the_folder_patches():
    for path in PROJECT.glob("sheetgen/**/*.py"):
        if path.parent.name != "patches":
            assert not re.search(r"\bPatch\(", path.read_text("utf-8")), path
