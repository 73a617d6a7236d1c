"""Changes to users' own files that keep every byte they wrote: logging advances, forking a game."""

import re
from pathlib import Path
from typing import Any

import tomli

from sheetgen import limits
from sheetgen.disk.campaign import GAME_FILE, walk
from sheetgen.disk.output import write_all, write_new
from sheetgen.disk.paths import confine, real, shown
from sheetgen.disk.reading import decode, read_bytes
from sheetgen.formats import toml, toml_text
from sheetgen.game.game import Game
from sheetgen.load.character_files import read_character_file
from sheetgen.problems import Failure, Place


def add_advances(path: Path, advances: list[dict[str, Any]]) -> None:
    data = read_bytes(path, Place(str(path)), limits.TEXT_BYTES)
    clean, encoding = decode(data, str(path))
    text, earlier = data.decode(encoding), toml.parse(clean, str(path)).get("advances")
    key = earlier.key if earlier else "advances"
    if earlier and (inline := _inline_list(text, earlier.place.line)):
        at, needs_comma = inline
        added = "," * needs_comma + "".join(f"\n  {toml_text.value(a)}," for a in advances) + "\n"
    else:
        at, added = len(text), "" if clean.endswith("\n") else "\n"
        added += "".join(f"\n[[{toml_text.key(key)}]]\n{toml_text.lines(a)}" for a in advances)
    added = added.replace("\n", "\r\n" if "\r\n" in text else "\n")
    changed = (text[:at] + added + text[at:]).encode(encoding, "backslashreplace")
    problems = read_character_file(path, text=decode(changed, str(path))[0]).problems
    if errors := [problem for problem in problems if problem.severity == "error"]:
        message = (
            f"The file is left as it was, since these gains would spoil it: {errors[0].message}"
        )
        raise Failure.at(Place(str(path)), message)
    write_all({real(path): changed})


def _inline_list(text: str, line: int) -> tuple[int, bool] | None:
    """For `advances = [...]` on this line: where it closes, and whether a comma is wanted there."""
    start = sum(len(earlier) + 1 for earlier in text.split("\n")[: line - 1])
    if not (opening := re.compile(r"[^\[\n]*= *\[").match(text, start)):
        return None
    for closing in re.compile(r"\]").finditer(text, opening.end()):
        for comma in ("", ","):
            try:
                tomli.loads(f"list = [{text[opening.end() : closing.start()]}{comma}\n0]")
            except tomli.TOMLDecodeError:
                continue
            return closing.start(), bool(comma)
    return None


def fork(game: Game, destination: Path) -> None:
    if destination.exists() and any(destination.glob("*")):
        message = "This folder exists already, and is left as it is. Choose another id."
        raise Failure.at(Place(shown(destination)), message)
    files = {}
    for path in walk(game.folder):
        place = Place(shown(path))
        data = read_bytes(confine(path, game.folder, place), place, limits.IMAGE_BYTES)
        files[destination / path.relative_to(game.folder)] = data
    files[destination / GAME_FILE] = files.pop(destination / GAME_FILE)  # last: it makes it a game
    write_new(files)
