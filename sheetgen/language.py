"""The language of the page that is being made. Outside `speaking`, as in the terminal, English.

Labels take their values by name, as in `_("Played by {name}", name=player)`. A label is plain
text, since a user's `[labels]` may replace it.
"""

import datetime
import gettext
import html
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


class Noted(str):
    """A label that is kept in English, as a game is read, and translated wherever it is printed."""

    def __str__(self) -> str:
        return _(self[:])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __html__(self) -> str:
        return html.escape(str(self))

    def lower(self) -> str:
        return str(self).lower() if current().startswith("en") else str(self)


noted = Noted


def relabelled(text: str) -> str:
    """For a game's own words, which no catalogue has."""
    return _SPEECH.get().labels.get(text, text)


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


def date_text(text: str) -> str:
    """As the reader writes dates, if it is one."""
    if current().startswith("en") or not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return text
    from babel import UnknownLocaleError, dates

    try:
        return dates.format_date(datetime.date.fromisoformat(text), locale=current()[:2].lower())
    except (UnknownLocaleError, ValueError):
        return text
