"""The docs' examples of games, run as they are written."""

import re
import shlex
from pathlib import Path

import pytest
from helpers import PROJECT, as_json, problems, run, text, write

DOCS = PROJECT / "docs"
START, *RECIPES = re.split(r"(?m)^## ", (DOCS / "games/recipes.md").read_text("utf-8"))


def toml_in(markdown):
    return re.findall(r"(?s)```toml\n(.*?)```", markdown)


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe(recipe):
    rules, characters = toml_in(recipe)
    write("content/recipes/game.toml", f"{toml_in(START)[0]}\n{rules}")
    assert problems("content/recipes") == []
    for case in characters.split("\n\n"):
        verdict, _, words = case.partition("\n")[0].removeprefix("# ").partition(": ")
        path = write("a.toml", f'game = "recipes"\nname = "A"\n{case}')
        said = " ".join(message for _, message in problems(path))
        if verdict == "Refused":
            assert words in said, case
            continue
        assert (verdict, said) == ("Legal", ""), case
        if words:
            key, value = words.split(" = ")
            assert str(as_json("show", path)["values"][key]) == value


def test_the_references_examples_are_one_game():
    pages = ["ratings", "creation", "things", "rolls", "play", "random"]
    paths = [DOCS / "games.md", *(DOCS / "games" / f"{page}.md" for page in pages)]
    blocks = (block for path in paths for block in toml_in(path.read_text("utf-8")))
    write("content/saltmarsh/game.toml", "\n".join(blocks))
    run("new", "saltmarsh", "--random", "--count", 6, "--seed", 1)
    run("new", "saltmarsh", "--random", "--as", "geese", "--seed", 1)
    run("new", "saltmarsh", "--random", "--npc", "--seed", 1)
    run("roll", "saltmarsh", "flotsam")
    assert as_json("check", "content/saltmarsh", "characters") == []


def test_the_tutorial():
    tutorial = (DOCS / "tutorial.md").read_text("utf-8")
    for prose, kind, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", tutorial):
        if kind == "sh":
            for line in block.splitlines():
                run(*shlex.split(line)[1:])
        else:
            path = Path(re.search(r"`(\w+/[\w/-]+\.\w+)`", prose)[1])
            write(path, (path.read_text() if path.exists() else "") + block)
    assert "1d6 + 1d4" in text("build/lantern/sheets/wren.pdf")
    assert as_json("show", "characters/wren.toml")["values"]["search"] == 3
    assert "58.33%" in text("build/lantern/rules.pdf")
