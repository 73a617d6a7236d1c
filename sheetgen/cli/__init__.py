"""The command line. Each command imports what it needs when it runs, to start quickly."""

import inspect
import keyword
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from sheetgen import __version__
from sheetgen.cli.common import finish
from sheetgen.problems import ARGUMENTS, Failure, Place, Problem, visible

_INTERRUPTED = 130  # the exit status that shells give to Ctrl+C


class _Commands(click.Group):
    """The commands in commands/, each loaded when it is asked for. No fault gives a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = Path(__file__).with_name("commands").glob("[a-z]*.py")
        return sorted(file.stem.rstrip("_") for file in files)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Load a command; or if there is no such one, all of them, for click to suggest one."""
        names = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:
            self.add_command(_load_command(name), name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and show whatever stops it as a message."""
        try:
            return super().invoke(ctx)
        except Failure as failure:
            for problem in failure.problems:
                if problem.place == ARGUMENTS:
                    raise click.UsageError(visible(problem.message)) from None
            finish(failure.problems)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            finish([Problem(Place(str(error.filename or "sheetgen")), f"{error.strerror}.")])
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Every file is whole: either as it was, or new.", err=True)
            ctx.exit(_INTERRUPTED)


def _load_command(name: str) -> click.Command:
    """Import a command from the file of its name. `import` is a keyword, so it is in import_.py."""
    identifier = f"{name}_" if keyword.iskeyword(name) else name
    command: click.Command = getattr(import_module(f"{__name__}.commands.{identifier}"), identifier)
    # click would cut a long summary short. One that is given is wrapped instead.
    command.short_help = " ".join(inspect.cleandoc(command.help or "").split("\n\n")[0].split())
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sheetgen")
def cli() -> None:
    """Make and check role-playing characters, and print their sheets, cards and rules.

    \b
    Examples:
      sheetgen edit               make a character in your browser
      sheetgen check characters   find every broken rule
      sheetgen build              print everything into build/
    """
