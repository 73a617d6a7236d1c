from pathlib import Path

import pytest
from helpers import MM, PROJECT, dave, looks_like, pages, proof, run, text, texts


def faces(page):
    """The letters that are upside down, and those that are upright."""
    return [[c for c in page.chars if (c["matrix"][3] > 0) == upright] for upright in (False, True)]


def said(letters):
    return "".join(letter["text"] for letter in letters)


def test_the_name_faces_outward_and_the_numbers_inward():
    mara = PROJECT / "characters/hundred-lite/mara.toml"
    run("tents", mara, dave('player = "Jo"'), "--theme", "plain", "-o", "out.pdf")
    first, second = pages("out.pdf")
    outward, inward = faces(second)
    assert "Dave" in said(outward) and "Played by Jo" in said(outward)
    assert not any(letter["text"].isdigit() for letter in outward)
    assert "BODY 40" in said(inward) and "60Ballistics" in said(inward)
    assert max(letter["size"] for letter in outward) > 50
    middle = second.height / 2
    assert max(c["bottom"] for c in outward) < middle < min(c["top"] for c in inward)
    marks = {round(line["top"] / MM, 1) for line in second.lines if line["x1"] < 10 * MM}
    assert sorted(marks) == pytest.approx([65.5, 148.5, 231.5])
    assert "Mara Quill" in said(faces(first)[0])
    looks_like("out.pdf", "tents-plain")
    proof("out.pdf", 7)


def test_a_long_name_still_makes_one_tent():
    name = "Her Serene Highness the Dowager Duchess of Saltmarsh and the Outer Isles"
    run("tents", dave(name=name), "--theme", "arcade", "--paper", "a5", "-o", "out.pdf")
    [page] = pages("out.pdf")
    assert said(faces(page)[0]).replace(" ", "").count(name.upper().replace(" ", "")) == 1
    proof("out.pdf", 7)


def test_a_rating_has_its_phrase():
    run("tents", PROJECT / "characters/hundred-percent/perpetua.toml", "-o", "out.pdf")
    assert "Unflappable" in said(faces(pages("out.pdf")[0])[1])


def test_secrets_are_withheld_or_else_follow_on_a_page_of_their_own():
    path = dave('gm = "HUSH He is **cursed**."')
    assert "Left out 1 passage" in run("tents", path, "-o", "out.pdf").output
    assert "HUSH" not in text("out.pdf")
    run("tents", path, "--gm", "-o", "gm")
    tent, secrets = texts(next(Path("gm").glob("*.pdf")))
    assert "HUSH" not in tent and "HUSH He is cursed." in secrets
    assert tent.count("Game master only") == secrets.count("Game master only") == 1
