"""A spreadsheet's row, with its columns rearranged as a TOML file would have them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from sheetgen.formats.nodes import Node, Table, misspelt, node_of
from sheetgen.formulas.formula import DICE
from sheetgen.game.cells import amounts, number_or_text
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.items import Item
from sheetgen.game.ratings import Group, Rating
from sheetgen.load.character.keys import key_ids
from sheetgen.load.spreadsheet import attack_lines
from sheetgen.names import match_key, to_id

_NOTHING = ("none", "no", "na", "nil", "nothing")
_SECOND_HALF = re.compile(r"(?i)(.*[0-9])[ _(-]*(%|value|rating|score|level|damage|dmg)\)?")
_AMOUNT = re.compile(r"(?i)^[0-9]|[0-9] ?(ap|pts?|points?|%)?\)?$")  # Hide 3, but not Type 2 vest


def without(node: Node, keys: Collection[str]) -> Node:
    if not node.is_table:
        return node
    return node._replace(value=Table(e for e in node.value if match_key(e.key) not in keys))


def grouped(node: Node, game: Game, *, with_slips: bool = False) -> Node:
    """With each rating that stands alone, as in a column of its own, moved into its group.
    `with_slips` moves misspelt ones too, for the reader to report."""
    groups: dict[str, Node] = {}
    names = {match_key(n): key for key, group in game.ratings.items() for n in (key, *group.names)}
    packages = {match_key(name) for own in game.all_packages for name in (own.id, *own.names)}
    others = Table()
    for entry in node.value:
        typed = match_key(entry.key)
        has_number = entry.is_table or bool(re.search("[0-9]", str(entry.value)))
        key = game.spellings.get(typed) or game.spellings.get(
            match_key(entry.key.split("(")[0]), ""
        )
        rating = game.all_ratings.get(key)
        if typed in packages and not has_number:  # Culture may be a skill as well
            others.append(entry)
            continue
        if rating and (typed in game.spellings or rating.specialised):
            group, inner = rating.group, [entry] if entry.value != "" else []
        elif group := names.get(typed, ""):
            table = amounts(entry, "Sailing 40", "rating", "note")
            if not table.is_table:
                return node  # for the reader to refuse
            inner = table.value
        elif with_slips and not key and (meant := _rating_meant(entry, node, game)):
            group, inner = meant.group, [entry]
        else:
            others.append(entry)
            continue
        if inner:
            groups.setdefault(group, entry._replace(key=group, value=Table())).value.extend(inner)
    return node._replace(value=Table([*others, *groups.values()]))


def _rating_meant(entry: Node, row: Node, game: Game) -> Rating | None:
    keys = key_ids(game, npc=False)
    if not isinstance(number_or_text(entry.as_line()), int) or match_key(entry.key) in keys:
        return None
    ratings = {rating.name: rating for rating in game.all_ratings.values()}
    near = misspelt(entry.key, ratings)
    return ratings[near] if near and not row.get(near) else None


def joined(node: Node, game: Game, *, npc: bool) -> Node:
    """With columns such as Talent 1 and Talent 2 made into the one list that they stand for."""
    known = key_ids(game, npc=npc)
    owners: list[Pick | Field | Group] = [*game.picks.values(), *game.fields_of(npc=npc)]
    owners += game.ratings.values()
    names = {"item": "gear"} | {match_key(own.id).removesuffix("s"): own.id for own in owners}
    names |= {match_key(own.singular): own.id for own in owners} | known
    entries, places = Table(), dict[str, int]()
    for entry in (_as_speciality(entry, game) for entry in _paired(node.value)):
        typed = match_key(entry.key)
        key = known.get(typed) or names.get(typed.rstrip("#0123456789"), "")
        if key in game.fields and game.is_a_list(key) and match_key(str(entry.value)) in _NOTHING:
            entry = entry._replace(value="")
        if typed in game.spellings or not (game.is_a_list(key) or key in game.ratings):
            entries.append(entry)
        elif key not in places:
            places[key] = len(entries)
            entries.append(entry if typed in known else entry._replace(key=key))
        else:
            texts = (first := entries[places[key]]).as_line(), entry.as_line()
            entries[places[key]] = first._replace(value="\n".join(filter(None, texts)))
    return node._replace(value=entries)


def _paired(row: Table) -> list[Node]:
    """With Skill 1 % put after Skill 1, and Weapon 1 Damage after Weapon 1, in their cells."""
    entries: list[Node] = []
    for entry in row:
        found = entries and _SECOND_HALF.fullmatch(entry.key)
        if found and entries[-1].value != "" and match_key(found[1]) == match_key(entries[-1].key):
            text = f"{entries[-1].as_line()} {entry.as_line()}"
            entries[-1] = entries[-1]._replace(value=text.strip())
        else:
            entries.append(entry)
    return entries


def _as_speciality(entry: Node, game: Game) -> Node:
    """`French 40` under Language 1 is 40 under Language (French)."""
    heading = entry.key.rstrip("#0123456789 _")
    rating = game.all_ratings.get(game.spellings.get(match_key(heading), ""))
    found = re.fullmatch(r"([^\W\d][^0-9(),;\n]*) ([0-9]+) ?%?", str(entry.value))
    if rating and rating.specialised and found:
        return entry._replace(key=f"{heading} ({found[1].strip(' :')})", value=found[2])
    return entry


def in_own_words(node: Node, game: Game) -> tuple[Node, list[tuple[str, str]]]:
    """An NPC's row, less what is only the game master's words under one of the game's headings:
    a career that it lacks, a rusty sword, a size of Large. Those are lines for the card."""
    ids = key_ids(game, npc=True)
    pairs = [(ids.get(match_key(entry.key), ""), entry) for entry in node.value]
    headed, filled = Counter(key for key, _ in pairs), {k for k, e in pairs if e.value != ""}
    kept, lines = Table(), []
    for key, entry in pairs:
        text = entry.value if isinstance(entry.value, str) else "0"
        is_twin = key in game.all_ratings and headed[key] > 1 and not re.search("[0-9]", text)
        if is_twin or (key == "count" and re.search(DICE, text)):
            lines.append((entry.key, entry.as_line()))
        elif key == "count" or (key in game.value_order and match_key(text) in _NOTHING):
            kept.append(entry._replace(value=_number_in(entry.value)))
        elif key != "gear" and not entry.is_table and (names := _names(game, key)):
            meant, own = _parted(entry, game, key, names)
            rows = [] if meant else list(_in_rows(entry, game, own, filled))
            kept += [entry._replace(value="\n".join(meant)), *rows]
            lines += [] if rows and "".join(own).isdecimal() else [(entry.key, ", ".join(own))]
        else:
            kept.append(entry)
    return node._replace(value=kept), [line for line in lines if line[1]]


def _number_in(value: object) -> object:
    """Of `x3`; and nothing, of `N/A`."""
    if not isinstance(value, str):
        return value
    return "" if match_key(value) in _NOTHING else value.strip("xX× ")


@lru_cache(maxsize=200)
def _names(game: Game, key: str) -> set[str]:
    """Match keys of the options, or of the catalogue's things, that a cell may name."""
    packages = (package for package in game.all_packages if package.id == key)
    names = [name for own in packages for option in own.options.values() for name in option.names]
    shelf = game.catalogue.get(key, {}).values()
    names += (name for item in shelf for name in (item.name, item.id))
    return set(map(match_key, names))


def _parted(entry: Node, game: Game, key: str, names: set[str]) -> tuple[list[str], list[str]]:
    """What is for the game to read, even if only to say how it is spelt; and the rest."""
    columns = game.fields[key].columns if key in game.fields else {}
    meant, own = list[str](), list[str]()
    for item in attack_lines.things(entry, columns, game.catalogue.get(key, {})):
        if match_key(text := item.as_line()) in names or attack_lines.attack(item, columns, game):
            meant.append(text)
        elif match_key(text) not in _NOTHING:
            (meant if not _AMOUNT.search(text) and misspelt(text, names) else own).append(text)
    return meant, own


def _in_rows(entry: Node, game: Game, texts: list[str], filled: set[str]) -> Iterator[Node]:
    """`2 (thick hide)` under Armour is that of each hit location, and `Head 4` of that one."""
    for key in game.fixed_rows.keys() - filled:
        pairs = sorted((_rows_meant(text, game.fixed_rows[key]) for text in texts), key=len)
        numbers = {row: number for some in reversed(pairs) for row, number in some.items()}
        for column in game.fields[key].columns.values() if numbers else ():
            if column.kind.numeric and match_key(entry.key) in map(match_key, column.names):
                yield node_of({row: {column.id: n} for row, n in numbers.items()}, key, entry.place)


def _rows_meant(text: str, rows: Mapping[str, Item]) -> dict[str, str]:
    numbers, words = re.findall("[0-9]+", text), {w.rstrip("s") for w in to_id(text).split("_")}
    if len(numbers) != 1 or "%" in text or words & {"not", "no", "except", "but"}:
        return {}
    shared = {key: len(words & {*to_id(row.name).split("_")}) for key, row in rows.items()}
    most = max(shared.values(), default=0)
    return {
        key: numbers[0] for key in rows if shared[key] == most and (most or _AMOUNT.search(text))
    }
