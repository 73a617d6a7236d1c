"""Names for ready-made characters."""

from random import Random

from sheetgen.game.game import Game
from sheetgen.game.suggestions import Concept

_NAMES = """Ada Amara Anton Bram Carys Dario Dele Edith Emeka Farah Femi Greta Hana Idris Imre Ines
Jonas Jun Kaveh Kira Lena Leif Luca Mara Mateo Mina Nadia Nils Noor Odile Omar Petra Priya Rafi Rosa
Ruth Sana Silas Talia Teo Tove Uma Vera Wen Yara Yusuf Zofia""".split()  # noqa: SIM905
_SURNAMES = """Abara Aldous Baptiste Brandt Calder Castell Dacosta Dunmore Eklund Farrow Ferreira
Galt Haddad Hale Ibarra Ito Joshi Kamara Kovac Lacey Lindqvist Mbeki Moreau Nakamura Novak Okafor
Orlov Pike Quill Rahman Rook Santos Sayer Tamm Thorne Underhill Vance Whitlock Yilmaz""".split()  # noqa: SIM905


def random_name(game: Game, concept: Concept, random: Random) -> str:
    own = game.random
    parts = (own.names, own.surnames) if own.names else (_NAMES, own.surnames or _SURNAMES)
    return " ".join(random.choice(n) for n in ([concept.names] if concept.names else parts) if n)
