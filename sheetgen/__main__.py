"""The program's start."""

import gc
import io
import sys

from sheetgen.garbage import collect_garbage_seldom


def main() -> None:
    """Set up the process, and run the command that it was given."""
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected, Windows would use a code page that has no minus sign.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        from sheetgen.cli import cli

        cli(prog_name="sheetgen")
    except KeyboardInterrupt:  # before any command began
        sys.exit(130)
    finally:
        gc.freeze()  # which spares Python a last search for garbage as it exits


if __name__ == "__main__":
    main()
