"""Two changes to how Python runs while a book is set. Each saves about a tenth of the time."""

import gc
from collections.abc import Callable
from typing import Any, TypeVar

from sheetgen.guest import is_guest

_MOST_OBJECTS = 750_000  # made between collections of garbage: about 200 MB
_OBJECTS_TO_A_LETTER = 3  # of a chapter's HTML
_ROOMY_FRAME = 33_000  # slots: just over 256 kB, so its piece of 512 kB has as much again to spare

_Function = TypeVar("_Function", bound=Callable[..., Any])


def make_room_for(letters: int) -> None:
    """Free the boxes of earlier chapters, if with those of so many more letters there are too many.

    Python is kept from looking for garbage while a chapter is set, since there is none until it is
    done. The collector of a program that has called sheetgen is left alone.
    """
    if is_guest():
        return
    gc.set_threshold(2 * _MOST_OBJECTS)
    new_objects, *_older = gc.get_count()
    if new_objects + _OBJECTS_TO_A_LETTER * letters > _MOST_OBJECTS:
        gc.collect()


def with_room_to_recurse(function: _Function) -> _Function:
    """Give a function so large a frame that all the calls under it fit in one piece of the stack.

    Otherwise CPython takes its stack from the system 16 kB at a time, and gives each piece straight
    back, over and over in WeasyPrint's deep recursion.
    """
    function.__code__ = function.__code__.replace(co_stacksize=_ROOMY_FRAME)
    return function
