"""What the commands that print have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.disk.campaign import home_of
from sheetgen.disk.output import is_pdf
from sheetgen.disk.paths import absolute, shown
from sheetgen.load.settings import READERS, Settings, read_settings
from sheetgen.problems import Report
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.build.jobs import Job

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
    return click.option("-o", "--output", type=PATH, help=f"{help} [default: under build/]")


def prints(papers: str = "a4 or letter. [default: a4]") -> Callable[[F], F]:
    """The flags that every document takes."""

    def with_flags(command: F) -> F:
        for flag in (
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


def setting_out(path: Path, document: str, flags: dict[str, Any]) -> tuple[Path, Settings]:
    """The campaign folder, and its settings with the flags laid over them."""
    return (home := home_of(path)), read_settings(home, document, given(flags))


def pdf_in(output: Path, name: str) -> Path:
    return output if is_pdf(output) else output / name


def run(jobs: list["Job"], report: Report) -> NoReturn:
    from sheetgen.build.jobs import do_all

    for job, result in zip(jobs, list(do_all(jobs)), strict=True):
        report += result.problems
        mains = [path for path in result.written if path == job.output or path.name == "index.html"]
        for path in mains:
            echo(shown(absolute(path)))
    finish(report)
