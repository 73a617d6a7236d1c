"""Reads the user's files on one core while WeasyPrint loads on another.

The pool in render/workers.py can't do this, since its workers are forked once WeasyPrint is loaded.
"""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from sheetgen.build.planner import Planner
from sheetgen.load.character_files import CharacterFile
from sheetgen.problems import Report
from sheetgen.render.pango import loading_pango


def read_ahead(
    plan: Planner, paths: Sequence[Path], *, decks: bool | None, game: str = ""
) -> list[CharacterFile]:
    """Read decks, characters, or with None both, as the planner would by itself."""
    # Only a fork starts soon enough to gain anything.
    can_gain = sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1
    if not can_gain or "weasyprint" in sys.modules:
        return _read(plan, paths, decks, game)[0]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    ignore_sigint = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(1, get_context("fork"), signal.signal, ignore_sigint) as pool:
        reading = pool.submit(_read, plan, paths, decks, game)
        with Report().catching(), loading_pango():  # its lack is reported when a page needs it
            import_module("weasyprint")  # and not our engine, after which no worker may be forked
        files, plan.report = reading.result()
    return files


def _read(
    plan: Planner, paths: Sequence[Path], decks: bool | None, game: str
) -> tuple[list[CharacterFile], Report]:
    """Read the files, and return the planner's report too, since the planner may be a copy."""
    if decks is None:
        return plan.read_all(paths, game), plan.report
    return plan.read_only(paths, decks=decks, game=game), plan.report
