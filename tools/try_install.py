"""Prints an evening with the installed sheetgen, in an empty folder, and fails if it can't.

Run it with the Python of an environment that was made from environment.yml.
"""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

COMMANDS = [
    ["new", "open-d100", "--random", "--name", "Zoë Quill", "--seed", "1"],
    ["new", "open-d100", "--npc", "--random", "--count", "3", "--seed", "1"],
    ["build"],
    ["pack", "-o", "evening.pdf"],
]


def text_of(path: str) -> str:
    """Return the text of a PDF's first page."""
    return pypdfium2.PdfDocument(Path(path).read_bytes())[0].get_textpage().get_text_range()


def check_pango_is_its_own() -> None:
    """Fail if WeasyPrint loads the system's Pango. Only Linux tells which was loaded."""
    if sys.platform == "linux":
        import weasyprint  # noqa: F401

        loaded = Path("/proc/self/maps").read_text().splitlines()
        pango = {line.split(maxsplit=5)[-1] for line in loaded if "libpango" in line}
        assert pango and all(path.startswith(os.path.realpath(sys.prefix)) for path in pango), pango


def main() -> None:
    check_pango_is_its_own()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        for command in COMMANDS:
            subprocess.run([sys.executable, "-m", "sheetgen", *command], check=True)
        assert "zoë quill" in text_of("build/open-d100/sheets/zoe-quill.pdf").lower()
        assert Path("build/open-d100/rules/index.html").is_file() and text_of("evening.pdf")
    print("The install works.")


if __name__ == "__main__":
    main()
