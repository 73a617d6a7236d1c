"""Makes new characters and NPCs, and reads each back to be sure that it is legal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sheetgen.character.character import Character
from sheetgen.character.creation import broken_rules
from sheetgen.character.pregens.choices import option_named
from sheetgen.character.pregens.draft import Draft, as_list
from sheetgen.character.pregens.names import random_name
from sheetgen.character.pregens.pregen import character_keys, npc_keys
from sheetgen.character.stats import Stats, work_out
from sheetgen.formats.nodes import node_of
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.game.suggestions import Concept
from sheetgen.load.character.reader import CharacterReader
from sheetgen.names import to_id
from sheetgen.problems import Failure, Problem, has_errors

_TRIES = 300
_PLAIN_TRIES = 10  # before things are added in the hope of meeting a requirement
_TRIES_AT_VARIETY = 6
_PARTY = 6  # who avoid each other's options; after that, the dice alone decide


class Made(NamedTuple):
    keys: dict[str, Any]
    character: Character


def ready_made(game: Game, random: Random) -> Iterator[tuple[dict[str, Any], Stats]]:
    return ((keys, work_out(game, character)) for keys, character in new_ones(game, random))


def new_ones(
    game: Game,
    random: Random,
    name: str = "",
    options: Mapping[Package, list[Option]] | None = None,
    *,
    npc: bool = False,
) -> Iterator[Made]:
    """Endless legal characters. Concepts take turns, and names and numbers seldom repeat."""
    concepts = (npc and game.random.npcs) or game.random.concepts or [Concept(place=game.place)]
    concepts = _suiting(list(concepts), options or {})
    uses: Counter[object] = Counter()  # of each word of a name, and of each set of choices
    for number, concept in enumerate(cycle(random.sample(concepts, len(concepts)))):
        names = [random_name(game, concept, random) for _ in range(8)]
        own = name or min(names, key=lambda new: sum(uses[word] for word in (new, *new.split())))
        uses.update({own, *own.split()})
        own += f" {uses[own]}" if npc and uses[own] > 1 else ""
        for _ in range(_TRIES_AT_VARIETY):
            made = _legal(game, concept, own, random, npc)
            character = made.character
            marks: list[object] = [tuple(rated.value for rated in character.ratings.values())]
            if number < _PARTY and not options:
                marks.append(tuple(taken.option for taken in character.taken))
            if not any(uses[mark] for mark in marks if mark):
                break
        uses.update(marks)
        yield made


def _suiting(concepts: list[Concept], options: Mapping[Package, list[Option]]) -> list[Concept]:
    """Those that best fit the options that were asked for, each made to take them."""

    def fit(concept: Concept) -> list[bool]:
        """A concept's own career counts for more than one culture of several that it allows."""
        has, fits = {to_id(key): as_list(value) for key, value in concept.has.items()}, []
        for package, wanted in sorted(options.items(), key=lambda pair: -len(pair[0].options)):
            own = [option_named(package, name) for name in has.get(package.id, ())]
            fits.append(not own or set(wanted) <= set(own))
        return fits

    best = max(map(fit, concepts))
    given = {package.id: [option.name for option in own] for package, own in options.items()}
    return [replace(c, has=c.has | given) for c in concepts if fit(c) == best]


def _legal(game: Game, concept: Concept, name: str, random: Random, npc: bool) -> Made:
    def read(keys: dict[str, Any]) -> tuple[Character, list[Problem]]:
        reader = CharacterReader(game, Path(), Path(), npc=npc)
        return reader.read(node_of({"name": name} | keys, "", concept.place)), reader.report

    for tries in range(_TRIES):
        draft = Draft(game, concept, random, lambda keys: read(keys)[0])
        keys = (npc_keys if npc else character_keys)(draft, eager=tries >= _PLAIN_TRIES)
        keys = {"name": name, "description": concept.description} | keys
        character, problems = read(keys)
        if not has_errors(problems := problems + broken_rules(game, character)):
            return Made(keys, character)
    raise Failure.at(
        concept.place,
        f"No legal character came of {_TRIES} tries. Check that the budgets can be spent under the "
        f"caps, and that [random] fits the rules. The last try broke these: "
        + " ".join(problem.message.partition(" To allow it,")[0] for problem in problems[:3]),
    )
