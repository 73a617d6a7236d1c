"""The only files that a page can reach: templates, fonts, and pictures under a known root."""

import re
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from sheetgen import limits
from sheetgen.disk import images
from sheetgen.disk.paths import BUNDLED_TEMPLATES, absolute, confine, shown
from sheetgen.disk.reading import read_bytes
from sheetgen.problems import Failure, Place
from sheetgen.render.context import Context

BASE_URL = "file:///templates/"
PRESS_PIXELS = limits.PRINTED_SIDE
# An address may ask for a picture of one of these sizes, in its query.
_SIDES_BY_QUERY = {str(side): side for side in (images.PORTRAIT_PIXELS, PRESS_PIXELS)}
_STYLES_AND_FONTS = (".css", ".ttf", ".otf", ".woff", ".woff2")


class Fetched(NamedTuple):
    """A file that a page has asked for."""

    data: bytes
    media_type: str
    path: Path | None = None  # unless it is part of the templates


def bundled_font(name: str) -> Path | None:
    """Find a font in its package: IBMPlexMono-Bold.ttf is in fontpkg_ibm_plex_mono."""
    words = re.findall(r"[A-Z][a-z]+|[A-Z]+(?![a-z])", name.partition("-")[0])
    package = "_".join(["fontpkg", *words]).lower()
    if not (words and find_spec(package)):
        return None
    return Path(import_module(package).ROOT, "files", name)


@cache
def _bundled_paths() -> dict[str, str]:
    """Map each bundled template's name to its path: sheet.html to sheet/sheet.html."""
    return {
        path.name: f"{path.parent.name}/{path.name}" for path in BUNDLED_TEMPLATES.glob("*/*.*")
    }


def is_bundled_name(name: str) -> bool:
    """Say whether a bundled template or style has this name."""
    return name in _bundled_paths()


def template_file(home: Path, name: str) -> Path | None:
    """Find a template, a style or a font by its name: the user's own, or else the bundled one.

    The bundled ones are sorted into folders. A user's may be in the same folder, or in none.
    """
    folder = home / "templates"
    own = _file_in(folder, home, name) if folder.is_dir() else None
    return own or _bundled_file(name)


def _file_in(folder: Path, root: Path, name: str) -> Path | None:
    """Find a file in a folder of templates, by its name alone or under its usual folder."""
    for each in (name, _bundled_paths().get(name, name)):
        path = absolute(folder / each)
        if path.is_relative_to(folder) and path.is_file():
            return confine(path, root, Place(shown(path)))
    return None


@lru_cache(maxsize=1024)  # they are asked for again for every page, and never change
def _bundled_file(name: str) -> Path | None:
    if path := _file_in(BUNDLED_TEMPLATES, BUNDLED_TEMPLATES, name):
        return path
    inner = PurePosixPath(name)
    return bundled_font(inner.name) if inner.parent.name == "fonts" else None


def fetch(context: Context, url: str, place: Place) -> Fetched:
    """Read the file at one of a page's addresses, or refuse. A picture is made fit to print."""
    parts = urlsplit(url)
    if parts.scheme == "data":
        picture = images.from_data_url(url, place)
        return Fetched(picture.data, picture.media_type)
    path = _file_at(context, parts, place)
    if not path or path.suffix.lower() not in (*images.SUFFIXES, *_STYLES_AND_FONTS):
        raise Failure.at(
            place,
            f"{url.removeprefix(BASE_URL)} can't be loaded. A page may use only the images, "
            "styles and fonts in its own folder, and nothing from the network.",
            draftable=True,
        )
    own = None if url.startswith(BASE_URL) else path
    if path.suffix.lower() in _STYLES_AND_FONTS:
        media_type = "text/css" if path.suffix == ".css" else "font/sfnt"
        return Fetched(read_bytes(path, place, limits.IMAGE_BYTES), media_type, own)
    side = _SIDES_BY_QUERY.get(parts.query, images.PAGE_PIXELS)
    picture = images.printable(path, place, side, grey=context.settings.ink_saver)
    return Fetched(picture.data, picture.media_type, own)


def _file_at(context: Context, address: SplitResult, place: Place) -> Path | None:
    """Find the file at file:///templates/NAME, or at an address that `Context.url` made up."""
    top, _, name = unquote(address.path, errors="surrogateescape")[1:].partition("/")
    if address.scheme != "file" or address.netloc or "\0" in name:
        return None
    if top == "templates":
        return template_file(context.home, name)
    root = {str(number): root for number, root in enumerate(context.roots)}.get(top)
    return confine(absolute(root / name), root, place) if root else None
