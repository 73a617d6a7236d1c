import pytest

from sheetgen.formats.secret_passages import split_secrets, unmarked
from sheetgen.problems import Phrase, Place, Report


def split(text):
    report = Report()
    public, secrets = split_secrets(Phrase("notes", text, Place("a.md", 10)), report)
    return public.text, secrets, report


MARKED = [
    "::: gm\nHUSH\n:::",
    ":::secret[HUSH]\nHUSH\n:::",
    "::: {.note .secret}\nHUSH\n:::",
    "::: GM-only\n::: wide\nHUSH\n:::\nHUSH\n:::",
    "::: gm\n```\n:::\n```\nHUSH\n:::",
    "::: gm\r\nHUSH\r\n:::\r",
    "::: gm\n> :::\nHUSH\n:::",
    "> [!gm] HUSH",
    "> [!secret]- HUSH\n> HUSH\n>\n> - HUSH",
    ">[!GM]\n> HUSH\nHUSH runs on",
    "> > [!gm]\n> > HUSH",
    "- ::: gm\n  HUSH\n  :::",
    "1. > [!gm]\n   > HUSH",
    '<section class="secret" id="HUSH"><p>HUSH</p></section>',
    "<div class='wide secret'>\n\n<div>HUSH</div>\n\nHUSH\n\n</div>",
    '<SPAN title="a > b" data-visibility=gm>HUSH\nHUSH</SPAN>',
    '<img class="secret" src="HUSH.png">',
    "```ad-note\n::: gm\nHUSH\n:::\n```",
    "```statblock\nhp: 1\n```\n::: gm\nHUSH\n:::\n```statblock\nhp: 2\n```",
    "- ```\n  a\n  ```\n\n> [!gm] HUSH\n\n```\nb\n```",
    "````\n\n::: gm\nHUSH\n:::",
    "::: gm\nA[^a] [b][b]\n:::\n\n[^a]: HUSH[^c]\nHUSH\n\n    HUSH\n\n[^c]: HUSH\n\n[b]: HUSH",
]


@pytest.mark.parametrize("marked", MARKED)
def test_a_marked_passage_is_cut_out_and_the_lines_keep_their_numbers(marked):
    text = f"Before.\n\n{marked}\n\nAfter.\n"
    public, secrets, report = split(text)
    assert "HUSH" not in public
    assert "HUSH" in "".join(secret.text.text for secret in secrets)
    assert public.startswith("Before.")
    assert public.split("\n").index("After.") == text.split("\n").index("After.")
    assert not report


@pytest.mark.parametrize(
    "text",
    [
        "The secret of the GM.",
        "Write `::: gm`, `> [!gm]` or `<p class=secret>`.",
        "```markdown\n::: gm\nShown\n:::\n```",
        '<p class="secret-door">Shown</p>',
        "> [!note] Secret\n> Shown",
        "{{secret_doors.max}} {{gm + 1}} {{ gm }} `!!! secret`",
        "::: secretary\nShown\n:::",
    ],
)
def test_other_text_is_left_as_it_is(text):
    assert split(text) == (text, [], [])


@pytest.mark.parametrize(
    "marked", ["::: gm\nHUSH", '<p class="secret">HUSH', "Tall. ::: gm HUSH :::", "A [!gm] HUSH"]
)
def test_a_mark_in_doubt_is_an_error_and_hides_all_that_follows(marked):
    public, _, report = split(f"Before.\n\n{marked}\n\nHUSH")
    assert "HUSH" not in public
    assert [(problem.place.line, problem.severity) for problem in report] == [(12, "error")]


def test_a_mark_left_open_inside_a_secret_is_an_error_too():
    [problem] = split("> [!gm]\n> <div class=secret>\n\nHUSH")[2]
    assert "</div>" in problem.message


@pytest.mark.parametrize(
    "marked",
    [
        "!!! secret\n    HUSH",
        "/// gm\nHUSH\n///",
        "```ad-secret\nHUSH\n```",
        "HUSH\n{.gm}",
        "[HUSH]{.wide .secret}",
        "{{note,secret\nHUSH\n}}",
        "{{gm HUSH}}",
    ],
)
def test_outside_a_book_a_books_mark_is_an_error_and_hides_all(marked):
    public, [secret], [problem] = split(f"A\n\n{marked}")
    assert not public.strip() and "HUSH" in secret.text.text and problem.severity == "error"


def test_a_secret_has_its_title_its_place_and_no_marks():
    _, [secret], _ = split("A\n\n> [!secret]- Below stairs\n> It <b class=secret>floods</b>.\n# B")
    assert secret == (Phrase("notes", "It floods.", Place("a.md", 12)), "Below stairs")


def test_secrets_on_one_line_have_places_of_their_own():
    public, secrets, _ = split("A <i class=secret>x</i>B<i class=secret>y</i> C")
    assert public == "A B C"
    assert len({secret.text.place for secret in secrets}) == 2


def test_what_held_a_secret_stays_whole():
    assert split("> A\n> > [!gm]\n> > x\n>\n> B")[0] == "> A\n>\n>\n>\n> B"
    assert split("A <i class=gm>x\n\ny</i> B\n\nC")[0] == "A  B\n\n\n\nC"
    rows = "<table>\n<tr class=secret><td>x</td></tr>\n<tr><td>y</td></tr></table>"
    assert split(rows)[0] == "<table>\n<tr><td>y</td></tr></table>\n"


def test_a_footnote_that_public_text_uses_too_is_public():
    assert "[^a]: Shown" in split("A[^a] <i class=secret>B[^a]</i>\n\n[^a]: Shown")[0]


def test_a_text_that_is_all_secret_loses_only_its_marks():
    assert unmarked("A\n\n::: gm Well\nB\n:::").split() == ["A", "**Well**", "B"]
