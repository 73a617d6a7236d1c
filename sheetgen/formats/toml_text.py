"""Values as TOML text."""

import json
import re
import textwrap
from typing import Any


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value(name)


def value(item: Any) -> str:
    if isinstance(item, dict):
        return "{ " + ", ".join(f"{key(k)} = {value(v)}" for k, v in item.items()) + " }"
    if isinstance(item, list):
        items = [value(each) for each in item]
        if sum(map(len, items)) < 80:
            return f"[{', '.join(items)}]"
        return "[\n" + "".join(f"  {each},\n" for each in items) + "]"
    if isinstance(item, str):  # JSON's escapes are TOML's too, but for DEL
        return json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(item).lower()


def lines(table: dict[str, Any]) -> str:
    return "".join(f"{key(name)} = {value(item)}\n" for name, item in table.items())


def comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 96))
