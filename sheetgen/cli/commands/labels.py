"""The `labels` command."""

from pathlib import Path

import click

from sheetgen.cli.common import game_named
from sheetgen.cli.printing import setting


@click.command()
@click.argument("name", metavar="GAME")
@setting("language", "Show each label's translation beside it. [default: the campaign's]", "CODE")
def labels(name: str, language: str | None) -> None:
    """Print a [labels] table to fill in, to rename or translate what is printed.

    \b
    Example:
      sheetgen labels hundred-lite >> sheetgen.toml
    """
    from sheetgen.disk.campaign import home_of
    from sheetgen.language import speaking
    from sheetgen.load.game.translations import table_language
    from sheetgen.load.settings import read_settings
    from sheetgen.queries.labels import table_text

    settings = read_settings(home_of(Path.cwd())).of("cards")
    with table_language(language or settings.language):
        game = game_named(name)
    with speaking(language or settings.language or game.language):
        text = table_text(game, dict(settings.labels))
    click.echo(f"\n{text}".encode(), nl=False)  # TOML is UTF-8, whatever the terminal is
