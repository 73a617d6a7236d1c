"""Under --watch, a newer save stops a long job, between two of its pages or chapters."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_tests: list[Callable[[], bool]] = []


class Overtaken(BaseException):
    """Not an Exception, which would be taken for a fault of the document's."""


def give_way(*_: object) -> bool:
    """False, so that as a logger's filter it lets nothing through."""
    if _tests and _tests[-1]():
        raise Overtaken
    return False


@contextmanager
def giving_way(is_overtaken: Callable[[], bool]) -> Iterator[None]:
    pages = logging.getLogger("weasyprint.progress")  # which hears of each one before it is set
    pages.setLevel(logging.INFO)
    pages.addFilter(give_way)
    _tests.append(is_overtaken)
    try:
        give_way()
        yield
    finally:
        _tests.pop()
