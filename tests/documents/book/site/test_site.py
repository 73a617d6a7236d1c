"""The site's files. test_site_browser.py tries them in Chromium."""

import io
import json
import re
from pathlib import Path
from urllib.parse import unquote

import lxml.html
import pytest
from fontTools.ttLib import TTFont
from helpers import CASES, run, run_apart, write
from PIL import Image

from sheetgen.documents.book.site import fonts
from sheetgen.render.assets import bundled_font

THEMES = ["plain", "almanac", "dossier", "arcade"]
GAME = """format = 1
name = "Triple"
[ratings.skills]
list = { blade = 5 }
[checks.skill]
dice = "d100"
outcomes = [{ name = "hit", when = "roll <= target", succeeds = true }, { name = "miss" }]
modes.normal = { target = "target * 3" }
modes.rushed = { target = "target * 2" }
"""


def site(source="book.md", *flags, status=0):
    if source == "book.md" and not Path(source).exists():
        write(source, "# Fens\n\nSome words.")
    return run("booklet", source, "--no-pdf", "-o", "site", *flags, status=status)


def page(name, folder="site"):
    return lxml.html.fromstring(Path(folder, name).read_text("utf-8"))


def words(elements):
    return [" ".join(element.text_content().split()) for element in elements]


def css():
    return Path("site/assets/site.css").read_text("utf-8")


def files(folder="site"):
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run("booklet", CASES / "whole-book", "--no-pdf", "-o", folder)
    return folder


def test_every_address_leads_somewhere(whole):
    pages = {path.name: page(path.name, whole) for path in whole.glob("*.html")}
    for name, tree in pages.items():
        ids = tree.xpath("//@id")
        assert len(ids) == len(set(ids))
        for address in tree.xpath("//@href | //@src"):
            if not address.startswith(("data:", "https://example.org")):
                file, _, place = map(unquote, address.partition("#"))
                assert (whole / file).exists(), address
                assert not place or place in pages[file or name].xpath("//@id"), address


def test_the_side_bar_nests_as_the_book_does(whole):
    [here] = page("the-crossing.html", whole).xpath("//nav//a[@aria-current]")
    assert words(here.xpath("ancestor::li/a/span[last()]")) == ["The road", "The crossing"]
    assert words(here.xpath("../ol//a")) == ["Tolls"]
    assert words(page("beasts.html", whole).xpath("//main//li/a/span[last()]")) == [
        "The Mire Strider"
    ]


def test_a_long_books_side_bar_shows_what_is_near():
    write("book.md", "".join(f"# Beast {n}\n\nText.\n\n" for n in range(130)))
    site()
    shown = words(page("beast-65.html").xpath("//nav//a"))
    assert len(shown) == 62 and shown[0] == shown[-1] == "More…"
    assert shown[31].endswith("Beast 65")
    assert len(page("index.html").xpath("//main//li")) == 130


def test_footnotes_come_last_and_lead_back(whole):
    tree = page("the-crossing.html", whole)
    [note] = tree.xpath("//main/*[last()][@class='footnotes']/*")
    first, second = tree.xpath("//a[@class='noteref']")
    assert words([note]) == ["1 A wet gun fires on a roll of 1."]
    assert first.get("href") == second.get("href") == f"#{note.get('id')}"
    assert note.xpath(".//@href") == [f"#{first.get('id')}"]
    assert first.tail.startswith(" The water")


def test_a_tasks_box_says_whether_it_is_done(whole):
    tree = page("before-you-set-out.html", whole)
    assert tree.xpath("//span[@class='box']/@aria-label") == ["Done", "To do"]


def test_a_page_has_the_language_of_its_text():
    site(write("book.md", "---\nlang: fr\n---\n# Marais\n\nDes mots."), "--language", "de")
    assert page("index.html").get("lang") == "fr"


def test_a_picture_is_kept_once_and_an_svg_is_never_a_file(whole):
    assert [path.suffix for path in whole.glob("assets/picture*")] == [".png"]
    [source] = page("the-mire-strider.html", whole).xpath("//img/@src")
    assert source.startswith("data:image/svg+xml")


def test_the_search_has_each_passage_once(whole):
    script = (whole / "assets/search.js").read_text("utf-8")
    texts = {}
    for url, _, sections in json.loads(script.partition("=")[2].strip(";\n")):
        for section in sections:
            assert set(section[::2]) <= set(page(url, whole).xpath("//@id"))
            texts |= dict.fromkeys(section[3::2], section[1])
    assert texts["12 · The Mire Strider"] == "The crossing"
    assert texts["Two ten-sided dice"] == "What you need"
    assert script.count("wet gun") == 1


def test_a_sites_fonts_are_its_themes_with_their_licences():
    write("book.md", "# Топь\n\nAn emoji needs no font: 🎲")
    site("book.md", "--theme", "almanac")
    made = files()
    faces = {name.partition("-")[0] for name in made if name.endswith(".woff")}
    assert faces == {"assets/spectral", "assets/alegreyasans", "assets/ibmplexmono"}
    assert all(b"Open Font License" in made[f"{face}-licence.txt"] for face in faces)
    assert all(f"assets/{name}" in made for name in re.findall(r'url\("([^:"]+)"', css()))
    letters = TTFont(io.BytesIO(made["assets/spectral-bold.woff"])).getBestCmap()
    assert {ord("п"), ord("П")} <= set(letters) and ord("ж") not in letters


def test_a_cut_font_draws_as_the_whole_one_does():
    path = bundled_font("Spectral-Regular.ttf")
    whole = TTFont(path)
    cut = TTFont(io.BytesIO(fonts.subset(path.read_bytes(), fonts.letters_in(["é"]))))

    def outline(font, letter):
        name = font.getBestCmap()[ord(letter)]
        return font["hmtx"][name], list(font["glyf"][name].getCoordinates(font["glyf"])[0])

    assert cut.flavor == "woff" and all(outline(cut, c) == outline(whole, c) for c in "aÉ7")
    assert "smcp" in [record.FeatureTag for record in cut["GSUB"].table.FeatureList.FeatureRecord]
    assert cut["name"].getDebugName(13) == whole["name"].getDebugName(13)
    whole.flavor = "woff2"
    whole.save(packed := io.BytesIO())
    cut = TTFont(io.BytesIO(fonts.subset(packed.getvalue(), frozenset("a"))))
    assert list(cut.getBestCmap()) == [ord("a")]
    assert fonts.subset(b"not a font", frozenset("a")) is None


@pytest.mark.parametrize("theme", THEMES)
def test_a_small_games_site_is_small(theme):
    site("hundred-lite", "--theme", theme)
    assert sum(map(len, files().values())) < 500_000


def test_a_site_alone_is_the_same_each_time_and_needs_no_weasyprint():
    site(CASES / "whole-book")
    blocked = "import sys; sys.modules['weasyprint'] = None"
    run_apart("booklet", CASES / "whole-book", "--no-pdf", "-o", "again", before=blocked)
    assert files("again") == files()


def test_a_users_style_is_read_as_css():
    Image.new("RGB", (4, 4)).save(write("templates/art/my paper.png", b""))
    write("templates/pirate.ttf", bundled_font("RussoOne-Regular.ttf").read_bytes())
    write(
        "templates/art/more.css",
        '@import "../theme.css"; main { background: \\75rl("my paper.png") }',
    )
    write("templates/theme.css", """@import url(art/more.css);
        @font-face { font-family: Pirate; src: url(pirate.ttf) format("truetype") }
        /* url(gone.png) */ h1::after { content: "url(gone.png) @import" }
        :root { --accent: #5b2a86; --heading-font: "Pirate"; font-size: 20px }""")  # fmt: skip
    site()
    assert {"assets/pirate.woff", "assets/my-paper.png"} <= set(files())
    assert re.findall("--accent: *([^;]+)", css()) == ["#5b2a86"]
    assert 'content: "url(gone.png) @import"' in css() and "font-size: 20px" in css()
    assert "truetype" not in css() and "Sheet Condensed" not in css()


@pytest.mark.parametrize(
    "rule",
    ["a { background: url(https://example.org/a.png) }", "@import 'https://example.org/a.css';",
     "@media screen { a { background: U\\52L(//example.org/a.png) } }",
     ":root { --a: url(../../secret.png) }", "a { background: image-set('//example.org/a' 1x) }"],
)  # fmt: skip
def test_a_style_reaches_nothing_outside(rule):
    write("templates/theme.css", rule)
    assert "theme.css" in site(status=1).output and not Path("site/index.html").exists()


def test_no_address_comes_of_writing_a_style_back():
    write("templates/theme.css", "a { top: u/**/rl(//example.org); left: x\\20url(//example.org) }")
    site()
    assert "example.org" in css() and not re.search(r"(?<!\\) url\(//", css())


def test_labels_that_scripts_use_can_be_replaced():
    write("sheetgen.toml", '[labels]\n"Nothing found." = "<Nichts>"\n"Roll {dice}" = "{dice}!"')
    site(write("book.md", "# Fens\n\n| d2 | Coin |\n|-|-|\n| 1 | Heads |\n| 2 | Tails |"))
    tree = page("fens.html")
    assert tree.xpath("//@data-nothing") == ["<Nichts>"]
    assert words(tree.xpath("//main//button")) == ["d2!"]


def test_the_odds_page_gives_the_number_to_roll_against():
    write("content/triple/game.toml", GAME)
    site("triple")
    tree = page("odds.html")
    assert words(tree.xpath("//label")) == ["Skill"]
    assert words(tree.xpath("//th"))[:2] == ["Skill", "Roll ≤"]
    normal, rushed = json.loads(tree.xpath("//@data-odds")[0])["15"]
    assert normal == ["45", "45%", ["45%", "55%"], [45, 55]] and rushed[:2] == ["30", "30%"]
    assert tree.xpath("//input[@type='number']/@value") == ["20"]
    assert words(tree.xpath("//p[@class='target']")) == ["Roll ≤ 60", "Roll ≤ 40"]


def test_the_odds_page_opens_near_evens_in_the_games_words():
    site("hundred-percent")
    tree = page("odds.html")
    assert words(tree.xpath("//label")) == ["Chance"]
    assert tree.xpath("//input/@value") == ["60", "60"]
    assert tree.xpath("//button[.='Herculean']/@value") == ["-40"]


def test_titles_and_labels_stay_text_in_the_side_bar():
    write("sheetgen.toml", '[labels]\n"More…" = "<u>More</u>"')
    chapters = "".join(f"# B{n}\n\nText.\n\n" for n in range(61))
    site(write("book.md", f"# \\<u>A\\</u>\n\n## \\<u>B\\</u>\n\nText.\n\n{chapters}"))
    tree = page("u-a-u.html")
    assert not tree.xpath("//u") and " ".join(words(tree.xpath("//nav"))).count("<u>") == 3


def test_a_picture_that_links_to_itself_has_a_large_copy():
    Image.new("RGB", (2000, 20)).save(write("book/map.png", b""))
    write("book/a.md", "# Fens\n\n[![The fens](map.png)](map.png)")
    assert "warning" not in site("book").output
    [link] = page("fens.html").xpath("//figure/a")
    widths = [Image.open(f"site/{file}").width for file in (link[0].get("src"), link.get("href"))]
    assert widths == [1600, 2000]


def test_a_book_in_arabic_runs_from_right_to_left():
    site(CASES / "books" / "arabic.md")
    assert page("index.html").get("dir") == "rtl"


@pytest.mark.parametrize(
    "arguments",
    [("book.md", "-o", "site", "--builder"), ("hundred-lite", "-o", "a.pdf", "--builder"),
     ("hundred-lite", "--runtime", "here"), ("hundred-lite", "-o", "a.pdf", "--shop", "lulu")],
)  # fmt: skip
def test_a_flag_that_would_do_nothing_is_refused(arguments):
    write("book.md", "Words.")
    flag = next(word for word in arguments if word.startswith("--"))
    assert flag in run("booklet", *arguments, status=2).output
