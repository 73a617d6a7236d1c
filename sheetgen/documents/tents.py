"""Name tents. A sheet is folded in three places, with nothing to cut: two faces and two feet."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sheetgen.character.stats import Line, Stats
from sheetgen.describe.wording import shortened
from sheetgen.documents.cards.cutting import UNPRINTED
from sheetgen.documents.cards.faces import about
from sheetgen.documents.cards.facts import FEW, Figure, pools_of, rated
from sheetgen.documents.cards.fitting import Shape
from sheetgen.documents.cards.pictures import Picture, picture_of
from sheetgen.documents.cards.typesetting import OLD_COPIES, grounds
from sheetgen.documents.copyfit import lines, name_size
from sheetgen.documents.own_templates import expect, refuse_old_copies
from sheetgen.documents.rows import in_rows
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.load.sizes import Size, size_of
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import Side, Spot, impose
from sheetgen.render.weasy.stretch import stretching

_MARGIN = 10  # millimetres beside a face, where the folds are marked
_HEIGHT = 0.28  # of the paper, for each face
_MOST_FIGURES, _ACROSS = 16, 4
_STYLES = ["cards.css", "tents.css"]


class Tent(NamedTuple):
    name: str
    player: str
    description: str
    picture: Picture | None
    name_size: float  # in points
    figures: list[list[Figure | None]]  # in rows
    skills: list[Figure]  # the best first


def tents(context: Context, party: list[Stats]) -> Printed:
    refuse_old_copies(context, {"cards.css": OLD_COPIES["cards.css"]})
    return join(_of_game(context, list(some)) for _game, some in groupby(party, lambda s: s.game))


def _of_game(context: Context, party: list[Stats]) -> Printed:
    context, paper = about(context, party), size_of(context.settings.paper)
    shape = Shape.of(context, Size(paper.width - 2 * _MARGIN, round(paper.height * _HEIGHT)))
    (width, height), middle = shape.size, paper.height / 2
    with context.speaking():
        title = _("{game}: name tents", game=party[0].game.name)
        each = [_tent(context, shape, stats) for stats in party]
    pages = [page for tent in each for page in _faces(context, shape, tent)]
    foot = PageSize(width, middle - height - UNPRINTED)
    pages += (feet := lay_out(context, "tent-foot.html", [], foot, count=len(party)))
    expect(context, "tent-foot.html", feet, len(party), "a page for each tent")
    ground = None if context.settings.ink_saver else len(pages)
    pages += grounds(context, shape, ["front"], _STYLES) if ground else []
    marks = [
        (x, y, x + 3, y)
        for y in (middle - height, middle, middle + height)
        for x in (UNPRINTED, paper.width - UNPRINTED - 3)
    ]

    def face(page: int, y: float, *, outward: bool) -> Spot:
        return Spot(page, _MARGIN, y, outward, (_MARGIN, y, width, height), ground)

    sides = [
        Side(
            [
                face(2 * number, middle, outward=True),
                face(2 * number + 1, middle - height, outward=False),
                Spot(2 * len(party) + number, _MARGIN, UNPRINTED),
            ],
            marks,
        )
        for number in range(len(party))
    ]
    return write(context, title, pages, partial(impose, paper=paper, sides=sides))


def _faces(context: Context, shape: Shape, tent: Tent) -> list[Page]:
    """Outward and inward. A tent shows what it has room for: the sheet has the rest."""
    size = PageSize(*shape.size, Margins(*[shape.rim] * 4))
    name, player = shortened(tent.name, 60), shortened(tent.player, 30)
    bare = tent._replace(name=name, player=player, description="", figures=tent.figures[:1])
    for shown, scale, most in (tent, 1, 20), (tent, 0.85, 16), (tent, 0.7, 8), (bare, 0.6, 0):
        skills = _in_columns(shown.skills[:most])
        values = {"tent": shown, "skills": skills, "scale": scale, "rem": shape.rem}
        with stretching():
            pages = lay_out(context, "tents.html", _STYLES, size, **values)
        if len(pages) == 2:
            break
    expect(context, "tents.html", pages, 2, "two pages")
    return pages


def _in_columns(skills: list[Figure]) -> list[list[Figure]]:
    """Rows, to be read down each column."""
    ordered, depth = sorted(skills), -(-len(skills) // _ACROSS)
    return [ordered[row::depth] for row in range(depth)]


def _tent(context: Context, shape: Shape, stats: Stats) -> Tent:
    character = stats.character
    picture = picture_of(context, character)
    width = shape.width * (0.63 if picture else 0.93)
    size = name_size(character.name, width, shape.room * 0.34, shape.capital)
    if lines(character.name, size, width, shape.capital) > 1:
        size = min(size, shape.room * 0.23)
    brief = lines(character.description, shape.rem, width) <= 2
    return Tent(
        name=character.name,
        player=character.player,
        description=character.description if brief else "",
        picture=picture,
        name_size=round(size, 1),
        figures=_figure_rows(stats),
        skills=_skills(stats),
    )


def _is_few(stats: Stats, group: str) -> bool:
    return 0 < len(stats.game.ratings[group].list) <= FEW and len(stats.groups[group]) <= FEW


def _figure_rows(stats: Stats) -> list[list[Figure | None]]:
    """Where there are two rows, the main ratings have one to themselves if they can."""
    few = [line for key, group in stats.groups.items() if _is_few(stats, key) for line in group]
    pools, main, derived = pools_of(stats), _figures(stats, few), _figures(stats, stats.derived)
    every = [*pools, *main, *derived]
    if max(len(main), len(pools + derived)) <= FEW < len(every):
        return [[*main], [*pools, *derived]]
    return in_rows(every[:_MOST_FIGURES], FEW)


def _figures(stats: Stats, some: Iterable[Line]) -> list[Figure]:
    return [
        Figure(stats.game.label(line.id), rated(line), shortened(line.note, 48))
        if line.rating
        else Figure(line.name, rated(line))
        for line in some
        if line.value is not None and line.id not in stats.game.pools
    ]


def _skills(stats: Stats) -> list[Figure]:
    many = [line for key, some in stats.groups.items() if not _is_few(stats, key) for line in some]
    targets = [
        (line.target, line.label or line.name)
        for line in (*many, *stats.targets)
        if isinstance(line.target, int) and line.target and line.id not in stats.game.pools
    ]
    return [Figure(name, signed(value)) for value, name in sorted(targets, key=lambda r: -r[0])]
