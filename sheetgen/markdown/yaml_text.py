"""YAML as lists, tables and text. No tag builds an object, and no alias multiplies the work."""

from typing import Any

from sheetgen import limits
from sheetgen.problems import Failure, Place, visible


def read_yaml(text: str, place: Place, what: str) -> dict[str, Any]:
    import yaml

    stack: list[list[Any]] = [[]]
    anchors: dict[str, str] = {}
    try:
        for event in yaml.parse(text.replace("\t", " "), getattr(yaml, "CLoader", yaml.Loader)):
            if isinstance(event, yaml.ScalarEvent):
                stack[-1].append(visible(event.value))
                anchors[event.anchor] = stack[-1][-1][:200] if event.anchor else ""
            elif isinstance(event, yaml.AliasEvent):
                stack[-1].append(anchors.get(event.anchor, ""))
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append([])
            elif isinstance(event, yaml.CollectionEndEvent):
                items = stack.pop()
                is_list = isinstance(event, yaml.SequenceEndEvent)
                pairs = zip(map(as_text, items[::2]), items[1::2], strict=False)
                stack[-1].append(items if is_list else dict(pairs))
            if len(stack) > 2 * limits.NESTING:
                raise Failure.at(place, f"{what} nests past the limit of {limits.NESTING}.")
    except yaml.YAMLError as error:
        line = place.line + getattr(getattr(error, "problem_mark", None), "line", 0)
        message = f'{what} can\'t be read. If a value has a colon, quote it: "A: B".'
        raise Failure.at(Place(place.file, line), message) from None
    return stack[0][0] if stack[0] and isinstance(stack[0][0], dict) else {}


def as_text(value: object) -> str:
    if isinstance(value, dict):
        return as_text(value.get("name", ""))
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    return visible(str(value).lower() if isinstance(value, bool) else str(value))
