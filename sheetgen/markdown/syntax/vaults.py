"""What Obsidian and its plugins put in a note's lines. Outside a vault, the same is plain text."""

import re

from markdown_it.rules_core import StateCore

from sheetgen.markdown.reading import reading_of

_SIGNS = re.compile(
    r"(?P<tags>^(?:#[^\W\d][\w/-]*+[ ,]*+)++(?:\n|\Z))"
    r"|(?P<query>`\$?= [^`\n]{1,1000}`)"
    r"|(?P<code>`[^`\n]{1,1000}`)"
    r"|^\**(?P<key>[^\W\d][\w -]{0,40})\**:: "  # Dataview's fields
    r"|(?<!\[)\[(?P<pair>[^\W\d][\w -]{0,40}:: [^\[\]\n]{0,300})\](?!\()"
    r"|\([^\W\d][\w -]{0,40}:: (?P<value>[^()\n]{0,300})\)",
    re.MULTILINE,
)
_TASK = re.compile(r"\[[-/><?!*]\] +")  # half done, cancelled and so on


def lines(state: StateCore) -> None:
    reading = reading_of(state.env)

    def printed(found: re.Match[str]) -> str:
        if found["query"]:
            message = "Only Obsidian can fill in this query, so it is left out."
            reading.report.warn(reading.place((token.map or [0])[0]), message)
        label = found["key"] and f"**{found['key']}:** "
        pair = found["pair"] and found["pair"].replace("::", ":", 1)
        return found["code"] or label or pair or found["value"] or ""

    for index, token in enumerate(tokens := state.tokens):
        if token.type == "inline" and tokens[index - 1].type == "paragraph_open":
            token.content = _SIGNS.sub(printed, token.content).strip()
            if tokens[index - 2].type == "list_item_open" and (task := _TASK.match(token.content)):
                token.content, tokens[index - 2].meta["checked"] = (
                    token.content[task.end() :],
                    False,
                )
