"""Turns built characters and bestiary entries into NPCs that can be told apart."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from sheetgen.character.pregens.draft import Draft, Keys, as_list, name_of
from sheetgen.character.pregens.names import dealt
from sheetgen.character.pregens.packages import options_taken
from sheetgen.character.pregens.ratings import ratings_named
from sheetgen.character.slots import Slot
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import DICE
from sheetgen.game.game import Game
from sheetgen.game.items import Skill
from sheetgen.game.ratings import Group
from sheetgen.game.suggestions import Concept, Details
from sheetgen.names import match_key, to_id

_BEST_SKILLS = 3  # that a card has room for, besides those of a fight
_MOST_KEPT = 2  # of its own things in a list, beside the one that is dealt: a card holds no more
_STARTS_WITH_DICE = re.compile(rf"[0-9 +]*{DICE}")


class DetailDealer:
    """Deals from one set of tables, so that no entry comes twice until all have come once."""

    def __init__(self, game: Game, details: Details, random: Random) -> None:
        self._game, self._details = game, details
        self.names = dealt(details.names, random)
        self._sentences = [dealt(details.looks, random), dealt(details.manners, random)]
        self._wants = dealt(details.wants, random)
        self._kit = {str(key): dealt(items, random) for key, items in details.kit.items()}

    def dress(self, npc: Keys, inherited: Keys) -> Keys:
        """Return an NPC with a look, a manner, a want and more kit.

        `inherited` are the keys of the bestiary's entry that it is like, if any.
        """
        sentences = [npc.get("description", ""), *(next(table, "") for table in self._sentences)]
        dressed = npc | {"description": " ".join(filter(None, sentences))}
        for key in self._kit:
            has = as_list(npc.get(key, inherited.get(key)))
            field = self._game.fields.get(key)
            holds_several = self._game.is_a_list(key) and not (field and field.single)
            for item in self._one_more(key, has):
                dressed[key] = [*has[:_MOST_KEPT], item] if holds_several else item
        wants = [npc.get("notes", ""), next(self._wants, "")]
        return dressed | {"notes": " ".join(filter(None, wants))}

    def make_room(self, npc: Keys) -> Keys:
        """Return an NPC with only the first thing in each list that `dress` adds to.

        A player character's whole kit, and then more, is too much for one card.
        """
        return npc | {key: npc[key][:1] for key in self._kit if isinstance(npc.get(key), list)}

    def _one_more(self, key: str, has: list[Any]) -> Iterator[Any]:
        """Yield the next entry of a table of kit that an NPC lacks, if there is one."""
        held = {match_key(name_of(item)) for item in has}
        size = next(len(items) for ref, items in self._details.kit.items() if ref == key)
        for _ in range(2 * size):  # the rest of this round, and all of the next
            item = next(self._kit[key])
            if match_key(name_of(item)) not in held:
                yield item
                return


def details_for(game: Game, creature: str = "") -> Details | None:
    """Return the tables for an entry of the bestiary, or else those for everyone."""
    tables = game.random.details
    own = (details for details in tables if to_id(creature) in details.of)
    return next(own, None) or next((details for details in tables if not details.of), None)


def stated_values(game: Game, concept: Concept) -> Keys:
    """Return what a concept has that only an NPC may: NPCs' fields, and values given outright."""
    for_npcs = {*game.all_ratings, *game.derived, "base", "count", "rolled"} - set(game.packages)
    for_npcs |= {key for key, field in game.fields.items() if field.used_by == "npcs"}
    return {to_id(key): value for key, value in concept.has.items() if to_id(key) in for_npcs}


def npc_from(draft: Draft, stated: Keys, *, as_written: bool) -> Keys:
    """Cut a built character down to what an NPC's card needs, and roll the `stated` dice.

    One of `[[random.npcs]]` is kept `as_written`: it has only what its concept mentions.
    """
    game, concept = draft.game, draft.concept
    npc: Keys = {key: _rolled(draft, key, value) for key, value in stated.items()}
    mentioned = {to_id(key) for key in concept.has}
    for key, value in draft.keys.items():
        is_for_characters = key in game.fields and game.fields[key].used_by == "characters"
        is_wanted = key in mentioned or not (as_written or _is_default(draft, key))
        if is_wanted and not is_for_characters:
            npc[key] = value
    for group in game.ratings.values():
        kept = _ratings_to_keep(draft, group, "base" in stated, as_written=as_written)
        npc[group.id] = draft.totals([key for key in kept if key not in stated])
    return npc


def _is_default(draft: Draft, key: str) -> bool:
    """Tell whether a key names the options that a package has anyway, such as an adult's age."""
    package = draft.game.packages.get(key)
    if not package:
        return False
    return [option.id for option in options_taken(package, draft.keys)] == list(package.default)


def _rolled(draft: Draft, key: str, value: Any) -> Any:
    """Roll a stated value. Its dice may use the character's values; a text stays as it is."""
    is_rating = key in draft.game.all_ratings or key == "base"
    if not is_rating and not (key in draft.game.derived and _STARTS_WITH_DICE.match(str(value))):
        return value
    dice, scope = Dice(str(value), draft.concept.place), draft.values.scope
    for name in sorted(dice.names - scope.keys()):
        dice.fail(f"uses the unknown name {name}")
    return dice.roll(draft.random, scope)


def _ratings_to_keep(draft: Draft, group: Group, has_base: bool, *, as_written: bool) -> list[str]:
    """List the ratings of one group that an NPC needs, fights with, or is best at."""
    game, values = draft.game, draft.values
    slots = (values.slots[key] for key in values.ratings)
    own = [s.id for s in slots if s.group == group.id and not _is_only_a_kind(draft, s)]
    is_needed = not has_base and any(values.slots[key].meant_by(game.npcs.need) for key in own)
    if is_needed:
        return own
    if not as_written and _is_for_players(game, group):
        return []
    if not (as_written or group.has_bases or group.open):
        return own
    wanted = {*game.npcs.show, *game.fight.defence, *_weapon_skills(draft)}
    if as_written:
        wanted.update(draft.concept.favours)
    kept = [key for key in own if values.slots[key].meant_by(wanted)]
    if as_written:
        named = (to_id(name) for name in ratings_named(draft.concept, group))
        return list(dict.fromkeys([*kept, *(key for key in named if key in own)]))

    def rise(key: str) -> int:
        return values.ratings[key] - values.bases.get(key, 0)

    raised = sorted((key for key in own if key not in kept and rise(key) > 0), key=rise)
    return [*kept, *raised[-_BEST_SKILLS:]]


def _is_for_players(game: Game, group: Group) -> bool:
    """Tell whether a group is of the sort that only a player keeps, such as bonds or passions.

    An open group is, unless the game has no list of skills, so that it must be the skills.
    """
    has_listed_skills = any(each.has_bases for each in game.ratings.values())
    return group.spent or group.plain_keys or (group.open and not group.list and has_listed_skills)


def _is_only_a_kind(draft: Draft, slot: Slot) -> bool:
    """Tell whether a rating, such as Lore, is there only as what its specialities start from."""
    return slot.is_specialised and slot.id not in draft.ratings


def _weapon_skills(draft: Draft) -> Iterator[str]:
    """Yield the ids of the ratings that the draft's things are used with."""
    for things in draft.character.things.values():
        for thing in things:
            yield from (cell.id for cell in thing.cells.values() if isinstance(cell, Skill))
