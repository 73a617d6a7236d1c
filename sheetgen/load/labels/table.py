"""Everything that `[labels]` can replace: as a table to fill in, and to check a filled one by."""

import re
from collections.abc import Mapping
from pathlib import Path

from sheetgen import language
from sheetgen.describe import grids, play, summary
from sheetgen.disk.campaign import settings_file
from sheetgen.disk.reading import read_text
from sheetgen.formats import toml, toml_text
from sheetgen.game.game import Game
from sheetgen.language import CATALOGUES
from sheetgen.load.game.games import game_folders, own_words, readable_games
from sheetgen.load.settings import read_settings
from sheetgen.names import closest, quoted
from sheetgen.problems import Report

_WORD = re.compile(r"[^\W\d_]{2}")  # not 1d6, nor a mark


def our_labels() -> dict[str, str]:
    """Each label of sheetgen's own, with what is printed for it now."""
    from babel.messages.pofile import read_po

    with (CATALOGUES / "messages.pot").open("rb") as file:
        ids = [message.id for message in read_po(file) if message.id]
    labels = {}
    for each in ids:
        if isinstance(each, str):
            labels[each] = language._(each)
        else:
            one, many = each
            for key, count in ((one, 1), (many, 5)):
                labels[key] = language.ngettext(one, many, count, count="{count}")
    return labels


def game_labels(game: Game) -> list[str]:
    """A game's own words: those that it is read with, and those that only its rules spell out."""
    with language.speaking("en", ()), language.overhearing() as spelt:
        summary.creation_rules(game), play.workings(game)
        for option in game.all_options:
            summary.option_rule(game, option)
        for repeat in game.repeats.values():
            grids.repeated(game, repeat)
    words = (" ".join(word.split()) for word in (*own_words(game), *spelt))
    return list(dict.fromkeys(word for word in words if _WORD.search(word)))


def table_text(game: Game, labels: Mapping[str, str]) -> str:
    """With every label that is already given, so that it can replace the table in use."""
    own = game_labels(game)
    own_labels = {word: labels.get(language.label_key(word, labels), "") for word in own}
    used = {language.label_key(word, labels) for word in own}
    ours = {key: text for key, text in our_labels().items() if key not in own}

    def lines(table: Mapping[str, str], now: Mapping[str, str] = {}) -> str:
        return "".join(
            f"{toml_text.key(key)} = {toml_text.value(text)}"
            + (f"  # {now[key]}\n" if not text and now.get(key, key) != key else "\n")
            for key, text in table.items()
        )

    names = {key: text for key, text in own_labels.items() if len(key.split()) < 5}
    parts = {
        f"Names in {game.name}": lines(names),
        f"Longer texts in {game.name}": lines(
            {k: t for k, t in own_labels.items() if k not in names}
        ),
        "Labels in every game. Keep each {word} in braces as it is": lines(
            {key: labels.get(key, "") for key in ours}, ours
        ),
        "Not in this game": lines({k: t for k, t in labels.items() if k not in {*used, *ours}}),
    }
    head = "[labels]\n" + toml_text.comment('What is left as "" stays as it is.')
    return head + "".join(f"\n{toml_text.comment(h)}{text}" for h, text in parts.items() if text)


def idle_labels(home: Path) -> Report:
    """A warning for each label that replaces nothing, in any game that the campaign can use."""
    labels, report = dict(read_settings(home).tables.get("", {}).get("labels", ())), Report()
    if not labels or not (path := settings_file(home)):
        return report
    known = list(our_labels())
    idle = labels.keys() - known
    for game in readable_games(game_folders(home), home) if idle else ():
        known += (words := game_labels(game))
        if not (idle := idle - {language.label_key(word, labels) for word in words}):
            break
    table = toml.parse(read_text(path, str(path)), str(path)).get("labels")
    for entry in table.value if table and idle else ():
        if (key := " ".join(entry.key.split())) in idle:
            near = closest(key, known)
            fix = f"Did you mean {quoted(near)}?" if near else "See `sheetgen labels GAME`."
            report.warn(entry.at_key, f"Nothing that is printed is called {quoted(key)}. {fix}")
    return report
