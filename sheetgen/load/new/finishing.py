"""Completes an unfinished character, keeping all that its player has chosen."""

from collections.abc import Collection, Sequence
from random import Random

from sheetgen.character.character import Character
from sheetgen.character.pregens.building import build
from sheetgen.character.pregens.draft import Draft, DraftRating, Keys, as_list
from sheetgen.character.pregens.names import full_names
from sheetgen.character.pregens.packages import option_named, options_taken, with_holding_options
from sheetgen.formats.nodes import node_of
from sheetgen.game.game import Game
from sheetgen.game.packages import Option
from sheetgen.game.suggestions import Concept
from sheetgen.load.character.keys import key_ids
from sheetgen.load.character.reader import CharacterReader
from sheetgen.load.secrets import take_secrets
from sheetgen.names import match_key, to_id
from sheetgen.problems import Failure, Place, Problem, Report

_EMPTY: tuple[object, ...] = ("", None, [], {})  # a key that holds one of these is not yet chosen
_NOT_FOR_THE_RULES = ("portrait",)  # a builder's page may have no file for it


def finish(game: Game, keys: Keys, random: Random) -> Keys:
    """Return a legal character that has everything in `keys`, as a new table.

    A rating that a budget pays for is raised only if the points have nowhere else to go. Raises a
    Failure, with what is wrong, if no legal character can have what was chosen.
    """
    chosen = with_holding_options(game, keys_by_id(game, keys))
    chosen.setdefault("name", next(full_names(game, random)))
    concepts = game.random.concepts or [Concept(place=game.place)]
    concept = random.choice(suiting(game, concepts, chosen))
    if concept.description:
        chosen.setdefault("description", concept.description)
    draft = built(game, chosen, concept, random)
    if draft.errors:
        raise Failure(*draft.errors)
    return draft.finished_keys()


def keys_by_id(game: Game, keys: Keys) -> Keys:
    """Return the keys that hold anything, each under its id however it was spelt."""
    ids = key_ids(game, npc=False)
    return {ids.get(match_key(key), key): v for key, v in keys.items() if v not in _EMPTY}


def suiting(game: Game, concepts: Sequence[Concept], chosen: Keys) -> list[Concept]:
    """List the concepts that best fit the options that are chosen already."""
    # A concept's own career counts for more than one culture of the several that it allows.
    packages = sorted(game.all_packages, key=lambda package: -len(package.options))

    def fit(concept: Concept) -> list[bool]:
        has = {to_id(key): as_list(value) for key, value in concept.has.items()}
        fits = []
        for package in packages:
            allowed = {option_named(package, name) for name in has.get(package.id, ())}
            fits.append(not allowed or set(options_taken(package, chosen)) <= allowed)
        return fits

    best = max(map(fit, concepts))
    return [concept for concept in concepts if fit(concept) == best]


def built(
    game: Game, chosen: Keys, concept: Concept, random: Random, used: Collection[Option] = ()
) -> Draft:
    """Build on the chosen keys, in a concept's style. The result has `errors` if it can't be."""

    def read(keys: Keys) -> tuple[Character, list[Problem]]:
        return read_at(game, keys, concept.place)

    character, problems = read(chosen)
    Report(problems).stop_on_errors()
    draft = Draft(game, concept, random, read)
    for key, rated in character.ratings.items():
        rating = DraftRating(rated.name, rated.group, rated.kind, rated.value, note=rated.note)
        if rated.above_base is not None:
            rating = rating._replace(value=None, points=rated.above_base)
        draft.ratings[key] = rating
    draft.chosen_ratings = set(character.ratings)
    packages = {package.id for package in game.all_packages}
    holding_ratings = {*game.ratings, *character.ratings} - packages
    draft.chosen_keys = {key: value for key, value in chosen.items() if key not in holding_ratings}
    draft.keys = dict(draft.chosen_keys)
    return build(draft, used)


def read_at(game: Game, keys: Keys, place: Place, *, npc: bool = False) -> tuple[Character, Report]:
    """Read plain keys as a character or an NPC. Any problem is said to be at `place`."""
    relevant = {key: value for key, value in keys.items() if key not in _NOT_FOR_THE_RULES}
    reader = CharacterReader(game, game.folder, game.folder, npc=npc)
    node = node_of(relevant, "", place)
    public = take_secrets(node, "npc" if npc else "character", game, reader.report).public
    return reader.read(public), reader.report
