"""The ratings that a character has or may have, whether the game lists them or not."""

from collections.abc import Iterable
from typing import NamedTuple

from sheetgen.character.character import Character
from sheetgen.game.game import Game
from sheetgen.game.ratings import Bounded, Rating


class Slot(NamedTuple):
    """A rating that a character has or may have: one of the game's, or one that it names."""

    id: str
    name: str
    group: str
    kind: str  # the game's rating that this is, or is a speciality of
    rule: Bounded

    @property
    def is_specialised(self) -> bool:
        """Tell whether it is a rating that has specialities, such as Lore, and not one of them."""
        return self.id == self.kind and isinstance(self.rule, Rating) and self.rule.specialised

    @property
    def ids(self) -> tuple[str, str, str]:
        """Return the ids by which a game may refer to it, the most particular first."""
        return self.id, self.kind, self.group

    def meant_by(self, refs: Iterable[str]) -> bool:
        """Tell whether any of these names it, its kind or its group."""
        ids = self.ids
        return any(ref in ids for ref in refs)

    @property
    def may_be_negative(self) -> bool:
        return bool(self.rule.signed or (self.rule.min and self.rule.min.text[:1] in "-−"))


def slots_of(game: Game, character: Character) -> dict[str, Slot]:
    """Return, by id, the game's ratings and those that the character or its options name."""
    slots = {key: Slot(key, r.name, r.group, key, r) for key, r in game.all_ratings.items()}
    for option in (taken.option for taken in character.taken):
        offered = (ref for offer in option.choices for ref in offer.refs)
        for ref in (*option.base, *option.raises, *option.shifts, *offered):
            if ref not in slots and ref not in game.ratings:
                [kind] = game.ratings_meant(ref)
                name = f"{kind.name} ({ref.text.partition('(')[2]}"
                slots[ref] = Slot(str(ref), name, kind.group, kind.id, kind)
    for key, own in (character.learned | character.granted | character.ratings).items():
        rule = game.all_ratings.get(own.kind) or game.ratings[own.group]
        slots[key] = Slot(key, own.name, own.group, own.kind, rule)
    return slots
