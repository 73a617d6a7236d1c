"""What takes a line each: a character's packages, and its fields that have no columns."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.sheet.basics import (
    FreeLines,
    about_hints,
    free_lines,
    is_blank,
    number_text,
    value_slot,
)
from sheetgen.describe.sheet.records import (
    FactsFrame,
    Hint,
    LinesFrame,
    PackagesFrame,
    RatingRow,
    SheetSlot,
)
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.packages import Package
from sheetgen.language import _

_MOST_PACKAGE_BOXES = 6  # on a blank sheet, counting those for the choices within options


def header_slots(stats: Stats) -> tuple[SheetSlot, ...]:
    """Return the packages, fields and values that the game puts under the name."""
    game, packages = stats.game, _package_rows(stats)
    slots: list[SheetSlot] = []
    for key in game.sheet.header:
        if key in packages:
            slots.append(packages[key].value)
        elif key in game.fields:
            slots += _field_slots(stats, game.fields[key])
        elif key in game.derived:
            slot, unit = value_slot(stats, stats.lines[key], "derived"), game.derived[key].unit
            slots.append(replace(slot, text=f"{slot.text} {unit}") if slot.text and unit else slot)
        elif key in stats.lines and not any(each.id == key for each in game.all_packages):
            slots.append(_rating_slot(stats, key))
        elif key == "experience":
            slots.append(experience_slot(stats))
    return tuple(slots)


def _rating_slot(stats: Stats, key: str) -> SheetSlot:
    """Return a rating's value, followed by the number to roll against if that is another."""
    line = stats.lines[key]
    slot = value_slot(stats, line, stats.game.all_ratings[key].group)
    if slot.text and line.target != line.value:
        return replace(slot, text=f"{slot.text} ({number_text(line.target)})")
    return slot


def experience_slot(stats: Stats) -> SheetSlot:
    """Return the place for the experience that is still to be spent."""
    rule, left = stats.game.experience, stats.experience.left if stats.experience else None
    return SheetSlot("play.experience", rule.name if rule else _("Experience"), number_text(left))


def experience_frame(stats: Stats) -> FactsFrame:
    """Return a frame for the experience that has been earned and spent, and what is left."""
    left, totals = experience_slot(stats), stats.experience
    slots = (
        SheetSlot("derived.experience.earned", _("Earned"), str(totals.earned) if totals else ""),
        SheetSlot("derived.experience.spent", _("Spent"), str(totals.spent) if totals else ""),
        replace(left, label=_("Left to spend")),
    )
    return FactsFrame(names=("experience",), title=left.label, slots=slots)


def package_frames(stats: Stats) -> list[PackagesFrame]:
    """Return one frame for the packages that the header doesn't show, if there are any."""
    in_header = stats.game.sheet.header
    rows = tuple(row for key, row in _package_rows(stats).items() if key not in in_header)
    return [PackagesFrame(names=("packages",), rows=rows)] if rows else []


def _package_rows(stats: Stats) -> dict[str, RatingRow]:
    """Return a row for each package, by its id. They are fixed once the character is made."""
    if is_blank(stats):
        boxes = _blank_boxes(stats.game)
        return {slot.key: RatingRow(SheetSlot(text=slot.label), slot, slot.key) for slot in boxes}
    rows = {}
    for key, chosen in wording.packages(stats).items():
        abouts = (taken.option.about for taken in stats.character.taken if taken.package.id == key)
        value, about = SheetSlot("", chosen.name, chosen.text), " · ".join(filter(None, abouts))
        rows[key] = RatingRow(SheetSlot(text=chosen.name), value, key, about=about)
    return rows


def _blank_boxes(game: Game) -> list[SheetSlot]:
    """Return a box for each package. The choices within its options share one, if they are many."""
    everything = {package.id: SheetSlot(package.id, package.name) for package in game.all_packages}
    if len(everything) <= _MOST_PACKAGE_BOXES:
        return list(everything.values())
    boxes = []
    for package in game.packages.values():
        boxes.append(everything[package.id])
        inner = {each.id for each in package.with_inner()} - {package.id}
        common = _asked_by_every_option(package)
        boxes += [everything[key] for key in common]
        if inner - set(common):
            label = _("{name}: choices", name=package.name)
            boxes.append(SheetSlot(f"play.choices.{package.id}", label))
    return boxes


def _asked_by_every_option(package: Package) -> list[str]:
    """Return the ids of the inner packages that must be chosen whichever option is taken."""
    options = list(package.options.values())
    first = options[0].packages if options else {}
    return [key for key in first if all(key in option.packages for option in options)]


def has_several_boxes(game: Game, field: Field) -> bool:
    """Say whether a field takes more than one line, as one with a number for each pool does."""
    return "" not in field.kind.boxes(None, field, game)


def facts_frame(stats: Stats, fields: Sequence[Field]) -> FactsFrame:
    """Return a frame with a labelled line for each field. One of several lines gives it a title."""
    slots: list[SheetSlot] = []
    hints = []
    for field in fields:
        slots += _field_slots(stats, field)
        cell = stats.character.cells.get(field.id, field.default)
        if about := wording.cell_about(cell, field):
            hints.append(Hint(slots[-1].text, about, is_markdown=True))
    return FactsFrame(
        names=tuple(field.id for field in fields),
        title=fields[0].name if has_several_boxes(stats.game, fields[0]) else "",
        hints=tuple(hints),
        slots=tuple(slots),
    )


def list_frame(stats: Stats, field: Field) -> LinesFrame:
    """Return a frame with a line for each entry of a field that holds a list."""
    cell, options = stats.character.cells.get(field.id), stats.game.sheet.options_of(field.id)
    entries = cell if isinstance(cell, tuple) else ()
    spare = SheetSlot(f"{field.id}.#", field.name)
    free = free_lines(options, len(entries), FreeLines(0, takes_more=True))
    return LinesFrame(
        names=(field.id,),
        title=field.name,
        hints=about_hints(field.about),
        slots=tuple(replace(spare, text=str(entry)) for entry in entries),
        spare=spare,
        empty_lines=free.lines,
        takes_more=free.takes_more,
        is_numbered=options.numbered,
    )


def _field_slots(stats: Stats, field: Field) -> list[SheetSlot]:
    """Return the places for a field's value: one, or several if it has a part for each pool."""
    cell = stats.character.cells.get(field.id, field.default)
    if is_blank(stats) and field.formula and field.formula.names:
        cell = None
    key = f"derived.{field.id}" if field.formula else field.id
    return [
        SheetSlot(f"{key}.{part}" if part else key, str(label), text)
        for part, (label, text) in field.kind.boxes(cell, field, stats.game).items()
    ]
