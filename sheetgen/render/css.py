"""Reads stylesheets: their rules, declarations, fonts and variables. All walking of CSS is here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

Token = Any  # one of tinycss2's nodes, which have no type hints: a rule, a declaration or a value
Tokens = Sequence[Token]

# How many variables may stand between a use and its value. It also ends a circle of them.
_MOST_INDIRECTIONS = 4


class FontFace(NamedTuple):
    """What an @font-face rule says."""

    family: str  # in lower case
    address: str  # of its first source
    is_bold: bool
    is_italic: bool


@lru_cache(maxsize=64)
def rules_of(text: str) -> list[Token]:
    """Parse a stylesheet into its top-level rules, with the comments and space between them."""
    return list(tinycss2.parse_stylesheet(text))


def is_at_rule(rule: Token, keyword: str) -> bool:
    """Say whether a rule is of this kind, such as "import"."""
    return bool(rule.type == "at-rule" and rule.lower_at_keyword == keyword)


def is_root_rule(rule: Token) -> bool:
    """Say whether a rule's selector is `:root` and nothing else."""
    return rule.type == "qualified-rule" and text_of(rule.prelude) == ":root"


def is_variable(declaration: Token) -> bool:
    """Say whether a declaration sets a variable, such as `--accent`."""
    return bool(declaration.name.startswith("--"))


def all_tokens(tokens: Tokens) -> Iterator[Token]:
    """Yield each token, and then those inside it, to any depth."""
    for token in tokens:
        yield token
        if token.type == "function":
            yield from all_tokens(token.arguments)
        else:
            yield from all_tokens(getattr(token, "prelude", ()))
            yield from all_tokens(getattr(token, "content", None) or ())


def declarations_in(rule: Token) -> Iterator[Token]:
    """Yield a rule's declarations, and those of the rules that are nested in it."""
    content = getattr(rule, "content", None) or ()
    for item in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration":
            yield item
        elif item.type != "error":
            yield from declarations_in(item)


def text_of(tokens: Iterable[Token]) -> str:
    """Write tokens on one line, without their comments."""
    written = tinycss2.serialize(token for token in tokens if token.type != "comment")
    return " ".join(written.split())


def is_function(token: Token, name: str) -> bool:
    """Say whether a token is a call of this function, such as "var"."""
    return bool(token.type == "function" and token.lower_name == name)


def is_url(token: Token) -> bool:
    """Say whether a token is `url(a)` or `url("a")`, which CSS parses differently."""
    return token.type == "url" or is_function(token, "url")


def address_in(token: Token) -> str:
    """Return the address in `url(a)`, `url("a")` or `"a"`; or "" for any other token."""
    candidates = getattr(token, "arguments", [token])
    return next((str(each.value) for each in candidates if each.type in ("url", "string")), "")


def has_links(text: str) -> bool:
    """Say whether a stylesheet draws on any other file."""
    tokens = all_tokens(rules_of(text))
    return any(is_url(token) or is_at_rule(token, "import") for token in tokens)


def font_face(rule: Token) -> FontFace:
    """Read an @font-face rule."""
    values = {declaration.lower_name: declaration.value for declaration in declarations_in(rule)}
    sources = [address_in(token) for token in values.get("src", ()) if is_url(token)]
    return FontFace(
        family=first_family(text_of(values.get("font-family", ()))),
        address=sources[0] if sources else "",
        is_bold=text_of(values.get("font-weight", ())) in ("bold", "600", "700", "800", "900"),
        is_italic=text_of(values.get("font-style", ())) in ("italic", "oblique"),
    )


def first_family(families: str) -> str:
    """Return the first name in a list of font families, in lower case and without quotes."""
    return families.partition(",")[0].strip("\"' ").casefold()


def rewritten(tokens: Tokens, replacement: Callable[[Token], str | None]) -> str:
    """Write tokens or rules back as CSS, with their line breaks.

    `replacement` is asked about each token. It returns the text to write for it, or else None.
    """
    return "".join(_rewritten_token(token, replacement) for token in tokens)


def _rewritten_token(token: Token, replacement: Callable[[Token], str | None]) -> str:
    """Write one token, or its replacement. What is inside it may be replaced too."""
    if (text := replacement(token)) is not None:
        return text
    if token.type == "function":
        name = tinycss2.serialize_identifier(token.name)
        return f"{name}({rewritten(token.arguments, replacement)})"
    if token.type.endswith(" block"):  # its type starts with its brackets, as in "{} block"
        opening, closing = token.type[:2]
        return f"{opening}{rewritten(token.content, replacement)}{closing}"
    if token.type in ("qualified-rule", "at-rule") and token.content is not None:
        start = rewritten(token.prelude, replacement)
        if token.type == "at-rule":
            start = f"@{tinycss2.serialize_identifier(token.at_keyword)}{start}"
        return f"{start}{{{rewritten(token.content, replacement)}}}"
    return str(token.serialize())


def with_variables(tokens: Tokens, values: Mapping[str, str]) -> str:
    """Write tokens as CSS, with each var() that `values` knows replaced by its value."""

    def value_of(token: Token) -> str | None:
        if not is_function(token, "var"):
            return None
        name = text_of(token.arguments).partition(",")[0].strip()
        # The spaces keep a value from running into its neighbours.
        return f" {values[name]} " if name in values else None

    return rewritten(tokens, value_of)


def resolved(values: Mapping[str, Tokens]) -> dict[str, str]:
    """Fill in the variables that stand for others, and return those that end as plain values.

    One with a url() is left out, since its address is relative to the file that it is in.
    """
    plain: dict[str, str] = {}
    for _ in range(_MOST_INDIRECTIONS):
        for name in [name for name in values if name not in plain]:
            tokens = tinycss2.parse_component_value_list(with_variables(values[name], plain))
            if text_of(tokens) and all(map(_is_plain, all_tokens(tokens))):
                plain[name] = text_of(tokens)
    return plain


def _is_plain(token: Token) -> bool:
    return not (token.type == "error" or is_url(token) or is_function(token, "var"))


def variables(texts: Iterable[str]) -> dict[str, str]:
    """Return the variables that :root has after these stylesheets, named without their dashes."""
    return dict(_variables(tuple(texts)))


@lru_cache(maxsize=32)
def _variables(texts: tuple[str, ...]) -> dict[str, str]:
    with_roots = (text for text in texts if ":root" in text)  # the others needn't be parsed
    roots = (rule for text in with_roots for rule in rules_of(text) if is_root_rule(rule))
    declared = [each for rule in roots for each in declarations_in(rule) if is_variable(each)]
    declared.sort(key=lambda declaration: declaration.important)  # last, so that they win
    values = resolved({declaration.name: declaration.value for declaration in declared})
    return {name.removeprefix("--"): value for name, value in values.items()}
