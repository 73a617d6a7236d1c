"""Draws odds as SVG. Shapes and dashes carry the meaning, so it survives a black-and-white printer.

One unit is a point at the narrowest that a picture is printed, so its type is never under 7 pt.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from sheetgen.formulas.words import percent, signed
from sheetgen.game.checks import Check, odds, read_roll

Point = tuple[float, float]

_WIDTH = 236
_TYPE_SIZE = 7.2
_TO_BASELINE = 2.5  # from the middle of a line of type
_DASHES = ("none", "5 2.5", "1.2 2", "7 2 1.2 2", "3 3", "10 2.5")  # for each curve in turn

# The edges of a chart's plot, and the baselines of what stands around it.
_LEFT, _RIGHT, _TOP, _BOTTOM = 24, _WIDTH - 8, 16, 124
_Y_TITLE, _X_LABELS, _X_TITLE, _FIRST_KEY = 7, 134, 145, 158
_PLOT_HEIGHT = 149  # with its titles, and without a key
_KEY_LINE, _KEY_SAMPLE, _KEY_LETTERS = 10, 20, 27  # the key has two columns
_MOST_X_STEPS = 11

# A grid of rolls has rows of ten tiles, and a key to their right.
_TILE, _TILES_IN_A_ROW = 16, 10
_TILE_KEY_LEFT, _TILE_KEY_LINE, _TILE_KEY_LETTERS = 166, 24, 16


class Pen:
    """Draws in a game's colours. Each shape has a class too, for a web page's dark mode."""

    def __init__(self, accent: str, *, ink_saver: bool) -> None:
        self.fills = not ink_saver
        colours = {"accent": accent, "ink": "#16161a", "rule": "#c4c4c8", "wash": "#e9e5dc"}
        if ink_saver:
            self.colours = dict.fromkeys(colours, "black")
        else:
            self.colours = colours | {"paper": "white"}

    def text(
        self, x: float, y: float, words: object, anchor: str = "middle", ink: str = "ink"
    ) -> str:
        """Write words on the baseline y. `anchor` is the part of them that stands at x."""
        return (
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" class="fill-{ink}" '
            f'fill="{self.colours[ink]}">{escape(str(words))}</text>'
        )

    def path(self, points: Iterable[Point], ink: str, width: float, dash: int = 0) -> str:
        """Draw a line through points. `dash` is the index of a pattern, of which 0 is solid."""
        steps = " L".join(f"{x:.1f} {y:.1f}" for x, y in points)
        return (
            f'<path d="M{steps}" fill="none" class="stroke-{ink}" stroke="{self.colours[ink]}" '
            f'stroke-width="{width}" stroke-dasharray="{_DASHES[dash % len(_DASHES)]}"/>'
        )

    def curve(self, points: Iterable[Point], index: int) -> str:
        """Draw one of a chart's lines. The first is bold and solid, and the rest are dashed."""
        return self.path(points, "ink", 0.9, index) if index else self.path(points, "accent", 1.8)

    def tile(self, x: float, y: float, label: str, succeeds: bool, rank: int) -> str:
        """Draw one roll. Rank 0 is a plain success or failure, and higher ranks are more so.

        Successes have a solid edge, and failures a dotted one. Ranks alternate between square and
        round, and get heavier. A plain failure has no shape at all.
        """
        fill = ""
        if self.fills and succeeds:
            fill = "accent" if rank == 1 else "wash"
        ink = "accent" if succeeds else "ink"
        is_round, side = rank % 2 == 1, _TILE - 2
        weight = 0.5 + rank // 2 + (0.4 if is_round else 0.0)
        drawn = ""
        if succeeds or rank > 0:
            drawn = (
                f'<rect x="{x + 1}" y="{y + 1}" width="{side}" height="{side}" '
                f'rx="{side // 2 if is_round else 1}" '
                f'class="fill-{fill} stroke-{ink}" fill="{self.colours.get(fill, "none")}" '
                f'stroke="{self.colours[ink]}" stroke-width="{weight}" '
                f'stroke-dasharray="{"none" if succeeds else "1.5 1.5"}"/>'
            )
        if label:
            middle = _TILE / 2
            lettering = "paper" if fill == "accent" else "ink"
            drawn += self.text(x + middle, y + middle + _TO_BASELINE, label, ink=lettering)
        return drawn


class Axes(NamedTuple):
    """The titles of a chart's axes, and the scale of y, which starts from 0."""

    x_title: str
    y_title: str
    top: int = 100
    unit: str = "%"


def curves(
    pen: Pen, title: str, lines: Mapping[str, Sequence[tuple[int, float]]], axes: Axes
) -> str:
    """Draw a chart of named lines, each a list of (x, y). Several lines get a key."""
    xs = [x for points in lines.values() for x, _y in points]
    low, span = min(xs), max(xs) - min(xs) or 1

    def place(x: float, y: float) -> Point:
        across, up = (x - low) / span, min(y, axes.top) / axes.top
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - up * (_BOTTOM - _TOP)

    parts = [
        pen.text(0, _Y_TITLE, axes.y_title, "start"),
        pen.text((_LEFT + _RIGHT) / 2, _X_TITLE, axes.x_title),
    ]
    for quarter in range(5):
        y = axes.top * quarter // 4
        start, end = place(low, y), place(low + span, y)
        parts.append(pen.path([start, end], "rule", 0.4))
        parts.append(pen.text(_LEFT - 3, start[1] + _TO_BASELINE, f"{y}{axes.unit}", "end"))
    parts += (pen.text(place(x, 0)[0], _X_LABELS, signed(x)) for x in _round_numbers(low, span))
    for index, points in reversed(list(enumerate(lines.values()))):  # so that the first is on top
        parts.append(pen.curve((place(x, y) for x, y in points), index))
    height = _PLOT_HEIGHT
    if len(lines) > 1:
        parts += _key_to_curves(pen, list(lines))
        height += 3 + ceil(len(lines) / 2) * _KEY_LINE
    return _svg(title, height, parts)


def _round_numbers(low: int, span: int) -> range:
    """Return the values to label along an axis."""
    step = next((n for n in (1, 2, 5, 10, 20, 50, 100) if span / n <= _MOST_X_STEPS), span)
    return range(ceil(low / step) * step, low + span + 1, step)


def _key_to_curves(pen: Pen, names: list[str]) -> Iterator[str]:
    """Yield a sample of each line, with its name, in two columns."""
    for index, name in enumerate(names):
        row, column = divmod(index, 2)
        x, y = 4 + column * _WIDTH / 2, _FIRST_KEY + row * _KEY_LINE
        yield pen.curve([(x, y - _TO_BASELINE), (x + _KEY_SAMPLE, y - _TO_BASELINE)], index)
        yield pen.text(x + _KEY_SAMPLE + 4, y, name[:_KEY_LETTERS], "start")


def outcome_grid(pen: Pen, title: str, check: Check, target: int, mode: str) -> str:
    """Draw every roll of a check, in rows of ten, marked with what it comes to."""
    ranks, rolls, parts = _ranks(check), list(check.dice.weights), []
    samples: dict[str, str] = {}  # the first roll that gives each outcome
    for index, roll in enumerate(rolls):
        outcome = read_roll(check, target, roll, mode).outcome
        label = f"{roll % 100:02}" if len(rolls) == 100 else signed(roll)
        samples.setdefault(outcome.id, label)
        row, column = divmod(index, _TILES_IN_A_ROW)
        parts.append(
            pen.tile(column * _TILE, row * _TILE, label, outcome.succeeds, ranks[outcome.id])
        )
    beside = _TILE_KEY_LEFT + _TILE + 2
    for index, (key, chance) in enumerate(odds(check, target, mode).items()):
        outcome, y = check.outcomes[key], index * _TILE_KEY_LINE
        parts += [
            pen.tile(_TILE_KEY_LEFT, y, samples.get(key, ""), outcome.succeeds, ranks[key]),
            pen.text(beside, y + 7, outcome.name[:_TILE_KEY_LETTERS], "start"),
            pen.text(beside, y + 15.5, percent(chance), "start"),
        ]
    grid_height = ceil(len(rolls) / _TILES_IN_A_ROW) * _TILE
    return _svg(title, max(grid_height, len(check.outcomes) * _TILE_KEY_LINE), parts)


def _ranks(check: Check) -> dict[str, int]:
    """Return how far each outcome is from a plain success or failure. The best is listed first."""
    successes = [key for key, outcome in check.outcomes.items() if outcome.succeeds]
    failures = [key for key in check.outcomes if key not in successes]
    ranks = {key: rank for rank, key in enumerate(reversed(successes))}
    return ranks | {key: rank for rank, key in enumerate(failures)}


def _svg(title: str, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'font-family="Sheet Sans" font-size="{_TYPE_SIZE}"><title>{escape(title)}</title>'
        f"{''.join(parts)}</svg>"
    )
