"""Names match whatever their case, spacing or punctuation; and small helps for naming things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    return re.findall(r"[^\W_]+(?:[+#]+(?!\w))?", plain)


@lru_cache(maxsize=8_192)
def match_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return "".join(_words(name)) or name.strip()


@lru_cache(maxsize=8_192)
def to_id(name: str) -> str:
    return "_".join(_words(name)) or name.strip()


def to_title(key: str) -> str:
    """`first_aid` is shown as First Aid. A key typed with capitals is shown as typed."""
    if key != key.lower():
        return key.strip()
    return re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), key.replace("_", " ").strip())


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts 2 before 10."""
    runs = re.findall(r"[0-9]+|[^0-9]+", name.casefold())
    return [(len(run.lstrip("0")), run.lstrip("0")) if "0" <= run[0] <= "9" else (999, run)
            for run in runs]  # fmt: skip


def closest(name: str, options: Iterable[str]) -> str | None:
    by_key = {match_key(option): option for option in options}
    found = difflib.get_close_matches(match_key(name)[:80], by_key, n=1, cutoff=0.7)
    typed = match_key(name)  # or one may be short for the other
    found = found or [
        k
        for k in by_key
        if len(typed) > 2 < len(k) and (k.startswith(typed) or typed.startswith(k))
    ]
    return by_key[found[0]] if found else None


def advice(name: str, options: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or else all of them."""
    known = list(dict.fromkeys(options))
    if guess := closest(name, known):
        return f"Did you mean {guess}?"
    some = ", ".join(known[:24]) + (", and so on" if len(known) > 24 else "")
    return f"Use one of: {some}." if known else "Remove it."


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(text: str) -> str:
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'
