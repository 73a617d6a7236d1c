"""For speed: keeps computed styles from one document to the next, with the memos that are on them.

One sheet is much like another, so a party's later sheets skip most of the work of styling.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from sheetgen.render.pango import loading_pango
from sheetgen.render.weasy.patches.memo import memo_on
from sheetgen.render.weasy.patches.patching import Patch, applied

# After so many, all is forgotten, since each document leaves its lines of text in the memos.
_MOST_DOCUMENTS = 50


@dataclass
class _KeptStyles:
    """The styles of root elements. Each style holds those of its children in a memo."""

    roots: dict[Hashable, Any] = field(default_factory=dict)
    documents: int = 0

    def twin_of(self, style: Any) -> Any:
        """Return the kept style with this one's parent and declarations, or else keep this one."""
        parent = style.parent_style
        siblings = self.roots if parent is None else memo_on(parent, "children")
        declarations = tuple(
            (name, _key_of(name, value), weight) for name, (value, weight) in style.cascaded.items()
        )
        return siblings.setdefault((style.font_config, declarations), style)


@lru_cache(maxsize=1)
def _kept(_page_size: Hashable) -> _KeptStyles:
    """Return the same store for as long as the size is the same: a length may be a part of it."""
    return _KeptStyles()


def _key_of(name: str, value: Any) -> Hashable:
    """Return a key that two declarations share only if their values mean the same."""
    if name.startswith("__") and type(value) is tuple:  # a variable's tokens, such as a colour
        return "".join(token.serialize() for token in value)
    return _frozen(value)


def _frozen(value: Any) -> Hashable:
    """Return a value in a form that can be hashed. Its type is kept, since `1 == True`."""
    if isinstance(value, list | tuple):
        return type(value), tuple(map(_frozen, value))
    if isinstance(value, Hashable):
        return type(value), value
    return object()  # like nothing else, so its style is not reused


@contextmanager
def reusing_styles(page_size: Hashable) -> Iterator[None]:
    """Reuse styles among the documents laid out in such blocks, whose pages are of this size."""
    with loading_pango():
        from weasyprint.css import StyleFor

    kept, stock = _kept(page_size), StyleFor.set_computed_styles
    if kept.documents >= _MOST_DOCUMENTS:
        kept.roots, kept.documents = {}, 0
    kept.documents += 1

    def set_computed_styles(style_for: Any, element: Any, parent: Any, **options: Any) -> None:
        stock(style_for, element, parent, **options)
        # Pages and pseudo-elements are left out, since layout changes their styles.
        if hasattr(element, "tag") and not options.get("pseudo_type"):
            styles = style_for.get_computed_styles()
            styles[element, None] = kept.twin_of(styles[element, None])

    with applied([Patch(StyleFor, "set_computed_styles", set_computed_styles, "f71197d5")]):
        yield
