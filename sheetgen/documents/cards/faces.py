"""What is on a card, whether it is an NPC's or a thing's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid, hit_bands
from sheetgen.describe.wording import Entry
from sheetgen.documents import prose
from sheetgen.documents.cards.pictures import Picture, picture_of
from sheetgen.documents.cards.things import Thing
from sheetgen.documents.rows import in_rows
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.load.cards import Card
from sheetgen.problems import Report
from sheetgen.render.context import Context

Subject = Stats | Card | Thing
_BRIEF = 120  # letters
_FEW = 8  # ratings in a group, for each to be a tile


class Figure(NamedTuple):
    """A number with its label."""

    name: str
    text: str
    note: str = ""
    style: str = ""


class Face(NamedTuple):
    name: str
    kind: str = "npc"  # or thing
    members: int = 1  # of a mob
    kicker: str = ""  # above the name
    description: str = ""
    story: str = ""  # a description that is too long for the heading
    picture: Picture | None = None
    pools: Sequence[Sequence[Figure | None]] = ()  # in rows, as are tiles
    tiles: Sequence[Sequence[Figure | None]] = ()
    ratings: Sequence[Figure] = ()
    grids: Sequence[Grid] = ()
    traits: Sequence[Figure] = ()
    entries: Sequence[Entry] = ()
    notes: Markup = Markup()

    @property
    def running_head(self) -> str:
        return wording.shortened(self.name, 24)

    @property
    def initial(self) -> str:
        return next(filter(str.isalnum, self.name), "").upper()


def about(context: Context, subjects: Sequence[Subject]) -> Context:
    """For subjects of one game, or of none."""
    people = [_person(subject) for subject in subjects]
    if game := subjects[0].game:
        return context.about(game, people)
    roots = tuple(dict.fromkeys(person.root for person in people))
    phrases = tuple(phrase for person in people for phrase in person.phrases)
    return replace(context, game=None, roots=roots, phrases=phrases)


def face_of(context: Context, subject: Subject, report: Report) -> Face:
    person = _person(subject)
    is_brief = len(person.description) + 30 * person.description.count("\n") <= _BRIEF
    face = Face(
        name=person.name,
        description=person.description if is_brief else "",
        story="" if is_brief else person.description,
        picture=picture_of(context, person),
        notes=prose.as_html(prose.notes_of(context, person, report)),
    )
    if isinstance(subject, Card):
        return _with_values(face, subject.type, subject.values)
    return _of_npc(face, subject) if isinstance(subject, Stats) else _of_thing(face, subject)


def back_of(face: Face, title: str) -> Face:
    """For the players to see. Things of one type have one back, so that they can be dealt."""
    if face.kind == "thing":
        return Face(name=face.kicker or title, kind="thing")
    return Face(name=face.name, description=face.description or face.story, picture=face.picture)


def _person(subject: Subject) -> Character:
    if isinstance(subject, Stats):
        return subject.character
    if isinstance(subject, Thing):
        item, owner = subject.item, subject.owner.character
        return Character(name=item.name, place=item.place, root=owner.root, phrases=owner.phrases)
    return Character(
        name=subject.name,
        place=subject.place,
        notes=subject.text,
        portrait=subject.picture,
        root=subject.root,
        phrases=subject.phrases,
    )


def _of_thing(face: Face, thing: Thing) -> Face:
    item, stats, rule = thing.item, thing.owner, thing.game.hit_locations
    owner = stats.character.name
    face = face._replace(description=_("Carried by {name}", name=owner) if owner else "")
    if not (field := thing.game.fields.get(thing.field)):
        return _with_values(face, _("Gear"), ())
    values = []
    for key, column in field.columns.items():
        if said := wording.cell_text(stats, cell := item.cells.get(key), column):
            target = wording.target_of(stats, cell) if owner else ""
            values.append((said, target) if target else (column.name, said))
    if rule and rule.armor == field.id:
        face = face._replace(grids=[hit_bands(rule, item)])
    return _with_values(face, field.singular or field.name, values)


def _with_values(face: Face, kind: str, values: Sequence[tuple[str, str]]) -> Face:
    """Short numbers are tiles, and the rest are lines."""
    short = [pair for pair in values if re.fullmatch(r"(?=.*\d).{1,8}", pair[1])]
    short = [pair for pair in short if len(pair[0]) <= 12]
    return face._replace(
        kind="thing",
        kicker=kind,
        tiles=in_rows([Figure(*pair) for pair in short], 3),
        entries=[Entry(f"{name}:", text) for name, text in values if (name, text) not in short],
    )


def pools_of(stats: Stats) -> list[Figure]:
    lines = ((stats.lines.get(key), number) for key, number in stats.game.pool_numbers.items())
    return [
        Figure(line.name, signed(line.value), style=f"pool-{number}")
        for line, number in lines
        if line and line.value is not None
    ]


def _of_npc(face: Face, stats: Stats) -> Face:
    game, npc = stats.game, stats.character
    given = {key: line for key, line in stats.lines.items() if line.value is not None}
    tiles, ratings, entries = [], [], []
    if npc.base is not None:
        ratings.append(Figure(_("Base rating"), signed(npc.base)))
    for key, line in given.items():
        value = signed(line.value)
        if key in game.derived and key not in game.pools:
            ratings.append(Figure(line.name, value, line.note))
        elif key in npc.ratings and line.note:
            entries.append(Entry(f"{line.name} {value}", line.note))
        elif key not in npc.ratings or key in game.pools:
            continue
        elif line.rating and len(game.ratings[line.rating.group].list) <= _FEW:
            tiles.append(Figure(line.rating.short or line.name, value))
        else:
            ratings.append(Figure(line.name, value))
    traits, kinds = [], []
    for field in game.fields_of(npc=True):
        said = wording.cell_text(stats, npc.cells.get(field.id), field)
        if said and field.kind == "choice":
            meaning = field.options[str(npc.cells[field.id])].about
            kinds.append(said if meaning and len(said) > 2 else f"{field.name} {said}")
            entries += [Entry(f"{field.name} {said}:", meaning)] if meaning else []
        elif said and (field.effect or field.arrow != "none"):
            traits.append(Figure(field.name, said, field.effect, field.arrow))
        elif said:
            entries.append(Entry(field.name, said))
        entries += [wording.thing_in_a_line(stats, t, field) for t in npc.things.get(field.id, ())]
    entries += [wording.picked_in_a_line(stats, picked) for picked in npc.picked]
    others = [Entry(_("Gear"), ", ".join(npc.gear)), Entry(_("Player"), npc.player)]
    return face._replace(
        members=npc.count,
        kicker=" · ".join(kinds),
        pools=in_rows(pools_of(stats), 3) or [[]] * (npc.count > 1),
        tiles=in_rows(tiles, 4),
        ratings=ratings,
        grids=wording.hit_grids(stats),
        traits=traits,
        entries=entries + [entry for entry in others if entry.text],
    )
