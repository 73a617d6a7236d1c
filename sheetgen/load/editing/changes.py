"""Applies a player's or a page's changes to a character's TOML text. It needs no disk."""

import datetime
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sheetgen.formats import toml_edits
from sheetgen.formats.nodes import Keys
from sheetgen.game.game import Game
from sheetgen.load.character.keys import key_ids
from sheetgen.load.editing.merging import merge
from sheetgen.load.secrets import hidden_texts, public_keys, with_secrets
from sheetgen.names import match_key


class Edit(NamedTuple):
    text: str
    changes: list[str]  # each in words. With any conflict, none of them was made
    conflicts: list[str]  # each thing that was changed in the text as well


def apply_changes(game: Game, text: str, before: Keys, after: Keys, name: str = "") -> Edit:
    """Make in a character's text the changes that led from `before` to `after`.

    Those may be whole or public keys. Comments, order, secrets and later changes stay. If a thing
    that held a secret is gone, the secret moves to `gm`. `name` is the file's, for messages.
    """
    now = toml_edits.read(text, name)
    merged = merge(before, with_dates(after), now, public_keys(game, now), partial(_key_id, game))
    if merged.conflicts:
        return Edit(text, merged.changes, merged.conflicts)
    keys = merged.keys
    lost = Counter(hidden_texts(game, now))
    lost.subtract(hidden_texts(game, keys))
    lost.subtract(hidden_texts(game, before))  # whoever saw a secret may remove it
    keys = with_secrets(game, keys, lost.elements())
    return Edit(toml_edits.rewritten(text, keys, name), merged.changes, [])


def with_advances(keys: Keys, advances: list[Keys]) -> Keys:
    """Return a character's keys with these advances logged after any earlier ones."""
    if not advances:
        return keys
    key = next((typed for typed in keys if match_key(typed) == "advances"), "advances")
    earlier = keys.get(key) or []
    return keys | {key: [*(earlier if isinstance(earlier, list) else [earlier]), *advances]}


def with_dates(keys: Keys) -> Keys:
    """Return the keys with each advance's date as a date, where JSON has made it text."""
    advances = keys.get("advances")
    if not isinstance(advances, list):
        return keys
    return keys | {"advances": [_with_date(advance) for advance in advances]}


def _with_date(advance: Any) -> Any:
    if isinstance(advance, dict) and isinstance(advance.get("date"), str):
        return advance | {"date": date_or_text(advance["date"])}
    return advance


def date_or_text(text: str) -> datetime.date | str:
    """Return a date written as 2026-11-14. One of a game's own calendar stays as it is typed."""
    with suppress(ValueError):
        if (date := datetime.date.fromisoformat(text)).isoformat() == text:
            return date
    return text


def _key_id(game: Game, key: str) -> str:
    """Return what all the names of one key have in common: STR, Strength and strength."""
    typed = match_key(key)
    return key_ids(game, npc=False).get(typed) or game.spellings.get(typed) or typed
