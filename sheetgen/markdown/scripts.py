"""What a text needs when it is written in another script than the Latin."""

import re
import unicodedata
from collections import Counter

from sheetgen.markdown.elements import Element

# Chinese characters, kana, and their punctuation.
_UNSPACED = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff9f"
_EAST_ASIAN = f"[{_UNSPACED}\uac00-\ud7a3]"  # a pattern for those, and for Hangul
_FIRST_EAST_ASIAN = "\u2e80"

_RIGHT_TO_LEFT = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_DIE = r"[0-9]*[dD](?:[0-9]+|%)"
_DICE = re.compile(rf"(?<![A-Za-z0-9]){_DIE}(?: ?[-+−×*/] ?(?:{_DIE}|[0-9]+))*")

# The likeliest language for each script, by the first word of its letters' names in Unicode.
_LANGUAGES = {
    "ARABIC": "ar", "ARMENIAN": "hy", "CJK": "zh", "CYRILLIC": "ru", "DEVANAGARI": "hi",
    "GEORGIAN": "ka", "GREEK": "el", "HANGUL": "ko", "HEBREW": "he", "HIRAGANA": "ja",
    "KATAKANA": "ja", "THAI": "th",
}  # fmt: skip


def is_right_to_left(language: str) -> bool:
    """Say whether a language, given by a code such as ar-EG, is written from right to left."""
    return language.partition("-")[0].lower() in _RIGHT_TO_LEFT


def is_east_asian(letter: str) -> bool:
    """Say whether a letter is of Chinese, Japanese or Korean."""
    return letter >= _FIRST_EAST_ASIAN and bool(re.match(_EAST_ASIAN, letter))


def has_east_asian(text: str) -> bool:
    """Say whether a text has any letter of Chinese, Japanese or Korean."""
    beyond_latin = re.findall("[^\0-\xff]", text)  # few, and so quick to go through
    return any(map(is_east_asian, beyond_latin))


def is_unspaced(letter: str) -> bool:
    """Say whether a letter is of Chinese or Japanese, which put no spaces between words."""
    return bool(re.match(f"[{_UNSPACED}]", letter))


def keep_dice_whole(tree: Element) -> None:
    """Put unseen marks around each roll such as 3d6 + 2, so that it runs from left to right.

    Among Arabic or Hebrew it would else be shown as d63. Unlike an element, the marks also hold
    where only a heading's words are taken, as in the contents.
    """

    def whole(dice: re.Match[str]) -> str:
        return _LEFT_TO_RIGHT_MARK + dice[0].replace(" ", "\u00a0") + _RIGHT_TO_LEFT_MARK

    for element in tree.iter():
        if element.text and element.tag != "code":
            element.text = _DICE.sub(whole, element.text)
        if element.tail:
            element.tail = _DICE.sub(whole, element.tail)


def likely_language(text: str) -> str:
    """Return the code of a language that a text may be in, or "" if it is mostly Latin."""
    languages = Counter[str]()
    for letter, count in Counter(text).items():
        if letter.isalpha():
            script = unicodedata.name(letter, "").partition(" ")[0]
            languages[_LANGUAGES.get(script, "")] += count
    if languages["ja"]:  # which also uses Chinese characters
        languages["ja"] += languages.pop("zh", 0)
    return max(languages, key=languages.__getitem__, default="")
