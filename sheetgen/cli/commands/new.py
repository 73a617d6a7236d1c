import os
import re
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from sheetgen import limits
from sheetgen.cli.common import PATH, game_named, seed
from sheetgen.names import advice, quoted
from sheetgen.problems import visible
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.game.game import Game
    from sheetgen.game.packages import Option, Package


@click.command()
@click.argument("key", metavar="GAME")
@click.option("--name", default="", help="The character's name.")
@click.option("--as", "roles", metavar="OPTION", multiple=True, help="A career or the like.")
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
      sheetgen new hundred-lite --npc --random --count 8
    """
    from sheetgen.disk.campaign import KEPT_STEMS, home_of
    from sheetgen.disk.output import distinct, slug, write_new
    from sheetgen.disk.paths import shown
    from sheetgen.load.new.character_text import character_text, deck_text
    from sheetgen.load.new.starters import new_ones

    one_file = output is not None and output.suffix.lower() == ".toml"
    if count > 1 and (name or not at_random):
        raise click.UsageError("--count needs --random, and no --name.")
    if count > 1 and one_file and not npc:
        raise click.UsageError("Each character has a file of its own. Give -o a folder.")
    name = (
        os.fsencode(name).decode(errors="replace") if re.search("[\ud800-\udfff]", name) else name
    )
    name = name.strip() or ("" if at_random else "New NPC" if npc else "New Character")
    game, random = game_named(key), Random(seed if at_random or seed else 0)
    ones = new_ones(game, random, name, _options(game, roles), npc=npc)
    made = [one.keys for one in islice(ones, count)]
    suggested = {*game.random.roll, *game.random.points}
    if npc:
        files = [("npcs" if count > 1 else made[0]["name"], deck_text(game, made))]
    else:
        files = [(k["name"], character_text(game, {"game": game.id} | k, suggested)) for k in made]
    folder = output or Path(shown(home_of(Path.cwd()) / "characters"))
    taken = [*KEPT_STEMS, *(path.stem for path in folder.glob("*"))]
    stems = distinct((slug(title) for title, _ in files), taken)
    paths = [folder] if one_file else [folder / f"{stem}.toml" for stem in stems]
    write_new({path: text.encode() for path, (_, text) in zip(paths, files, strict=True)})
    echo("\n".join(map(str, paths)))


def _options(game: "Game", names: tuple[str, ...]) -> "dict[Package, list[Option]]":
    from sheetgen.character.pregens.choices import way_to

    options: dict[Package, list[Option]] = {}
    if names and not game.packages:
        raise click.UsageError(f"{game.id} has no careers or other packages. Drop --as.")
    for name in names:
        if not (way := way_to(name, game.packages.values())):
            fix = advice(name, (option.name for option in game.all_options))
            raise click.UsageError(
                visible(f"{game.id} has no option {quoted(name)} for --as. {fix}")
            )
        for package, option in way:
            options[package] = list(dict.fromkeys([*options.get(package, ()), option]))
            if len(options[package]) > package.count:
                message = (
                    f"A character takes only {package.count} from {package.name}. Drop an --as."
                )
                raise click.UsageError(visible(message))
    return options
