"""The `new` command."""

import os
import re
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from sheetgen import limits
from sheetgen.cli.common import PATH, game_named, seed
from sheetgen.problems import visible
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.game.game import Game

NewFile = tuple[str, str]  # what it is named after, and its text


@click.command()
@click.argument("key", metavar="GAME")
@click.option("--name", default="", help="The character's name.")
@click.option(
    "--as",
    "roles",
    metavar="NAME",
    multiple=True,
    help="A career or the like; with --npc, also a creature. May be repeated.",
)
@click.option("--npc", is_flag=True, help="Make NPCs, all in one file.")
@click.option("--random", "at_random", is_flag=True, help="Make ready-made characters.")
@click.option("--count", type=click.IntRange(1, limits.READY_MADE), default=1, help="How many.")
@seed
@click.option("-o", "--output", type=PATH, help="A file, or a folder. [default: characters/]")
def new(
    key: str,
    name: str,
    roles: tuple[str, ...],
    npc: bool,
    at_random: bool,
    count: int,
    seed: str | None,
    output: Path | None,
) -> None:
    """Write a legal, commented character to start from, or a deck of NPCs.

    \b
    Examples:
      sheetgen new hundred-lite --name "Ada Quill"
      sheetgen new hunters --random --count 4 --seed 7
      sheetgen new open-d100 --random --as hunter --as nomadic
      sheetgen new open-d100 --npc --random --count 8 --as Bandit --as Thief
    """
    from sheetgen.load.new.roles import RoleError

    one_file = output is not None and output.suffix.lower() == ".toml"
    if count > 1 and (name or not at_random):
        raise click.UsageError("--count needs --random, and no --name.")
    if count > 1 and one_file and not npc:
        raise click.UsageError("Each character has a file of its own. Give -o a folder.")
    name = _as_unicode(name).strip()
    if not name and not at_random:
        name = "New NPC" if npc else "New Character"
    game, random = game_named(key), Random(seed if at_random or seed else 0)
    make = _deck if npc else _characters
    try:
        files = make(game, random, count, name, roles)
    except RoleError as error:
        raise click.UsageError(visible(str(error))) from None
    paths = _write(files, output, one_file=one_file)
    echo("\n".join(map(str, paths)))


def _as_unicode(argument: str) -> str:
    """Replace any bytes of an argument that the terminal's encoding couldn't decode."""
    if re.search("[\ud800-\udfff]", argument):
        return os.fsencode(argument).decode(errors="replace")
    return argument


def _characters(
    game: "Game", random: Random, count: int, name: str, roles: tuple[str, ...]
) -> list[NewFile]:
    """Make a file for each of so many characters."""
    from sheetgen.load.new.character_text import character_text
    from sheetgen.load.new.roles import character_options
    from sheetgen.load.new.starters import drafts

    chosen = character_options(game, roles) | ({"name": name} if name else {})
    suggested = {*game.random.roll, *game.random.points}
    characters = (draft.finished_keys() for draft in islice(drafts(game, random, chosen), count))
    return [(keys["name"], character_text(game, keys, suggested)) for keys in characters]


def _deck(
    game: "Game", random: Random, count: int, name: str, roles: tuple[str, ...]
) -> list[NewFile]:
    """Make one file that holds so many NPCs."""
    from sheetgen.load.new.character_text import deck_text
    from sheetgen.load.new.npcs import new_npcs
    from sheetgen.load.new.roles import npc_roles

    npcs = new_npcs(game, random, count, npc_roles(game, roles))
    if name:
        npcs[0]["name"] = name
    return [("npcs" if count > 1 else npcs[0]["name"], deck_text(game, npcs))]


def _write(files: list[NewFile], output: Path | None, *, one_file: bool) -> list[Path]:
    """Write files under names that nothing has yet, and return their paths."""
    from sheetgen.disk.campaign import KEPT_STEMS, home_of
    from sheetgen.disk.output import distinct, slug, write_new
    from sheetgen.disk.paths import shown

    target = output or Path(shown(home_of(Path.cwd()) / "characters"))
    taken = [*KEPT_STEMS, *(path.stem for path in target.glob("*"))]
    stems = distinct((slug(title) for title, _text in files), taken)
    paths = [target] if one_file else [target / f"{stem}.toml" for stem in stems]
    write_new({path: text.encode() for path, (_title, text) in zip(paths, files, strict=True)})
    return paths
