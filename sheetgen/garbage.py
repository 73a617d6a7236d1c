"""Tunes Python's garbage collector for a short run that makes many objects and little garbage."""

import gc


def collect_garbage_seldom() -> None:
    """Raise the collector's thresholds. At Python's own, it takes a fifth of a short run."""
    gc.set_threshold(200_000, 20, 100)
