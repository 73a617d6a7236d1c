"""Changes to users' own files that keep every byte they wrote: logging advances, forking a game."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli

from sheetgen import limits
from sheetgen.disk.campaign import GAME_FILE, walk
from sheetgen.disk.output import write_all, write_new
from sheetgen.disk.paths import confine, real, shown
from sheetgen.disk.reading import decode, existing, read_bytes
from sheetgen.formats import toml, toml_text
from sheetgen.formats.nodes import Node
from sheetgen.game.game import Game
from sheetgen.load.character_files import read_character_file
from sheetgen.problems import Failure, Place

_PATIENCE = 30  # seconds to wait for another run


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this from reading a file to writing it, so that two runs at once take turns."""
    from filelock import SoftFileLock, Timeout

    file, place = real(existing(path, Place(str(path)), "file")), Place(str(path))
    # The mode is asked too, since the system lets an administrator write to anything.
    if not (
        file.stat().st_mode & 0o222 and all(os.access(p, os.W_OK) for p in (file, file.parent))
    ):
        raise Failure.at(place, "This file is read-only, and is left as it is. Make it writable.")
    lock = file.with_name(f".{file.name[:80]}.lock")
    try:
        held = SoftFileLock(lock).acquire(timeout=_PATIENCE)
    except Timeout:
        message = f"Another run is changing this file. If none is, delete {shown(lock)}."
        raise Failure.at(place, message) from None
    with held:
        yield


def add_advances(path: Path, advances: list[dict[str, Any]]) -> None:
    """The text is spliced, since a TOML library would move comments and tables as it saved."""
    data = read_bytes(path, Place(str(path)), limits.TEXT_BYTES)
    clean, encoding = decode(data, str(path))
    codec = _lossless(data, encoding)
    text = data.decode(codec, "surrogateescape")
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    for at, added in reversed(_additions(text, toml.parse(clean, str(path)), advances)):
        safe = added.encode("ascii", "backslashreplace").decode() if codec == "latin-1" else added
        text = text[:at] + safe.replace("\n", line_end) + text[at:]
    changed = text.encode(codec, "surrogateescape")
    problems = read_character_file(path, text=decode(changed, str(path))[0]).problems
    if errors := [problem for problem in problems if problem.severity == "error"]:
        message = f"The file is left as it was, since this would spoil it: {errors[0].message}"
        raise Failure.at(Place(str(path)), message)
    write_all({real(path): changed})


def _lossless(data: bytes, encoding: str) -> str:
    """A codec that gives back the very bytes that it read, with any byte order mark."""
    if encoding.lower() == "utf-16":
        return "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return "utf-8" if encoding.lower().startswith(("utf-8", "ascii")) else "latin-1"


def _additions(text: str, root: Node, advances: list[dict[str, Any]]) -> list[tuple[int, str]]:
    """What to insert and where, in order, however the earlier advances are written."""
    earlier = root.get("advances")
    header = f"[[{toml_text.key(earlier.key if earlier else 'advances')}]]"
    tables = "".join(f"\n{header}\n{toml_text.lines(advance)}" for advance in advances)
    at_end = (len(text), tables if text.endswith(("\n", "\r")) else "\n" + tables)
    if not earlier:
        return [at_end]
    starts = [
        len(text) - len(text.lstrip("\ufeffï»¿")),
        *(end.end() for end in re.finditer(r"\r\n?|\n", text)),
    ]
    start = starts[earlier.at_key.line - 1]  # the first is past any byte order mark
    if lone := re.compile(r"[ \t]*(\[)[^\[\]]*(\])[^\r\n]*").match(text, start):
        rest = at_end if earlier.value else (lone.end(), tables.removeprefix(f"\n{header}")[:-1])
        return [(lone.start(1), "["), (lone.start(2), "]"), rest]
    if not (opening := re.compile(r"[^\[\r\n=]*=[ \t]*(?=[\[{])").match(text, start)):
        return [at_end]
    items = "".join(f"\n  {toml_text.value(advance)}," for advance in advances) + "\n"
    begin = opening.end()
    end = next(
        closing.end()
        for closing in re.compile(r"[\]}]").finditer(text, begin)
        if _is_value(text[begin : closing.end()])
    )
    if earlier.is_table:
        return [(begin, "["), (end, f",{items}]")]
    return [(end - 1, items if _is_value(text[begin : end - 1] + "\n0]") else "," + items)]


def _is_value(text: str) -> bool:
    try:
        return bool(tomli.loads("value = " + re.sub(r"\r\n?", "\n", text)))
    except tomli.TOMLDecodeError:
        return False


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
