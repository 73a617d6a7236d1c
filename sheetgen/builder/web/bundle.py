"""Gathers the pure Python that Pyodide runs: sheetgen's own, and that of a few libraries."""

from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from sheetgen.disk.paths import PACKAGE
from sheetgen.language import CATALOGUES

# The layers that the engine may import, which need no compiled package.
_PURE = ("builder/engine", "load", "describe", "character", "game", "formulas", "formats", "disk")


def python_files(language: str) -> dict[str, bytes]:
    """Return the code that the engine needs to answer in a language, by each file's path."""
    sources = [*PACKAGE.glob("*.py"), PACKAGE / "builder" / "__init__.py"]
    sources += [path for layer in _PURE for path in (PACKAGE / layer).rglob("*.py")]
    files = _read(PACKAGE, sources) | _library("tomli")
    files |= _library("markdown_it", "markdown-it-py") | _library("mdurl")
    base = language.partition("-")[0].lower()
    if base != "en":
        files |= _read(PACKAGE, list(CATALOGUES.glob(f"{base}.po"))) | _babel(base)
    return files


def _read(package: Path, paths: list[Path]) -> dict[str, bytes]:
    """Return some of a package's files, by their paths in the archive."""
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}


def _folder_of(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def _library(name: str, project: str = "") -> dict[str, bytes]:
    """Return an installed library's Python source, and the licence of its project."""
    folder = _folder_of(name)
    licences = (
        file for file in metadata.files(project or name) or () if file.name.startswith("LICENSE")
    )
    files = {f"{name}/{file.name}": file.read_binary() for file in licences}
    return files | _read(folder, list(folder.rglob("*.py")))


def _babel(base: str) -> dict[str, bytes]:
    """Return Babel, which words lists and dates, with the data of this language alone."""
    from babel import localedata

    folder = _folder_of("babel")
    names = [name for name in localedata.locale_identifiers() if name.partition("_")[0] == base]
    data = [folder / "locale-data" / f"{name}.dat" for name in ("root", "en", *names)]
    return _library("babel") | _read(folder, [folder / "global.dat", *data])
