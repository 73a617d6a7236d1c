"""Whether sheetgen is a guest in another program, which has called its Python API.

A command has its process to itself. A guest doesn't, so it starts no workers, handles no signals,
draws no progress bar and keeps nothing on the disk.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_GUEST = ContextVar("is_guest", default=False)


def is_guest() -> bool:
    """Say whether this thread is inside `as_guest`."""
    return _IS_GUEST.get()


@contextmanager
def as_guest() -> Iterator[None]:
    """Make this thread a guest for the length of the block."""
    token = _IS_GUEST.set(True)
    try:
        yield
    finally:
        _IS_GUEST.reset(token)
