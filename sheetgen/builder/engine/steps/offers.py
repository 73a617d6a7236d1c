"""The choices that an option leaves to the player, such as two of five skills at 40."""

from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.rating_keys import with_rating
from sheetgen.builder.engine.widgets import (
    Block,
    Button,
    Change,
    EntryForm,
    Input,
    Panel,
    Paragraph,
)
from sheetgen.character.progress import ChoiceState
from sheetgen.describe.package_rules import offer_rule
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.language import _


def offer_panels(desk: Desk, group: Group) -> list[Block]:
    """Return a panel for each option whose choices are among this group's ratings."""
    by_source: dict[str, list[ChoiceState]] = {}
    for choice in desk.progress.choices:
        meant = (rating for ref in choice.offer.refs for rating in desk.game.ratings_meant(ref))
        if any(rating.group == group.id for rating in meant):
            by_source.setdefault(choice.source, []).append(choice)
    return [_option_panel(desk, source, choices) for source, choices in by_source.items()]


def _option_panel(desk: Desk, source: str, choices: list[ChoiceState]) -> Panel:
    """Return one option's choices: first all that needs only a name, and then each real choice.

    A shift is part of a number that the player sets anyway, and so is only put into words.
    """
    blocks = _controls(desk, [c for c in choices if c.offer.is_fixed and not c.offer.shifts])
    for choice in choices:
        if choice.offer.shifts:
            how = _("Use − and + below.")
            blocks.append(Paragraph(f"{offer_rule(desk.game, choice.offer)} {how}"))
        elif not choice.offer.is_fixed:
            count = {"tag": "strong", "children": [_("Choose {count}.", count=choice.offer.choose)]}
            left = _("{count} left", count=choice.left) if choice.left else ""
            blocks += [Paragraph([count, " ", left]), *_controls(desk, [choice])]
    return Panel(source, "panel", blocks, source)


def _controls(desk: Desk, choices: list[ChoiceState]) -> list[Block]:
    """Return a chip for each rating on offer, and a form for each speciality still to be named."""
    slots, chips, forms = desk.values.slots, [], []
    for choice in choices:
        for ref in (*choice.offer.base, *choice.offer.raises):
            meant = (slot for slot in slots.values() if slot.meant_by([ref]))
            is_open = ref in slots and slots[ref].is_specialised
            for slot in meant:
                if slot.id in choice.taken or (slot.id in choice.figures and not is_open):
                    chips.append(_chip(desk, choice, slot.id, _figure(desk, choice, ref, slot.id)))
            if is_open and choice.left and ref in choice.figures:
                forms.append(_naming_form(desk, desk.game.all_ratings[ref], choice.figures[ref]))
    panels = [Panel("chips", "buttons", chips), Panel("forms", "fields", forms)]
    return [panel for panel in panels if panel.blocks]


def _figure(desk: Desk, choice: ChoiceState, ref: Ref, key: str) -> int | None:
    """Return what one entry of a choice makes a rating, whether or not it has been taken."""
    if ref in choice.offer.base:
        return desk.values.number(choice.offer.base[ref])
    return desk.values.bases.get(key, 0) + choice.offer.raises[ref]


def _chip(desk: Desk, choice: ChoiceState, key: str, figure: int | None) -> Button:
    """Return the button that takes a rating at its figure, or gives it up."""
    slot, is_taken = desk.values.slots[key], key in choice.taken
    is_full = not is_taken and not choice.left
    return Button(
        f"{slot.name} {figure}",
        {"do": "take_offer", "rating": key, "figure": None if is_taken else figure},
        look="chip",
        pressed=is_taken,
        off=_("You have {count} already. Give one up first.", count=len(choice.taken))
        if is_full
        else "",
    )


def _naming_form(desk: Desk, rating: Rating, figure: int) -> EntryForm:
    ideas = desk.game.random.specialities.get(Ref(rating.id), ())
    label = f"{rating.name} (…) {figure}"
    subject = Input(label, name="name", hint=_("Name one"), options=ideas, needed=True)
    change = {"do": "name_rating", "owner": rating.id, "figure": figure}
    return EntryForm(
        rating.id, [subject], Button(_("Add {name}", name=label), change, look="step", icon="plus")
    )


def take_offer(desk: Desk, change: Change) -> Result:
    """Put a rating at the figure on offer, or with no figure back at its base."""
    return Result(with_rating(desk, desk.values.slots[change["rating"]], change["figure"]))


ACTIONS = {"take_offer": take_offer}
