"""Reads stylesheets, to spare WeasyPrint work. What is rewritten keeps its line numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

Tokens = Sequence[Any]
_OF_A_GAME = (
    "--accent",
    "--pool",
    "--tint",
)  # left as variables, so that all games share one parsed style


class Simplified(NamedTuple):
    faces: tuple[str, ...]  # the @font-face rules that are needed
    rules: str  # all the others


@lru_cache(maxsize=64)
def rules_of(text: str) -> list[Any]:
    return list(tinycss2.parse_stylesheet(text))


def _inside(token: Any) -> Tokens:
    if token.type == "function":
        return list(token.arguments)
    return [*getattr(token, "prelude", ()), *(getattr(token, "content", None) or ())]


def _everything(tokens: Tokens) -> Iterator[Any]:
    for token in tokens:
        yield token
        yield from _everything(_inside(token))


def _is_at(rule: Any, keyword: str) -> bool:
    return bool(rule.type == "at-rule" and rule.lower_at_keyword == keyword)


def has_links(text: str) -> bool:
    return any(
        token.type == "url" or getattr(token, "lower_name", "") == "url" or _is_at(token, "import")
        for token in _everything(rules_of(text))
    )


def _declarations(content: Tokens | None) -> Iterator[Any]:
    """Those of nested rules too."""
    for item in tinycss2.parse_blocks_contents(content or (), True, True):
        if item.type == "declaration":
            yield item
        elif item.type != "error":
            yield from _declarations(item.content)


@lru_cache(maxsize=64)
def _declared(text: str) -> list[tuple[Any, Any]]:
    """Each declaration, with the top-level rule that it is in."""
    rules = (rule for rule in rules_of(text) if rule.type in ("qualified-rule", "at-rule"))
    return [(rule, declaration) for rule in rules for declaration in _declarations(rule.content)]


def inline_families(html: str) -> str:
    """What a page's own styles and drawings say of fonts, roughly: it need only leave none out."""
    return " ".join(sorted(set(re.findall(r"font(?:-family)?\s*[:=][^;}<>]*", html)))).casefold()


@lru_cache(maxsize=16)
def simplified(texts: tuple[str, ...], inline: str) -> list[Simplified]:
    """WeasyPrint loads every font that is declared, and parses a var() again for each element."""
    declared = [pair for text in texts for pair in _declared(text)]
    values = _constants(declared)
    named = inline + " ".join(
        _text(_filled(declaration.value, values)).casefold()
        for rule, declaration in declared
        if declaration.lower_name in ("font", "font-family") or declaration.name.startswith("--")
        if not (_is_at(rule, "font-face") or declaration.name in values)
    )
    # Variables in a page's own styles, and files that are imported, may name any font.
    is_unknown = any(_is_at(rule, "import") for text in texts for rule in rules_of(text))
    named += " ".join(_text(v).casefold() for name, v in values.items() if name.lower() in inline)
    return [_simplified(text, values, None if is_unknown else named) for text in texts]


def _simplified(text: str, values: dict[str, Tokens], named: str | None) -> Simplified:
    faces, rules = [], []
    for rule in rules_of(text):
        if rule.type == "error":
            return Simplified((), text)  # for WeasyPrint to report
        written = _written([rule], values)
        if _is_at(rule, "font-face") and (named is None or _family(rule) in named):
            faces.append("\n" * (rule.source_line - 1) + written)
        is_spare = rule.type == "comment" or _is_at(rule, "font-face")
        rules.append("\n" * written.count("\n") if is_spare else written)
    return Simplified(tuple(faces), "".join(rules).rstrip())


def _family(face: Any) -> str:
    names = (d.value for d in _declarations(face.content) if d.lower_name == "font-family")
    return _text(next(names, ())).strip("\"'").casefold()


def _text(tokens: Iterable[Any]) -> str:
    return " ".join(tinycss2.serialize(t for t in tokens if t.type != "comment").split())


def variables(texts: Iterable[str]) -> dict[str, str]:
    """What :root ends with, without the dashes, and with those that stand for others filled in."""
    return dict(_variables(tuple(texts)))


@lru_cache(maxsize=32)
def _variables(texts: tuple[str, ...]) -> dict[str, str]:
    roots = (rule for text in texts for rule in rules_of(text) if _is_root(rule))
    declared = (declaration for rule in roots for declaration in _declarations(rule.content))
    in_turn = sorted((d for d in declared if d.name.startswith("--")), key=lambda d: d.important)
    values = _resolved({declaration.name: declaration.value for declaration in in_turn})
    return {name[2:]: _text(value) for name, value in values.items()}


def _is_root(rule: Any) -> bool:
    return rule.type == "qualified-rule" and _text(rule.prelude) == ":root"


def _constants(declared: list[tuple[Any, Any]]) -> dict[str, Tokens]:
    """The variables that are set only on :root, and that depend on no others but such."""
    values, changing = dict[str, Tokens](), set[str]()
    for rule, declaration in declared:
        if (name := declaration.name).startswith("--"):
            values[name] = declaration.value
            if not _is_root(rule) or declaration.important or name.startswith(_OF_A_GAME):
                changing.add(name)
    return _resolved({name: value for name, value in values.items() if name not in changing})


def _resolved(values: dict[str, Tokens]) -> dict[str, Tokens]:
    constants: dict[str, Tokens] = {}
    for _ in range(4):  # a variable may stand for another
        for name in values.keys() - constants.keys():
            value = _filled(values[name], constants)
            kinds = {getattr(token, "lower_name", token.type) for token in _everything(value)}
            if _text(value) and not kinds & {
                "var",
                "url",
                "error",
            }:  # a url is relative to its file
                constants[name] = tinycss2.parse_component_value_list(_text(value))
    return constants


def _filled(tokens: Tokens, values: dict[str, Tokens]) -> Tokens:
    return list(tinycss2.parse_component_value_list(_written(tokens, values)))


def _written(tokens: Tokens, values: dict[str, Tokens]) -> str:
    return "".join(_one(token, values) for token in tokens)


def _one(token: Any, values: dict[str, Tokens]) -> str:
    if token.type == "function":
        name = _text(token.arguments).partition(",")[0].strip() if token.lower_name == "var" else ""
        if name in values:
            return f" {_text(values[name])} "
        return f"{token.name}({_written(token.arguments, values)})"
    if token.type == "{} block":
        return f"{{{_written(token.content, values)}}}"
    if token.type in ("qualified-rule", "at-rule") and token.content is not None:
        start = f"@{token.at_keyword}" if token.type == "at-rule" else ""
        return f"{start}{tinycss2.serialize(token.prelude)}{{{_written(token.content, values)}}}"
    return str(token.serialize())
