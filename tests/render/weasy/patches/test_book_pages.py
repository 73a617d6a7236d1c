"""Each fault that the making up of pages mends is shown in stock WeasyPrint, and then mended."""

from random import Random

import pytest
from weasyprint import HTML

from sheetgen.render.weasy.book.makeup import make_up
from sheetgen.render.weasy.book.strips import AVOID, Band, Strip, TextFrame
from sheetgen.render.weasy.patches import book_pages
from sheetgen.render.weasy.patches.patching import applied

STYLE = """
@page { size: 200px 100px; margin: 0 }
body, p, h2, figure { font-size: 8px; line-height: 10px; margin: 0 }
td { padding: 0 }
.two { columns: 2 }
h2 { break-after: avoid }
::footnote-call, ::footnote-marker { content: ""; vertical-align: baseline }
@page { @footnote { margin: 0 } }
.note { float: footnote; footnote-policy: line }
"""


def lines(name, count):
    return "".join(f"<p>{name}{number}</p>" for number in range(count))


def places(galleys, patches):
    """Returns the page and the height of each word."""
    html = HTML(string=f"<style>{STYLE}</style><div data-pages>{galleys}</div>")
    with applied(patches):
        pages = html.render().pages
    return {
        box.text.strip(): (number, round(box.position_y, 1))
        for number, page in enumerate(pages)
        for box in page._page_box.descendants()
        if hasattr(box, "text")
    }


def stock_and_patched(galleys):
    return places(galleys, []), places(galleys, book_pages.PATCHES)


def test_text_flows_past_a_block_that_waits():
    block = '<p data-waits="a" style="height: 60px; break-inside: avoid">wide</p>'
    stock, ours = stock_and_patched(
        f'<div data-band="t">{lines("a", 5)}{block}{lines("b", 8)}</div>'
    )
    assert stock["b0"] == (1, 60)
    assert ours["b0"] == (0, 50) and ours["wide"] == (1, 0)


def test_a_block_does_not_wait_past_a_heading_that_would_be_stranded():
    block = '<p data-waits="a" style="height: 60px; break-inside: avoid">wide</p>'
    after = '<p>text</p><h2>head</h2><p data-barrier="b">table</p>'
    words = places(f'<div data-band="t">{lines("a", 5)}{block}{after}</div>', book_pages.PATCHES)
    assert words["head"][0] == words["table"][0] == 1


def test_the_lines_of_two_columns_align():
    heading = '<h2 style="font-size: 11px; line-height: 14px">head</h2>'
    text = f'<div class="two" data-band="t">{lines("a", 2)}{heading}{lines("b", 8)}</div>'
    stock, ours = stock_and_patched(text)
    assert stock["b0"][1] % 10 and not any(ours[f"b{n}"][1] % 10 for n in range(8))


def test_a_footnote_stays_on_the_page_of_its_mark():
    noted = '<p><b>mark</b><span class="note"><b>note</b><br>more</span></p>'
    last = "<p>x<br>y<br>z<br>w</p>"
    texts = [f'<div data-band="t">{noted}{lines("a", count)}{last}</div>' for count in range(4, 8)]
    stock, ours = zip(*map(stock_and_patched, texts), strict=True)
    assert any(words["note"][0] > words["mark"][0] for words in stock)
    assert all(words["note"][0] == words["mark"][0] for words in ours)


def test_a_heading_goes_with_a_floating_picture_that_does_not_fit():
    picture = '<figure style="float: right"><p style="height: 30px">art</p><p>caption</p></figure>'
    text = f'<div data-band="t">{lines("a", 6)}<h2>head</h2>{picture}{lines("b", 5)}</div>'
    stock, ours = stock_and_patched(text)
    assert stock["head"][0] < stock["caption"][0]
    assert ours["head"][0] == ours["art"][0] == ours["caption"][0] == ours["b0"][0]


@pytest.mark.parametrize("room", range(1, 8))
def test_a_table_leaves_no_row_alone_and_repeats_its_head(room):
    rows = "".join(f"<tr><td>r{number}" for number in range(8))
    table = f'<table style="border-spacing: 0"><thead><tr><td>head<tbody>{rows}</table>'
    words = places(f'<div data-band="t">{lines("a", 9 - room)}{table}</div>', book_pages.PATCHES)
    assert words["r0"][0] == words["r1"][0] and words["r6"][0] == words["r7"][0]
    assert words["head"] == (1, 0)


def random_strips(random):
    text, strips = Band("text", random.choice([1, 2])), []
    for number in range(random.randint(20, 120)):
        kind = random.random()
        if kind < 0.1:
            band = random.choice([text, Band(str(number), 1)])
            height = random.uniform(20, 300)
            strips.append(Strip(number, band, height, 8, unit=str(number), opens_unit=True))
        else:
            penalty = AVOID if kind < 0.3 else 0
            notes = 20 if kind > 0.95 else 0
            strips.append(Strip(number, text, 10, 0, penalty, notes=notes, grid_offset=0))
    return strips


@pytest.mark.parametrize("seed", range(20))
def test_each_strip_is_placed_once_in_order_and_on_its_page(seed):
    strips = random_strips(Random(seed))
    pages = make_up(strips, TextFrame(depth=400, leading=10, limit=400))
    placed = [each.strip for page in pages for each in page.placed]
    assert sorted(strip.content for strip in placed) == list(range(len(strips)))
    text = [strip.content for strip in placed if not strip.unit]
    assert text == sorted(text)
    for page in pages:
        notes = sum(each.strip.notes for each in page.placed)
        assert page.bottom + notes <= (400.1 if notes else 404.1)


PAGE = TextFrame(depth=400, leading=10, limit=400)
TEXT = Band("text", 1)


def prose(count, band=TEXT):
    return [Strip(None, band, 10, is_line=True) for _ in range(count)]


def test_the_last_page_is_full_where_the_text_goes_on():
    for count in range(330, 354, 4):
        assert make_up(prose(count), PAGE)[-1].bottom < 340
        assert make_up(prose(count), PAGE, goes_on=True)[-1].bottom >= 340


def test_the_gap_at_a_foot_is_shared_among_the_bands():
    box = Strip(None, TEXT, 200)
    first, _ = make_up([*prose(19), *prose(20, Band("wide", 1)), box], PAGE)
    assert [column.bottom for column in first.columns] == [190, 400]


def test_a_page_ends_elsewhere_to_spare_the_next_a_hole():
    boxes = [Strip(None, TEXT, 210), Strip(None, TEXT, 190), Strip(None, TEXT, 300)]
    pages = make_up([*prose(41), *boxes], PAGE)
    assert [len(page.placed) for page in pages] == [41, 2, 1]


def test_a_short_entry_is_whole_though_it_leaves_a_gap():
    entry = '<p data-entry="e">first<br>b<br>c<br>d<br>e<br>last</p>'
    deep = "<style>@page { size: 200px 210px }</style>"
    text = f'{deep}<div data-band="t">{lines("a", 17)}{entry}{lines("b", 9)}</div>'
    words = places(text, book_pages.PATCHES)
    assert words["first"][0] == words["last"][0] == 1
