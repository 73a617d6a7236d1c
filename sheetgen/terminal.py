"""Writes to the terminal, where users' text must stay text."""

from collections.abc import Iterable

import click

from sheetgen.problems import Problem, Report, visible


def echo(text: str, *, err: bool = False) -> None:
    click.echo(visible(text), err=err)


def tell(problems: Iterable[Problem], *, err: bool = True) -> None:
    for place, message, severity, _ in Report(problems).in_order():
        label = click.style(severity, fg="red" if severity == "error" else "yellow", bold=True)
        where, what = (visible(str(part)).replace("\n", "\\n") for part in (place, message))
        click.echo(f"{where}: {label}: {what}", err=err)
