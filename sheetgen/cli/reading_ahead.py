"""Reads the user's files on one core while WeasyPrint loads on another."""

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
    plan: Planner, paths: Sequence[Path], *, decks: bool, game: str = ""
) -> list[CharacterFile]:
    """As `plan.read_only`. Only a fork starts soon enough to gain by it."""
    if sys.platform != "linux" or "weasyprint" in sys.modules or len(os.sched_getaffinity(0)) < 2:
        return plan.read_only(paths, decks=decks, game=game)
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(1, get_context("fork"), signal.signal, deaf) as pool:
        reading = pool.submit(_read, plan, paths, decks, game)
        with Report().catching(), loading_pango():  # its lack is reported when a page needs it
            import_module(
                "sheetgen.render.weasy.patches.standard"
            )  # not the engine, which forbids forks
        files, plan.report = reading.result()
    return files


def _read(
    plan: Planner, paths: Sequence[Path], decks: bool, game: str
) -> tuple[list[CharacterFile], Report]:
    return plan.read_only(paths, decks=decks, game=game), plan.report
