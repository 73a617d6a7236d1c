"""What stays together, wherever a page ends."""

from random import Random

from documents.book.pdf.page_texts import texts
from helpers import PROJECT, pages, run, write
from PIL import Image

WORDS = ["rope", "finds", "heron", "armour", "marsh", "village", "oath", "fog", "warden", "eel"]


def page_of(said, word):
    [number] = (n for n, page in enumerate(said) if word in page)
    return number


def test_a_footnote_is_on_the_page_of_its_mark():
    random, lines = Random(2), []
    for n in range(20):
        words = random.choices(WORDS, k=random.randint(10, 80))
        note = " ".join(random.choices(WORDS, k=random.randint(3, 45)))
        words.insert(random.randrange(len(words)), f"m{n}x^[n{n}x {note}]")
        lines.append(" ".join(words))
    run("booklet", write("a.md", "\n\n".join(["# One", *lines])), "-o", "a.pdf")
    said = texts("a.pdf")
    assert len(said) > 6
    assert [n for n in range(20) if page_of(said, f"m{n}x") != page_of(said, f"n{n}x")] == []


def test_a_floated_picture_keeps_its_caption():
    Image.new("RGB", (600, 900)).save("a.png")
    chapters = (
        f"\\page\n\n{'Reeds.<br>' * lines}\n\n![](a.png 'c{lines}x'){{.right}}\n\nb{lines}x"
        for lines in range(17, 30)
    )
    run("booklet", write("a.md", "\n\n".join(["# One", *chapters])), "-o", "a.pdf")
    said = texts("a.pdf")
    assert all(page_of(said, f"c{n}x") == page_of(said, f"b{n}x") for n in range(17, 30))


def test_a_monsters_tables_stay_with_its_name():
    npcs = (PROJECT / "characters/open-d100/burnt-road.toml").read_text("utf-8")
    write("characters/npcs.toml", npcs)
    blocks = (f"\\page\n\n{'Reeds.<br>' * n}\n\n{{{{ npc('Wolf') }}}}" for n in range(14, 30, 3))
    run("booklet", write("a.md", "\n\n".join(["# One", *blocks])), "-o", "a.pdf")
    assert all(("Wolf" in page) == ("Forequarters" in page) for page in texts("a.pdf"))


def test_a_chapter_after_a_part_does_not_run_on_in_it():
    for name in ("1-magic/fire", "1-magic/ice", "2-appendix"):
        write(f"book/{name}.md", f"Text of {name[-3:]}.")
    run("booklet", "book", "-o", "a.pdf")
    said = texts("a.pdf")
    assert page_of(said, "of ire") == page_of(said, "of ice") == page_of(said, "of dix") - 1


def test_a_footnote_may_be_wrapped_or_hold_a_list():
    notes = "[^a]: Two cases:\n\n    - wet\n    - dry\n\n[^b]: Ebb \n    *and*\n    flow"
    run("booklet", write("a.md", f"# One\n\nTide.[^a] Moon.[^b]\n\n{notes}"), "-o", "a.pdf")
    page = pages("a.pdf")[3].extract_text()
    assert "• wet\n• dry" in page and "Ebb and flow" in page


def test_the_marks_of_a_list_are_clear_of_a_floated_picture():
    Image.new("RGB", (600, 900)).save("a.png")
    book = "# One\n\n![](a.png){.left}\n\nDo this:\n\n1. Wade\n2. Swim"
    run("booklet", write("a.md", book), "-o", "a.pdf")
    page = pages("a.pdf")[3]
    assert page.search(r"1\.")[-1]["x0"] >= page.images[0]["x1"]
