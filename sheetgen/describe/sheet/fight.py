"""The numbers that a fight needs, gathered so that they can stand by the weapons and wounds."""

from sheetgen.character.stats import Stats
from sheetgen.describe.phrases import dice_text
from sheetgen.describe.sheet.basics import is_blank, number_text
from sheetgen.describe.sheet.records import RatingRow, SheetSlot, TilesFrame
from sheetgen.formulas.formula import Formula
from sheetgen.game.game import Game
from sheetgen.game.play import Fight
from sheetgen.language import _


def _fight_of(game: Game) -> Fight | None:
    """Return the game's `[fight]`, if its layout has a place for that frame."""
    return game.fight if game.sheet.places("fight") and "fight" not in game.fields else None


def values_shown_for_fights(game: Game) -> set[str]:
    """Return the derived values that this frame shows, which need no other tile."""
    fight = _fight_of(game)
    if not fight:
        return set()
    shown = {fight.initiative, fight.actions.text if fight.actions else None}
    return {key for key in game.derived if key in shown and key not in game.pools}


def fight_frames(stats: Stats) -> list[TilesFrame]:
    """Return a frame with the initiative, the actions and the defences, if the layout wants one."""
    fight = _fight_of(stats.game)
    if not fight:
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
    frame = TilesFrame(names=("fight",), title=_("In a fight"), rows=tuple(tiles), is_lesser=True)
    return [frame] if tiles else []


def _actions_tile(stats: Stats, actions: Formula) -> RatingRow:
    """Return the actions in a round. Even a blank sheet has them, if they are the same for all."""
    derived = stats.game.derived.get(actions.text)
    name, count = derived.name if derived else _("Actions"), stats.value_of(actions)
    if not (derived.formula if derived else actions).names:
        return RatingRow(
            SheetSlot(text=name), SheetSlot("", name, number_text(count)), id="actions"
        )
    return _tile(stats, "actions", name, count)


def _tile(stats: Stats, key: str, name: str, value: int | str | None, aside: str = "") -> RatingRow:
    """Return one number as a tile. It follows from others, so it is never saved."""
    if is_blank(stats) or value is None:
        slot = SheetSlot(f"derived.fight.{key}", name)
    else:
        slot = SheetSlot("", name, number_text(value))
    return RatingRow(SheetSlot(text=name), slot, id=key, aside=aside)
