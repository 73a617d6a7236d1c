"""The user's cache folder, for what is slow to make or fetch and can always be made again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sheetgen.disk.output import write_all
from sheetgen.guest import is_guest
from sheetgen.problems import Failure

# Past this, the files of one kind that were used longest ago are deleted.
_MOST_BYTES = 500_000_000


def cache_folder() -> Path:
    """Return sheetgen's folder in the user's cache, such as ~/.cache/sheetgen. It may not exist."""
    import platformdirs

    return platformdirs.user_cache_path("sheetgen", appauthor=False)


def cached(kind: str, name: str, make: Callable[[], bytes]) -> bytes:
    """Return the bytes that are kept under a name, or else make them and keep them.

    A cache that can't be read or written costs only time.
    """
    path = cache_folder() / kind / name
    with suppress(OSError):
        data = path.read_bytes()
        if not is_guest():
            path.touch()
        return data
    data = make()
    if not is_guest():
        with suppress(OSError, Failure):
            write_all({path: data})
            _trim(path.parent)
    return data


def _trim(folder: Path) -> None:
    """Delete the files that were used longest ago, until the rest are within the limit."""
    newest_first = sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime)
    total = 0
    for path in newest_first:
        total += path.stat().st_size
        if total > _MOST_BYTES:
            path.unlink()
