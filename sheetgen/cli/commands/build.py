from pathlib import Path
from typing import Any

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.cli.printing import (
    given,
    prints,
)


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=PATH)
@click.option("--watch", is_flag=True, help="Stay, and build again whenever a file is saved.")
@prints()
def build(folder: Path, watch: bool, **flags: Any) -> None:
    """Check and print everything that is out of date, into build/.

    \b
    Examples:
      sheetgen build
      sheetgen build my-campaign --paper letter --watch
    """
    from sheetgen.build import build as building

    if watch:
        from sheetgen.build.watch import keep_building

        keep_building(folder, given(flags))
    else:
        finish(building.build(folder, given(flags)))
