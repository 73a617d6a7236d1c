"""Works out what a character learns: by the improvement rule, or as the game master gives."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sheetgen.character.character import Advance
from sheetgen.character.experience import price_of
from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.formats.nodes import Keys
from sheetgen.formulas.words import as_modifier, signed
from sheetgen.game.improvement import Improvement
from sheetgen.game.items import from_shelf
from sheetgen.language import _, listed, original
from sheetgen.names import advice, counted, match_key, to_id
from sheetgen.problems import Failure


class RequestError(Failure):
    """What was asked for doesn't go together, or doesn't fit the game. The file isn't at fault."""


class Method(NamedTuple):
    """How ratings are to change. With nothing given, sheetgen makes the game's own rolls."""

    rolls: Sequence[int] = ()  # that the player made: one for each rating, or one for all
    gains: Sequence[int] = ()  # that the player rolled or chose, in order of need
    train: bool = False  # gain by the game's training, with no roll
    no_roll: bool = False  # take each gain as it is given


class Change(NamedTuple):
    said: str  # such as "Stealth 40: rolled 71, +3, now 43"
    advance: Keys  # the entry for the log, with no date; empty if there is nothing to log


class Attempt(NamedTuple):
    """One try at improving a rating."""

    id: str
    name: str
    rating: int
    roll: int | None  # None in training, or where the game has no roll
    passed: bool
    earned: int
    gain: int  # what is left of that under the rating's maximum


def improvable(stats: Stats) -> list[Line]:
    """Return the ratings that the character has, and that the improvement rule covers."""
    return [line for line in _lines_under_rule(stats) if line.value is not None]


def _lines_under_rule(stats: Stats) -> list[Line]:
    """Return the printed ratings that the improvement rule covers, learned or not."""
    slots = stats.values.slots
    lines = (line for group in stats.groups.values() for line in group)
    return [
        line for line in lines if stats.game.can_improve(slots[line.id].rule, slots[line.id].group)
    ]


def change_ratings(
    stats: Stats, names: Sequence[str], method: Method, random: Random
) -> list[Change]:
    """Return a change for each rating that is named.

    It is by the improvement rule; or as given, for a loss or for what the rule doesn't cover.
    """
    names = [_speciality_meant(stats, name) for name in names]
    ids = {
        match_key(name): line.id
        for line in improvable(stats)
        for name in (line.id, line.name, line.rating.original if line.rating else "")
    }
    others = [name for name in names if match_key(name) not in ids]
    is_given = method.no_roll or (method.gains and (others or min(method.gains) < 0))
    if is_given and not (method.rolls or method.train):
        if len(method.gains) not in (1, len(names)):
            raise _unfit(stats, "Give one --gain for them all, or one for each.")
        gains = list(method.gains) * (len(names) // len(method.gains))
        return [_given(stats, name, gain) for name, gain in zip(names, gains, strict=True)]
    if method.no_roll:
        raise _unfit(stats, "--no-roll goes with --gain, and not with --roll or --train.")
    learned = [_learned(stats, name) for name in others]
    keys = list(dict.fromkeys(ids[match_key(name)] for name in names if name not in others))
    rule = stats.game.improvement
    tried = attempts(stats, rule, keys, method, random) if rule and keys else []
    return [*(_attempted(stats, attempt, method) for attempt in tried), *learned]


def _unfit(stats: Stats, message: str) -> Failure:
    return RequestError.at(stats.character.place, message)


def _speciality_meant(stats: Stats, name: str) -> str:
    """Return a rating's full name: `Language` alone means the character's only language."""
    key = stats.game.spellings.get(match_key(name))
    printed = (line for lines in stats.groups.values() for line in lines)
    own = {line.id: line.name for line in printed if line.rating and line.rating.id == key}
    if key in own or not own:
        return name
    if len(own) > 1:
        raise Failure.at(stats.character.place, f"Say which {name}: {listed(own.values(), 'or')}.")
    return next(iter(own.values()))


def _line_named(stats: Stats, name: str) -> Line | None:
    return stats.lines.get(stats.game.spellings.get(match_key(name)) or to_id(name))


def _entry_for(stats: Stats, name: str, gain: int) -> Keys:
    """Return the entry that changes a rating, which may be a new one: `passion=Love (Anna)`.

    A name that isn't known is left for the reader to take as a new speciality, or to refuse.
    """
    group, _sign, own_name = name.partition("=")
    key, name = (to_id(group), own_name.strip()) if own_name else ("rating", name)
    if line := _line_named(stats, name):
        return {key: original(line.name), "gain": gain}
    is_speciality = key == "rating" and "(" in name
    return {key: name, "gain": gain, "new": True} if is_speciality else {key: name, "gain": gain}


def _given(stats: Stats, name: str, gain: int) -> Change:
    """Return a gain or a loss that no rule decides. Beside an improvement rule, it is free."""
    entry = _entry_for(stats, name, gain)
    name = next(iter(entry.values()))
    line, amount = _line_named(stats, name), signed(as_modifier(gain))
    name = line.name if line else name
    said = f"{name}: {amount}"
    if line and isinstance(line.value, int):
        said = f"{name} {signed(line.value)}: {amount}, {_now(line.value + gain)}"
    if gain > 0 and stats.game.improvement and stats.game.experience:
        entry["cost"] = 0
    return Change(said, entry if gain or not line else {})  # a new one may start at its base


def _learned(stats: Stats, name: str) -> Change:
    """Return a new rating at its base: one that the player names, or that the game sells."""
    game = stats.game
    if "=" in name:
        return Change(_("Learned {name}", name=name.partition("=")[2]), _entry_for(stats, name, 0))
    rating = game.all_ratings.get(game.spellings.get(match_key(name.partition("(")[0]), ""))
    line = _line_named(stats, name)
    is_lacked = rating and game.can_improve(rating, rating.group) and not (line and line.value)
    if is_lacked and game.experience and game.experience.learn:
        if rating and rating.specialised and "(" not in name:
            raise Failure.at(stats.character.place, f'Say which: "{rating.name} (...)".')
        name = original(rating.name) if rating and "(" not in name else name
        return Change(_("Learned {name}", name=name), _entry_for(stats, name, 0))
    known = [each.name for each in improvable(stats)]
    is_a_value = line or match_key(name) in game.spellings
    fix = "To change it, give --gain." if is_a_value or not known else advice(name, known)
    raise Failure.at(stats.character.place, f"{name} is not improved by a roll. {fix}")


def attempts(
    stats: Stats, rule: Improvement, keys: Sequence[str], method: Method, random: Random
) -> list[Attempt]:
    """Run the improvement rule on these ratings.

    It goes by the character's own numbers: armour that hampers a skill doesn't help to learn it.
    """
    _check_method(stats, rule, method)
    values = stats.values.start.later(stats.character.advances)
    given_gains, results = iter(method.gains), []
    for key, roll in zip(keys, _rolls(stats, rule, method, len(keys), random), strict=True):
        rating, slot = values.ratings[key], values.slots[key]
        passed = not method.train and rule.improves(rating, roll or 0, values.scope)
        if method.train:
            earned = rule.training
        elif passed:
            earned = max(0, next(given_gains, rule.gain[0].roll(random)))
        else:
            earned = max(0, rule.otherwise.roll(random)) if rule.otherwise else 0
        cap = (
            None if stats.character.waives(rating=key) else values.number(slot.rule.max, slot.rule)
        )
        gain = earned if cap is None else max(0, min(earned, cap - rating))
        results.append(Attempt(key, slot.name, rating, roll, passed, earned, gain))
    passes = sum(result.passed for result in results)
    if method.gains and len(method.gains) != passes:
        raise _unfit(stats, f"Give one --gain for each skill that improves. Here {passes} do.")
    return results


def _check_method(stats: Stats, rule: Improvement, method: Method) -> None:
    """Fail if the player's rolls, gains or training don't fit the game's rule."""
    if method.train and (method.rolls or method.gains or not rule.training):
        raise _unfit(stats, "--train needs a game with training, and no --roll or --gain.")
    if method.rolls and not rule.dice:
        raise _unfit(stats, "This game improves skills with no roll. Give only each --gain.")
    if not set(method.gains) <= {gain for dice in rule.gain for gain in dice.weights}:
        usual = " or ".join(dice.text for dice in rule.gain)
        raise _unfit(stats, f"A gain in this game is {usual}. For another, add --no-roll.")


def _rolls(
    stats: Stats, rule: Improvement, method: Method, count: int, random: Random
) -> Sequence[int | None]:
    """Return the roll for each of so many ratings: the player's, or else new ones."""
    if method.train or not rule.dice:
        return [None] * count
    needed = 1 if rule.one_roll else count
    if method.rolls and len(method.rolls) != needed:
        how = "one roll for all skills" if rule.one_roll else "one roll for each skill"
        raise _unfit(stats, f"This game takes {how}: give --roll {counted(needed, 'time')}.")
    faces = rule.dice.weights
    rolls = [100 if roll == 0 and 0 not in faces else roll for roll in method.rolls]  # 00
    if not set(rolls) <= set(faces):
        raise _unfit(stats, f"--roll must be from {rule.dice.span}.")
    rolls = rolls or [rule.dice.roll(random) for _each in range(needed)]
    return rolls * count if rule.one_roll else rolls


def _now(value: int) -> str:
    return _("now {value}", value=signed(value))


def _attempted(stats: Stats, attempt: Attempt, method: Method) -> Change:
    """Return an attempt in words, and as an entry. One that gains nothing may still cost."""
    how = "" if attempt.roll is None else _("rolled {roll}", roll=attempt.roll)
    how = _("training") if method.train else how
    outcome = _("no gain")
    if attempt.gain:
        outcome = f"+{attempt.gain}, {_now(attempt.rating + attempt.gain)}"
    said = f"{attempt.name} {attempt.rating}: {', '.join(filter(None, (how, outcome)))}"
    if attempt.gain < attempt.earned:
        said += f" ({_('at its maximum')})"
    printed = stats.lines[attempt.id].value
    if isinstance(printed, int) and printed != attempt.rating:
        said += f" ({_('{value} with effects', value=printed + attempt.gain)})"
    entry: Keys = {"skill": original(attempt.name), "gain": attempt.gain} if attempt.gain else {}
    if entry and method.train:
        entry["note"] = how
        if stats.game.experience:
            entry["cost"] = 0
    elif stats.experience and not (entry or method.train) and (cost := _price(stats, attempt)):
        entry = {"event": f"{attempt.name}: {outcome}", "cost": cost}
    if entry and attempt.roll is not None:
        entry["note"] = how
    return Change(said, entry)


def _price(stats: Stats, attempt: Attempt) -> int:
    advance = Advance(place=stats.character.place, rating=attempt.id)
    return price_of(stats.game, stats.character, advance)


def add_pick(stats: Stats, text: str) -> Change:
    """Return a new talent or the like. Among several lists, it may name its own: `flaw=Name`."""
    game, picks = stats.game, list(stats.game.picks.values())
    list_name, _sign, rest = text.partition("=")
    named = [p for p in picks if match_key(list_name) in map(match_key, (p.singular, *p.names))]
    if named and rest:
        text, meant = rest.strip(), named
    else:
        meant = [p for p in picks if from_shelf(game.catalogue.get(p.id, {}), text)] or picks
    if not meant:
        raise _unfit(stats, f"{game.name} has no picks.")
    if len(meant) > 1:
        forms = " or ".join(f'"{pick.singular}={text}"' for pick in meant)
        raise _unfit(stats, f"Say which it is: --pick {forms}.")
    return Change(f"New {meant[0].singular}: {text}", {to_id(original(meant[0].singular)): text})
