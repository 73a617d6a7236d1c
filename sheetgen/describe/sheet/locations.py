"""Where a character can be hit: a field whose rows everyone has, or the bands of a suit."""

from dataclasses import replace

from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.sheet.basics import about_hints, is_blank, without_zeros
from sheetgen.describe.sheet.figure import figure
from sheetgen.describe.sheet.pools import gauge
from sheetgen.describe.sheet.records import (
    AimBand,
    AimRow,
    Frame,
    HitBandsFrame,
    LocationsFrame,
    SheetSlot,
    TableColumn,
    TableFrame,
    TableRow,
)
from sheetgen.formulas.formula import Formula
from sheetgen.game import hits
from sheetgen.game.fields import Field
from sheetgen.game.game import Game
from sheetgen.game.hit_locations import HitLocations
from sheetgen.game.items import BodyPart, Item
from sheetgen.language import _, capitalised
from sheetgen.names import to_id

_LONGEST_LABEL = 6  # letters: no more fit on the figure


def fixed_rows_frame(stats: Stats, field: Field) -> Frame:
    """Return a table of the rows that everyone has. Hit locations get a figure, and wounds."""
    game = stats.game
    own = stats.character.things.get(field.id, ())
    items = list(game.fixed_rows[field.id].values() if is_blank(stats) else own)
    keys = [key for key in field.columns if key != "note" or any(key in i.cells for i in items)]
    columns = [TableColumn(capitalised(str(field.singular)))]
    columns += [
        TableColumn(str(field.columns[key].name), is_number=field.columns[key].kind.numeric)
        for key in keys
    ]
    written = [
        TableRow((SheetSlot(text=item.name), *(_cell(stats, field, item, key) for key in keys)))
        for item in items
    ]
    rows = without_zeros(written, [False] * len(columns))
    limbs = figure({_row_id(item): _label(row) for item, row in zip(items, rows, strict=True)})
    names, hints = (field.id,), about_hints(field.about)
    if not (limbs or field.pool):
        return TableFrame(
            names=names, title=field.name, hints=hints, columns=tuple(columns), rows=rows,
            takes_more=False,
        )  # fmt: skip

    # Unless the game has a pool for them, wounds come off the last column,
    # if it is a number that the rules work out.
    last = field.columns[keys[-1]].kind if keys else None
    takes_wounds = last is not None and last.worked and last.numeric and not is_blank(stats)
    with_wounds = []
    for item, row in zip(items, rows, strict=True):
        full = item.numbers.get(keys[-1]) if takes_wounds and not field.pool else None
        wounds = gauge(stats, f"{field.id}.{_row_id(item)}", item.name, full)
        with_wounds.append(replace(row, wounds=wounds))
    return LocationsFrame(
        names=names,
        title=field.name,
        hints=hints,
        columns=tuple(columns),
        rows=tuple(with_wounds),
        limbs=limbs,
        goes_below_zero=bool(field.pool and field.pool.min and field.pool.min.text != "0"),
    )


def _row_id(item: Item) -> str:
    return item.id or to_id(item.name)


def _label(row: TableRow) -> str:
    """Return what stands for a location on the figure: the cell after its name, if it is short."""
    text = row.cells[1].text if len(row.cells) > 1 else ""
    return text if len(text) <= _LONGEST_LABEL else ""


def _cell(stats: Stats, field: Field, item: Item, key: str) -> SheetSlot:
    """Return one cell of a fixed row. What is not known is left to be written in."""
    column, cell = field.columns[key], item.cells.get(key)
    name, label = f"{field.id}.{_row_id(item)}.{key}", f"{item.name}: {column.name}"
    if isinstance(cell, Formula) or (cell is None and column.formula):
        return SheetSlot(f"derived.{name}", label)
    if cell is None:
        return SheetSlot(f"play.{name}", label)
    return SheetSlot("", label, wording.cell_text(stats, cell, column))


def has_hit_bands(game: Game, field: Field) -> bool:
    """Say whether a field is the armour, or the body, that `[hit_locations]` is about."""
    rule = game.hit_locations
    return rule is not None and (field.id == rule.armor or hits.holds_parts(field))


def hit_band_frames(stats: Stats, field: Field) -> list[Frame]:
    """Return a frame for each suit that is worn, or else one to fill in."""
    game, character, rule = stats.game, stats.character, stats.game.hit_locations
    assert rule
    suits: list[Item | None] = [*character.things.get(field.id, ())]
    if field.id in character.cells:
        suits = [hits.own_body(game, field, character.cells[field.id])]
    row_key = field.id if field.single or not field.columns else f"{field.id}.#"
    parts_columns = [key for key, column in field.columns.items() if hits.holds_parts(column)]
    parts_key = ".".join([row_key, *parts_columns[:1]])
    frames: list[Frame] = []
    for suit in suits or [None]:
        aims = _aims(rule, suit) if suit else _empty_aims(game, rule, parts_key)
        frames.append(
            HitBandsFrame(
                names=(field.id,),
                title=field.name,
                worn=_worn(stats, field, suit, row_key),
                aims=tuple(aims.values()),
                limbs=figure({part: aim.value.text for part, aim in aims.items()}),
            )
        )
    return frames


def _worn(stats: Stats, field: Field, suit: Item | None, row_key: str) -> tuple[SheetSlot, ...]:
    """Return a suit's name and its other columns. A body has none."""
    if not field.columns:
        return ()
    cells = suit.cells if suit else {}
    slots = [SheetSlot(f"{row_key}.name", _("Worn"), suit.name if suit else "")]
    for key, column in field.columns.items():
        if not hits.holds_parts(column) and (key != "note" or cells.get(key)):
            text = wording.cell_text(stats, cells.get(key), column)
            slots.append(SheetSlot(f"{row_key}.{key}", str(column.name), text))
    if suit and suit.stowed:
        slots.append(SheetSlot("", _("Effects"), _("Stowed")))
    return tuple(slots)


def _aims(rule: HitLocations, suit: Item) -> dict[str, AimRow]:
    """Return a row for each part of a suit, by the part's id."""
    parts, aims = hits.parts_of(suit), {}
    for aim, part in parts.items():
        bands = (
            AimBand(rule.parts[found].name, SheetSlot(text=f"{rolls[0]}–{rolls[-1]}"), len(rolls))
            for found, rolls in hits.bands(rule, parts, aim).items()
        )
        value, absorbs = str(part.value), str(hits.absorption(rule, suit, aim))
        aims[aim] = AimRow(
            rule.parts[aim].name, SheetSlot(text=value), SheetSlot(text=absorbs), tuple(bands)
        )
    return aims


def _empty_aims(game: Game, rule: HitLocations, key: str) -> dict[str, AimRow]:
    """Return rows to fill in, for the parts that the catalogue's armour has."""
    catalogue = game.catalogue.get(rule.armor, {}).values()
    usual = {part: each for suit in catalogue for part, each in hits.parts_of(suit).items()}
    parts = {
        part: usual.get(part, BodyPart(1)) for part in rule.parts if part in usual or not usual
    }
    aims = {}
    for aim in parts:
        name, bands = rule.parts[aim].name, []
        for found in hits.bands(rule, parts, aim):
            found_name = rule.parts[found].name
            rolls = SheetSlot(f"derived.{key}.{aim}.{found}", f"{name}: {found_name}")
            bands.append(AimBand(found_name, rolls, length=1))
        value = SheetSlot(f"{key}.{aim}.value", f"{name}: {_('Value')}")
        absorbs = SheetSlot(f"{key}.{aim}.absorbs", f"{name}: {_('Absorbs')}")
        aims[aim] = AimRow(name, value, absorbs, tuple(bands))
    return aims
