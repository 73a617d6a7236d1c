"""A stranger's files reach nothing outside their root, and our own failures lose nothing."""

import errno
import socket
from pathlib import Path

import pytest
from helpers import dave, edit, only_problem, pages, run, text, write
from PIL import Image

PAGE = '{% extends "page.html" %}{% block body %}<p>x</p>BODY{% endblock %}'
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
    '<image href="{}" width="9" height="9"/></svg>'
)


@pytest.fixture
def outside(tmp_path, monkeypatch):
    Image.new("RGB", (9, 9)).save("secret.png")
    write("secret.css", "p::after { content: 'SECRET' }")
    write("secret.md", "SECRET")
    monkeypatch.chdir(dave(file="campaign/characters/dave.toml").parents[1])
    return tmp_path


def refused(*args):
    result = run(*args, "-o", "out.pdf", status=1)
    assert not Path("out.pdf").exists() and "SECRET" not in result.output
    return result.stderr


@pytest.mark.parametrize("name", ["../../secret.png", "{}/secret.png", "link.png"])
def test_a_portrait(outside, name):
    Path("characters/link.png").symlink_to(outside / "secret.png")
    path = dave(f'portrait = "{name.format(outside)}"', file="characters/dave.toml")
    assert "outside" in only_problem(path)[1]


@pytest.mark.parametrize("address", ["../../secret.png", "file://{}/secret.png", "link.png"])
def test_an_svg(outside, address):
    Path("characters/link.png").symlink_to(outside / "secret.png")
    write("characters/me.svg", SVG.format(address.format(outside)))
    assert "error" in refused("sheet", dave('portrait = "me.svg"', file="characters/dave.toml"))


def test_an_svg_may_use_its_neighbour(outside):
    Image.new("RGB", (9, 9)).save("characters/near.png")
    write("characters/me.svg", SVG.format("near.png"))
    run("sheet", dave('portrait = "me.svg"', file="characters/dave.toml"), "-o", "out.pdf")
    assert len(pages("out.pdf")[0].images) == 1


@pytest.mark.parametrize(
    "body",
    [
        '<img alt="x" src="file://OUT/secret.png">',
        '<link rel="stylesheet" href="../../secret.css">',
        '<a rel="attachment" href="file://OUT/secret.md">x</a>',
        '{% include "../../secret.md" %}',
        '{% include "OUT/secret.md" %}',
        '{% include "link.md" %}',
        "{{ game.folder.parent.joinpath('x').read_text() }}",
        "{{ character.root.cwd() }}",
        "{{ to_id.__globals__ }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'x' * 9999999999 }}",
    ],
)
def test_a_template(outside, body):
    write("templates/sheet.html", PAGE.replace("BODY", body.replace("OUT", str(outside))))
    Path("templates/link.md").symlink_to(outside / "secret.md")
    assert "error" in refused("sheet", "characters")


def test_links_to_other_files(outside):
    Path("characters/x.csv").symlink_to(outside / "secret.md")
    assert "outside" in refused("cards", "characters")
    write("book/1.md", "# A")
    Path("book/2.md").symlink_to(outside / "secret.md")
    assert "outside" in refused("booklet", "book")


def test_root_widens_a_book(outside):
    write("book/1.md", "![x](../../secret.png)")
    assert "outside" in refused("booklet", "book")
    run("booklet", "book", "--root", outside, "-o", "out.pdf")
    assert pages("out.pdf")[3].images


def test_nothing_touches_the_network(outside):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/x.png"
        write(
            "templates/theme.css", f"@import url({address}); body {{ background: url({address}) }}"
        )
        assert "network" in refused("sheet", "characters")
        assert "network" in refused("booklet", write("b.md", f"![x]({address})"))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_too_many_pixels():
    Image.new("1", (12_000, 11_000)).save("vast.png")
    assert "limit" in only_problem(dave('portrait = "vast.png"'))[1]


def test_a_games_name_stays_text():
    run("fork", "mayhem", "odd")
    edit("content/odd/game.toml", '"Project Mayhem"', "'</style><i>\"\\ {{ 2 }}'")
    run("sheet", "--blank", "odd", "-o", "out.pdf")
    assert '</style><i>"\\ {{ 2 }}' in text("out.pdf")


@pytest.mark.parametrize(
    ("method", "error", "words", "status"),
    [
        ("chmod", OSError(errno.ENOSPC, "No space"), "disk is full", 1),
        ("replace", PermissionError(errno.EACCES, "Denied"), "viewer", 1),
        ("replace", KeyboardInterrupt(), "Interrupted", 130),
    ],
)
def test_a_failed_write_leaves_the_old_file(monkeypatch, method, error, words, status):
    def fail(*_):
        raise error

    old = write("out/dave.pdf", "old")
    monkeypatch.setattr(Path, method, fail)
    assert words in run("sheet", dave(), "-o", old, status=status).stderr
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"
