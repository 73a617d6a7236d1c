import pytest
from helpers import CASES, MM, pages, proof, run, size_in_mm, text, texts, write


def card(name, size, words="Dear Edmund,", more=""):
    return f'[[card]]\nname = "{name}"\nsize = "{size}"\ntext = "{words}"\n{more}\n'


def printed(cards, *flags):
    run("cards", write("h.toml", cards), *flags, "-o", "out.pdf")
    return pages("out.pdf")


def word(page, wanted):
    return next(w for w in page.extract_words(extra_attrs=["size"]) if w["text"] == wanted)


def test_each_size_has_its_own_paper():
    cards = card("Letter", "page") + card("Key", "poker") + card("Seer", "tarot")
    cards += card("Note", "half-page") + card("Bill", "a5")
    poker, tarot, whole, halves = printed(cards, "--paper", "letter")
    assert "Key" in poker.extract_text() and "Seer" in tarot.extract_text()
    assert size_in_mm(whole) == (215.9, 279.4) and word(whole, "Dear")["size"] > 12
    assert word(halves, "Note")["x0"] < halves.width / 2 < word(halves, "Bill")["x0"]
    assert {round(line["x0"] / MM, 1) for line in halves.lines if line["height"]} == {139.7}
    assert not [line for line in whole.lines if line["height"]]
    proof("out.pdf", 7)


@pytest.mark.parametrize("theme", ["almanac", "dossier", "arcade"])
def test_a_long_letter_shrinks_and_then_runs_on(theme):
    def words(count):
        return " ".join(f"w{n}z" for n in range(count))

    cards = card("Fits", "a6", words(90)) + card("Runs", "a6", words(260))
    fits, *runs = printed(cards, "--single", "--theme", theme)
    assert "w89z" in fits.extract_text() and len(runs) == 2
    assert text("out.pdf").count("z") == 350 and size_in_mm(fits) == (105, 148.5)
    proof("out.pdf", 7)


def test_a_card_has_its_own_colour_and_keeps_its_place():
    cards = card("One", "poker", more='colour = "#004400"') + card("Two", "poker")
    cards += card("Three", "poker", more='colour = "#004400"')
    write("templates/theme.css", ":root { --accent: #000088 }")
    faces = printed(cards, "--single", "--theme", "almanac")
    assert [face.extract_text().split()[1] for face in faces] == ["One", "Two", "Three"]
    corners = [face.to_image(20).original.getpixel((1, 1)) for face in faces]
    assert [green > blue for _red, green, blue in corners] == [True, False, True]


def test_a_handout_in_a_two_sided_deck_has_a_blank_back():
    printed(
        card("Key", "poker", more='type = "Item"') + card("Letter", "page"), "--backs", "duplex"
    )
    assert [bool(said) for said in texts("out.pdf")] == [True, True, True, False]


def test_a_handout_that_is_larger_than_the_paper_is_refused():
    result = run("cards", write("h.toml", "\n" + card("Map", "400x300mm")), status=1)
    assert "h.toml:2" in result.output and "doesn't fit on a4 paper" in result.output


def test_secrets_are_printed_only_in_the_game_masters_edition():
    letter = write("h.toml", card("Letter", "page", more='gm = "HUSH8"'))
    result = run("cards", CASES / "table/clues.csv", letter, "--single", "-o", "out.pdf")
    assert "HUSH" not in text("out.pdf") and "in the seal" in text("out.pdf")
    assert 'Players will see "Cost", "Hidden blade"' in result.stderr and "8 " in result.stderr

    run("cards", CASES / "table/clues.csv", letter, "--single", "--gm", "-o", "gm.pdf")
    assert all(f"HUSH{number}" in text("gm.pdf") for number in range(1, 9))
    assert all("Game master only" in said for said in texts("gm.pdf"))
