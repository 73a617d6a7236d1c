"""What `advance` is asked for, as changes to log."""

import datetime
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import click

from sheetgen.character.advancing import Attempt, attempts
from sheetgen.character.stats import Line, Stats
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.improvement import Improvement
from sheetgen.language import listed
from sheetgen.names import advice, counted, match_key, to_id
from sheetgen.problems import Failure, visible


class How(NamedTuple):
    rolls: Sequence[int]
    gains: Sequence[int]
    train: bool
    no_roll: bool
    seed: str | None


class Change(NamedTuple):
    keys: dict[str, Any]  # of its advance; none if nothing changed
    said: str
    note: str = ""


def day(text: str) -> datetime.date | str:
    """A date of the game's own calendar is kept as it is typed."""
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        return text


def of_ratings(stats: Stats, names: Sequence[str], how: How) -> list[Change]:
    """By the improvement rule; or as given, for a loss or for what the rule doesn't cover."""
    rule, names = stats.game.improvement, [_speciality_meant(stats, name) for name in names]
    lines = (line for key in (rule.of if rule else ()) for line in stats.groups[key])
    ids = {
        match_key(name): line.id
        for line in lines
        for name in (line.id, line.name, line.rating.original if line.rating else "")
        if line.value is not None
    }
    others = [name for name in names if match_key(name) not in ids]
    is_given = how.no_roll or (how.gains and (others or min(how.gains) < 0))
    if is_given and not (how.rolls or how.train):
        if len(how.gains) not in (1, len(names)):
            raise click.UsageError("Give one --gain for them all, or one for each.")
        gains = list(how.gains) * (len(names) // len(how.gains))
        return [_given(stats, name, gain) for name, gain in zip(names, gains, strict=True)]
    if how.no_roll:
        raise click.UsageError("--no-roll goes with --gain, and not with --roll or --train.")
    if others or not rule:
        is_known = match_key(others[0]) in stats.game.spellings or to_id(others[0]) in stats.lines
        fix = advice(others[0], (stats.lines[key].name for key in ids.values()))
        fix = "To change it, give --gain." if is_known or not ids else fix
        raise Failure.at(stats.character.place, f"{others[0]} is not improved by a roll. {fix}")
    keys = list(dict.fromkeys(ids[match_key(name)] for name in names))
    return [
        _attempted(result, stats.lines[result.id]) for result in _attempts(stats, rule, keys, how)
    ]


def _speciality_meant(stats: Stats, name: str) -> str:
    """`Language` alone means the one language that the character has."""
    key = stats.game.spellings.get(match_key(name))
    shown = (line for lines in stats.groups.values() for line in lines)
    own = {line.id: line.name for line in shown if line.rating and line.rating.id == key}
    if key not in own and len(own) > 1:
        message = f"Say which {name}: {listed(own.values(), 'or')}."
        raise Failure.at(stats.character.place, message)
    return name if key in own else next(iter(own.values()), name)


def _given(stats: Stats, name: str, gain: int) -> Change:
    """A name that isn't known is left for the reader, which may take it for a new speciality."""
    start, _, rest = name.partition("=")  # passion=Love (Anna), for a new one
    key, name = (to_id(start), rest.strip()) if rest else ("rating", name)
    line = stats.lines.get(stats.game.spellings.get(match_key(name)) or to_id(name))
    name, now = (line.name, line.value) if line else (name, None)
    result = f" {signed(now)}: {{}}, now {signed(now + gain)}" if isinstance(now, int) else ": {}"
    said = name + result.format(signed(as_modifier(gain)))
    return Change({key: name, "gain": gain} if gain else {}, said)


def _attempts(stats: Stats, rule: Improvement, keys: list[str], how: How) -> list[Attempt]:
    if how.train and (how.rolls or how.gains or not rule.training):
        raise click.UsageError("--train needs a game with training, and no --roll or --gain.")
    if not set(how.gains) <= {gain for dice in rule.gain for gain in dice.weights}:
        usual = " or ".join(dice.text for dice in rule.gain)
        raise click.UsageError(f"A gain in this game is {usual}. For another, add --no-roll.")
    random = Random(how.seed)
    rolled = [None] * len(keys) if how.train else _rolls(rule, how.rolls, len(keys), random)
    results = list(attempts(stats.game, stats.character, keys, rolled, how.gains, random))
    if how.gains and len(how.gains) != (earners := sum(result.passed for result in results)):
        raise click.UsageError(f"Give one --gain for each skill that improves. Here {earners} do.")
    return results


def _rolls(rule: Improvement, given: Sequence[int], skills: int, random: Random) -> list[int]:
    needed = 1 if rule.one_roll else skills
    if given and len(given) != needed:
        how = "one roll for all skills" if rule.one_roll else "one roll for each skill"
        raise click.UsageError(f"This game takes {how}: give --roll {counted(needed, 'time')}.")
    rolls = [100 if roll == 0 and 0 not in rule.dice.weights else roll for roll in given]  # 00
    if not set(rolls) <= set(rule.dice.weights):
        raise click.UsageError(f"--roll must be from {rule.dice.span}.")
    return (rolls or [rule.dice.roll(random) for _ in range(needed)]) * (skills // needed)


def _attempted(result: Attempt, printed: Line) -> Change:
    how = "trained" if result.roll is None else f"rolled {result.roll}"
    outcome = f"+{result.gain}, now {result.rating + result.gain}" if result.gain else "no gain"
    capped = " (at its maximum)" if result.gain < result.earned else ""
    if isinstance(printed.value, int) and printed.value != result.rating:
        capped += f" ({printed.value + result.gain} with effects)"
    return Change(
        {"skill": result.name, "gain": result.gain} if result.gain else {},
        f"{result.name} {result.rating}: {how}, {outcome}{capped}",
        "training" if result.roll is None else how,
    )


def of_pick(stats: Stats, text: str) -> Change:
    """In a game with several lists, one that no catalogue has is written `flaw=Name`."""
    game, (start, _, rest) = stats.game, text.partition("=")
    picks = list(game.picks.values())
    named = [p for p in picks if match_key(start) in map(match_key, (p.singular, *p.names))]
    text = rest.strip() if named and rest else text
    stocked = [pick for pick in picks if match_key(text) in game.catalogue.get(pick.id, {})]
    if len(meant := (named if rest else []) or stocked or picks) != 1:
        forms = " or ".join(f'"{pick.singular}={text}"' for pick in meant)
        message = f"Say which it is: --pick {forms}." if meant else f"{game.name} has no picks."
        raise click.UsageError(visible(message))
    return Change({to_id(meant[0].singular): text}, f"New {meant[0].singular}: {text}")
