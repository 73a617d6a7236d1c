"""Commands that write a user's own files. None of them replaces what a user wrote."""

import datetime
import os
import re
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from sheetgen import limits
from sheetgen.commands.common import PATH, echo, game_named, legal_sheets
from sheetgen.names import advice, counted, match_key
from sheetgen.problems import Failure, Place, visible

if TYPE_CHECKING:
    from sheetgen.rules.advancing import Attempt
    from sheetgen.rules.improvement import Improvement
    from sheetgen.rules.sheet import Sheet

seed = click.option("--seed", metavar="S", help="The same seed gives the same result.")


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
    from sheetgen.files.campaign import home_of
    from sheetgen.files.output import distinct, slug, write_new
    from sheetgen.files.paths import shown
    from sheetgen.files.starters import ready_made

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


@click.command()
@click.argument("file", type=PATH)
@click.argument("skills", metavar="SKILL...", nargs=-1, required=True)
@click.option("--roll", "rolls", type=int, multiple=True, metavar="N", help="A roll that was made.")
@click.option("--gain", "gains", type=int, multiple=True, metavar="N", help="A gain, likewise.")
@click.option("--train", is_flag=True, help="Gain by training, with no roll.")
@seed
def advance(
    file: Path, skills: tuple[str, ...], rolls: tuple[int, ...], gains: tuple[int, ...],
    train: bool, seed: str | None,
) -> None:  # fmt: skip
    """Roll to improve the marked skills, and log the gains in the file.

    \b
    Examples:
      sheetgen advance characters/tamsin.toml stealth "River Lore"
      sheetgen advance characters/tamsin.toml stealth melee --roll 71 --roll 12
    """
    from sheetgen.files.editing import add_advances
    from sheetgen.rules.advancing import attempts

    sheet = legal_sheets(file)[0]
    if sheet.character.is_npc or not (rule := sheet.game.improvement):
        cause = (
            "NPCs don't advance" if sheet.character.is_npc else "This game has no improvement rule"
        )
        raise Failure.at(Place(str(file)), f"{cause}. Edit the file by hand.")
    if train and (rolls or gains or not rule.training):
        raise click.UsageError("--train needs a game with training, and no --roll or --gain.")
    if not set(gains) <= {gain for dice in rule.gain for gain in dice.weights}:
        raise click.UsageError(f"A gain in this game is {' or '.join(d.text for d in rule.gain)}.")
    keys, random = _marked(sheet, rule, skills, file), Random(seed)
    rolled = [None] * len(keys) if train else _rolls(rule, rolls, len(keys), random)
    results = list(attempts(sheet.game, sheet.character, keys, rolled, gains, random))
    if gains and len(gains) != (earners := sum(result.earned > 0 for result in results)):
        raise click.UsageError(f"Give one --gain for each skill that improves. Here {earners} do.")
    advances = [
        {"date": datetime.date.today(), "skill": result.name, "gain": result.gain,
         "note": "training" if train else f"rolled {result.roll}"}
        for result in results
        if result.gain
    ]  # fmt: skip
    if advances:
        add_advances(file, advances)
    echo("\n".join(map(_said, results)))
    echo(f"Logged {counted(len(advances), 'gain')} in {file}.", err=True)


def _marked(sheet: "Sheet", rule: "Improvement", skills: tuple[str, ...], file: Path) -> list[str]:
    """Each skill once, however often it was named."""
    lines = [line for key in rule.of for line in sheet.groups[key] if line.value is not None]
    ids = {match_key(name): line.id for line in lines for name in (line.id, line.name)}
    for skill in skills:
        if match_key(skill) not in ids:
            fix = advice(skill, (line.name for line in lines))
            raise Failure.at(Place(str(file)), f"{skill} is not a skill that can improve. {fix}")
    return list(dict.fromkeys(ids[match_key(skill)] for skill in skills))


def _rolls(rule: "Improvement", given: tuple[int, ...], skills: int, random: Random) -> list[int]:
    needed = 1 if rule.one_roll else skills
    if given and len(given) != needed:
        how = "one roll for all skills" if rule.one_roll else "one roll for each skill"
        raise click.UsageError(f"This game takes {how}: give --roll {counted(needed, 'time')}.")
    rolls = [100 if roll == 0 and 0 not in rule.dice.weights else roll for roll in given]  # 00
    if not set(rolls) <= set(rule.dice.weights):
        raise click.UsageError(f"--roll must be from {rule.dice.span}.")
    return (rolls or [rule.dice.roll(random) for _ in range(needed)]) * (skills // needed)


def _said(result: "Attempt") -> str:
    how = "trained" if result.roll is None else f"rolled {result.roll}"
    outcome = f"+{result.gain}, now {result.rating + result.gain}" if result.gain else "no gain"
    capped = " (at its maximum)" if result.gain < result.earned else ""
    return f"{result.name} {result.rating}: {how}, {outcome}{capped}"


@click.command()
@click.argument("key", metavar="GAME")
@click.argument("new_id", metavar="ID")
def fork(key: str, new_id: str) -> None:
    """Copy a game to content/ID/, for house rules or a new game.

    \b
    Example:
      sheetgen fork hundred-lite house-rules
    """
    from sheetgen.files import editing
    from sheetgen.files.campaign import home_of
    from sheetgen.files.output import portable
    from sheetgen.files.paths import shown

    if portable(new_id) != new_id or not re.search(r"[^\W_]", new_id):
        raise click.UsageError(visible(f"{new_id} can't name a folder. Try house-rules."))
    content = home_of(Path.cwd()) / "content"
    twins = (other for other in content.glob("*") if match_key(other.name) == match_key(new_id))
    editing.fork(game_named(key), folder := next(twins, content / new_id))
    echo(shown(folder))
    echo(f'Edit its game.toml and rules/. Characters use it with game = "{new_id}".', err=True)
