"""Nothing of the game master's reaches a players' book, and their own edition lacks none of it."""

import re
import shutil
import zipfile
from pathlib import Path
from random import Random

import pytest
from helpers import CASES, run, write
from PIL import Image

from sheetgen.documents.book.read.book import read_book
from sheetgen.markdown.elements import html_of
from sheetgen.problems import Report

PRIVATE = "---\nprivate: true\n---\n"
SECRET_BEAST = "```statblock\nname: Eel\nbite: HUSH\n```"
YOUNG_BEAST = "```statblock\nname: Elver\nextends: Eel\n```"


def read(files, *, gm=False):
    for name, content in files.items():
        write(f"book/{name}", content)
    book = read_book(Path("book"), None, report := Report(), gm=gm)
    trees = "".join(html_of(chapter.tree) + chapter.title for chapter in book.chapters)
    return f"{trees} {book.letters} {book.back_cover} {book.credit} {book.about}", report


def count_of(report, severity):
    return sum(problem.severity == severity for problem in report.in_order())


@pytest.mark.parametrize(
    "passage",
    [
        "::: gm\n## HUSH\n<dfn>HUSH</dfn>\n:::",
        "::: {.note .secret}\nHUSH\n:::",
        "> [!secret]- HUSH\n> HUSH",
        '<section class="secret"><p>HUSH</p></section>',
        'A <span data-visibility="gm">HUSH</span>',
        '<table><tr><td>A</td></tr><tr class="secret"><td>HUSH</td></tr></table>',
        '<ul><li class="secret">HUSH</li></ul>',
        '!!! secret "HUSH"\n    HUSH',
        "```ad-gm\nHUSH\n```",
        "/// secret\nHUSH\n///",
        "HUSH\n{: .secret}",
        "## HUSH {.gm}\n\nHUSH\n\n### HUSH\n\n## Open",
        "{{secret\nHUSH\n}}",
        "A {{secret HUSH}}",
        "```statblock\nname: Eel\nGM notes: HUSH\n```",
        "```statblock\nname: Eel\nactions:\n- {name: Bite, secret: HUSH}\n```",
    ],
)
def test_a_passage_is_left_out_and_counted_or_else_set_apart(passage):
    files = {"a.md": f"# A\n\nOpen.\n\n{passage}\n\nOpen."}
    text, report = read(files)
    assert "hush" not in text.lower() and text.count("Open.") == 2
    assert count_of(report, "withheld") == len(report) == 1

    tree = read_book(Path("book"), None, report := Report(), gm=True).chapters[0].tree
    assert "HUSH" in tree.text_content() and not report
    for secret in tree.xpath(".//*[@class='gm']"):
        secret.drop_tree()
    assert "HUSH" not in tree.text_content()


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "::: gm\nB[^1]\n:::\n\n[^1]: HUSH"},
        {"a.md": "!!! gm\n    B[^1]\n\n[^1]: HUSH"},
        {"a.md": "A[^1]\n\n!!! gm\n    B\n\n    [^1]: HUSH"},
        {"a.md": "A[^1]\n\n::: gm\nB\n\n[^1]: HUSH\n\n:::"},
        {"a.md": "---\nback_cover: A <i class=secret>HUSH</i>\n---\nB"},
        {"a.md": "{{#include _includes/b.txt}}", "_includes/b.txt": "::: gm\nHUSH\n:::"},
        {"plot/README.md": PRIVATE + "# HUSH", "plot/deep/HUSH.md": "HUSH"},
        {"Plot.md": PRIVATE + "B", "Plot/b.md": "HUSH", "a.md": "![[b]] {{#include Plot/b.md}}"},
        {"plot/Plot.md": PRIVATE + "B", "plot/b.md": "HUSH"},
        {"b.md": PRIVATE + "# Plot\nB", "c.md": "---\nparent: Plot\n---\nC", "c/d.md": "HUSH"},
        {"a.md": "See [[b#HUSH]].", "b.md": "# B\nB\n\n::: gm\n## HUSH\n:::"},
        {"HUSH/b.md": PRIVATE + "B"},
        {"SUMMARY.md": "- [O](o.md)\n- [HUSH](b.md)\n  - [C](c.md)", "b.md": PRIVATE,
         "c.md": "HUSH"},
        {"SUMMARY.md": "- [O](o.md)\n- [B](b.md)\n- [B](b.md)\n  - [C](c.md)", "b.md": PRIVATE,
         "c.md": "HUSH"},
        {"SUMMARY.md": "- [O](o.md)\n\n::: gm\n- [C](c.md)\n:::", "c.md": "HUSH"},
        {"SUMMARY.md": "- [O](o.md)\n\n!!! gm\n    - [C](c.md)", "c.md": "HUSH"},
        {"a.md": YOUNG_BEAST, "b.md": "B\n\n{{secret\n" + SECRET_BEAST + "\n}}"},
        {"README.md": "---\nexclude: x\n---\n# R\n![[b]]", "x/b.md": "HUSH"},
        {"README.md": "---\nexclude: b\n---\n# R\n![[b#C]]", "b.md": "# C\nHUSH"},
        {"a.md": YOUNG_BEAST, "b.md": PRIVATE + SECRET_BEAST},
        {"a.md": YOUNG_BEAST, "b.md": f"B\n\n::: gm\n{SECRET_BEAST}\n:::"},
        {"README.md": f"---\nexclude: b\n---\n{YOUNG_BEAST}", "b.md": SECRET_BEAST},
    ],
)  # fmt: skip
def test_no_side_road_leads_to_a_secret(files):
    files = files | {"o.md": "# O\n\nOpen."}
    text, report = read(files)
    assert "hush" not in text.lower() and "Open." in text
    assert count_of(report, "withheld") and not count_of(report, "error")
    assert "HUSH" in read(files, gm=True)[0]


def test_an_excluded_note_is_reached_by_its_path():
    text, report = read({
        "README.md": "---\nexclude: x\n---\n# R\n![[x/b]]\n\n{{#include x/c.md}}",
        "x/b.md": "Embedded", "x/c.md": "Included",
    })  # fmt: skip
    assert "Embedded" in text and "Included" in text and not report


def test_a_list_does_not_bring_back_an_excluded_page():
    settings = "draft_docs: b.md\nnav: [a.md, b.md]"
    assert "HUSH" not in read({"mkdocs.yml": settings, "docs/a.md": "A", "docs/b.md": "HUSH"})[0]


def test_a_private_readme_beside_an_index_speaks_only_for_itself():
    assert "Open" in read({"README.md": PRIVATE + "B", "index.md": "Open"})[0]


def test_a_book_whose_front_page_is_private_needs_the_flag():
    write("book/README.md", PRIVATE + "# The plot\n\nA")
    write("book/killer.md", "HUSH")
    assert "--gm" in run("booklet", "book", "-o", "site", "--no-pdf", status=1).output
    run("booklet", "book", "-o", "site", "--no-pdf", "--gm")
    assert "HUSH" in Path("site/killer.html").read_text("utf-8")


@pytest.mark.parametrize(
    "text", ["::: gm\nHUSH", "<!-- todo\n\nHUSH\n\n<!-- more -->", "A <!-- HUSH", "%% HUSH"]
)
@pytest.mark.parametrize("gm", [False, True])
def test_what_is_never_closed_is_an_error_at_its_line(text, gm):
    shown, report = read({"a.md": f"# A\n\n{text}"}, gm=gm)
    [error] = [problem for problem in report if problem.severity == "error"]
    assert error.place.line == 3 and "never closed" in error.message and "HUSH" not in shown


@pytest.mark.parametrize(
    "text",
    [
        "::: gm\n```\n:::\nHUSH",
        "::: gm\n<!--\n:::\nHUSH",
        "> [!gm]\n{{secret\n\nHUSH\n}}",
        "::: gm\n{{note\nA\n:::\nHUSH\n}}\n:::",  # in a brew's block, ::: is a spacer
        "!!! secret\nHUSH",
        "!!! secret: HUSH",
        r"\> \[\!gm\] HUSH",  # as Google Docs exports it
    ],
)
def test_marks_that_leave_a_doubt_are_an_error_at_the_passage(text):
    errors = [each for each in read({"a.md": f"# A\n\n{text}"})[1] if each.severity == "error"]
    assert errors and errors[0].place.line in (3, 4)


def test_no_part_is_included_from_inside_a_secret_box():
    text, report = read(
        {"a.md": "{{#include _includes/b.md:2}}", "_includes/b.md": "/// gm\nHUSH\n///"}
    )
    assert "HUSH" not in text and count_of(report, "error")


# Each W becomes a word of its own.
LINES = [
    *["::: gm\nW", "> [!gm]\n> W", ":::", ":::", "", "W"] * 3,
    "::: wide", "> W", "- W", "    W", "```", "~~~", "## W", "<div class=secret>", "</div>",
    "<div>", "W <i class=secret>W</i>", "!!! secret", "{.gm}", "{{note", "{{secret", "}}",
    "W[^a]", "[^a]: W", "<!--", "-->", "::: gm\n```\n:::", "> [!gm]\n{{secret\n",
]  # fmt: skip


def words_of(book):
    """Return the words that a book prints in the open, and those that it sets apart."""
    trees = [chapter.tree for chapter in book.chapters]
    boxes = " ".join(box.text_content() for tree in trees for box in tree.find_class("gm"))
    everything = " ".join([book.credit, *(tree.text_content() for tree in trees)])
    apart = set(re.findall(r"w\d+x", boxes))
    return set(re.findall(r"w\d+x", everything)) - apart, apart


def test_players_read_only_what_the_game_master_sees_in_the_open():
    random, with_secrets = Random(1), 0
    for _ in range(300):
        pieces = "\n".join(random.choices(LINES, k=random.randint(2, 6))).split("W")
        text = "".join(f"{piece}w{number}x" for number, piece in enumerate(pieces[:-1]))
        path = write("a.md", f"Top\n\n{text}{pieces[-1]}\n")
        with (report := Report()).catching():
            for_players = read_book(path, None, report)
        if not count_of(report, "error"):
            in_the_open, apart = words_of(read_book(path, None, Report(), gm=True))
            assert set().union(*words_of(for_players)) <= in_the_open, path.read_text("utf-8")
            with_secrets += bool(apart)
    assert with_secrets > 30


def test_of_two_pictures_with_one_name_players_get_the_public_one():
    for folder in ("a-plot", "b-art"):
        Image.new("RGB", (4, 4)).save(write(f"book/{folder}/map.png", b""))
    read({"a-plot/README.md": PRIVATE, "a.md": "![[map.png]]"})
    [(path, _)] = read_book(Path("book"), None, Report()).pictures
    assert path.parent.name == "b-art"


@pytest.fixture
def campaign():
    shutil.copytree(CASES / "books" / "secret-campaign", ".", dirs_exist_ok=True)
    Image.new("RGB", (4, 4)).save("content/guide/HUSH8.png")
    Image.new("RGB", (4, 4)).save("content/guide/cover.png")
    write("content/guide/z.md", "# Z\n\nOpen.\n\n::: gm\n![](HUSH8.png)\n:::")
    readme = Path("content/guide/README.md")
    write(readme, readme.read_text("utf-8").replace("exclude", "cover: cover.png\nexclude"))


def files_of(output):
    if output.endswith(".epub"):
        with zipfile.ZipFile(output) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    return {str(path): path.read_bytes() for path in Path(output).rglob("*.*")}


@pytest.mark.parametrize("output", ["site", "book.epub"])
def test_no_byte_of_a_players_site_or_e_book_is_secret(campaign, output):
    said = run("booklet", "content/guide", "--no-pdf", "-o", output).output
    files = files_of(output)
    everything = repr(files).lower()
    assert "hush" not in everything and "the inn leans" in everything and "odo" in everything
    assert not any("picture" in name for name in files)
    assert "--gm" in said and "game master only" not in everything


@pytest.mark.parametrize("output", ["site", "book.epub"])
def test_the_game_masters_edition_has_it_all_and_marks_each_page(campaign, output):
    run("booklet", "content/guide", "--no-pdf", "--gm", "-o", output)
    files = files_of(output)
    pages = [
        data.decode() for name, data in files.items() if re.search(r"(?<!cover)\.x?html", name)
    ]
    assert set(re.findall(r"HUSH(\d)", "".join(pages))) == set("12345678")
    assert all("Game master only" in page for page in pages)


def test_a_players_site_keeps_nothing_of_the_game_masters_that_was_there():
    write("book/a.md", "# A\n\nOpen.")
    write("book/b.md", PRIVATE + "# HUSH\n\nHUSH")
    run("booklet", "book", "--gm", "-o", "site")
    run("booklet", "book", "--no-pdf", "-o", "site")
    assert not re.search(r"(?i)hush|\.pdf", repr(files_of("site")))


def test_the_two_sites_have_folders_of_their_own(campaign):
    for flags in ([], ["--gm"]):
        run("booklet", "content/guide", "--no-pdf", *flags)
    assert {path.parent.name for path in Path("build").rglob("index.html")} == {"rules", "rules-gm"}


def test_a_games_own_secrets_end_the_game_masters_edition():
    game = 'format = 1\nname = "Eels"\n[ratings.skills]\nlist = { net = 5 }\n[checks.skill]\n'
    game += 'dice = "d6"\noutcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, '
    game += '{ name = "miss" }]\n[[reminders]]\ntitle = "Nets"\ntext = "Cast.\\n> [!gm] HUSH"'
    write("content/eels/game.toml", game)
    assert "--gm" in run("booklet", "eels", "--no-pdf", "-o", "site").output
    assert "HUSH" not in repr(files_of("site"))
    run("booklet", "eels", "--no-pdf", "--gm", "-o", "site")
    assert "HUSH" in repr(files_of("site"))
