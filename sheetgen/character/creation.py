"""Checks a character against its game's rules. Each broken rule gives one problem."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from sheetgen.character.budgets import budget_problems
from sheetgen.character.character import Character, Choice
from sheetgen.character.values import Values
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Bounded, Game
from sheetgen.language import listed
from sheetgen.names import closest, counted, match_key, quoted
from sheetgen.problems import Place, Problem

Broken = Iterator[tuple[Place, str]]


def broken_rules(game: Game, character: Character) -> list[Problem]:
    values = Values(game, character)
    broken = [*_missing(values), *_requirements_of_picks(values)]
    if character.is_npc:
        return [Problem(*fault, draftable=True) for fault in broken]
    broken += [*_bounds(values), *_pick_counts(values), *_caps(values), *_requirements(values)]
    return [*(Problem(*fault, draftable=True) for fault in broken), *budget_problems(values)]


def _missing(values: Values) -> Broken:
    character = values.character
    for group in values.game.ratings.values():
        needed = group.id in values.game.npcs.need or not character.is_npc
        missing = [
            rating
            for key, rating in group.list.items()
            if not (key in values.scope or key in character.unread or rating.base)
            and not rating.specialised
        ]
        if needed and missing and not {group.id, "base"} & character.unread:
            fix = f"Give it a {missing[0].id}" if character.is_npc else f"Add to [{group.id}]"
            if character.is_npc and values.game.npcs.base:
                fix += ", or a base for everything"
            names = listed((rating.name for rating in missing), "or")
            place = character.places.get(group.id, character.place)
            yield place, f"{character.name or 'This one'} has no {names}. {fix}."
    for field in values.game.fields_of(npc=False):
        is_given = field.id in values.scope or field.id in character.unread
        if field.id in values.game.names_in_formulas and not (is_given or character.is_npc):
            yield character.place, f"The rules need {field.name}. Add it: {field.id} = 0."


def _limit(values: Values, formula: Formula, rule: Bounded, what: str) -> str:
    number = values.number(formula, rule)
    if not formula.names:
        return f"the {what} of {number}"
    text = values.working(formula, rule, "{} ({})")
    return text if text.endswith(f" ({number})") else f"the {what} of {number} ({text})"


def _bounds(values: Values) -> Broken:
    game, character = values.game, values.character
    rated = {key: (r.name, values.rule_for(key), r.place) for key, r in character.ratings.items()}
    for key, rating in game.all_ratings.items():
        if key in values.scope and key not in rated and not rating.specialised:
            rated[key] = rating.name, rating, character.places.get(rating.group, character.place)
    for key, (name, rule, place) in rated.items():
        value, lowest = values.scope[key], rule.min or rule.base
        low = values.number(lowest, rule) if lowest else 0
        if low is not None and value < low:
            what = "minimum" if rule.min else "base"
            limit = _limit(values, lowest, rule, what) if lowest else "the minimum of 0"
            yield place, f"{name} is {value}, below {limit}. Raise it by {low - value}."
            continue
        for highest in (rule.max_at_creation, rule.max):
            if highest and (high := values.number(highest, rule)) is not None and value > high:
                limit, under = _limit(values, highest, rule, "maximum"), getattr(rule, "under", "")
                other = f" or raise {game.label(under)}" if "parent" in highest.names else ""
                yield place, f"{name} is {value}, above {limit}. Lower it by {value - high}{other}."
                break


def _pick_counts(values: Values) -> Broken:
    character = values.character
    for pick in values.game.picks.values():
        wanted = values.number(pick.count)
        have = sum(picked.pick == pick.id for picked in character.picked)
        if wanted is not None and have != wanted and pick.id not in character.unread:
            yield (
                character.places.get(pick.id, character.place),
                f"{character.name or 'This one'} has "
                f"{counted(have, pick.singular, pick.name.lower())}, but a new character has "
                f"{wanted}. " + (f"Remove {have - wanted}." if have > wanted else
                                 f"Add {wanted - have} to {pick.id}."),
            )  # fmt: skip


def _requirements_of_picks(values: Values) -> Broken:
    character = values.character
    seen: set[tuple[str, str, str]] = set()
    held: dict[str, Choice] = {match_key(picked.name): picked for picked in character.all_picked}
    for picked in character.all_picked:
        under = picked.rating if values.game.picks[picked.pick].bonus is not None else ""
        if (identity := (picked.pick, under, match_key(picked.name))) in seen:
            yield picked.place, f"{picked.name} is taken twice. Choose another for one of them."
        seen.add(identity)
        for needed in picked.requires:
            if match_key(needed) not in held and picked.pick not in character.unread:
                guess = closest(needed, (other.name for other in character.all_picked[:100]))
                yield (
                    picked.place,
                    f"{picked.name} requires {quoted(needed)}, which {character.name} lacks. "
                    + (f"Did you mean {guess}?" if guess else f"Add it to {picked.pick}."),
                )
    try:
        TopologicalSorter({key: map(match_key, p.requires) for key, p in held.items()}).prepare()
    except CycleError as error:
        loop = [held[key] for key in error.args[1]]
        names = " -> ".join(picked.name for picked in reversed(loop))
        yield loop[0].place, f"These require each other in a circle: {names}. Drop one requirement."


def _caps(at_creation: Values) -> Broken:
    game, character = at_creation.game, at_creation.character
    now = Values(game, character, advanced=True)
    for key, advance in {a.rating: a for a in character.advances if a.rating in now.scope}.items():
        rated = character.ratings.get(key)
        rule = now.rule_for(key)
        if not rule.max or (cap := now.number(rule.max, rule)) is None:
            continue
        if at_creation.scope[key] <= cap < now.scope[key]:
            yield (
                advance.place,
                f"Advances take {(rated or rule).name} to {now.scope[key]}, above "
                f"{_limit(now, rule.max, rule, 'maximum')}. "
                f"Lower the gains by {now.scope[key] - cap}.",
            )


def _requirements(values: Values) -> Broken:
    for requirement in values.game.requirements:
        if requirement.formula.known(values.scope) and not requirement.formula(values.scope):
            working = values.working(requirement.formula)
            yield values.character.place, f"{requirement.says} This is not so: {working}."
