"""TOML's syntax errors in a player's words: the cause, and what to type instead."""

import re

import tomli

from sheetgen.problems import Place, Problem

_BARE_KEY = r"[\w.\- \"']*"
# By the start of tomli's message. These say what is wrong whatever the line looks like.
_BY_MESSAGE = {
    "Cannot overwrite a value": "{key} is given twice. Keep one.",
    "Duplicate inline table key": "A key is given twice inside these {{ }}. Keep one.",
    "Cannot declare": "{line} appears twice. Move its lines under the first one, or if each is "
    "one of a list, double the brackets: [{line}].",
    "Cannot mutate": "{key} was already given on one line. Add to it there.",
    "Cannot redefine": "{key} was already given as a table. Add to it there.",
    "Unclosed array": "A list is missing a comma between two items, or its closing ]. Add it.",
    "Unclosed inline table": "These {{ }} are missing a comma, or the closing }}. Add it.",
    "Expected ']": "This table's name is unfinished or has a space. Write it like [skills], "
    'or quote it: ["Two Words"].',
}
_BACKSLASH = (
    "A backslash between double quotes starts a special code. In a path, use / instead, "
    "or put the text in 'single quotes'."
)


def explain(error: tomli.TOMLDecodeError, name: str) -> Problem:
    if re.match(r'\s*(\[\s*)?\{\s*"', error.doc):
        return Problem(Place(name), "This is JSON, which sheetgen doesn't read. Write it as TOML.")
    lines = error.doc.split("\n")
    number, column = error.lineno, error.colno
    if error.pos >= len(error.doc.rstrip()) and (opened := _left_open(error)):
        return Problem(Place(name, opened[0]), opened[1])
    line = lines[number - 1][:500]
    if error.msg.startswith(("Unclosed", "Invalid value")) and re.match(r"\s*(\[|\w+ *=)", line):
        earlier = (n for n in range(number - 1, 0, -1) if re.search(r"= *[\[{]", lines[n - 1]))
        start = next(earlier, None)
        if start and _unbalanced("\n".join(lines[start - 1 : number - 1])):
            return Problem(Place(name, start), "This [ or { is never closed. Add the ] or }.")
    return Problem(Place(name, number, column), _cause(error.msg, line, column - 1))


def _unbalanced(text: str) -> bool:
    return text.count("[") + text.count("{") > text.count("]") + text.count("}")


def _left_open(error: tomli.TOMLDecodeError) -> tuple[int, str] | None:
    """An error at the very end belongs to whatever was opened and never closed."""
    for opener in ('"""', "'''"):
        if error.doc.count(opener) % 2:
            line = error.doc.count("\n", 0, error.doc.rindex(opener)) + 1
            return line, f"This text starts with {opener} and never ends. Add {opener} after it."
    return None


def _cause(message: str, line: str, column: int) -> str:
    key, equals, _ = (part.strip() for part in line.partition("="))
    # The value at the error: back to the = or the comma before it, on to whatever ends it.
    start = max(line.rfind(sign, 0, column + 1) for sign in "=[") + 1
    value = re.split(r"\s+#|,\s|[\]}]", line[start:])[0].strip()
    at = line[column : column + 1]
    for beginning, text in _BY_MESSAGE.items():
        if message.startswith(beginning) and (not beginning.startswith("Unclosed") or at in "\"'"):
            return text.format(key=key, line=line.strip())
    if (at and at in "“”„‘’«»") or (re.search("[“”„]", line) and line.count('"') % 2):
        return 'These are curly quotes, as a word processor makes. Type straight ones: "like this".'
    if "\\" in line[: column + 1] and re.search("hex|escape|Unescaped", message, re.IGNORECASE):
        return _BACKSLASH
    if at and (at.isspace() or not at.isprintable()) and at not in " \t":
        return f"There is an invisible character here (U+{ord(at):04X}). Delete it and retype."
    if message.startswith(("Unterminated", "Illegal character", "Expected \"'", "Found invalid")):
        return 'This text has no closing quote. Add it; or for several lines, use """ at each end.'
    if message.startswith(("Expected '='", "Invalid statement", "Invalid initial")):
        return _bad_key(line, key, bool(equals), column)
    if at == "," and "[" not in line and "{" not in line and line[column + 1 :].startswith(" "):
        return "Several values need square brackets: [one, two]. One needs no comma."
    return _bad_value(key, value)


def _bad_key(line: str, key: str, has_equals: bool, column: int) -> str:
    if "{" in line[:column]:
        key = re.split("[{,]", line[:column])[-1].strip() + " " + line[column:].partition("=")[0]
    if re.match(rf"{_BARE_KEY}:", line):
        return "Use = between a key and its value, not a colon."
    if not has_equals or not key:
        return (
            "This line is not key = value. Add the =, or start the line with # to make a comment."
        )
    name = " ".join(key.split())
    fault = "a space" if " " in name else "an accent or a sign"
    return f'The key {name} has {fault} in it. Put it in quotes: "{name}".'


def _bad_value(key: str, value: str) -> str:
    if not value:
        return f"{key} has no value. Type one after the =, or delete the line."
    if found := re.fullmatch(r"([-+]?[0-9]+) *%", value):
        return f'{value} can\'t be read as it is. Drop the % ({found[1]}) or quote it: "{value}".'
    if re.fullmatch(r"0[0-9]+", value):
        plain = value.lstrip("0") or "0"
        return f'{value} starts with a zero. Drop the zero ({plain}) or quote it: "{value}".'
    if re.fullmatch(r"[0-9]+,", value):
        return "A line doesn't end with a comma. Delete it."
    if re.fullmatch(r"[0-9]+,[0-9]+|[0-9]+\.", value):
        return f"{value} is not a whole number. Type one, with no comma or point."
    if value.lower() in ("true", "false"):
        return f"Write {value.lower()} in small letters."
    if value[0] in "\"'":
        if re.fullmatch(r'"[^"]*"\s*,.*|"[^"]*"', value):
            return 'Several values need square brackets and commas: ["one", "two"].'
        return (
            "There is more after the closing quote. If the text has a quote in it, "
            "put the whole in '''three single quotes'''."
        )
    if re.fullmatch(r"[0-9]{4}-[0-9]+-[0-9]+", value):
        return f'{value} is not a date. Write it like 2026-11-14, or quote it: "{value}".'
    if re.match(r"[0-9]+(?![0-9dD])", value):
        return (
            f"{value[:60]} is not a number. Type only digits; text needs quotes, and a comment #."
        )
    what = "Dice need" if re.match(r"[0-9]*[dD][0-9]", value) else "Text needs"
    return f'{value[:60]} can\'t be read as it is. {what} quotes: "{value[:60]}".'
