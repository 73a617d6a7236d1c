import sys
from pathlib import Path

import click

from sheetgen.cli.common import PATH
from sheetgen.names import counted
from sheetgen.problems import Report, has_errors
from sheetgen.terminal import echo, tell


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--game", metavar="GAME", default="", help="For files that don't name their own.")
@click.option("-o", "--output", type=PATH, help="A folder. [default: characters/]")
def import_(files: tuple[Path, ...], game: str, output: Path | None) -> None:
    """Turn players' forms and spreadsheets into characters, and check them.

    \b
    Examples:
      sheetgen import from-sam.pdf from-jo.pdf
      sheetgen import party.xlsx --game hunters
    """
    from sheetgen.disk.campaign import home_of
    from sheetgen.disk.paths import shown
    from sheetgen.load.importing.importer import Arrival, arrivals, problems_of, write_all_new

    if output and output.suffix.lower() == ".toml":
        raise click.UsageError("-o names a folder here. Each file is named after its character.")
    report, home, people = Report(), home_of(output or Path.cwd()), list[Arrival]()
    for file in dict.fromkeys(files):
        with report.catching():
            people.extend(arrivals(file, game, home, report))
    written = write_all_new(people, output or Path(shown(home / "characters")))
    faulty = 0
    for one, (path, is_new) in zip(people, written, strict=True):
        echo(str(path) + ("" if is_new else " (imported before)"))
        report += (problems := problems_of(one, path))
        faulty += has_errors(problems)
    tell(report)
    mend = f" {faulty:,} must be mended, and then checked with `sheetgen check`." * bool(faulty)
    echo(f"Imported {counted(len(people), 'character')}.{mend}", err=True)
    sys.exit(int(has_errors(report)))
