"""Reads what happens to a character after creation, with the schema of each: advances,
exceptions, and present values."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sheetgen.character.character import Advance, Waiver
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game import json_schema as js
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group
from sheetgen.game.record import Named, by_names_and_ids
from sheetgen.load.character.items import item_schema, pick_columns
from sheetgen.names import advice, match_key, quoted, to_id, to_title

if TYPE_CHECKING:
    from sheetgen.load.character.reader import CharacterReader


def advance_keys(game: Game) -> dict[str, str]:
    """By each of their names. A pick's key is its id, and it goes by its singular."""
    keys = {to_id(group.singular): "rating" for group in game.ratings.values()}
    keys |= {"skill": "rating"} | {key: key for key in ("rating", "gain", "date", "note")}
    keys |= {"talent": next(iter(game.picks))} if game.picks else {}
    return keys | {to_id(pick.singular): key for key, pick in game.picks.items()}


def _picks_sharing_a_name(game: Game) -> dict[str, str]:
    """Where picks are called skills, `skill` with a gain is still a rating."""
    ratings = {"skill", *(to_id(group.singular) for group in game.ratings.values())}
    return {
        name: "rating"
        for name, key in advance_keys(game).items()
        if name in ratings and key != "rating"
    }


def advances_schema(game: Game) -> js.Schema:
    keys = {
        "rating": js.TEXT,
        "gain": js.NUMBER,
        "date": {"not": {"type": ["object", "array", "boolean"]}},
        "note": js.PROSE,
    }
    picks = {key: item_schema(game, key, pick_columns(game, p)) for key, p in game.picks.items()}
    return js.one_or_many(js.table({n: (keys | picks)[k] for n, k in advance_keys(game).items()}))


def advances(reader: "CharacterReader", node: Node) -> Iterator[Advance]:
    game, report = reader.game, reader.report
    for item in node.items():
        with report.catching():
            known = advance_keys(game) | (_picks_sharing_a_name(game) if item.get("gain") else {})
            found, meant = sort_keys(item, known, report, reader.explain_landed)
            date = found.pop("date").text() if "date" in found else ""
            note = found.pop("note").prose() if "note" in found else ""
            if len(found) == 1 and (key := next(iter(found))) in game.picks:
                with reader.reading(key):
                    picked = reader.items.choice(found[key], game.picks[key])
                    yield Advance(place=item.place, picked=picked, date=date, note=note)
            elif set(found) == {"rating", "gain"}:
                rating, gain = _advanced(reader, found["rating"]), found["gain"].whole()
                yield Advance(place=item.place, rating=rating, gain=gain, date=date, note=note)
            elif not meant:
                other = "".join(f", or a {p.singular} alone" for p in [*game.picks.values()][-1:])
                item.fail(f"An advance needs a rating and a gain{other}. Give each its own.")


def _advanced(reader: "CharacterReader", node: Node) -> str:
    game, own = reader.game, reader.ratings
    if to_id(node.text()) in own.sources.keys() - own.ratings.keys():
        return ""  # its rating is already reported
    if (key := game.spellings.get(match_key(node.text()))) in game.derived:
        return key
    if (group := _open_group(game, node)) and match_key(node.text()) not in reader.items.ids:
        if near := reader.items.near_rating(node.text()):
            message = f"{quoted(node.text())} is a new {group.singular}. Did you mean {near}?"
            reader.report.warn(node.place, message)
        return reader.learn(to_id(node.text()), to_title(node.text()), group.id, node.place)
    if not (skill := reader.items.skill(node)).speciality:
        return skill.id
    if (rating := game.all_ratings.get(skill.id)) and rating.specialised:
        key = to_id(f"{rating.original or rating.name} {skill.speciality}")
        name = f"{rating.name} ({skill.speciality})"
        return reader.learn(key, name, rating.group, node.place, rating.id)
    node.fail(f"A gain goes to a whole rating. Write {quoted(skill.name)}.")


def _open_group(game: Game, node: Node) -> Group | None:
    """`passion = "Love (Anna)"` may name a new one, where players name their own."""
    groups = (group for group in game.ratings.values() if group.open)
    is_free = to_id(node.text()) not in game.character_names
    return next((g for g in groups if is_free and to_id(g.singular) == to_id(node.key)), None)


def _rules(game: Game) -> dict[str, str]:
    """The name to print for each rule that can be waived, by its id."""
    named: list[Named] = [*game.ratings.values(), *game.picks.values(), *game.fields.values()]
    named += (*game.budgets.values(), *game.all_packages)
    says = {key: r.name or r.says.rstrip(".") for key, r in game.requirements_by_id.items()}
    return {item.id: item.name for item in named} | says


def exceptions_schema(game: Game) -> js.Schema:
    rule = js.one_of(_rules(game), *_rules(game).values())
    return js.one_or_many(js.table({"reason": js.PROSE, "rating": js.TEXT, "rule": rule}, "reason"))


def exceptions(reader: "CharacterReader", node: Node) -> Iterator[Waiver]:
    rules, report = _rules(reader.game), reader.report
    ids = {match_key(name): key for key in rules for name in (rules[key], key)}
    for item in node.items():
        with report.catching():
            found, meant = sort_keys(
                item, ["reason", "rating", "rule"], report, reader.explain_landed
            )
            if meant:
                continue
            if not (reason := found.pop("reason").prose() if "reason" in found else ""):
                item.fail('An exception needs its reason. Add one: reason = "Agreed at the table".')
            if len(found) != 1:
                item.fail("An exception waives one rating or one rule. Give each its own.")
            if "rating" in found:
                skill = reader.items.skill(found["rating"])
                yield Waiver(place=item.place, reason=reason, name=skill.name, rating=skill.id)
            elif key := ids.get(match_key(text := found["rule"].text())):
                yield Waiver(place=item.place, reason=reason, name=rules[key], rule=key)
            else:
                found["rule"].fail(f"There is no rule {quoted(text)}. {advice(text, rules)}")


def _parts(game: Game) -> dict[str, dict[str, tuple[str, int | None]]]:
    """For each thing with several present values: the name of each, and its boxes if it has any."""
    parts: dict[str, dict[str, tuple[str, int | None]]] = {
        key: {row: (own[row].name, None) for row in own} for key, own in game.fixed_rows.items()
    }
    for key, track in game.tracks.items():
        if track.boxes:
            parts[key] = {row: (boxes.name, boxes.count) for row, boxes in track.boxes.items()}
    return parts


def _current_keys(game: Game) -> dict[str, str]:
    named: dict[str, Named] = {**game.pools, **game.tracks, **game.repeats}
    named |= {key: game.fields[key] for key in game.fixed_rows}
    pools = {name: key for name, key in game.value_names.items() if key in game.pools}
    return pools | by_names_and_ids(named)


def current_schema(game: Game) -> js.Schema:
    keys = dict.fromkeys(_current_keys(game).values(), js.NUMBER) | dict.fromkeys(
        game.tracks, js.TEXT
    )
    for key, parts in _parts(game).items():
        names = {name: row for row, (name, _) in parts.items()}
        table = js.table(dict.fromkeys(parts, js.NUMBER), names=names)
        keys[key] = js.any_of(table, js.NUMBER) if len(parts) == 1 else table
    return js.table(keys, names=_current_keys(game))


def current(reader: "CharacterReader", node: Node) -> Iterator[tuple[str, int | str]]:
    game, report, parts = reader.game, reader.report, _parts(reader.game)
    for key, entry in sort_keys(node, _current_keys(game), report, reader.explain_landed)[
        0
    ].items():
        with report.catching():
            if own := parts.get(key):
                names = {name: row for row in own for name in (own[row][0], row)}
                is_bare = len(own) == 1 and not entry.is_table
                rows = dict.fromkeys(own, entry) if is_bare else sort_keys(entry, names, report)[0]
                yield from ((f"{key}.{row}", _ticks(n, own[row][1])) for row, n in rows.items())
            elif key in game.tracks:
                yield key, entry.text()
            else:
                is_repeat = key in game.repeats and key not in game.pools
                yield key, _ticks(entry, game.repeats[key].times if is_repeat else None)


def _ticks(node: Node, boxes: int | None) -> int:
    if boxes is not None and not 0 <= node.whole() <= boxes:
        node.refuse(f"from 0 to {boxes}: the number of boxes that are ticked")
    return node.whole()
