"""Rearranges a row's columns into the keys that a TOML file would have."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sheetgen.formats.nodes import Node, Table, misspelt, node_of, split
from sheetgen.game.cells import amounts, number_or_text
from sheetgen.game.fields import Field, Pick
from sheetgen.game.game import Game
from sheetgen.game.ratings import Group, Rating
from sheetgen.load.character.keys import key_ids
from sheetgen.load.character.own_dice import with_plain_dice
from sheetgen.names import match_key, to_id
from sheetgen.problems import Failure

_NOTHING = ("none", "no", "na", "nil", "nothing")  # as match keys. Each means what a dash does
_NUMBERING = "#0123456789 _"  # that ends a heading such as Attack #2
_SECOND_HALF = re.compile(
    r"(?i)(?P<first>.*[0-9])[ _(-]*(%|value|rating|score|level|damage|dmg)\)?"
)
_SUBJECT_AND_RATING = re.compile(r"(?P<subject>[^\W\d][^0-9(),;\n]*) (?P<rating>[0-9]+) ?%?")
_PICK_WITH_BONUS = re.compile(r"(?P<name>[^()]+?) *\((?P<bonus>[-+−][0-9]+) (?P<rating>[^()]+)\)")


def rating_under(heading: str, game: Game) -> Rating | None:
    """Return the rating that a heading names, alone or with a speciality: Lore (Rivers)."""
    if key := game.spellings.get(match_key(heading)):
        return game.all_ratings.get(key)
    rating = game.all_ratings.get(game.spellings.get(match_key(heading.partition("(")[0]), ""))
    return rating if rating and rating.specialised else None


def joined(row: Node, game: Game, *, npc: bool) -> Node:
    """Return a row with one cell for each list: Talent 1 and Talent 2 become its talents."""
    known, lists = key_ids(game, npc=npc), _list_names(game, npc)
    cells: list[Node] = []
    positions: dict[str, int] = {}  # of each list's cell
    for cell in (_as_speciality(cell, game) for cell in _paired(row.value)):
        typed = match_key(cell.key)
        key = known.get(typed) or lists.get(typed.rstrip(_NUMBERING), "")
        cell = _tidied(cell, key, game)
        if typed in game.spellings or not (game.is_a_list(key) or key in game.ratings):
            cells.append(cell)
        elif key not in positions:
            positions[key] = len(cells)
            cells.append(cell if typed in known else cell._replace(key=key))
        else:
            first = cells[positions[key]]
            lines = filter(None, (first.as_line(), cell.as_line()))
            cells[positions[key]] = first._replace(value="\n".join(lines))
    return row.with_entries(_with_items(c, known.get(match_key(c.key), ""), game) for c in cells)


@lru_cache(maxsize=20)
def _list_names(game: Game, npc: bool) -> dict[str, str]:
    """Return each key by the match keys that may head its numbered columns, such as "talent"."""
    owners: list[Pick | Field | Group] = [*game.picks.values(), *game.fields_of(npc=npc)]
    owners += game.ratings.values()
    names = {"item": "gear"}
    names |= {match_key(owner.id).removesuffix("s"): owner.id for owner in owners}
    names |= {match_key(owner.singular): owner.id for owner in owners if owner.singular}
    return names | key_ids(game, npc=npc)


def _paired(cells: Table) -> list[Node]:
    """Return the cells with Skill 1 % added to Skill 1, and Weapon 1 Damage to Weapon 1."""
    paired: list[Node] = []
    for cell in cells:
        half = _SECOND_HALF.fullmatch(cell.key) if paired and paired[-1].value != "" else None
        if half and match_key(half["first"]) == match_key(paired[-1].key):
            text = f"{paired[-1].as_line()} {cell.as_line()}"
            paired[-1] = paired[-1]._replace(value=text.strip())
        else:
            paired.append(cell)
    return paired


def _as_speciality(cell: Node, game: Game) -> Node:
    """Return `French 40` under Language 1 as 40 under Language (French), and any other as it is."""
    heading = cell.key.rstrip(_NUMBERING)
    rating = game.all_ratings.get(game.spellings.get(match_key(heading), ""))
    found = rating and rating.specialised and _SUBJECT_AND_RATING.fullmatch(str(cell.value))
    if not found:
        return cell
    return cell._replace(key=f"{heading} ({found['subject'].strip(' :')})", value=found["rating"])


def _tidied(cell: Node, key: str, game: Game) -> Node:
    """Return a cell of the game's with "none" as a dash, 2W6 as 2d6, and a count of x3 as 3."""
    if not isinstance(cell.value, str):
        return cell
    is_number = key in ("count", "base", *game.ratings) or match_key(cell.key) in game.spellings
    is_list = key in game.fields and game.is_a_list(key)
    if match_key(cell.value) in _NOTHING and (is_number or is_list):
        return cell._replace(value="", shown=cell.value)
    if key == "count":
        return cell._replace(value=cell.value.strip("xX× "))
    return cell._replace(value=with_plain_dice(cell.value)) if is_number else cell


def _with_items(cell: Node, key: str, game: Game) -> Node:
    """Return a cell of gear or of picks as a list, since each has a form of its own."""
    if not isinstance(cell.value, str) or not cell.value:
        return cell
    if key == "gear":
        return cell._replace(value=[cell._replace(value=text) for text in _gear(cell.value)])
    pick = game.picks.get(key)
    if pick and pick.of and pick.bonus is None:
        column = to_id(game.ratings[pick.of].singular)
        return cell._replace(value=[_pick(item, column) for item in cell.items()])
    return cell


def _gear(text: str) -> list[str]:
    """Split gear at semicolons and lines; or, with none, at each comma that no number follows."""
    parts = split(text, ";")
    if len(parts) > 1:
        return parts
    items: list[str] = []
    for part in split(text, ","):
        if items and part[0].isdecimal():  # Rope, 50 ft
            items[-1] += f", {part}"
        else:
            items.append(part)
    return items


def _pick(item: Node, rating_column: str) -> Node:
    """Return `Haymaker (+10 Muscles)` as a table, and any other pick as it is."""
    found = _PICK_WITH_BONUS.fullmatch(item.value)
    if not found:
        return item
    bonus = int(found["bonus"][:10].replace("−", "-"))
    keys = {"name": found["name"], rating_column: found["rating"], "bonus": bonus}
    return node_of(keys, item.key, item.place)


def grouped(row: Node, game: Game, *, with_slips: bool = False) -> Node:
    """Return a table with each rating that stands alone, as in a column, moved into its group.

    `with_slips` moves misspelt ones too, for the reader to report.
    """
    groups: dict[str, Node] = {}
    others = []
    for cell in row.value:
        group, ratings = _ratings_in(cell, game)
        if not group and with_slips and (meant := _rating_meant(cell, row, game)):
            group, ratings = meant.group, [cell]
        if not group:
            others.append(cell)
        elif ratings:
            groups.setdefault(group, cell._replace(key=group, value=Table())).value.extend(ratings)
    return row.with_entries([*others, *groups.values()])


def _ratings_in(cell: Node, game: Game) -> tuple[str, list[Node]]:
    """Return the group that a cell belongs in and the ratings that it gives, or "" and none."""
    if cell.is_dash or cell.is_verbatim:
        return "", []
    key = key_ids(game, npc=False).get(match_key(cell.key), "")
    has_number = cell.is_table or re.search("[0-9]", str(cell.value))
    if not has_number and any(package.id == key for package in game.all_packages):
        return "", []  # Culture may be a skill as well
    if rating := rating_under(cell.key, game):
        return rating.group, [cell] if cell.value != "" else []
    if key in game.ratings and cell.is_table:
        return key, cell.value
    if key in game.ratings and isinstance(cell.value, str):
        return key, list(_named_ratings(cell))
    return "", []


def _named_ratings(cell: Node) -> Iterator[Node]:
    """Yield each rating in `Evade 40, Swim 30`. One in no such form is left for the reader."""
    for item in cell._replace(loose=True).items():
        try:
            yield from amounts(item, "", "rating", "note").value
        except Failure:
            name = re.split(r"[-+−–]?[0-9]", item.value)[0].strip() or item.value
            yield Node(item.value, item.place, name)


def _rating_meant(cell: Node, row: Node, game: Game) -> Rating | None:
    """Return the rating that a column of numbers is a slip of the finger from, if any."""
    typed = match_key(cell.key)
    is_known = typed in key_ids(game, npc=False) or typed in game.spellings
    if is_known or not isinstance(number_or_text(cell.as_line()), int):
        return None
    ratings = {rating.name: rating for rating in game.all_ratings.values()}
    near = misspelt(cell.key, ratings)
    return ratings[near] if near and not row.get(near) else None
