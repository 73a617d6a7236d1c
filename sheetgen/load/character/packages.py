"""Reads the options that a character takes, and gives it what they have."""

from collections.abc import Container
from dataclasses import replace
from typing import Any

from sheetgen.character.character import Character, Choice, Taken
from sheetgen.formats.nodes import Node
from sheetgen.formulas.dice import Dice
from sheetgen.formulas.formula import as_number
from sheetgen.formulas.sums import Money
from sheetgen.game.game import Game
from sheetgen.game.items import Cell, Item
from sheetgen.game.packages import Option, Package
from sheetgen.language import listed, original, relabelled, speaking
from sheetgen.load.character.state import ReaderState
from sheetgen.names import match_key


def read_packages(state: ReaderState, found: dict[str, Node]) -> tuple[Taken, ...]:
    """Read the options that a character's keys name, or else the packages' defaults."""
    game, taken = state.game, list[Taken]()
    packages = list(game.packages.values())
    for package in packages:  # the list grows, as options bring packages of their own
        with state.reading(package.id):
            for each in _options(state, package, found.get(package.id)):
                packages += each.option.packages.values()
                taken.append(each)
    offered = {package.id for package in packages}
    strays = (found.keys() & {package.id for package in game.all_packages}) - offered
    if state.unread.isdisjoint(offered):
        for key in sorted(strays):
            holders = listed((o.name for o in game.all_options if key in o.packages), "or")
            message = f"{found[key].key} comes only with {holders}. Take that, or remove this."
            state.report.error(found[key].at_key, message)
    return tuple(taken)


def _options(state: ReaderState, package: Package, node: Node | None) -> list[Taken]:
    """Read what is taken from one package, in the game's order."""
    if not node:
        usual = () if state.npc else package.default
        return [Taken(package, package.options[key], state.node.place) for key in usual]
    taken: dict[str, Taken] = {}
    for item in node.items():
        option = _option(package, item)
        if option.id in taken:
            item.fail(f"{option.name} is taken twice. Choose another for one of them.")
        taken[option.id] = Taken(package, option, item.place)
    return [taken[key] for key in package.options if key in taken]


def _option(package: Package, node: Node) -> Option:
    """Find an option by one of its names, or by the roll that gives it."""
    options, text = package.options, node.text()
    names = {option.name: key for key, option in options.items()}
    for key, option in options.items():
        names |= {name: key for name in (option.original, *option.aliases) if name not in names}
    names.pop("", None)
    is_named = any(match_key(text) in map(match_key, pair) for pair in names.items())
    if package.roll and text.isdecimal() and not is_named:
        return package.option_for(node.whole()) or node.refuse(f"a roll from {package.roll.span}")
    return options[node.choice(names)]


def grant(character: Character, game: Game, given: Character, stated: Container[str]) -> Character:
    """Return a character with all that one option has `given` it.

    Lists and numbers, such as coins, are added to. Where the character names the same thing, or
    has `stated` the same key, its own version stands.
    """
    cells: dict[str, Cell] = dict(character.cells)
    for key, cell in given.cells.items():
        if key not in stated:
            cells[key] = _added(game, key, cells[key], cell) if key in cells else cell
    things = dict(character.things)
    for key, items in given.things.items():
        own, field = things.get(key, ()), game.fields[key]
        things[key] = own if own and (field.single or field.rows) else _with_granted(own, items)
    same = {_identity(choice) for choice in given.picked}
    picked = [choice for choice in character.picked if _identity(choice) not in same]
    notes = character.notes
    if notes and given.notes:
        notes = notes._replace(text=f"{notes.text}\n\n{given.notes.text}")
    return replace(
        character,
        description=character.description or given.description,
        notes=notes or given.notes,
        gear=(*character.gear, *_new_gear(game, character, given)),
        granted=character.granted | given.granted,
        picked=(*picked, *(replace(choice, granted=True) for choice in given.picked)),
        exceptions=(*character.exceptions, *given.exceptions),
        current=given.current | character.current,
        cells=cells,
        things=things,
    )


def with_rolls_to_make(
    character: Character, game: Game, grants: list[Character], stated: Container[str]
) -> Character:
    """Return a character that knows the dice for each field whose result its file must hold.

    They are the field's own, and those of its options; any fixed amounts are added to them.
    """
    to_roll, cells = {}, dict(character.cells)
    for key, field in game.fields.items():
        dice = [given.to_roll[key] for given in grants if key in given.to_roll]
        if field.roll and field.used_by != "npcs":
            dice.insert(0, field.roll)
        if dice:
            amounts = [str(given.cells[key]) for given in grants if key in given.cells]
            to_roll[key] = Dice(" + ".join([*(d.text for d in dice), *amounts]), dice[0].place)
            if key not in stated:
                cells.pop(key, None)
    return replace(character, to_roll=to_roll, cells=cells) if to_roll else character


def _added(game: Game, key: str, first: Any, second: Any) -> Any:
    """Add two cells of a field if they are lists or amounts. Otherwise the second stands."""
    kind = game.fields[key].kind
    if isinstance(second, Money):
        return Money.of(as_number(first) + second.amount)
    return first + second if kind.many or (kind.numeric and not kind.worked) else second


def _with_granted(own: tuple[Item, ...], granted: tuple[Item, ...]) -> tuple[Item, ...]:
    """Add granted things to a list. One that is there already becomes free."""
    items = list(own)
    for item in granted:
        names = [match_key(each.name) for each in items]
        if match_key(item.name) in names:
            at = names.index(match_key(item.name))
            items[at] = replace(items[at], granted=True)
        else:
            items.append(replace(item, granted=True))
    return tuple(items)


def _identity(choice: Choice) -> tuple[str, str, str]:
    return choice.pick, choice.rating, match_key(choice.name)


def _new_gear(game: Game, character: Character, given: Character) -> list[str]:
    """List the granted gear that a character doesn't name itself, in the table's words."""
    carried = set(map(match_key, character.gear))
    with speaking("en", game.labels):
        gear = [relabelled(name) for name in given.gear]
    return [name for name in gear if carried.isdisjoint(map(match_key, (name, original(name))))]
