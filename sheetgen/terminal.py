"""Writes to the terminal, where users' text must stay text."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from sheetgen.guest import is_guest
from sheetgen.names import counted
from sheetgen.problems import Problem, Report, visible

_BAR_WIDTH = 24
_WIPE_THE_LINE = "\r\033[K"
_work_under_way: list[str] = []  # the label of each `progress`, outermost first


def echo(text: str, *, err: bool = False) -> None:
    """Print a line, with its control characters spelt out. A progress bar makes way for it."""
    if _work_under_way and sys.stderr.isatty():
        click.echo(_WIPE_THE_LINE, nl=False, err=True)
    click.echo(visible(text), err=err)


def tell(problems: Iterable[Problem], *, err: bool = True) -> None:
    """Print each problem once, and then how many secrets were left out."""
    withheld = 0
    for problem in Report(problems).in_order():
        if problem.severity == "withheld":
            withheld += 1
            continue
        colour = "red" if problem.severity == "error" else "yellow"
        label = click.style(problem.severity, fg=colour, bold=True)
        click.echo(f"{_one_line(problem.place)}: {label}: {_one_line(problem.message)}", err=err)
    if withheld:
        passages = counted(withheld, "passage")
        echo(f"Left out {passages} for the game master. --gm prints that edition.", err=True)


def _one_line(text: object) -> str:
    return visible(str(text)).replace("\n", "\\n")


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[], None]]:
    """Show a progress bar, and give the function that moves it on a step. It is wiped at the end.

    Work within other work shows none, and nor does work with no label.
    """
    is_shown = (
        doing and total > 1 and not _work_under_way and not is_guest() and sys.stderr.isatty()
    )
    done = 0

    def draw() -> None:
        if is_shown:
            bar = ("━" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "·")
            click.echo(f"\r{doing} {bar} {done}/{total}", nl=False, err=True)

    def step() -> None:
        nonlocal done
        done += 1
        draw()

    _work_under_way.append(doing)
    try:
        draw()
        yield step
    finally:
        _work_under_way.remove(doing)
        if is_shown:
            click.echo(_WIPE_THE_LINE, nl=False, err=True)
