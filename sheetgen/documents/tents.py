"""Name tents. A sheet is folded in three places, with nothing to cut: two faces and two feet."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.documents import prose
from sheetgen.documents.cards.cutting import UNPRINTED
from sheetgen.documents.cards.facts import FEW, Figure, pools_of
from sheetgen.documents.cards.pictures import ShapedPicture, picture_of
from sheetgen.documents.cards.shape import CardShape
from sheetgen.documents.cards.typefaces import CardType
from sheetgen.documents.cards.typesetting import grounds
from sheetgen.documents.own_templates import expect
from sheetgen.documents.rows import in_rows
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.load.sizes import Size, size_of
from sheetgen.problems import Report
from sheetgen.render.context import Context
from sheetgen.render.pages import Margins, Page, PageSize, Printed
from sheetgen.render.printing import join, lay_out, write
from sheetgen.render.weasy.pdf.impose import Side, Spot, impose
from sheetgen.render.weasy.stretch import stretching

_STYLES = ["cards.css", "tents.css"]
# In millimetres: the room beside a face, where the folds are marked, and the length of a mark.
_MARGIN, _MARK = 10, 3
_SECRETS_MARGINS = Margins(16, 16, 16, 16)
_FACE_HEIGHT = 0.28  # of the paper's

# The name's share of a face: of its width with a portrait and without, and of its height.
_NAME_BESIDE_A_PICTURE, _NAME_ALONE = 0.63, 0.93
_ONE_LINE_NAME, _WRAPPED_NAME = 0.34, 0.23
_DESCRIPTION_LINES = 2  # a longer description is left to the sheet
_MOST_FIGURES, _SKILL_COLUMNS = 16, 4
_USUAL_LABEL, _BETWEEN_LABELS = 5, 1  # in ems: a figure's longest word, and the gap beside it
# The most that is shown, in ems: of a rating's note; and on a bare tent, of the two names.
_LONGEST_NOTE, _LONGEST_NAME, _LONGEST_PLAYER = 24, 30, 15


class Tent(NamedTuple):
    """What one character's tent shows."""

    name: str
    player: str
    description: str
    picture: ShapedPicture | None
    name_size: float  # in points
    figures: list[list[Figure | None]]  # in rows
    skills: list[Figure]  # the best first


class TentSetting(NamedTuple):
    """One way to set a tent. Each is tried in turn, until both faces fit."""

    scale: float  # of the type
    most_skills: int
    is_bare: bool = False  # with short names, no description, and one row of figures


_SETTINGS = (
    TentSetting(1, 20),
    TentSetting(0.85, 16),
    TentSetting(0.7, 8),
    TentSetting(0.6, 0, is_bare=True),
)


def tents(context: Context, party: list[Stats]) -> Printed:
    """Print a tent for each character. The game master's edition ends with their secrets."""
    parts, report = [], Report()
    for game, of_one_game in groupby(party, key=lambda stats: stats.game):
        some = list(of_one_game)
        own_context = context.about(game, (stats.character for stats in some))
        with own_context.speaking():
            title = _("{game}: name tents", game=game.name)
            parts.append(_folding_sheets(own_context, title, some))
            parts += _secrets_pages(own_context, title, some, report)
    return join(parts).noting(report)


def _secrets_pages(
    context: Context, title: str, party: list[Stats], report: Report
) -> list[Printed]:
    """Print the party's secrets apart from the tents, which every player sees; or withhold them."""
    people = [stats.character for stats in party if stats.character.secrets]
    if not context.settings.gm:
        report.withhold(secret for person in people for secret in person.secrets)
    if not (context.settings.gm and people):
        return []
    entries = [
        {
            "name": person.name,
            "passages": [
                (secret.label, prose.as_html(prose.text_of(context, person, secret.text, report)))
                for secret in person.secrets
            ],
        }
        for person in people
    ]
    size = PageSize(*size_of(context.settings.paper), _SECRETS_MARGINS)
    return [write(context, title, lay_out(context, "tent-secrets.html", [], size, people=entries))]


def _folding_sheets(context: Context, title: str, party: list[Stats]) -> Printed:
    """Lay out each face and each foot as a page, and then set those out on sheets of paper."""
    paper, fonts = size_of(context.settings.paper), CardType.of(context)
    shape = CardShape(Size(paper.width - 2 * _MARGIN, round(paper.height * _FACE_HEIGHT)))
    pages = []
    for stats in party:
        pages += _faces(context, shape, fonts, _tent(context, shape, fonts, stats))

    first_foot = len(pages)
    foot_size = PageSize(shape.size.width, paper.height / 2 - shape.size.height - UNPRINTED)
    feet = lay_out(context, "tent-foot.html", [], foot_size, count=len(party))
    expect(context, "tent-foot.html", feet, len(party), "a page for each tent")
    pages += feet

    ground = None
    if not context.settings.ink_saver:
        ground = len(pages)
        pages += grounds(context, shape, ["front"], _STYLES)
    sides = [
        _side(paper, shape.size, outward=2 * index, foot=first_foot + index, ground=ground)
        for index in range(len(party))
    ]
    return write(context, title, pages, partial(impose, paper=paper, sides=sides))


def _side(paper: Size, face: Size, *, outward: int, foot: int, ground: int | None) -> Side:
    """Place one tent's pages, given by their indexes, on its paper. The inward face is the next."""
    middle = paper.height / 2

    def face_at(page: int, y: float, *, upside_down: bool) -> Spot:
        window = (_MARGIN, y, face.width, face.height)
        return Spot(page, _MARGIN, y, upside_down, window, ground)

    spots = [
        face_at(outward, middle, upside_down=True),
        face_at(outward + 1, middle - face.height, upside_down=False),
        Spot(foot, _MARGIN, UNPRINTED),
    ]
    marks = [
        (x, fold, x + _MARK, fold)
        for fold in (middle - face.height, middle, middle + face.height)
        for x in (UNPRINTED, paper.width - UNPRINTED - _MARK)
    ]
    return Side(spots, marks)


def _faces(context: Context, shape: CardShape, fonts: CardType, tent: Tent) -> list[Page]:
    """Lay out the outward and the inward face, with as much as they have room for."""
    size = PageSize(*shape.size, Margins(shape.rim, shape.rim, shape.rim, shape.rim))
    for setting in _SETTINGS:
        with stretching():
            pages = lay_out(
                context,
                "tents.html",
                _STYLES,
                size,
                tent=_bare(tent, fonts) if setting.is_bare else tent,
                skills=_down_columns(tent.skills[: setting.most_skills]),
                percentages=[_percentages(row, fonts) for row in tent.figures],
                scale=setting.scale,
                rem=shape.rem,
            )
        if len(pages) == 2:
            break
    expect(context, "tents.html", pages, 2, "two pages")
    return pages


def _percentages(row: list[Figure | None], fonts: CardType) -> list[float]:
    """Share a row's width among its figures: equally, but for any whose label has a long word."""
    words = (fonts.label.longest_word(figure.name) if figure else 0 for figure in row)
    needs = [max(word, _USUAL_LABEL) + _BETWEEN_LABELS for word in words]
    return [round(100 * need / sum(needs), 1) for need in needs]


def _bare(tent: Tent, fonts: CardType) -> Tent:
    """Cut a tent down to what is sure to fit. The sheet has the rest."""
    return tent._replace(
        name=fonts.entry.shortened(tent.name, 1, _LONGEST_NAME),
        player=fonts.entry.shortened(tent.player, 1, _LONGEST_PLAYER),
        description="",
        figures=tent.figures[:1],
    )


def _down_columns(skills: list[Figure]) -> list[list[Figure]]:
    """Return rows of skills, in alphabetical order down each column."""
    ordered = sorted(skills, key=lambda skill: skill.name)
    depth = ceil(len(skills) / _SKILL_COLUMNS)
    return [ordered[row::depth] for row in range(depth)]


def _tent(context: Context, shape: CardShape, fonts: CardType, stats: Stats) -> Tent:
    """Gather what a character's tent shows, and choose the size of the name."""
    character = stats.character
    picture = picture_of(context, character)
    width = shape.width * (_NAME_BESIDE_A_PICTURE if picture else _NAME_ALONE)
    name_size = fonts.name_size(character.name, width, shape.room * _ONE_LINE_NAME)
    if fonts.name.lines(character.name, name_size, width) > 1:
        name_size = min(name_size, shape.room * _WRAPPED_NAME)
    lines = fonts.description.lines(character.description, shape.rem, width)
    return Tent(
        name=character.name,
        player=character.player,
        description=character.description if lines <= _DESCRIPTION_LINES else "",
        picture=picture,
        name_size=round(name_size, 1),
        figures=_figure_rows(stats, fonts),
        skills=_skills(stats),
    )


def _is_main_group(stats: Stats, group: str) -> bool:
    """Say whether a group has so few ratings that each is set large."""
    return 0 < len(stats.game.ratings[group].list) <= FEW and len(stats.groups[group]) <= FEW


def _figure_rows(stats: Stats, fonts: CardType) -> list[list[Figure | None]]:
    """Return the large numbers. If they need two rows, the main ratings have one to themselves."""
    groups = (lines for key, lines in stats.groups.items() if _is_main_group(stats, key))
    main = _figures(stats, fonts, (line for lines in groups for line in lines))
    pools, derived = pools_of(stats), _figures(stats, fonts, stats.derived)
    everything = [*pools, *main, *derived]
    if len(everything) > FEW and len(main) <= FEW and len(pools + derived) <= FEW:
        return [[*main], [*pools, *derived]]
    return in_rows(everything[:_MOST_FIGURES], FEW)


def _figures(stats: Stats, fonts: CardType, lines: Iterable[Line]) -> list[Figure]:
    """Return a figure for each value that is known and is not a pool, as it is now."""
    figures = []
    for line in lines:
        if line.value is None or line.id in stats.game.pools:
            continue
        if not line.rating:
            value = stats.character.current.get(line.id, line.value)  # a mark on a track moves
            figures.append(Figure(line.name, signed(value)))
            continue
        target = "" if line.target in (None, line.value) else f"({line.target})"
        note = " ".join(filter(None, [target, fonts.entry.shortened(line.note, 1, _LONGEST_NOTE)]))
        figures.append(Figure(stats.game.label(line.id), signed(line.value), note))
    return figures


def _skills(stats: Stats) -> list[Figure]:
    """Return what is rolled besides the main ratings, the best first."""
    lines = [
        line
        for key, group in stats.groups.items()
        if stats.game.ratings[key].rolled and not _is_main_group(stats, key)
        for line in group
    ]
    targets = [
        (line.label or line.name, line.target)
        for line in (*lines, *stats.targets)
        if isinstance(line.target, int) and line.target and line.id not in stats.game.pools
    ]
    targets.sort(key=lambda pair: pair[1], reverse=True)
    return [Figure(name, signed(target)) for name, target in targets]
