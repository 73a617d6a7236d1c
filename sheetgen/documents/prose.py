"""What sheets, cards and the screen print besides numbers: portraits, notes and a game's own texts.

The parser is imported only when there is something for it to read.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup

from sheetgen.character.character import Character
from sheetgen.disk.images import PORTRAIT_PIXELS
from sheetgen.game.game import Game
from sheetgen.game.play import Reminder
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
from sheetgen.problems import Phrase, Place, Problem, Report

if TYPE_CHECKING:
    from sheetgen.render.context import Context

# Text that Markdown would leave as it is: words and plain stops, and nothing that starts a list.
_NOT_MARKDOWN = re.compile(r"(?![0-9]+[.)])(?:[^\W_]|[ ,;:()’×−–·%]|\.(?!\.))*")
# An operator before a number, as in 1d4 + 1. No line is broken beside it.
_SUM = re.compile(r" ([+−×÷]) (?=[0-9½⅓⅔⅕])")
_UNBROKEN = "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}"
# What is dropped from the start of a link's address, when that is printed.
_NEEDLESS_START = re.compile(r"^(mailto:|\./|http://(?=www\.))")

_LINE_END = "\0"  # in plain text; a typed line break is only a space
# What stands on each side of an element, in plain text.
_AROUND = {
    **dict.fromkeys(["p", "tr", "br", "pre", "div", "dt", "dd", "caption", "figure"], _LINE_END),
    **dict.fromkeys(["td", "th"], " "),
    **dict.fromkeys(["s", "del"], "~~"),
}
_TASK_BOXES = {"task": "[ ]", "task done": "[x]"}  # by the list item's class
_MOST_DIGITS = 9  # in the number that a list starts from


def portrait_url(context: "Context", character: Character) -> str:
    """Return the address of a character's portrait, or "" if it has none."""
    path = character.portrait
    return context.url(path, character.root, PORTRAIT_PIXELS) if path else ""


def on_paper(
    text: str, place: Place, report: Report, language: str, *, breaks: bool = True
) -> Element:
    """Parse Markdown for a page that has its own outline, and on which nothing can be clicked.

    Headings become labels, footnotes go in brackets, and a link is followed by its address. With
    `breaks`, a typed line break is kept.
    """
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
            address = _NEEDLESS_START.sub("", unquote(element.get("href", "")))
            if address not in element.text_content():
                extend(element, [f" ({address})"])
            element.drop_tag()
    return tree


def notes_of(context: "Context", character: Character, report: Report) -> Element | None:
    """Parse a character's notes, if it has any."""
    if not character.notes or not character.notes.text:
        return None
    return text_of(context, character, character.notes, report)


def text_of(context: "Context", character: Character, text: Phrase, report: Report) -> Element:
    """Parse some Markdown from a character's file, and find the pictures that it shows."""
    from sheetgen.markdown.pictures import find_pictures

    tree = on_paper(text.text, text.place, report, context.language)
    for image, path, _ in find_pictures(tree, text.place.file, character.root, report):
        image.set("src", context.url(path, character.root, PORTRAIT_PIXELS))
    return tree


def as_html(notes: Element | None) -> Markup:
    """Write parsed text as HTML. A lone paragraph loses its tag, since every box takes time."""
    if notes is None:
        return Markup()
    without_marks(notes)
    if len(notes) == 1 and notes[0].tag == "p" and not notes[0].attrib:
        notes[0].drop_tag()
    return Markup(inner_html(notes))


def as_lines(notes: Element | None) -> tuple[list[str], Markup]:
    """Write parsed text as plain lines, for form fields. Its pictures are returned apart."""
    if notes is None:
        return [], Markup()
    without_marks(notes)
    lines = (" ".join(line.split()) for line in _plain_text(notes).split(_LINE_END))
    pictures = Markup("".join(map(html_of, notes.iter("img"))))
    return [line for line in lines if line], pictures


def _plain_text(element: Element, bullet: str = "") -> str:
    """Return an element's text, with a bullet or a number before each item of a list."""
    start = element.get("start", "1")[:_MOST_DIGITS]
    text = element.text or ""
    for number, child in enumerate(element, int(start) if start.isdecimal() else 1):
        text += _plain_text(child, f"{number}." if element.tag == "ol" else "•")
        text += child.tail or ""
    if element.tag == "li":
        mark = _TASK_BOXES.get(element.get("class", ""), bullet)
        return _LINE_END + mark + " " + text.lstrip(_LINE_END + " \n") + _LINE_END
    around = _AROUND.get(str(element.tag), "")
    return around + text + around


def game_text(game: Game, text: str, place: Place, report: Report) -> Markup:
    """Return a game's own Markdown, such as an `about`, as HTML with its numbers filled in."""
    if _NOT_MARKDOWN.fullmatch(text) and "%%" not in text:
        return with_sums_unbroken(Markup.escape(text))
    language = current() if isinstance(text, Relabelled) else game.language
    html, problems = _rendered(game, str(text), place, language)
    report.extend(problems)
    return html


@lru_cache(maxsize=256)  # every sheet of a party has the same reminders
def _rendered(game: Game, text: str, place: Place, language: str) -> tuple[Markup, list[Problem]]:
    """Parse a game's Markdown and fill in its numbers. A picture gives way to its description."""
    from sheetgen.markdown.formulas import fill_in, value_of

    report = Report()
    tree = on_paper(text, place, report, language, breaks=False)
    if "{{" in text:
        from sheetgen.describe.facts import values_of

        with speaking(language):
            facts = values_of(game)
            fill_in(tree, place.file, lambda formula, at: value_of(formula, at, facts), report)
    for image in select(tree, ".//img"):
        replace(image, image.get("alt", ""))
    return with_sums_unbroken(as_html(tree)), report


def with_sums_unbroken(html: Markup) -> Markup:
    """Keep each sum, such as 1d4 + 1, on one line."""
    return Markup(_SUM.sub(_UNBROKEN, html))


def reminder_html(game: Game, reminder: Reminder, report: Report) -> Markup:
    """Return a reminder's text as HTML."""
    return game_text(game, reminder.text.text, reminder.text.place, report)


def reminders(game: Game, on: str, report: Report) -> list[tuple[str, Markup]]:
    """Return the title and the HTML of each reminder that goes on the "sheet" or the "screen"."""
    shown = (reminder for reminder in game.reminders if on in reminder.on)
    return [(reminder.title, reminder_html(game, reminder, report)) for reminder in shown]
