"""What a card can be of: an NPC, a `[[card]]`, or a thing from a catalogue or a character."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.character import Character, Choice
from sheetgen.character.stats import Stats, work_out
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.load.entries.cards import Card
from sheetgen.names import quoted
from sheetgen.problems import Place, Report, Secret
from sheetgen.render.context import Context


class OwnedThing(NamedTuple):
    """A weapon, a spell or a piece of gear, whose card nobody has to write."""

    item: Item
    list_id: str  # of its field or pick; or "" for a line of gear
    owner: Stats  # who has no name, in a catalogue

    @property
    def game(self) -> Game:
        return self.owner.game

    @property
    def secrets(self) -> tuple[Secret, ...]:
        """What the game says of it to the game master alone, and what its owner's file does."""
        of_owner = (one for one in self.owner.character.secrets if one.label == self.item.name)
        return tuple(dict.fromkeys([*self.item.secrets, *of_owner]))


Subject = Stats | Card | OwnedThing


def catalogue_things(game: Game) -> list[OwnedThing]:
    """Return a game's catalogue, but for what its creatures' own cards say: their abilities."""
    of_creatures = {key for key, field in game.fields.items() if field.used_by == "npcs"}
    nobody = work_out(game, Character(name="", place=game.place, root=game.folder))
    return [
        OwnedThing(item, list_id, nobody)
        for list_id, items in game.catalogue.items()
        if not (game.bestiary and list_id in of_creatures)
        for item in items.values()
    ]


def carried_things(stats: Stats) -> list[OwnedThing]:
    """Return a character's things, gear, and picks from a catalogue such as spells."""
    game, character = stats.game, stats.character
    things = [
        OwnedThing(item, list_id, stats)
        for list_id, items in character.things.items()
        if list_id not in game.fixed_rows
        for item in items
    ]
    spells = [
        OwnedThing(_as_item(picked), picked.pick, stats)
        for picked in character.all_picked
        if picked.pick in game.catalogue and picked.benefit
    ]
    gear = [
        OwnedThing(Item(name=name, place=character.place), "", stats) for name in character.gear
    ]
    return things + spells + gear


def _as_item(picked: Choice) -> Item:
    """Return a pick as a catalogue would hold it."""
    cells = {**picked.cells, "benefit": picked.benefit}
    return Item(name=picked.name, place=picked.place, cells=cells, adds=picked.adds)


def without_secrets(npc: Stats, report: Report) -> Stats:
    """Return an NPC as players may see it, and count its secrets as left out."""
    report.withhold(npc.character.secrets)
    members = tuple(without_secrets(member, report) for member in npc.members)
    return replace(npc, character=replace(npc.character, secrets=()), members=members)


def copies_of(subject: Subject) -> int:
    return subject.copies if isinstance(subject, Card) else 1


def members_apart(mob: Stats) -> list[Stats]:
    """Split a mob that is rolled into its members, unless they differ in their pools alone."""
    other_values = mob.lines.keys() - mob.game.pools.keys()
    are_alike = all(
        member.lines[key].value == mob.lines[key].value
        for member in mob.members
        for key in other_values
    )
    if are_alike:
        return [mob]
    return [
        replace(member, character=replace(member.character, name=f"{mob.character.name} {number}"))
        for number, member in enumerate(mob.members, 1)
    ]


def one_to_a_card(subject: Subject) -> Sequence[Subject]:
    """Return the subjects that each need a card of their own. Most are only themselves."""
    return members_apart(subject) if isinstance(subject, Stats) else [subject]


def source_of(subject: Subject) -> Character | Card:
    """Return the entry in a user's file that a subject comes from."""
    if isinstance(subject, Stats):
        return subject.character
    return subject.owner.character if isinstance(subject, OwnedThing) else subject


def colour_of(subject: Subject) -> str:
    return subject.colour if isinstance(subject, Card) else ""


def dressed_for(context: Context, subjects: Sequence[Subject]) -> Context:
    """Narrow a context to some subjects, in the game's theme and the colour of the first."""
    game, sources = subjects[0].game, [source_of(subject) for subject in subjects]
    roots = [source.root for source in sources]
    phrases = [phrase for source in sources for phrase in source.phrases]
    if game:
        roots.insert(0, game.folder)
        phrases += game.phrases
    return replace(
        context,
        game=game,
        colour=colour_of(subjects[0]),
        roots=tuple(dict.fromkeys(roots)),
        phrases=tuple(phrases),
    )


def warn_of_printed_columns(subjects: Sequence[Subject], report: Report) -> None:
    """Name a spreadsheet's own columns that go on cards, in case one isn't meant for players."""
    by_file: dict[str, dict[str, Place]] = {}
    for card in (subject for subject in subjects if isinstance(subject, Card)):
        for heading, place in card.columns:
            by_file.setdefault(place.file, {}).setdefault(heading, place)
    for columns in by_file.values():
        names = ", ".join(map(quoted, columns))
        fix = "To keep a column from them, put GM in its heading."
        report.warn(next(iter(columns.values())), f"Players will see {names} on these cards. {fix}")
