"""The pieces of a JSON Schema that say what a node's readers accept."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

Schema = dict[str, Any]
TEXT: Schema = {"type": ["string", "number"]}
PROSE: Schema = {"anyOf": [TEXT, {"type": "array"}]}
EMPTY: Schema = {"const": ""}
DIGITS = r"\s*[-+−–]? ?\d+([.,]0+)? ?%?\s*"
NUMBER: Schema = {"type": ["integer", "string"], "pattern": f"^({DIGITS})?$"}
FLAG: Schema = {"type": ["boolean", "string"]}


def any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def one_or_many(item: Schema) -> Schema:
    return any_of({"type": "array", "items": any_of(item, EMPTY)}, item, EMPTY)


def spelt(name: str) -> str:
    """A pattern for a name in any case, spacing and punctuation."""
    letters = re.findall(r"[^\W_]", unicodedata.normalize("NFKC", name))
    return r"[\W_]*".join(["", *(f"[{each.lower()}{each.upper()}]" for each in letters), ""])


def one_of(names: Iterable[str], *more: str) -> Schema:
    """Editors offer the names, and the pattern lets their other spellings pass."""
    names = list(names)
    return {
        **TEXT,
        "examples": names,
        "pattern": f"^({'|'.join(dict.fromkeys(map(spelt, [*names, *more])))}|)$",
    }


def table(keys: Mapping[str, Schema], *required: str, names: Mapping[str, str] = {}) -> Schema:
    """`names` are other names for the keys."""
    spellings = {key: [spelt(key)] for key in keys}
    for name, key in names.items():
        spellings[key].append(spelt(name))
    patterns = {key: "|".join(dict.fromkeys(own)) for key, own in spellings.items()}
    schema: Schema = {
        "type": "object",
        "properties": dict(keys),
        "patternProperties": {
            f"^(?!{re.escape(key)}$)({patterns[key]})$": keys[key] for key in keys
        },
        "additionalProperties": False,
    }
    return schema | ({"allOf": [has_key(key) for key in required]} if required else {})


def has_key(*keys: str) -> Schema:
    """Like `required`, for any one of these keys in any spelling."""
    pattern = f"^({'|'.join(map(spelt, keys))})$"
    return {"not": {"propertyNames": {"not": {"pattern": pattern}}}}


def with_definitions(schema: Schema) -> Schema:
    """A part that stands in several places is written once, and referred to."""
    uses, numbers, definitions = Counter[int](), dict[int, int](), dict[str, Any]()

    def count(part: Any) -> None:
        uses[id(part)] += 1
        if uses[id(part)] == 1 and isinstance(part, dict | list):
            for inner in part.values() if isinstance(part, dict) else part:
                count(inner)

    def written(part: Any) -> Any:
        if not isinstance(part, dict):
            return list(map(written, part)) if isinstance(part, list) else part
        if uses[id(part)] == 1 or (len(part) == 1 and "anyOf" not in part):
            return {key: written(inner) for key, inner in part.items()}
        if id(part) not in numbers:
            numbers[id(part)] = number = len(numbers)
            definitions[str(number)] = {key: written(inner) for key, inner in part.items()}
        return {"$ref": f"#/definitions/{numbers[id(part)]}"}

    count(schema)
    return dict(written(schema), definitions=definitions)
