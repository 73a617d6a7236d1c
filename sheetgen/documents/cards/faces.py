"""One side of a card, whether it is an NPC's or a thing's: its heading, picture and facts."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from sheetgen.character.stats import Stats
from sheetgen.describe.rows import LocationTable, ThingRow, location_tables
from sheetgen.documents.cards.facts import (
    DERIVED,
    Facts,
    Figure,
    actions_of,
    as_entry,
    attacks_of,
    facts_of,
    in_a_line,
    initiative_of,
)
from sheetgen.documents.cards.passages import (
    SecretPassage,
    markdown_html,
    secret_passages,
    secrets_if_asked,
)
from sheetgen.documents.cards.pictures import ShapedPicture, picture_of
from sheetgen.documents.cards.subjects import OwnedThing, Subject
from sheetgen.documents.cards.thing_facts import facts_of_card, facts_of_thing
from sheetgen.documents.rows import in_rows
from sheetgen.language import _, capitalised
from sheetgen.load.entries.cards import Card
from sheetgen.problems import Report
from sheetgen.render.context import Context

T = TypeVar("T")

# A description stands under the name if it has no more letters than this. A line break counts too.
_BRIEF, _LETTERS_OF_A_BREAK = 120, 30
_MOST_ROLL_TILES = 4
_LONGEST_TILE_NAME = 12
_LONGEST_SHARING_A_ROW = len("18 (90)")
_POOLS_ACROSS = 3
_MEMBERS_ACROSS = 4  # in one table of hit locations
_MOST_TICKS = 5  # beside "Acted"
_SCORES = "scores"  # the style of ratings that gave up their tiles to those that are rolled
_ARTICLE = re.compile(r"^\W*((the|an?|der|die|das|l[aeo]s?|el|il|os?) +|l['’])(?=\w)", re.I)


class CardFace(NamedTuple):
    """All that is printed on one side of a card."""

    name: str
    kind: str = "npc"  # or thing
    members: int = 1  # of a mob
    actions: int = 1  # in a round
    description: str = ""
    story: str = ""  # a description that is too long for the heading
    picture: ShapedPicture | None = None
    attacks: Sequence[ThingRow] = ()  # those that it rolls for, which lead the card
    locations: Sequence[LocationTable] = ()
    facts: Facts = Facts()
    notes: Markup = Markup()
    secrets: Sequence[SecretPassage] = ()

    @property
    def kicker(self) -> str:
        """The line above the name."""
        return " · ".join(self.facts.kinds)

    @property
    def initial(self) -> str:
        """The letter on its emblem: B, for The Bell Below."""
        return next(filter(str.isalnum, _ARTICLE.sub("", self.name)), "").upper()

    @property
    def has_panel(self) -> bool:
        """Whether anything goes under the heading."""
        facts = self.facts._replace(kinds=())
        texts = self.story or self.notes or self.secrets
        return bool(any(facts) or self.attacks or texts or self.members > 1)

    @property
    def pool_rows(self) -> list[list[Figure]]:
        return even_rows(self.facts.pools, _POOLS_ACROSS)

    @property
    def marked_pool(self) -> Figure | None:
        """The pool that may have marks to strike out: its only one."""
        return self.facts.pools[0] if len(self.facts.pools) == 1 else None

    @property
    def needs_member_lines(self) -> bool:
        """Whether it is a mob with nothing to track, whose members still get a line each."""
        return self.members > 1 and not (self.facts.pools or self.locations)

    @property
    def member_groups(self) -> list[list[int]]:
        """The members' numbers, as many together as fit one table of hit locations."""
        return even_rows(range(1, self.members + 1), _MEMBERS_ACROSS)

    @property
    def rating_lines(self) -> list[list[Figure]]:
        """The ratings that run on in lines: a line for each style."""
        return [list(line) for _style, line in groupby(self.facts.ratings, lambda one: one.style)]

    def title(self, *, may_wrap: bool = False) -> str:
        """Return the name, with the size of a mob. That stays by the name unless it `may_wrap`."""
        space = " " if may_wrap else "\u00a0"
        return f"{self.name}{space}×{self.members}" if self.members > 1 else self.name

    def tile_rows(self, across: int) -> list[list[Figure]]:
        """Return the tiles in rows of so many at most. Long dice have a row to themselves."""
        rows = []
        for is_long, tiles in groupby(self.facts.tiles, is_long_tile):
            rows += even_rows(list(tiles), 1 if is_long else across)
        return rows


def is_long_tile(tile: Figure) -> bool:
    return len(tile.text) > _LONGEST_SHARING_A_ROW and not tile.id  # a rating keeps to its row


def even_rows(items: Sequence[T], most: int) -> list[list[T]]:
    """Share items among as few rows as can be, of nearly equal length."""
    return [[item for item in row if item is not None] for row in in_rows(items, most)]


def front_of(context: Context, subject: Subject, report: Report) -> CardFace:
    """Gather the front of a card. Players see a thing's, and only the game master an NPC's."""
    if isinstance(subject, Stats):
        return _npc_front(context, subject, report)
    if isinstance(subject, Card):
        return _card_front(context, subject, report)
    return _thing_front(context, subject, report)


def back_of(front: CardFace, game_name: str) -> CardFace:
    """Return a back, for players to see. Things of one type share one, so they can be dealt."""
    if front.kind == "thing":
        return CardFace(name=capitalised(front.kicker) or game_name, kind="thing")
    description = front.description or front.story
    return CardFace(name=front.name, description=description, picture=front.picture)


def _card_front(context: Context, card: Card, report: Report) -> CardFace:
    """Gather the front of a `[[card]]`."""
    return CardFace(
        name=card.name,
        kind="thing",
        picture=picture_of(context, card),
        facts=facts_of_card(card),
        notes=markdown_html(context, card.text, card.root, report),
        secrets=secrets_if_asked(context, card.secrets, card.root, report),
    )


def _thing_front(context: Context, thing: OwnedThing, report: Report) -> CardFace:
    """Gather the front of a weapon, a spell or a piece of gear, which says whose it is."""
    owner = thing.owner.character
    if not owner.name:
        description = ""
    elif thing.list_id in thing.game.picks:
        description = _("Known to {name}", name=owner.name)
    else:
        description = _("Carried by {name}", name=owner.name)
    unlabelled = [secret._replace(label="") for secret in thing.secrets]  # the label is its name
    return CardFace(
        name=thing.item.name,
        kind="thing",
        description=description,
        facts=facts_of_thing(thing),
        secrets=secrets_if_asked(context, unlabelled, owner.root, report),
    )


def _npc_front(context: Context, stats: Stats, report: Report) -> CardFace:
    """Gather an NPC's front, led by the attacks that it rolls for, and ending with its secrets."""
    npc = stats.character
    length = len(npc.description) + _LETTERS_OF_A_BREAK * npc.description.count("\n")
    is_brief = length <= _BRIEF
    attacks = [attack for attack in attacks_of(stats) if attack.roll]
    facts = _with_rolls_as_tiles(_with_room_for_wounds(facts_of(stats), stats), stats)
    led = set(map(as_entry, attacks))
    return CardFace(
        name=npc.name,
        members=npc.count,
        actions=min(max(actions_of(stats), 1), _MOST_TICKS),
        description=npc.description if is_brief else "",
        story="" if is_brief else npc.description,
        picture=picture_of(context, npc),
        attacks=attacks,
        locations=location_tables(stats),
        facts=facts._replace(entries=[entry for entry in facts.entries if entry not in led]),
        notes=markdown_html(context, npc.notes, npc.root, report),
        secrets=secret_passages(context, npc.secrets, npc.root, report),
    )


def _with_room_for_wounds(facts: Facts, stats: Stats) -> Facts:
    """Keep room to write for the pools that blows take from, if the game says which they are."""
    wounds = stats.game.fight.wounds
    if not wounds or stats.members:
        return facts
    others = [in_a_line(pool) for pool in facts.pools if pool.id not in wounds]
    return facts._replace(
        pools=[pool for pool in facts.pools if pool.id in wounds], ratings=[*facts.ratings, *others]
    )


def _with_rolls_as_tiles(facts: Facts, stats: Stats) -> Facts:
    """Give the large figures to what is rolled in a fight, and put the other scores in a line."""
    rolls = _rolls_in_a_fight(facts, stats) or _few_ratings(facts)
    if not rolls:
        return facts
    tiles = []
    for figure in rolls:
        tile = figure._replace(note=figure.note.strip("()"))
        if figure.id == stats.game.fight.initiative:  # which is compared, and not rolled against
            tile = tile._replace(text=initiative_of(stats))
        tiles.append(tile)
    others = [figure for figure in facts.ratings if figure not in rolls]
    return facts._replace(
        tiles=tiles,
        ratings=[
            *(figure for figure in others if figure.style != DERIVED),
            *(in_a_line(score, _SCORES) for score in facts.tiles if score not in tiles),
            *(figure for figure in others if figure.style == DERIVED),
        ],
    )


def _rolls_in_a_fight(facts: Facts, stats: Stats) -> list[Figure]:
    """Return the game's initiative, defences and shown ratings, unless the tiles have them all."""
    game = stats.game
    figures = {figure.id: figure for figure in (*facts.tiles, *facts.ratings)}
    wanted = dict.fromkeys([game.fight.initiative, *game.fight.defence, *game.npcs.show])
    rolls = [figures[key] for key in wanted if key in figures][:_MOST_ROLL_TILES]
    adds_a_rating = any(one not in facts.tiles and one.style != DERIVED for one in rolls)
    return rolls if adds_a_rating else []


def _few_ratings(facts: Facts) -> list[Figure]:
    """Return an NPC's ratings if it has no tiles, and they are few and short enough to be some."""
    ratings = [figure for figure in facts.ratings if figure.style != DERIVED]
    are_short = all(len(figure.name) <= _LONGEST_TILE_NAME for figure in ratings)
    return ratings if not facts.tiles and are_short and len(ratings) <= _MOST_ROLL_TILES else []
