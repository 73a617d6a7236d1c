import json
import re
from random import Random

import pytest
from helpers import CASES, MM, NPCS, PROJECT, pages, proof, run, size_in_mm, text, texts, write


def cards(*args):
    run("cards", *args, "-o", "out.pdf")
    return "out.pdf"


def deck(count, notes=lambda n: "secret"):
    rows = (f"hundred-lite,Npc{n}x,9,9,9,Looks{n},{notes(n)}" for n in range(count))
    return write("deck.csv", "game,name,body,mind,will,description,notes\n" + "\n".join(rows))


def cuts(page):
    """Where the crop marks point, in millimetres from the left and from the top."""
    marks = [line for line in page.lines if abs(line["width"] + line["height"] - 3.5 * MM) < 0.01]
    xs = sorted({round(mark["x0"] / MM, 2) for mark in marks if mark["height"]})
    ys = sorted({round(mark["top"] / MM, 2) for mark in marks if mark["width"]})
    return xs, ys


def cells(page, card=(63, 88), grid=(3, 3)):
    """The letters in each card's place, row by row."""
    left, top = (
        (paper - size * n) / 2 for paper, size, n in zip(size_in_mm(page), card, grid, strict=True)
    )
    found = [""] * (grid[0] * grid[1])
    for letter in page.chars:
        column, row = (letter["x0"] / MM - left) // card[0], (letter["top"] / MM - top) // card[1]
        if 0 <= column < grid[0] and 0 <= row < grid[1]:
            found[int(row * grid[0] + column)] += letter["text"]
    return found


def names(found):
    return [next(iter(re.findall(r"Npc(\d+)x", cell)), None) for cell in found]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("size", "card", "grid"),
    [("poker", (63, 88), (3, 3)), ("tarot", (70, 120), (2, 2)), ("index", (76.2, 127), (2, 2))],
)
def test_sizes_are_true_and_centred(paper, size, card, grid):
    [page] = pages(cards(deck(grid[0] * grid[1]), "--size", size, "--paper", paper))
    for found, length, count, whole in zip(cuts(page), card, grid, size_in_mm(page), strict=True):
        start = (whole - count * length) / 2
        assert found == pytest.approx([start + n * length for n in range(count + 1)], abs=0.02)
    assert names(cells(page, card, grid)) == [str(n) for n in range(grid[0] * grid[1])]
    assert any(abs(line["width"] + line["height"] - 50 * MM) < 0.01 for line in page.lines)
    proof("out.pdf", 7)


def test_what_a_card_says():
    stalker, thugs, *_ = cells(pages(cards(CASES / "legal/npcs.toml"))[0])
    for words in (
        "BODY 45",
        "HARD AGAINSTAthletics",
        "EASY AGAINSTSocial",
        "5 Body",
        "2d10 Body",
        "nest",
    ):
        assert words in stalker
    assert "×3" in thugs and "123" in thugs
    said = text(cards(PROJECT / "characters"))
    assert "Aim chest 36–45 1–35" in said and "RANK C" in said and "Knee joints" in said
    proof("out.pdf", 7)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_backs_meet_their_fronts(flip):
    path = deck(10, lambda n: "secret " * (300 if n == 2 else 1))
    sides = pages(cards(path, "--backs", "duplex", "--flip", flip))
    assert len(sides) == 4
    for front, back in (sides[:2], sides[2:]):
        rows = [names(cells(back))[n : n + 3] for n in (0, 3, 6)]
        turned = [row[::-1] for row in rows] if flip == "long" else rows[::-1]
        assert [name for row in turned for name in row] == names(cells(front))
        assert "secret" not in "".join(cells(back)) and "BODY" not in "".join(cells(back))
        assert {letter["matrix"][3] > 0 for letter in back.chars} == {flip == "long"}
    assert names(cells(sides[0])).count("2") > 1


def test_the_offset_moves_only_the_backs():
    plain = [page.chars[0] for page in pages(cards(deck(1), "--backs", "duplex"))]
    write("sheetgen.toml", "back_offset = [1.5, -2]")
    moved = [page.chars[0] for page in pages(cards(deck(1), "--backs", "duplex"))]
    shifts = [
        (b[key] - a[key]) / MM for a, b in zip(plain, moved, strict=True) for key in ("x0", "top")
    ]
    assert shifts == pytest.approx([0, 0, 1.5, -2], abs=0.01)
    run("cards", deck(1), "--back-offset", "left", status=2)


def test_folded_backs_lie_beside_their_fronts():
    [page] = pages(cards(deck(3), "--backs", "fold"))
    assert names(cells(page, grid=(4, 2))) == ["0", "0", "1", "1", "2", "2", None, None]


def test_a_long_card_goes_on():
    found = cells(pages(cards(CASES / "awkward/long-card.toml"))[0])
    assert re.findall(r"word(\d+)", " ".join(texts("out.pdf"))) == [str(n) for n in range(1, 401)]
    assert all("Alley Stalker" in cell and f"{n}/4" in cell for n, cell in enumerate(found[:4], 1))
    assert "Dock Thug" in found[4] and "word" not in found[4]
    proof("out.pdf", 7)


def test_a_full_card_first_tightens():
    [page] = pages(cards(write("n.toml", NPCS.replace("Wants to", "Wants so very much " * 14))))
    assert "Dock Thug" in cells(page)[1] and "unseen" in cells(page)[0]


@pytest.mark.parametrize("long_one", [None, 3])
def test_a_large_deck_has_no_gaps(long_one):
    path = cards(deck(95, lambda n: "more " * (250 if n == long_one else 1)))
    found = [name for page in pages(path) for name in names(cells(page))]
    count = len(list(filter(None, found)))
    assert None not in found[:count] and list(dict.fromkeys(found[:count])) == list(
        map(str, range(95))
    )


@pytest.mark.parametrize("seed", range(4))
def test_long_text_in_every_word_out(seed):
    random, words = Random(seed), []

    def any_text(most):
        some = [
            f"w{len(words) + n}{'x' * random.choice([0, 4])}z"
            for n in range(random.randint(1, most))
        ]
        words.extend(some)
        return json.dumps(" ".join(some))

    npcs = (
        f"[[npc]]\nname = {any_text(12)}\ndescription = {any_text(150)}\nnotes = {any_text(200)}\n"
        f"count = {random.choice([1, 30])}\nstrengths = {any_text(40)}\n"
        "body = 1\nmind = 1\nwill = 1\n"
        for _ in range(3)
    )
    path = cards(
        write("n.toml", 'game = "hundred-lite"\n' + "".join(npcs)),
        "--backs",
        ["none", "duplex"][seed % 2],
    )
    said = "".join(letter["text"] for page in pages(path)[:: 1 + seed % 2] for letter in page.chars)
    assert [word for word in words if word not in said] == []
    proof(path, 7)
