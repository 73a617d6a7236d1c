"""Tries a game's `[random]`, for `check`."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from sheetgen.character.pregens.draft import Keys, as_list
from sheetgen.character.pregens.ratings import ratings_named
from sheetgen.game.game import Game
from sheetgen.game.suggestions import Concept
from sheetgen.load.new.finishing import read_at
from sheetgen.load.new.npcs import new_npcs
from sheetgen.load.new.starters import ready_made
from sheetgen.names import to_id
from sheetgen.problems import Report


def suggestion_problems(game: Game) -> Report:
    """Read every concept and all the kit, and build a character or an NPC from each concept.

    The problems are only warnings, since a player may yet manage what chance did not.
    """
    report, suggested = Report(), game.random
    for concept in suggested.concepts:
        for keys in _variants(game, concept):
            report += read_at(game, keys, concept.place)[1]
    for details in suggested.details:
        for key, items in details.kit.items():
            for item in items:
                report += read_at(game, {"name": "-", key: item}, details.place, npc=True)[1]
    if not report:
        with report.catching():
            list(islice(ready_made(game, Random(0)), len(suggested.concepts) or 1))
            if suggested.npcs:
                new_npcs(game, Random(0), len(suggested.npcs))
    return Report(problem._replace(severity="warning") for problem in report)


def _variants(game: Game, concept: Concept) -> Iterator[Keys]:
    """Yield a concept as characters' keys, enough times to name each option that it allows."""
    keys = {"name": "-"} | {to_id(key): value for key, value in concept.has.items()}
    for key, group in game.ratings.items():
        keys[key] = dict.fromkeys(ratings_named(concept, group), 0)
    options = {key: as_list(keys[key]) for key in game.packages if keys.get(key)}
    for turn in range(max(map(len, options.values()), default=1)):
        yield keys | {key: names[turn % len(names)] for key, names in options.items()}
