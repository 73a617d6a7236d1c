"""Names match whatever their case, spacing or punctuation; and small helps for naming things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_AFTER_ANY_NUMBER = 999  # more digits than a file's name can have
_LEAST_LIKENESS = 0.7  # as difflib measures it: a slip or two in a word
_LONGEST_COMPARED = 80  # letters, since difflib's time goes by the square
_SHORTEST_ABBREVIATION = 3
_MOST_LISTED = 24
_LONGEST_QUOTED = 60


def _words(name: str) -> list[str]:
    """Split a name into its words, in lower case. The signs that end C++ and C# are kept."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    return re.findall(r"[^\W_]+(?:[+#]+(?!\w))?", plain)


@lru_cache(maxsize=8_192)
def match_key(name: str) -> str:
    """Return what all spellings of one name have in common: firstaid, of First Aid."""
    return "".join(_words(name)) or name.strip()


@lru_cache(maxsize=8_192)
def to_id(name: str) -> str:
    """Return a name's id: first_aid, of First Aid."""
    return "_".join(_words(name)) or name.strip()


def to_title(key: str) -> str:
    """Return a key as it is shown: First Aid, of first_aid. One typed with capitals stays so."""
    if key != key.lower():
        return key.strip()
    return re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), key.replace("_", " ").strip())


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key that puts 2 before 10."""
    key = []
    for digits, letters in re.findall(r"([0-9]+)|([^0-9]+)", name.casefold()):
        number = digits.lstrip("0")  # of two numbers, the longer is the greater
        key.append((len(number), number) if digits else (_AFTER_ANY_NUMBER, letters))
    return key


def closest(name: str, options: Iterable[str]) -> str | None:
    """Return the option that a name is most likely a slip for, if any is near."""
    by_key = {match_key(option): option for option in options}
    typed = match_key(name)
    alike = difflib.get_close_matches(
        typed[:_LONGEST_COMPARED], by_key, n=1, cutoff=_LEAST_LIKENESS
    )
    found = alike or [key for key in by_key if _is_short_for(typed, key)]
    return by_key[found[0]] if found else None


def _is_short_for(one: str, other: str) -> bool:
    """Say whether either of two keys is the start of the other, and long enough to tell by."""
    shorter, longer = sorted((one, other), key=len)
    return len(shorter) >= _SHORTEST_ABBREVIATION and longer.startswith(shorter)


def advice(name: str, options: Iterable[str]) -> str:
    """Return the fix for an unknown name: the nearest known one, or else all of them."""
    known = list(dict.fromkeys(options))
    if guess := closest(name, known):
        return f"Did you mean {guess}?"
    some = ", ".join(known[:_MOST_LISTED]) + (", and so on" if len(known) > _MOST_LISTED else "")
    return f"Use one of: {some}." if known else "Remove it."


def counted(count: int, singular: str, plural: str = "") -> str:
    """Write a count with its noun, in English: 1 file, 2 files."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(text: str) -> str:
    """Put a user's text in quotes for a message, and cut it short if it is long."""
    if len(text) > _LONGEST_QUOTED:
        text = text[: _LONGEST_QUOTED - len("...")] + "..."
    return f'"{text}"'
