"""What sheets, cards and the screen print besides numbers: portraits, notes and reminders.

The parser is imported only when there is something for it to read.
"""

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS
from sheetgen.game.game import Game, Reminder
from sheetgen.language import Relabelled, current, speaking
from sheetgen.markdown.elements import (
    HEADINGS,
    Element,
    extend,
    html_of,
    inner_html,
    replace,
    select,
    take_content,
    without_marks,
)
from sheetgen.problems import Place, Report

if TYPE_CHECKING:
    from sheetgen.render.context import Context

# What stands on each side of an element, in plain text. A null ends a line.
_AROUND = dict.fromkeys(["p", "tr", "br", "pre", "div", "dt", "dd", "caption", "figure"], "\0")
_AROUND |= {"td": " ", "th": " ", "s": "~~", "del": "~~"}


def portrait_url(context: "Context", character: Character) -> str:
    path = character.portrait
    return context.url(path, character.root, PORTRAIT_PIXELS) if path else ""


def on_paper(
    text: str, place: Place, report: Report, language: str, *, breaks: bool = True
) -> Element:
    """With headings made plain and links made text: a sheet has its own outline, and is paper."""
    from sheetgen.markdown.parser import Dialect, parse

    tree = parse(text, place, report, Dialect(language, breaks=breaks))
    for element in list(tree.iter()):
        element.attrib.pop("id", None)
        if element.tag in (*HEADINGS, "summary"):
            element.tag = "p"
            element.set("class", "label")
        elif element.get("class") == "footnote":
            replace(element, " (", *take_content(element), ")")
        elif element.tag == "a":
            address = re.sub(
                r"^(mailto:|\./|http://(?=www\.))", "", unquote(element.get("href", ""))
            )
            extend(element, [] if address in element.text_content() else [f" ({address})"])
            element.drop_tag()
    return tree


def notes_of(context: "Context", character: Character, report: Report) -> Element | None:
    if not character.notes or not character.notes.text:
        return None
    from sheetgen.markdown.pictures import find_pictures

    place = character.notes.place
    tree = on_paper(character.notes.text, place, report, context.language)
    for image, path, _ in find_pictures(tree, place.file, character.root, report):
        image.set("src", context.url(path, character.root, PORTRAIT_PIXELS))
    return tree


def as_html(notes: Element | None) -> Markup:
    """A lone paragraph goes without its tag: it is most notes, and every box takes time."""
    if notes is None:
        return Markup()
    without_marks(notes)
    if len(notes) == 1 and notes[0].tag == "p" and not notes[0].attrib:
        notes[0].drop_tag()
    return Markup(inner_html(notes))


def as_lines(notes: Element | None) -> tuple[list[str], Markup]:
    """For form fields, which hold no formatting: the lines, and the pictures apart."""
    if notes is None:
        return [], Markup()

    def plain(element: Element, bullet: str = "") -> str:
        start, around = element.get("start", "1")[:9], _AROUND.get(str(element.tag), "")
        text = element.text or ""
        for number, child in enumerate(element, int(start) if start.isdecimal() else 1):
            text += plain(child, f"{number}." if element.tag == "ol" else "•") + (child.tail or "")
        if element.tag == "li":
            box = {"task": "[ ]", "task done": "[x]"}.get(element.get("class", ""))
            return f"\0{box or bullet} " + text.lstrip("\0 \n") + "\0"
        return around + text + around

    without_marks(notes)
    lines = (" ".join(line.split()) for line in plain(notes).split("\0"))
    return [line for line in lines if line], Markup("".join(map(html_of, notes.iter("img"))))


def reminder_html(game: Game, reminder: Reminder, report: Report) -> Markup:
    """Its Markdown, with the game's numbers filled in."""
    from sheetgen.markdown.formulas import fill_in, value_of

    place = reminder.text.place
    language = current() if isinstance(reminder.text.text, Relabelled) else game.language
    tree = on_paper(reminder.text.text, place, report, language, breaks=False)
    if "{{" in reminder.text.text:
        from sheetgen.describe.facts import values_of

        with speaking(language):
            facts = values_of(game)
            fill_in(tree, place.file, lambda text, at: value_of(text, at, facts), report)
    for image in select(tree, ".//img"):
        replace(image, image.get("alt", ""))
    return as_html(tree)


def reminders(game: Game, on: str, report: Report) -> list[tuple[str, Markup]]:
    """Each title, with its text."""
    shown = (reminder for reminder in game.reminders if on in reminder.on)
    return [(reminder.title, reminder_html(game, reminder, report)) for reminder in shown]
