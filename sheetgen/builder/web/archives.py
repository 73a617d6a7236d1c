"""Zip archives in memory, as Pyodide takes its Python."""

import io
import zipfile

_DATE = (1980, 1, 1, 0, 0, 0)  # the same for every file, so that the same files give the same bytes


def packed(files: dict[str, bytes]) -> bytes:
    """Return an archive of files, given by their paths."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for name in sorted(files):
            packing.writestr(zipfile.ZipInfo(name, _DATE), files[name], zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def unpacked(archive: bytes) -> dict[str, bytes]:
    """Return the files in an archive of our own or of Pyodide's, by their paths."""
    with zipfile.ZipFile(io.BytesIO(archive)) as packing:
        return {name: packing.read(name) for name in packing.namelist()}
