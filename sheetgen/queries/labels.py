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
from sheetgen.problems import Report, visible

_WORD = re.compile(r"[^\W\d_]{2}")  # not 1d6, nor a mark
_MOST_WORDS_IN_A_NAME = 4


def our_labels() -> dict[str, str]:
    """Return each of sheetgen's own labels, with what is printed for it now."""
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
    """List a game's own words: those that it is read with, and those that its rules spell out."""
    with language.speaking("en", ()), language.overhearing() as spelt:
        summary.creation_rules(game)
        play.workings(game)
        for option in game.all_options:
            summary.option_rule(game, option)
        for repeat in game.repeats.values():
            grids.repeated(game, repeat)
    words = (" ".join(word.split()) for word in (*own_words(game), *spelt))
    return list(dict.fromkeys(word for word in words if _WORD.search(word)))


def table_text(game: Game, labels: Mapping[str, str]) -> str:
    """Write a [labels] table to fill in. It keeps those given, so it can replace the one in use."""
    keys = {word: language.label_key(word, labels) for word in game_labels(game)}
    ours = {key: text for key, text in our_labels().items() if key not in keys}
    of_the_game = {word: labels.get(key, "") for word, key in keys.items()}
    names = {word: text for word, text in of_the_game.items() if _is_a_name(word)}
    longer = {word: text for word, text in of_the_game.items() if word not in names}
    unused = {key: text for key, text in labels.items() if key not in {*keys.values(), *ours}}
    sections = {
        f"Names in {game.name}": _lines(names, dict(game.labels)),
        f"Longer texts in {game.name}": _lines(longer, {}),
        "Labels in every game. Keep each {word} in braces as it is": _lines(
            {key: labels.get(key, "") for key in ours}, ours
        ),
        "Not in this game": _lines(unused, {}),
    }
    head = "[labels]\n" + toml_text.comment('What is left as "" stays as it is.')
    written = (f"\n{toml_text.comment(title)}{text}" for title, text in sections.items() if text)
    return head + "".join(written)


def _is_a_name(text: str) -> bool:
    return len(text.split()) <= _MOST_WORDS_IN_A_NAME


def _lines(table: Mapping[str, str], printed_now: Mapping[str, str]) -> str:
    """Write labels as TOML. An empty one has a comment with what is printed for it now."""
    lines = []
    for key, text in table.items():
        line = f"{toml_text.key(key)} = {toml_text.value(text)}"
        now = printed_now.get(key, key)
        if not text and now != key:
            line += f"  # {visible(' '.join(now.split()))}"
        lines.append(line + "\n")
    return "".join(lines)


def idle_labels(home: Path) -> Report:
    """Warn of each label that replaces nothing, in any game that the campaign can use."""
    labels, report = dict(read_settings(home).tables.get("", {}).get("labels", ())), Report()
    path = settings_file(home)
    if not labels or not path:
        return report
    known = list(our_labels())
    idle = labels.keys() - known
    games = readable_games(game_folders(home), home)
    while idle and (game := next(games, None)):  # no more games are read than need be
        words = game_labels(game)
        known += words
        idle -= {language.label_key(word, labels) for word in words}
    table = toml.parse(read_text(path, str(path)), str(path)).get("labels")
    for entry in table.value if table else ():
        key = " ".join(entry.key.split())
        if key in idle:
            near = closest(key, known)
            fix = f"Did you mean {quoted(near)}?" if near else "See `sheetgen labels GAME`."
            report.warn(entry.at_key, f"Nothing that is printed is called {quoted(key)}. {fix}")
    return report
