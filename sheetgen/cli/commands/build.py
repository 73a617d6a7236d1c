"""The `build` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from sheetgen.cli.commands.edit import USUAL_PORT as BUILDER_PORT
from sheetgen.cli.common import PATH, finish
from sheetgen.cli.printing import given, prints

_USUAL_PORT = 8100


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=PATH)
@click.option("--watch", is_flag=True, help="Stay, and build again whenever a file is saved.")
@click.option(
    "--serve", is_flag=True, help="Watch, and show the results in a browser as they come."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help=f"For --serve. [default: {_USUAL_PORT}]",
)
@prints()
def build(folder: Path, watch: bool, serve: bool, port: int | None, **flags: Any) -> None:
    """Check and print everything that is out of date, into build/.

    \b
    Examples:
      sheetgen build
      sheetgen build my-campaign --paper letter --watch --serve
    """
    from sheetgen.build import build as building

    if port is not None and not serve:
        raise click.UsageError("--port is for --serve.")
    if watch or serve:
        from sheetgen.build.watch import keep_building

        server = partial(_serving, _USUAL_PORT if port is None else port) if serve else None
        keep_building(folder, given(flags), server)
    else:
        finish(building.build(folder, given(flags)))


@contextmanager
def _serving(port: int, home: Path) -> Iterator[None]:
    """Serve a campaign's build/ on a port, and beside it the character builder."""
    from sheetgen.build.serve import served
    from sheetgen.builder.server import serving

    with serving(home, BUILDER_PORT) as builder, served(home / "build", port, builder):
        yield
