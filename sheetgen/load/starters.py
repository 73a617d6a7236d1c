"""Writes new characters: a commented starter, or ready-made ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from sheetgen.character.creation import broken_rules
from sheetgen.character.pregens import Pregen, random_name
from sheetgen.character.stats import Stats, work_out
from sheetgen.describe.summary import group_rule, pick_rule
from sheetgen.formats import toml, toml_text
from sheetgen.game.game import Concept, Game
from sheetgen.load.characters import CharacterReader
from sheetgen.problems import Failure, has_errors

_TRIES = 200
_EXAMPLE_CELLS = {"number": 0, "dice": "1d6", "list": ["..."], "text": "..."}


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
        text = _file(game, keys | Pregen(game, concept, random).keys())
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


def _file(game: Game, keys: dict[str, Any]) -> str:
    comment, lines = toml_text.comment, toml_text.lines
    text = comment(f"A character for {game.name}. After any change, run: sheetgen check FILE")
    plain = {k: v for k, v in keys.items() if v and k not in (*game.ratings, *game.picks)}
    text += lines(plain) + '# player = "Your name"\n# portrait = "face.jpg"\n'
    text += "".join(
        f"# {key} = {example}\n" for key, example in _optional(game) if key not in plain
    )
    for key, pick in game.picks.items():
        text += "\n" + comment(pick_rule(game, pick)) + lines({key: keys.get(key, [])})
    for key, group in game.ratings.items():
        ours = key in (*game.random.roll, *game.random.points)
        note = " These numbers are a suggestion, not a rule." if ours else ""
        text += f"\n{comment(group_rule(game, group) + note)}[{toml_text.key(key)}]\n"
        text += lines(keys[key])
    return text


def _optional(game: Game) -> Iterator[tuple[str, str]]:
    """Keys that a character may have, each with a value to show its form."""
    yield "description", '"A line about who this is."'
    yield "gear", '["Rope", "Lantern"]'
    yield "notes", '"Anything else, in **Markdown**."'
    pool = next(iter(game.pools), "pool")
    examples: dict[str, Any] = {"pool": pool, "per_pool": {pool: 5}, **_EXAMPLE_CELLS}
    examples["rating"] = next((r.name for r in reversed(game.all_ratings.values())), "...")
    for field in game.fields_of(npc=False):
        if shelf := game.catalogue.get(field.id):
            example: Any = [next(iter(shelf.values())).name]
        elif field.columns:
            cells = {key: examples.get(c.kind, "...") for key, c in field.columns.items()}
            example = [{"name": "...", **cells}]
        else:
            example = next(iter(field.options), examples.get(field.kind, "..."))
        yield (
            toml_text.key(field.id),
            toml_text.value(example).replace("\n  ", "").replace(",\n", ""),
        )
