"""Writes new characters: a commented starter, or ready-made ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from sheetgen.character.creation import broken_rules
from sheetgen.character.pregens import Pregen, random_name
from sheetgen.character.stats import Stats, work_out
from sheetgen.formats import toml
from sheetgen.game.game import Concept, Game
from sheetgen.load.character_text import character_text
from sheetgen.load.characters import CharacterReader
from sheetgen.problems import Failure, has_errors

_TRIES = 200


def ready_made(game: Game, random: Random, name: str = "") -> Iterator[tuple[str, Stats]]:
    """Endless legal characters, each as its file and its sheet. Concepts take turns."""
    concepts = game.random.concepts or (Concept(place=game.place),)
    uses: Counter[str] = Counter()  # of each word of a name, and of each set of numbers
    for concept in cycle(random.sample(concepts, len(concepts))):
        names = [random_name(game, random) for _ in range(8)]
        own = name or min(names, key=lambda new: sum(uses[word] for word in (new, *new.split())))
        for _ in range(4):
            text, sheet = _legal(game, concept, own, random)
            if not uses[numbers := str([line.value for line in sheet.lines.values()])]:
                break
        uses.update([own, *own.split(), numbers])
        yield text, sheet


def _legal(game: Game, concept: Concept, name: str, random: Random) -> tuple[str, Stats]:
    for _ in range(_TRIES):
        keys = {"game": game.id, "name": name, "description": concept.description}
        keys |= Pregen(game, concept, random).keys()
        text = character_text(game, keys, {*game.random.roll, *game.random.points})
        reader = CharacterReader(game, Path(), Path(), npc=False)
        character = reader.read(toml.parse(text, name))
        problems = reader.report + broken_rules(game, character)
        if not has_errors(problems):
            return text, work_out(game, character)
    raise Failure.at(
        concept.place,
        f"No legal character came of {_TRIES} tries. Check that the budgets can be spent under the "
        f"caps, and that [random] fits the rules. The last try broke these: "
        + " ".join(problem.message for problem in problems[:3]),
    )
