"""Shares work among the processor's cores, whether processes are forked or spawned.

The workers stay for as long as sheetgen runs, with their fonts and styles. They write no files, so
they can be killed at any moment.
"""

import atexit
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sheetgen.garbage import collect_garbage_seldom
from sheetgen.guest import is_guest
from sheetgen.problems import Failure, Place, Report
from sheetgen.reads import note_read, noting_reads
from sheetgen.render.pango import loading_pango
from sheetgen.terminal import progress
from sheetgen.watchdog.limit import Limit, current_limit, limited
from sheetgen.watchdog.overtaking import Overtaken, give_way

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
R = TypeVar("R")
_MOST_WORKERS = 8
_SECONDS_BETWEEN_LOOKS = 0.05  # at whether a newer save has overtaken the work
_pools: list["Executor"] = []  # one at most
_tidying = ExitStack()


def in_parallel(
    work: Callable[[T], R], items: Sequence[T], each: int = 1, doing: str = ""
) -> Generator[R, None, None]:
    """Yield `work(item)` for each item in order, as `map` does, but on all cores.

    A worker is worth starting for `each` items. `doing` labels a progress bar.
    """
    least_items = 2 if _pools else 2 * each  # enough for two workers
    is_shared = len(items) >= least_items and _can_share()
    results = _shared(work, items) if is_shared else (work(item) for item in items)
    with progress(doing, len(items)) as step, closing(results):
        for result in results:
            step()
            yield result


def start_workers(warm_up: Callable[[], object] = os.getpid) -> None:
    """Start the workers ahead of need, while they can still be forked, and have each warm up."""
    if _can_share():
        with _children_ignoring_sigint():
            for _ in range(_cores()):
                _pool().submit(warm_up)


@atexit.register
def stop_workers() -> None:
    """Kill the workers, and delete their temporary files."""
    _tidying.close()


def _cores() -> int:
    """Count the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _can_share() -> bool:
    """Say whether work may go to workers: not from a guest, nor from a worker itself."""
    import multiprocessing

    return _cores() > 1 and not is_guest() and not multiprocessing.parent_process()


def _shared(work: Callable[[T], R], items: Sequence[T]) -> Generator[R, None, None]:
    """Give every item to the pool, and yield the results in order."""
    from concurrent.futures import BrokenExecutor, wait

    try:
        pool, here, limit = _pool(), Path.cwd(), current_limit()
        with _children_ignoring_sigint():
            tasks = deque(pool.submit(_task, work, item, here, limit) for item in items)
        while tasks:
            while not wait([tasks[0]], _SECONDS_BETWEEN_LOOKS).done:
                give_way()
            result, reads = tasks[0].result()
            tasks.popleft()
            note_read(*reads)
            try:
                yield result
            except GeneratorExit:
                if not tasks:  # it was closed after its last result, so the workers can stay
                    return
                raise
    except Overtaken:  # new workers would take longer to start than these do to finish
        for task in tasks:
            task.cancel()
        raise
    except BaseException as error:
        stop_workers()  # nobody wants what they are working on
        if not isinstance(error, BrokenExecutor):
            raise
        message = "A worker was stopped, perhaps for want of memory. Every file is whole."
        raise Failure.at(Place("sheetgen"), message) from None


def _task(work: Callable[[T], R], item: T, here: Path, limit: Limit | None) -> tuple[R, set[Path]]:
    """Do one item in a worker, under the parent's folder and time limit, and say what it read."""
    os.chdir(here)
    with noting_reads() as reads, limited(lambda: limit) if limit else nullcontext():
        return work(item), reads


def _pool() -> "Executor":
    """Return the pool of workers, and start it if there is none."""
    if _pools:
        return _pools[0]
    import multiprocessing
    import tempfile
    from concurrent.futures import ProcessPoolExecutor

    # Pango has threads of its own once it has been used, and they don't survive a fork.
    used_here = "sheetgen.render.weasy.engine" in sys.modules
    context = multiprocessing.get_context("spawn" if used_here else None)
    if context.get_start_method() == "fork":  # import once, and not in each
        with Report().catching(), loading_pango():
            import_module("sheetgen.render.weasy.engine")
        gc.freeze()
    folder = tempfile.TemporaryDirectory(prefix="sheetgen-", ignore_cleanup_errors=True)
    pool = ProcessPoolExecutor(_cores(), context, _set_up_worker, (_tidying.enter_context(folder),))
    others = set(multiprocessing.active_children())

    @_tidying.callback
    def kill() -> None:
        _pools.clear()
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()

    _pools.append(pool)
    return pool


@contextmanager
def _children_ignoring_sigint() -> Iterator[None]:
    """Make the processes that start in the block ignore Ctrl+C from their first moment.

    A spawned one would otherwise print a traceback if it came before `_set_up_worker`.
    """
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_up_worker(scratch: str) -> None:
    """Prepare a new worker, and have it end when its parent does."""
    import multiprocessing
    import tempfile

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_seldom()  # as in the parent, if it was spawned
    tempfile.tempdir = scratch  # a worker ends without tidying up
    threading.Thread(target=end_with_parent, daemon=True).start()
