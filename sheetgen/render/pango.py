"""PDFs need Pango, which pip can't install. This says how to get it."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from sheetgen.problems import Failure, Place

FIXES = {
    "darwin": "brew install pango. If it is there already, also run: "
    'export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"',
    "win32": "install MSYS2, run pacman -S mingw-w64-x86_64-pango in it, and "
    r"set WEASYPRINT_DLL_DIRECTORIES=C:\msys64\mingw64\bin",
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 "
    "(on Fedora, Arch or Alpine, install the package pango)",
}


class NoPango(Failure):
    pass


@contextmanager
def loading_pango() -> Iterator[None]:
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # WeasyPrint's advice
            yield
    except OSError:
        fix = FIXES.get(sys.platform, FIXES["linux"])
        message = f"PDFs need the Pango library, which didn't load. To get it: {fix}"
        raise NoPango.at(Place("sheetgen"), message) from None
