"""`sheetgen build --watch`. It stays in one process, so fonts, styles and chapters stay loaded."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import watchfiles

from sheetgen.build.build import build, campaign_for
from sheetgen.build.digests import of_fonts
from sheetgen.disk.campaign import is_litter
from sheetgen.disk.paths import BUNDLED_GAMES, real, shown
from sheetgen.load.game.games import game_folders
from sheetgen.problems import Report
from sheetgen.render.workers import start_workers, stop_workers
from sheetgen.terminal import echo, tell

_PAUSE_MS = 50
_READ_WHOLE = (("characters",), ("content",), ("templates",))
_LOGS = (".log", ".out", ".txt", "")  # beside those folders, these may be this command's own output
_SECONDS_BETWEEN_LOOKS = 2  # at the installed fonts


def keep_building(folder: Path, flags: dict[str, Any], port: int | None = None) -> None:
    """With a port, serve build/ as well."""
    home, fonts = real(campaign_for(folder)), of_fonts()
    games = map(real, game_folders(home).values())
    elsewhere = [
        game for game in games if game.parent != BUNDLED_GAMES and home not in game.parents
    ]
    usual = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        inner = path.relative_to(home) if path.is_relative_to(home) else Path(path.name)
        is_ignored = inner.parts[:1] == ("build",) or any(map(is_litter, inner.parts))
        is_log = inner.parts[:1] not in _READ_WHOLE and path.suffix.lower() in _LOGS
        return usual(change, str(inner)) and not is_ignored and not (is_log and path.is_file())

    start_workers(partial(_warm_up, home, flags))
    with ExitStack() as running:
        saved = running.enter_context(_watching([home, *elsewhere], matters))
        for number in count():
            saved.clear()
            with (report := Report()).catching():
                report += build(folder, flags, saved.is_set)
            tell(report)
            if not number:
                _warm_up(home, flags)
                if port is not None:
                    from sheetgen.build.serve import served

                    running.enter_context(served(home / "build", port))
                echo(f"Watching {shown(home)} for changes. Press Ctrl+C to stop.", err=True)
            if not saved.is_set():
                gc.collect()  # while nobody is waiting
            while not saved.wait(_SECONDS_BETWEEN_LOOKS) and of_fonts() == fonts:
                pass
            if of_fonts() != fonts:
                _start_again()


@contextmanager
def _watching(
    folders: list[Path], matters: Callable[[watchfiles.Change, str], bool]
) -> Iterator[threading.Event]:
    """An event that each save sets, even in the middle of a build."""
    saved, stop = threading.Event(), threading.Event()
    saves = watchfiles.watch(
        *folders, watch_filter=matters, step=15, debounce=400, rust_timeout=_PAUSE_MS,
        yield_on_timeout=True, stop_event=stop, ignore_permission_denied=True,
    )  # fmt: skip
    next(saves)  # the first timeout: from then on no save can be missed

    def listen() -> None:
        for _ in filter(None, saves):
            saved.set()

    (listener := threading.Thread(target=listen, daemon=True)).start()
    try:
        yield saved
    finally:
        stop.set()
        listener.join()


def _start_again() -> None:
    """Pango lists the fonts once."""
    echo("The installed fonts have changed. Starting again.", err=True)
    stop_workers()  # first, or multiprocessing would wait for them for ever
    atexit._run_exitfuncs()  # removes temporary files
    os.execv(sys.executable, [sys.executable, "-m", "sheetgen", *sys.argv[1:]])


def _warm_up(home: Path, flags: dict[str, Any]) -> None:
    """Print a sheet and a screen to nowhere, so that the first save is as quick as the rest."""
    from sheetgen.build import update  # noqa: F401
    from sheetgen.build.contents import Contents
    from sheetgen.build.jobs import do

    jobs = {item.label.kind: item.job for item in Contents(home, flags).items}
    for kind in jobs.keys() & {"sheet", "screen"}:
        do(jobs[kind])
