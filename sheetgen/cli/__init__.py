"""The command line. Each command imports what it needs when it runs, to start quickly."""

import keyword
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from sheetgen import __version__
from sheetgen.cli.common import finish
from sheetgen.problems import Failure, Place, Problem


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = Path(__file__).with_name("commands").glob("[a-z]*.py")
        return sorted(file.stem.rstrip("_") for file in files)  # `import` is a keyword

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:  # all, for click to suggest one
            own = name + "_" * keyword.iskeyword(name)
            self.add_command(getattr(import_module(f"{__name__}.commands.{own}"), own), name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Failure as failure:
            finish(failure.problems)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            finish([Problem(Place(str(error.filename or "sheetgen")), f"{error.strerror}.")])
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Every file is whole: either as it was, or new.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetgen")
def cli() -> None:
    """Check role-playing characters, and print their sheets, NPC cards and rules.

    \b
    Examples:
      sheetgen new hundred-lite --name "Ada Quill"   start a character
      sheetgen check characters                      find every broken rule
      sheetgen build                                 print everything into build/
    """
