"""PDFs need Pango, which pip can't install. This finds it, or says how to get it."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from sheetgen.problems import Failure, Place
from sheetgen.render.weasy.patches.deferring import SELDOM_NEEDED, deferring

FIXES = {
    "darwin": "brew install pango",
    "win32": "install MSYS2, run pacman -S mingw-w64-x86_64-pango in it, and "
    r"set WEASYPRINT_DLL_DIRECTORIES=C:\msys64\mingw64\bin",
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 "
    "(on Fedora, Arch or Alpine, install the package pango)",
}
_MAC_PATH = "DYLD_FALLBACK_LIBRARY_PATH"


class NoPango(Failure):
    pass


@contextmanager
def loading_pango() -> Iterator[None]:
    import ctypes.util

    search = ctypes.util.find_library
    if sys.platform == "darwin":
        _look_in_homebrew()
    elif sys.platform == "linux":
        # WeasyPrint tries other systems' names first, and each miss would start a compiler to look
        # for it. Linux's own names need no search.
        ctypes.util.find_library = lambda name: None
    try:
        advice = io.StringIO()  # WeasyPrint's own
        with redirect_stdout(advice), redirect_stderr(advice), deferring(*SELDOM_NEEDED):
            yield
    except OSError:
        fix = FIXES.get(sys.platform, FIXES["linux"])
        message = f"PDFs need the Pango library, which didn't load. To get it: {fix}"
        raise NoPango.at(Place("sheetgen"), message) from None
    finally:
        ctypes.util.find_library = search


def _look_in_homebrew() -> None:
    """macOS strips this variable from whatever make starts, so it is set here. That is not too
    late: Python's own search for a library reads it each time."""
    prefixes = [os.environ.get("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local", "/opt/local"]
    folders = [*os.environ.get(_MAC_PATH, "").split(":"), *(f"{p}/lib" for p in prefixes if p)]
    os.environ[_MAC_PATH] = ":".join(dict.fromkeys(filter(None, [*folders, "/usr/lib"])))
