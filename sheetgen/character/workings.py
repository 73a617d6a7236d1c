"""How each of a character's values came to be, for `show`."""

from sheetgen.character.values import Slot, Values
from sheetgen.formulas.words import signed
from sheetgen.game.ratings import Derived


def _plus(source: str, amount: int) -> str:
    return f" {'−' if amount < 0 else '+'} {source} {abs(amount)}" if amount else ""


def _since(values: Values, key: str) -> str:
    effects = (_plus(effect.source, effect.amount) for effect in values.effects_on(key))
    return _plus("advances", values.gains[key]) + "".join(effects)


def derived_working(values: Values, item: Derived) -> str:
    stated, since = item.id in values.character.stated, _since(values, item.id)
    working = "as stated" if stated else values.working(item.formula)
    working = "the same for all" if working.isdecimal() and not since else working
    return f"({working}){since}" if since and "," in working else working + since


def rating_working(values: Values, slot: Slot) -> str:
    """A base is explained by the numbers that it was worked out from, which are creation's."""
    start, character = values.start, values.character
    if own := character.ratings.get(slot.id):
        working = f"{signed(own.value)} at creation"
    else:
        base = start.bases.get(slot.id, 0) if character.base is None else character.base
        how = "" if character.base is not None else _base(start, slot)
        working = f"base {signed(base)}" + (f" ({how})" if how else "")
    if slot.rule.base_follows and slot.id in values.bases and slot.id in start.bases:
        working += _plus("change in base", values.bases[slot.id] - start.bases[slot.id])
    return working + _since(values, slot.id)


def _base(start: Values, slot: Slot) -> str:
    if not (start.character.taken or start.cuts or (slot.rule.base and slot.rule.base.names)):
        return ""
    (source, formula), rises = start.base_source(slot), start.sources(slot, "raises")
    raises = (_plus(taken.option.name, start.number(f, slot.rule) or 0) for taken, f in rises)
    rest = "".join(raises) + (", cut to its cap" if slot.id in start.cuts else "")
    if not (source or rest or (formula and formula.names)):
        return ""
    text = start.working(formula, slot.rule) if formula else "0"
    return (f"{text} from {source}" if source else text) + rest
