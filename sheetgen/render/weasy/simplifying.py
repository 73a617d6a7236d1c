"""Rewrites stylesheets so that WeasyPrint has less to do, and the pages are the same.

WeasyPrint loads every font that is declared, and parses a var() again for each element. So unused
fonts are dropped, and variables that never change are filled in. Each rule stays on its line, for
the sake of messages about it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from sheetgen.render import css

# These differ from game to game. Left as variables, they let all games share one parsed style.
_VARIABLES_OF_A_GAME = ("--accent", "--pool", "--tint")
_MENTION_OF_A_FONT = re.compile(r"font(?:-family)?\s*[:=][^;}<>]*")


class Simplified(NamedTuple):
    """One stylesheet, rewritten."""

    faces: tuple[str, ...]  # the @font-face rules that are needed
    rules: str  # all the others


class _Declared(NamedTuple):
    """A declaration, and the top-level rule that it is in."""

    rule: css.Token
    declaration: css.Token


def inline_families(html: str) -> str:
    """Return what a page's own styles and drawings say of fonts. It errs towards too much."""
    return " ".join(sorted(set(_MENTION_OF_A_FONT.findall(html)))).casefold()


@lru_cache(maxsize=16)
def simplified(texts: tuple[str, ...], inline: str) -> list[Simplified]:
    """Rewrite all of a document's stylesheets. `inline` is from `inline_families`."""
    declared = [each for text in texts for each in _declarations_of(text)]
    constants = _constants(declared)
    rules = (rule for text in texts for rule in css.rules_of(text))
    if any(css.is_at_rule(rule, "import") for rule in rules):
        mentions = None  # the file that is imported may use any font
    else:
        mentions = _mentions_of_fonts(declared, constants, inline)
    return [_simplified_sheet(text, constants, mentions) for text in texts]


@lru_cache(maxsize=64)
def _declarations_of(text: str) -> list[_Declared]:
    return [
        _Declared(rule, declaration)
        for rule in css.rules_of(text)
        for declaration in css.declarations_in(rule)
    ]


def _constants(declared: list[_Declared]) -> dict[str, str]:
    """Return the variables that are set only on :root, and that depend on no others but such."""
    values: dict[str, css.Tokens] = {}
    changing: set[str] = set()
    for rule, declaration in declared:
        if not css.is_variable(declaration):
            continue
        values[declaration.name] = declaration.value
        is_of_a_game = declaration.name.startswith(_VARIABLES_OF_A_GAME)
        if is_of_a_game or declaration.important or not css.is_root_rule(rule):
            changing.add(declaration.name)
    return css.resolved({name: value for name, value in values.items() if name not in changing})


def _mentions_of_fonts(declared: list[_Declared], constants: dict[str, str], inline: str) -> str:
    """Return a text, in lower case, that holds the name of every font that might be used."""
    mentions = [inline, *(value for name, value in constants.items() if name.lower() in inline)]
    for rule, declaration in declared:
        if css.is_at_rule(rule, "font-face") or declaration.name in constants:
            continue
        if declaration.lower_name in ("font", "font-family") or css.is_variable(declaration):
            mentions.append(css.with_variables(declaration.value, constants))
    return " ".join(" ".join(mentions).split()).casefold()


def _simplified_sheet(text: str, constants: dict[str, str], mentions: str | None) -> Simplified:
    """Rewrite one stylesheet. With no `mentions`, it keeps all of its fonts."""
    faces, rules = [], []
    for rule in css.rules_of(text):
        if rule.type == "error":
            return Simplified((), text)  # for WeasyPrint to report
        written = css.with_variables([rule], constants)
        is_face = css.is_at_rule(rule, "font-face")
        if is_face and (mentions is None or css.font_face(rule).family in mentions):
            faces.append("\n" * (rule.source_line - 1) + written)
        if is_face or rule.type == "comment":
            written = "\n" * written.count("\n")
        rules.append(written)
    return Simplified(tuple(faces), "".join(rules).rstrip())
