import re
from pathlib import Path

import pypdf
import pytest
from bs4 import BeautifulSoup
from helpers import CASES, GAMES, MM, pages, proof, run, size_in_mm, text, texts, write
from PIL import Image

from sheetgen.documents.book.book import read_book
from sheetgen.problems import Report


def book(*args):
    run("booklet", *args, "-o", "out.pdf")
    return "out.pdf"


def read(markdown, **others):
    for name, content in {"a": markdown, **others}.items():
        write(f"book/{name}.md", content)
    found = read_book(Path("book"), None, report := Report())
    html = "".join(chapter.body.decode_contents() for chapter in found.chapters)
    return BeautifulSoup(html, "html.parser"), report


def outline(reader, items=None):
    for item in reader.outline if items is None else items:
        if isinstance(item, list):
            yield from outline(reader, item)
        else:
            yield item.title, reader.get_destination_page_number(item) + 1


@pytest.mark.parametrize("key", GAMES)
def test_a_games_booklet(key):
    assert run("booklet", key, "-o", "out.pdf").stderr == ""
    assert size_in_mm(pages("out.pdf")[0]) == (148, 210)
    proof("out.pdf", 7)
    said, marks = texts("out.pdf"), list(outline(pypdf.PdfReader("out.pdf")))
    assert {"Rulings", "Index"} <= {title for title, _ in marks} and "unofficial" in said[1]
    for title, number in marks[1:]:
        assert title in said[number - 1]
        assert re.search(rf"{re.escape(title)}[ .]*{number}\b", said[2])
    term, number = re.search(r"([A-Z][a-z]+), (\d+)", said[-1]).groups()
    assert term.lower()[:-1] in said[int(number) - 1].lower()


def test_numbers_in_booklets():
    assert "15.97%" in text(book("hundred-lite"))
    assert "Light Armor C 15.05%" in text(book("hunters"))


def test_the_awkward_book():
    said = texts(book(CASES / "book"))
    for words in ("STR*2 + CON*3", "<name>", "Lastcolumn", "Duelling", "Quick", "wounds (p. 5)"):
        assert words in said[3].replace("\xa0", " ")
    for words in ("Printed in full.", "épée (p. 4)", "the arms chapter (p. 4)", "Secondcell"):
        assert words in said[4].replace("\xa0", " ")
    assert re.findall(r"Example[ .]*(\d)", said[2]) == ["4", "5"]
    proof("out.pdf", 7)


@pytest.mark.parametrize("paper", ["a5", "a4"])
def test_tables_lose_nothing(paper):
    def table(rows, columns, mark):
        lines = ["|".join(f"{mark}{r}x{c}z" for c in range(columns)) for r in range(rows)]
        return "\n".join([lines[0], "|".join(["-"] * columns), *lines[1:]])

    write("t.md", f"# T\n\n## Long\n\n{table(150, 3, 'a')}\n\n## Wide\n\n{table(4, 30, 'b')}")
    said = texts(book("t.md", "--paper", paper))
    assert len(set(re.findall(r"[ab]\d+x\d+z", " ".join(said)))) == 150 * 3 + 4 * 30
    assert all("a0x0z" in page for page in said if re.search(r"a\d+x1z", page))
    proof("out.pdf", 7)


@pytest.mark.parametrize(("paper", "columns"), [("half-letter", 1), ("letter", 2)])
def test_columns_margins_and_running_heads(paper, columns):
    write(
        "b.md",
        "---\nbook: Salt\nlang: de\n---\n# Reise\n\n" + "Donaudampfschifffahrt und Hafen. " * 900,
    )
    verso, recto = pages(book("b.md", "--paper", paper))[5:3:-1]
    assert min(c["x0"] for c in recto.chars) > min(c["x0"] for c in verso.chars) + 3 * MM
    middle = [
        c
        for c in recto.chars
        if abs(c["x0"] - recto.width / 2 - 1 * MM) < 1.5 * MM and 60 < c["top"] < 500
    ]
    assert bool(middle) == (columns == 1)
    said = texts("out.pdf")
    assert "Inhalt" in said[2] and "REISE" in said[4].replace(" ", "") and "‐" in said[4]


def test_a_wide_long_table_between_columns():
    rows = "\n".join("|".join(f"cell{r}x{c}z" for c in range(9)) for r in range(70))
    write("t.md", f"# T\n\n## H\n\n{'a|' * 9}\n{'-|' * 9}\n{rows}\n\n> [!NOTE]\n> After")
    assert len(set(re.findall(r"cell\w+z", text(book("t.md", "--paper", "a4"))))) == 630


def table(columns, rows):
    return "\n".join(["Column|" * columns, "-|" * columns, *["entry|" * columns] * rows])


@pytest.mark.parametrize(
    "body",
    [
        f"Words.\n\n## Head\n\n### Head\n\n{table(9, 3)}",
        f"{table(9, 22)}\n\n# Head\n\n## Head\n\n### Head\n\n#### Head\n\n{table(3, 12)}",
    ],
    ids=["over a wide table", "over columns that need the next page"],
)
def test_no_heading_is_stranded(body):
    write("b.md", f"# Head\n\n{body}")
    for page in pages(book("b.md", "--paper", "a4"))[3:]:
        words = page.crop((0, 18 * MM, page.width, page.height - 18 * MM)).extract_words()
        for head in (word for word in words if word["text"] == "Head"):
            assert any(
                0 < word["top"] - head["top"] < 70 and abs(word["x0"] - head["x0"]) < 10
                for word in words
            ), page


def test_lists_keep_their_numbers():
    write("l.md", "# L\n\n5. five\n\n6. six")
    assert "5. five 6. six" in pages(book("l.md"))[3].extract_text().replace("\n", " ")


def test_imposition():
    for n in range(1, 11):
        write(f"book/{n}.md", f"# Part{n}x")
    sides = pages(book("book", "--impose"))
    assert len(sides) == 8 and size_in_mm(sides[0]) == (297, 210)

    def number(side, half):
        foot = side.crop(
            (half * side.width / 2, side.height - 50, (half + 1) * side.width / 2, side.height)
        )
        return foot.extract_text()

    order = [number(side, half) for side in sides for half in (0, 1)]
    assert order == ["", "", "", "", "", "3", "4", "13", "12", "5", "6", "11", "10", "7", "8", "9"]
    assert "Part2x" in texts("out.pdf")[4] and "Part10x" in texts("out.pdf")[3]


@pytest.mark.parametrize(
    ("markdown", "selector", "words"),
    [
        ("> [!warning]- Mind *out*\n> Body", "blockquote.note .label", "Mind out"),
        ("!> Careful", "blockquote.note", "Careful"),
        ("A\n{: .note }", "p", "A"),
        ("A[^x]\n\n[^x]: Said\n\n[^unused]: Too", "#fn-unused", "unused Too"),
        ("a | b\n-|-\n1 | 2 | 3", "td:nth-child(3)", "3"),
        ("<table><tr><td colspan=2>a<tr><td>b<td>c</table>", "tr + tr td + td", "c"),
        ("<name>\n**bold**", "strong", "bold"),
        (
            "<details markdown=block>\n<summary>S</summary>\n**in**\n</details>",
            "details strong",
            "in",
        ),
        ("`a*b*c [[x]]` and *this*", "code", "a*b*c [[x]]"),
        ("# A\n\n#### Deep", "h2", "Deep"),
        ("[Secret]: traitor", "p", "[Secret]: traitor"),
        ("*Fire*ball, a==b or c==d {#of dice}", "p", "Fireball, a==b or c==d {#of dice}"),
        ("<script> is a word\n\n## Next", "h2", "Next"),
        ("[Range]: 10/20", "p", "[Range]: 10/20"),
        ("2**3 or 4**5 if a <b and c> d ^n", "p", "2**3 or 4**5 if a <b and c> d ^n"),
        ("1. one\n2.\n3. three", "li:nth-child(3)", "three"),
        ("~~~\na %% b %% c\n~~~", "code", "a %% b %% c"),
        ("<table name> owes <a sum> or <b>", "p", "<table name> owes <a sum> or <b>"),
        ("10%*2 + [A]*-1 + 5%*3 + [B]*-2", "p", "10%*2 + [A]*-1 + 5%*3 + [B]*-2"),
        ("Be ==very== sure", "mark", "very"),
        ("Write <name> here", "p", "Write <name> here"),
    ],
)
def test_dialects(markdown, selector, words):
    page, report = read(markdown)
    assert page.select_one(selector).get_text().strip() == words and report == []


@pytest.mark.parametrize(
    "link",
    ["[x](b.md#épée-1)", "[x](/b#%C3%A9p%C3%A9e-1)", "[x](b.html#again)", "[x](#/b?id=again)",
     "[x]({{ site.baseurl }}/b/#again)", "[[B#again|x]]"],
)  # fmt: skip
def test_links(link):
    page, report = read(link, b="# B\n## Épée\nfirst\n## Épée {#again}\nsecond")
    target = page.find(id=page.a["href"][1:])
    assert target.find_next("p").get_text() == "second" and report == []


def test_a_dead_link_is_a_warning():
    page, [problem] = read("One\n\nTwo\n[kept](gone.md)")
    assert "kept" in page.get_text() and (problem.severity, problem.place.line) == ("warning", 4)


def test_scripts_never_get_through():
    page, report = read(
        '<script>alert(1)</script>\n\nA <script>x</script> <b onclick="x()">b</b> '
        '<a href="javascript:x()">c</a> [d](javascript:x()) <iframe src=x> <svg onload=x()>'
    )
    assert (
        not page.select("script, iframe, svg, [onclick], [href]")
        and "<script>" in report[0].message
    )


def test_pictures():
    Path("book/art").mkdir(parents=True)
    Image.new("RGB", (9, 9)).save("book/art/my map.png")
    forms = [
        "![](art/my map.png)",
        "![a](/art/my%20map.png)",
        "![[my map.png|300]]",
        '<img src="art/my map.png">',
    ]
    page, report = read("\n\n".join(forms))
    assert len(page.select("img[alt]")) == 4 and report == []
    assert len(pages(book("book"))[3].images) == 4
    write("book/a.md", "---\ntitle: A\n---\n\n![](gone.png)")
    assert "book/a.md:5: error" in run("booklet", "book", "-o", "x.pdf", status=1).stderr
    assert "Missing image" in text(book("book", "--draft"))


def test_deep_nesting_and_vast_tables_are_refused():
    assert "limit" in read("> " * 300 + "deep")[1][0].message
    assert (
        "limit" in read("<table><tr>" + "<td colspan=99 rowspan=99>" * 9 + "</table>")[1][0].message
    )
