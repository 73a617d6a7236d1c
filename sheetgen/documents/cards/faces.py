"""One side of a card, whether it is an NPC's or a thing's: its heading, picture and facts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.grids import Grid
from sheetgen.documents import prose
from sheetgen.documents.cards.facts import Facts, Figure, facts_of, facts_of_thing, labelled
from sheetgen.documents.cards.pictures import Picture, picture_of
from sheetgen.documents.cards.things import Thing
from sheetgen.documents.rows import in_rows
from sheetgen.language import _
from sheetgen.load.entries.cards import Card
from sheetgen.load.sizes import size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context

Subject = Stats | Card | Thing
_LETTERS = 37  # as on a poker card. A larger card has larger type
_BRIEF = 120  # letters, of a description that stands under the name
_ARTICLE = re.compile(r"^\W*((the|an?|der|die|das|l[aeo]s?|el|il|os?) +|l['’])(?=\w)", re.I)


class Face(NamedTuple):
    name: str
    kind: str = "npc"  # or thing
    members: int = 1  # of a mob
    description: str = ""
    story: str = ""  # a description that is too long for the heading
    picture: Picture | None = None
    facts: Facts = Facts()
    notes: Markup = Markup()
    letters: int = _LETTERS  # of dice, that a row of tiles has room for

    @property
    def kicker(self) -> str:
        return " · ".join(self.facts.kinds)

    @property
    def running_head(self) -> str:
        return wording.shortened(self.name, 24)

    @property
    def initial(self) -> str:
        return next(filter(str.isalnum, _ARTICLE.sub("", self.name)), "").upper()

    @property
    def has_panel(self) -> bool:
        return bool(
            any(self.facts._replace(kinds=())) or self.story or self.notes or self.members > 1
        )

    @property
    def pool_rows(self) -> list[list[Figure | None]]:
        """A mob with no pools still has a line for each member."""
        return in_rows(self.facts.pools, 3) or [[]] * (self.members > 1 and not self.locations)

    @property
    def locations(self) -> list[Grid]:
        """With a copy of the last column for each member of a mob, a few to a table."""
        if self.members == 1:
            return list(self.facts.locations)
        return [
            grid._replace(
                head=[
                    _("{value} of each", value=grid.head[-1]),
                    *grid.head[1:-1],
                    *(f"#{n}" for n in some if n),
                ],
                rows=[[*row[:-1], *(row[-1] for n in some if n)] for row in grid.rows],
            )
            for grid in self.facts.locations
            for some in in_rows(range(1, self.members + 1), 4)
        ]

    @property
    def rating_lines(self) -> list[list[Figure]]:
        """Those that are rolled, and then those that are derived."""
        return [list(some) for _style, some in groupby(self.facts.ratings, lambda one: one.style)]

    @property
    def tile_rows(self) -> list[list[Figure | None]]:
        tiles = self.facts.tiles
        widest = max((max(len(t.name), 2 * len(t.text)) for t in tiles), default=1)
        dice = max((len(tile.note.replace(" ", "")) for tile in tiles), default=0)
        most = 7 if widest <= 4 else 4 if widest <= 7 else 3
        return in_rows(tiles, max(2, min(most, self.letters // max(dice, 1))))


def apart(subject: Subject) -> list[Subject]:
    """A rolled mob has a card for each member, unless they differ in their pools alone."""
    if not isinstance(subject, Stats):
        return [subject]
    keys = subject.lines.keys() - subject.game.pools.keys()
    if all(m.lines[k].value == subject.lines[k].value for m in subject.members for k in keys):
        return [subject]
    name = subject.character.name
    return [
        replace(member, character=replace(member.character, name=f"{name} {number}"))
        for number, member in enumerate(subject.members, 1)
    ]


def about(context: Context, subjects: Sequence[Subject]) -> Context:
    """In the dress of the first one's game, if it has any."""
    people = [_person(subject) for subject in subjects]
    if game := subjects[0].game:
        return context.about(game, people)
    roots = tuple(dict.fromkeys(person.root for person in people))
    phrases = tuple(phrase for person in people for phrase in person.phrases)
    return replace(context, game=None, roots=roots, phrases=phrases)


def face_of(context: Context, subject: Subject, report: Report) -> Face:
    person = _person(subject)
    is_brief = len(person.description) + 30 * person.description.count("\n") <= _BRIEF
    if isinstance(subject, Stats):
        facts = facts_of(subject)
    elif isinstance(subject, Card):
        facts = labelled(subject.type, subject.values)
    else:
        facts = facts_of_thing(subject)
    return Face(
        name=person.name,
        kind="npc" if isinstance(subject, Stats) else "thing",
        members=person.count,
        description=person.description if is_brief else "",
        story="" if is_brief else person.description,
        picture=picture_of(context, person),
        facts=facts,
        notes=prose.as_html(prose.notes_of(context, person, report)),
        letters=min(_LETTERS, int((size_of(context.settings.size).width - 9) / 1.45)),
    )


def back_of(face: Face, title: str) -> Face:
    """For the players to see. Things of one type have one back, so that they can be dealt."""
    if face.kind == "thing":
        return Face(name=face.kicker[:1].upper() + face.kicker[1:] or title, kind="thing")
    return Face(name=face.name, description=face.description or face.story, picture=face.picture)


def _person(subject: Subject) -> Character:
    """A thing has a name, words and a picture just as a character has."""
    if isinstance(subject, Stats):
        return subject.character
    if isinstance(subject, Thing):
        item, owner = subject.item, subject.owner.character
        return Character(
            name=item.name,
            place=item.place,
            description=_("Carried by {name}", name=owner.name) if owner.name else "",
            root=owner.root,
            phrases=owner.phrases,
        )
    return Character(
        name=subject.name,
        place=subject.place,
        notes=subject.text,
        portrait=subject.picture,
        root=subject.root,
        phrases=subject.phrases,
    )
