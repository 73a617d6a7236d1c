"""The only files that a page can reach: templates, fonts, and pictures under a known root.

Pages see them at made-up addresses, so a real path leads nowhere, and the output doesn't depend on
where the campaign is kept.
"""

from importlib import import_module
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from sheetgen import limits
from sheetgen.disk import images
from sheetgen.disk.paths import BUNDLED_TEMPLATES, absolute, confine, real, shown
from sheetgen.disk.reading import read_bytes
from sheetgen.problems import Failure, Place

BASE_URL = "file:///templates/"
_FONT_PACKAGES = {
    "FiraSans": "fontpkg_fira_sans",
    "FiraSansCondensed": "fontpkg_fira_sans_condensed",
    "IBMPlexSerif": "fontpkg_ibm_plex_serif",
}
_PLAIN_SUFFIXES = (".css", ".ttf", ".otf", ".woff", ".woff2")


def bundled_font(name: str) -> Path | None:
    package = _FONT_PACKAGES.get(name.partition("-")[0])
    return Path(import_module(package).ROOT, "files", name) if package else None


class Assets:
    def __init__(self, home: Path, *, grey: bool = False) -> None:
        self.home, self.grey = home, grey
        self.roots: dict[str, Path] = {}
        self.used: set[Path] = set()  # pictures, for a build to watch

    def template(self, name: str) -> Path | None:
        """The user's own, or else the bundled one."""
        for folder, root in ((self.home / "templates", self.home), (BUNDLED_TEMPLATES,) * 2):
            if (path := absolute(folder / name)).is_relative_to(folder) and path.is_file():
                return confine(path, root, Place(shown(path)))
        return bundled_font(PurePosixPath(name).name) if name.startswith("fonts/") else None

    def url(self, path: Path, root: Path, longest_side: int = images.PAGE_PIXELS) -> str:
        self.used.add(path)  # by the name that it was given, which may be a link
        root = real(root)
        mount = next((m for m, known in self.roots.items() if known == root), f"{len(self.roots)}")
        self.roots[mount] = root
        inner = real(path).relative_to(root).as_posix()
        return f"file:///{mount}/{quote(inner, errors='surrogateescape')}?{longest_side}"

    def fetch(self, url: str, place: Place) -> tuple[bytes, str]:
        """The bytes at an address, and their media type."""
        parts = urlsplit(url)
        is_portrait = parts.query == str(images.PORTRAIT_PIXELS)
        side = images.PORTRAIT_PIXELS if is_portrait else images.PAGE_PIXELS
        if parts.scheme == "data":
            picture = images.from_data_url(url, place)
            return picture.data, picture.media_type
        mount, _, name = unquote(parts.path, errors="surrogateescape")[1:].partition("/")
        path = None
        if parts.scheme == "file" and not parts.netloc and "\0" not in name:
            if mount == "templates":
                path = self.template(name)
            elif root := self.roots.get(mount):
                path = confine(root / name, root, place)
        if not path or path.suffix.lower() not in (*images.SUFFIXES, *_PLAIN_SUFFIXES):
            raise Failure.at(
                place,
                f"{url.removeprefix(BASE_URL)} can't be loaded. A page may use only the images, "
                "styles and fonts in its own folder, and nothing from the network.",
                draftable=True,
            )
        if mount != "templates":
            self.used.add(path)
        if path.suffix.lower() in _PLAIN_SUFFIXES:
            kind = "text/css" if path.suffix == ".css" else "font/sfnt"
            return read_bytes(path, place, limits.IMAGE_BYTES), kind
        picture = images.printable(path, place, side, grey=self.grey)
        return picture.data, picture.media_type
