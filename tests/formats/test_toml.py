import datetime
import re

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.formats import toml, toml_text
from sheetgen.formats.toml_edits import read, rewritten
from sheetgen.formats.toml_spans import find_spans
from sheetgen.problems import Failure

AWKWARD = r'''# one
name = "a # b" # two
"quoted\u0020key".inner = 'c]'
when = 1979-05-27 07:32:00 # three
list = [ # four
  1, # five
  [2, 3],
  { a = 1, b.c = """x""""" } # six
]
text = """
[not.a.header]\"""
"""
inline = {a=1,b={},c=[]}

# seven
[deep.er]
x = +4

[[things]] # eight
name = "Rope"
[things.adds]
y = 1.50

[[things]]
name = "Oil"

[ deep ]
z = true # nine'''

WORDS = st.text("a é\"'\\\n\r\t\x7f\0=.", max_size=6)
VALUES = st.recursive(
    WORDS | st.integers(-99, 99) | st.booleans() | st.just(datetime.date(2026, 11, 14)),
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3)
        | st.dictionaries(WORDS, inner, min_size=1, max_size=3)
    ),
    max_leaves=5,
)


def test_each_span_holds_its_value():
    def check(value, span):
        if span.style == "value":
            assert tomli.loads(f"v = {AWKWARD[span.start : span.end]}")["v"] == value
        if isinstance(value, dict | list):
            keys = list(value if isinstance(value, dict) else range(len(value)))
            assert list(span.inner) == keys
            for key in keys:
                check(value[key], span.inner[key])

    check(tomli.loads(AWKWARD), find_spans(AWKWARD))


def test_nodes_know_their_lines_and_how_their_numbers_look():
    root = toml.parse(AWKWARD, "x")
    rope, oil = root.get("things").items()
    assert (rope.place.line, oil.place.line, oil.get("name").place[1:]) == (19, 24, (25, 8))
    assert rope.get("adds").get("y").text() == "1.50"
    assert root.get("deep").get("er").get("x").text() == "+4"


@pytest.mark.parametrize("number", ["9" * 20, "9" * 5_000, "1e999"], ids=len)
def test_a_huge_number_is_refused_at_its_line(number):
    with pytest.raises(Failure, match=r"x:2.*past the limit"):
        toml.parse(f"a = 1\nb = {number}", "x")


@settings(max_examples=60)
@given(st.dictionaries(WORDS, VALUES, max_size=3))
def test_what_is_written_reads_back(table):
    text = toml_text.lines(table)
    assert tomli.loads(text) == table == tomli.loads(toml_text.in_ascii(text))


def changed(value, draw):
    """Return the value with a few things in it replaced, added or removed."""
    step = draw(st.integers(0, 11))
    if step == 1:
        return draw(VALUES)
    if not isinstance(value, dict | list):
        return value
    pairs = list(value.items() if isinstance(value, dict) else enumerate(value))
    if step in (2, 3) and len(pairs) > 1:
        pairs.pop(draw(st.integers(0, len(pairs) - 1)))
    pairs = [(key, changed(inner, draw)) for key, inner in pairs]
    if step in (3, 4, 5):
        new = draw(VALUES | st.just({"name": "New"}))
        pairs.insert(draw(st.integers(0, len(pairs))), (draw(WORDS), new))
    return dict(pairs) if isinstance(value, dict) else [inner for _, inner in pairs]


@settings(max_examples=80)
@given(st.data(), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_change_reads_back_and_keeps_the_comments(data, line_end):
    keys = {key: changed(value, data.draw) for key, value in tomli.loads(AWKWARD).items()}
    text = rewritten(AWKWARD.replace("\n", line_end), keys)
    assert read(text, "x") == keys
    assert all(f"# {word}" in text for word in ("one", "two", "three", "seven", "eight", "nine"))
    assert set(re.findall(r"\r\n?|\n", text)) == {line_end}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = 1  # mine\n", "a = 2  # mine\n"),
        ("a = 1\n\n# Bs\n[b]\nc = 1\n", "a = 1\nd = 2\n\n# Bs\n[b]\nc = 1\ne = 3\n"),
        ('a = ["x", "y"]\n', 'a = ["x"]\n'),
        ('a = ["x", "y"]\n', 'a = ["y", "z"]\n'),
        ('a = [\n  "x", # mine\n  "y",\n]\n', 'a = [\n  "x", # mine\n  "z",\n  "y",\n]\n'),
        ('a = [\n  "x",\n  "y",\n]\n', 'a = [\n  "y",\n]\n'),
        ("a = { b = 1 }\n", "a = { b = 1, c = 2 }\n"),
        ("a.b = 1\n", "a.b = 1\na.c = 2\n"),
        ("[[a]]\nb = 1\n\n[c]\nd = 1\n", "[[a]]\nb = 1\n\n[[a]]\nb = 2\n\n[c]\nd = 1\n"),
        ("a = 1", "a = 1\n\n[b]\nc = 1\n"),
    ],
)
def test_a_change_is_written_as_a_person_would(before, after):
    assert rewritten(before, tomli.loads(after)) == after
