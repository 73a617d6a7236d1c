"""The tables of what a character has and has chosen: weapons, armour, talents, spells."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.character.character import Choice
from sheetgen.character.stats import Stats
from sheetgen.describe import wording
from sheetgen.describe.phrases import adds_text, with_bonus
from sheetgen.describe.sheet.basics import (
    FreeLines,
    about_hints,
    free_lines,
    is_blank,
    without_zeros,
)
from sheetgen.describe.sheet.records import Hint, SheetSlot, TableColumn, TableFrame, TableRow
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.language import _, capitalised, original
from sheetgen.names import to_id

# How many letters to leave room for, in writing each of these.
_NAME_LETTERS, _WORD_LETTERS, _SENTENCE_LETTERS, _NUMBER_LETTERS = 18, 10, 24, 6
_LETTERS_PER_SHARE = 3.6  # a kind of column says what share of a table it needs
_COLUMNS_OF_EVERY_PICK = ("bonus", "requires", "benefit", "cost")
_MOST_FREE_SLOTS = 24  # that get a line each
_USUAL_PICKS, _MOST_PICKS = 4, 12  # lines on a blank sheet


class FilledColumn(NamedTuple):
    """A column's head, and its text for each row."""

    head: TableColumn
    texts: list[str]
    zero_is_usual: bool = False


def rows_of(title: str, columns: Sequence[FilledColumn]) -> list[TableRow]:
    """Turn a table's columns into its rows."""
    rows = []
    for texts in zip(*(column.texts for column in columns), strict=True):
        cells = (
            SheetSlot(column.head.key, f"{title}: {column.head.name}", text)
            for column, text in zip(columns, texts, strict=True)
        )
        rows.append(TableRow(tuple(cells)))
    return rows


def _number_column(name: str, key: str, texts: list[str]) -> FilledColumn:
    return FilledColumn(TableColumn(str(name), key, _NUMBER_LETTERS, is_number=True), texts)


def _effects_column(texts: list[str]) -> list[FilledColumn]:
    """Return a column for what the rows do to ratings, if any of them does anything."""
    return [FilledColumn(TableColumn(_("Effects"), "", _WORD_LETTERS), texts)] if any(texts) else []


def pick_frames(stats: Stats) -> list[TableFrame]:
    """Return a table for each kind of pick, but for those that are shown among the ratings."""
    frames = []
    for pick in stats.game.picks.values():
        held = [picked for picked in stats.character.all_picked if picked.pick == pick.id]
        # With a fixed bonus each is a target, which stands under its rating.
        if is_blank(stats) or not pick.bonus or any(picked.adds for picked in held):
            frames.append(_pick_frame(stats, pick, held))
    return frames


def _pick_frame(stats: Stats, pick: Pick, held: list[Choice]) -> TableFrame:
    """Return the table of one kind of pick. A blank one has a line for each that is to be made."""
    columns = _pick_columns(stats, pick, held)
    count = _USUAL_PICKS
    if pick.count and not pick.count.names:
        count = min(pick.count.whole({}), _MOST_PICKS)
    options = stats.game.sheet.options_of(pick.id)
    usual = FreeLines(max(count - 1, 0) if is_blank(stats) else 0, takes_more=True)
    free = free_lines(options, len(held), usual)
    return TableFrame(
        names=(pick.id,),
        title=pick.name,
        columns=tuple(column.head for column in columns),
        rows=tuple(rows_of(pick.name, columns)),
        empty_lines=free.lines,
        takes_more=free.takes_more,
        is_numbered=options.numbered,
    )


def _pick_columns(stats: Stats, pick: Pick, held: list[Choice]) -> list[FilledColumn]:
    """Return the columns that a kind of pick needs."""
    game, key = stats.game, f"{pick.id}.#"

    def words(name: str, part: str, letters: int, texts: list[str]) -> FilledColumn:
        return FilledColumn(TableColumn(capitalised(str(name)), f"{key}.{part}", letters), texts)

    columns = [words(pick.singular, "name", _NAME_LETTERS, [picked.name for picked in held])]
    if pick.of:
        group = game.ratings[pick.of]
        lines = [stats.lines.get(picked.rating) for picked in held]
        names = [line.name if line else "" for line in lines]
        columns.append(words(group.singular, to_id(original(group.singular)), _WORD_LETTERS, names))
        if pick.bonus is None:
            bonuses = [with_bonus("", p.bonus).strip() if p.rating else "" for p in held]
            columns.append(_number_column(_("Bonus"), f"{key}.bonus", bonuses))
        targets = [wording.target_of(stats, picked) for picked in held]
        columns.append(_number_column(game.check_of(group).heading, f"derived.{key}", targets))
    for part, column in pick.columns.items():
        if part not in _COLUMNS_OF_EVERY_PICK:
            texts = [wording.cell_text(stats, picked.cells.get(part), column) for picked in held]
            letters = round(_LETTERS_PER_SHARE * column.kind.share)
            head = TableColumn(str(column.name), f"{key}.{part}", letters, column.kind.numeric)
            columns.append(FilledColumn(head, texts))
    if pick.bonus is None:
        benefits = [picked.benefit for picked in held]
        columns.append(words(_("Benefit"), "benefit", _SENTENCE_LETTERS, benefits))
        needs = [", ".join(picked.requires) for picked in held]
        if any(needs) or _may_have_requirements(game, pick):
            columns.append(words(_("Requires"), "requires", _WORD_LETTERS, needs))
    is_bought = any(pick.id in budget.pays_for for budget in game.budgets.values())
    if any(picked.cost for picked in held) or (is_blank(stats) and is_bought):
        columns.append(_number_column(_("Cost"), f"{key}.cost", [signed(p.cost) for p in held]))
    return columns + _effects_column([adds_text(game, picked.adds) for picked in held])


def _may_have_requirements(game: Game, pick: Pick) -> bool:
    """Say whether a new pick may require anything: it is the player's own, or a listed one does."""
    catalogue = game.catalogue.get(pick.id, {}).values()
    return not catalogue or any(item.cells.get("requires") for item in catalogue)


def things_frame(stats: Stats, field: Field, *, is_form: bool) -> TableFrame:
    """Return the table of a field that has columns."""
    game, things = stats.game, stats.character.things.get(field.id, ())
    options = game.sheet.options_of(field.id)
    row_key = field.id if field.single else f"{field.id}.#"
    name_head = TableColumn(_("Name"), f"{row_key}.name", _NAME_LETTERS)
    columns = [FilledColumn(name_head, [thing.name for thing in things])]
    for key in field.columns:
        if key != "note" or any(thing.cells.get(key) for thing in things):
            columns += _field_columns(stats, field, key, row_key)
    effects = [_("Stowed") if thing.stowed else adds_text(game, thing.adds) for thing in things]
    columns += _effects_column(effects)

    rows = [
        replace(row, slots=thing.total("slots", 1), is_stowed=thing.stowed)
        for row, thing in zip(rows_of(field.name, columns), things, strict=True)
    ]
    rows = list(without_zeros(rows, [each.zero_is_usual for each in columns], is_form=is_form))
    used = sum(row.slots for row in rows) if options.numbered else len(rows)
    free = free_lines(options, used, _usual_free_lines(stats, field, things))
    return TableFrame(
        names=(field.id, "writing") if field.id == "gear" else (field.id,),
        title=field.name,
        hints=about_hints(field.about) + _hints(stats, field, things),
        columns=tuple(column.head for column in columns),
        rows=tuple(rows),
        empty_lines=free.lines,
        takes_more=free.takes_more,
        is_numbered=options.numbered,
    )


def _usual_free_lines(stats: Stats, field: Field, things: Sequence[Item]) -> FreeLines:
    """Return a line for each free slot; or, with no limit, as many as there is room for."""
    used, slots = stats.slots.get(field.id, (0, None))
    if slots is not None:
        return FreeLines(min(max(slots - used, 0), _MOST_FREE_SLOTS), takes_more=False)
    needs_a_line = not things and (field.single or is_blank(stats))
    return FreeLines(1 if needs_a_line else 0, takes_more=not field.single)


def _field_columns(stats: Stats, field: Field, key: str, row_key: str) -> list[FilledColumn]:
    """Return one of a field's columns, followed by its targets if it names a rating."""
    game, column = stats.game, field.columns[key]
    cells = [thing.cells.get(key) for thing in stats.character.things.get(field.id, ())]
    texts = [wording.cell_text(stats, cell, column) for cell in cells]
    letters = round(_LETTERS_PER_SHARE * column.kind.share)
    if column.kind.free:  # what is short in every row, and in the catalogue, needs little room
        listed = (item.cells.get(key) for item in game.catalogue.get(field.id, {}).values())
        samples = [*texts, *(wording.cell_text(stats, cell, column) for cell in listed)]
        if any(samples):
            letters = min(letters, 4 + max(map(len, samples)))
    head = TableColumn(
        name=str(column.name),
        key=f"derived.{row_key}.{key}" if column.formula else f"{row_key}.{key}",
        letters=letters,
        is_number=column.kind.numeric,
        has_boxes=key in game.sheet.options_of(field.id).boxes,
    )
    columns = [FilledColumn(head, texts, zero_is_usual=column.default == 0)]
    if column.kind.rolled:
        skills = max(game.ratings.values(), key=lambda group: len(group.list))
        heading = game.check_of(skills).heading  # a thing nearly always names one of those
        targets = [wording.target_of(stats, cell) for cell in cells]
        columns.append(_number_column(heading, f"derived.{row_key}.{key}", targets))
    return columns


def _hints(stats: Stats, field: Field, things: Sequence[Item]) -> tuple[Hint, ...]:
    """Return what the game says of each choice that is made in the table, and its slots in use."""
    hints = []
    for key, column in field.columns.items():
        for cell in (thing.cells.get(key) for thing in things):
            if about := wording.cell_about(cell, column):
                hints.append(Hint(wording.cell_text(stats, cell, column), about, is_markdown=True))
    used, slots = stats.slots.get(field.id, (0, None))
    if slots is not None and not is_blank(stats):
        hints.append(Hint("", _("Slots: {used} of {count}.", used=used, count=slots)))
    return tuple(dict.fromkeys(hints))
