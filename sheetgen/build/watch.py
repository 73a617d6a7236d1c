"""`sheetgen build --watch`. It stays in one process, so fonts, styles and chapters stay loaded."""

import atexit
import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import watchfiles

from sheetgen.build.build import build, campaign_for
from sheetgen.build.digests import digest_of_fonts
from sheetgen.disk.campaign import is_litter
from sheetgen.disk.paths import BUNDLED_GAMES, real, shown
from sheetgen.load.game.games import game_folders
from sheetgen.problems import Report
from sheetgen.render.workers import start_workers, stop_workers
from sheetgen.terminal import echo, tell

_SOURCE_FOLDERS = ("characters", "content", "templates")
# Outside those folders, a file with such an ending may be this command's own redirected output.
_ENDINGS_OF_LOGS = (".log", ".out", ".txt", "")
_SECONDS_BETWEEN_LOOKS_AT_FONTS = 2
# In milliseconds: the quiet that ends one save, the most that a burst of them may hold up a build,
# and how soon the watcher notices that it is to stop.
_QUIET, _LONGEST_BURST, _POLL = 15, 400, 50
_USUAL_FILTER = watchfiles.DefaultFilter()

# Takes a campaign's folder, and serves it for the length of a block.
Server = Callable[[Path], AbstractContextManager[object]]


def keep_building(folder: Path, flags: dict[str, Any], serve: Server | None = None) -> None:
    """Build at each save, until interrupted. `serve` is started after the first build."""
    home, fonts = real(campaign_for(folder)), digest_of_fonts()
    start_workers(partial(_warm_up, home, flags))
    with ExitStack() as running:
        watched = [home, *_games_outside(home)]
        saved = running.enter_context(_watching(watched, partial(_matters, home)))
        _build_once(folder, flags, saved)
        _warm_up(home, flags)
        if serve:
            running.enter_context(serve(home))
        echo(f"Watching {shown(home)} for changes. Press Ctrl+C to stop.", err=True)
        while True:
            _wait_for(saved, fonts)
            _build_once(folder, flags, saved)


def _build_once(folder: Path, flags: dict[str, Any], saved: threading.Event) -> None:
    saved.clear()
    report = Report()
    with report.catching():
        report += build(folder, flags, saved.is_set)
    tell(report)


def _wait_for(saved: threading.Event, fonts: str) -> None:
    """Wait for a save. If the installed fonts change meanwhile, start the program again."""
    if not saved.is_set():
        gc.collect()  # while nobody is waiting
    while True:
        has_saved = saved.wait(_SECONDS_BETWEEN_LOOKS_AT_FONTS)
        if digest_of_fonts() != fonts:
            _start_again()
        if has_saved:
            return


def _games_outside(home: Path) -> list[Path]:
    """Return the folders of the user's games that the campaign can use but doesn't hold."""
    games = map(real, game_folders(home).values())
    return [game for game in games if game.parent != BUNDLED_GAMES and home not in game.parents]


def _matters(home: Path, change: watchfiles.Change, name: str) -> bool:
    """Say whether a change to a file could change what is built."""
    path = Path(name)
    inner = path.relative_to(home) if path.is_relative_to(home) else Path(path.name)
    top = inner.parts[0] if inner.parts else ""
    if top == "build" or any(map(is_litter, inner.parts)):
        return False
    if top not in _SOURCE_FOLDERS and path.suffix.lower() in _ENDINGS_OF_LOGS and path.is_file():
        return False
    return _USUAL_FILTER(change, str(inner))


@contextmanager
def _watching(
    folders: list[Path], matters: Callable[[watchfiles.Change, str], bool]
) -> Iterator[threading.Event]:
    """Give an event that each save sets, even in the middle of a build."""
    saved, stop = threading.Event(), threading.Event()
    batches = watchfiles.watch(
        *folders,
        watch_filter=matters,
        step=_QUIET,
        debounce=_LONGEST_BURST,
        rust_timeout=_POLL,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    )
    next(batches)  # the first timeout: from then on no save can be missed

    def listen() -> None:
        for changes in batches:
            if changes:
                saved.set()

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        yield saved
    finally:
        stop.set()
        listener.join()


def _start_again() -> None:
    """Replace this process with a new one, since Pango lists the fonts only once."""
    echo("The installed fonts have changed. Starting again.", err=True)
    stop_workers()  # first, or multiprocessing would wait for them for ever
    atexit._run_exitfuncs()  # removes temporary files
    os.execv(sys.executable, [sys.executable, "-m", "sheetgen", *sys.argv[1:]])


def _warm_up(home: Path, flags: dict[str, Any]) -> None:
    """Print a sheet and a screen to nowhere, so that the first save is as quick as the rest."""
    from sheetgen.build import update  # noqa: F401
    from sheetgen.build.contents import Contents
    from sheetgen.build.jobs import do

    jobs = {each.caption.kind: each.job for each in Contents(home, flags).documents}
    for kind in jobs.keys() & {"sheet", "screen"}:
        do(jobs[kind])
