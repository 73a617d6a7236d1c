"""Remembers each time that a form came back, since a player may go on using the same one.

A form knows only what was printed on it. So without this, what its first return changed in the
character's file would be taken for the game master's doing, and be in conflict with its second.
"""

import json
from contextlib import suppress
from pathlib import Path

from sheetgen.disk.output import write_all
from sheetgen.disk.reading import read_text
from sheetgen.formats import links
from sheetgen.formats.nodes import Keys
from sheetgen.problems import Report


class Receipt:
    """The versions of a character's latest form: as printed, and as it came back each time."""

    def __init__(self, character: Path, printed: Keys) -> None:
        """Read the hidden file beside a character's. It is ignored if it is for another form."""
        self.path = character.with_name(f".{character.stem[:80]}.imported")
        self.versions = [links.as_json(printed)]
        stored = _stored_versions(self.path)
        if stored[:1] == self.versions:
            self.versions = stored

    def base_for(self, returned: Keys) -> Keys:
        """Return the version that the player went on from.

        One that came back before is no step on from the last: it is compared with the printed one,
        so that an old copy can't undo a newer one.
        """
        is_known = links.as_json(returned) in self.versions[1:]
        return self.versions[0] if is_known else self.versions[-1]

    def add(self, returned: Keys) -> None:
        """Note that the form came back with these keys."""
        version = links.as_json(returned)
        if version != self.versions[-1] and version not in self.versions[1:]:
            self.versions.append(version)
            write_all({self.path: json.dumps(self.versions).encode()})


def _stored_versions(path: Path) -> list[Keys]:
    """Return the versions in a receipt's file, or none if it is missing or has been spoilt."""
    stored = None
    if path.is_file() and not path.is_symlink():
        with Report().catching(), suppress(ValueError):
            stored = json.loads(read_text(path, str(path)))
    is_sound = isinstance(stored, list) and all(isinstance(each, dict) for each in stored)
    return stored if stored and is_sound else []
