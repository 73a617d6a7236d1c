"""The program's start."""

import gc
import io
import sys
import warnings


def main() -> None:
    # Importing makes many objects and no garbage. Looking for it takes a fifth of a short run.
    gc.set_threshold(200_000, 20, 100)
    # Beautiful Soup works without its CSS selectors, which take longer to load than all the rest.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    from sheetgen.cli import cli

    try:
        cli(prog_name="sheetgen")
    finally:
        gc.freeze()  # and so does the last search, as Python exits


if __name__ == "__main__":
    main()
