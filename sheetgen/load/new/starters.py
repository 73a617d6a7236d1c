"""Makes ready-made characters from nothing, as many as are wanted."""

from collections.abc import Iterator, Sequence
from random import Random

from sheetgen.character.pregens.draft import Draft, Keys
from sheetgen.character.pregens.names import dealt, full_names
from sheetgen.character.stats import Stats, work_out
from sheetgen.game.game import Game
from sheetgen.game.packages import Option
from sheetgen.game.suggestions import Concept
from sheetgen.load.new.finishing import built, suiting
from sheetgen.problems import Failure

_PARTY = 6  # so many characters in a row avoid each other's options
_MOST_FAULTS_SHOWN = 3


def ready_made(game: Game, random: Random) -> Iterator[tuple[Keys, Stats]]:
    """Yield legal characters without end, each with its values worked out."""
    for draft in drafts(game, random):
        yield draft.finished_keys(), work_out(game, draft.character)


def drafts(
    game: Game, random: Random, chosen: Keys | None = None, concepts: Sequence[Concept] = ()
) -> Iterator[Draft]:
    """Yield legal characters that have the `chosen` keys. Concepts take turns, as do names."""
    chosen = chosen or {}
    concepts = suiting(
        game, concepts or game.random.concepts or [Concept(place=game.place)], chosen
    )
    names = full_names(game, random)
    own_names = {concept: dealt(concept.names, random) for concept in concepts}
    used: set[Option] = set()
    for number, concept in enumerate(dealt(concepts, random)):
        if number % _PARTY == 0:
            used.clear()
        name = next(own_names[concept], "") or next(names)
        start = {"name": name, "description": concept.description} | chosen
        draft = built(game, start, concept, random, used)
        if draft.errors:
            faults = " ".join(problem.message for problem in draft.errors[:_MOST_FAULTS_SHOWN])
            raise Failure.at(
                concept.place,
                "No legal character could be built. Check that the budgets can be spent under the "
                f"caps, and that [random] fits the rules. The nearest one broke these: {faults}",
            )
        used.update(taken.option for taken in draft.character.taken)
        yield draft
