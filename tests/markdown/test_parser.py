import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetgen.markdown import footnotes, random_tables, tables
from sheetgen.markdown.elements import inner_html, text_of, without_marks
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.problems import Failure, Place, Report

BOOK, NOTES = Dialect(book=True), Dialect(breaks=True)


def read(markdown, dialect=BOOK):
    tree = parse(markdown, Place("a.md"), report := Report(), dialect)
    random_tables.mark_all(tree, "a.md", report)
    return tree, [(problem.place.line, problem.message) for problem in report]


def html(markdown, dialect=BOOK):
    tree, problems = read(markdown, dialect)
    assert problems == []
    without_marks(tree)
    return re.sub(
        r"\s*\n\s*", " ", re.sub(r">\s*\n\s*|\s*\n\s*<", lambda s: s[0].strip(), inner_html(tree))
    )


@pytest.mark.parametrize(
    "text",
    [
        "[Secret]: traitor",
        "[Range]: 10/20",
        "2**3 or 4**5 if a <b and c> d ^n",
        "STR*2 + CON*3",
        "<table name> owes <a sum> or <b>",
        "10%*2 + [A]*-1 + 5%*3 + [B]*-2",
        "Write <name> here",
        "a==b or c==d {#of dice} {a=b}",
        "<script> is a word",
        "50%% or so",
        "{{ name }}",
        "STR*DEX and INT*POW",
        "watch the <video> of it",
        "if a <b and c=3> d",
        "Class::method or 2^3^4 -- {a:b}",
        "$5 or $10, $5/$10, 5$ or 10$ at 10:30:00, 1~3~5, ~5 to ~9, C++ and C++, a:b:c",
    ],
)
def test_text_that_only_looks_like_markup_stays(text):
    tree, problems = read(text)
    assert tree.text_content().strip() == text and problems == []


@pytest.mark.parametrize(
    "code", ["    %s", "~~~\n%s\n~~~", "`%s`", "- a\n\n      %s", "> ````\n> %s\n> ````"]
)
def test_code_is_never_touched(code):
    signs = "%% a %% [[x]] a*b*c {: .y} <!-- z --> {% if %} ==m=="
    assert read(code % signs)[0].find(".//code").text.strip() == signs


EXAMPLES = [
    example
    for name in ("dialects.txt", "homebrewery.txt")
    for example in Path(__file__).with_name(name).read_text("utf-8").strip().split("\n....\n")
]


@pytest.mark.parametrize(("markdown", "wanted"), [each.split("\n.\n") for each in EXAMPLES])
def test_dialects(markdown, wanted):
    assert html(markdown) == wanted


@pytest.mark.parametrize(
    ("start", "end"),
    [("%%", "%%"), ("<!--", "-->"), ("{% comment %}", "{% endcomment %}"), ("{::comment}", "{:/}"),
     ("{>>", "<<}"), ("{--", "--}"), ("{% if false %}", "{% endif %}")],
)  # fmt: skip
@pytest.mark.parametrize(
    "secret",
    [
        " secret ",
        "secret\n\n## secret\n\n|secret|b|\n|-|-|\n\n```\nsecret\n```\n\n- secret\n\nsecret",
        "\n\n> secret\n\n",
    ],
)
@pytest.mark.parametrize("before", ["A ", "A\n\n", "- A "])
def test_no_comment_is_printed(start, end, secret, before):
    tree, _ = read(f"{before}{start}{secret}{end} B\n\n{start}secret{end}C")
    assert tree.text_content().split() == ["A", "B", "C"]
    assert tree.xpath(".//table | .//h2 | .//blockquote | .//pre") == []


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (r"$\text{STR} \times 2$", "STR × 2"),
        (r"$$\frac{a + b}{2}$$", "(a + b)/2"),
        (r"$6 \div \frac{a}{2} \le x^{2}$", "6 ÷ (a/2) ≤ x<sup>2</sup>"),
        ("$a <b$", "a &lt;b"),
        ("H~2~O on the 10^th^", "H<sub>2</sub>O on the 10<sup>th</sup>"),
        ("++ctrl+s++", "<kbd>Ctrl</kbd>+<kbd>S</kbd>"),
    ],
)
def test_sums_keys_and_small_letters_are_set(typed, wanted):
    assert html(typed) == f"<p>{wanted}</p>"


@pytest.mark.parametrize(("typed", "left"), [(":dragon: Run", "Run"), (r"$\sum x$", r"\sum x")])
def test_a_mark_that_cannot_be_set_gets_a_warning(typed, left):
    tree, [(line, _)] = read(f"A\n\n{typed}")
    assert (text_of(tree[1]), line) == (left, 3)


def test_what_a_site_shows_on_a_condition_is_left_out():
    inner = "{% if b %}secret{% else %}\n\nsecret{% endif %}"
    tree, problems = read(f"A\n\n{{% if site.gm %}}{inner} secret{{% else %}}B{{% endif %}}")
    assert tree.text_content().split() == ["A", "B"]
    assert [(line, "{% if site.gm %}" in message) for line, message in problems] == [(3, True)]


def test_a_vaults_tags_fields_and_tasks():
    typed = "#rules #wip/core\nType:: rule\nOf [power:: 5] and (cost:: 2) `a:: b`\n\n- [/] half"
    assert html(typed, Dialect(book=True, breaks=True, vault=True)) == (
        "<p><strong>Type:</strong> rule<br>Of power: 5 and 2 <code>a:: b</code></p>"
        '<ul><li class="task"><span class="box"></span>half</li></ul>'
    )
    assert "#rules #wip/core Type:: rule" in html(typed)


@pytest.mark.parametrize("text", ["a <!-- b", "a <!-- b <!-- c"])
def test_in_notes_a_comment_left_open_is_text(text):
    assert read(text, NOTES)[0].text_content().strip() == text


def test_notes_keep_their_lines_and_have_no_pages():
    assert html("a\nb\n\\page\n::: wide", NOTES) == "<p>a<br>b<br>\\page<br>::: wide</p>"
    assert read("a\n%% b %%", NOTES)[1] == [(2, "This is a comment, so it is left out.")]


@pytest.mark.parametrize(
    ("markdown", "line", "words"),
    [
        ("A\n\n::: wide\nB", 3, "never closed"),
        ("A\n:::", 2, "closes nothing"),
        ("::: colums\nA\n:::", 1, "Did you mean columns?"),
        ("A\nB {% cycle x %}", 2, "site builder"),
        ("\n```dataview\nLIST\n```", 2, "Only Obsidian"),
        ("A\n{{mystery\nB\n}}", 2, "{{mystery isn't known"),
        ("{{index\nB, 3\n}}", 1, "page numbers"),
        ("{{pageNumber}}\n\n{{note\nB", 3, "line of }}"),
        ("{{pageNumber}}\n$[a + b]", 2, "Only the Homebrewery"),
        ("{{pageNumber}} :gi_sword:", 1, "no icon"),
        ("<svg><g/></svg>", 1, "can't show"),
        ("```statblock\nname: A\nhp: [\n```", 4, "can't be read"),
    ],
)
def test_what_is_left_out_is_said(markdown, line, words):
    [(at, message)] = read(markdown)[1]
    assert at == line and words in message


def test_scripts_never_get_through():
    tree, problems = read(
        '<script>alert(1)</script>\n\nA <script>x</script> <b onclick="x()">b</b> '
        '<a href="javascript:x()">c</a> [d](javascript:x()) <iframe src=x> <svg onload=x()>'
        '<img src="a.png" style="width: 1px; position: fixed" class="cover">'
    )
    assert tree.xpath(".//script | .//iframe | .//svg | .//@onclick | .//@href | .//@class") == []
    assert tree.xpath(".//@style") == ["width: 1px"] and "<script>" in problems[0][1]


@pytest.mark.parametrize(
    ("markdown", "kind", "style"),
    [
        ("![A](m.png)", "picture", None),
        ("![A](m.png){width=30%}", "picture", "width: 30%"),
        ("![A](m.png){.right width=4cm} Text", "picture right", "width: 4cm"),
        ("![[m.png|A|left|300]]", "picture left", "width: 300px"),
        ("![A](m.png#bleed)", "picture bleed", None),
        ("![A](m.png ':size=50%')", "picture", "width: 50%"),
        ("![A](m.png)\n{: .wide }", "picture wide", None),
        ('<img src="m.png" alt="A" align="right" width="90">', "picture right", "width: 90px"),
        ('<center><img src="m.png" alt="A" style="max-width: 100%"></center>', "picture", None),
    ],
)
def test_pictures_take_their_place_and_width(markdown, kind, style):
    tree, _ = read(markdown)
    assert (tree[0].get("class"), tree[0].get("style"), tree[0][0].get("alt")) == (kind, style, "A")
    assert tree.text_content().strip() in ("", "Text") and len(tree.findall(".//img")) == 1


def test_a_title_is_a_caption():
    assert read('![A](m.png "The bay")')[0].findtext("figure/figcaption") == "The bay"


def test_footnotes_stand_at_their_marks():
    tree, _ = read("A[^x] b^[In *place*] c[^x]\n\n[^x]: One\n\n    Two\n\n[^spare]: Kept")
    footnotes.number([tree], lambda name: name)
    marks = [(mark.text, mark.get("href")) for mark in tree.find_class("noteref")]
    assert marks == [("1", "#fn-1"), ("2", "#fn-2"), ("1", "#fn-1")]
    assert [inner_html(note).strip() for note in tree.find_class("footnote")] == [
        "One<br>Two",
        "In <em>place</em>",
    ]
    assert [text_of(block) for block in tree] == ["A b c", "spare Kept"]


def grid(markdown):
    table = read(markdown)[0].find("table")
    return len(table.findall("thead/tr")), [
        " ".join(text_of(c) or "." for c in row) for row in tables.slots(table)
    ]


def test_tables_keep_every_cell_and_span():
    assert grid("a | b\n-|-\n1 | 2 | 3\n^id") == (1, ["a b .", "1 2 3"])
    assert grid("| | |\n|-|-|\n|1|2|") == (0, ["1 2"])
    assert grid("| | |\n|-|-|\n|**d2**|**A**|\n|**1**|b|") == (1, ["d2 A", "1 b"])
    spans = "<tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d<tr><th>e<td rowspan=9>f<tr><td>g"
    assert grid(f"<table>{spans}</table>") == (2, ["a b b", "a c d", "e f .", "g f ."])
    assert read(f"<table>{spans}</table>")[0].xpath(".//td/@rowspan") == ["2"]


def test_deep_nesting_and_vast_tables_are_refused():
    for text in (
        "> " * 300 + "deep",
        "<table><tr>" + "<td colspan=99 rowspan=99>" * 9 + "</table>",
    ):
        with pytest.raises(Failure, match="limit"):
            read(text)


def rolled(die, *rows):
    tree, problems = read(f"|{die}|Find|\n|-|-|\n" + "".join(f"|{row}|x|\n" for row in rows))
    ranges = [
        (int(row.get("data-low")), int(row.get("data-high")))
        for row in tree.xpath(".//*[@data-low]")
    ]
    return ranges, problems


@pytest.mark.parametrize(
    ("die", "rows", "ranges"),
    [
        ("d4", ["1", "2–3", "4"], [(1, 1), (2, 3), (4, 4)]),
        ("**1D100**", ["01-95", "96-00"], [(1, 95), (96, 100)]),
        ("d%", ["00-49", "50-99"], [(0, 49), (50, 99)]),
        ("Roll (2d6)", ["6 or less", "7 to 9", "10+"], [(2, 6), (7, 9), (10, 12)]),
        ("d66", ["11-36", "41-66"], [(11, 36), (41, 66)]),
        ("W6", ["<3", "3, 4", ">4", "7"], [(1, 2), (3, 4), (5, 6), (7, 7)]),
        ("d6", ["knife", "club"], []),
        ("d4", ["1, 3", "2, 4"], []),
        ("Level", ["1", "2"], []),
        ("99d9999", ["1"], []),
    ],
)
def test_random_tables(die, rows, ranges):
    assert rolled(die, *rows) == (ranges, [])


def test_gaps_and_overlaps_have_their_lines():
    assert rolled("2d6", "2-4", "4-6", "9-11")[1] == [
        (4, "A roll of 4 is also in an earlier row. Change a range."),
        (5, "No row of this 2d6 table is for a roll of 7 to 8, 12."),
    ]


def test_a_random_table_typed_in_halves_is_one_list():
    tree, problems = read("|d4|A|d4|A|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|")
    assert [text_of(row[1]) for row in tree.iter("tr")] == list("Aabcd") and problems == []
    assert tree[0].get("data-rolls") == "1:1 2:1 3:1 4:1"


@pytest.mark.parametrize(
    ("above", "head", "is_random"),
    [
        ("# Nets (d4)\n## Deep\n\nCast.", "||", True),
        ("Roll 1d4:", "Roll|Find|", True),
        ("Roll 1d6:", "||", False),
        ("Roll 1d4:", "Level|Spells|", False),
        ("## Nets (d4)\n## Ranks", "||", False),
    ],
)
def test_a_die_named_above_a_table_must_fit_it(above, head, is_random):
    tree, problems = read(f"{above}\n\n|{head}\n|-|-|\n|1|a|\n|2|b|\n|3-4|c|")
    assert bool(tree.find_class("random")) == is_random and problems == []


@pytest.mark.parametrize("head", ["d4|A|d4|B", "d4|A|d6|B"])
def test_tables_side_by_side_are_not_rolled_as_one(head):
    assert not read(f"|{head}|\n|-|-|-|-|\n|1-2|a|1-2|c|\n|3-4|b|3-4|d|")[0].find_class("random")


def test_numbers_under_a_blank_head_are_not_taken_for_rolls():
    tree, _ = read("|d2|Foe|||\n|-|-|-|-|\n|1|Rat|3|hp|\n|2|Eel|4|hp|")
    assert [len(row) for row in tree.iter("tr")] == [4, 4, 4]


def test_a_stat_block_has_words_for_keys_and_nests_its_traits():
    tree, _ = read("""```statblock
level: 5
levelOrdinal: 5th
armorClass: Thick hide
actions:
  - name: Claws
    desc: Hits #2 in line
    traits:
      - {name: Miss, desc: 1d4 damage}
```""")
    assert [(block.get("class"), text_of(block)) for block in tree[0][1:]] == [
        ("line", "Armor class Thick hide"),
        ("group", "Actions"),
        (None, "Claws. Hits #2 in line"),
        ("sub", "Miss. 1d4 damage"),
    ]
    assert "5th" not in tree.text_content()


def test_a_stat_block_fence():
    tree, problems = read("""```statblock
layout: Basic 5e
name: Wolf
size: Large
type: beast
hp: 12
speed: 50 ft.
stats: [17, 15, 15, 3, 12, 7]
saves:
  - dexterity: 4
traits:
  - [Keen, It smells *you*.]
actions:
  - name: Bite
    desc: 1d8 <script>
```""")
    assert problems == [] and [" ".join(" ".join(b.itertext()).split()) for b in tree[0]] == [
        "Wolf",
        "Large beast",
        "HP 12",
        "STR DEX CON INT WIS CHA 17 15 15 3 12 7",
        "Speed 50 ft.",
        "Saves Dexterity 4",
        "Keen. It smells you .",
        "Actions",
        "Bite. 1d8 <script>",
    ]


def test_a_changed_text_is_read_again_and_an_unchanged_one_is_a_copy():
    read("One")[0][0].text = "spoilt"
    assert [html(text) for text in ("One", "Two")] == ["<p>One</p>", "<p>Two</p>"]


SIGNS = (
    "\n \n\n %% <!-- --> ::: :::wide [[ ]] ![ ]( ) ^[ ] [^a] [^a]: {: {#a} {.left} } {{ }} == * "
    "` ``` ```statblock\n > - 1. | -|- d6|a\n-|-\n <table> </table> <td <tr> <td> rowspan=2> "
    "<li> <ul> </ul> <div> </div> # <img> ![a](b) \\page !!!\ta \t \uffff &#1; a: [!x] {:toc} "
    "^abcd <figure> </figure> www.a.org {{note\n \n}}\n :: || {{pageNumber}} {.gm} _あ $[a]"
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*SIGNS.split(" "), " "]), max_size=25))
def test_any_mix_of_signs_is_read(signs):
    tree, _ = read("Kept\n\n" + "".join(signs))
    assert "Kept" in tree.text_content()
