"""Changes users' TOML files on the disk: under a lock, in their own encoding, and all or none."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from sheetgen import limits
from sheetgen.disk.output import write_all, writing
from sheetgen.disk.paths import real, shown
from sheetgen.disk.reading import encoding_of, existing, is_unicode, read_bytes
from sheetgen.formats import toml_edits
from sheetgen.problems import Failure, Place, Report

_SECONDS_TO_WAIT = 30  # for another run to finish with a file
_MARKED_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class _Stored(NamedTuple):
    """A file's text, with what it takes to give back the very bytes that it was read from."""

    text: str  # with its own line ends
    byte_order_mark: bytes
    encoding: str


def change_files(changes: Mapping[Path, Callable[[str], str]]) -> None:
    """Give each file the text that its function makes of its present one.

    If any can't be changed, none is, and the Failure has the problems of them all.
    """
    report, files = Report(), {}
    with _all_locked(changes):
        for path, change in changes.items():
            with report.catching():
                stored = _read(path)
                text = change(stored.text)
                if text != stored.text:
                    files[real(path)] = _encoded(text, stored, str(path))
        report.stop_on_errors()
        write_all(files)


def _read(path: Path) -> _Stored:
    """Return a file's text in a form that can be encoded back byte for byte."""
    data = read_bytes(path, Place(str(path)), limits.TEXT_BYTES)
    marks = (codecs.BOM_UTF8, *_MARKED_ENCODINGS)
    mark = next((mark for mark in marks if data.startswith(mark)), b"")
    encoding = _MARKED_ENCODINGS.get(mark) or encoding_of(data, str(path))
    encoding = "utf-8" if encoding == "ascii" else encoding  # new text may have any letter
    return _Stored(data.removeprefix(mark).decode(encoding, "surrogateescape"), mark, encoding)


def _encoded(text: str, stored: _Stored, name: str) -> bytes:
    """Return a file's new bytes. Where its encoding is a best match, new text is kept to ASCII."""
    if not is_unicode(stored.encoding):
        text = toml_edits.rewritten(stored.text, toml_edits.read(text, name), name, ascii_only=True)
    return stored.byte_order_mark + text.encode(stored.encoding, "surrogateescape")


@contextmanager
def _all_locked(paths: Iterable[Path]) -> Iterator[None]:
    """Lock several files, always in one order, so that two runs can't wait for each other."""
    by_file = {real(path): path for path in paths}
    with ExitStack() as locks:
        for file in sorted(by_file):
            locks.enter_context(locked(by_file[file]))
        yield


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a file from reading it to writing it, so that two runs at once take turns."""
    from filelock import SoftFileLock, Timeout

    place = Place(str(path))
    file = real(existing(path, place, "file"))
    # The mode is asked too, since the system lets an administrator write to anything.
    is_writable = file.stat().st_mode & 0o222 and os.access(file, os.W_OK)
    if not (is_writable and os.access(file.parent, os.W_OK)):
        raise Failure.at(place, "This file is read-only, and is left as it is. Make it writable.")
    lock = file.with_name(f".{file.name[:80]}.lock")
    with writing(path):
        try:
            held = SoftFileLock(lock).acquire(timeout=_SECONDS_TO_WAIT)
        except Timeout:
            message = f"Another run is changing this file. If none is, delete {shown(lock)}."
            raise Failure.at(place, message) from None
    with held:
        yield
