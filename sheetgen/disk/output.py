"""Writes files whole or not at all, under names that every system accepts."""

import errno
import os
import re
import stat
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from sheetgen.disk.paths import absolute, shown
from sheetgen.problems import Failure, Place

_LONGEST_STEM = 60
# Control characters, what Windows forbids, and the marks that reorder a line.
_FORBIDDEN_IN_NAMES = re.compile(r'[\0-\x1f\x7f-\x9f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?=\s*\.|$)")
_ACCENTS_ON_LATIN = re.compile("(?<=[a-z])[\u0300-\u036f]+")

_DRAFT = re.compile(r"\.(?P<process>[0-9]{1,9})-[0-9]+\.part")
_SECONDS_A_DRAFT_MAY_LIVE = 60

_LOCKED = "It is locked or read-only. If a viewer has it open, close that"
_FILE_IN_THE_PATH = "Part of its path is a file. Choose another place"
_FIXES = {
    errno.ENOSPC: "The disk is full. Free some space",
    errno.EISDIR: "A folder has that name. Choose another",
    errno.EACCES: _LOCKED,
    errno.EPERM: _LOCKED,
    errno.ENOTDIR: _FILE_IN_THE_PATH,
    errno.EEXIST: _FILE_IN_THE_PATH,
}


def portable(stem: str) -> str:
    """Make a file name's stem into one that Windows, macOS and Linux all take as it is."""
    stem = _FORBIDDEN_IN_NAMES.sub("-", stem)[:_LONGEST_STEM].strip(" .-")
    return _WINDOWS_DEVICE.sub(r"\1-file", stem) or "unnamed"


def slug(name: str) -> str:
    """Make a stem of someone's name, in plain letters where it has them: zoe-oneil."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("'", "").replace("’", ""))
    bare = unicodedata.normalize("NFC", _ACCENTS_ON_LATIN.sub("", letters))
    words = "-".join(re.findall(r"[^\W_]+", bare))
    return portable(os.fsdecode(words.encode()))  # so that it is UTF-8 in any locale


def folded(name: str) -> str:
    """Return what two names have in common if some disks take them for one."""
    return unicodedata.normalize("NFC", name).casefold()


def distinct(stems: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Add numbers to stems until no two are alike on a disk that ignores case: dave, dave-2."""
    stems = list(stems)
    used, wanted = set(map(folded, taken)), set(map(folded, stems))
    last_numbers: dict[str, int] = {}
    result = []
    for stem in stems:
        name, number = stem, last_numbers.get(stem, 1)
        # A numbered name also gives way to a later stem that is called so by itself.
        while folded(name) in used or (number > 1 and folded(name) in wanted):
            number += 1
            name = f"{stem}-{number}"
        used.add(folded(name))
        last_numbers[stem] = number
        result.append(name)
    return result


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a system error in the block into a Failure that names this file, and the fix."""
    try:
        yield
    except OSError as error:
        cause = _FIXES.get(error.errno or 0, error.strerror)
        message = f"This file can't be written, and is left as it was. {cause}."
        raise Failure.at(Place(shown(absolute(path))), message) from None


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write files, and replace none until all are safely on the disk as drafts.

    This asks nobody, so documents go through build/ownership.py instead.
    """
    drafts = {path: path.with_name(f".{os.getpid()}-{n}.part") for n, path in enumerate(files)}
    try:
        for path, draft in drafts.items():
            with writing(path):
                _write_draft(draft, path, files[path])
        for path, draft in drafts.items():
            with writing(path):
                draft.replace(path)
    except BaseException:
        for draft in drafts.values():
            _discard(draft)
        raise


def write_new(files: Mapping[Path, bytes]) -> None:
    """Write files that must not exist yet. If one can't be written, none stays."""
    for path in files:
        if os.path.lexists(path):
            message = "This file exists already, and is left as it is. Choose another name."
            raise Failure.at(Place(shown(absolute(path))), message)
    written = []
    try:
        for path, data in files.items():
            write_all({path: data})  # one by one, so that a run that is killed leaves whole files
            written.append(path)
    except BaseException:
        for path in written:
            _discard(path)
        raise


def _write_draft(draft: Path, destination: Path, data: bytes) -> None:
    """Write a file's new bytes beside it, with the permissions that it has."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    _sweep(absolute(destination.parent))
    _discard(draft)
    with draft.open("xb") as file:
        file.write(data)
    if destination.is_file():
        draft.chmod(destination.stat().st_mode)


def _discard(path: Path) -> None:
    """Delete a file that we wrote, if it is there."""
    with suppress(OSError):
        try:
            path.unlink()
        except PermissionError:  # Windows won't delete a file that is read-only
            path.chmod(stat.S_IWRITE)
            path.unlink()


@cache
def _sweep(folder: Path) -> None:
    """Delete the drafts that killed runs have left in a folder. It is done once in each run."""
    for path in folder.glob(".*.part"):
        with suppress(OSError):
            if (draft := _DRAFT.fullmatch(path.name)) and _is_abandoned(
                path, int(draft["process"])
            ):
                _discard(path)


def _is_abandoned(draft: Path, process: int) -> bool:
    """Say whether the process that wrote a draft has ended."""
    if os.name != "posix":  # Windows would end the process in answer to the question below
        return time.time() - draft.stat().st_mtime > _SECONDS_A_DRAFT_MAY_LIVE
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False
