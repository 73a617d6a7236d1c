import datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from sheetgen.cli.common import PATH, legal_sheets, seed
from sheetgen.names import advice, counted, match_key
from sheetgen.problems import Failure, Place
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.character.advancing import Attempt
    from sheetgen.character.stats import Stats
    from sheetgen.game.improvement import Improvement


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
    from sheetgen.character.advancing import attempts
    from sheetgen.load.editing import add_advances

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


def _marked(sheet: "Stats", rule: "Improvement", skills: tuple[str, ...], file: Path) -> list[str]:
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
