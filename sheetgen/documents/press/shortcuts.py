"""Changes to HTML and CSS that leave a page as meant, but spare WeasyPrint work or a slip."""

import re
from collections.abc import Sequence

_BLOCK = r"</?(?:p|div|section|article|h[1-6]|table|thead|tbody|t[rdh]|[uo]l|li|br)\b[^<>]*>"
_INLINE = r"<(?:a|b|i|s|em|strong|dfn|span|code|mark|sup|img)\b"
_ENDLESS = re.compile(r"(?:&#?\w+;|[^\s&]){400}")
_VARIABLE = re.compile(r"(--[\w-]+)\s*:\s*([^;{}]*)")


def trimmed(html: str) -> str:
    """Space around blocks shows nowhere, and takes a tenth of the time.

    Also, WeasyPrint breaks a line after its first word if the text would fit but for a last space.
    So a space before a tag is made to stand alone. And it takes ever longer to break a word as the
    word grows, so an endless one is cut up.
    """
    html = re.sub(
        r"(?<=>)[^<>]{1000,}(?=<(?!/style))",
        lambda text: _ENDLESS.sub(r"\g<0><wbr>", text[0]),
        html,
    )
    html = re.sub(rf"(?<![ \n])[ \n]+(?={_BLOCK})|({_BLOCK})[ \n]*", r"\1", html)
    return re.sub(rf"( [^\s<>]+)([ \n]+)(?={_INLINE})", r"\1<x-space>\2</x-space>", html)


def with_values(styles: Sequence[str]) -> list[str]:
    """WeasyPrint parses a var() again for every element, so fill in those set only on :root.

    A game's colours are left, so that all games share one parsed style.
    """
    whole = re.sub(r"(?s)/\*.*?\*/", "", "\n".join(styles))
    root = re.compile(r"(?m)^:root\s*\{[^{}]*\}")
    values = dict(_VARIABLE.findall(";".join(root.findall(whole))))
    elsewhere = dict(_VARIABLE.findall(root.sub("", whole)))

    def filled(found: re.Match[str]) -> str:
        value = " ".join(values.get(found[1], "").split())
        plain = value and not re.search(r"[!(]", value) and found[1] not in elsewhere
        return value if plain and not found[1].startswith(("--accent", "--pool")) else found[0]

    return [re.sub(r"var\((--[\w-]+)\)", filled, style) for style in styles]
