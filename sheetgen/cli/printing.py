"""What the commands that print have in common."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from sheetgen.cli.common import PATH, finish
from sheetgen.disk.campaign import home_of
from sheetgen.disk.output import is_pdf
from sheetgen.disk.paths import absolute, shown
from sheetgen.load.settings import HALVES, Settings, read_settings
from sheetgen.problems import Report
from sheetgen.terminal import echo

if TYPE_CHECKING:
    from sheetgen.build.jobs import Job

F = TypeVar("F", bound=Callable[..., Any])


paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)


def switch(name: str, help: str) -> Callable[[F], F]:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def choice(name: str, options: Sequence[str], help: str) -> Callable[[F], F]:
    return click.option(f"--{name}", type=click.Choice(options, case_sensitive=False), help=help)


def output_option(help: str) -> Callable[[F], F]:
    return click.option("-o", "--output", type=PATH, help=f"{help} [default: under build/]")


def prints(*papers: str) -> Callable[[F], F]:
    papers = papers or tuple(HALVES)
    paper = choice("paper", papers, f"[default: {papers[0]}]")
    ink = switch("ink-saver", "Black line work only, no fills.")
    draft = switch("draft", "Print in spite of broken rules or missing images, marked DRAFT.")
    return lambda command: paper(ink(draft(command)))


def given(flags: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}


def setting_out(path: Path, flags: dict[str, Any]) -> tuple[Path, Settings]:
    """The campaign folder, and its settings with the flags laid over them."""
    return (home := home_of(path)), read_settings(home)._replace(**given(flags))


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
