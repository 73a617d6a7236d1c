"""`sheetgen build --watch`."""

import gc
from pathlib import Path
from typing import Any

import watchfiles

from sheetgen.build.build import build, campaign_for
from sheetgen.disk.paths import BUNDLED_GAMES, real, shown
from sheetgen.load.games import game_folders
from sheetgen.load.settings import Settings
from sheetgen.problems import Place, Report
from sheetgen.terminal import echo, tell


def keep_building(folder: Path, flags: dict[str, Any]) -> None:
    home = real(campaign_for(folder))
    games = map(real, game_folders(home).values())
    elsewhere = [
        game for game in games if game.parent != BUNDLED_GAMES and home not in game.parents
    ]
    usual = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, path: str) -> bool:
        inner = (
            Path(path).relative_to(home)
            if Path(path).is_relative_to(home)
            else Path(Path(path).name)
        )
        return usual(change, str(inner)) and inner.parts[:1] != ("build",)

    # The first timeout starts the first build: by then no save can be missed.
    saves = watchfiles.watch(
        home, *elsewhere, watch_filter=matters, step=15, debounce=400, rust_timeout=50,
        yield_on_timeout=True, raise_interrupt=False, ignore_permission_denied=True,
    )  # fmt: skip
    for number, changes in enumerate(saves):
        if changes or not number:
            report = Report()
            with report.catching():
                report += build(folder, flags)
            tell(report)
            if not number:
                _warm_up(home)
                echo(f"Watching {shown(home)} for changes. Press Ctrl+C to stop.", err=True)
            gc.collect()  # while nobody is waiting


def _warm_up(home: Path) -> None:
    """Load what a sheet needs, so that the first save is as quick as the rest."""
    from sheetgen.build import contents  # noqa: F401
    from sheetgen.documents.sheet.sheets import blank_sheet
    from sheetgen.load.games import readable_games
    from sheetgen.render.context import Context

    with Report().catching():
        if game := next(readable_games(game_folders(home)), None):
            blank_sheet(Context(home=home, settings=Settings(), place=Place("")), game)
