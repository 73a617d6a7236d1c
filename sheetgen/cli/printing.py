"""What the commands that print have in common: their flags, their planner, and doing their jobs."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.disk.campaign import home_of
from sheetgen.disk.paths import absolute, shown
from sheetgen.language import listed
from sheetgen.load.settings import FORMATS, KINDS, READERS, format_of, read_setting
from sheetgen.problems import Failure, Report
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.build.jobs import Job
    from sheetgen.build.planner import Planner

Command = TypeVar("Command", bound=Callable[..., Any])

# What looks like a file's ending: not that of a hidden folder, nor a version such as draft.12.
_ENDING = re.compile(r"[^/\\.]\.(?![0-9]+$)([A-Za-z0-9]{2,5})$")

paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def setting(name: str, help: str, metavar: str | None = None) -> Callable[[Command], Command]:
    """Declare the flag for one of the settings. Left out, it is None, and sheetgen.toml decides."""
    flag = name.replace("_", "-")
    if name not in READERS:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=help)

    def read(ctx: click.Context, _: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else read_setting(ctx.command.name or "", name, text)
        except ValueError as error:
            raise click.BadParameter(f"It {error}") from None

    return click.option(f"--{flag}", callback=read, metavar=metavar or name.upper(), help=help)


def output_option(help: str) -> Callable[[Command], Command]:
    """Declare -o, which refuses a name that looks like a file of a format that isn't written."""

    def read(ctx: click.Context, _: click.Parameter, text: str | None) -> Path | None:
        if text is None:
            return None
        ending = _ENDING.search(text)
        if ending and ending[1].lower() not in FORMATS and not os.path.isdir(text):  # noqa: PTH112
            endings = listed((f".{name}" for name in KINDS[ctx.command.name or ""].formats), "or")
            raise click.BadParameter(
                f"sheetgen writes no .{ending[1]} files. End it with {endings}, or with / if it "
                "is to be a folder."
            )
        return Path(text)

    about = f"{help} [default: under build/]"
    return click.option("-o", "--output", callback=read, metavar="PATH", help=about)


def prints(papers: str = "a4 or letter. [default: a4]") -> Callable[[Command], Command]:
    """Declare the flags that every document takes. `papers` is the help for --paper."""
    flags = [
        setting("paper", papers),
        setting("theme", "plain, almanac, dossier, arcade or your own. [default: the game's]"),
        setting("language", "Of the labels, such as de. [default: the game's]", "CODE"),
        setting("ink_saver", "Black line work only, no fills."),
        setting("draft", "Print in spite of broken rules or missing images, marked DRAFT."),
        setting("gm", "The game master's edition, with the secrets, as NAME-gm."),
    ]

    def with_flags(command: Command) -> Command:
        for flag in reversed(flags):  # as decorators are applied
            command = flag(command)
        return command

    return with_flags


def given(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the flags that were on the command line."""
    return {name: value for name, value in flags.items() if value is not None}


def planning(kind: str, path: Path, output: Path | None, flags: dict[str, Any]) -> "Planner":
    """Make the planner for the campaign that `path` is in, with the flags over its settings.

    For the rest of the command, games are read in the language that those give.
    """
    from sheetgen.build.planner import Planner
    from sheetgen.load.game.translations import table_language

    formats, ending = KINDS[kind].formats, format_of(output) if output else ""
    if ending and ending not in formats:
        raise click.UsageError(f"`{kind}` writes {listed(formats, 'or')}, and not {ending}.")
    if ending and flags.get("format") not in (None, ending):
        message = f"-o ends in .{ending}, but --format is {flags['format']}. Drop one of them."
        raise click.UsageError(message)
    plan = Planner(home_of(path), kind, given(flags), output)
    click.get_current_context().with_resource(table_language(plan.settings.language))
    return plan


def run(jobs: list["Job"], report: Report) -> NoReturn:
    """Do the jobs, and exit with their problems and those in the report."""
    finish([*report, *printed(jobs)])


def printed(jobs: list["Job"]) -> Report:
    """Do the jobs, write and name what each one made, and return their problems."""
    from sheetgen.build.jobs import do_all
    from sheetgen.build.ownership import output_folder

    report = Report()
    with ExitStack() as stack:
        opened = cache(lambda folder, home: stack.enter_context(output_folder(folder, home)))
        for job, made in do_all(jobs):
            report += made.problems
            if not made.files:
                continue
            folder = opened(job.folder, job.home)
            try:
                report += folder.put(job.output, made.files, named=job.named)
            except Failure as failure:
                report += failure.problems
                if job.is_site:
                    break  # what follows is the site's PDFs
                continue
            for old in job.outdates:
                report += folder.remove(old)
            for path in [job.output] if job.is_site else made.files:
                echo(shown(absolute(path)))
    return report
