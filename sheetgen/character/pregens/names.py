"""Names for ready-made characters, and a way to draw from a list without repeating."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from sheetgen.game.game import Game

T = TypeVar("T")

_FIRST_NAMES = """Ada Amara Anton Bram Carys Dario Dele Edith Emeka Farah Femi Greta Hana Idris Imre
Ines Jonas Jun Kaveh Kira Lena Leif Luca Mara Mateo Mina Nadia Nils Noor Odile Omar Petra Priya Rafi
Rosa Ruth Sana Silas Talia Teo Tove Uma Vera Wen Yara Yusuf Zofia""".split()  # noqa: SIM905
_SURNAMES = """Abara Aldous Baptiste Brandt Calder Castell Dacosta Dunmore Eklund Farrow Ferreira
Galt Haddad Hale Ibarra Ito Joshi Kamara Kovac Lacey Lindqvist Mbeki Moreau Nakamura Novak Okafor
Orlov Pike Quill Rahman Rook Santos Sayer Tamm Thorne Underhill Vance Whitlock Yilmaz""".split()  # noqa: SIM905


def dealt(items: Sequence[T], random: Random) -> Iterator[T]:
    """Yield items as cards are dealt: each once, and then each again in a new order."""
    while items:
        yield from random.sample(items, len(items))


def full_names(game: Game, random: Random) -> Iterator[str]:
    """Yield names without end, from the game's lists or else our own. No part repeats early."""
    suggested = game.random
    first_names = dealt(suggested.names or _FIRST_NAMES, random)
    if suggested.names and not suggested.surnames:
        return first_names
    surnames = dealt(suggested.surnames or _SURNAMES, random)
    return map(" ".join, zip(first_names, surnames, strict=False))
