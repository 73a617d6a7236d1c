"""What a fight needs to know of each NPC and character, and the order in which they act."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.rows import BLANK, ThingRow, location_fields, thing_rows
from sheetgen.describe.summary import dice_text
from sheetgen.describe.wording import NamedText
from sheetgen.documents.cards.facts import (
    DERIVED,
    Figure,
    actions_of,
    as_entry,
    attacks_of,
    facts_of,
    gear_of,
    initiative_of,
    pools_of,
    rated,
)
from sheetgen.formulas.words import signed
from sheetgen.game.game import Game
from sheetgen.language import _

_MOST_RATINGS = 5  # of a character who has no weapon
_MOST_WOUND_POOLS = 3  # a game with more that doesn't say which take wounds gets its first


class Fighter(NamedTuple):
    """One line of an encounter: a character, an NPC, or a mob whose members are alike."""

    stats: Stats
    initiative: str
    actions: int
    attacks: list[ThingRow]
    ratings: list[Figure]  # what it rolls, if no attack says
    defences: list[str]  # one for each of the game's
    traits: Sequence[Figure]
    armour: str
    pools: dict[str, Figure]  # by id
    abilities: list[NamedText]  # whatever else an NPC's card says of it in words


def in_order_of_initiative(everyone: Sequence[Stats]) -> list[Stats]:
    """Put the highest initiative first. Ties, and those who have none, keep their order."""

    def lateness(stats: Stats) -> tuple[bool, int]:
        line = stats.lines.get(stats.game.fight.initiative or "")
        value = line.value if line else None
        return (False, -value) if isinstance(value, int) else (True, 0)

    return sorted(everyone, key=lateness)


def initiative_heading(game: Game) -> str:
    """Say what settles the order of a round: "Initiative + 1d10", or "DEX"."""
    parts = [game.label(game.fight.initiative)] if game.fight.initiative else []
    if game.fight.initiative_roll:
        parts.append(dice_text(game.fight.initiative_roll))
    return " +\u00a0".join(parts) or _("Order")


def wound_pools(game: Game) -> list[str]:
    """Return the ids of the pools that blows take from."""
    if game.fight.wounds:
        return [key for key in game.fight.wounds if key in game.pools]
    if location_fields(game, npc=True):
        return []
    pools = list(game.pools)
    return pools if len(pools) <= _MOST_WOUND_POOLS else pools[:1]


def fighter_of(stats: Stats) -> Fighter:
    """Gather what a fight needs of a character or an NPC."""
    facts, attacks = facts_of(stats), attacks_of(stats)
    armour, armour_entries = _armour(stats)
    ratings = []
    if stats.character.is_npc and not any(attack.roll for attack in attacks):
        ratings = [figure for figure in (*facts.tiles, *facts.ratings) if figure.style != DERIVED]
    elif not attacks:
        ratings = list(facts.tiles) or _best(facts.ratings)
    left_out = {*map(as_entry, attacks), *armour_entries, gear_of(stats)}
    defence = stats.game.fight.defence
    in_own_columns = {stats.game.fight.initiative, *defence}
    return Fighter(
        stats=stats,
        initiative=initiative_of(stats),
        actions=actions_of(stats),
        attacks=attacks,
        ratings=[figure for figure in ratings if figure.id not in in_own_columns],
        defences=[_defence(stats, key) for key in defence],
        traits=facts.traits,
        armour=armour,
        pools={pool.id: pool for pool in pools_of(stats)},
        abilities=[entry for entry in facts.entries if entry not in left_out],
    )


def _best(ratings: Sequence[Figure]) -> list[Figure]:
    """Return the few highest of a character's ratings, in their own order."""
    rolled = [figure for figure in ratings if figure.style != DERIVED and figure.text.isdecimal()]
    highest = sorted(rolled, key=lambda figure: -int(figure.text))[:_MOST_RATINGS]
    return [figure for figure in rolled if figure in highest]


def _defence(stats: Stats, rating: str) -> str:
    """Return the number to roll against for a defence: the best, where it has specialities."""
    lines = [
        line
        for line in stats.lines.values()
        if line.id == rating or (line.rating and line.rating.id == rating)
    ]
    targets = [line.target for line in lines if isinstance(line.target, int)]
    if targets:
        return signed(max(targets))
    return BLANK if any(line.is_blank for line in lines) else ""


def _armour(stats: Stats) -> tuple[str, list[NamedText]]:
    """Return a character's armour in a few words, and the card's entries that those replace."""
    game = stats.game
    key = game.fight.armor or (game.hit_locations.armor if game.hit_locations else "armor")
    if key in stats.character.unread:
        return BLANK, []
    if key in stats.lines:
        return rated(stats.lines[key]), []
    if key not in game.fields:
        return "", []
    field = game.fields[key]
    if said := wording.cell_text(stats, stats.character.cells.get(key), field):
        return said, [NamedText(field.name, said)]
    worn = [row for row in thing_rows(stats, field) if not row.is_stowed]
    return ", ".join(map(_name_and_points, worn)), [as_entry(row) for row in worn]


def _name_and_points(armour: ThingRow) -> str:
    """Return "Mail 6": a piece of armour with its number, if it has just one and no more."""
    numbers = [cell for cell in armour.cells if cell.column.kind.numeric and cell.text]
    if len(numbers) == 1 and not numbers[0].column.signed:
        return f"{armour.name}\u00a0{numbers[0].text}"
    return armour.name
