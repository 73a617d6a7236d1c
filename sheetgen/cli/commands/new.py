import os
import re
from itertools import islice
from pathlib import Path
from random import Random

import click

from sheetgen import limits
from sheetgen.cli.common import PATH, game_named, seed
from sheetgen.terminal import echo


@click.command()
@click.argument("key", metavar="GAME")
@click.option("--name", default="", help="The character's name.")
@click.option("--random", "at_random", is_flag=True, help="Make ready-made characters.")
@click.option("--count", type=click.IntRange(1, limits.READY_MADE), default=1, help="How many.")
@seed
@click.option("-o", "--output", type=PATH, help="A file, or a folder. [default: characters/]")
def new(
    key: str, name: str, at_random: bool, count: int, seed: str | None, output: Path | None
) -> None:
    """Write a legal, commented character to start from.

    \b
    Examples:
      sheetgen new hundred-lite --name "Ada Quill"
      sheetgen new hunters --random --count 4 --seed 7
    """
    from sheetgen.disk.campaign import home_of
    from sheetgen.disk.output import distinct, slug, write_new
    from sheetgen.disk.paths import shown
    from sheetgen.load.starters import ready_made

    one_file = output is not None and output.suffix.lower() == ".toml"
    if count > 1 and (one_file or name or not at_random):
        raise click.UsageError("--count needs --random, a folder for -o, and no --name.")
    name = (
        os.fsencode(name).decode(errors="replace") if re.search("[\ud800-\udfff]", name) else name
    )
    name = name.strip() or ("" if at_random else "New Character")
    random = Random(seed if at_random or seed else 0)
    made = list(islice(ready_made(game_named(key), random, name), count))
    folder = output or Path(shown(home_of(Path.cwd()) / "characters"))
    taken = ["game", "sheetgen", "pyproject", *(path.stem for path in folder.glob("*"))]
    stems = distinct((slug(sheet.character.name) for _, sheet in made), taken)
    paths = [folder] if one_file else [folder / f"{stem}.toml" for stem in stems]
    write_new({path: text.encode() for path, (text, _) in zip(paths, made, strict=True)})
    echo("\n".join(map(str, paths)))
