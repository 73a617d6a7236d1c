"""The numbers that a fight needs, gathered so that they can stand by the weapons and wounds."""

from sheetgen.character.stats import Stats
from sheetgen.describe.phrases import dice_text
from sheetgen.describe.sheet.basics import is_blank, number_text
from sheetgen.describe.sheet.records import RatingRow, Slot, TilesFrame
from sheetgen.formulas.formula import Formula
from sheetgen.language import _


def fight_frames(stats: Stats) -> list[TilesFrame]:
    """Return a frame of what `[fight]` names, if the game's layout has a place for it."""
    fight = stats.game.fight
    if not fight or "fight" not in stats.game.sheet.names() or "fight" in stats.game.fields:
        return []
    tiles = []
    if fight.initiative:
        roll = f"+ {dice_text(fight.initiative_roll)}" if fight.initiative_roll else ""
        line = stats.lines[fight.initiative]
        tiles.append(_tile(stats, line.id, line.name, line.value, roll))
    if fight.actions:
        tiles.append(_actions_tile(stats, fight.actions))
    for key in fight.defence:
        rating = stats.lines.get(key)  # one that must be learned may be missing
        target = rating.target if rating else None
        tiles.append(_tile(stats, key, stats.game.name_of(key), target))
    return [TilesFrame(names=("fight",), rows=tuple(tiles), is_lesser=True)] if tiles else []


def _actions_tile(stats: Stats, actions: Formula) -> RatingRow:
    named = stats.lines.get(actions.text)
    return _tile(stats, "actions", named.name if named else _("Actions"), stats.value_of(actions))


def _tile(stats: Stats, key: str, name: str, value: int | str | None, aside: str = "") -> RatingRow:
    """Return one number as a tile. It repeats another on the sheet, so it is never saved."""
    if is_blank(stats) or value is None:
        slot = Slot(f"derived.fight.{key}", name)
    else:
        slot = Slot("", name, number_text(value))
    return RatingRow(Slot(text=name), slot, id=key, aside=aside)
