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
_WITH_CAPITAL_NOUNS = ("de", "lb")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class _Speech(NamedTuple):
    """A language, and the labels that the user has put in place of its own."""

    code: str
    labels: dict[str, str]

    @property
    def base(self) -> str:
        return _base_of(self.code)


def _base_of(code: str) -> str:
    """Return a language's code without its region: de, of de-CH."""
    return code.partition("-")[0].lower()


_ENGLISH = _Speech("en", {})
_SPEECH = ContextVar("speech", default=_ENGLISH)
_HEARD: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@cache
def _catalogue(base: str) -> gettext.NullTranslations:
    """Read a language's catalogue. For one that has none, every label stays English."""
    if not (path := CATALOGUES / f"{base}.po").is_file():
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with path.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def _locale(speech_code: str) -> "Locale | None":
    """Return Babel's data on a language. It is None if there is none, and for English."""
    base = _base_of(speech_code)
    if base == "en":
        return None
    from babel import Locale, UnknownLocaleError

    for code in (speech_code, base):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(code, sep="-")
    return None


@contextmanager
def speaking(code: str, labels: Iterable[tuple[str, str]] | None = None) -> Iterator[None]:
    """Set the language for a block, or for a function that this decorates.

    Given no labels, it keeps those in force.
    """
    token = _SPEECH.set(_Speech(code, _SPEECH.get().labels if labels is None else dict(labels)))
    try:
        yield
    finally:
        _SPEECH.reset(token)


def current() -> str:
    """Return the code of the language in force."""
    return _SPEECH.get().code


def _filled(english: str, translated: str, values: dict[str, object]) -> str:
    """Put values into a translation, or into the user's own label for it."""
    text = _SPEECH.get().labels.get(english, translated)
    return PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), text)


def _(label: str, /, **values: object) -> str:
    """Translate a label, and put in its values."""
    return _filled(label, _catalogue(_SPEECH.get().base).gettext(label), values)


def translated_into(code: str, label: str) -> str:
    """Look a label up in one language's catalogue, whatever the page's language and labels are."""
    return _catalogue(_base_of(code)).gettext(label)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a label that depends on a count, which it may show as `{count}`."""
    translated = _catalogue(_SPEECH.get().base).ngettext(one, many, count)
    return _filled(one if count == 1 else many, translated, {"count": count, **values})


class Noted(str):
    """A label that is kept in English, as a game is read, and translated wherever it is printed."""

    def __str__(self) -> str:
        return _(self[:])  # the slice is a plain str

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __html__(self) -> str:
        return html.escape(str(self))


noted = Noted


class Relabelled(str):
    """Words from `[labels]` that stand for a game's own."""

    original: str


def relabelled(text: str) -> str:
    """Return the label in force for some of a game's own words, or else the words themselves."""
    if (heard := _HEARD.get()) is not None:
        heard.append(text)
    labels = _SPEECH.get().labels
    key = label_key(text, labels) if labels else ""
    if not key:
        return text
    label = Relabelled(labels[key])
    label.original = text
    return label


def original(value: T) -> T | str:
    """Return a value as game.toml has it, for an id or a formula, which labels must not change."""
    return value.original if isinstance(value, Relabelled) else value


def label_key(text: str, keys: Iterable[str]) -> str:
    """Return the key that stands for a game's text: the text itself, or its id; or else ""."""
    if (line := " ".join(text.split())) in keys:
        return line
    # An id is in lower case, and little longer than its name. The test spares most of the work.
    like_ids = (key for key in keys if key.islower() and len(key) <= len(line) + 2)
    return next((key for key in like_ids if match_key(key) == match_key(line)), "")


@contextmanager
def overhearing() -> Iterator[list[str]]:
    """Give a list that gains each text that `relabelled` is asked about in the block."""
    heard: list[str] = []
    token = _HEARD.set(heard)
    try:
        yield heard
    finally:
        _HEARD.reset(token)


def lowered(name: str) -> str:
    """Return a name as it stands within a sentence. An abbreviation keeps its capitals."""
    text = str(name)
    return text if text.isupper() or _SPEECH.get().base in _WITH_CAPITAL_NOUNS else text.lower()


def capitalised(name: str) -> str:
    """Give a name a capital first letter, and leave the rest as it is."""
    return name[:1].upper() + name[1:]


def listed(items: Iterable[str], word: str = "and") -> str:
    """Join items as `a, b and c`, or with the word "or", in the language in force."""
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    word_in_use = _("or") if word == "or" else _("and")
    if word in _SPEECH.get().labels or not (locale := _locale(current())):
        return f"{', '.join(most)} {word_in_use} {last}"
    from babel.lists import format_list

    return format_list([*most, last], "or" if word == "or" else "standard", locale)


def decimal_mark() -> str:
    """Return the point or the comma that the language in force puts before decimals."""
    locale = _locale(current())
    return str(locale.number_symbols["latn"]["decimal"]) if locale else "."


def date_text(text: str) -> str:
    """Write a date such as 2026-03-04 as the reader does. Any other text stays as it is."""
    if _ISO_DATE.fullmatch(text) and (locale := _locale(current())):
        from babel.dates import format_date

        with suppress(ValueError):
            return format_date(datetime.date.fromisoformat(text), locale=locale)
    return text
