"""An encounter on one page: every foe and character in order, with all that the fight needs."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid
from sheetgen.describe.rows import LocationRow, LocationTable, location_tables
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
_ROW_HEIGHT = 1.65  # ems, of a line of text with its share of the padding
_HEADING_ROWS = 4  # what the headings and the frame come to
_MARKS_ACROSS, _MOST_MARK_ROWS = 15, 4
_LONGEST_REMARKS = 500  # letters of secrets, in a foe's line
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
    wounds: list[list[WoundLine]]  # for each of the pools that take wounds, and each member
    is_in_full: bool  # not a character, whose player has the rest, nor a mob's later member
    secrets: list[SecretPassage]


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

    `mob_of` has each foe, with the entry that it is a member of. An entry is said in full once.
    """
    pool_ids = wound_pools(setter.game)
    lines, long_notes, said_in_full = [], [], set()
    for stats in in_order_of_initiative([*mob_of, *party]):
        fighter, character = fighter_of(stats), stats.character
        wounds = [
            _wound_lines(stats, fighter.pools.get(key), may_have_marks=len(pool_ids) == 1)
            for key in pool_ids
        ]
        is_in_full = stats in mob_of and mob_of[stats] not in said_in_full
        secrets = []
        if is_in_full:
            said_in_full.add(mob_of[stats])
            secrets = secret_passages(
                setter.context, character.secrets, character.root, setter.report
            )
        if sum(len(passage.html) for passage in secrets) > _LONGEST_REMARKS:
            long_notes.append(LongNotes(mob_of[stats].character.name, secrets))
            secrets = []
        lines.append(EncounterLine(fighter, wounds, is_in_full, secrets))
    return lines, long_notes


def _first_type(lines: list[EncounterLine], bodies: list[BodyTable], room: float) -> float:
    """Guess the largest type that fits, from the number of rows. It is made smaller if it must."""
    rows = _HEADING_ROWS + max((len(body.plan.rows) for body in bodies), default=0)
    for line in lines:
        remarks = len(line.secrets) + len(line.fighter.abilities) if line.is_in_full else 0
        rows += max([1 + remarks, *map(len, line.wounds)])
    return min(max(round(room / (rows * _ROW_HEIGHT), 1), _SMALLEST_TYPE), _LARGEST_TYPE)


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
