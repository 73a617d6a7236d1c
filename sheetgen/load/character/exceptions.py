"""Reads `[[exceptions]]`: a game master's rulings for one character."""

from sheetgen.character.character import Waiver
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game import json_schema as js
from sheetgen.game.game import Game
from sheetgen.game.record import Named
from sheetgen.load.character.items import ItemReader
from sheetgen.load.character.state import ReaderState
from sheetgen.names import advice, match_key, quoted


def _rules(game: Game) -> dict[str, str]:
    """Return the name to print for each rule that can be waived, by its id."""
    named: list[Named] = [*game.ratings.values(), *game.picks.values(), *game.fields.values()]
    named += (*game.budgets.values(), *game.all_packages)
    rules = {item.id: item.name for item in named}
    if game.experience:
        rules.setdefault("experience", game.experience.name)
    return rules | {key: r.name or r.says.rstrip(".") for key, r in game.requirements_by_id.items()}


def exceptions_schema(game: Game) -> js.Schema:
    """Return the schema of `[[exceptions]]`."""
    rule = js.one_of(_rules(game), *_rules(game).values())
    keys = {"reason": js.PROSE, "rating": js.TEXT, "rule": rule, "gm": js.SECRET}
    return js.one_or_many(js.table(keys, "reason"))


def read_exceptions(state: ReaderState, items: ItemReader, node: Node) -> tuple[Waiver, ...]:
    """Read every exception that can be read, and report the others."""
    waivers = []
    for entry in node.items():
        with state.report.catching():
            keys = ["reason", "rating", "rule"]
            found, meant = sort_keys(entry, keys, state.report, state.explain_landed)
            if not meant:  # or else a misspelt key has been reported, and that is enough
                waivers.append(_waiver(state.game, items, entry, found))
    return tuple(waivers)


def _waiver(game: Game, items: ItemReader, entry: Node, found: dict[str, Node]) -> Waiver:
    """Read one exception, whose keys are `found`."""
    reason = found.pop("reason").prose() if "reason" in found else ""
    if not reason:
        entry.fail('An exception needs its reason. Add one: reason = "Agreed at the table".')
    if len(found) != 1:
        entry.fail("An exception waives one rating or one rule. Give each its own.")
    if "rating" in found:
        skill = items.skill(found["rating"])
        return Waiver(place=entry.place, reason=reason, name=skill.name, rating=skill.id)
    rules, text = _rules(game), found["rule"].text()
    ids = {match_key(name): key for key in rules for name in (rules[key], key)}
    if key := ids.get(match_key(text)):
        return Waiver(place=entry.place, reason=reason, name=rules[key], rule=key)
    found["rule"].fail(f"There is no rule {quoted(text)}. {advice(text, rules)}")
