"""The step for one group of ratings, which are rolled, typed, or bought with points."""

from functools import cached_property

from sheetgen.builder.engine import budgets
from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.offers import offer_panels
from sheetgen.builder.engine.steps.rating_actions import STRIDES, can_remove, is_wide
from sheetgen.builder.engine.steps.step import CreationStep
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    EntryForm,
    Input,
    Listing,
    Panel,
    Paragraph,
    Prose,
    Readout,
    Readouts,
    SearchBox,
    Spinner,
    Tag,
    spinner,
)
from sheetgen.character.progress import BudgetState, RatingState
from sheetgen.character.values import Slot
from sheetgen.describe.summary import dice_text, formula_text, group_rule
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.language import _, capitalised

_FEW_RATINGS = 14  # more need a search box and filters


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

    @cached_property
    def faults(self) -> dict[str, str]:
        """What is wrong with any one rating, by its id."""
        return {finding.rating: finding.message for finding in self.desk.progress.broken}

    def tools(self) -> list[Block]:
        return [*self._aid(), *self._strides()]

    def _aid(self) -> list[Block]:
        """Return the button that rolls the group, or else the one that chooses for the player."""
        if not any(slot.rule.roll for slot in self.slots):
            return super().tools()
        label = _("Roll again") if self.own else _("Roll them all")
        change = {"do": "roll_group", "group": self.id}
        return [Button(label, change, icon="dice", look="" if self.own else "main")]

    def about(self) -> Prose:
        if self.group.id in self.game.groups_that_options_buy:
            return self.group.advice or _(
                "Each starts at its base. Its tags show what can raise it."
            )
        return group_rule(self.game, self.group)

    def chosen(self) -> str:
        if not self.group.list:
            return ", ".join(own.name for own in self.own.values())
        values = [signed(own.value) for own in self.own.values()]
        if len(self.slots) <= _FEW_RATINGS or not values:
            return " ".join(values)
        best = sorted(self.own.values(), key=lambda own: own.value, reverse=True)
        return ", ".join(own.name for own in best[:3])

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
            blocks.append(self._naming_form())
        return [*blocks, *self._swap_form(), *self._what_follows()]

    def _listings(self) -> tuple[list[Listing], list[Listing]]:
        """Return the lines of the ratings that everyone has, and of those that must be learned."""
        known: list[Listing] = []
        to_learn: list[Listing] = []
        for kind in (*self.group.list, ""):
            # A specialised rating comes after its specialities, as the place to add another.
            slots = sorted(
                (s for s in self.slots if s.kind == kind), key=lambda s: s.is_specialised
            )
            for slot in slots:
                listings = to_learn if slot.rule.learned else known
                listings += self._lines_for(slot)
        return known, to_learn

    def _lines_for(self, slot: Slot) -> list[Listing]:
        """Return a rating's line, unless the character lacks it and can't come by it."""
        state = self.desk.progress.rating(slot.id)
        is_had = slot.id in self.desk.values.ratings and not slot.is_specialised
        if slot.is_specialised and slot.id in self.own:
            return [self._listing(slot, state)]
        if not is_had and slot.rule.learned and state.up is None and not state.budgets:
            return []
        return [self._adder(slot, state) if slot.is_specialised else self._listing(slot, state)]

    def _listing(self, slot: Slot, state: RatingState) -> Listing:
        """Return a rating's line, with a place for the player's words if it takes any."""
        own = self.own.get(slot.id)
        is_raised = bool(own) and state.value != state.base
        tags = self._tags(state)
        filters = [tag.name for tag in tags]
        if is_raised:
            filters.append(_("Raised"))
        below = []
        if self.group.ladder or (own and own.note):
            change = {"do": "note", "rating": slot.id}
            label = _("{name}: description", name=slot.name)
            hint = _("In your own words")
            below = [
                Input(label, own.note if own else "", change, type="text", hint=hint, bare=True)
            ]
        start, about = self._start(slot, state), self._about(slot, state, is_raised)
        return Listing(
            slot.id,
            slot.name,
            note=start or about,
            about=about if start else "",
            warning=self.faults.get(slot.id, ""),
            tags=tags,
            spinner=self._spinner(slot, state),
            below=below,
            filters=filters,
        )

    def _tags(self, state: RatingState) -> list[Tag]:
        """Return the tags of what may pay for a rating. With only one budget, they say nothing."""
        return budgets.tags(self.desk, state.budgets) if len(self.budgets) > 1 else []

    def _about(self, slot: Slot, state: RatingState, is_raised: bool) -> Prose:
        """Say why a raised rating can rise no more though there are points, or else what it is."""
        if is_raised and state.up is None and any(each.left > 0 for each in self.budgets):
            return state.why_not
        return self.desk.host.prose(slot.rule.about) if slot.kind else ""

    def _start(self, slot: Slot, state: RatingState) -> str:
        """Say what a rating starts from: its dice or its base; or else what it may rise to."""
        formula = self.desk.values.base_formula(slot)
        if state.roll:
            return dice_text(state.roll)
        if formula and formula.names:
            words = formula_text(self.game, formula, self.group)
            is_whole_story = self.desk.values.number(formula, slot.rule) == state.base
            if is_whole_story:
                return words if state.base is None else f"{words} = {state.base}"
        if state.base:
            return _("Base {base}", base=signed(state.base))
        if isinstance(slot.rule, Rating) and slot.rule.under:
            parent = self.desk.values.ratings.get(slot.rule.under, "")
            return f"{self.game.name_of(slot.rule.under)} {parent}".strip()
        return ""

    def _spinner(self, slot: Slot, state: RatingState) -> Spinner:
        """Return a rating's spinner. At its lowest, the − of one that was added removes it."""
        change = {"do": "rate", "rating": slot.id}
        cannot_rise = "" if state.up is not None else state.why_not
        less = Button("−", {**change, "by": -1})
        drawn = spinner(
            slot.name,
            "" if state.value is None else signed(state.value),
            less if state.down is not None else less._replace(off=_("It can’t go any lower.")),
            Button("+", {**change, "by": 1}, off=cannot_rise),
            change,
        )
        if state.down is None and can_remove(self.desk, slot):
            label = _("Remove {name}", name=slot.name)
            return drawn._replace(less=less._replace(label=label, look="step", icon="bin"))
        return drawn

    def _adder(self, slot: Slot, state: RatingState) -> Listing:
        """Return the line on which a speciality of this rating is named."""
        label = _("{name}: speciality", name=slot.name)
        ideas = self._ideas(slot)
        subject = Input(
            label, name="name", hint=_("Name one"), options=ideas, needed=True, bare=True
        )
        add = Button(
            _("Add {name}", name=slot.name),
            {"do": "name_rating", "owner": slot.id},
            look="step",
            icon="plus",
            off=state.why_not if state.up is None and slot.rule.learned else "",
        )
        tags = self._tags(state)
        return Listing(
            slot.id,
            f"{slot.name} (…)",
            note=self._start(slot, state),
            about=self._about(slot, state, is_raised=False),
            tags=tags,
            beside=[EntryForm(slot.id, [subject], add)],
            filters=[tag.name for tag in tags],
        )

    def _ideas(self, slot: Slot) -> list[str]:
        """Return the specialities that the character's budgets name, and then the game's ideas."""
        own = (taken.option.budget for taken in self.desk.character.taken)
        refs = (ref for budget in own if budget for ref in budget.refs if "(" in ref.text)
        named = (ref.text for ref in refs if slot.rule in self.game.ratings_meant(ref))
        subjects = [text.partition("(")[2].removesuffix(")") for text in named]
        return list(
            dict.fromkeys([*subjects, *self.game.random.specialities.get(Ref(slot.id), ())])
        )

    def _naming_form(self) -> EntryForm:
        """Return the form that adds a rating of the player's own naming."""
        group = self.group
        inputs = [Input(capitalised(str(group.singular)), name="name", needed=True)]
        if not group.base and not self.budgets:
            inputs.append(Input(_("Rating"), name="rating", type="number"))
        add = Button(_("Add"), {"do": "name_rating", "owner": group.id}, icon="plus")
        return EntryForm("naming", inputs, add)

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
        boxes = [
            Readout(line.name, "" if line.value is None else signed(line.value), line.note)
            for line in self.desk.stats.derived
            if line.id in moved
        ]
        return [Panel("follows", "echo", [Readouts(boxes)], _("What follows"))] if boxes else []
