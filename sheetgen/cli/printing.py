"""What the commands that print have in common."""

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
from sheetgen.load.settings import FORMATS, KINDS, READERS, format_of
from sheetgen.problems import Failure, Report
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.build.jobs import Job
    from sheetgen.build.planner import Planner

F = TypeVar("F", bound=Callable[..., Any])
paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def setting(name: str, help: str, metavar: str | None = None) -> Callable[[F], F]:
    """The flag for one of the settings. Left out, it is None, and sheetgen.toml decides."""
    flag = name.replace("_", "-")
    if name not in READERS:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=help)

    def read(_: click.Context, __: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else READERS[name](text)
        except ValueError as error:
            raise click.BadParameter(
                f"It must be {error}{'' if '?' in str(error) else '.'}"
            ) from None

    return click.option(f"--{flag}", callback=read, metavar=metavar or name.upper(), help=help)


def output_option(help: str) -> Callable[[F], F]:
    def read(ctx: click.Context, _: click.Parameter, text: str | None) -> Path | None:
        ending = re.search(r"[^/\\.]\.(?![0-9]+$)([A-Za-z0-9]{2,5})$", text or "")
        if text and ending and ending[1].lower() not in FORMATS and not os.path.isdir(text):  # noqa: PTH112
            endings = " or ".join(f".{name}" for name in KINDS[ctx.command.name or ""].formats)
            raise click.BadParameter(
                f"sheetgen writes no .{ending[1]} files. End it with {endings}, or with / if it "
                "is to be a folder."
            )
        return None if text is None else Path(text)

    about = f"{help} [default: under build/]"
    return click.option("-o", "--output", callback=read, metavar="PATH", help=about)


def prints(papers: str = "a4 or letter. [default: a4]") -> Callable[[F], F]:
    """The flags that every document takes."""

    def with_flags(command: F) -> F:
        for flag in (
            setting("gm", "The game master's edition, with the secrets, as NAME-gm."),
            setting("draft", "Print in spite of broken rules or missing images, marked DRAFT."),
            setting("ink_saver", "Black line work only, no fills."),
            setting("language", "Of the labels, such as de. [default: the game's]", "CODE"),
            setting("theme", "plain, almanac, dossier, arcade or your own. [default: the game's]"),
            setting("paper", papers),
        ):
            command = flag(command)
        return command

    return with_flags


def given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def planning(kind: str, path: Path, output: Path | None, flags: dict[str, Any]) -> "Planner":
    """For the campaign that `path` is in, with its settings and the flags laid over them."""
    from sheetgen.build.planner import Planner

    formats, ending = KINDS[kind].formats, format_of(output) if output else ""
    asked = flags.get("format") or ending or formats[0]
    if asked not in formats:
        raise click.UsageError(f"`{kind}` writes {' or '.join(formats)}, and not {asked}.")
    if ending and ending != asked:
        raise click.UsageError(f"-o ends in .{ending}, but --format is {asked}. Drop one of them.")
    return Planner(home_of(path), kind, given(flags), output)


def run(jobs: list["Job"], report: Report) -> NoReturn:
    finish([*report, *printed(jobs)])


def printed(jobs: list["Job"]) -> Report:
    """Do the jobs, and name what each one wrote."""
    from sheetgen.build.jobs import do_all
    from sheetgen.build.ownership import output_folder

    report = Report()
    with ExitStack() as stack:
        opened = cache(lambda folder, home: stack.enter_context(output_folder(folder, home)))
        for job, (files, problems, _) in do_all(jobs):
            report += problems
            if not files:
                continue
            folder, is_site = opened(job.folder, job.home), job.output.suffix == ".html"
            try:
                report += folder.put(job.output, files, named=job.named)
            except Failure as failure:
                report += failure.problems
                if is_site:
                    break  # what follows is the site's PDFs
                continue
            report += (problem for old in job.outdates for problem in folder.remove(old))
            for path in [job.output] if is_site else files:
                echo(shown(absolute(path)))
    return report
