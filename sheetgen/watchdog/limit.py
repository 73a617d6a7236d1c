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

from sheetgen.guest import is_guest
from sheetgen.problems import Failure, Place, Problem, visible

_TICK = 0.2  # seconds between looks at the clock
_STUCK_SECONDS = 60  # with no tick for so long, guard.py ends the process
_ALARM = signal.SIGABRT  # every system has it, and nothing sends it
# An exception that is raised inside these would be lost, or would skip some tidying up.
_MODULES_THAT_TIDY = ("contextlib", "weakref", "_weakrefset")


class Limit(NamedTuple):
    """How long a document may take, and whom to blame."""

    seconds: float
    place: Place
    guarded: bool = False  # whether a stranger's template may run

    def problem(self, template: Place | None = None) -> Problem:
        """Return the error for passing the limit: in a template's line, if one was running."""
        cause = "this template" if template else "an SVG, a template or a style"
        return Problem(
            template or self.place,
            f"Printing passed its time limit of {self.seconds:,.0f} seconds, and was stopped. "
            f"Look for something endless in {cause}.",
        )


class _Stop(BaseException):
    """Ends the work. Templates and WeasyPrint would take an Exception for a fault of their own."""


_limits_in_force: list[Callable[[], Limit]] = []


def current_limit() -> Limit | None:
    """Return the limit in force, for a worker that takes a share of the document."""
    return _limits_in_force[-1]() if _limits_in_force else None


@contextmanager
def limited(limit: Callable[[], Limit]) -> Iterator[None]:
    """Stop the block with a Failure if it passes its limit, which may grow as the work goes on.

    WeasyPrint swallows anything that is raised while it draws an SVG, so the work is interrupted
    again and again until it ends. So is it for Ctrl+C. A guest has no signals, and so no limit.
    """
    if is_guest():
        yield
        return
    watch = _Watch(limit)
    signals = [_ALARM]
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signals.append(signal.SIGINT)
    earlier_handlers = {number: signal.signal(number, watch.on_signal) for number in signals}
    _limits_in_force.append(limit)
    thread = threading.Thread(target=watch.keep, daemon=True)
    thread.start()
    try:
        yield
    except (_Stop, Exception):
        if not watch.cause:
            raise
    finally:
        watch.ended.set()
        thread.join()
        _limits_in_force.pop()
        for number, handler in earlier_handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
    if watch.cause:
        raise watch.cause from None


class _Watch:
    """Times one block from a thread, and interrupts the main thread when the time is up."""

    def __init__(self, limit: Callable[[], Limit]) -> None:
        self.limit = limit
        self.ended = threading.Event()
        self.cause: BaseException | None = None  # why the work is being stopped
        self._start = time.process_time()
        self._guard = _guard_of(os.getpid()) if limit().guarded else None

    def keep(self) -> None:
        """Look at the clock until the block ends. This runs in the watch's own thread."""
        while True:
            refusal = self.limit()._replace(seconds=_STUCK_SECONDS).problem()
            self._tell_guard(ascii(visible(str(refusal))))
            if self.ended.wait(_TICK):
                self._tell_guard("")
                return
            if self.cause or time.process_time() - self._start > self.limit().seconds:
                _thread.interrupt_main(_ALARM)

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        """Note why the work must stop, and stop it if this is a safe moment."""
        if number == signal.SIGINT:
            self.cause = KeyboardInterrupt()
        if self.ended.is_set():
            return
        self.cause = self.cause or Failure(self.limit().problem(_template_in(frame)))
        if _is_working(frame):
            raise _Stop

    def _tell_guard(self, line: str) -> None:
        if self._guard:
            with suppress(OSError):
                self._guard.write(f"{line}\n".encode())


def _is_working(frame: FrameType | None) -> bool:
    """Say whether a frame is in the work itself, and not entering the limit or tidying up."""
    if not frame or frame.f_globals.get("__name__") in _MODULES_THAT_TIDY:
        return False
    return all(each.f_globals is not globals() for each in _stack_from(frame))


def _stack_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _template_in(frame: FrameType | None) -> Place | None:
    """Return the line of the innermost template that is running, if any is."""
    for each in _stack_from(frame):
        if template := each.f_globals.get("__jinja_template__"):
            return Place(template.filename, template.get_corresponding_lineno(each.f_lineno))
    return None


@cache
def _guard_of(process: int) -> IO[bytes] | None:
    """Start guard.py for a process, once, and return the pipe to it."""
    import subprocess

    script = Path(__file__).with_name("guard.py")
    command = [sys.executable, "-I", "-S", str(script), str(process), str(_STUCK_SECONDS)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0).stdin
