"""A book's index: its terms, filed as a dictionary of its language would."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from sheetgen.documents.book.model import Book, Mention, Term
from sheetgen.markdown.elements import HEADINGS, select, text_of
from sheetgen.names import match_key

# Letters that a language files by themselves, after the first of each word here.
_ALPHABETS = {
    "cs": "cč rř sš zž", "da": "zæøå", "es": "nñ", "fi": "zåäö", "hu": "oö uü", "nb": "zæøå",
    "no": "zæøå", "pl": "aą cć eę lł nń oó sś zźż", "ro": "aăâ iî sș tț", "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü", "uk": "гґ ії",
}  # fmt: skip
_LAST = "\u4e00"  # the Unicode Collation Algorithm puts it after every alphabet
_CREATURES = './/div[@class="stat-block"]/p[@class="label"]'
_COMMON = 4  # a heading that comes more often, such as Example, is no term


def letters_of(book: Book, unique: Callable[[str], str]) -> list[tuple[str, list[Term]]]:
    marked, headed = dict[str, Term](), dict[str, Term]()
    from_headings = match_key(book.about.get("index", "")) in ("headings", "true", "yes")
    for chapter in book.chapters:
        heading = ""
        for element in chapter.tree.iter("dfn", *HEADINGS):
            if element.tag == "dfn":
                name = " ".join(element.attrib.pop("title", "").split()) or text_of(element)
                element.set("id", element.get("id") or unique(f"term-{match_key(name)}"))
                _add(marked, name, Mention(element.get("id", ""), heading))
                continue
            heading = text_of(element)
            if from_headings and chapter.kind != "part" and heading != book.title:
                name = re.sub(r"^[0-9]+([.:)][0-9]*)+ +|[.:]$", "", heading)
                if book.language.startswith("en"):
                    name = re.sub(r"^(The|An?) (.+)", r"\2, \1", name)
                _add(headed, name, Mention(element.get("id", ""), chapter.title))
        for label in select(chapter.tree, _CREATURES) if from_headings else ():
            label.set("id", label.get("id") or unique(match_key(text_of(label))))
            _add(headed, text_of(label), Mention(label.get("id", ""), chapter.title))
    for key, term in headed.items():
        if len(term.mentions) <= _COMMON:
            marked.setdefault(key, Term(term.name, [])).mentions.extend(term.mentions)
    return filed(list(marked.values()), book.language)


def _add(terms: dict[str, Term], name: str, mention: Mention) -> None:
    if name:
        terms.setdefault(match_key(name), Term(name[0].upper() + name[1:], [])).mentions.append(
            mention
        )


def filed(terms: list[Term], language: str) -> list[tuple[str, list[Term]]]:
    runs = _ALPHABETS.get(language[:2].lower(), "").split()
    own = {c: run[0] + chr(ord(_LAST) + n) for run in runs for n, c in enumerate(run[1:])}

    def words(term: Term) -> str:
        text = re.sub(r"['’]", "", unicodedata.normalize("NFC", term.name).lower())
        text = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), text)
        return " ".join(re.findall(r"[^\W_]+", text)) or "0"

    texts = [(words(term), term) for term in terms]
    # The collator takes a while to load, and plain letters sort the same without it.
    key: Callable[[str], Sequence[Any]] = str
    if not all(text.isascii() for text, _ in texts):
        key = _collator().sort_key
    latin = {key(letter.lower())[0]: letter for letter in ascii_uppercase}

    def letter(text: str) -> str:
        if text[0].isdecimal():
            return "0–9"
        bare = unicodedata.normalize("NFD", text[0])[0]
        is_accented = text[0] not in own and key(bare)[0] == key(text[0])[0]
        return latin.get(key(text[0])[0], bare.upper()) if is_accented else text[0].upper()

    texts.sort(key=lambda pair: tuple(key(pair[0].translate(str.maketrans(own)))))
    groups = groupby(texts, lambda pair: letter(pair[0]))
    return [(first, [term for _, term in pairs]) for first, pairs in groups]


@cache
def _collator() -> Any:
    from pyuca import Collator

    return Collator()
