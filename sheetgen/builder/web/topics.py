"""Finds where a game's booklet explains each of the builder's steps."""

from collections.abc import Sequence

from sheetgen.game.game import Game
from sheetgen.game.record import Named
from sheetgen.names import to_id

Headings = Sequence[tuple[str, str]]  # each title with its address, in the book's order


def rule_addresses(game: Game, headings: Headings) -> dict[str, str]:
    """Return an address for each group, package, pick and field, by its id.

    It is that of the heading with the same name, or else of the first that has the name in it,
    or else of the first chapter.
    """
    subjects: list[Named] = [*game.ratings.values(), *game.all_packages]
    subjects += [*game.picks.values(), *game.fields.values()]
    titles = [(_stems(title), address) for title, address in headings]
    addresses = {}
    for subject in subjects if titles else ():
        names = [_stems(name) for name in subject.names]
        same = [address for title, address in titles if title in names]
        within = [address for title, address in titles if any(name <= title for name in names)]
        addresses[subject.id] = [*same, *within, titles[0][1]][0]
    return addresses


def _stems(name: str) -> set[str]:
    """Return a name's words, made alike for Career and Careers."""
    return {word.removesuffix("s") for word in to_id(name).split("_")}
