"""Puts TOML's syntax errors in a player's words: the cause, and what to type instead."""

import re

import tomli

from sheetgen.problems import Place, Problem

_LONGEST_LINE = 500  # that is looked at
_KEY_AND_COLON = re.compile(r"[\w.\- \"']*:")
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
    """Return tomli's error as a problem in the file of this name, at the line that caused it."""
    if re.match(r'\s*(\[\s*)?\{\s*"', error.doc):
        return Problem(Place(name), "This is JSON, which sheetgen doesn't read. Write it as TOML.")
    if problem := _open_text(error, name) or _open_bracket(error, name):
        return problem
    line = error.doc.split("\n")[error.lineno - 1][:_LONGEST_LINE]
    return Problem(Place(name, error.lineno, error.colno), _cause(error.msg, line, error.colno - 1))


def _open_text(error: tomli.TOMLDecodeError, name: str) -> Problem | None:
    """Blame an error at the very end on triple quotes that were never closed, if there are any."""
    if error.pos < len(error.doc.rstrip()):
        return None
    for quotes in ('"""', "'''"):
        if error.doc.count(quotes) % 2:
            line = error.doc.count("\n", 0, error.doc.rindex(quotes)) + 1
            message = f"This text starts with {quotes} and never ends. Add {quotes} after it."
            return Problem(Place(name, line), message)
    return None


def _open_bracket(error: tomli.TOMLDecodeError, name: str) -> Problem | None:
    """Blame an earlier bracket that is still open, if the line with the error looks sound."""
    *above, line = error.doc.split("\n")[: error.lineno]
    looks_sound = re.match(r"\s*(\[|\w+ *=)", line)
    if not (looks_sound and error.msg.startswith(("Unclosed", "Invalid value"))):
        return None
    openers = [index for index, earlier in enumerate(above) if re.search(r"= *[\[{]", earlier)]
    since = "\n".join(above[openers[-1] :]) if openers else ""
    if since.count("[") + since.count("{") > since.count("]") + since.count("}"):
        return Problem(Place(name, openers[-1] + 1), "This [ or { is never closed. Add the ] or }.")
    return None


def _cause(message: str, line: str, column: int) -> str:
    """Return what is wrong on a line and how to mend it. `column` counts from 0."""
    key, equals, _ = (part.strip() for part in line.partition("="))
    letter = line[column : column + 1]  # "" at the end of the line
    for beginning, text in _BY_MESSAGE.items():
        # With other text at the error, an "unclosed" list has rather a value that lacks quotes.
        is_certain = not beginning.startswith("Unclosed") or letter in ("", '"', "'")
        if message.startswith(beginning) and is_certain:
            return text.format(key=key, line=line.strip())
    if re.match("[“”„‘’«»]", letter) or (re.search("[“”„]", line) and line.count('"') % 2):
        return 'These are curly quotes, as a word processor makes. Type straight ones: "like this".'
    if "\\" in line[: column + 1] and re.search("hex|escape|Unescaped", message, re.IGNORECASE):
        return _BACKSLASH
    if letter not in ("", " ", "\t") and (letter.isspace() or not letter.isprintable()):
        return f"There is an invisible character here (U+{ord(letter):04X}). Delete it and retype."
    if message.startswith(("Unterminated", "Illegal character", "Expected \"'", "Found invalid")):
        return 'This text has no closing quote. Add it; or for several lines, use """ at each end.'
    if message.startswith(("Expected '='", "Invalid statement", "Invalid initial")):
        return _bad_key(line, key, column, has_equals=bool(equals))
    if line[column:].startswith(", ") and "[" not in line and "{" not in line:
        return "Several values need square brackets: [one, two]. One needs no comma."
    return _bad_value(key, _value_at(line, column))


def _value_at(line: str, column: int) -> str:
    """Return the value around a column: from the = or [ before it, on to whatever ends it."""
    start = max(line.rfind(sign, 0, column + 1) for sign in "=[") + 1
    return re.split(r"\s+#|,\s|[\]}]", line[start:])[0].strip()


def _bad_key(line: str, key: str, column: int, *, has_equals: bool) -> str:
    """Return the message for a line whose fault is before its value."""
    if "{" in line[:column]:
        key = re.split("[{,]", line[:column])[-1].strip() + " " + line[column:].partition("=")[0]
    if _KEY_AND_COLON.match(line):
        return "Use = between a key and its value, not a colon."
    if not has_equals or not key:
        return (
            "This line is not key = value. Add the =, or start the line with # to make a comment."
        )
    name = " ".join(key.split())
    fault = "a space" if " " in name else "an accent or a sign"
    return f'The key {name} has {fault} in it. Put it in quotes: "{name}".'


def _bad_value(key: str, value: str) -> str:
    """Return the message for a value that TOML can't read, by what it looks like."""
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
