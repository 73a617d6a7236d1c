"""Keeps computed styles from one document to the next, with all that savings.py has kept on them.
One sheet is much like another, so a party's later sheets skip most of that work."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from typing import Any

from sheetgen.render.pango import loading_pango

_MOST_DOCUMENTS = 50  # and then all is forgotten, since each leaves its lines of text behind


class _Kept(dict[Hashable, Any]):
    uses = 0


@lru_cache(maxsize=1)
def _kept(_page: Hashable) -> _Kept:
    return _Kept()


def _known_by(name: str, value: Any) -> Hashable:
    """A stylesheet's values are the same objects each time. A style attribute's are only equal."""
    if name.startswith("__") and type(value) is tuple:  # a variable, such as a game's colour
        return "".join(token.serialize() for token in value)
    try:
        return hash(value), value, type(value).__name__
    except TypeError:
        return id(value)  # which stays its own, since the style that is kept holds it


@contextmanager
def reusing_styles(page: Hashable) -> Iterator[None]:
    """For documents whose pages are all of this size: a length may be a part of it."""
    with loading_pango():
        from weasyprint.css import StyleFor

        import_module("sheetgen.render.weasy.patches.savings")  # whose change this one goes over
    kept, compute = _kept(page), StyleFor.set_computed_styles
    if kept.uses >= _MOST_DOCUMENTS:
        kept.clear()
    kept.uses = kept.uses + 1 if kept else 1

    def or_reuse(self: Any, element: Any, parent: Any, **more: Any) -> None:
        compute(self, element, parent, **more)
        if hasattr(element, "tag") and not more.get("pseudo_type"):  # a page's style gets changed
            styles, name = self.get_computed_styles(), (element, more.get("pseudo_type"))
            new = styles[name]
            values = tuple((n, _known_by(n, value), at) for n, (value, at) in new.cascaded.items())
            key = id(new.parent_style), id(new.font_config), new.pseudo_type, values
            styles[name] = kept.setdefault(key, new)

    StyleFor.set_computed_styles = or_reuse
    try:
        yield
    finally:
        StyleFor.set_computed_styles = compute
