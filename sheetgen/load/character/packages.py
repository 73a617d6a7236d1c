"""Reads the options that a character takes, and gives it what they have."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sheetgen.character.character import Character, Taken
from sheetgen.formats.nodes import Node
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.game.record import by_names
from sheetgen.language import listed, original, relabelled, speaking
from sheetgen.names import match_key

if TYPE_CHECKING:
    from sheetgen.load.character.reader import CharacterReader


def read_packages(reader: "CharacterReader", found: dict[str, Node]) -> Iterator[Taken]:
    game, packages = reader.game, list(reader.game.packages.values())
    for package in packages:  # it grows as options bring packages of their own
        with reader.reading(package.id):
            for taken in _options(reader, package, found.get(package.id)):
                packages += taken.option.packages.values()
                yield taken
    offered = {package.id for package in packages}
    for key in (found.keys() & {package.id for package in game.all_packages}) - offered:
        holders = listed(
            (option.name for option in game.all_options if key in option.packages), "or"
        )
        if not reader.unread & offered:
            message = f"{found[key].key} comes only with {holders}. Take that, or remove this."
            reader.report.error(found[key].at_key, message)


def _options(reader: "CharacterReader", package: Package, node: Node | None) -> list[Taken]:
    if not node:
        usual = () if reader.npc else package.default
        return [Taken(package, package.options[key], reader.node.place) for key in usual]
    taken: dict[str, Taken] = {}
    for item in node.items():
        if (key := item.choice(by_names(package.options))) in taken:
            item.fail(
                f"{package.options[key].name} is taken twice. Choose another for one of them."
            )
        taken[key] = Taken(package, package.options[key], item.place)
    return [taken[key] for key in package.options if key in taken]


def grant(character: Character, game: Game, given: Character, stated: Container[str]) -> Character:
    """Lists and numbers, such as coins, are added to. Where the character names the same thing,
    or has `stated` the same key, its own version stands."""
    cells: dict[str, Any] = dict(character.cells)
    for key, cell in given.cells.items():
        if key not in stated:
            kind = game.fields[key].kind
            is_more = key in cells and (kind.many or (kind.numeric and not kind.worked))
            cells[key] = cells[key] + cell if is_more else cell
    things, picked = dict(character.things), list(character.picked)
    for key, items in given.things.items():
        own = list(things.get(key, ()))
        for item in () if own and (game.fields[key].single or game.fields[key].rows) else items:
            names = [match_key(each.name) for each in own]
            if match_key(item.name) in names:
                at = names.index(match_key(item.name))
                own[at] = replace(own[at], granted=True)
            else:
                own.append(replace(item, granted=True))
        things[key] = tuple(own)
    for choice in given.picked:
        same = (choice.pick, choice.rating, match_key(choice.name))
        picked = [p for p in picked if (p.pick, p.rating, match_key(p.name)) != same]
        picked.append(replace(choice, granted=True))
    carried, notes = set(map(match_key, character.gear)), character.notes
    with speaking("en", game.labels):
        gear = list(map(relabelled, given.gear))
    if notes and given.notes:
        notes = notes._replace(text=f"{notes.text}\n\n{given.notes.text}")
    return replace(
        character,
        description=character.description or given.description,
        notes=notes or given.notes,
        gear=(*character.gear, *(name for name in gear if carried.isdisjoint(_spellings(name)))),
        granted=character.granted | given.granted,
        picked=tuple(picked),
        exceptions=(*character.exceptions, *given.exceptions),
        current=given.current | character.current,
        cells=cells,
        things=things,
    )


def _spellings(name: str) -> set[str]:
    return {match_key(name), match_key(original(name))}
