"""The `edit` command."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click

from sheetgen.cli.common import game_named
from sheetgen.disk.campaign import GAME_FILE, home_of
from sheetgen.disk.paths import absolute, campaign_of
from sheetgen.disk.reading import existing
from sheetgen.problems import Place
from sheetgen.terminal import echo

USUAL_PORT = 8200  # a browser keeps unsaved work by the port, so it should stay the same


@click.command()
@click.argument("subject", metavar="[FILE|GAME]", default="")
@click.option("--port", type=click.IntRange(0, 65_535), default=USUAL_PORT, metavar="N",
              help=f"Or any free one, if it is taken. [default: {USUAL_PORT}]")  # fmt: skip
@click.option("--no-open", is_flag=True, help="Only print the address.")
def edit(subject: str, port: int, no_open: bool) -> None:
    """Make, change or play a character in the browser.

    With nothing named, it lists the campaign's characters and games.

    \b
    Examples:
      sheetgen edit
      sheetgen edit open-d100
      sheetgen edit characters/dave.toml
    """
    import webbrowser

    from sheetgen.builder.server import serving

    home, game_folder, page = _starting_point(subject)
    with serving(home, port, game_folder) as address, suppress(KeyboardInterrupt):
        echo(address + page.removeprefix("/"))
        echo("Only this computer can open that address. Press Ctrl+C to stop.", err=True)
        if not no_open:
            arguments = (address + page.removeprefix("/"),)
            threading.Thread(target=webbrowser.open, args=arguments, daemon=True).start()
        while True:
            time.sleep(3_600)  # Windows lets Ctrl+C end a sleep, but no other way of waiting


def _starting_point(subject: str) -> tuple[Path, Path | None, str]:
    """Return the campaign's folder, the folder of a game that is named, and the page to open."""
    path = Path(subject)
    if path.name != GAME_FILE and (path.is_file() or path.suffix.lower() == ".toml"):
        from sheetgen.builder.server.campaign import Campaign
        from sheetgen.builder.server.listing import address_of

        file = absolute(existing(path, Place(subject), "file"))
        home = campaign_of(file.parent) or file.parent
        return home, None, address_of(Campaign(home).member(file.relative_to(home).as_posix()))
    if not subject or (path.is_dir() and campaign_of(path) and not (path / GAME_FILE).is_file()):
        return home_of(path), None, ""
    game = game_named(subject)
    return home_of(Path()), game.folder, f"games/{quote(game.id)}/builder.html"
