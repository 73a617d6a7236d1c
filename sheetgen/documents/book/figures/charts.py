"""Odds as pictures. Shapes and dashes carry the meaning, so it survives a black-and-white printer.

One unit is a point at the narrowest that a picture is printed, so its type is never under 7 pt.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from sheetgen.formulas.words import percent, signed
from sheetgen.game.checks import Check, odds, read_roll

WIDTH = 236
_DASHES = ("none", "5 2.5", "1.2 2", "7 2 1.2 2", "3 3", "10 2.5")


class Pen:
    """Classes let a web page's dark mode override the colours."""

    def __init__(self, accent: str, *, ink_saver: bool) -> None:
        self.fills = not ink_saver
        colours = {"accent": accent, "ink": "#16161a", "rule": "#c4c4c8", "wash": "#e9e5dc"}
        self.colours = (
            dict.fromkeys(colours, "black") if ink_saver else colours | {"paper": "white"}
        )

    def text(
        self, x: float, y: float, words: object, anchor: str = "middle", ink: str = "ink"
    ) -> str:
        return (
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" class="fill-{ink}" '
            f'fill="{self.colours[ink]}">{escape(str(words))}</text>'
        )

    def path(
        self, points: Iterable[tuple[float, float]], ink: str, width: float, dash: int = 0
    ) -> str:
        steps = " L".join(f"{x:.1f} {y:.1f}" for x, y in points)
        return (
            f'<path d="M{steps}" fill="none" class="stroke-{ink}" stroke="{self.colours[ink]}" '
            f'stroke-width="{width}" stroke-dasharray="{_DASHES[dash % len(_DASHES)]}"/>'
        )

    def tile(self, x: float, y: float, words: object, succeeds: bool, rank: int) -> str:
        """Rank 0 is a plain success or failure, and higher ones are more so."""
        solid = self.fills and succeeds and rank == 1
        fill = "accent" if solid else "wash" if self.fills and succeeds else ""
        ink = "accent" if succeeds else "ink"
        shape = (
            f'<rect x="{x + 1}" y="{y + 1}" width="14" height="14" rx="{7 if rank % 2 else 1}" '
            f'class="fill-{fill} stroke-{ink}" fill="{self.colours.get(fill, "none")}" '
            f'stroke="{self.colours[ink]}" stroke-width="{0.5 + rank // 2 + rank % 2 * 0.4}" '
            f'stroke-dasharray="{"none" if succeeds else "1.5 1.5"}"/>'
        )
        label = self.text(x + 8, y + 10.6, words, ink="paper" if solid else "ink")
        return shape * (succeeds or rank > 0) + label * (words != "")


def _svg(title: str, height: float, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'font-family="Sheet Sans" font-size="7.2"><title>{escape(title)}</title>'
        f"{''.join(parts)}</svg>"
    )


def curves(
    pen: Pen, title: str, lines: Mapping[str, Sequence[tuple[int, float]]], axes: tuple[str, str],
    top: int = 100, unit: str = "%",
) -> str:  # fmt: skip
    """Lines of (x, y), with y from 0 to `top`. `axes` names x and y."""
    xs = [x for points in lines.values() for x, _ in points]
    low, span = min(xs), max(xs) - min(xs) or 1

    def at(x: float, y: float) -> tuple[float, float]:
        return 24 + (x - low) / span * (WIDTH - 32), 124 - min(y, top) / top * 108

    parts = [pen.text(0, 7, axes[1], "start"), pen.text(WIDTH / 2 + 8, 145, axes[0])]
    for y in (top * quarter // 4 for quarter in range(5)):
        parts += [pen.path([at(low, y), at(low + span, y)], "rule", 0.4)]
        parts += [pen.text(21, at(low, y)[1] + 2.5, f"{y}{unit}", "end")]
    step = next((n for n in (1, 2, 5, 10, 20, 50, 100) if span / n <= 11), span)
    parts += [
        pen.text(at(x, 0)[0], 134, signed(x))
        for x in range(-(-low // step) * step, low + span + 1, step)
    ]
    for index, (name, points) in reversed(list(enumerate(lines.items()))):  # the first on top
        ink, width = ("ink", 0.9) if index else ("accent", 1.8)
        parts += [pen.path((at(x, y) for x, y in points), ink, width, index)]
        x, y = 4 + index % 2 * 118, 158 + index // 2 * 10
        if len(lines) > 1:
            parts += [pen.path([(x, y - 2.5), (x + 20, y - 2.5)], ink, width, index)]
            parts += [pen.text(x + 24, y, name[:27], "start")]
    return _svg(title, 149 + (len(lines) > 1) * (3 + (len(lines) + 1) // 2 * 10), parts)


def outcome_grid(pen: Pen, title: str, check: Check, target: int, mode: str) -> str:
    """Every roll, in rows of ten, marked with what it comes to."""
    good = [key for key, outcome in check.outcomes.items() if outcome.succeeds]
    bad = [key for key in check.outcomes if key not in good]
    ranks = {key: rank for keys in (good[::-1], bad) for rank, key in enumerate(keys)}
    rolls, parts, firsts = list(check.dice.weights), [], dict[str, str]()
    for index, roll in enumerate(rolls):
        outcome = read_roll(check, target, roll, mode).outcome
        label = f"{roll % 100:02}" if len(rolls) == 100 else signed(roll)
        firsts.setdefault(outcome.id, label)
        parts.append(
            pen.tile(index % 10 * 16, index // 10 * 16, label, outcome.succeeds, ranks[outcome.id])
        )
    for index, (key, chance) in enumerate(odds(check, target, mode).items()):
        outcome, y = check.outcomes[key], index * 24
        parts.append(pen.tile(166, y, firsts.get(key, ""), outcome.succeeds, ranks[key]))
        parts += [
            pen.text(184, y + 7, outcome.name[:16], "start"),
            pen.text(184, y + 15.5, percent(chance), "start"),
        ]
    return _svg(title, max((len(rolls) + 9) // 10 * 16, len(check.outcomes) * 24), parts)
