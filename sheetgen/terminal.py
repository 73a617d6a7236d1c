"""Writes to the terminal, where users' text must stay text."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from sheetgen.names import counted
from sheetgen.problems import Problem, Report, visible

_BAR = 24
_WIPE = "\r\033[K"
_under_way: list[str] = []


def echo(text: str, *, err: bool = False) -> None:
    if _under_way and sys.stderr.isatty():
        click.echo(_WIPE, nl=False, err=True)
    click.echo(visible(text), err=err)


def tell(problems: Iterable[Problem], *, err: bool = True) -> None:
    """Print each problem once, and then how many secrets were left out."""
    report = Report(problems).in_order()
    withheld = [problem for problem in report if problem.severity == "withheld"]
    for place, message, severity, _ in report:
        if severity == "withheld":
            continue
        label = click.style(severity, fg="red" if severity == "error" else "yellow", bold=True)
        where, what = (visible(str(part)).replace("\n", "\\n") for part in (place, message))
        click.echo(f"{where}: {label}: {what}", err=err)
    if withheld:
        passages = counted(len(withheld), "passage")
        echo(f"Left out {passages} for the game master. --gm prints that edition.", err=True)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar that is wiped at the end. Work within other work shows none."""
    done, wanted = -1, doing and total > 1 and not _under_way and sys.stderr.isatty()

    def step() -> None:
        nonlocal done
        done += 1
        if wanted:
            bar = ("━" * (_BAR * done // total)).ljust(_BAR, "·")
            click.echo(f"\r{doing} {bar} {done}/{total}", nl=False, err=True)

    _under_way.append(doing)
    try:
        step()
        yield step
    finally:
        _under_way.remove(doing)
        if wanted:
            click.echo(_WIPE, nl=False, err=True)
