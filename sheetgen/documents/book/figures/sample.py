"""A ready-made character as a boxed example, for a chapter on making one."""

from collections.abc import Iterator

from sheetgen.character.character import Choice
from sheetgen.character.lines import Line
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.formulas.words import signed
from sheetgen.language import _
from sheetgen.markdown.elements import Element, new


def sample_box(stats: Stats) -> Element:
    """Return a box with a character's name, and a line for each thing that it has chosen."""
    character = stats.character
    box = new("blockquote", class_="example sample")
    box.append(new("p", _("Example: {name}", name=character.name), class_="label"))
    if character.description:
        box.append(new("p", character.description))
    for title, texts in _lists(stats):
        if texts:
            box.append(new("p", new("b", f"{title}:"), f" {', '.join(texts)}."))
    return box


def _lists(stats: Stats) -> Iterator[tuple[str, list[str]]]:
    """Yield each line's title and items. A rating that is still at its base is left out."""
    game, character = stats.game, stats.character
    for name, options in wording.packages(stats).values():
        yield name, [options]
    for key, lines in stats.groups.items():
        rated = (line for line in lines if line.value is not None)
        yield game.ratings[key].name, [_said(line) for line in rated if _is_notable(line)]
    for key, pick in game.picks.items():
        if pick.bonus is None:
            yield pick.name, [_pick_text(stats, p) for p in character.picked if p.pick == key]
        else:
            yield pick.name, [_said(target) for target in stats.targets]
    for key, things in character.things.items():
        if not game.fields[key].rows:
            yield game.fields[key].name, [thing.name for thing in things]
    yield _("Gear"), list(character.gear)
    yield _("Worked out"), [_said(line) for line in stats.derived if line.value is not None]


def _is_notable(line: Line) -> bool:
    """Tell whether a rating differs from what everyone has."""
    base = line.rating.base if line.rating else None
    if base is None:
        return bool(line.value)
    return line.raised or (base.text.isdecimal() and int(base.text) != line.value)


def _said(line: Line) -> str:
    note = f" ({line.note})" if line.note else ""
    return f"{line.label or line.name}\u00a0{signed(line.value)}{note}"


def _pick_text(stats: Stats, picked: Choice) -> str:
    name, text = wording.picked_in_a_line(stats, picked)
    return f"{name} ({text.rstrip('.')})" if text else name
