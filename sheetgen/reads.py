"""Which files a piece of work reads, so that a build knows what each document depends on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_listeners: list[set[Path]] = []


def note_read(*paths: Path) -> None:
    for paths_so_far in _listeners:
        paths_so_far.update(paths)


@contextmanager
def noting_reads() -> Iterator[set[Path]]:
    _listeners.append(paths := set[Path]())
    try:
        yield paths
    finally:
        _listeners.pop()
