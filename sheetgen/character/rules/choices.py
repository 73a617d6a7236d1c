"""The rules on what a character chooses: its options, its picks, and the conditions on them."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from sheetgen.character.character import Choice
from sheetgen.character.rules.finding import Finding, who
from sheetgen.character.values import Values
from sheetgen.formulas.formula import Formula
from sheetgen.game.ratings import Group
from sheetgen.language import _
from sheetgen.names import advice, closest, counted, match_key, quoted
from sheetgen.problems import Place

_CONDITION = re.compile(r"[<>=≤≥]|\bhas\(")  # in what a pick requires; otherwise it is a name
_OPTIONS_LISTED = 40  # in one message
_PICKS_SEARCHED = 100  # for a name that is near another, which is slow


def packages(values: Values) -> Iterator[Finding]:
    """Find each package with too few options or too many, and each option's unmet condition."""
    character = values.character
    for package, have in values.miscounted_packages():
        if package.id in character.unread:
            continue
        names = ", ".join(o.name for o in list(package.options.values())[:_OPTIONS_LISTED])
        many = "one" if package.count == 1 else package.count
        is_short = have < package.count
        fix = (
            f"Set {package.id} to {many} of: {names}"
            if is_short
            else f"Remove {have - package.count}"
        )
        cause = f"{who(character)} has {have or 'no'} {package.name}, and needs {package.count}."
        yield Finding(
            place=character.place_of(package.id),
            report=f"{cause} {fix}.",
            brief=f"{package.name}: {_('Choose {count}.', count=package.count)}",
            unfinished=is_short,
            keys=(package.id,),
            rule=package.id,
        )
    for package, option, place in character.taken:
        if option.requires:
            yield from _condition(values, option.requires, option.name, place, package.id)


def _condition(
    values: Values, formula: Formula, name: str, place: Place, rule: str
) -> Iterator[Finding]:
    """Find that the option or the pick of this name requires something that isn't so."""
    if formula.known(values.scope) and not formula(values.scope):
        working = values.working(formula)
        yield Finding(
            place=place,
            report=f"{name} requires {working}, which is not so. Meet that, or choose another.",
            brief=f"{name}: {_('Requires {condition}.', condition=working)}",
            unfinished=formula.falls_short(values.scope),
            keys=(rule, *sorted(formula.names)),
            rule=rule,
            formula=formula,
        )


def requirements(values: Values) -> Iterator[Finding]:
    """Find each of the game's `[[requirements]]` that isn't met."""
    for key, requirement in values.game.requirements_by_id.items():
        formula = requirement.formula
        if formula.known(values.scope) and not formula(values.scope):
            yield Finding(
                place=values.character.place,
                report=f"{requirement.says} This is not so: {values.working(formula)}.",
                brief=requirement.says,
                unfinished=formula.falls_short(values.scope),
                keys=tuple(sorted(formula.names)),
                rule=key,
                formula=formula,
            )


def counts(values: Values) -> Iterator[Finding]:
    """Find each list of picks, and each group of the player's naming, of the wrong length."""
    character = values.character
    for key, pick in values.game.picks.items():
        wanted = values.number(pick.count)
        if wanted is None or key in character.unread:
            continue
        wanted = max(0, wanted)
        have = sum(picked.pick == key and not picked.granted for picked in character.picked)
        if have != wanted:
            fix = f"Remove {have - wanted}" if have > wanted else f"Add {wanted - have} to {key}"
            has = f"{who(character)} has {counted(have, pick.singular, pick.name.lower())}"
            yield Finding(
                place=character.place_of(key),
                report=f"{has}, but a new character has {wanted}. {fix}.",
                brief=f"{pick.name}: {_('Choose {count}.', count=wanted)}",
                unfinished=have < wanted,
                keys=(key,),
                rule=key,
            )
    for group in values.game.ratings.values():
        yield from _count_of_own_ratings(values, group)


def _count_of_own_ratings(values: Values, group: Group) -> Iterator[Finding]:
    """Find that a group has too few or too many ratings of the player's naming."""
    character, key = values.character, group.id
    have = sum(own.group == key and not own.kind for own in character.ratings.values())
    least, most = values.number(group.least), values.number(group.most)
    if most is not None and have > most:
        rule, brief = f"{most} at most. Remove {have - most}", _("At most {high}.", high=most)
    elif least is not None and have < least and key not in character.unread:
        rule = f"{least} at least. Add {least - have} to [{key}]"
        brief = _("At least {low}.", low=least)
    else:
        return
    has = f"{who(character)} has {counted(have, group.singular, group.name.lower())}"
    yield Finding(
        place=character.place_of(key),
        report=f"{has}, but a new character has {rule}.",
        brief=f"{group.name}: {brief}",
        unfinished=most is None or have <= most,
        keys=(key,),
        rule=key,
    )


def picks_requirements(values: Values) -> Iterator[Finding]:
    """Find each pick that is taken twice or lacks what it requires, and any circle of them."""
    character = values.character
    # One that was lost or outgrown in play still met the requirements of those that came after.
    ever = [*character.picked, *(each.picked for each in character.advances if each.picked)]
    held = {match_key(name): picked for picked in ever for name in (picked.family, picked.name)}
    yield from _taken_twice(values)
    for picked in ever:
        if not picked.granted and picked.pick not in character.unread:
            for needed in picked.requires:
                if match_key(needed) not in held:
                    yield from _unmet(values, picked, needed)
    try:
        TopologicalSorter({key: map(match_key, p.requires) for key, p in held.items()}).prepare()
    except CycleError as error:
        loop = [held[key] for key in error.args[1]]
        names = " -> ".join(picked.name for picked in reversed(loop))
        report = f"These require each other in a circle: {names}. Drop one requirement."
        yield Finding(place=loop[0].place, report=report, keys=(loop[0].pick,))


def _taken_twice(values: Values) -> Iterator[Finding]:
    """Find each pick that is held twice, or at two levels."""
    seen: set[tuple[str, str, str]] = set()
    for picked in values.character.all_picked:
        # Ride (Camel) and Lore (Camel) are two picks, though both are called Camel.
        under = picked.rating if values.game.picks[picked.pick].bonus is not None else ""
        identity = picked.pick, under, match_key(picked.family)
        if identity in seen:
            report = f"{picked.family} is taken twice. Choose another for one of them."
            yield Finding(place=picked.place, report=report, keys=(picked.pick,))
        seen.add(identity)


def _unmet(start: Values, picked: Choice, needed: str) -> Iterator[Finding]:
    """Find that a pick's condition isn't so, or that the pick which it names is lacking."""
    character = start.character
    if _CONDITION.search(needed):
        formula = Formula(needed, picked.place)
        for name in sorted(formula.names - start.game.character_names):
            fix = advice(name, sorted(start.game.character_names))
            formula.fail(f"uses the unknown name {name}. {fix}".rstrip("."))
        # One that was taken in play goes by the advances too, but by no loss.
        values = start if picked in character.picked else start.without_losses
        yield from _condition(values, formula, picked.name, picked.place, picked.pick)
        return
    guess = closest(needed, (other.name for other in character.all_picked[:_PICKS_SEARCHED]))
    fix = f"Did you mean {guess}?" if guess else f"Add it to {picked.pick}."
    yield Finding(
        place=picked.place,
        report=f"{picked.name} requires {quoted(needed)}, which {character.name} lacks. {fix}",
        brief=f"{picked.name}: {_('Requires {condition}.', condition=needed)}",
        keys=(picked.pick,),
        rule=picked.pick,
    )
