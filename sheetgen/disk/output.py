"""Writes files whole or not at all, under names that every system accepts."""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sheetgen.disk.paths import absolute, shown
from sheetgen.problems import Failure, Place

_DEVICES = re.compile(r"(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?=\s*\.|$)")
_FIXES = {
    errno.ENOSPC: "The disk is full. Free some space",
    errno.EACCES: "It is locked or read-only. If a viewer has it open, close that",
    errno.EISDIR: "A folder has that name. Choose another",
    errno.ENOTDIR: "Part of its path is a file. Choose another place",
}
_FIXES |= {errno.EPERM: _FIXES[errno.EACCES], errno.EEXIST: _FIXES[errno.ENOTDIR]}


def portable(stem: str) -> str:
    """A file name's stem that Windows, macOS and Linux all take as it is."""
    stem = re.sub(r'[\0-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+', "-", stem)
    return _DEVICES.sub(r"\1-file", stem[:60].strip(" .-")) or "unnamed"


def slug(name: str) -> str:
    """A stem for someone's name, in plain letters where it has them."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("'", "").replace("’", ""))
    bare = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters)
    words = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))
    return portable(os.fsdecode(words.encode()))


def folded(name: str) -> str:
    """What two names have in common if some disks take them for one."""
    return unicodedata.normalize("NFC", name).casefold()


def distinct(stems: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The stems, with numbers added until no two are alike on a disk that ignores case."""
    stems = list(stems)
    used, wanted, result = set(map(folded, taken)), set(map(folded, stems)), []
    last: dict[str, int] = {}
    for stem in stems:
        name, number = stem, last.get(stem, 1)
        while folded(name) in used or (number > 1 and folded(name) in wanted):
            number += 1
            name = f"{stem}-{number}"
        used.add(folded(name))
        last[stem] = number
        result.append(name)
    return result


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _FIXES.get(error.errno or 0, error.strerror)
        message = f"This file can't be written, and is left as it was. {cause}."
        raise Failure.at(Place(shown(absolute(path))), message) from None


def write_all(files: Mapping[Path, bytes]) -> None:
    """Nothing is replaced until every file is safely on the disk. This asks nobody: documents go
    through build/ownership.py."""
    drafts = {path: path.with_name(f".{os.getpid()}-{n}.part") for n, path in enumerate(files)}
    try:
        for path, draft in drafts.items():
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.unlink(missing_ok=True)
                with draft.open("xb") as file:
                    file.write(files[path])
                if path.is_file():
                    draft.chmod(path.stat().st_mode)
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_new(files: Mapping[Path, bytes]) -> None:
    for path in files:
        if os.path.lexists(path):
            message = "This file exists already, and is left as it is. Choose another name."
            raise Failure.at(Place(shown(absolute(path))), message)
    write_all(files)
