"""Makes a deck of NPCs, from careers, from `[[random.npcs]]` and from the bestiary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from sheetgen.character.pregens.draft import Keys
from sheetgen.character.pregens.foes import DetailDealer, details_for, npc_from, stated_values
from sheetgen.character.pregens.names import full_names
from sheetgen.game.game import Game
from sheetgen.game.suggestions import Concept, Details
from sheetgen.load.new.finishing import keys_by_id, read_at
from sheetgen.load.new.starters import drafts
from sheetgen.names import to_id
from sheetgen.problems import Place

# What to make an NPC from: the name of one of the bestiary, or the options that it must take.
Role = str | Keys


def new_npcs(game: Game, random: Random, count: int, roles: Sequence[Role] = ()) -> list[Keys]:
    """List so many NPCs, with the roles taking turns. No two have the same name."""
    dealers = {details: DetailDealer(game, details, random) for details in game.random.details}
    names = full_names(game, random)
    makers = [
        _creatures(game, role, dealers, names)
        if isinstance(role, str)
        else _people(game, role, dealers, random)
        for role in roles or [{}]
    ]
    npcs = [next(maker) for maker in islice(cycle(makers), count)]
    _number_namesakes(game, npcs)
    return npcs


def _number_namesakes(game: Game, npcs: list[Keys]) -> None:
    """Number the NPCs that share a name, and any that has a creature's and so is like itself."""
    times, numbered = Counter(npc["name"] for npc in npcs), Counter[str]()
    for npc in npcs:
        name = npc["name"]
        if times[name] > 1 or name in game.bestiary:
            numbered[name] += 1
            npc["name"] = f"{name} {numbered[name]}"


def _creatures(
    game: Game, kind: str, dealers: dict[Details, DetailDealer], names: Iterator[str]
) -> Iterator[Keys]:
    """Yield NPCs that are like one of the bestiary. Only people get names of their own."""
    details = details_for(game, kind)
    inherited = {to_id(key): value for key, value in game.bestiary[kind].plain().items()}
    while True:
        npc = {"name": kind, "like": kind}
        if not details:
            yield npc
            continue
        own_name = next(dealers[details].names, "") or ("" if details.of else next(names))
        npc["name"] = f"{own_name} ({kind})" if own_name else kind
        yield _checked(game, dealers[details].dress(npc, inherited), details.place)


def _people(
    game: Game, options: Keys, dealers: dict[Details, DetailDealer], random: Random
) -> Iterator[Keys]:
    """Yield NPCs that are built as characters are, and then cut down."""
    written = game.random.npcs
    # No character may state a value outright, so those are kept back until it has been built.
    stated: dict[Concept, Keys] = {}
    for concept in written or game.random.concepts or [Concept(place=game.place)]:
        values = stated_values(game, concept)
        rest = {key: value for key, value in concept.has.items() if to_id(key) not in values}
        stated[replace(concept, has=rest)] = values
    details = details_for(game)
    for draft in drafts(game, random, keys_by_id(game, options), list(stated)):
        npc = {"name": draft.keys["name"], "description": draft.concept.description} | options
        npc |= npc_from(draft, stated[draft.concept], as_written=bool(written))
        if details and game.packages and not written:  # its career says what it is
            npc["description"] = ""
        if details and not written:
            npc = dealers[details].make_room(npc)
        if details:
            npc = dealers[details].dress(npc, {})
        yield _checked(game, npc, draft.concept.place)


def _checked(game: Game, npc: Keys, source: Place) -> Keys:
    """Return an NPC, or raise a Failure at its source in [random] if its keys can't be read."""
    _character, report = read_at(game, npc, source, npc=True)
    report.stop_on_errors()
    return npc
