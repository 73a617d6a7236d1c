"""How each of a character's values came to be, in words, for `show`."""

from sheetgen.character.slots import Slot
from sheetgen.character.values import Values
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Derived


def derived_working(values: Values, item: Derived) -> str:
    """Say how a derived value is worked out: "(STR 9 + CON 12) ÷ 2, rounded up + advances 1"."""
    since = _since_creation(values, item.id)
    if item.id in values.character.stated:
        working = "as stated"
    else:
        working = (values.start if item.at_creation else values).working(item.formula)
    if working.isdecimal() and not since:
        return "the same for all"
    return f"({working}){since}" if since and "," in working else working + since


def rating_working(values: Values, slot: Slot) -> str:
    """Say how a rating came to its value: "40 at creation + advances 3 − Mail 10"."""
    start, character, key = values.start, values.character, slot.id
    if key in character.ratings:
        working = f"{signed(character.ratings[key].value)} at creation"
    elif character.base is not None:
        working = f"base {signed(character.base)}"
    else:
        how = _base_working(start, slot)
        working = f"base {signed(start.bases.get(key, 0))}" + (f" ({how})" if how else "")
        for taken, dice in start.sources(slot, "shifts"):
            working += _plus(taken.option.name, dice.lowest)
    change_in_base = 0
    if slot.rule.base_follows and key in values.bases and key in start.bases:
        change_in_base = values.bases[key] - start.bases[key]
    working += _plus("change in base", change_in_base) + _since_creation(values, key)
    changes = change_in_base + values.gains[key] + sum(e.amount for e in values.effects_on(key))
    plain_sum = start.ratings[key] + changes if key in start.ratings else values.ratings[key]
    if values.ratings[key] < plain_sum:
        return f"{working}, cut to its maximum"
    return f"{working}, but a loss stops at 0" if values.ratings[key] > plain_sum else working


def _plus(source: str, amount: int) -> str:
    """Write one term of a sum, with its sign; or nothing, for 0."""
    return f" {'−' if amount < 0 else '+'} {source} {abs(amount)}" if amount else ""


def _since_creation(values: Values, key: str) -> str:
    effects = (_plus(effect.source, effect.amount) for effect in values.effects_on(key))
    return _plus("advances", values.gains[key]) + "".join(effects)


def _base_working(start: Values, slot: Slot) -> str:
    """Say where a base comes from, in creation's numbers; or nothing, if it is a plain figure."""
    source, formula = start.base_source(slot)
    rest = "".join(
        _plus(taken.option.name, start.number(rise, slot.rule) or 0)
        for taken, rise in start.sources(slot, "raises")
    )
    if slot.id in start.cuts:
        rest += ", cut to its cap"
    if not (source or rest or (formula and formula.names)):
        return ""
    text = start.working(formula, slot.rule) if formula else "0"
    return (f"{text} from {source}" if source else text) + rest
