"""Changes the values in a TOML text, and keeps every other byte: comments, order and layout.

The text is spliced, since a TOML library would move comments and tables as it saved.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from sheetgen.formats import toml, toml_text
from sheetgen.formats.nodes import KeyPath, Keys
from sheetgen.formats.toml_spans import Span, find_spans

_LINE_END = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(?:#[^\r\n]*)?(?=[\r\n]|\Z)")  # with no other value
_BLANK_REST_OF_LINE = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")
# Those that end the file, or else the one that ends the line. Others belong to what follows them.
_COMMENTS_AFTER = re.compile(r"(?:\s|#[^\r\n]*)*+\Z|[^\r\n]*(?:\r\n?|\n)")
_COMMA = re.compile(r"((?:\s|#[^\r\n]*)*+)(,[ \t]*)")  # the next one, if only comments come first


def rewritten(text: str, keys: Keys, name: str = "", *, ascii_only: bool = False) -> str:
    """Return the text, changed as little as can be so that it holds these keys.

    `ascii_only` is for a file whose encoding isn't certain. `name` is the file's, for messages.
    """
    editor = _Editor(text, ascii_only=ascii_only)
    editor.change((), read(text, name), keys)
    return editor.text


def read(text: str, name: str) -> Keys:
    """Return the values of a text that still has its own line ends."""
    return toml.plain(_parsable(text), name)


def _parsable(text: str) -> str:
    """Return the text with the line ends that TOML allows. No offset moves."""
    return re.sub("\r(?!\n)", "\n", text)


def _is_list_of_tables(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _dotted(path: KeyPath) -> str:
    return ".".join(toml_text.key(part) for part in path if isinstance(part, str))


def _with_all_inside(span: Span) -> Iterator[Span]:
    yield span
    for inner in span.inner.values():
        yield from _with_all_inside(inner)


def _lines_of(span: Span) -> Iterator[Span]:
    """Yield each header and each `key = value` that a value is written with."""
    if span.style in ("value", "section"):
        yield span
    if span.style != "value":
        for inner in span.inner.values():
            yield from _lines_of(inner)


def _entries_of(table: Span) -> list[Span]:
    """Return what stands directly between a pair of brackets, in order."""
    entries = (entry for inner in table.inner.values() for entry in _lines_of(inner))
    return sorted(entries, key=lambda entry: entry.start)


class _Editor:
    """Makes one small change at a time, and finds the spans afresh for each."""

    def __init__(self, text: str, *, ascii_only: bool) -> None:
        self.text, self.ascii_only = text, ascii_only
        first_line_end = _LINE_END.search(text)
        self.line_end = first_line_end[0] if first_line_end else "\n"

    def change(self, path: KeyPath, old: Any, new: Any) -> None:
        """Turn the value at a path from one thing into another."""
        if toml_text.value(old) == toml_text.value(new):  # to Python, true equals 1
            return
        if isinstance(old, dict) and isinstance(new, dict):
            self._change_table(path, old, new)
        elif isinstance(old, list) and isinstance(new, list) and self._can_hold(path, new):
            self._change_list(path, old, new)
        elif isinstance(old, dict) and _is_list_of_tables(new) and self._make_list(path):
            self._change_list(path, [old], new)
        else:
            self._replace(path, new)

    def _change_table(self, path: KeyPath, old: Keys, new: Keys) -> None:
        """Change, add and remove a table's entries, one by one."""
        # Removals come last, since a table of dotted keys would vanish with the last of them.
        for key, value in new.items():
            if key in old:
                self.change((*path, key), old[key], value)
            else:
                self._add((*path, key), value)
        for key in old:
            if key not in new:
                self._remove((*path, key))

    def _change_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        """Change only the items that differ, from the last back, so that the indexes hold."""
        old_texts, new_texts = list(map(toml_text.value, old)), list(map(toml_text.value, new))
        runs = SequenceMatcher(None, old_texts, new_texts, autojunk=False).get_opcodes()
        for _, old_start, old_end, new_start, new_end in reversed(runs):
            paired = min(old_end - old_start, new_end - new_start)
            for index in reversed(range(old_start + paired, old_end)):
                self._remove((*path, index))
            if extra := new[new_start + paired : new_end]:
                self._insert(path, old_start + paired, extra)
            for step in range(paired):
                self.change((*path, old_start + step), old[old_start + step], new[new_start + step])

    def _spans(self, path: KeyPath) -> list[Span]:
        """Return the spans from the whole document down to the value at a path."""
        spans = [find_spans(_parsable(self.text))]
        for part in path:
            spans.append(spans[-1].inner[part])
        return spans

    def _can_hold(self, path: KeyPath, items: list[Any]) -> bool:
        """Return whether a list, as it is written, could have these items."""
        return self._spans(path)[-1].style == "value" or _is_list_of_tables(items)

    def _make_list(self, path: KeyPath) -> bool:
        """Make a lone table the first item of a list, and return whether that could be done."""
        span = self._spans(path)[-1]
        if span.style == "implied" or isinstance(path[-1], int):
            return False
        self._splice(span.end, span.end, "]")
        self._splice(span.start, span.start, "[")
        return True

    def _replace(self, path: KeyPath, value: Any) -> None:
        """Write a new value in place of the whole of the old one."""
        *above, span = self._spans(path)
        if span.style != "value":
            self._remove(path)
            self._add(path, value)
        elif any(each.style == "value" for each in above):
            self._splice(span.start, span.end, toml_text.value(value))
        else:
            indent = span.start - span.entry_start
            self._splice(span.start, span.end, toml_text.laid_out(value, indent))

    def _add(self, path: KeyPath, value: Any) -> None:
        """Add a key to the nearest table above it that has a header or brackets of its own."""
        if len(path) == 1 and value and (isinstance(value, dict) or _is_list_of_tables(value)):
            self._add_sections(path, value, len(self.text))
            return
        depth, holder = 0, self._spans(())[0]
        span = holder
        for index, part in enumerate(path[:-1], 1):
            if part not in span.inner:  # it went with its last dotted key
                break
            span = span.inner[part]
            if span.style in ("value", "section"):
                depth, holder = index, span
        key = _dotted(path[depth:])
        if holder.style == "value":
            entries = _entries_of(holder)
            self._insert_inline(holder, entries, len(entries), f"{key} = {toml_text.value(value)}")
        elif holder.last_line_end:
            at = self._end_of_line(holder.last_line_end)
            self._splice(at, at, f"\n{key} = {toml_text.laid_out(value, len(key))}")
        else:
            self._splice(0, 0, f"{key} = {toml_text.laid_out(value, len(key))}\n")

    def _add_sections(self, path: KeyPath, value: Keys | list[Keys], at: int) -> None:
        """Write a table under its [header], or each of a list under a [[header]]."""
        if isinstance(value, dict):
            sections = [f"[{_dotted(path)}]\n{toml_text.lines(value)}"]
        else:
            sections = [f"[[{_dotted(path)}]]\n{toml_text.lines(item)}" for item in value]
        line_end = "" if at == 0 or self.text[at - 1] in "\r\n" else "\n"
        self._splice(at, at, line_end + "".join(f"\n{section}" for section in sections))

    def _insert(self, path: KeyPath, index: int, items: list[Any]) -> None:
        """Put items into a list, before the one at this index."""
        span = self._spans(path)[-1]
        if span.style == "value":
            for step, item in enumerate(items):
                span = self._spans(path)[-1]
                self._insert_inline(span, _entries_of(span), index + step, toml_text.value(item))
        elif index == 0:
            self._add_sections(path, items, span.inner[0].start)
        else:
            end = max(each.end for each in _with_all_inside(span.inner[index - 1]))
            rest = _COMMENTS_AFTER.match(self.text, end)
            self._add_sections(path, items, rest.end() if rest else end)

    def _insert_inline(self, holder: Span, entries: list[Span], index: int, text: str) -> None:
        """Put an entry between brackets: on a line of its own, if the one before it has one."""
        if index == 0:
            self._splice(holder.start + 1, holder.start + 1, f"{text}, " if entries else text)
            return
        previous = entries[index - 1]
        indent = self.text[self._start_of_line(previous.entry_start) : previous.entry_start]
        rest = _REST_OF_LINE.match(self.text, previous.end)
        if indent.strip() or not rest:
            self._splice(previous.end, previous.end, f", {text}")
        elif rest[0].lstrip().startswith(","):
            self._splice(rest.end(), rest.end(), f"\n{indent}{text},")
        else:
            self._splice(rest.end(), rest.end(), f"\n{indent}{text}")
            self._splice(previous.end, previous.end, ",")

    def _remove(self, path: KeyPath) -> None:
        """Take a value out, with its key. Comments on it and among its lines stay."""
        *above, span = self._spans(path)
        is_inline = any(each.style == "value" for each in above)
        for line in sorted(_lines_of(span), key=lambda each: -each.start):
            start, end = line.entry_start, line.end
            comma = _COMMA.match(self.text, end) if is_inline else None
            if comma:
                self._splice(comma.start(2), comma.end(2), "")
            elif is_inline and self.text[:start].rstrip(" \t").endswith(","):
                start = self.text.rindex(",", 0, start)
            self._delete(start, end)

    def _delete(self, start: int, end: int) -> None:
        """Delete a piece of the text, and its line if that leaves it blank."""
        line_start = self._start_of_line(start)
        rest = _BLANK_REST_OF_LINE.match(self.text, end)
        if rest and not self.text[line_start:start].strip():
            start, end = line_start, rest.end()
        self._splice(start, end, "")

    def _start_of_line(self, at: int) -> int:
        return max(self.text.rfind(sign, 0, at) for sign in "\r\n") + 1

    def _end_of_line(self, at: int) -> int:
        line_end = _LINE_END.search(self.text, at)
        return line_end.start() if line_end else len(self.text)

    def _splice(self, start: int, end: int, new: str) -> None:
        new = toml_text.in_ascii(new) if self.ascii_only else new
        self.text = self.text[:start] + new.replace("\n", self.line_end) + self.text[end:]
