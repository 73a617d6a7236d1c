"""Reads a `[[card]]`: an item, a spell, a clue or a condition, which needs no rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen import limits
from sheetgen.disk.images import find_image
from sheetgen.formats.nodes import Node, misspelt, sort_keys
from sheetgen.load.secrets import FOR_THE_GM
from sheetgen.names import quoted, to_title
from sheetgen.problems import Phrase, Place, Report, Secret

if TYPE_CHECKING:
    from sheetgen.game.game import Game

KEYS = {key: key for key in ("game", "name", "type", "text", "picture", "count")}
KEYS |= {"image": "picture", "portrait": "picture", "copies": "count"}


class Card(NamedTuple):
    name: str
    place: Place
    game: "Game | None" = None
    type: str = ""
    text: Phrase | None = None  # Markdown
    picture: Path | None = None
    root: Path = Path()  # the folder that its pictures must be under
    copies: int = 1  # its `count`
    values: tuple[tuple[str, str], ...] = ()  # each label with its text, in the file's order
    phrases: tuple[Phrase, ...] = ()
    secrets: tuple[Secret, ...] = ()  # the game master's text, none of which is in another field


def read_card(node: Node, game: "Game | None", folder: Path, root: Path, report: Report) -> Card:
    values = []

    def labelled(entry: Node) -> str:
        if FOR_THE_GM.search(entry.key):
            if entry.value != "":
                message = f"{quoted(entry.key)} is left off the card, which players see."
                report.warn(entry.at_key, f"{message} To print it, rename it.")
            return ""
        if guess := misspelt(entry.key, KEYS):
            message = f"{quoted(entry.key)} is printed as a line of its own. Did you mean {guess}?"
            report.warn(entry.at_key, message)
        with report.catching():
            values.append((to_title(entry.key), entry.as_line()))
        return ""

    found, _ = sort_keys(node, KEYS, report, labelled)
    if "text" not in found and (description := node.get("description")):
        found["text"] = description
        values = [pair for pair in values if pair[0] != to_title(description.key)]
    parts: dict[str, Any] = {"name": ""}
    for key, entry in found.items():
        with report.catching():
            if entry.value == "":
                continue
            if key in ("name", "type"):
                parts[key] = entry.text()
            elif key == "text":
                parts[key] = Phrase(key, entry.prose(), entry.place)
            elif key == "picture":
                parts[key] = find_image(entry.file_name(), folder, root, entry.place)
            elif key == "count":
                parts["copies"] = max(0, entry.whole(limits.MOB)) or entry.refuse("1 or more")
    if not parts["name"]:
        fix = "Fill in that cell" if node.loose else 'Add one: name = "Lantern"'
        report.error(node.place, f"This card has no name. {fix}.")
    return Card(
        **parts,
        place=node.place,
        game=game,
        root=root,
        values=tuple(pair for pair in values if pair[1]),
        phrases=tuple(node.phrases()),
    )
