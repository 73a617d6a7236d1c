import shutil
import unicodedata
from pathlib import Path

import pytest
from helpers import CASES, DAVE, NPCS, PROJECT, run, write
from PIL import Image

from sheetgen.documents.book.read.book import read_book
from sheetgen.language import speaking
from sheetgen.markdown.elements import html_of, text_of
from sheetgen.problems import Report


def read(files, source="book"):
    for name, content in files.items():
        write(f"{source}/{name}", content)
    book = read_book(Path(source), None, report := Report())
    return book, [problem for problem in report if problem.severity != "withheld"]


def shape(book):
    """Such as `Part/ -Chapter --Section`, with numbers left out."""
    return " ".join("-" * c.depth + c.title + "/" * (c.kind == "part") for c in book.chapters)


def html(book):
    return "".join(html_of(chapter.tree) for chapter in book.chapters)


def pages(*names, **fronts):
    files = {f"{name}.md": f"# {name.rpartition('/')[2].title()}\n\nWords." for name in names}
    return files | {f"{name}.md": f"---\n{front}\n---\nWords." for name, front in fronts.items()}


def test_the_order_of_a_summary():
    shutil.copytree(CASES / "books" / "ordered-book", "book")
    book, report = read({})
    assert shape(book) == "Setting out The road -Weather Arriving" and report == []
    assert [(c.kind, c.number) for c in book.chapters[1:3]] == [("chapter", "2"), ("section", "")]
    assert [(entry.title, entry.level) for entry in book.contents()][1:3] == [
        ("The road", 1),
        ("Weather", 2),
    ]


def test_a_vault():
    shutil.copytree(CASES / "books" / "vault", "book")
    book, report = read({})
    assert shape(book) == "Start Heroes/ -Knight Dire Wolf" and report == []
    said = " ".join(chapter.tree.text_content() for chapter in book.chapters)
    assert not any(sign in said for sign in ("traitor", "wbr", "dice:", "^tolls", "name:"))
    assert said.count("Knight") == said.count("Dire Wolf") == 1
    assert 'data-address="example.org/errata"' in html(book) and "stat-block" in html(book)


def test_an_mdbook():
    summary = """# Summary\n[Foreword](f.md)\n# Play\n- [Core](z.md)\n    - [Harm](./a/harm.md)
- [Unwritten]()\n- [Gone](gone.md)\n# Run\n- [Foes](foes.md)
- [Core again](z.md#x)\n---\n[Thanks](t.md)"""
    files = pages("src/f", "src/z", "src/a/harm", "src/t", "src/stray", "src/odd", "README")
    book, report = read(files | {
        "book.toml": '[book]\ntitle = "Salt"\nauthors = ["A", "B"]\nlanguage = "de"',
        "src/SUMMARY.md": summary, "src/foes.md": "# Foes\n{{#include rat.md:x}}\n# More\nText",
        "src/rat.md": "secret\n<!-- ANCHOR: x -->\nA **rat**\n<!-- ANCHOR_END: x -->\nsecret",
    })  # fmt: skip
    assert shape(book) == "Foreword Play/ -Core --Harm Run/ -Foes Thanks"
    assert [chapter.number for chapter in book.chapters] == ["", "I", "1", "", "II", "2", ""]
    assert (book.title, book.about["author"], book.language) == ("Salt", "A, B", "de")
    assert "<strong>rat</strong>" in html(book) and "secret" not in html(book)
    assert [(problem.place.line, problem.message) for problem in report] == [
        (7, 'There is no "gone.md", so it is left out.'),
        (1, "2 files are not listed here, and are left out: odd.md, stray.md."),
    ]


def test_a_docsify_site():
    book, report = read(pages("docs/README", "docs/b", "docs/a", "docs/_navbar") | {
        "docs/index.html": "<title>Document</title><script>$docsify = {name: 'Salt'}</script>",
        "docs/_sidebar.md": "- [Home](/)\n- **Rules**\n  - [Second](b)\n  - [A](#/a)\n"
        "- [Shop](https://example.org)",
    })  # fmt: skip
    assert (book.title, shape(book), report) == ("Salt", "Readme Rules/ -Second -A", [])


def test_an_mkdocs_site():
    settings = """site_name: Salt\ntheme:\n  name: material\nhook: !!python/name:os.system
nav:\n  - z.md
  - Rules:\n    - r/index.md\n    - Fights: r/b.md\n    - Deep:\n      - r/a.md
  - Shop: https://example.org"""
    book, report = read(
        pages("docs/z", "docs/r/index", "docs/r/a", "docs/r/b") | {"mkdocs.yml": settings}
    )
    assert (book.title, shape(book), report) == ("Salt", "Z Rules/ -Fights -Deep --A", [])
    assert not book.about.get("theme")


def test_a_jekyll_site():
    book, [problem] = read(pages("CONTRIBUTING", "README", "drafts/x", **{
        "index": "title: Welcome\nnav_order: 1", "hidden": "title: H\nnav_exclude: true",
        "one/top": "title: First\nnav_order: 10", "two/top": "title: Second\nnav_order: 9",
        "a": "title: Guide\nparent: First", "b": "title: Guide\nparent: Second",
        "c": "title: Gear\nparent: Guide\ngrand_parent: Second\nnav_order: 2",
        "d": "title: Core\nparent: Guide\ngrand_parent: Second\nnav_order: 1",
    }) | {"_config.yml": "title: Salt\nexclude: [drafts]",
        "vendor/bundle/x/README.md": "Gem"})  # fmt: skip
    assert shape(book) == "Welcome Second/ -Guide --Core --Gear First/ -Guide"
    assert book.title == "Salt" and "CONTRIBUTING.md, hidden.md, README.md." in problem.message


def test_folders_are_parts_and_a_folder_of_short_notes_is_a_chapter():
    files = pages("2-run/foes", "2-run/README", "1-play/vendor/stall", "1-play/b", "3-one/index")
    book, report = read(files | pages(*(f"4_Big_Foes/{name}" for name in "uvwxyz")))
    assert shape(book) == "Play/ -B -Vendor --Stall Readme/ -Foes Index Big Foes -U -V -W -X -Y -Z"
    assert report == []


def test_one_folder_around_everything_is_no_part():
    assert shape(read(pages("text/a", "text/b"))[0]) == "A B"


def test_front_matter_orders_and_leaves_out():
    front = "book: Salt\nexclude: [notes*]\nnumbered: false\ncontents_depth: 1\n"
    front += "back_cover: A *road*.\nisbn: 0123"
    book, report = read(
        pages("notes1", a="order: 3\npart: Late", b="order: 2.5", c="order: 1\n" + front)
    )
    assert (
        shape(book) == "C B Late/ -A" and report == [] and not any(c.number for c in book.chapters)
    )
    assert (book.back_cover.strip(), book.about["isbn"], book.contents_depth) == (
        "<p>A <em>road</em>.</p>",
        "0123",
        1,
    )


def test_front_matter_lists_the_chapters():
    book, [problem] = read(pages("a", "b", "c", index="chapters:\n- b\n- Late: [a.md]"))
    assert shape(book) == "B Late/ -A" and "c.md, index.md" in problem.message


def test_parents_in_a_ring_lose_nothing():
    assert shape(read(pages(a="parent: B", b="parent: A"))[0]) == "B/ -A"


@pytest.mark.parametrize(
    ("name", "text", "titles"),
    [
        ("Dire_Wolf", "Words.", ["Dire Wolf"]),
        ("03-half orc-kin", "Words.", ["Half Orc-Kin"]),
        ("dragons", "## Lairs\nWords.", ["Dragons", "Lairs"]),
        ("knight", "## The knight\n### Gear\nA", ["The knight", "Gear"]),
        ("x", "---\ntitle: Arms\n---\n# Arms\nWords.", ["Arms"]),
        ("x", "# A\nWords.\n# B\n#### C\nWords.", ["A", "B", "C"]),
    ],
)
def test_each_chapter_has_one_title(name, text, titles):
    book, _ = read({f"{name}.md": text})
    assert [
        text_of(h) for chapter in book.chapters for h in chapter.tree.iter("h1", "h2")
    ] == titles


def test_no_chapter_is_empty():
    book, [problem] = read(
        {"a.md": "# Part One\n# A\nWords.\n# B\nWords.", "b.md": "# Stub\n---", "c.md": ""}
    )
    assert (
        shape(book) == "Part One/ -A -B" and "Stub has a title and nothing else" in problem.message
    )


@pytest.mark.parametrize(
    "front",
    [
        "---\npublish: false\n---",
        "---\n\n# why\npublished: 'False'\n---",
        "\ufeff---\r\ndraft: yes\r\n---",
        "+++\ndraft = true\n+++",
    ],
)
@pytest.mark.parametrize("listed", [False, True])
def test_a_private_note_is_nowhere(front, listed):
    text = "# A\nSee [[traitor|him]].\n\n![[traitor]]\n\n![[traitor#Traitor]]\n\n"
    text += "- [[traitor]]\n\n{{#include traitor.md}}"
    files = {
        "a.md": text,
        "traitor.md": f"{front}\n# Traitor\nThe <dfn>traitor</dfn> ![](gone.png)",
    }
    book, [problem] = read(
        files | ({"SUMMARY.md": "- [Traitor](traitor.md)\n- [A](a.md)"} if listed else {})
    )
    assert "raitor" not in html(book) + shape(book) + book.title and book.letters == []
    assert problem.place.line == 2 and "private" in problem.message and "him" in html(book)


def test_an_obsidian_vault_keeps_lines_and_embeds_parts_of_notes():
    book, report = read({
        ".obsidian/templates.json": '{"folder": "Forms"}', "Forms/New.md": "{{title}}",
        "Inn.md": "One\nTwo\n# Beds\n![[Rat#Bite]]\n\n![[Rat#^lair]]\n# Bar\n![[Rat]]",
        "Rat.md": "Small.\n\nA hole. ^lair\n## Bite\nSharp.\n## Tail\nLong.",
    })  # fmt: skip
    assert shape(book) == "Inn Rat" and report == []
    inn = book.chapters[0].tree
    assert [text_of(block) for block in inn] == [
        "Inn",
        "One Two",
        "Beds",
        "Sharp.",
        "A hole.",
        "Bar",
        "Rat",
    ]
    assert inn[1].find("br") is not None and inn[-1][0].get("href") == "#rat"


def test_includes_keep_to_the_book_and_end():
    write("outside.md", "secret")
    book, report = read(
        {"a.md": "# A\nA {% include ../outside.md %}", "b.md": "# B\nB {% include b.md %}"}
    )
    assert "secret" not in html(book) and [problem.severity for problem in report] == [
        "error",
        "warning",
    ]
    twice = {f"_includes/{n}.md": f"{{% include {n + 1}.md %}}" * 9 for n in range(12)}
    assert "limit" in read({"a.md": "# A\n{% include 0.md %}"} | twice, "deep")[1][0].message


def test_jekylls_values_are_filled_in():
    book, [problem] = read({"a.md": "---\nfoe: Rat\n---\n{{ page.foe }} {{ x }}\n{{ site.gone }}"})
    assert text_of(book.chapters[0].tree[1]) == "Rat {{ x }}" and problem.place.line == 5


@pytest.mark.parametrize(
    "link",
    [
        "[x](bé.md#épée-1)",
        "[x](/bé#%C3%A9p%C3%A9e-1)",
        "[x](bé.html#again)",
        "[x](#/bé?id=again)",
        "[x]({{ site.baseurl }}/bé/#again)",
        "[[Bé#again|x]]",
        "[[Blades#again|x]]",
    ],
)
def test_links(link):
    name = unicodedata.normalize("NFD", "bé.md")
    book, report = read(
        {
            "a.md": link,
            name: "---\naliases: [Blades]\n---\n# B\n## Épée\nfirst\n## Épée {#again}\nsecond",
        }
    )
    target = book.chapters[1].tree.get_element_by_id(book.chapters[0].tree[1][0].get("href")[1:])
    assert target.xpath("following::p")[0].text == "second" and report == []


def test_a_dead_link_is_a_warning():
    book, [problem] = read({"a.md": "One\n\nTwo\n[kept](gone.md)"})
    assert "kept" in html(book) and (problem.severity, problem.place.line) == ("warning", 4)


def test_an_address_is_not_printed_twice():
    book, _ = read(
        {"a.md": "https://example.org/a and [example.org/a](https://www.example.org/a/)"}
    )
    assert html(book).count('class="outside"') == 2 and "data-address" not in html(book)


def test_pictures():
    Path("book/art").mkdir(parents=True)
    Image.new("RGB", (9, 9)).save(unicodedata.normalize("NFD", "book/art/my mäp.png"))
    forms = [
        "![](art/my mäp.png)",
        "![a](/art/my%20mäp.png)",
        "![[my mäp.png|300]]",
        '<img src="art/my mäp.png">',
    ]
    book, report = read({"a.md": "---\ncover: '[[my mäp.png]]'\n---\n" + "\n\n".join(forms)})
    assert len(book.pictures) == 4 and book.cover == book.pictures[0][0] and report == []
    book, [problem] = read({"a.md": "---\ntitle: A\n---\n\n![](gone.png)"})
    assert str(problem).startswith("book/a.md:5: error") and "Missing image" in html(book)


def index(language, *terms):
    text = f"---\nlang: {language}\n---\n" + " ".join(f"<dfn>{term}</dfn>" for term in terms)
    return " | ".join(
        f"{letter}: {' '.join(term.name for term in some)}"
        for letter, some in read({"a.md": text})[0].letters
    )


def test_the_index_is_filed_as_its_language_files():
    assert (
        index("en", "zed", "escu", "épée", "d10", "d4", "3rd")
        == "0–9: 3rd | D: D4 D10 | E: Épée Escu | Z: Zed"
    )
    assert index("en", "Zed", "ice", "Icon", "'Ib'") == "I: 'Ib' Ice Icon | Z: Zed".replace(
        "'Ib'", "‘Ib’"
    )
    assert index("de", "Zug", "Öl", "Ort") == "O: Öl Ort | Z: Zug"
    assert index("sv", "Öl", "Ål", "Zon", "Ort") == "O: Ort | Z: Zon | Å: Ål | Ö: Öl"
    assert index("pl", "Łuk", "Lyra", "Mag") == "L: Lyra | Ł: Łuk | M: Mag"
    assert index("ru", "Йод", "Ёж", "Иск", "Ель") == "Е: Ёж Ель | И: Иск | Й: Йод"


def test_an_index_from_headings():
    book, _ = read(
        {
            "a.md": "---\nindex: headings\n---\n# The harm\n::: stat-block Rat\n:::\n"
            "## 2. Wounds\n<dfn>wounds</dfn>\n" + "### Example\n" * 5
        }
    )
    terms = [term for _, some in book.letters for term in some]
    assert [(term.name, len(term.mentions)) for term in terms] == [
        ("Harm, The", 1),
        ("Rat", 1),
        ("Wounds", 2),
    ]


def test_npcs_and_pregens_come_from_the_campaign():
    write("characters/foes.toml", NPCS)
    write("characters/d.toml", DAVE)
    write("characters/broken.toml", "game = ")
    name = next(line for line in NPCS.splitlines() if line.startswith("name")).split('"')[1]
    book, report = read(
        {"a.md": f'# A\n{{{{ npc("{name.lower()}") }}}}\n{{{{ pregen("d") }}}}'}, "content/b"
    )
    npc, dave = book.chapters[0].tree[1:]
    assert report == [] and (npc[0].text, dave[0].text) == (name, "Dave")
    assert [cell.text for cell in dave.find("table").iter("td")] == ["40", "50", "60"]
    assert "Ballistics 60" in text_of(dave) and "Service pistol" in text_of(dave)
    assert {path.name for path in book.used} >= {"foes.toml", "d.toml"}
    _, [problem] = read({"a.md": '# A\nWords.\n{{ npc("Dave") }}'}, "content/b")
    assert problem.place.line == 3 and 'no NPC "Dave"' in problem.message


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("1.md", "---\ntitle: Salt\n---\n# Start\nA", "Salt"),
        ("1.md", "---\ntitle: Start\n---\n# Start\nA", "Book"),
        ("README.md", "# Salt\nA", "Salt"),
        ("index.md", "---\ntitle: Home\nnav_order: 1\n---\n# Salt\nA", "Salt"),
    ],
)
def test_the_books_title(name, text, title):
    assert read({name: text} | pages("2"))[0].title == title


def test_a_few_lines_under_the_title_are_credits():
    write("one.md", "# Salt\nCC BY 4.0\n## A\na\n## B\nb\n### Deep\n## C\nc")
    book = read_book(Path("one.md"), None, Report())
    assert (book.title, shape(book)) == ("Salt", "A B C") and "CC BY" in book.credit
    assert [entry.title for entry in book.contents()] == ["A", "B", "Deep", "C"]


def test_a_menu_with_no_order_goes_by_title():
    files = pages(a="title: Z\nparent: Gone", b="title: Y\nparent: Gone") | {"_config.yml": ""}
    book, report = read(files)
    assert shape(book) == "Y Z" and report == []


def test_a_preface_has_no_number_and_a_sections_headings_go_down():
    files = {"README.md": "# Salt\n## Why\nA", "a.md": "# A\nA", "b.md": "# B\n## Deep\nA"}
    book, _ = read(files | {"SUMMARY.md": "- [Salt](README.md)\n- [A](a.md)\n  - [B](b.md)"})
    assert [chapter.number for chapter in book.chapters] == ["", "1", ""]
    assert [entry.title for entry in book.contents()] == ["Salt", "Why", "A", "B"]
    assert [block.tag for block in book.chapters[2].copy(down=1)] == ["h2", "h3", "p"]


def test_two_npcs_of_one_name_are_told_apart_by_file():
    for file, body in (("dock", 31), ("keep", 47)):
        write(f"characters/{file}.csv", f"game,name,body,mind,will\nhundred-lite,Guard,{body},9,9")
    book, [problem] = read({"a.md": '{{ npc("Guard", "keep") }}\n\n{{ npc("Guard") }}'})
    assert "47" in html(book) and "31" not in html(book) and "both have" in problem.message


def test_a_stat_block_has_dice_and_hit_locations():
    shutil.copytree(PROJECT / "characters" / "open-d100", "characters")
    book, _ = read({"a.md": '{{ npc("Bandit") }}'})
    block = book.chapters[0].tree[1]
    assert block.find("table").findtext(".//td") == "11" and "Dice STR 3d6," in text_of(block)
    assert "Abdomen" in text_of(block.findall("table")[-1]) and "((" not in text_of(block)


def test_jekylls_defaults_and_includes():
    config = "defaults:\n- {scope: {path: wip}, values: {published: false}}"
    book, report = read({
        "_config.yml": config, "wip/a.md": "Secret", "wip/b.md": "---\npublished: true\n---\nOpen",
        "a.md": '# A\n\n{% include note.html content="Torches last." %}',
        "_includes/note.html": "<div>Note: {{ include.content }}</div>",
    })  # fmt: skip
    assert "Secret" not in html(book) and "Open" in html(book) and report == []
    assert "Note: Torches last." in html(book)


@pytest.mark.parametrize("pattern", ["./lore", "lore/", "Twist", "twist.md", "/lore/*.md"])
def test_exclude_as_people_write_it(pattern):
    book, report = read(pages("lore/twist", "b", README=f"exclude: ['{pattern}']"))
    assert shape(book) == "B" and report == []


def test_a_slip_in_exclude_stops_the_book():
    _, [problem] = read(pages("gm-notes", README="exclude: [gm-notse]"))
    assert problem.severity == "error" and "Did you mean gm-notes?" in problem.message


def test_every_list_of_exclusions_counts():
    settings = (
        "draft_docs: |\n  drafts/\n  !drafts/c.md\nexclude_docs: a.md\ncopyright: '&copy; Ana'"
    )
    files = pages("docs/a", "docs/drafts/b", "docs/drafts/c", "docs/d", "docs/e")
    front = {"docs/index.md": "---\nexclude: d\n---\n# Top\n\n## Start\n\nWords."}
    book, _ = read(files | front | {"mkdocs.yml": settings})
    assert shape(book) == "Top Drafts/ -C E" and book.about["copyright"] == "© Ana"


def test_docsifys_fragments_and_inner_side_bars():
    book, report = read(pages("ships/README", "ships/barge") | {
        "_sidebar.md": "* [A](a.md)\n* [Ships](ships/)", "ships/_sidebar.md": "* [Barge](barge.md)",
        "a.md": "# A\n\n[x](_x.md ':include :fragment=open')",
        "_x.md": "Secret\n<!-- /// [open] -->\nKind\n<!-- /// [open] -->\nSecret",
    })  # fmt: skip
    assert shape(book) == "A Ships -Barge" and report == []
    assert "Kind" in html(book) and "Secret" not in html(book)


def test_a_later_heading_is_no_title():
    text = "Quick.\n\n## Attacks\n\nRoll.\n\n# Dying\n\nSave."
    book, _ = read({"SUMMARY.md": "- [Combat](combat.md)", "combat.md": text})
    assert "".join(book.chapters[0].tree.itertext()) == "CombatQuick.AttacksRoll.DyingSave."


def test_a_fence_recalls_a_creature_from_its_note():
    fence = "```statblock\nmonster: {}\n```\n"
    book, [problem] = read(pages(Orc="statblock: true\nhp: 15\nac: 13\ntags: foe") | {
        "Home.md": fence.format("Orc\nhp: 20") + fence.format("Elf"),
    })  # fmt: skip
    assert shape(book) == "Home Orc" and '"Elf"' in problem.message
    assert list(book.chapters[0].tree.itertext())[1:] == ["Orc", "HP", "AC", "20", "13", "Elf"]


def test_an_npcs_notes_are_published_only_when_asked_for():
    write(
        "characters/npcs.toml",
        NPCS + '\n[[npc]]\nname = "Spy"\nlike = "Dock Thug"\nnotes = "Secret"',
    )
    assert "Secret" not in html(read({"a.md": '# A\n\n{{ npc("Spy") }}'})[0])
    assert "Secret" in html(read({"a.md": '# A\n\n{{ npc_notes("Spy") }}'})[0])


def test_a_spreadsheets_own_columns_stay_out_of_a_stat_block():
    write("characters/n.csv", "game,name,base,Habitat,GM Notes\nhack100,Priest,30,Fens,Poisoner")
    block = html(read({"a.md": '# A\n\n{{ npc("Priest") }}'})[0])
    assert "Priest" in block and "Fens" not in block and "Poisoner" not in block


@pytest.mark.parametrize(
    ("front", "fix"),
    [
        ("---\npublish:false\n---\n", "a space"),
        ("---\npublish: flase\n---\n", "Did you mean false?"),
        ("---\ntitle: B\npublished: false\n\n", "never ends"),
    ],
)
def test_a_slip_in_marking_a_note_private_is_an_error(front, fix):
    book, [problem] = read(pages("a") | {"b.md": front + "Secret"})
    assert problem.severity == "error" and fix in problem.message and "Secret" not in html(book)


def test_comments_in_fences_and_one_left_open_in_a_vault():
    text = "# A\n\n```statblock\nname: Rat %%Secret%%\n```\n\n- Open %% Secret\n\n## Secret"
    book, [problem] = read({".obsidian/app.json": "{}", "a.md": text})
    assert "Secret" not in html(book) and "Open" in html(book) and problem.place.line == 7


def test_a_callouts_label_follows_a_change_of_language():
    for code, label in (("en", "Example"), ("de", "Beispiel")):
        with speaking(code):
            assert label in html(read({"a.md": "---\nlang: en\n---\n# A\n\n> [!EXAMPLE]\n> B"})[0])


def test_a_link_does_not_show_a_private_notes_heading():
    write("v/Twist.md", "---\npublish: false\n---\n# Hob did it")
    write("v/Home.md", "# Home\n\nSee [[Twist#Hob did it]] later.")
    run("booklet", "v", "-o", "site", "--no-pdf")
    said = "".join(path.read_text("utf-8") for path in Path("site").rglob("*.html"))
    assert ">Twist<" in said and "Hob did it" not in said
