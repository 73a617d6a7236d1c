"""The program's start."""

import gc
import io
import sys


def main() -> None:
    # Importing makes many objects and no garbage. Looking for it takes a fifth of a short run.
    gc.set_threshold(200_000, 20, 100)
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
        gc.freeze()  # and so does the last search, as Python exits


if __name__ == "__main__":
    main()
