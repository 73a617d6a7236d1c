"""A book's index: its terms, filed as a dictionary of its language would."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from sheetgen.documents.book.model import Book, Chapter, Mention, Term
from sheetgen.markdown.elements import HEADINGS, select, text_of
from sheetgen.names import match_key

# In each word here, a language files the later letters by themselves, after the first.
_ALPHABETS = {
    "cs": "cč rř sš zž", "da": "zæøå", "es": "nñ", "fi": "zåäö", "hu": "oö uü", "nb": "zæøå",
    "no": "zæøå", "pl": "aą cć eę lł nń oó sś zźż", "ro": "aăâ iî sș tț", "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü", "uk": "гґ ії",
}  # fmt: skip
_AFTER_EVERY_LETTER = 0x4E00  # the Unicode Collation Algorithm puts these after every alphabet
_NUMBER_WIDTH = 9  # numbers are padded to it, so that 2 comes before 10
_STAT_BLOCK_NAMES = './/div[@class="stat-block"]/p[@class="label"]'
_MOST_MENTIONS = 4  # a heading that comes more often, such as Example, is no term
# What only counts a heading: "2.1 " or "3) "; or "Step 2: ", "Part IV. " or "Appendix A – ".
_COUNT = r"[0-9]+(?:\.[0-9]+)*|[IVX]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
_NUMBERING = re.compile(rf"(?:[0-9]+(?:[.:)][0-9]*)+|[^\W\d]+ (?:{_COUNT}) ?[:.)–—-]) +(?=\S)")
_ENGLISH_ARTICLE = re.compile(r"^(The|An?) (.+)")

_SortKey = Callable[[str], Sequence[Any]]


def letters_of(book: Book, unique: Callable[[str], str]) -> list[tuple[str, list[Term]]]:
    """Return each letter of the index with its terms. Whatever is indexed and has no id is given
    one, which `unique` makes unlike any other."""
    terms = _gathered(pair for chapter in book.chapters for pair in _definitions(chapter, unique))
    if match_key(book.about.get("index", "")) in ("headings", "true", "yes"):
        headings = (pair for chapter in book.chapters for pair in _headings(book, chapter, unique))
        for key, term in _gathered(headings).items():
            if len(term.mentions) <= _MOST_MENTIONS:
                terms.setdefault(key, Term(term.name, [])).mentions.extend(term.mentions)
    return filed(list(terms.values()), book.language)


def _definitions(chapter: Chapter, unique: Callable[[str], str]) -> Iterator[tuple[str, Mention]]:
    """Yield the name and the place of each <dfn>."""
    heading = ""
    for element in chapter.tree.iter("dfn", *HEADINGS):
        if element.tag == "dfn":
            name = " ".join(element.attrib.pop("title", "").split()) or text_of(element)
            element.set("id", element.get("id") or unique(f"term-{match_key(name)}"))
            yield name, Mention(element.get("id", ""), heading)
        else:
            heading = text_of(element)


def _headings(
    book: Book, chapter: Chapter, unique: Callable[[str], str]
) -> Iterator[tuple[str, Mention]]:
    """Yield the name and the place of each heading and each stat block."""
    for heading in chapter.tree.iter(*HEADINGS):
        if chapter.kind != "part" and text_of(heading) != book.title:
            name = _as_a_term(text_of(heading), book.language)
            yield name, Mention(heading.get("id", ""), chapter.title)
    for label in select(chapter.tree, _STAT_BLOCK_NAMES):
        label.set("id", label.get("id") or unique(match_key(text_of(label))))
        yield text_of(label), Mention(label.get("id", ""), chapter.title)


def _as_a_term(heading: str, language: str) -> str:
    """Return a heading as a reader would look it up: "Step 2: The Roll" is "Roll, The"."""
    numbering = _NUMBERING.match(heading)
    name = heading[numbering.end() if numbering else 0 :].removesuffix(":").removesuffix(".")
    return _ENGLISH_ARTICLE.sub(r"\2, \1", name) if language.startswith("en") else name


def _gathered(mentions: Iterator[tuple[str, Mention]]) -> dict[str, Term]:
    """Return a term for each name, however it is spelled, with all its mentions."""
    terms: dict[str, Term] = {}
    for name, mention in mentions:
        if name:
            term = terms.setdefault(match_key(name), Term(name[0].upper() + name[1:], []))
            term.mentions.append(mention)
    return terms


def filed(terms: list[Term], language: str) -> list[tuple[str, list[Term]]]:
    """Sort terms, and return them under the letters that they start with."""
    stand_ins = _stand_ins(language)
    words = {term.name: _words_to_sort_by(term.name) for term in terms}
    # The collator takes a while to load, and plain letters sort the same without it.
    is_plain = all(text.isascii() for text in words.values())
    key: _SortKey = str if is_plain else _collator().sort_key
    table = str.maketrans(stand_ins)
    in_order = sorted(terms, key=lambda term: tuple(key(words[term.name].translate(table))))
    latin = {key(letter.lower())[0]: letter for letter in ascii_uppercase}

    def letter_of(term: Term) -> str:
        """Return a term's letter, with no accent unless the language files that by itself."""
        first = words[term.name][0]
        if first.isdecimal():
            return "0–9"
        plain = unicodedata.normalize("NFD", first)[0]
        if first in stand_ins or key(plain)[0] != key(first)[0]:
            return first.upper()
        return latin.get(key(first)[0], plain.upper())

    return [(letter, list(some)) for letter, some in groupby(in_order, letter_of)]


def _stand_ins(language: str) -> dict[str, str]:
    """Return, for each letter that a language files by itself, a text that sorts in its place."""
    stand_ins = {}
    for letters in _ALPHABETS.get(language[:2].lower(), "").split():
        for number, letter in enumerate(letters[1:]):
            stand_ins[letter] = letters[0] + chr(_AFTER_EVERY_LETTER + number)
    return stand_ins


def _words_to_sort_by(name: str) -> str:
    """Return a name in lower case, with no punctuation, and with its numbers padded."""
    text = re.sub(r"['’]", "", unicodedata.normalize("NFC", name).lower())
    text = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(_NUMBER_WIDTH), text)
    return " ".join(re.findall(r"[^\W_]+", text)) or "0"


@cache
def _collator() -> Any:
    """Load the Unicode Collation Algorithm."""
    from pyuca import Collator

    return Collator()
