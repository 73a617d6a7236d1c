"""Changes to HTML that leave a page as it was meant, but spare WeasyPrint work or a slip."""

import re

_BLOCK_TAG = r"</?(?:p|div|section|article|h[1-6]|table|thead|tbody|t[rdh]|[uo]l|li|br)\b[^<>]*>"
_INLINE_TAG = r"<(?:a|b|i|s|em|strong|dfn|span|code|mark|sup|img|wbr)\b"
_SPACE_AROUND_A_BLOCK = re.compile(rf"(?<![ \n])[ \n]+(?={_BLOCK_TAG})|({_BLOCK_TAG})[ \n]*")
_WORD_AND_SPACE_BEFORE_A_TAG = re.compile(rf"( [^\s<>]+)([ \n]+)(?={_INLINE_TAG})")
# Text between two tags, but for that of the elements that can hold no others.
_TEXT = re.compile(r"(?<=>)[^<>]+(?=<(?!/(?:style|textarea|text|title)>))")
_LONG_WORD = re.compile(r"(?:&#?\w+;|[^\s&]){24,400}")
# What the bundled fonts may lack: scripts other than Latin, Greek and Cyrillic, and most symbols.
_FROM_A_SYSTEM_FONT = re.compile("[\u0530-\u1dff\u2194-\u2211\u2266-\U0010ffff]")


def prepared(html: str) -> str:
    """Return a page's HTML as WeasyPrint should be given it."""
    html = _TEXT.sub(_prepared_text, html)
    # Space around blocks shows nowhere, and takes a tenth of the time.
    html = _SPACE_AROUND_A_BLOCK.sub(r"\1", html)
    # A line that would fit but for a last space is broken after its first word. So a space before a
    # tag is made to stand alone.
    return _WORD_AND_SPACE_BEFORE_A_TAG.sub(r"\1<x-space>\2</x-space>", html)


def _prepared_text(found: re.Match[str]) -> str:
    """Mark the long words in a run of text, and keep it upright if it needs a system font."""
    # A word is broken only if it starts a line, and ever more slowly as it grows.
    text = _LONG_WORD.sub(r"<wbr>\g<0>", found[0])
    # A system font's true italic and its slanted upright are embedded as one, mixing their glyphs.
    return f"<x-upright>{text}</x-upright>" if _FROM_A_SYSTEM_FONT.search(text) else text
