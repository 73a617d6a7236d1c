"""The line of each rating while a character is made: its base, its tags and its spinner."""

from sheetgen.builder.engine import budgets
from sheetgen.builder.engine.desk import Desk
from sheetgen.builder.engine.steps.rating_actions import can_remove
from sheetgen.builder.engine.tasks import tasks_for
from sheetgen.builder.engine.widgets import (
    Button,
    EntryForm,
    Input,
    Listing,
    Prose,
    Spinner,
    Tag,
    spinner,
)
from sheetgen.character.leeway import RatingState
from sheetgen.character.slots import Slot
from sheetgen.describe.summary import dice_text, formula_text
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.language import _


class RatingLines:
    """Makes the lines of one group's ratings."""

    def __init__(self, desk: Desk, group: Group) -> None:
        self.desk, self.game, self.group = desk, desk.game, group
        self.own = desk.character.ratings
        self.budgets = budgets.budgets_for(desk, [group.id])
        tasks = (task for finding in desk.progress.broken for task in tasks_for(desk, finding))
        self.faults = {task.rating: task.text for task in tasks}

    def lines_for(self, slot: Slot) -> list[Listing]:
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
        note = own.note if own else ""
        start, about = self._start(slot, state), self._about(slot, state, is_raised)
        return Listing(
            slot.id,
            slot.name,
            note=start or about,
            about=about if start else "",
            warning=self.faults.get(slot.id, ""),
            tags=tags,
            spinner=self._spinner(slot, state),
            below=[_note_input(slot, note)] if note or self.group.ladder else [],
            filters=filters,
        )

    def _tags(self, state: RatingState) -> list[Tag]:
        """Return the tags of what may pay for a rating. With only one budget, they say nothing."""
        return budgets.tags(self.desk, state.budgets) if len(self.budgets) > 1 else []

    def _about(self, slot: Slot, state: RatingState, is_raised: bool) -> Prose:
        """Say why a raised rating can rise no more though there are points, or else what it is."""
        if is_raised and state.up is None and any(each.left > 0 for each in self.budgets):
            return [{"tag": "em", "children": [state.why_not]}]
        return self.desk.host.prose(slot.rule.about) if slot.kind else ""

    def _start(self, slot: Slot, state: RatingState) -> str:
        """Say what a rating starts from: its dice or its base; or else what it may rise to."""
        formula = self.desk.values.base_formula(slot)
        if state.roll and state.roll is not self.group.roll:  # the step's rule has the usual dice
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
        subjects += self.game.random.specialities.get(Ref(slot.id), ())
        return list(dict.fromkeys(subjects))


def _note_input(slot: Slot, note: str) -> Input:
    """Return the place where a rating is put in the player's own words."""
    label, change = _("{name}: description", name=slot.name), {"do": "note", "rating": slot.id}
    return Input(label, note, change, type="text", hint=_("In your own words"), bare=True)
