"""Under --watch, a newer save stops a long job, between two of its pages or chapters."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_tests_in_force: list[Callable[[], bool]] = []


class Overtaken(BaseException):
    """A file was saved again. An Exception would be taken for a fault of the document's."""


def give_way() -> None:
    """Raise Overtaken if this is within `giving_way`, and a file has been saved again."""
    if _tests_in_force and _tests_in_force[-1]():
        raise Overtaken


def _before_each_page(_record: logging.LogRecord) -> bool:
    """Give way as WeasyPrint logs its progress. As a filter, this lets no message through."""
    give_way()
    return False


@contextmanager
def giving_way(is_overtaken: Callable[[], bool]) -> Iterator[None]:
    """Stop the block with Overtaken soon after `is_overtaken` becomes true."""
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addFilter(_before_each_page)
    _tests_in_force.append(is_overtaken)
    try:
        give_way()
        yield
    finally:
        _tests_in_force.pop()
