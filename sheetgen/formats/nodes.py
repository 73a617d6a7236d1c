"""A value from a user's file, with its place. TOML and spreadsheets are both read into these."""

import datetime
import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, NoReturn

from sheetgen import limits
from sheetgen.language import noted
from sheetgen.names import advice, closest, match_key, quoted, to_title
from sheetgen.problems import Failure, Phrase, Place, Report, visible

Keys = dict[str, Any]  # a table of plain values, as a TOML library gives it
KeyPath = tuple[str | int, ...]  # the keys and indexes that lead down to one value

# 40, +40, 40% or 40.0; but not 1,000, which may be one or a thousand.
_WHOLE = re.compile(r"(?P<sign>[-+]?) ?(?P<digits>[0-9]{1,30})(?:[.,](?!000\b)0+)? ?%?")
_LIKE_A_DATE = re.compile(r"[0-9]+([-/.])[0-9]+\1[0-9]+|[0-9]+[- ][^\W0-9]{3}|[^\W0-9]{3}-[0-9]+")
_SPACES = re.compile(r"[ \t\n]+")
_DATES = (datetime.date, datetime.time, datetime.timedelta)
_SLIP_LIKENESS = 0.8  # how alike two names must be, for one to be a slip of the finger


class Table(list["Node"]):
    """A table's entries. It is a list, because two of them may spell one name."""


class Node(NamedTuple):
    """One value. Its methods read it as a given type, or fail with a message at its place."""

    value: Any  # a scalar, a list of nodes, or a Table
    place: Place
    key: str = ""  # as typed; an item has its list's
    key_place: Place | None = None
    loose: bool = False  # from a spreadsheet, where lists and tables are written as text
    shown: str = ""  # how it looks in its file, where that is not plain: +4, 7%, 1.50, a dash
    is_verbatim: bool = False  # a cell that isn't to be read, but only printed as it was typed

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, Table)

    @property
    def is_list(self) -> bool:
        return type(self.value) is list

    @property
    def is_dash(self) -> bool:
        """Whether this is a cell that says "none", as opposed to one that was left empty."""
        return self.value == "" and bool(self.shown)

    @property
    def at_key(self) -> Place:
        return self.key_place or self.place

    def fail(self, message: str) -> NoReturn:
        raise Failure.at(self.place, message)

    def refuse(self, wanted: str) -> NoReturn:
        """Fail, saying what this value is, and that it must be what is `wanted`."""
        value = self.value
        if self.loose and (isinstance(value, _DATES) or _LIKE_A_DATE.fullmatch(str(value))):
            self.fail(
                f"The spreadsheet turned {self.key} into a date ({value}). "
                "Format the column as text, and type the cell again."
            )
        if isinstance(value, list):
            found = "a table" if self.is_table else "a list"
        else:
            found = quoted(value) if isinstance(value, str) else str(value).lower()
        self.fail(f"{self.key} is {found}, but it must be {wanted}.")

    def prose(self) -> str:
        """Return text that may have paragraphs. A list is taken as its paragraphs."""
        if isinstance(self.value, str) and self.value.isprintable():  # as nearly all text is
            return self.value.strip()
        if self.is_list:
            return "\n\n".join(item.prose() for item in self.value)
        if self.shown and type(self.value) in (int, float):
            return visible(self.shown)
        if isinstance(self.value, (bool, Table)) or (self.loose and isinstance(self.value, _DATES)):
            self.refuse("text" if self.loose else "text in quotes")
        if re.search("[\b\f]", str(self.value)) and not self.loose:
            self.fail(f"A backslash in {self.key} became a code. Put the text in 'single quotes'.")
        return visible(re.sub("\r\n?|[\v\u2028]", "\n", str(self.value))).strip()

    def text(self) -> str:
        """Return text on one line."""
        if isinstance(self.value, list):
            self.refuse("one piece of text in quotes")
        return _SPACES.sub(" ", self.prose())

    def as_line(self) -> str:
        """Return any value in words, for a line that is printed under its key."""
        if self.is_table:
            return ", ".join(f"{to_title(entry.key)} {entry.as_line()}" for entry in self.value)
        if self.is_list:
            return ", ".join(item.as_line() for item in self.items())
        if isinstance(self.value, bool):
            return noted("Yes") if self.value else noted("No")
        if isinstance(self.value, _DATES):
            return visible(self.shown or str(self.value))
        return self.prose()

    def file_name(self) -> str:
        """Return a path as it was typed, with its spaces."""
        if isinstance(self.value, str) and re.search(r"[\0-\x1f]", self.value) and not self.loose:
            what = "a line break" if "\n" in self.value else "a control character"
            self.fail(
                f"A backslash in {self.key} became {what}. "
                "Use / in the path, or put it in 'single quotes'."
            )
        self.text()  # refuses a list or a table
        return str(self.value).strip()

    def whole(self, most: int = limits.RATING) -> int:
        """Return a whole number, which may be typed as text, from -most to most."""
        value = self.value
        if isinstance(value, float) and self.loose and self.shown:
            value = self.shown  # which its format may have rounded
        if isinstance(value, str):
            plain = re.sub("[‐-—−]", "-", unicodedata.normalize("NFKC", value))
            if found := _WHOLE.fullmatch(" ".join(plain.split())):
                value = int(found["sign"] + found["digits"])
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            self.refuse("a whole number, such as 40")
        if abs(value) > most:
            self.fail(f"{self.key} is past the limit of {most:,}. Use a smaller number.")
        return value

    def flag(self) -> bool:
        """Return true or false, which may also be typed as yes or no."""
        word = str(self.value).strip().lower()
        if word not in ("true", "false", "yes", "no"):
            self.refuse("true or false")
        return word in ("true", "yes")

    def choice(self, options: Mapping[str, str]) -> str:
        """Return the id of the option that this names. Options are ids, by each of their names."""
        text = self.text()
        for name, key in options.items():
            if match_key(text) in (match_key(name), match_key(key)):
                return key
        self.fail(f"{self.key} can't be {quoted(text)}. {advice(text, options)}")

    def items(self, separators: str = ",;") -> list["Node"]:
        """Return a list's items. One value stands for a list of one, and a cell is split."""
        if self.is_list:
            return [item for item in self.value if item.value != ""]
        if self.loose and isinstance(self.value, str):
            return [self._replace(value=part) for part in split(self.value, separators)]
        return [] if self.value == "" else [self]

    def table(self, report: Report) -> list["Node"]:
        """Return a table's entries. A name given twice is reported, and its first value stands."""
        if not self.is_table:
            self.refuse(f"a table: [{self.key}], with a name = value on each line below")
        firsts: dict[str, Node] = {}
        for entry in self.value:
            first = firsts.setdefault(match_key(entry.key), entry)
            if first is not entry:
                report_twice(first, entry, report)
        return list(firsts.values())

    def get(self, key: str) -> "Node | None":
        """Return a table's entry by any spelling of its key, or None."""
        wanted = match_key(key)
        entries: list[Node] = self.value if self.is_table else []
        for entry in entries:
            if match_key(entry.key) == wanted:
                return entry
        return None

    def without(self, *keys: str) -> "Node":
        """Return a table without the entries that have these match keys."""
        if not self.is_table:
            return self
        return self.with_entries(e for e in self.value if match_key(e.key) not in keys)

    def with_entries(self, entries: Iterable["Node"]) -> "Node":
        """Return a table of these entries, in this node's place."""
        return self._replace(value=Table(entries))

    def plain(self) -> Any:
        """Return the value as dicts, lists and scalars, with no places."""
        if self.is_table:
            return {entry.key: entry.plain() for entry in self.value}
        return [item.plain() for item in self.value] if self.is_list else self.value

    def phrases(self) -> Iterator[Phrase]:
        """Yield each key and text that isn't ASCII, so that a missing glyph can be traced."""
        if not self.key.isascii():
            yield Phrase(self.key, self.key, self.at_key)
        if isinstance(self.value, list):
            for child in self.value:
                yield from child.phrases()
        elif isinstance(self.value, str) and not self.value.isascii():
            yield Phrase(self.key, self.value, self.place)


def node_of(value: Any, key: str, place: Place) -> Node:
    """Return plain values as nodes, as if they had all been typed at one place."""
    if isinstance(value, dict):
        value = Table(node_of(inner, name, place) for name, inner in value.items())
    elif isinstance(value, list):
        value = [node_of(item, key, place) for item in value]
    return Node(value, place, key)


def split(text: str, separators: str) -> list[str]:
    """Split text at line ends and separators, but not inside brackets or 1,000."""
    parts = re.findall(rf"(?:\([^()\n]*\)|[0-9],(?=[0-9]{{3}}\b)|[^{separators}\n])+", text)
    return [part.strip() for part in parts if part.strip()]


def misspelt(key: str, known: Iterable[str]) -> str | None:
    """Return the known name that this is a slip of the finger from, if there is one.

    It is stricter than `closest`, for places where any name is allowed: Cost isn't meant as count.
    """
    by_key, typed = {match_key(name): name for name in known}, match_key(key)
    near = difflib.get_close_matches(typed[:80], by_key, n=1, cutoff=_SLIP_LIKENESS)
    swapped = (other for other in by_key if sorted(other) == sorted(typed))
    return by_key.get(near[0] if near else next(swapped, ""))


def report_twice(first: Node, again: Node, report: Report) -> None:
    where = "another column" if again.loose else f"line {first.at_key.line}"
    report.error(again.at_key, f"{again.key} is given twice: {where} has {first.key}. Keep one.")


def sort_keys(
    node: Node,
    known: Iterable[str] | Mapping[str, str],
    report: Report,
    explain: Callable[[Node], str | None] = lambda _: None,
) -> tuple[dict[str, Node], set[str]]:
    """Return a table's entries by id; and the ids that its unknown keys, now reported, may mean.

    `known` is ids, or ids by each of their names. For an unknown key, `explain` may give a better
    message, or "" for none.
    """
    names = known if isinstance(known, Mapping) else {key: key for key in known}
    ids = {match_key(name): key for name, key in names.items()}
    found: dict[str, Node] = {}
    meant = set()
    for entry in node.table(report):
        key = ids.get(match_key(entry.key))
        if key in found:
            report_twice(found[key], entry, report)
        elif key is not None:
            found[key] = entry
        elif (message := explain(entry)) is None:
            if guess := _report_unknown(entry, node, names, report):
                meant.add(names[guess])
        elif message:
            report.error(entry.at_key, message)
    return found, meant - set(found)


def _report_unknown(entry: Node, table: Node, names: Iterable[str], report: Report) -> str | None:
    """Report a key that a table can't have, and return the name that was probably meant."""
    one_of_each = {match_key(name): name for name in names}.values()
    options = one_of_each if len(report) < limits.SUGGESTIONS else ()
    what = "column" if entry.loose else "key"
    where = f" in {table.key}" if table.key else ""
    message = f"Unknown {what} {quoted(entry.key)}{where}. {advice(entry.key, options)}"
    report.error(entry.at_key, message)
    return closest(entry.key, options)
