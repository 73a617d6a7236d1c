"""Writes the chapters that come from a game's data alone: its reference, and its secrets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheetgen.describe.play import improvement_rule, workings
from sheetgen.game.game import Game
from sheetgen.language import _, lowered
from sheetgen.problems import Secret


class _ReferenceSection(NamedTuple):
    title: str
    markdown: str


def reference_chapter(game: Game) -> str:
    """Return the reference as Markdown, which calls the same functions that an author would."""
    sections = (f"## {_as_markdown(title)}\n\n{text}" for title, text in _sections(game))
    return "\n\n".join([f"# {_as_markdown(_('Reference'))}", *sections])


def secrets_of(game: Game) -> list[Secret]:
    """Return the game master's text in a game's catalogue, options and reminders, each labelled."""
    items = (item for items in game.catalogue.values() for item in items.values())
    options = (option for package in game.all_packages for option in package.options.values())
    owners = [(item.name, item.secrets) for item in items]
    owners += [(option.name, option.secrets) for option in options]
    owners += [(reminder.title, reminder.secrets) for reminder in game.reminders]
    return [secret._replace(label=name) for name, secrets in owners for secret in secrets]


def secrets_chapter(secrets: list[Secret]) -> str:
    """Return as Markdown the chapter that ends the game master's edition."""
    boxes = (f"::: gm {_as_markdown(each.label)}\n{each.text.text}\n:::" for each in secrets)
    return "\n\n".join([f"# {_as_markdown(_('Game master only'))}", *boxes])


def _sections(game: Game) -> Iterator[_ReferenceSection]:
    """Yield a section for each part of the game that has something to look up."""
    yield _ReferenceSection(_("Making a character"), _call("creation_rules"))
    for key, group in game.ratings.items():
        if group.list:
            yield _ReferenceSection(group.name, _call("ratings_table", key))
    for key, name in {package.id: package.name for package in game.all_packages}.items():
        yield _ReferenceSection(name, _call("options_table", key))
    if workings(game):
        yield _ReferenceSection(_("Derived values"), _call("derived_table"))
    if game.tables:
        calls = (_call("lookup_table", key) for key in game.tables)
        yield _ReferenceSection(_("Tables"), "".join(calls))
    for key in game.catalogue:
        name = (game.fields.get(key) or game.picks[key]).name
        yield _ReferenceSection(name, _call("catalogue_table", key))
    for key, check in game.checks.items():
        title = _("Rolling: {check}", check=lowered(check.name))
        yield _ReferenceSection(title, _call("check_rules", key))
    if game.improvement:
        rule = improvement_rule(game, game.improvement)
        yield _ReferenceSection(_("Improvement"), _as_markdown(rule))
    for reminder in game.reminders:
        yield _ReferenceSection(reminder.title, reminder.text.text)
    if game.bestiary:
        yield _ReferenceSection(_("Bestiary"), _call("bestiary"))
    yield _ReferenceSection(_("Odds"), "".join(_odds(game)))


def _odds(game: Game) -> Iterator[str]:
    """Yield a call for each table or chart of the game's chances."""
    yield from (_call("difficulty_table", key) for key in game.checks)
    yield _call("odds_curves")
    if game.main_check.opposed:
        yield _call("opposed_table")
    yield from (_call("repeat_table", key) for key in game.repeats)


def _call(function: str, key: str = "") -> str:
    """Write a paragraph such as {{ lookup_table('bonus') }}."""
    argument = repr(key) if key else ""
    return "{{ " + f"{function}({argument})" + " }}\n\n"


def _as_markdown(text: str) -> str:
    """Escape each punctuation mark, so that plain text stays plain."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
