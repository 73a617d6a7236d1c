"""The step for a character's name, portrait and notes, and for the game's fields of one value."""

from typing import Any

from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.keys import names_of, value_of, with_value
from sheetgen.builder.engine.steps.cells import as_typed, cell_blocks, changed_cell
from sheetgen.builder.engine.steps.lists import WordsStep
from sheetgen.builder.engine.steps.step import DETAILS, PERSON, CreationStep
from sheetgen.builder.engine.widgets import Block, Button, Change, Input, Panel, Portrait, Prose
from sheetgen.describe.summary import field_rule
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.language import _, listed, lowered

_TEXT_KEYS = ("name", "player", "description", "notes")


class PersonStep(CreationStep):
    """Who the character is."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, PERSON, _("Who you are"), [*_TEXT_KEYS, "portrait"])

    def chosen(self) -> str:
        return str(self.desk.keys.get("name", ""))

    def blocks(self) -> list[Block]:
        """Return the portrait beside the names, and then the description and the notes."""
        desk = self.desk
        face = portrait(desk)
        buttons = [Button(_("Choose a picture"), {"do": "portrait"}, command="portrait")]
        if face.picture or face.address:
            buttons.append(Button(_("Remove"), {"do": "portrait", "value": ""}))
        names: list[Block] = [
            text_input(desk, "name", _("Character’s name")),
            text_input(desk, "player", _("Player")),
            Panel("portrait", "buttons", buttons),
        ]
        return [
            Panel("who", "beside", [face, Panel("names", "fields", names)]),
            text_input(desk, "description", _("Description"))._replace(
                hint=_("A line about who this is")
            ),
            text_input(desk, "notes", _("Notes"))._replace(type="lines"),
        ]


class DetailsStep(CreationStep):
    """The game's fields that hold one value, such as an age or a sum of money."""

    def __init__(self, desk: Desk) -> None:
        self.fields = plain_fields(desk.game)
        first, *others = (field.name for field in self.fields)
        name = listed([first, *map(lowered, others)]) if len(others) < 2 else _("Details")
        super().__init__(desk, DETAILS, name, [field.id for field in self.fields])

    def about(self) -> Prose:
        """Say that the step may be skipped, unless some rule uses one of its fields."""
        asked = {key for finding in self.desk.progress.findings for key in finding.keys}
        return "" if (asked | self.game.names_in_formulas) & set(self.owns) else f"{_('Optional')}."

    def chosen(self) -> str:
        cells = ((field, self.desk.character.cells.get(field.id)) for field in self.fields)
        return ", ".join(filter(None, (as_typed(self.desk, field, cell) for field, cell in cells)))

    def blocks(self) -> list[Block]:
        return [self._panel(field) for field in self.fields]

    def _panel(self, field: Field) -> Panel:
        """Return what sets one field, with a button for any dice that it is rolled on."""
        desk = self.desk
        cell = desk.character.cells.get(field.id, field.default)
        inputs = cell_blocks(desk, field, cell, {"do": "set_field", "field": field.id})
        inputs = [each._replace(bare=True) if isinstance(each, Input) else each for each in inputs]
        if field.kind.many and not field.options:
            inputs = WordsStep(desk, field).blocks()
        if dice := desk.character.to_roll.get(field.id):
            change = {"do": "roll_field", "field": field.id}
            roll = Button(_("Roll {dice}", dice=dice.text), change, icon="dice")
            inputs.append(Panel("roll", "buttons", [roll]))
        about = desk.host.prose(field.about) or field_rule(self.game, field)
        return Panel(field.id, "stack", inputs, field.name if len(self.fields) > 1 else "", about)


def plain_fields(game: Game) -> list[Field]:
    """Return the fields of a character that hold one value, and that the rules don't work out."""
    return [field for field in game.fields_of(npc=False) if not (field.columns or field.formula)]


def portrait(desk: Desk) -> Portrait:
    """Return the picture that was chosen in the browser, or else the one that the file names."""
    work = desk.work
    address = desk.host.portrait_address(work) if value_of(work.keys, ["portrait"]) else ""
    return Portrait(_("Portrait"), work.picture, address)


def text_input(desk: Desk, key: str, label: str) -> Input:
    """Return the input for one of the keys of free text that every character has."""
    value = value_of(desk.keys, [key]) or ""
    text = "\n\n".join(map(str, value)) if isinstance(value, list) else str(value)
    return Input(label, text, {"do": "set_text", "key": key}, type="text")


def set_text(desk: Desk, change: Change) -> Result:
    key = _TEXT_KEYS[_TEXT_KEYS.index(change["key"])]
    return Result(desk.with_keys(with_value(desk.keys, [key], str(change["value"]).strip())))


def set_portrait(desk: Desk, change: Change) -> Result:
    """Use a picture that the browser has under this name, or with no name have no portrait."""
    picture = str(change["value"])
    keys = desk.keys if picture else with_value(desk.keys, ["portrait"], None)
    return Result(desk.with_work(picture=picture, keys=keys))


def set_field(desk: Desk, change: Change) -> Result:
    field = desk.game.fields[change["field"]]
    cell = desk.character.cells.get(field.id)
    return _with_field(desk, field, changed_cell(desk, field, cell, change))


def roll_field(desk: Desk, change: Change) -> Result:
    """Roll the dice that a package gives for a field, such as gold."""
    field = desk.game.fields[change["field"]]
    dice = desk.character.to_roll[field.id]
    return _with_field(desk, field, dice.roll(desk.host.random, desk.values.scope))


def _with_field(desk: Desk, field: Field, value: Any) -> Result:
    return Result(desk.with_keys(with_value(desk.keys, names_of(field), value)))


ACTIONS = {
    "set_text": set_text,
    "portrait": set_portrait,
    "set_field": set_field,
    "roll_field": roll_field,
}
