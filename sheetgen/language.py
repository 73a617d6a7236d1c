"""The language of the page that is being made. Outside `speaking`, as in the terminal, English.

Labels take their values by name, as in `_("Played by {name}", name=player)`. A label is plain
text, since a user's `[labels]` may replace it.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

CATALOGUES = Path(__file__).with_name("locales")


class _Speech(NamedTuple):
    code: str
    catalogue: gettext.NullTranslations
    labels: dict[str, str]


_ENGLISH = _Speech("en", gettext.NullTranslations(), {})
_SPEECH = ContextVar("speech", default=_ENGLISH)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    path = CATALOGUES / f"{code.partition('-')[0].lower()}.po"
    if not path.is_file():
        return _ENGLISH.catalogue
    import io

    from babel.messages import mofile, pofile

    with path.open("rb") as source:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@contextmanager
def speaking(code: str, labels: Iterable[tuple[str, str]] = ()) -> Iterator[None]:
    token = _SPEECH.set(_Speech(code, _catalogue(code), dict(labels)))
    try:
        yield
    finally:
        _SPEECH.reset(token)


def current() -> str:
    return _SPEECH.get().code


def _filled(english: str, translated: str, values: dict[str, object]) -> str:
    text = _SPEECH.get().labels.get(english, translated)
    return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), text)


def _(label: str, /, **values: object) -> str:
    return _filled(label, _SPEECH.get().catalogue.gettext(label), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The label may show the count as `{count}`."""
    translated = _SPEECH.get().catalogue.ngettext(one, many, count)
    return _filled(one if count == 1 else many, translated, {"count": count, **values})


def listed(items: Iterable[str], word: str = "and") -> str:
    """`a, b and c`; or with the word "or"."""
    *most, last = list(items) or [""]
    if not most or current().startswith("en"):  # which has no comma before the last
        return f"{', '.join(most)} {word} {last}" if most else last
    from babel import Locale, UnknownLocaleError, lists

    try:
        locale = Locale.parse(current(), sep="-")
    except (UnknownLocaleError, ValueError):
        return ", ".join([*most, last])
    return lists.format_list([*most, last], "or" if word == "or" else "standard", locale)
