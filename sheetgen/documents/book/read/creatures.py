"""Finds the creatures that a `statblock` fence starts from, with `extends` or `monster`."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

from sheetgen.documents.book.read.book_files import BookFile, yes_or_no
from sheetgen.documents.book.read.book_folder import BookFolder
from sheetgen.formats.secret_passages import book_mark_in
from sheetgen.markdown.elements import secrets_in
from sheetgen.markdown.parser import Dialect, parse
from sheetgen.markdown.yaml_text import as_text, read_yaml
from sheetgen.names import match_key, quoted
from sheetgen.problems import Failure, Place, Report

_FENCE = re.compile(r"(?ms)^ *(?P<signs>`{3,}|~{3,})statblock *\n(?P<keys>.*?)^ *(?P=signs)")
_STAND_IN = "ThisVeryStatBlock"
_MOST_BASES = 20  # of one creature, counting those that its bases start from


class ResolvedCreature(NamedTuple):
    keys: dict[str, Any]  # its own, laid over those of its bases
    is_secret: bool  # whether any of them come from a file that is the game master's


class _Definition(NamedTuple):
    keys: dict[str, Any]
    path: Path
    is_marked: bool = False  # as secret, by a mark that the parser finds


class CreatureIndex:
    """The stat blocks of a book's files. Each file that one is taken from is added to `used`."""

    def __init__(self, folder: BookFolder, report: Report, used: set[Path]) -> None:
        self._folder, self._report, self._used = folder, report, used

    def resolve(self, fence: str, host: BookFile, place: Place) -> ResolvedCreature:
        """Return the keys of a fence's YAML, with all that it inherits."""
        own = _Definition(read_yaml(fence, place, "This stat block"), host.path)
        return self._resolved(own, [own], place)

    def _resolved(
        self, own: _Definition, taken: list[_Definition], place: Place
    ) -> ResolvedCreature:
        """Lay a creature's keys over its bases'. None in `taken` is used twice, so rings end."""
        from sheetgen.markdown.stat_block_keys import bases_of, extended

        keys, is_secret = dict[str, Any](), False
        for name in bases_of(own.keys):
            base = next((each for each in self._named(name, own.path) if each not in taken), None)
            keys["name"] = name.rpartition("/")[2]
            if not base or len(taken) > _MOST_BASES:
                message = f"No stat block here has the numbers of {quoted(name)}. Type them in."
                self._report.warn(place, message)
                continue
            taken.append(base)
            self._used.add(base.path)
            inherited = self._resolved(base, taken, place)
            keys = extended(keys, inherited.keys)
            is_elsewhere = base.path != own.path
            is_secret |= inherited.is_secret or base.is_marked
            is_secret |= is_elsewhere and self._folder.is_secret_as(base.path, name)
        return ResolvedCreature(extended(keys, own.keys), is_secret)

    def _named(self, name: str, beside: Path) -> list[_Definition]:
        """Return what a name may mean, the likeliest first.

        That is a stat block of that name in the same file, then in a public one, then in any; and
        then whatever the note of that name has.
        """
        named = sorted(
            self._by_name.get(match_key(name), []),
            key=lambda each: (each.path != beside, self._folder.is_secret_as(each.path, name)),
        )
        note = self._folder.find(name, beside)
        return named + (self._definitions_in(note) if note else [])

    @cached_property
    def _by_name(self) -> dict[str, list[_Definition]]:
        found = defaultdict[str, list[_Definition]](list)
        for path in self._folder.files:
            for definition in self._definitions_in(path):
                if name := as_text(definition.keys.get("name", "")):
                    found[match_key(name)].append(definition)
        return found

    def _definitions_in(self, path: Path) -> list[_Definition]:
        """Return a file's stat blocks: its front matter, with `statblock: true`, and its fences."""
        found = []
        with suppress(Failure):  # which is reported where the file is printed
            file = self._folder[path]
            if yes_or_no(file.get("statblock")):
                found.append(_Definition(dict(file.typed_data), path))
            for fence in _FENCE.finditer(file.text):
                keys = read_yaml(dedent(fence["keys"]), file.place, "A stat block")
                found.append(_Definition(keys, path, _is_in_a_secret(fence, file)))
        return found


def _is_in_a_secret(fence: re.Match[str], file: BookFile) -> bool:
    """Say whether a fence stands in a box such as `!!! secret`, which the source doesn't lose."""
    if not book_mark_in(file.text):
        return False
    # The parser keeps no fence's place, so a word of ours stands in for it.
    text = f"{file.text[: fence.start('signs')]}{_STAND_IN}{file.text[fence.end() :]}"
    tree = parse(text, file.place, Report(), Dialect(book=True))
    return any(_STAND_IN in secret.text_content() for secret in secrets_in(tree))
