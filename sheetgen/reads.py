"""Notes which files a piece of work reads, so that a build knows what each document depends on."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

# One set for each `noting_reads` block that this thread is in.
_OPEN_NOTES: ContextVar[tuple[set[Path], ...]] = ContextVar("open_notes", default=())


def note_read(*paths: Path) -> None:
    """Record that files have been read, for every block that is noting."""
    for noted in _OPEN_NOTES.get():
        noted.update(paths)


@contextmanager
def noting_reads() -> Iterator[set[Path]]:
    """Give a set that gains each file that is read in the block."""
    noted: set[Path] = set()
    token = _OPEN_NOTES.set((*_OPEN_NOTES.get(), noted))
    try:
        yield noted
    finally:
        _OPEN_NOTES.reset(token)
