"""Works out what `new --as NAME` asks for."""

from collections.abc import Sequence
from itertools import product

from sheetgen.character.pregens.draft import Keys
from sheetgen.character.pregens.packages import way_to
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.load.new.npcs import Role
from sheetgen.names import advice, match_key, quoted


class RoleError(Exception):
    """A name that can't be used, with a message for the user."""


def character_options(game: Game, names: Sequence[str]) -> Keys:
    """Return the keys of a character that takes all of these options."""
    options = _by_package(game, names, others=[])
    for package, taken in options.items():
        if len(taken) > package.count:
            most = f"A character takes only {package.count} from {package.name}."
            raise RoleError(f"{most} Drop an --as.")
    return {package.id: _value(package, taken) for package, taken in options.items()}


def npc_roles(game: Game, names: Sequence[str]) -> list[Role]:
    """List the roles that NPCs take in turn.

    Each of the bestiary is one. Options of different packages go together, as a nomadic hunter,
    and those of one package take turns, as a hunter and then a thief.
    """
    creatures = {name: _creature_named(game, name) for name in names}
    roles: list[Role] = [creature for creature in creatures.values() if creature]
    rest = [name for name, creature in creatures.items() if not creature]
    options = _by_package(game, rest, others=list(game.bestiary))
    turns = [
        [taken] if len(taken) <= package.count else [[option] for option in taken]
        for package, taken in options.items()
    ]
    for turn in product(*turns) if options else ():
        chosen = dict(zip(options, turn, strict=True))
        held = {p for taken in turn for option in taken for p in option.packages.values()}
        offered = {*game.packages.values(), *held}
        roles.append({p.id: _value(p, taken) for p, taken in chosen.items() if p in offered})
    return roles


def _creature_named(game: Game, name: str) -> str:
    """Return the bestiary's own name for a creature, or nothing. Goblin finds Goblin/Orc."""
    for creature in game.bestiary:
        if match_key(name) == match_key(creature):
            return creature
    for creature in game.bestiary:
        if match_key(name) in map(match_key, creature.partition("(")[0].split("/")):
            return creature
    return ""


def _by_package(game: Game, names: Sequence[str], others: list[str]) -> dict[Package, list[Option]]:
    """Find the options of these names, and those that hold them. `others` are names to suggest."""
    if names and not game.packages and not others:
        raise RoleError(f"{game.id} has no careers or other packages. Drop --as.")
    options: dict[Package, list[Option]] = {}
    for name in names:
        way = way_to(name, game.packages.values())
        if not way and _creature_named(game, name):
            raise RoleError(f"{quoted(name)} is in the bestiary, and so only an NPC. Add --npc.")
        if not way:
            fix = advice(name, [*others, *(option.name for option in game.all_options)])
            raise RoleError(f"{game.id} has no option {quoted(name)} for --as. {fix}")
        for package, option in way:
            if option not in options.setdefault(package, []):
                options[package].append(option)
    return options


def _value(package: Package, taken: list[Option]) -> str | list[str]:
    """Return what a character's file has for a package."""
    return [option.name for option in taken] if package.count > 1 else taken[0].name
