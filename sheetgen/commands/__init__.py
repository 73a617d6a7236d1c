"""The command line. Each command imports what it needs when it runs, to start quickly."""

from typing import Any

import click

from sheetgen import __version__
from sheetgen.commands import asking, authoring, printing
from sheetgen.commands.common import finish
from sheetgen.problems import Failure, Place, Problem


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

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


for _command in (
    printing.build, asking.check, asking.show, asking.odds,
    printing.sheet, printing.cards, printing.screen, printing.booklet,
    authoring.new, authoring.advance, authoring.fork, asking.schema, asking.games,
):  # fmt: skip
    cli.add_command(_command)
