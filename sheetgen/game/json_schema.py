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
SECRET: Schema = {"description": "For the game master only, in Markdown."}  # of any shape


def any_of(*schemas: Schema) -> Schema:
    """Return a schema that accepts whatever one of these does."""
    return {"anyOf": list(schemas)}


def one_or_many(item: Schema) -> Schema:
    """Return the schema of a list, for which one item or an empty text may stand."""
    return any_of({"type": "array", "items": any_of(item, EMPTY)}, item, EMPTY)


def spelt(name: str) -> str:
    """Return a pattern for a name in any case, spacing and punctuation."""
    letters = re.findall(r"[^\W_]", unicodedata.normalize("NFKC", name))
    return r"[\W_]*".join(["", *(f"[{each.lower()}{each.upper()}]" for each in letters), ""])


def one_of(names: Iterable[str], *more: str) -> Schema:
    """Return the schema of a choice. Editors offer the names; other spellings and `more` pass."""
    names = list(names)
    return {
        **TEXT,
        "examples": names,
        "pattern": f"^({'|'.join(dict.fromkeys(map(spelt, [*names, *more])))}|)$",
    }


def table(keys: Mapping[str, Schema], *required: str, names: Mapping[str, str] = {}) -> Schema:
    """Return the schema of a table with these keys, however spelt. `names` are more for them."""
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
    """Return a schema that requires any one of these keys, in any spelling."""
    pattern = f"^({'|'.join(map(spelt, keys))})$"
    return {"not": {"propertyNames": {"not": {"pattern": pattern}}}}


def with_definitions(schema: Schema) -> Schema:
    """Shorten a schema: a part that stands in several places is written once, and referred to."""
    uses: Counter[int] = Counter()  # by the id() of each part
    numbers: dict[int, int] = {}  # of each shared part's definition, likewise
    definitions: dict[str, Any] = {}

    def count(part: Any) -> None:
        """Count the uses of a part, and of all that it holds."""
        uses[id(part)] += 1
        if uses[id(part)] == 1 and isinstance(part, dict | list):
            for inner in part.values() if isinstance(part, dict) else part:
                count(inner)

    def written(part: Any) -> Any:
        """Return a copy of a part, or a reference to its definition if it is shared."""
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
