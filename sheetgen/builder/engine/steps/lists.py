"""The steps for a character's lists: its picks, the game's kinds of thing, and plain gear."""

from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.cells import (
    as_typed,
    cell_blocks,
    cell_input,
)
from sheetgen.builder.engine.steps.list_actions import columns_of, entries_of, name_of
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Change,
    EntryForm,
    Input,
    Listing,
    OptionCard,
    Panel,
    Prose,
    SearchBox,
)
from sheetgen.describe import wording
from sheetgen.describe.rows import thing_row
from sheetgen.describe.summary import adds_text, field_rule, pick_rule
from sheetgen.formulas.words import signed
from sheetgen.game.fields import Column, Field, Pick
from sheetgen.game.items import Item
from sheetgen.language import _, capitalised
from sheetgen.names import match_key

_FEW_THINGS = 9  # a longer catalogue needs a search box


class ListStep(CreationStep):
    """What the character has, then the catalogue, and a form for something of the player's own."""

    def __init__(self, desk: Desk, key: str, name: str) -> None:
        super().__init__(desk, key, name, [key])
        self.entries = entries_of(desk, key)

    def chosen(self) -> str:
        """Name what the list has, in the table's language."""
        character = self.desk.character
        names = [picked.name for picked in character.picked if picked.pick == self.id]
        names += [thing.name for thing in character.things.get(self.id, ())]
        return ", ".join(names or map(name_of, self.entries)) if self.entries else ""

    def blocks(self) -> list[Block]:
        held, catalogue = self.held(), self.game.catalogue.get(self.id, {}).values()
        add = Button(_("Add"), {"do": "add", "list": self.id}, icon="plus")
        form = EntryForm("own", self.own_inputs(), add)
        blocks: list[Block] = [Panel("held", "list", held)] if held else []
        if not catalogue:
            return [*blocks, form]
        if len(catalogue) > _FEW_THINGS:
            blocks.append(SearchBox(_("Search")))
        blocks.append(Panel("catalogue", "cards", [self._tile(item) for item in catalogue]))
        return [*blocks, Panel("own", "stack", [form], _("Something else"), folded=True)]

    def held(self) -> list[Listing]:
        """Return a line for each that the character has."""
        raise NotImplementedError

    def own_inputs(self) -> list[Input]:
        """Return what is asked of one that the catalogue doesn't have."""
        columns = columns_of(self.desk, self.id).values()
        inputs = (
            cell_input(self.desk, column)._replace(needed=self._is_needed(column))
            for column in columns
            if not column.formula and (column.id != "cost" or self._is_paid_for())
        )
        return [Input(_("Name"), name="name", needed=True), *inputs]

    def listing(self, name: str, note: Prose, index: int | None) -> Listing:
        """Return a line for the entry at this index of the list. What was granted has none."""
        if index is None or index >= len(self.entries):
            return Listing(f"granted {name}", name, note)
        change = self._dropping(index)
        label = _("Remove {name}", name=name)
        return Listing(
            str(index), name, note, beside=[Button(label, change, look="quiet", icon="bin")]
        )

    def _dropping(self, index: int) -> Change:
        return {"do": "drop", "list": self.id, "index": index, "count": len(self.entries)}

    def _is_needed(self, column: Column) -> bool:
        is_asked = column.kind.needed or column in self.game.lists_in_formulas
        return is_asked and column.kind.usual(column) is None

    def _is_paid_for(self) -> bool:
        return any(self.id in budget.pays_for for budget in self.desk.progress.budgets)

    def _tile(self, item: Item) -> OptionCard:
        """Return one of the catalogue's. Pressed again, it is given up."""
        names = [match_key(name_of(entry)) for entry in self.entries]
        own_names = (match_key(item.name), match_key(item.id))
        index = next((index for index, name in enumerate(names) if name in own_names), None)
        name = getattr(item.name, "original", item.name)
        change: Change = {"do": "add", "list": self.id, "values": {"name": name}, "once": True}
        if index is not None:
            change = self._dropping(index)
        cost = item.cells.get("cost") if self._is_paid_for() else None
        return OptionCard(
            item.id,
            Button(item.name, change, pressed=index is not None),
            badge=f"{_('Cost')} {signed(cost)}" if isinstance(cost, int | str) else "",
            details=self._details(item),
        )

    def _details(self, item: Item) -> str:
        """Say what the catalogue has for a thing, column by column."""
        parts = []
        for key, column in columns_of(self.desk, self.id).items():
            cell = item.cells.get(key)
            text = wording.cell_text(self.desk.stats, cell, column)
            text = text or as_typed(self.desk, column, cell)  # armour's parts have no other words
            is_said_elsewhere = column.kind.rolled or (key == "cost" and self._is_paid_for())
            if text and cell != column.default and not is_said_elsewhere:
                is_sentence = key in ("note", "benefit")
                parts.append(text if is_sentence else f"{column.name}: {text}")
        if item.adds:
            parts.append(adds_text(self.game, item.adds))
        return " · ".join(parts)


class PickStep(ListStep):
    """Talents, spells, or any other picks."""

    def __init__(self, desk: Desk, pick: Pick) -> None:
        super().__init__(desk, pick.id, pick.name)
        self.pick = pick

    def about(self) -> Prose:
        return pick_rule(self.game, self.pick)

    def held(self) -> list[Listing]:
        stats, listings, own = self.desk.stats, [], 0
        for picked in self.desk.character.picked:
            if picked.pick == self.id:
                name, text = wording.picked_in_a_line(stats, picked)
                listings.append(self.listing(name, text, None if picked.granted else own))
                own += 0 if picked.granted else 1
        return listings

    def own_inputs(self) -> list[Input]:
        """Ask for a rating and a speciality where the bonus is fixed, and else for each column."""
        if not self.pick.of:
            return [each for each in super().own_inputs() if each.name != "bonus"]
        group = self.game.ratings[self.pick.of]
        names = [line.name for line in self.desk.stats.groups[group.id]]
        if self.pick.bonus is None:
            name, rating, *rest = super().own_inputs()
            return [name, rating._replace(options=names), *rest]
        label = capitalised(str(group.singular))
        return [
            Input(label, name="under", type="select", options=names, needed=True),
            Input(_("Speciality"), name="name", needed=True),
        ]


class ThingsStep(ListStep):
    """Weapons, armour, or any other field with columns."""

    def __init__(self, desk: Desk, field: Field) -> None:
        super().__init__(desk, field.id, field.name)
        self.field = field

    def about(self) -> Prose:
        return self.desk.host.prose(self.field.about) or field_rule(self.game, self.field)

    def held(self) -> list[Listing]:
        desk, listings = self.desk, []
        worked = {thing.name: thing for thing in desk.stats.character.things.get(self.id, ())}
        for index, thing in enumerate(desk.character.things.get(self.id, ())):
            row = thing_row(desk.stats, worked.get(thing.name, thing), self.field.columns)
            is_own = index < len(self.entries)  # what packages grant comes after
            listing = self.listing(thing.name, row.line, index if is_own else None)
            listings.append(listing._replace(below=self._inputs(thing, index) if is_own else ()))
        return listings

    def _inputs(self, thing: Item, index: int) -> list[Block]:
        """Return a fold that holds an input for each of a thing's columns."""
        blocks = []
        for key, column in self.field.columns.items():
            change = {"do": "set_cell", "list": self.id, "index": index, "column": key}
            if not column.formula:
                blocks += cell_blocks(self.desk, column, thing.cells.get(key), change)
        return [Panel("cells", "fields", blocks, _("Edit"), folded=True)]


class GearStep(ListStep):
    """Whatever else is carried, each thing in a few words."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "gear", _("Gear"))

    def about(self) -> Prose:
        return _("Anything that you carry, in your own words.")

    def held(self) -> list[Listing]:
        return [self.listing(name, "", n) for n, name in enumerate(self.desk.character.gear)]


class WordsStep(ListStep):
    """A field that is a list of the player's own words, such as motivations."""

    def __init__(self, desk: Desk, field: Field) -> None:
        super().__init__(desk, field.id, field.name)

    def held(self) -> list[Listing]:
        words = self.desk.character.cells.get(self.id, ())
        assert isinstance(words, tuple)
        return [self.listing(str(word), "", index) for index, word in enumerate(words)]

    def own_inputs(self) -> list[Input]:
        return [Input(self.name, name="name", needed=True, bare=True)]
