"""Reads the keys of a `statblock` fence, as Obsidian's Fantasy Statblocks has them."""

import re
from typing import Any

from sheetgen.formats.secret_passages import is_secret_word
from sheetgen.markdown.stat_blocks import Stat, StatBlock, StatGroup
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.names import match_key
from sheetgen.problems import Failure, Place

Keys = dict[str, Any]

_BASE_KEYS = ("monster", "creature", "extends")  # each names what the creature starts from
_KIND_KEYS = ("size", "type", "subtype", "alignment")
_TEXT_KEYS = ("desc", "description", "text")
# Keys that get no line: those printed elsewhere, the plugin's settings, and a note's own.
_NO_LINE = {
    "name", "image", *_BASE_KEYS, *_KIND_KEYS,
    "bestiary", "columnheight", "columns", "columnwidth", "dice", "export", "forcecolumns",
    "layout", "render", "statblock",
    "aliases", "cssclass", "cssclasses", "dgpublish", "publish", "tags",
}  # fmt: skip
_SIX_SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")  # what a bare list of six stands for
_TITLES = {"skillsaves": "Skills", "fage_stats": "Abilities"}
_SCORE = re.compile(r"[-+−]?[0-9d/+]{1,6}%?")
_SCORE_NAME_LETTERS = 10  # the most that fit over a score
_INITIALS = 3  # a key so short, such as hp, is set in capitals
_BONUS = re.compile(r"^[-+−][0-9]|[0-9]$")
_BONUS_LETTERS = 12  # the most in an item that is listed in a line, as a saving throw is


def read_keys(text: str, place: Place) -> Keys:
    """Read the YAML of a fence. It fails if there is none."""
    keys = read_yaml(text, place, "This stat block")
    if not keys:
        raise Failure.at(place, "This stat block is empty. Give it lines such as name: Wolf.")
    return keys


def bases_of(keys: Keys) -> list[str]:
    """Return the names of the creatures that this one starts from."""
    values = [value for key, value in keys.items() if key.lower() in _BASE_KEYS]
    return [name for value in values for name in map(as_text, _as_list(value)) if name]


def extended(base: Keys, changes: Keys) -> Keys:
    """Return a creature's keys with changes made: `key` replaces, `key+` adds, `key-` removes."""
    keys = dict(base)
    spellings = {key.lower(): key for key in base}
    for typed, value in changes.items():
        plain = typed.rstrip("+-~")
        key = spellings.get(plain.lower(), plain)
        items = _as_list(keys.get(key))
        if typed == plain:
            keys[key] = value
            continue
        if not typed.endswith("+"):  # `key~` replaces items, by removing and then adding them
            names = {match_key(stat.name or stat.text) for stat in _stats(value)}
            items = [item for item in items if _name_key(item) not in names]
        keys[key] = items if typed.endswith("-") else [*items, *_as_list(value)]
    return {key: value for key, value in keys.items() if key.lower() not in _BASE_KEYS}


def block_of(typed: Keys) -> StatBlock:
    """Lay keys out: a short number is a score, a text is a line, and a list is a group."""
    keys = extended({}, typed)
    texts = {match_key(key): as_text(value) for key, value in keys.items()}
    block = StatBlock(texts.get("name", ""), about=[_kind(texts)], scores=[[]])
    if image := texts.get("image", "").strip("![]"):
        block.picture = f"![[{image}|right]]"
    for key, value in keys.items():
        plain = match_key(key)
        is_repeat = plain.endswith("ordinal") and plain.removesuffix("ordinal") in texts  # 5, 5th
        if value and plain not in _NO_LINE and not is_repeat:
            _add(block, key, value)
    return block


def _kind(texts: dict[str, str]) -> str:
    """Say what a creature is, as in "Large beast (wolf), unaligned"."""
    size, kind, subtype, alignment = (texts.get(key, "") for key in _KIND_KEYS)
    kind = " ".join(filter(None, [size, kind, subtype and f"({subtype})"]))
    return ", ".join(filter(None, [kind, alignment]))


def _add(block: StatBlock, key: str, value: Any) -> None:
    """Put a key in the part of a block that suits its value."""
    title = _title(key)
    if is_secret_word(title):
        block.secrets.append(Stat(title, _words(value)))
    elif key.lower() in ("desc", "description"):
        block.about.append(_words(value))
    elif isinstance(value, str):
        is_score = len(title) <= _SCORE_NAME_LETTERS and _SCORE.fullmatch(value)
        (block.scores[0] if is_score else block.lines).append(Stat(title, value))
    elif key == "stats" and (scores := _scores(value)):
        block.scores.append(scores)
    elif _are_paragraphs(stats := _stats(value)):
        if key == "traits":  # they have no title, so they can't follow a group that has
            block.groups.insert(0, StatGroup("", stats))
        else:
            block.groups.append(StatGroup(title, stats))
    else:
        block.lines.append(Stat(title, _words(value)))


def _title(key: str) -> str:
    """Turn a key such as hit_dice, hitDice or hp into Hit dice or HP."""
    words = re.sub(r"(?<=[a-z])[A-Z](?![A-Z])", lambda capital: f" {capital[0].lower()}", key)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", words)
    if len(words) <= _INITIALS:
        return words.upper()
    return _TITLES.get(key, words[:1].upper() + words[1:])


def _are_paragraphs(stats: list[Stat]) -> bool:
    """Say whether items are named and wordy, as actions are, and not bonuses that fit one line."""
    are_bonuses = all(
        len(stat.text) <= _BONUS_LETTERS and _BONUS.search(stat.text) and not stat.nested
        for stat in stats
    )
    return not are_bonuses and any(stat.name for stat in stats)


def _scores(value: Any) -> list[Stat]:
    """Return the scores under `stats`, or nothing if there is no telling what they are called."""
    stats = _stats(value)
    if all(stat.name for stat in stats):
        return stats
    if len(stats) != len(_SIX_SCORES):
        return []
    return [Stat(name, stat.text) for name, stat in zip(_SIX_SCORES, stats, strict=True)]


def _as_list(value: Any) -> list[Any]:
    """Return a list as it is, and any other value as its only item."""
    if isinstance(value, list):
        return value
    return [value] if value else []


def _name_key(item: Any) -> str:
    """Return what an item is known by, when another creature takes it away."""
    return "".join(match_key(stat.name or stat.text) for stat in _stats([item]))


def _stats(value: Any) -> list[Stat]:
    """Read items of the forms `{name, desc}`, `name: text`, `[name, text]` and plain text."""
    stats = []
    for item in _as_list(value):
        if isinstance(item, dict) and ("name" in item or "desc" in item):
            stats.append(_named_stat(item))
        elif isinstance(item, dict):
            stats += [Stat(_title(key), _words(text)) for key, text in item.items()]
        elif isinstance(item, list) and len(item) == 2:
            stats.append(Stat(_words(item[0]), _words(item[1])))
        else:
            stats.append(Stat("", _words(item)))
    return stats


def _named_stat(item: Keys) -> Stat:
    """Read an item with a name. Its other keys follow its text, or are nested if they are wordy."""
    texts, nested = [], []
    for key, value in item.items():
        if key == "name" or not value:
            continue
        if key in _TEXT_KEYS:
            texts.append(_words(value))
        elif is_secret_word(_title(key)):
            texts.append(f'<span class="secret">{_title(key)}: {_words(value)}</span>')
        elif not isinstance(value, str) and _are_paragraphs(_stats(value)):
            nested += _stats(value)
        else:
            if texts and texts[-1][-1:].isalnum():
                texts[-1] += "."
            texts.append(f"{_title(key)}: {_words(value)}.")
    return Stat(_words(item.get("name", "")), " ".join(texts), nested)


def _words(value: Any) -> str:
    """Return any value as one line of text."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list):
        return f"[[{as_text(value)}]]"  # YAML takes a wiki link for a list in a list
    return ", ".join(map(_in_a_line, _stats(value)))


def _in_a_line(stat: Stat) -> str:
    """Run a stat's name, its text and those nested in it together."""
    return " ".join(filter(None, [stat.name, stat.text, *map(_in_a_line, stat.nested)]))
