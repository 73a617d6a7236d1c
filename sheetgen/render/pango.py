"""PDFs need Pango, which pip can't install. This finds it, or says how to get it."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from sheetgen.guest import is_guest
from sheetgen.problems import Failure, Place
from sheetgen.render.weasy.patches.deferring import SELDOM_NEEDED, deferring

FIXES = {
    "darwin": "brew install pango",
    # WeasyPrint looks in MSYS2's ucrt64 folder by itself.
    "win32": "install MSYS2, and run pacman -S mingw-w64-ucrt-x86_64-pango in it",
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 "
    "(on Fedora, Arch or Alpine, install the package pango)",
}
_MAC_SEARCH_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
_MAC_PREFIXES = ("/opt/homebrew", "/usr/local", "/opt/local")  # Homebrew's two, and MacPorts'
_WINDOWS_SEARCH_PATH = "WEASYPRINT_DLL_DIRECTORIES"


class NoPango(Failure):
    """Pango didn't load, so there can be no PDFs. Everything else still works."""


@contextmanager
def loading_pango() -> Iterator[None]:
    """Wrap a block that imports WeasyPrint. Without Pango, it fails with the way to get it."""
    if "weasyprint" in sys.modules:
        yield
        return
    _widen_the_search()
    try:
        with ExitStack() as stack:
            if not is_guest():  # these would show in the host program's other threads
                advice = io.StringIO()  # WeasyPrint's own, which ours replaces
                stack.enter_context(redirect_stdout(advice))
                stack.enter_context(redirect_stderr(advice))
                stack.enter_context(deferring(*SELDOM_NEEDED))
                stack.enter_context(_no_search_on_linux())
            yield
    except OSError:
        fix = FIXES.get(sys.platform, FIXES["linux"])
        message = f"PDFs need the Pango library, which didn't load. To get it: {fix}"
        raise NoPango.at(Place("sheetgen"), message) from None


def _widen_the_search() -> None:
    """Add the places where conda, Homebrew and MacPorts keep their libraries.

    It is not too late for these variables, since they are read at each search. They are set here
    because macOS strips its own from whatever `make` starts.
    """
    if sys.platform == "darwin":
        prefixes = [sys.base_prefix, os.environ.get("HOMEBREW_PREFIX"), *_MAC_PREFIXES, "/usr"]
        folders = os.environ.get(_MAC_SEARCH_PATH, "").split(":")
        folders += [f"{prefix}/lib" for prefix in prefixes if prefix]
        os.environ[_MAC_SEARCH_PATH] = ":".join(dict.fromkeys(filter(None, folders)))
    elif sys.platform == "win32":
        of_conda = Path(sys.base_prefix, "Library", "bin")
        if any(of_conda.glob("*pango*.dll")):
            os.environ.setdefault(_WINDOWS_SEARCH_PATH, str(of_conda))


@contextmanager
def _no_search_on_linux() -> Iterator[None]:
    """Switch off Python's search for libraries, which Linux's own names for them don't need.

    WeasyPrint tries other systems' names first, and each miss would start a compiler to look.
    """
    import ctypes.util

    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search
