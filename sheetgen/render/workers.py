"""Shares work among the processor's cores, whether processes are forked or spawned."""

import gc
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from importlib import import_module
from typing import TypeVar

from sheetgen.problems import Failure, Place, Report
from sheetgen.render.pango import loading_pango
from sheetgen.terminal import progress

T = TypeVar("T")
R = TypeVar("R")
_MOST_WORKERS = 8


def in_parallel(
    work: Callable[[T], R], items: Sequence[T], each: int = 1, doing: str = ""
) -> Generator[R, None, None]:
    """Like `map`. A worker is worth starting for `each` items. `doing` labels a progress bar."""
    with progress(doing, len(items)) as step, closing(_mapped(work, items, each)) as results:
        for result in results:
            step()
            yield result


def _mapped(work: Callable[[T], R], items: Sequence[T], each: int) -> Generator[R, None, None]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if (workers := min(cores, len(items) // each, _MOST_WORKERS)) < 2:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if multiprocessing.parent_process():  # the other cores have workers already
        yield from map(work, items)
        return
    # Pango has threads of its own once it has been used, and they don't survive a fork.
    used_here = "sheetgen.render.weasy.engine" in sys.modules
    context = multiprocessing.get_context("spawn" if used_here else None)
    if context.get_start_method() == "fork":  # import once, and not in each
        with Report().catching(), loading_pango():
            import_module("sheetgen.documents.sheet.sheets")
            import_module("sheetgen.render.weasy.engine")
        gc.freeze()
    with tempfile.TemporaryDirectory(prefix="sheetgen-") as scratch:
        pool = ProcessPoolExecutor(workers, context, _start, (scratch,))
        try:
            yield from pool.map(work, items)
        except BrokenExecutor:
            message = "A worker was stopped, perhaps for want of memory. Every file is whole."
            raise Failure.at(Place("sheetgen"), message) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _start(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it finishes its file, and the parent stops it
    tempfile.tempdir = scratch  # a worker ends without tidying up
