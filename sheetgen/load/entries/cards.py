"""Reads a `[[card]]`: an item, a spell, a clue or a condition, which needs no rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.images import find_image
from sheetgen.formats.nodes import Node, misspelt, sort_keys
from sheetgen.game.record import Colour
from sheetgen.load import sizes
from sheetgen.names import match_key, quoted, to_title
from sheetgen.problems import Phrase, Place, Report, Secret

if TYPE_CHECKING:
    from sheetgen.game.game import Game

# A card's own keys, by each of their names.
KEYS = {
    "game": "game",
    "name": "name",
    "type": "type",
    "text": "text",
    "picture": "picture",
    "image": "picture",
    "portrait": "picture",
    "count": "count",
    "copies": "count",
    "qty": "count",
    "quantity": "count",
    "size": "size",
    "colour": "colour",
    "color": "colour",
}

# Sizes that are a share of the paper, whichever paper that is, by each of their names.
PAGE_SIZES = {
    "page": "page",
    "a4": "page",
    "letter": "page",
    "half-page": "half-page",
    "a5": "half-page",
    "half-letter": "half-page",
    "quarter-page": "quarter-page",
    "a6": "quarter-page",
}


class Card(NamedTuple):
    """A card as its file gives it."""

    name: str
    place: Place
    game: "Game | None" = None
    type: str = ""
    text: Phrase | None = None  # Markdown
    picture: Path | None = None
    root: Path = Path()  # the folder that its pictures must be under
    copies: int = 1  # its `count`
    size: str = ""  # one of PAGE_SIZES, or a name that `size_of` knows; or else the deck's
    colour: str = ""  # in place of the accent
    values: tuple[tuple[str, str], ...] = ()  # each label with its text, in the file's order
    columns: tuple[tuple[str, Place], ...] = ()  # the headings of those that a spreadsheet gave
    phrases: tuple[Phrase, ...] = ()
    secrets: tuple[Secret, ...] = ()  # the game master's text, none of which is in another field


def read_card(node: Node, game: "Game | None", folder: Path, root: Path, report: Report) -> Card:
    """Read a card from its table. Any key that isn't a card's own becomes a labelled value."""
    own, others = _own_and_other_entries(node, report)
    fields: dict[str, Any] = {"name": ""}
    for key, entry in own.items():
        with report.catching():
            if entry.value != "":
                fields |= _read_field(key, entry, folder, root)
    if not fields["name"]:
        fix = "Fill in that cell" if node.loose else 'Add one: name = "Lantern"'
        report.error(node.place, f"This card has no name. {fix}.")

    values, columns = [], []
    for entry in others:
        _warn_of_a_slip(entry, report)
        with report.catching():
            if text := entry.as_line():
                values.append((to_title(entry.key), text))
                if entry.loose:
                    columns.append((entry.key, entry.at_key))
    return Card(
        **fields,
        place=node.place,
        game=game,
        root=root,
        values=tuple(values),
        columns=tuple(columns),
        phrases=tuple(node.phrases()),
    )


def _own_and_other_entries(node: Node, report: Report) -> tuple[dict[str, Node], list[Node]]:
    """Return the entries that are a card's own keys, by id, and the rest in the file's order.

    A sword's `size = "M"` and a potion's `colour = "red"` are among the rest: they describe the
    thing, and not its card.
    """
    own, _ = sort_keys(node, KEYS, report, explain=lambda _entry: "")
    if "size" in own and not _card_size(own["size"]):
        del own["size"]
    if "colour" in own and not Colour.FORM.fullmatch(str(own["colour"].value).strip()):
        del own["colour"]
    if "text" not in own and (description := node.get("description")):
        own["text"] = description
    taken = {entry.key for entry in own.values()}
    return own, [entry for entry in node.value if entry.key not in taken]


def _read_field(key: str, entry: Node, folder: Path, root: Path) -> dict[str, Any]:
    """Return the field of `Card` that one of its own keys gives, by name."""
    match key:
        case "name" | "type" | "colour":
            return {key: entry.text()}
        case "text":
            return {key: Phrase(key, entry.prose(), entry.place)}
        case "picture":
            return {key: find_image(entry.file_name(), folder, root, entry.place)}
        case "size":
            return {key: _card_size(entry)}
        case "count":
            copies = entry.whole(limits.MOB)
            if copies < 1:
                entry.refuse("1 or more")
            return {"copies": copies}
    return {}  # the game, which the caller has found


def _card_size(entry: Node) -> str:
    """Return the size of card that an entry names, or "" if it names none."""
    if not isinstance(entry.value, str):
        return ""
    for name, size in PAGE_SIZES.items():
        if match_key(name) == match_key(entry.value):
            return size
    for read_size in (sizes.card_name, sizes.paper_name):
        try:
            return read_size(entry.value.strip())
        except ValueError:
            continue
    return ""


def _warn_of_a_slip(entry: Node, report: Report) -> None:
    """Warn if a labelled value seems meant for one of the card's own keys."""
    key, text = KEYS.get(match_key(entry.key)), str(entry.value)
    if key is None:
        guess = misspelt(entry.key, KEYS)
    elif key == "size":
        size = misspelt(text, [*sizes.CARDS, *PAGE_SIZES])
        guess = f'size = "{size}"' if size else None
    elif key == "colour" and text.startswith("#"):
        guess = 'a colour such as "#7a2e1d"'
    else:
        guess = None
    if guess:
        message = f"{quoted(entry.key)} is printed as a line of its own. Did you mean {guess}?"
        report.warn(entry.at_key, message)
