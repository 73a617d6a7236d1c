"""The whole sheet of a character in play."""

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.play.evening import evening_panels
from sheetgen.builder.engine.play.frames import frame_panel, is_target
from sheetgen.builder.engine.steps.person import portrait
from sheetgen.builder.engine.widgets import Block, Button, Panel, Paragraph
from sheetgen.describe.sheet import records
from sheetgen.describe.sheet.account import sheet_account
from sheetgen.language import _


def sheet_blocks(desk: Desk) -> list[Block]:
    """Return who the character is, each frame of its sheet, and what can happen to it."""
    account = sheet_account(desk.stats)
    packages = (each for each in account.frames if isinstance(each, records.PackagesFrame))
    slots = [*account.header, *(row.value for frame in packages for row in frame.rows)]
    facts = [account.status, *(f"{slot.label}: {slot.text}" for slot in slots if slot.text)]
    if account.player.text:
        facts.append(_("Played by {name}", name=account.player.text))
    lines = [
        Paragraph(account.description.text, "lead"),
        Paragraph(" · ".join(filter(None, facts)), "aside"),
    ]
    who: list[Block] = [Panel("words", "heading", [line for line in lines if line.text])]
    face = portrait(desk)
    if face.picture or face.address:
        who.insert(0, face)
    wide: list[records.Frame] = [
        frame for frame in account.frames if isinstance(frame, records.LadderFrame)
    ]
    narrow = sorted((frame for frame in account.frames if frame not in wide), key=_urgency)
    blocks: list[Block] = [Panel("who", "beside", who)]
    if desk.progress.findings:
        blocks.append(Paragraph(_("This character isn’t finished, or breaks a rule."), "wrong"))
    panels = [*_panels(desk, narrow), *evening_panels(desk)]
    return [_jumps(panels), *blocks, *_panels(desk, wide), Panel("sheet", "sheet", panels)]


def _jumps(panels: list[Panel]) -> Panel:
    """Return a chip that leads to each titled frame, since on a phone the sheet is long."""
    chips = [
        Button(panel.title, {"do": "", "to": panel.key}, command="jump", look="chip")
        for panel in panels
        if panel.title
    ]
    return Panel("jumps", "jumps", chips)


def _panels(desk: Desk, frames: list[records.Frame]) -> list[Panel]:
    return [panel for frame in frames if (panel := frame_panel(desk, frame))]


def _urgency(frame: records.Frame) -> int:
    """Sort what a fight needs before the rest, since a phone shows so little at a time."""
    if isinstance(frame, records.TilesFrame) and len(frame.rows) > 1:
        return 0
    if isinstance(frame, records.PoolFrame | records.LocationsFrame):
        return 1
    if isinstance(frame, records.TableFrame) and any(map(is_target, frame.columns)):
        return 2  # weapons, and whatever else is rolled
    return 3 if isinstance(frame, records.BoxesFrame) else 4
