"""Gets Pyodide, which runs Python in a browser, and keeps it in the user's cache."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from http.client import HTTPException
from pathlib import Path, PurePosixPath

from sheetgen.disk.cache import cache_folder
from sheetgen.disk.output import write_all
from sheetgen.problems import Failure, Place

VERSION = "314.0.8"
ABI = "2026_0"  # as that version's pyodide-lock.json has it; it starts only if told the same
# The SHA-256 of each file that the builder needs. Whichever way they come, they must be these.
CHECKSUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
DOWNLOAD = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
)
_MOST_BYTES = 50_000_000  # of the archive, and of each file in it: several times their real size
_NPM_SECONDS = 300  # for the whole of its work
_SILENT_SECONDS = 30  # that a download may stall for
_PLACE = Place("sheetgen")


class _UnavailableError(Exception):
    """One way to get Pyodide has failed. Its text says how."""


def runtime_files(named: str = "") -> dict[str, bytes]:
    """Return Pyodide's files by name: from the folder that is named, or else from the cache.

    An empty or damaged cache is filled first. Nothing else in sheetgen uses the network.
    """
    folder = Path(named) if named else cache_folder() / f"pyodide-{VERSION}"
    paths = {name: folder / name for name in CHECKSUMS}
    files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    fault = _fault_in(files)
    if fault and named:
        message = f"This is no copy of Pyodide {VERSION}: {fault}. Name the folder that holds it."
        raise Failure.at(Place(named), message)
    if fault:
        files = _fetch()
        write_all({paths[name]: data for name, data in files.items()})
    return files


def _fault_in(files: dict[str, bytes]) -> str:
    """Say what is wrong with these files, or return nothing if they are the pinned ones."""
    for name, checksum in CHECKSUMS.items():
        if name not in files:
            return f"it lacks {name}"
        if hashlib.sha256(files[name]).hexdigest() != checksum:
            return f"its {name} has the wrong checksum"
    return ""


def _fetch() -> dict[str, bytes]:
    """Get the files through npm where that is installed, or else from Pyodide's own download."""
    npm = shutil.which("npm")
    try:
        files = _unpack(_through_npm(npm) if npm else _download())
        fault = _fault_in(files)
    except _UnavailableError as error:
        fault = str(error)
    if fault:
        raise Failure.at(
            _PLACE,
            f"The builder needs Pyodide {VERSION}, and {'npm' if npm else 'its download'} didn't "
            f"give it: {fault}. Try again online, or unpack {DOWNLOAD} and give --runtime DIR.",
        )
    return files


def _through_npm(npm: str) -> bytes:
    """Return the package's archive. Nothing is installed, and none of its scripts is run."""
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _UnavailableError(error) from None
        for archive in Path(folder).glob("*.tgz"):
            return archive.read_bytes()
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise _UnavailableError(said or "it wrote no archive")


def _download() -> bytes:
    """Return the archive from Pyodide's releases."""
    try:
        with urllib.request.urlopen(DOWNLOAD, timeout=_SILENT_SECONDS) as response:
            archive: bytes = response.read(_MOST_BYTES)
    except (OSError, HTTPException) as error:
        raise _UnavailableError(getattr(error, "reason", error)) from None
    return archive


def _unpack(archive: bytes) -> dict[str, bytes]:
    """Return the wanted files in an archive. They are only read, so its paths can do no harm."""
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in tar:
                name = PurePosixPath(member.name).name
                stream = tar.extractfile(member) if name in CHECKSUMS and member.isfile() else None
                if stream:
                    files[name] = stream.read(_MOST_BYTES)
    except (tarfile.TarError, OSError, EOFError):
        raise _UnavailableError("its archive is damaged") from None
    return files
