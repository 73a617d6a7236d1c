"""The frame that `[hit_locations]` offers: for each aim, the rolls that find each part."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.documents.sheet.figure import Limb, figure
from sheetgen.documents.sheet.frames import EDGES, LINE, Frame, Slot, widest_word
from sheetgen.game import hits
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.items import Item, Part
from sheetgen.language import _

_BAND = 2.9  # the narrowest that holds its words
_FIGURE = 6.6


class Band(NamedTuple):
    name: str
    rolls: Slot
    length: int


class Aim(NamedTuple):
    name: str
    value: Slot
    absorbs: Slot
    bands: list[Band]


@dataclass(kw_only=True, eq=False, repr=False)
class HitBands(Frame):
    kind = "hit_bands"
    worn: list[Slot]
    aside: str  # what is worn, if it needs no line to write on
    aims: list[Aim]
    limbs: list[Limb]

    def __post_init__(self) -> None:
        self.names = 0.5 + widest_word((aim.name for aim in self.aims), 1)
        self.band = max(_BAND, widest_word((aim.name for aim in self.aims), 0.8) + 0.3)
        self.figures = {head: 0.8 + widest_word([head], 0.8) for head in (_("Value"), _("Absorbs"))}
        self.words = self.names + sum(self.figures.values())
        self.least = EDGES + self.words + self.band * len(self.aims)
        self.want = self.least + _FIGURE + 8

    def has_figure(self, width: float) -> bool:
        return bool(self.limbs) and width + EDGES >= self.least + _FIGURE

    def shares(self, aim: Aim, width: float) -> list[float]:
        """Each band's percentage: in proportion, once each has room for its words."""
        room = width - self.words - _FIGURE * self.has_figure(width)
        least = min(self.band / max(room, 1), 1 / len(aim.bands))
        left, total = 1 - least * len(aim.bands), sum(band.length for band in aim.bands) or 1
        return [100 * (least + left * band.length / total) for band in aim.bands]

    def body_height(self, width: float) -> float:
        return LINE * bool(self.worn) + max(
            1.3 + 2.1 * len(self.aims), 9.6 * self.has_figure(width)
        )


def draws(game: Game, field: Field) -> bool:
    rule = game.hit_locations
    return bool(rule and (field.id == rule.armor or hits.holds_parts(field)))


def frames(sheet: Stats, field: Field, *, fillable: bool) -> Iterator[HitBands]:
    """One for each suit, or one to fill in."""
    game, character, rule = sheet.game, sheet.character, sheet.game.hit_locations
    assert rule
    suits = character.things.get(field.id, ())
    if field.id in character.cells:
        suits = (hits.own_body(game, field, character.cells[field.id]),)
    row = field.id if field.single or not field.columns else f"{field.id}.#"
    parts = next((f"{row}.{key}" for key, c in field.columns.items() if hits.holds_parts(c)), row)
    for suit in suits or [None]:
        given = suit.cells if suit else {}
        worn = [Slot(f"{row}.name", _("Worn"), suit.name if suit else "")] if field.columns else []
        worn += [
            Slot(f"{row}.{key}", c.name, wording.cell_text(sheet, given.get(key), c))
            for key, c in field.columns.items()
            if not hits.holds_parts(c) and (key != "note" or given.get(key))
        ]
        aims = _aims(rule, suit) if suit else _empty(game, rule, parts)
        aside = ""
        if suit and worn and not fillable:  # it heads the bands, which saves a line
            details = (f"{slot.label} {slot.text}" for slot in worn[1:] if slot.text)
            aside, worn = " · ".join([suit.name, *details]), []
        yield HitBands(
            keys=(field.id,),
            title=field.name,
            aside=aside,
            worn=worn,
            aims=list(aims.values()),
            limbs=figure({key: aim.value.text for key, aim in aims.items()}),
        )


def _aims(rule: hits.HitLocations, suit: Item) -> dict[str, Aim]:
    parts = hits.parts_of(suit)
    return {
        key: Aim(
            rule.parts[key].name,
            Slot("", "", str(part.value)),
            Slot("", "", str(hits.absorption(rule, suit, key))),
            [
                Band(rule.parts[found].name, Slot("", "", f"{band[0]}–{band[-1]}"), len(band))
                for found, band in hits.bands(rule, parts, key).items()
            ],
        )
        for key, part in parts.items()
    }


def _empty(game: Game, rule: hits.HitLocations, row: str) -> dict[str, Aim]:
    """With the parts that the catalogue's armour has."""
    shelf = game.catalogue.get(rule.armor, {}).values()
    usual = {part: each for suit in shelf for part, each in hits.parts_of(suit).items()}
    parts = {key: usual.get(key, Part(1)) for key in rule.parts if key in usual or not usual}
    names = {key: rule.parts[key].name for key in parts}
    return {
        aim: Aim(
            name,
            Slot(f"{row}.{aim}.value", f"{name}: {_('Value')}"),
            Slot(f"{row}.{aim}.absorbs", f"{name}: {_('Absorbs')}"),
            [
                Band(names[key], Slot(f"derived.{row}.{aim}.{key}", f"{name}: {names[key]}"), 1)
                for key in hits.bands(rule, parts, aim)
            ],
        )
        for aim, name in names.items()
    }
