"""Changes to HTML that leave a page as meant, but spare WeasyPrint work or a slip."""

import re

_BLOCK = r"</?(?:p|div|section|article|h[1-6]|table|thead|tbody|t[rdh]|[uo]l|li|br)\b[^<>]*>"
_INLINE = r"<(?:a|b|i|s|em|strong|dfn|span|code|mark|sup|img|wbr)\b"
_TEXT = re.compile(r"(?<=>)[^<>]+(?=<(?!/(?:style|textarea|text|title)>))")
_LONG_WORD = re.compile(r"(?:&#?\w+;|[^\s&]){24,400}")
_OTHER_SCRIPT = re.compile("[\u0530-\u1dff\u2194-\u2211\u2266-\U0010ffff]")


def trimmed(html: str) -> str:
    html = _TEXT.sub(_text, html)
    # Space around blocks shows nowhere, and takes a tenth of the time.
    html = re.sub(rf"(?<![ \n])[ \n]+(?={_BLOCK})|({_BLOCK})[ \n]*", r"\1", html)
    # A line that would fit but for a last space is broken after its first word. So a space before a
    # tag is made to stand alone.
    return re.sub(rf"( [^\s<>]+)([ \n]+)(?={_INLINE})", r"\1<x-space>\2</x-space>", html)


def _text(found: re.Match[str]) -> str:
    # A word is broken only if it starts a line, and ever more slowly as it grows.
    text = _LONG_WORD.sub(r"<wbr>\g<0>", found[0])
    # A system font's true italic and its slanted upright are embedded as one, mixing their glyphs.
    return f"<x-upright>{text}</x-upright>" if _OTHER_SCRIPT.search(text) else text
