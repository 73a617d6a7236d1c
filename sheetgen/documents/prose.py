"""What sheets, cards and the screen print besides numbers: portraits, notes and reminders."""

import re
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.describe.facts import values_of
from sheetgen.disk.images import PORTRAIT_PIXELS
from sheetgen.game.game import Game
from sheetgen.markdown import tidy, tree
from sheetgen.markdown.formulas import substitute
from sheetgen.problems import Report
from sheetgen.render.context import Context

# What stands on each side of an element, in plain text. A form feed ends a line.
_AROUND = dict.fromkeys(["p", "tr", "br", "pre", "div", "dt", "dd", "caption"], "\f")
_AROUND |= {"td": " ", "th": " ", "s": "~~", "del": "~~"}


def portrait_url(context: Context, character: Character) -> str:
    path = character.portrait
    return context.url(path, character.root, PORTRAIT_PIXELS) if path else ""


def notes_of(context: Context, character: Character, report: Report) -> BeautifulSoup | None:
    """With headings made plain and links made text: a sheet has its own outline, and is paper."""
    if not character.notes or not character.notes.text:
        return None
    place = character.notes.place
    notes = tree.parse(character.notes.text, place, report)
    tidy.tidy(notes, place)
    for image, path, _ in tidy.find_pictures(notes, place, character.root, report, None):
        image["src"] = context.url(path, character.root, PORTRAIT_PIXELS)
    for tag in notes.find_all(True):
        tag.attrs.pop("id", None)
        if tag.name in (*tidy.HEADINGS, "summary"):
            tag.name, tag["class"] = "p", "label"
        elif tag.name == "a":
            address = unquote(str(tag.get("href", ""))).removeprefix("mailto:").removeprefix("./")
            if address not in tag.get_text() and not tag.get("class"):  # but not a footnote's mark
                tag.append(f" ({address})")
            tag.unwrap()
    return notes


def as_html(notes: BeautifulSoup | None) -> Markup:
    """A lone paragraph goes without its tag: it is most notes, and every box takes time."""
    blocks = notes.find_all(True, recursive=False) if notes else []
    if len(blocks) == 1 and blocks[0].name == "p" and not blocks[0].attrs:
        blocks[0].unwrap()
    return Markup(notes.decode() if notes else "")


def as_lines(notes: BeautifulSoup | None) -> tuple[list[str], Markup]:
    """For form fields, which hold no formatting: the paragraphs, and the pictures apart."""
    if not notes:
        return [], Markup()
    pictures = Markup("".join(image.decode() for image in notes.find_all("img")))
    for tag in notes.find_all(True):
        before = after = _AROUND.get(tag.name, "")
        if tag.name == "li":
            before, after = "\f• ", "\f"
        if tag.name == "li" and tag.parent and tag.parent.name == "ol":
            start = str(tag.parent.get("start", "1"))[:9]
            number = len(tag.find_previous_siblings("li")) + (
                int(start) if start.isdecimal() else 1
            )
            before = f"\f{number}. "
        tag.insert_before(before)
        tag.insert_after(after)
    lines = (
        " ".join(line.split())
        for line in re.sub(r"(\f(?:•|[0-9]+\.))\s+", r"\1 ", notes.get_text()).split("\f")
    )
    return [line for line in lines if line], pictures


def reminders(game: Game, on: str, report: Report) -> list[tuple[str, Markup]]:
    """Each title, with its line of Markdown and the game's numbers filled in."""
    facts, shown = values_of(game), []
    for reminder in (reminder for reminder in game.reminders if on in reminder.on):
        place = reminder.text.place
        text = substitute(reminder.text.text, place, facts, report)
        html = tree.parse(text, place, report, game.language)
        for image in html.find_all("img"):
            image.replace_with(str(image.get("alt", "")))
        shown.append((reminder.title, as_html(html)))
    return shown
