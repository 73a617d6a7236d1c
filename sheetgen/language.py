"""The language of the page that is being made. Outside `speaking`, as in the terminal, English.

Labels take their values by name, as in `_("Played by {name}", name=player)`. A label is plain
text, since a user's `[labels]` may replace it. tools/messages.py finds them for the catalogues.
"""

import datetime
import gettext
import html
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from sheetgen.names import match_key

if TYPE_CHECKING:
    from babel import Locale

T = TypeVar("T")
CATALOGUES = Path(__file__).with_name("locales")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_CAPITAL_NOUNS = ("de", "lb")


class _Speech(NamedTuple):
    code: str
    labels: dict[str, str]

    @property
    def base(self) -> str:
        return self.code.partition("-")[0].lower()


_ENGLISH = _Speech("en", {})
_SPEECH = ContextVar("speech", default=_ENGLISH)
_HEARD: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@cache
def _catalogue(base: str) -> gettext.NullTranslations:
    if not (path := CATALOGUES / f"{base}.po").is_file():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    with path.open("rb") as source:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def _locale(speech_code: str) -> "Locale | None":
    """None for English, which is written here without Babel, and for a language that it lacks."""
    if (base := _Speech(speech_code, {}).base) == "en":
        return None
    from babel import Locale, UnknownLocaleError

    for code in (speech_code, base):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(code, sep="-")
    return None


@contextmanager
def speaking(code: str, labels: Iterable[tuple[str, str]] | None = None) -> Iterator[None]:
    """Given no labels, it keeps those in force. It may also decorate a function."""
    token = _SPEECH.set(_Speech(code, _SPEECH.get().labels if labels is None else dict(labels)))
    try:
        yield
    finally:
        _SPEECH.reset(token)


def current() -> str:
    return _SPEECH.get().code


def _filled(english: str, translated: str, values: dict[str, object]) -> str:
    text = _SPEECH.get().labels.get(english, translated)
    return PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), text)


def _(label: str, /, **values: object) -> str:
    return _filled(label, _catalogue(_SPEECH.get().base).gettext(label), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The label may show the count as `{count}`."""
    translated = _catalogue(_SPEECH.get().base).ngettext(one, many, count)
    return _filled(one if count == 1 else many, translated, {"count": count, **values})


class Noted(str):
    """A label that is kept in English, as a game is read, and translated wherever it is printed."""

    def __str__(self) -> str:
        return _(self[:])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __html__(self) -> str:
        return html.escape(str(self))


noted = Noted


class Relabelled(str):
    """Words from `[labels]` that stand for a game's own."""

    original: str


def relabelled(text: str) -> str:
    """For a game's own words, which no catalogue has. A name's label may be keyed by its id."""
    if (heard := _HEARD.get()) is not None:
        heard.append(text)
    labels = _SPEECH.get().labels
    if not (key := labels and label_key(text, labels)):
        return text
    label = Relabelled(labels[key])
    label.original = text
    return label


def original(value: T) -> T | str:
    """As game.toml has it, for an id or a formula, which `[labels]` must not change."""
    return value.original if isinstance(value, Relabelled) else value


def label_key(text: str, keys: Iterable[str]) -> str:
    """The key of `[labels]` that stands for a game's text, or else ""."""
    if (line := " ".join(text.split())) in keys:
        return line
    like_ids = (key for key in keys if key.islower() and len(key) <= len(line) + 2)
    return next((key for key in like_ids if match_key(key) == match_key(line)), "")


@contextmanager
def overhearing() -> Iterator[list[str]]:
    """Gathers each text that `relabelled` is asked about."""
    token = _HEARD.set(heard := list[str]())
    try:
        yield heard
    finally:
        _HEARD.reset(token)


def lowered(name: str) -> str:
    """A name as it stands within a sentence. An abbreviation keeps its capitals."""
    text = str(name)
    return text if text.isupper() or _SPEECH.get().base in _CAPITAL_NOUNS else text.lower()


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def listed(items: Iterable[str], word: str = "and") -> str:
    """`a, b and c`; or with the word "or"."""
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    word_in_use = _("or") if word == "or" else _("and")
    if word in _SPEECH.get().labels or not (locale := _locale(current())):
        return f"{', '.join(most)} {word_in_use} {last}"
    from babel.lists import format_list

    return format_list([*most, last], "or" if word == "or" else "standard", locale)


def decimal_mark() -> str:
    locale = _locale(current())
    return str(locale.number_symbols["latn"]["decimal"]) if locale else "."


def date_text(text: str) -> str:
    """As the reader writes dates, if it is one."""
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) and (locale := _locale(current())):
        from babel.dates import format_date

        with suppress(ValueError):
            return format_date(datetime.date.fromisoformat(text), locale=locale)
    return text
