"""An encounter on one page: every foe and character in order, with all that the fight needs."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid
from sheetgen.describe.rows import LocationRow, LocationTable, ThingRow, location_tables
from sheetgen.describe.wording import NamedText
from sheetgen.documents.cards.faces import even_rows
from sheetgen.documents.cards.facts import Figure
from sheetgen.documents.cards.marks import Marks, marks_for
from sheetgen.documents.cards.passages import SecretPassage, secret_passages
from sheetgen.documents.cards.subjects import members_apart
from sheetgen.documents.screen.fighters import (
    Fighter,
    fighter_of,
    in_order_of_initiative,
    initiative_heading,
    wound_pools,
)
from sheetgen.documents.screen.panels import PanelSetter
from sheetgen.game.game import Game
from sheetgen.language import _
from sheetgen.render.pages import Page

# An encounter lies on the table, so its type may be smaller than the screen's.
_LARGEST_TYPE, _SMALLEST_TYPE = 12, 8
_ROW_HEIGHT = 1.85  # ems, of a line of text with its share of the padding
_LETTERS_IN_A_ROW = 80  # of a foe's abilities
_HEADING_ROWS = 4  # what the headings and the frame come to
_MARKS_ACROSS, _MOST_MARK_ROWS = 15, 4
_LONGEST_REMARKS = 500  # letters of secrets, in a foe's line
_BRIEF = 25  # letters of an ability, which are worth saying again rather than pointing up
_MOST_BODIES = 8  # side by side in one table of hit locations


class Encounter(NamedTuple):
    """The NPCs of one file, who are of one game."""

    title: str
    foes: list[Stats]

    @property
    def game(self) -> Game:
        return self.foes[0].game

    @property
    def subjects(self) -> list[Stats]:
        """The foes, by the name under which a job's time limit counts them."""
        return self.foes


class WoundLine(NamedTuple):
    """Room for one member's wounds in one pool: marks if they fit, or else a line to write on."""

    full: str
    least: int
    marks: Marks | None


class EncounterLine(NamedTuple):
    """A fighter, with what only an encounter prints."""

    fighter: Fighter
    attacks: list[tuple[ThingRow, str]]  # each with what is said after its name
    abilities: list[NamedText]
    secrets: list[SecretPassage]
    wounds: list[list[WoundLine]]  # for each of the pools that take wounds, and each member


class LongNotes(NamedTuple):
    """A foe's secrets that would swamp its line, and so follow the table."""

    name: str
    secrets: list[SecretPassage]


class BodyTable(NamedTuple):
    """The hit locations of some foes who are built alike, with a column for each."""

    plan: LocationTable  # the first one's, for the headings and the names of the rows
    names: list[str]
    columns: list[Sequence[LocationRow]]

    @property
    def goes_as_far_below_zero(self) -> bool:
        """Whether every location can fall to minus its full value, which one note can then say."""
        rows = [row for column in self.columns for row in column if row.full]
        return bool(rows) and all(row.full == -row.least for row in rows)


def encounter_pages(
    setter: PanelSetter, encounter: Encounter, party: Sequence[Stats]
) -> list[Page]:
    """Lay out an encounter, on one page unless it is too large for that in the smallest type."""
    game = encounter.game
    mob_of = {member: foe for foe in encounter.foes for member in members_apart(foe)}
    lines, long_notes = _lines(setter, mob_of, party)
    bodies = _body_tables(list(mob_of))
    wounds = (wound for line in lines for members in line.wounds for wound in members)
    order, defences = initiative_heading(game), map(game.label, game.fight.defence)
    size = _first_type(lines, bodies, setter.room)
    return setter.lay_out(
        "encounter",
        size,
        _SMALLEST_TYPE,
        lines=lines,
        order=order,
        order_width=setter.width_under(order),
        actions_width=setter.width_under(_("Actions")),
        defences=[(name, setter.width_under(name)) for name in defences],
        pools=[(game.pools[k].name, f"pool-{game.pool_numbers[k]}") for k in wound_pools(game)],
        bodies=bodies,
        bands=_hit_bands(encounter.foes),
        long_notes=long_notes,
        marks_across=max((wound.marks.columns for wound in wounds if wound.marks), default=0),
        has_room=size == _LARGEST_TYPE,
        table_width=setter.width,
    )


def _lines(
    setter: PanelSetter, mob_of: dict[Stats, Stats], party: Sequence[Stats]
) -> tuple[list[EncounterLine], list[LongNotes]]:
    """Return everyone's line in order, and the notes that are too long to go in one.

    `mob_of` has each foe, with the entry that it is a member of. To save room, a weapon's details,
    an ability's text and a mob's notes are each said only where they first come. A character's
    player has those on the sheet.
    """
    said: set[object] = set()

    def is_first(thing: object) -> bool:
        is_new = thing not in said
        said.add(thing)
        return is_new

    lines, long_notes = [], []
    for stats in in_order_of_initiative([*mob_of, *party]):
        fighter, character, mob = fighter_of(stats), stats.character, mob_of.get(stats)
        attacks = [
            (one, one.line_after_roll if mob and is_first((one.name, one.details)) else one.harm)
            for one in fighter.attacks
        ]
        abilities, secrets = [], []
        if mob and is_first(mob):
            abilities = [
                one if len(one.text) < _BRIEF or is_first(one) else one._replace(text="↑")
                for one in fighter.abilities
            ]
            secrets = secret_passages(
                setter.context, character.secrets, character.root, setter.report
            )
            if sum(len(passage.html) for passage in secrets) > _LONGEST_REMARKS:
                long_notes.append(LongNotes(mob.character.name, secrets))
                secrets = []
        lines.append(EncounterLine(fighter, attacks, abilities, secrets, _wounds(fighter)))
    return lines, long_notes


def _first_type(lines: list[EncounterLine], bodies: list[BodyTable], room: float) -> float:
    """Guess the largest type that fits, from the number of rows. It is made smaller if it must."""
    rows = _HEADING_ROWS + max((len(body.plan.rows) for body in bodies), default=0)
    for line in lines:
        letters = sum(len(name) + len(text) for name, text in line.abilities)
        remarks = len(line.secrets) + letters // _LETTERS_IN_A_ROW
        rows += max([1 + remarks, *map(len, line.wounds)])
    return min(max(round(room / (rows * _ROW_HEIGHT), 1), _SMALLEST_TYPE), _LARGEST_TYPE)


def _wounds(fighter: Fighter) -> list[list[WoundLine]]:
    """Return the lines for each pool that takes wounds. Only a lone pool has room for marks."""
    pools = wound_pools(fighter.stats.game)
    return [
        _wound_lines(fighter.stats, fighter.pools.get(key), may_have_marks=len(pools) == 1)
        for key in pools
    ]


def _wound_lines(stats: Stats, pool: Figure | None, *, may_have_marks: bool) -> list[WoundLine]:
    """Return a line for each member of a mob. Players mark their own wounds, on their sheets."""
    if not pool:
        return []
    lines = []
    for member in range(stats.character.count):
        marks = None
        if may_have_marks and stats.character.is_npc:
            marks = marks_for(pool, member, across=_MARKS_ACROSS, most_rows=_MOST_MARK_ROWS)
        if pool.each:
            lines.append(WoundLine(pool.each[member], pool.each_least[member], marks))
        else:
            lines.append(WoundLine(pool.text, pool.least, marks))
    return lines


def _body_tables(foes: list[Stats]) -> list[BodyTable]:
    """Gather the foes' hit locations, with one table for all who have the same ones."""
    alike: dict[object, list[tuple[str, LocationTable]]] = {}
    for foe in foes:
        name, count = foe.character.name, foe.character.count
        for number, member in enumerate(foe.members or [foe] * count, 1):
            for table in location_tables(member):
                plan = (table.title, table.number_heads, *((r.name, r.words) for r in table.rows))
                alike.setdefault(plan, []).append(
                    (f"{name} {number}" if count > 1 else name, table)
                )
    return [
        BodyTable(
            some[0][1], [name for name, _table in some], [table.rows for _name, table in some]
        )
        for bodies in alike.values()
        for some in even_rows(bodies, _MOST_BODIES)
    ]


def _hit_bands(foes: list[Stats]) -> list[Grid]:
    """Return the bands for aiming at each foe, under its name, in a game that has them."""
    return [
        grid._replace(title=foe.character.name) for foe in foes for grid in wording.hit_grids(foe)
    ]
