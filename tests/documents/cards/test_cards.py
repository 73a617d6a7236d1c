import json
import re
import subprocess
from pathlib import Path
from random import Random

import pytest
from helpers import (
    CASES,
    MM,
    NPCS,
    PROJECT,
    looks_like,
    pages,
    program,
    proof,
    run,
    run_apart,
    size_in_mm,
    text,
    texts,
    write,
)
from PIL import Image

from sheetgen.load.character_files import read_character_file

THEMES = ["plain", "almanac", "dossier", "arcade"]
THINGS = """
[[card]]
name = "Storm Lantern"
type = "Item"
text = "Burns **green**\\nnear a wreck"
cost = "15 gp"
found = "In the oil store"
count = 2

[[card]]
name = "Chart"
type = "Clue"
picture = "chart.png"
"""


def cards(*args):
    run("cards", "--theme", "plain", *args, "-o", "out.pdf")
    return "out.pdf"


def deck(count, notes=lambda n: "secret"):
    rows = (f"hundred-lite,Npc{n}x,9,9,9,Looks{n},{notes(n)}" for n in range(count))
    return write("deck.csv", "game,name,body,mind,will,description,notes\n" + "\n".join(rows))


def things():
    Image.new("RGB", (60, 40), "teal").save("chart.png")
    return write("things.toml", THINGS)


def bestiary(name):
    entries = (PROJECT / "characters/open-d100/burnt-road.toml").read_text("utf-8").split("[[npc]]")
    entry = next(entry for entry in entries if f'name = "{name}"' in entry)
    return write("n.toml", f'game = "open-d100"\n[[npc]]{entry}')


def cuts(page):
    """Where the crop marks point, in millimetres from the left and from the top."""
    marks = [line for line in page.lines if abs(line["width"] + line["height"] - 3.5 * MM) < 0.01]
    xs = sorted({round(mark["x0"] / MM, 2) for mark in marks if mark["height"]})
    ys = sorted({round(mark["top"] / MM, 2) for mark in marks if mark["width"]})
    return xs, ys


def cells(page, grid=(3, 3)):
    """The letters in each poker card's place, row by row."""
    width, height = size_in_mm(page)
    left, top = (width - 63 * grid[0]) / 2, (height - 88 * grid[1]) / 2
    found = [""] * (grid[0] * grid[1])
    for letter in page.chars:
        column, row = (letter["x0"] / MM - left) // 63, (letter["top"] / MM - top) // 88
        if 0 <= column < grid[0] and 0 <= row < grid[1]:
            found[int(row * grid[0] + column)] += letter["text"]
    return found


def names(found):
    return [next(iter(re.findall(r"Npc(\d+)x", cell)), None) for cell in found]


def word(page, wanted):
    return next(w for w in page.extract_words(extra_attrs=["size"]) if w["text"] == wanted)


def test_what_a_card_says_and_where_to_cut():
    [page] = pages(cards(CASES / "legal/npcs.toml", "--paper", "letter"))
    stalker, thugs, *_ = cells(page)
    for words in ("BODY 45", "HARD AGAINSTAthletics", "EASY AGAINSTSocial", "2d10 Body", "nest"):
        assert words in stalker
    assert "×3" in thugs and "123" in thugs
    assert cuts(page) == ([13.45, 76.45, 139.45, 202.45], [7.7, 95.7, 183.7, 271.7])
    assert any(abs(line["height"] - 50 * MM) < 0.01 for line in page.lines)
    assert word(page, "Subterfuge")["size"] > 1.2 * word(page, "2d10")["size"] > 10


def test_backs_meet_their_fronts():
    path = deck(4, lambda n: "secret " * (200 if n == 2 else 1))
    write("sheetgen.toml", "[cards]\nback_offset = [1.5, -2]")
    front, back = pages(cards(path, "--backs", "duplex", "--flip", "short"))
    rows = [names(cells(back))[n : n + 3] for n in (6, 3, 0)]
    assert [name for row in rows for name in row] == names(cells(front))
    assert names(cells(front)).count("2") > 1
    assert not re.search("secret|BODY", "".join(cells(back)))
    assert all(letter["matrix"][3] < 0 for letter in back.chars)
    for ours, theirs, shift in zip(cuts(front), cuts(back), (-1.5, 2), strict=True):
        assert theirs == pytest.approx([cut + shift for cut in ours])


def test_single_cards_have_page_boxes_and_art_past_the_cut():
    flags = ["--single", "--bleed", "3mm", "--size", "89x57mm", "--backs", "duplex"]
    front, back = pages(cards(deck(1), *flags, "--theme", "almanac"))
    for page in (front, back):
        boxes = [[n / MM for n in page.page_obj.attrs[box]] for box in ("TrimBox", "BleedBox")]
        assert boxes == [pytest.approx([3, 3, 92, 60]), pytest.approx([0, 0, 95, 63])]
        picture = page.to_image(40).original
        corners = (0, 0), (picture.width - 2, picture.height - 2)
        assert all(min(picture.getpixel(corner)) < 120 for corner in corners)
    proof("out.pdf", 7)


def test_things_need_no_game_and_have_one_back_for_each_type():
    front, back = pages(cards(things(), "--backs", "duplex"))
    first, second, chart, empty, *_ = cells(front)
    assert first == second and "Chart" in chart and not empty and len(front.images) == 1
    assert "COST 15 gp" in first and "Found: In the oil store" in first and "**" not in first
    assert word(front, "near")["top"] > word(front, "green")["bottom"] - 1
    assert cells(back)[:3] == ["CClue", "IItem", "IItem"] and not back.images


def test_pictures_are_named_after_their_cards():
    run("cards", things(), "--format", "png", "--dpi", 50, "--backs", "duplex", "-o", "faces")
    found = {path.stem: Image.open(path).size for path in Path("faces").rglob("*.png")}
    assert set(found) == {"storm-lantern", "storm-lantern-back", "chart", "chart-back"}
    assert all(size == pytest.approx((124, 173), abs=1) for size in found.values())


def test_a_catalogue_and_a_characters_gear():
    said = text(cards("--catalogue", "hunters"))
    assert "Heavy Gun A" in said and "RECOIL 20" in said and "Aim chest 41–50 1–40" in said
    said = text(cards("--gear", CASES / "legal/dave.toml"))
    assert "Service pistol Carried by Dave" in said and "3d10" in said and "Gold lighter" in said


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "Give either"),
        (["deck.csv", "--catalogue", "hunters"], 2, "Give either"),
        (["deck.csv", "--back-offset", "left"], 2, "millimetres right and down"),
        (["deck.csv", "--size", "190x190mm", "--backs", "fold"], 1, "don't fit on a4 paper"),
        (["deck.csv", "--gear"], 1, "This is a deck"),
    ],
)
def test_refusals(arguments, status, message):
    deck(1)
    assert message in run("cards", *arguments, status=status).output


def test_the_type_or_the_picture_fills_the_card():
    Image.new("RGB", (50, 60), "teal").save("face.png")
    npc = '[[npc]]\nname = "N"\nbody = 1\nmind = 1\nwill = 1\nnotes = "{} end"\n{}\n'
    npcs = [("few", ""), ("more " * 50, ""), ("few", 'portrait = "face.png"')]
    path = write("n.toml", 'game = "hundred-lite"\n' + "".join(npc.format(*n) for n in npcs))
    sparse, full, portrayed = faces = pages(cards(path, "--single"))
    assert all(80 < word(page, "end")["bottom"] / MM < 85 for page in faces)
    assert word(sparse, "end")["size"] > word(full, "end")["size"] + 1
    assert portrayed.images[0]["height"] / MM > 35


def test_no_card_runs_on_for_a_line_or_two():
    faces = pages(cards(deck(6, lambda n: "more " * (120 + 20 * n)), "--single"))
    lasts = [page.extract_text() for page in faces if "2/2" in page.extract_text()]
    assert 0 < len(lasts) < 6 and all(said.count("\n") > 6 for said in lasts)


def test_a_monster_with_ten_hit_locations_fits_one_card():
    [page] = pages(cards(bestiary("Cinderwing"), "--single", "--bleed", 3, "--theme", "almanac"))
    assert "Left wing 11-12 4 14" in text("out.pdf").replace("–", "-")
    assert page.extract_text().rstrip().endswith("physician.")
    proof("out.pdf", 7)


def test_a_mob_with_hit_locations_fits_across_a_mini_card():
    proof(cards(bestiary("Wolf"), "--size", "mini", "--language", "de", "--theme", "almanac"), 7)


def test_a_small_pool_has_a_mark_for_each_point():
    npc = 'game = "hunters"\n[[npc]]\nname = "N"\nphysical_health = {}\n'
    for points, marks in (17, 17), (40, 0):
        [page] = pages(cards(write("n.toml", npc.format(points)), "--single"))
        shapes = (*page.rects, *page.curves)
        assert sum(s["stroke"] and 7 < s["width"] < 11 for s in shapes) == marks


@pytest.mark.parametrize("theme", THEMES)
def test_a_portrait_never_covers_the_name(theme):
    Image.new("RGB", (50, 60), "teal").save("face.png")
    npc = (
        '[[npc]]\nname = "Eel"\nportrait = "face.png"\nnotes = "{}"\nbody = 1\nmind = 1\nwill = 1\n'
    )
    path = write(
        "n.toml", 'game = "hundred-lite"\n' + npc.format("more " * 55) + npc.format("more " * 120)
    )
    for page in pages(cards(path, "--single", "--theme", theme)):
        name = next(w for w in page.extract_words() if w["text"].lower() == "eel")
        assert name["x0"] > 0.38 * page.width and len(page.images) == 1


def test_a_mob_that_is_rolled_shows_each_members_pools():
    mob = 'name = "Cur"\ncount = 3\nrolled = true\nbody = "3d10"\nmind = 1\nwill = 1'
    path = write("n.toml", f'game = "hundred-lite"\n[[npc]]\n{mob}')
    own = [one.lines["body"].value for one in read_character_file(path).sheets[0].members]
    assert "3d10" in (said := text(cards(path))) and len(set(own)) > 1
    assert " ".join(f"{n} {body} 1 1" for n, body in enumerate(own, 1)) in said


@pytest.mark.parametrize("theme", THEMES[1:])
def test_how_a_theme_looks(theme):
    flags = ["--theme", theme, "--backs", "fold", "--paper", "a5"]
    looks_like(cards(CASES / "legal/npcs.toml", *flags), f"cards-{theme}")


def test_a_long_card_goes_on():
    found = cells(pages(cards(CASES / "awkward/long-card.toml"))[0])
    assert re.findall(r"word(\d+)", text("out.pdf")) == [str(n) for n in range(1, 401)]
    assert all("Alley Stalker" in cell and f"{n}/4" in cell for n, cell in enumerate(found[:4], 1))
    assert "Dock Thug" in found[4] and "word" not in found[4]


def test_a_card_that_is_a_few_lines_over_runs_its_lines_together():
    values = "".join(f'habit{n} = "Sly{n}x"\n' for n in range(24))
    said = text(cards(write("c.toml", f'[[card]]\nname = "Fox"\n{values}')))
    assert said.count("Fox") == 1 and all(f"Sly{n}x" in said for n in range(24))


@pytest.mark.parametrize("long_one", [None, 1])
def test_a_deck_that_is_made_in_parts_has_no_gaps(long_one, monkeypatch):
    monkeypatch.setattr("sheetgen.documents.cards.deck._AT_ONCE", 9)
    monkeypatch.setattr("sheetgen.render.workers._MOST_WORKERS", 1)
    path = cards(deck(10, lambda n: "more " * (250 if n == long_one else 1)))
    found = [name for page in pages(path) for name in names(cells(page))]
    assert found[: found.index(None)] == sorted("0123456789" + "1" * bool(long_one))


@pytest.mark.parametrize(
    ("theme", "flags"),
    [
        ("plain", ["--size", "88x63mm"]),
        ("almanac", ["--backs", "fold"]),
        ("dossier", ["--size", "mini", "--draft"]),
        ("arcade", ["--size", "tarot", "--ink-saver"]),
    ],
)
def test_long_text_in_every_word_out(theme, flags):
    random, words = Random(theme), []

    def any_text(most):
        count = random.randint(1, most)
        words.extend(f"w{len(words)}{'x' * random.choice([0, 4])}z" for _ in range(count))
        return json.dumps(" ".join(words[-count:]))

    npcs = (
        f"[[npc]]\nname = {any_text(12)}\ndescription = {any_text(most)}\n"
        f"notes = {any_text(most)}\nstrengths = {any_text(20)}\n"
        f"count = {count}\nbody = 1\nmind = 1\nwill = 1\n"
        for most, count in ((60, 1), (10, 9))
    )
    path = write("n.toml", 'game = "hundred-lite"\n' + "".join(npcs))
    printed = pages(cards(path, "--theme", theme, *flags))
    said = "".join(letter["text"] for page in printed for letter in page.chars).lower()
    assert [word for word in words if word not in said] == []
    proof("out.pdf", 7)


def test_a_template_that_would_lose_something_stops():
    write("templates/cards.html", "<p>All on one</p>")
    said = run("cards", write("n.toml", NPCS), status=1).output
    assert "templates/cards.html" in said and "a new page for each card" in said


@pytest.mark.outside
def test_every_theme_passes_as_pdf_ua():
    verapdf, people = program("verapdf"), PROJECT / "characters"
    files = []
    for theme, flag in zip(
        THEMES, ["--ink-saver", "--draft", "--single", "--bleed=3"], strict=True
    ):
        commands = [
            ["cards", CASES / "legal/npcs.toml", things(), "--backs", "duplex", flag],
            ["tents", people / "hundred-lite/mara.toml"],
            ["screen", people / "hunters", CASES / "table/characters"],
            ["pack", people / "open-horror", "--without", "sheets,tents"],
        ]
        for command in commands:
            files.append(f"{theme}-{command[0]}.pdf")
            run(*command, "--theme", theme, "-o", files[-1])
    command = [verapdf, "-f", "ua1", "--format", "text", *files]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert [line for line in result.stdout.splitlines() if not line.startswith("PASS")] == []
    assert result.stdout.count("PASS") == len(files)


def test_files_that_are_read_in_another_process_keep_their_problems():
    good, bad = deck(1), write("bad.toml", NPCS.replace("body", "bdoy"))
    result = run_apart("cards", good, bad, "-o", "out")
    assert result.returncode == 1 and "bad.toml:" in result.stderr
    assert "Npc0x" in text("out/deck.pdf") and not Path("out/bad.pdf").exists()


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_dice_are_never_broken_or_run_together(size):
    heads = "game,name,str,con,siz,dex,int,pow,cha"
    deck = write("e.csv", f"{heads}\nopen-d100,Eel,2D6+12,2d6+6,4d6+12,2d6+9,4,2d6+1,–")
    run("cards", deck, "--size", size, "--theme", "dossier", "-o", "e.pdf")
    words = {word.strip("(),") for word in text("e.pdf").split()}
    assert {"2d6+12", "2d6+6", "4d6+12", "2d6+9"} <= words


def test_a_catalogues_picks_say_what_they_do():
    rules = (PROJECT / "tests/character/guild.toml").read_text("utf-8")
    write("content/guild/game.toml", rules.replace("cost = 5,", 'cost = 5, benefit = "Runs",'))
    run("cards", "--catalogue", "guild", "--single", "-o", "c.pdf")
    [quick] = (page.lower() for page in texts("c.pdf") if "Quick" in page)
    assert all(word in quick for word in ("knack", "runs", "pace +1", "cost 5"))
    assert "bonus" not in quick


def test_a_catalogue_has_the_games_spells_and_creatures():
    said = text(cards("--catalogue", CASES / "table/content/skirmish"))
    assert "Traits: Instant, Touch Lights a wick." in said and "KILLS 15%" in said
    assert "Ghoul 25 Bomb kills 15%" in said and "HUSH" not in said
