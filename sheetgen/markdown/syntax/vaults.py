"""What Obsidian and its plugins put in a note's lines. Outside a vault, the same is plain text."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from sheetgen.markdown.reading import TextReading, line_of, reading_of

_SIGNS = re.compile(
    r"(?P<tags>^(?:#[^\W\d][\w/-]*+[ ,]*+)++(?:\n|\Z))"
    r"|(?P<query>`\$?= [^`\n]{1,1000}`)"
    r"|(?P<code>`[^`\n]{1,1000}`)"
    # Dataview's fields: `Key:: value` on a line, `[key:: value]`, and `(hidden key:: value)`.
    r"|^\**(?P<key>[^\W\d][\w -]{0,40})\**:: "
    r"|(?<!\[)\[(?P<pair>[^\W\d][\w -]{0,40}:: [^\[\]\n]{0,300})\](?!\()"
    r"|\([^\W\d][\w -]{0,40}:: (?P<value>[^()\n]{0,300})\)",
    re.MULTILINE,
)
_UNFINISHED_TASK = re.compile(r"\[[-/><?!*]\] +")  # half done, cancelled and so on


def vault_lines(state: StateCore) -> None:
    """Rewrite each paragraph's tags, fields and odd tasks as plain Markdown."""
    reading, tokens = reading_of(state.env), state.tokens
    for index, token in enumerate(tokens):
        if token.type != "inline" or tokens[index - 1].type != "paragraph_open":
            continue
        token.content = _without_signs(token, reading)
        item, task = tokens[index - 2], _UNFINISHED_TASK.match(token.content)
        if task and item.type == "list_item_open":
            token.content = token.content[task.end() :]
            item.meta["checked"] = False


def _without_signs(paragraph: Token, reading: TextReading) -> str:
    """Return a paragraph's text as Obsidian would show it."""

    def shown(sign: re.Match[str]) -> str:
        if sign["query"]:
            message = "Only Obsidian can fill in this query, so it is left out."
            reading.warn(line_of(paragraph), message)
        if sign["key"]:
            return f"**{sign['key']}:** "
        if sign["pair"]:
            return sign["pair"].replace("::", ":", 1)
        return sign["code"] or sign["value"] or ""

    return _SIGNS.sub(shown, paragraph.content).strip()
