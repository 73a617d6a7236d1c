"""Writes a character into the part of a link that follows its `#`, and reads it back.

A browser never sends that part to a server. It is JSON, compressed with zlib, whose checksum shows
any damage, in the base 64 that is safe in an address.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from sheetgen import limits
from sheetgen.language import _
from sheetgen.problems import Failure, Place

Keys = dict[str, Any]  # a character's table, as TOML would give it, but with dates as text

PLACE = Place("link")
MOST_LETTERS = 20_000  # ten chat messages
MOST_BYTES = 200_000  # once it is unpacked
MOST_VERSIONS = 6  # of the earlier ones, which make a link longer
_MARK = "character="
_FORMAT = "1"
_END = "z"  # chat programs leave a last - or _ out of a link, so a letter always ends it


class Link(NamedTuple):
    """What a link holds. Whoever makes one must first take the game master's text out."""

    keys: Keys
    # The character as it was handed out, and each time that it was sent before; the oldest first.
    earlier: tuple[Keys, ...] = ()

    def base_for(self, present: Keys) -> Keys | None:
        """Return the earlier version that a file with these keys most likely grew from.

        That is the base for a three-way merge. The sender can't know which of its links were
        imported, so it is the one with the fewest differences, and of equals the oldest.
        """
        present = as_json(present)
        return min(self.earlier, key=lambda keys: count_changes(keys, present), default=None)


def is_link(text: str) -> bool:
    """Say whether this text is meant as a link, and not as the name of a file."""
    return f"#{_MARK}" in text or bool(re.match(r"(?i)\s*https?://", text))


def as_json(keys: Keys) -> Keys:
    """Return a copy of the keys that JSON can hold: each date becomes its text."""
    copy: Keys = json.loads(json.dumps(keys, default=str))
    return copy


def count_changes(before: Keys, after: Keys) -> int:
    """Count the values that differ between two versions of a character."""
    return sum(1 for _path in _differences(before, after))


def write_link(link: Link) -> str:
    """Return the end of a link, from its `#`, to be put after the builder's address."""
    earlier = link.earlier
    if len(earlier) > MOST_VERSIONS:
        earlier = (earlier[0], *earlier[1 - MOST_VERSIONS :])
    # zlib writes what the versions share only once.
    text = json.dumps([link.keys, *earlier], separators=(",", ":"), ensure_ascii=False, default=str)
    data = text.encode(errors="replace")
    letters = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    if len(data) > MOST_BYTES or len(letters) > MOST_LETTERS:
        _refuse(_("This character is too large for a link. Send its file instead."))
    return f"#{_MARK}{_FORMAT}{letters}{_END}"


def read_link(text: str) -> Link:
    """Return what a link holds, or raise a Failure that says what is wrong with it."""
    _address, mark, letters = text.partition(f"#{_MARK}")
    if not mark:
        _refuse(_("This link holds no character. Copy all of it, with what follows its #."))
    if len(letters) > 2 * MOST_LETTERS:  # before anything is done with it
        _refuse_as_huge()
    letters = "".join(letters.split()).rstrip(">).,")  # mail wraps a link, and puts it in brackets
    if letters[:1].isdigit() and letters[0] != _FORMAT:
        _refuse(_("This link was made by a newer sheetgen. Upgrade, or ask for the file."))
    if not re.fullmatch(rf"{_FORMAT}[A-Za-z0-9_-]+{_END}", letters):
        _refuse_as_damaged()
    versions = _unpack(letters[1:-1])
    is_tables = isinstance(versions, list) and all(isinstance(keys, dict) for keys in versions)
    if not (is_tables and 1 <= len(versions) <= 1 + MOST_VERSIONS and fits_toml(versions)):
        _refuse_as_damaged()
    return Link(versions[0], tuple(versions[1:]))


def fits_toml(value: Any, depth: int = 0) -> bool:
    """Say whether a value from JSON could be written to a TOML file that sheetgen would read."""
    if depth > limits.NESTING:
        return False
    if isinstance(value, dict):
        return all(fits_toml(part, depth + 1) for entry in value.items() for part in entry)
    if isinstance(value, list):
        return all(fits_toml(item, depth + 1) for item in value)
    if isinstance(value, str):
        return not re.search("[\ud800-\udfff]", value)  # half a letter, which UTF-8 can't hold
    return isinstance(value, int | float) and abs(value) < 2**63


def _unpack(letters: str) -> Any:
    """Return the JSON value in a link's letters. It never unpacks more than the limit."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(letters + "=="), MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            _refuse_as_huge()
        if not unpacker.eof or unpacker.unused_data:
            _refuse_as_damaged()
        return json.loads(data.decode())
    except (ValueError, zlib.error, RecursionError):
        _refuse_as_damaged()


def _differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """Yield the path of each value that differs. A list gives one for each item gained or lost."""
    if isinstance(before or after, dict) and isinstance(after or before, dict):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from _differences(before.get(key), after.get(key), (*path, key))
    elif isinstance(before or after, list) and isinstance(after or before, list):
        before, after = before or [], after or []
        yield from (path for item in before if item not in after)
        yield from (path for item in after if item not in before)
    elif before != after:
        yield path


def _refuse(message: str) -> NoReturn:
    raise Failure.at(PLACE, message) from None


def _refuse_as_damaged() -> NoReturn:
    _refuse(_("This link is damaged or cut short. Ask for it to be sent again."))


def _refuse_as_huge() -> NoReturn:
    _refuse(_("This link is too large to be a character. Ask for the file instead."))
