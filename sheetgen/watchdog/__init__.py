"""A time limit for each document, since a stranger's template or SVG can be endless.

It counts the processor's time, so that a busy or sleeping machine never passes it.
"""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import IO, NamedTuple

from sheetgen.problems import Failure, Place, Problem, visible

_TICK = 0.2
_STUCK_SECONDS = 60
_ALARM = signal.SIGABRT  # every system has it, and nothing sends it


class Limit(NamedTuple):
    seconds: float
    place: Place
    guarded: bool = False  # whether a stranger's template may run

    def problem(self, template: Place | None = None) -> Problem:
        cause = "this template" if template else "an SVG, a template or a style"
        return Problem(
            template or self.place,
            f"Printing passed its time limit of {self.seconds:,.0f} seconds, and was stopped. "
            f"Look for something endless in {cause}.",
        )


class _Stop(BaseException):
    """Not an Exception, which templates and WeasyPrint would take for a fault of their own."""


_running: list[Callable[[], Limit]] = []


def current_limit() -> Limit | None:
    """For a worker that takes a share of the document."""
    return _running[-1]() if _running else None


@contextmanager
def limited(limit: Callable[[], Limit]) -> Iterator[None]:
    """The limit may grow as the work goes on. WeasyPrint swallows anything that is raised while it
    draws an SVG, so the work is interrupted again and again until it ends. So is it for Ctrl+C."""
    ended, causes = threading.Event(), list[BaseException]()
    start, guard = time.process_time(), _guard(os.getpid()) if limit().guarded else None

    def stop(number: int, frame: FrameType | None) -> None:
        if number == signal.SIGINT:
            causes.insert(0, KeyboardInterrupt())
        elif not ended.is_set():
            causes.append(Failure(limit().problem(_template_in(frame))))
        if not ended.is_set() and _is_working(frame):
            raise _Stop

    def watch() -> None:
        while True:
            _tell(guard, ascii(visible(str(limit()._replace(seconds=_STUCK_SECONDS).problem()))))
            if ended.wait(_TICK):
                return _tell(guard, "")
            if causes or time.process_time() - start > limit().seconds:
                _thread.interrupt_main(_ALARM)

    by_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    before = {n: signal.signal(n, stop) for n in [_ALARM, *[signal.SIGINT] * by_default]}
    _running.append(limit)
    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield
    except (_Stop, Exception):
        if not causes:
            raise
    finally:
        ended.set()
        watcher.join()
        _running.pop()
        for number, handler in before.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
    if causes:
        raise causes[0] from None


def _is_working(frame: FrameType | None) -> bool:
    """As opposed to entering or leaving the limit, or tidying up, where nothing may be raised."""
    if not frame or frame.f_globals.get("__name__") in ("contextlib", "weakref", "_weakrefset"):
        return False
    return all(each.f_globals is not globals() for each in _stack(frame))


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _template_in(frame: FrameType | None) -> Place | None:
    for each in _stack(frame):
        if template := each.f_globals.get("__jinja_template__"):
            return Place(template.filename, template.get_corresponding_lineno(each.f_lineno))
    return None


@cache
def _guard(process: int) -> IO[bytes] | None:
    import subprocess

    script = Path(__file__).with_name("guard.py")
    command = [sys.executable, "-I", "-S", str(script), str(process), str(_STUCK_SECONDS)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0).stdin


def _tell(guard: IO[bytes] | None, line: str) -> None:
    if guard:
        with suppress(OSError):
            guard.write(f"{line}\n".encode())
