"""The `import` command."""

import sys
from pathlib import Path

import click

from sheetgen.cli.common import PATH, game_option
from sheetgen.names import counted
from sheetgen.problems import Report, has_errors
from sheetgen.terminal import echo, tell


@click.command("import")
@click.argument("sources", metavar="FILE-OR-LINK...", nargs=-1, required=True)
@game_option
@click.option("-o", "--output", type=PATH, help="A folder. [default: characters/]")
def import_(sources: tuple[str, ...], game: str, output: Path | None) -> None:
    """Take in players' forms, spreadsheets and links.

    A new character gets a file. One that the campaign has is updated with what its player changed.

    \b
    Examples:
      sheetgen import from-sam.pdf from-jo.pdf
      sheetgen import party.xlsx --game hunters
      sheetgen import "https://example.org/builder.html#character=..."
    """
    from sheetgen.load.importing.importer import import_all

    if output and output.suffix.lower() == ".toml":
        raise click.UsageError("-o names a folder here. Each file is named after its character.")
    report = Report()
    results = import_all(sources, game, output, report)
    for result in results:
        echo(str(result.path) if result.outcome == "new" else f"{result.path} ({result.outcome})")
        for change in result.changes:
            echo(f"  {change}", err=True)
        report += result.problems
    tell(report)
    changed = sum(result.outcome in ("new", "updated") for result in results)
    summary = f"Imported {counted(changed, 'character')}."
    if faulty := sum(has_errors(result.problems) for result in results):
        summary += f" {faulty:,} must be mended, and then checked with `sheetgen check`."
    echo(summary, err=True)
    sys.exit(1 if has_errors(report) else 0)
