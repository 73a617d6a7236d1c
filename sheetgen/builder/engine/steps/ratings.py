"""The step for one group of ratings, which are rolled, typed, or bought with points."""

from functools import cached_property

from sheetgen.builder.engine import budgets
from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.offers import offer_panels
from sheetgen.builder.engine.steps.rating_actions import STRIDES, is_wide
from sheetgen.builder.engine.steps.rating_lines import RatingLines
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.builder.engine.summary import readout
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    EntryForm,
    Input,
    Listing,
    Panel,
    Paragraph,
    Prose,
    Readouts,
    SearchBox,
)
from sheetgen.character.progress import BudgetState
from sheetgen.describe.summary import group_rule
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Group
from sheetgen.language import _, capitalised

_FEW_RATINGS = 14  # more need a search box and filters
_NAMED = 3  # of a long list's best, in the list of steps


class RatingsStep(CreationStep):
    """Shows each rating with its base, what may pay for it, and a spinner."""

    def __init__(self, desk: Desk, group: Group) -> None:
        super().__init__(desk, group.id, group.name, [group.id])
        self.group = group
        self.slots = [slot for slot in desk.values.slots.values() if slot.group == group.id]
        self.own = {k: own for k, own in desk.character.ratings.items() if own.group == group.id}

    @cached_property
    def budgets(self) -> list[BudgetState]:
        return budgets.budgets_for(self.desk, [self.id])

    def tools(self, *, is_done: bool) -> list[Block]:
        return [*self._aid(is_done), *self._strides()]

    def _aid(self, is_done: bool) -> list[Block]:
        """Return the button that rolls the group, or else the one that chooses for the player."""
        if not any(slot.rule.roll for slot in self.slots):
            return super().tools(is_done=is_done)
        label = _("Roll again") if self.own else _("Roll them all")
        change = {"do": "roll_group", "group": self.id}
        return [Button(label, change, icon="dice", look="" if self.own else "main")]

    def about(self) -> Prose:
        if self.group.id in self.game.groups_that_options_buy:
            usual = _("Each starts at its base. Its tags show what can raise it.")
            return self.group.advice or usual
        return group_rule(self.game, self.group)

    def chosen(self) -> str:
        """Give a short list's numbers, or the names of a long one's best."""
        if not self.group.list:
            return ", ".join(own.name for own in self.own.values())
        values = [signed(own.value) for own in self.own.values()]
        if len(self.slots) <= _FEW_RATINGS or not values:
            return " ".join(values)
        best = sorted(self.own.values(), key=lambda own: own.value, reverse=True)
        return ", ".join(own.name for own in best[:_NAMED])

    def blocks(self) -> list[Block]:
        """Return the options' choices, the ratings, the ways to add or swap, and what follows."""
        known, to_learn = self._listings()
        blocks = offer_panels(self.desk, self.group)
        if len(known) + len(to_learn) > _FEW_RATINGS:
            blocks.append(SearchBox(_("Search"), self._filters([*known, *to_learn])))
        if known:
            blocks.append(Panel("known", "lines", known))
        if to_learn:
            blocks.append(Panel("to learn", "lines", to_learn, _("To learn")))
        if self.group.open:
            blocks += [self._naming_form(), *self._what_it_rests_on()]
        elif self.own and not self.budgets and len(self.slots) <= _FEW_RATINGS:
            total = sum(own.value for own in self.own.values())  # a table may agree on one
            blocks.append(Paragraph(f"{_('Total')}: {total}", "aside"))
        return [*blocks, *self._swap_form(), *self._what_follows()]

    def _listings(self) -> tuple[list[Listing], list[Listing]]:
        """Return the lines of the ratings that everyone has, and of those that must be learned."""
        lines = RatingLines(self.desk, self.group)
        place = {kind: index for index, kind in enumerate((*self.group.list, ""))}
        known: list[Listing] = []
        to_learn: list[Listing] = []
        # A specialised rating comes after its specialities, as the place to add another.
        for slot in sorted(self.slots, key=lambda slot: (place[slot.kind], slot.is_specialised)):
            listings = to_learn if slot.rule.learned else known
            listings += lines.lines_for(slot)
        return known, to_learn

    def _naming_form(self) -> EntryForm:
        """Return the form that adds a rating of the player's own naming."""
        group = self.group
        inputs = [Input(capitalised(str(group.singular)), name="name", needed=True)]
        if not group.base and not self.budgets:
            inputs.append(Input(_("Rating"), name="rating", type="number", needed=True))
        add = Button(_("Add"), {"do": "name_rating", "owner": group.id}, icon="plus")
        return EntryForm("naming", inputs, add)

    def _what_it_rests_on(self) -> list[Block]:
        """Return the values in an open group's limits, if its player has to work a rating out."""
        names = {name for bound in self.group.bounds for name in bound.names}
        lines = (line for key, line in self.desk.stats.lines.items() if key in names)
        boxes = [readout(self.desk, line) for line in lines]
        return [Panel("values", "echo", [Readouts(boxes)])] if boxes and not self.group.base else []

    def _filters(self, listings: list[Listing]) -> list[str]:
        """Return the budgets that pay for only some of these ratings, and then "Raised"."""
        names = [tag.name for tag in budgets.tags(self.desk, [b.name for b in self.budgets])]
        counts = {name: sum(name in each.filters for each in listings) for name in names}
        return [*(name for name, count in counts.items() if 0 < count < len(listings)), _("Raised")]

    def _strides(self) -> list[Block]:
        """Return the buttons that say how far a + goes, where it may go further than one."""
        if not (self.slots and is_wide(self.desk, self.desk.progress.rating(self.slots[0].id))):
            return []
        now = self.desk.work.stride
        chips = [
            Button(str(each), {"do": "stride", "to": each}, look="chip", pressed=each == now)
            for each in STRIDES
        ]
        return [Panel("strides", "buttons", [Paragraph(_("Step by")), *chips])]

    def _swap_form(self) -> list[Block]:
        """Return the form that assigns rolls, by swapping two of them."""
        names = [slot.name for slot in self.slots if slot.rule.roll and slot.id in self.own]
        if len(names) < 2:
            return []
        inputs = [
            Input(_("Swap"), name="one", type="select", options=names, needed=True),
            Input(_("With"), name="other", type="select", options=names, needed=True),
        ]
        return [EntryForm("swap", inputs, Button(_("Swap them"), {"do": "swap", "group": self.id}))]

    def _what_follows(self) -> list[Block]:
        """Return the derived values that rest on this group, for a screen with no summary."""
        game, moved = self.game, {self.id, *self.group.list}
        for key in game.value_order:
            if key in game.derived and game.derived[key].formula.names & moved:
                moved.add(key)
        boxes = [readout(self.desk, line) for line in self.desk.stats.derived if line.id in moved]
        return [Panel("follows", "echo", [Readouts(boxes)], _("What follows"))] if boxes else []
