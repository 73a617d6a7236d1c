"""The choices that an option leaves to the player, such as two of five skills at 40."""

from sheetgen.builder.engine.desk import Desk, Result
from sheetgen.builder.engine.rating_keys import with_rating
from sheetgen.builder.engine.widgets import Block, Button, Change, Form, Input, Panel, Passage
from sheetgen.character.progress import ChoiceState
from sheetgen.describe.package_rules import offer_rule
from sheetgen.game.ratings import Group, Rating
from sheetgen.game.record import Ref
from sheetgen.language import _


def offer_panels(desk: Desk, group: Group) -> list[Block]:
    """Return a panel for each option whose choices are among this group's ratings."""
    by_source: dict[str, list[Block]] = {}
    for choice in desk.progress.choices:
        meant = (rating for ref in choice.offer.refs for rating in desk.game.ratings_meant(ref))
        if any(rating.group == group.id for rating in meant):
            by_source.setdefault(choice.source, []).extend(_choice_blocks(desk, choice))
    return [Panel(source, "panel", blocks, source) for source, blocks in by_source.items()]


def _choice_blocks(desk: Desk, choice: ChoiceState) -> list[Block]:
    """Return a chip for each rating on offer, and a form for each speciality still to be named.

    A shift is part of a number that the player sets anyway, and so is only put into words.
    """
    game, offer, slots = desk.game, choice.offer, desk.values.slots
    if not offer.base:
        return [Passage(offer_rule(game, offer))]
    chips: list[Block] = []
    forms: list[Block] = []
    for ref, formula in offer.base.items():
        figure, key = desk.values.number(formula), str(ref)
        if key in slots and slots[key].is_specialised:
            own = [each for each in choice.taken if slots[each].kind == key]
            chips += [_chip(desk, choice, each, figure) for each in own]
            if choice.left and key in choice.figures:
                forms.append(_naming_form(desk, game.all_ratings[key], choice.figures[key]))
        else:
            meant = (slot.id for slot in slots.values() if slot.meant_by([ref]))
            on_offer = (each for each in meant if each in choice.taken or each in choice.figures)
            chips += [_chip(desk, choice, each, figure) for each in on_offer]
    blocks: list[Block] = [Panel("chips", "buttons", chips)] if chips else []
    if not offer.is_fixed:
        count = _("Choose {count}.", count=offer.choose)
        left = _("{count} left", count=choice.left) if choice.left else ""
        blocks.insert(0, Passage([{"tag": "strong", "children": [count]}, " ", left]))
    return [*blocks, Panel("forms", "fields", forms)] if forms else blocks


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


def _naming_form(desk: Desk, rating: Rating, figure: int) -> Form:
    ideas = desk.game.random.specialities.get(Ref(rating.id), ())
    label = f"{rating.name} (…) {figure}"
    subject = Input(label, name="name", hint=_("Name one"), options=ideas, needed=True)
    change = {"do": "name_rating", "owner": rating.id, "figure": figure}
    return Form(
        rating.id, [subject], Button(_("Add {name}", name=label), change, look="step", icon="plus")
    )


def take_offer(desk: Desk, change: Change) -> Result:
    """Put a rating at the figure on offer, or with no figure back at its base."""
    return Result(with_rating(desk, desk.values.slots[change["rating"]], change["figure"]))


ACTIONS = {"take_offer": take_offer}
