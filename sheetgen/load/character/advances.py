"""Reads `[[advances]]`, a character's log of what has changed since creation."""

from collections.abc import Iterator
from dataclasses import replace

from sheetgen.character.character import Advance, Character, RatingValue
from sheetgen.character.lists import after_finds_and_losses
from sheetgen.formats.nodes import Node, sort_keys
from sheetgen.game import json_schema as js
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.items import from_shelf
from sheetgen.game.ratings import Group
from sheetgen.language import original
from sheetgen.load.character.items import ItemReader, item_schema, pick_columns
from sheetgen.load.character.ratings import RatingReader
from sheetgen.load.character.state import ReaderState
from sheetgen.names import advice, match_key, quoted, to_id, to_title
from sheetgen.problems import Report

_SCHEMAS: dict[str, js.Schema] = {
    "rating": js.TEXT,
    "gain": js.NUMBER,
    "new": js.FLAG,
    "found": js.any_of(js.TEXT, {"type": "object"}),
    "lost": js.TEXT,
    "experience": js.NUMBER,
    "event": js.TEXT,
    "cost": js.NUMBER,
    "date": {"not": {"type": ["object", "array", "boolean"]}},
    "note": js.PROSE,
}
_PICK = "pick "  # before a pick's id, so that it can't be taken for one of those keys


def _singulars(named: Group | Pick) -> list[str]:
    """List the keys for one of a group or a pick: in the game's words, and in the table's."""
    return [to_id(original(named.singular)), to_id(named.singular)]


def _advance_keys(game: Game, *, with_gain: bool = False) -> dict[str, str]:
    """Return the id of each key of an advance, by each of its names.

    A rating may go by its group's singular, and a pick goes by its own. Where they share a name,
    as when picks are called skills, an entry `with_gain` means the rating.
    """
    ratings = {name: "rating" for group in game.ratings.values() for name in _singulars(group)}
    ratings["skill"] = "rating"
    picks = {"talent": _PICK + next(iter(game.picks))} if game.picks else {}
    picks |= {name: _PICK + key for key, pick in game.picks.items() for name in _singulars(pick)}
    keys = {key: key for key in _SCHEMAS} | (picks | ratings if with_gain else ratings | picks)
    return keys | {key: key for key in ("rating", "gain", "date", "note")}


def advances_schema(game: Game) -> js.Schema:
    """Return the schema of `[[advances]]`."""
    schemas = dict(_SCHEMAS)
    for key, pick in game.picks.items():
        schemas[_PICK + key] = item_schema(game, key, pick_columns(game, pick))
    keys = {name: schemas[key] for name, key in _advance_keys(game).items()}
    return js.one_or_many(js.table({"gm": js.SECRET} | keys))


class AdvanceReader:
    """Reads the log, and gathers in `learned` the ratings that it is the first to name."""

    def __init__(self, state: ReaderState, ratings: RatingReader, items: ItemReader) -> None:
        self.state, self.game, self.ratings, self.items = state, state.game, ratings, items
        self.learned: dict[str, RatingValue] = {}
        self._maybe_renamed: list[RatingValue] = []  # learned, without saying `new = true`

    def read(self, node: Node) -> tuple[Advance, ...]:
        """Read every entry that can be read, and report the others."""
        advances = []
        for entry in node.items():
            with self.state.report.catching():
                if advance := self._advance(entry):
                    advances.append(advance)
        self._ask_about_renaming(advances)
        return tuple(advances)

    def _advance(self, entry: Node) -> Advance | None:
        """Read one entry, or return None if its fault has been reported."""
        game, state = self.game, self.state
        keys = _advance_keys(game, with_gain=bool(entry.get("gain")))
        found, meant = sort_keys(entry, keys, state.report, state.explain_landed)
        advance = Advance(
            place=entry.place,
            date=found.pop("date").text() if "date" in found else "",
            note=found.pop("note").prose() if "note" in found else "",
            cost=_not_negative(found.pop("cost")) if "cost" in found else None,
        )
        is_new = found.pop("new").flag() if "new" in found else False
        if set(found) == {"rating", "gain"}:
            rating = self._rating(found["rating"], is_new=is_new)
            return replace(advance, rating=rating, gain=found["gain"].whole())
        if len(found) == 1:
            [(key, node)] = found.items()
            if key.startswith(_PICK):
                pick = game.picks[key.removeprefix(_PICK)]
                with state.reading(pick.id):
                    return replace(advance, picked=self.items.choice(node, pick))
                return None
            if key == "found":
                return self._found(advance, node)
            if key == "lost":
                return replace(advance, lost=node.text() or node.refuse("a thing's name"))
            if key == "event":
                return replace(advance, event=node.text())
            if key == "experience":
                return replace(advance, experience=node.whole() or node.refuse("more than 0"))
        if not meant:
            alone = [
                *(p.singular for p in game.picks.values()),
                "found",
                "lost",
                "experience",
                "event",
            ]
            entry.fail(
                f"An advance needs a rating and a gain, or else one of: {', '.join(alone)}. "
                "Give each its own."
            )
        return None

    def _found(self, advance: Advance, node: Node) -> Advance:
        """Read a thing's name, or a table such as `{ weapons = { name = "Gaff", ... } }`."""
        lists = {f.id: f for f in self.game.fields_of(npc=False) if f.columns and not f.rows}
        if node.is_table:
            names = {name: key for key, field in lists.items() for name in field.names}
            found, _ = sort_keys(node, {"gear": "gear"} | names, self.state.report)
            if len(found) != 1:
                node.fail('Name one thing and its list, as in found = { gear = "Rope" }.')
            [(key, node)] = found.items()
        else:
            key = self._list_that_has(node, lists)
        if key not in lists:
            return replace(advance, found=node.text() or node.refuse("a name"), holder="gear")
        shelf = self.game.catalogue.get(key, {})
        thing = self.items.item(node, lists[key].columns, shelf, any_name=key == "gear")
        return replace(advance, found=thing.name, thing=thing, holder=key)

    def _list_that_has(self, node: Node, lists: dict[str, Field]) -> str:
        """Return the id of the list whose catalogue has this name, or else "gear"."""
        name = node.text()
        keys = [key for key in lists if from_shelf(self.game.catalogue.get(key, {}), name)]
        if len(keys) > 1:
            message = f"{quoted(name)} is in both {keys[0]} and {keys[1]}."
            node.fail(f"{message} Say which: found = {{ {keys[0]} = {quoted(name)} }}.")
        return keys[0] if keys else "gear"

    def _rating(self, node: Node, *, is_new: bool) -> str:
        """Return the id of the rating or the derived value that an advance names."""
        game, text = self.game, node.text()
        if to_id(text) in self.ratings.sources.keys() - self.ratings.ratings.keys():
            return ""  # its rating is already reported
        key = game.spellings.get(match_key(text), "")
        if key in game.derived:
            return key
        group = self._open_group(node)
        if group and match_key(text) not in self.items.ids:
            if near := self.items.near_rating(text):
                message = f"{quoted(text)} is a new {group.singular}. Did you mean {near}?"
                self.state.report.warn(node.place, message)
            return self._learn(node, to_id(text), to_title(text), group.id, "").id
        skill = self.items.skill(node)
        if not skill.speciality:
            return skill.id
        rating = game.all_ratings.get(skill.id)
        if not (rating and rating.specialised):
            node.fail(f"A gain goes to a whole rating. Write {quoted(skill.name)}.")
        key = to_id(f"{rating.original or rating.name} {skill.speciality}")
        learned = self._learn(
            node, key, f"{rating.name} ({skill.speciality})", rating.group, rating.id
        )
        if not is_new:
            self._maybe_renamed.append(learned)
        return key

    def _open_group(self, node: Node) -> Group | None:
        """Return the open group in which `passion = "Love (Anna)"` may start a new rating."""
        if to_id(node.text()) in self.game.character_names:
            return None
        groups = (group for group in self.game.ratings.values() if group.open)
        return next((group for group in groups if to_id(node.key) in _singulars(group)), None)

    def _learn(self, node: Node, key: str, name: str, group: str, kind: str) -> RatingValue:
        """Note a new rating, so that later advances and things can name it."""
        new = RatingValue(id=key, name=name, group=group, value=0, place=node.place, kind=kind)
        self.items.ratings.setdefault(key, name)
        self.items.ids.setdefault(match_key(name), key)
        return self.learned.setdefault(key, new)

    def _ask_about_renaming(self, advances: list[Advance]) -> None:
        """Warn of a new speciality that may be the old name of one that has no advances."""
        advanced = {advance.rating for advance in advances}
        for new in self._maybe_renamed:
            others = (
                own for own in self.ratings.ratings.values() if own.kind == new.kind != own.id
            )
            if other := next((own for own in others if own.id not in advanced), None):
                self.state.report.warn(
                    new.place,
                    f"Is {new.name} new, or renamed? If it was learned in play, add new = true to "
                    f"this advance. If it is now {other.name}, write {quoted(other.name)} here.",
                )


def _not_negative(node: Node) -> int:
    return node.whole() if node.whole() >= 0 else node.refuse("0 or more")


def with_losses_found(game: Game, character: Character, report: Report) -> Character:
    """Return a character whose every `lost` says which list it is from, and report any that can't.

    This waits until packages have given their things, since those can be lost too.
    """
    advances: list[Advance] = []
    now = replace(character, advances=())  # with what it holds after the advances so far
    for advance in character.advances:
        if advance.lost:
            held = dict(_held(game, now))
            name = next((name for name in held if _is_called(name, advance.lost)), "")
            if name:
                advance = replace(advance, lost=name, holder=held[name])
            elif not character.unread:
                message = f"{character.name} has no {quoted(advance.lost)} to lose."
                report.error(advance.place, f"{message} {advice(advance.lost, held)}")
        advances.append(advance)
        if advance.found or advance.lost or advance.picked:
            picked = replace(now, advances=(advance,)).all_picked
            now = replace(after_finds_and_losses(game, now, [advance]), picked=picked)
    return replace(character, advances=tuple(advances))


def _is_called(name: str, typed: str) -> bool:
    return match_key(typed) in (match_key(name), match_key(original(name)))


def _held(game: Game, now: Character) -> Iterator[tuple[str, str]]:
    """Yield the name of all that a character can lose, each with the id of its list."""
    yield from ((choice.name, choice.pick) for choice in now.picked)
    yield from ((name, "gear") for name in now.gear)
    for key, items in now.things.items():
        if not game.fields[key].rows:
            yield from ((item.name, key) for item in items)
