"""Where a file may look, and how a path is shown."""

import os
from pathlib import Path, PurePath

from sheetgen.names import quoted
from sheetgen.problems import Failure, Place

PACKAGE = Path(__file__).parent.parent
# A wheel has these inside the package, and a checkout beside it.
_BUNDLE = PACKAGE if (PACKAGE / "content").is_dir() else PACKAGE.parent
BUNDLED_GAMES = (_BUNDLE / "content").resolve()
BUNDLED_TEMPLATES = (_BUNDLE / "templates").resolve()
SETTINGS = "sheetgen.toml"


def real(path: Path) -> Path:
    """Return a path with its links followed. Unlike `resolve`, this survives a loop of them."""
    return Path(os.path.realpath(path))


def absolute(path: Path) -> Path:
    """Return a path from the root, without `..`, but with its links as the user sees them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def shown(path: Path) -> str:
    """Write a path for the user: from the working folder, if it is under that."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def name_from(folder: Path, path: PurePath) -> str:
    """Write a path from a folder, or in full if it is outside: it may be on another drive."""
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def inside(path: Path, root: Path) -> bool:
    """Say whether a path is under a folder, once all links are followed."""
    return real(path).is_relative_to(real(root))


def campaign_of(folder: Path) -> Path | None:
    """Return the nearest campaign at or above a folder."""
    folder = absolute(folder)
    marked = (f for f in (folder, *folder.parents) if is_campaign(f))
    return next(marked, None)


def is_campaign(folder: Path) -> bool:
    """Say whether a folder holds characters/ or sheetgen.toml."""
    return os.path.isdir(folder / "characters") or os.path.isfile(folder / SETTINGS)  # noqa: PTH112, PTH113


def confine(path: Path, root: Path, place: Place) -> Path:
    """Return a path, or fail if it leads outside a folder."""
    if not inside(path, root):
        raise Failure.at(
            place,
            f"{quoted(path.name)} leads outside {absolute(root)}, and sheetgen keeps to that "
            "folder. Put the real thing inside it.",
        )
    return path
