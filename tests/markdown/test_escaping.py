"""Wherever a writer's text is put into our own HTML, it stays text."""

import pytest

from sheetgen.markdown.elements import html_of, new, text_of
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.markdown.stat_blocks import Stat, StatBlock, StatGroup
from sheetgen.problems import Place, Report

MARKUP = "<u>a</u>&amp;"


def read(markdown):
    return parse(markdown, Place("a.md"), Report(), Dialect(book=True))


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        (f"*[{MARKUP}]: B", f"{MARKUP}: B"),
        (f"*[B]: {MARKUP}", f"B: {MARKUP}"),
        ("{{ " + MARKUP + " }}", "{{ " + MARKUP + " }}"),
        ("<p>A <code word> B</p>", "A <code word> B"),
        ('[^"><u>]: B', '"><u> B'),
        ('A[^"><u>]\n\n[^"><u>]: B', "AB"),
    ],
)
def test_text_in_our_own_tags(markdown, words):
    tree = read(markdown)
    assert " ".join(tree.text_content().split()) == words and not tree.findall(".//u")


def test_a_name_in_an_attribute():
    [anchor] = read('# A {#"><u>}').iter("a")
    assert anchor.get("id") == '"><u>'


def test_every_text_of_a_stat_block():
    stat = Stat(MARKUP, MARKUP)
    block = StatBlock(MARKUP, [MARKUP], [[stat]], [stat], [StatGroup(MARKUP, [stat])]).element()
    assert text_of(block).count(MARKUP) == 9 and not block.findall(".//u")


def test_an_address_that_is_decoded():
    assert "<u>" not in html_of(new("a", href="#%22%3E%3Cu%3E"))


def test_a_name_in_a_pattern():
    assert text_of(read("[a(]: Odo Fenwick\n\n$[a(] {{pageNumber}}")) == "Odo Fenwick"
