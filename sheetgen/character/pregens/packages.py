"""Finds packages' options by name, and chooses them for a draft."""

from collections.abc import Collection, Iterable, Iterator

from sheetgen.character.pregens.draft import Draft, Keys, as_list
from sheetgen.game.game import Game
from sheetgen.game.packages import Option, Package
from sheetgen.names import match_key, to_id


def option_named(package: Package, name: object) -> Option | None:
    """Return the option that a character's file means by a name, or by the roll that gives it."""
    for option in package.options.values():
        if match_key(str(name)) in map(match_key, option.names):
            return option
    return package.option_for(name) if isinstance(name, int) else None


def way_to(name: str, packages: Iterable[Package]) -> list[tuple[Package, Option]]:
    """List the option of this name, after any options that it lies within; or else nothing."""
    for package in packages:
        if option := option_named(package, name):
            return [(package, option)]
        for outer in package.options.values():
            if rest := way_to(name, outer.packages.values()):
                return [(package, outer), *rest]
    return []


def options_taken(package: Package, keys: Keys) -> list[Option]:
    """List the options of a package that a character's keys name."""
    options = (option_named(package, name) for name in as_list(keys.get(package.id)))
    return [option for option in options if option]


def packages_offered(packages: Iterable[Package], keys: Keys) -> Iterator[Package]:
    """Yield each package, and then those that its chosen options hold."""
    for package in packages:
        yield package
        for option in options_taken(package, keys):
            yield from packages_offered(option.packages.values(), keys)


def with_holding_options(game: Game, keys: Keys) -> Keys:
    """Return keys in which an option that is chosen has any option that it lies within."""
    keys = dict(keys)
    for inner in game.all_packages:
        for name in as_list(keys.get(inner.id)) if inner.id not in game.packages else ():
            for package, option in way_to(str(name), game.packages.values())[:-1]:
                keys.setdefault(package.id, option.name)
    return keys


def take_packages(draft: Draft, used: Collection[Option] = ()) -> None:
    """Choose every option that the draft still lacks, avoiding those `used` by other characters."""
    offered = set()
    for package in packages_offered(draft.game.packages.values(), draft.keys):
        offered.add(package.id)
        taken = options_taken(package, draft.keys)
        if len(taken) < package.count:
            names = as_list(draft.keys.get(package.id))
            for name in _candidates(draft, package, used):
                option = option_named(package, name)
                if len(names) < package.count and option not in taken:
                    names.append(name)  # a concept's wrong name too, for the reader to report
                    taken += [option] if option else []
            draft.keys[package.id] = names if package.count > 1 else names[0]
    for package in draft.game.all_packages:  # an option that was given up leaves none of its own
        if package.id not in offered and package.id not in draft.chosen_keys:
            draft.keys.pop(package.id, None)


def _candidates(draft: Draft, package: Package, used: Collection[Option]) -> Iterator[str]:
    """Yield the names of options, best first: the concept's, the dice's, the default, and any."""
    random, options = draft.random, list(package.options.values())
    for key, names in draft.concept.has.items():
        if to_id(key) == package.id:
            yield from random.sample(as_list(names), len(as_list(names)))
    if package.roll:
        yield from (package.rolled(random).name for _ in range(package.count))
    yield from (package.options[key].name for key in package.default)
    shuffled = random.sample(options, len(options))
    yield from (option.name for option in sorted(shuffled, key=lambda option: option in used))
