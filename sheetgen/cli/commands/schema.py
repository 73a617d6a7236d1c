"""The `schema` command."""

import click

from sheetgen.cli.common import echo_json, game_named


@click.command()
@click.argument("name", metavar="GAME")
def schema(name: str) -> None:
    """Print a JSON Schema of a game's character files, for editors.

    \b
    Example:
      sheetgen schema hundred-lite > hundred-lite.schema.json
    """
    from sheetgen.load.character.schema import schema

    echo_json(schema(game_named(name)))
