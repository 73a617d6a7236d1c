"""Replaces functions of a library for a while, after checking that they are the expected ones."""

import linecache
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

from sheetgen.guest import is_guest
from sheetgen.problems import Failure, Place


class Patch(NamedTuple):
    """One function to replace."""

    owner: Any  # the module or the class where the library looks the function up
    name: str
    replacement: Callable[..., Any]
    checksum: str  # of the source of the function that is replaced, from `checksum_of`


@contextmanager
def applied(patches: Iterable[Patch]) -> Iterator[None]:
    """Put patches in force for the length of the block, and then put back what was there."""
    originals = []
    try:
        for patch in patches:
            original = getattr(patch.owner, patch.name, None)
            _check(patch, original)
            originals.append((patch, original))
            setattr(patch.owner, patch.name, _as_installed(patch.replacement, original))
        yield
    finally:
        for patch, original in reversed(originals):
            setattr(patch.owner, patch.name, original)


def _as_installed(replacement: Callable[..., Any], original: Any) -> Callable[..., Any]:
    """Return the replacement; or for a guest, one that the host program's threads don't get."""
    if not is_guest():
        return replacement

    def for_guests_only(*arguments: Any, **options: Any) -> Any:
        return (replacement if is_guest() else original)(*arguments, **options)

    return for_guests_only


def _check(patch: Patch, original: object) -> None:
    """Refuse to replace a function that isn't the one that the patch was written for."""
    found = checksum_of(original) if isinstance(original, FunctionType) else "missing"
    if found != patch.checksum:
        from importlib.metadata import version  # slow to import

        raise Failure.at(
            Place("sheetgen"),
            f"This sheetgen can't print with WeasyPrint {version('weasyprint')}. It patches "
            f"{patch.owner.__name__}.{patch.name}, which has changed (from {patch.checksum} to "
            f"{found}). Install sheetgen again, which brings the WeasyPrint that it needs.",
        )


@cache
def checksum_of(function: FunctionType) -> str:
    """Return a checksum of a function's source, which is the same in every version of Python."""
    code = function.__code__
    first, *later = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :] or [""]
    source = [first]
    for line in later:  # `inspect.getsource` does this too, but takes 5 ms for a long function
        if line.strip() and _indent(line) <= _indent(first):
            break
        source.append(line)
    return f"{zlib.crc32(''.join(source).strip().encode()):08x}"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
