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

_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,30})(?:[.,](?!000\b)0+)? ?%?")  # 1,000 may be a thousand
_LIKE_A_DATE = re.compile(r"[0-9]+([-/.])[0-9]+\1[0-9]+|[0-9]+[- ][^\W0-9]{3}|[^\W0-9]{3}-[0-9]+")
_DATES = (datetime.date, datetime.time, datetime.timedelta)

Keys = dict[str, Any]  # a table of plain values, as a TOML library gives it
KeyPath = tuple[str | int, ...]  # the keys and indexes that lead down to one value


class Table(list["Node"]):
    """A table's entries. It is a list, because two of them may spell one name."""


class Node(NamedTuple):
    value: Any  # a scalar, a list of nodes, or a Table
    place: Place
    key: str = ""  # as typed; an item has its list's
    key_place: Place | None = None
    loose: bool = False  # from a spreadsheet, where lists and tables are written as text
    shown: str = ""  # how a number looks in its file, where that is not plain: +4, 7%, 1.50

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, Table)

    @property
    def is_list(self) -> bool:
        return type(self.value) is list

    @property
    def at_key(self) -> Place:
        return self.key_place or self.place

    def fail(self, message: str) -> NoReturn:
        raise Failure.at(self.place, message)

    def refuse(self, wanted: str) -> NoReturn:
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
        """Text that may have paragraphs. A list is taken as its lines."""
        if type(self.value) is list:
            return "\n\n".join(item.prose() for item in self.value)
        if self.shown and type(self.value) in (int, float):
            return visible(self.shown)
        if isinstance(self.value, (bool, Table)) or (self.loose and isinstance(self.value, _DATES)):
            self.refuse("text" if self.loose else "text in quotes")
        if re.search("[\b\f]", str(self.value)) and not self.loose:
            self.fail(f"A backslash in {self.key} became a code. Put the text in 'single quotes'.")
        return visible(re.sub("\r\n?|[\v\u2028]", "\n", str(self.value))).strip()

    def text(self) -> str:
        if isinstance(self.value, list):
            self.refuse("one piece of text in quotes")
        return re.sub(r"[ \t\n]+", " ", self.prose())

    def as_line(self) -> str:
        """Any value in words, for a line that is printed under its key."""
        if self.is_table:
            return ", ".join(f"{to_title(entry.key)} {entry.as_line()}" for entry in self.value)
        if isinstance(self.value, list):
            return ", ".join(item.as_line() for item in self.items())
        if isinstance(self.value, bool):
            return noted("Yes") if self.value else noted("No")
        return (
            visible(self.shown or str(self.value))
            if isinstance(self.value, _DATES)
            else self.prose()
        )

    def file_name(self) -> str:
        if isinstance(self.value, str) and re.search(r"[\0-\x1f]", self.value) and not self.loose:
            what = "a line break" if "\n" in self.value else "a control character"
            self.fail(
                f"A backslash in {self.key} became {what}. "
                "Use / in the path, or put it in 'single quotes'."
            )
        self.text()  # refuses a list or a table; the name itself keeps its spaces as typed
        return str(self.value).strip()

    def whole(self, most: int = limits.RATING) -> int:
        value = self.value
        if isinstance(value, float) and self.loose and self.shown:
            value = self.shown  # which its format may have rounded
        if isinstance(value, str):
            found = _WHOLE.fullmatch(
                " ".join(re.sub("[‐-—−]", "-", unicodedata.normalize("NFKC", value)).split())
            )
            value = int(found[1] + found[2]) if found else value
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            self.refuse("a whole number, such as 40")
        if abs(value) > most:
            self.fail(f"{self.key} is past the limit of {most:,}. Use a smaller number.")
        return value

    def flag(self) -> bool:
        word = str(self.value).strip().lower()
        if word not in ("true", "false", "yes", "no"):
            self.refuse("true or false")
        return word in ("true", "yes")

    def choice(self, options: Mapping[str, str]) -> str:
        """The id of the option that this names. Options are ids, by each of their names."""
        text = self.text()
        for name, key in options.items():
            if match_key(text) in (match_key(name), match_key(key)):
                return key
        self.fail(f"{self.key} can't be {quoted(text)}. {advice(text, options)}")

    def items(self, separators: str = ",;") -> list["Node"]:
        """A list's items. One value stands for a list of one."""
        if type(self.value) is list:
            return [item for item in self.value if item.value != ""]
        if self.loose and isinstance(self.value, str):
            return [self._replace(value=part) for part in split(self.value, separators)]
        return [] if self.value == "" else [self]

    def table(self, report: Report) -> list["Node"]:
        """A table's entries. A name given twice is reported, and its first value stands."""
        if not self.is_table:
            self.refuse(f"a table: [{self.key}], with a name = value on each line below")
        first: dict[str, Node] = {}
        for entry in self.value:
            if (earlier := first.setdefault(match_key(entry.key), entry)) is not entry:
                report_twice(earlier, entry, report)
        return list(first.values())

    def get(self, key: str) -> "Node | None":
        entries: list[Node] = self.value if self.is_table else []
        return next((entry for entry in entries if match_key(entry.key) == match_key(key)), None)

    def without(self, *keys: str) -> "Node":
        """Return a table without the entries that have these match keys."""
        if not self.is_table:
            return self
        return self._replace(value=Table(e for e in self.value if match_key(e.key) not in keys))

    def plain(self) -> Any:
        if self.is_table:
            return {entry.key: entry.plain() for entry in self.value}
        return [item.plain() for item in self.value] if type(self.value) is list else self.value

    def phrases(self) -> Iterator[Phrase]:
        if not self.key.isascii():
            yield Phrase(self.key, self.key, self.at_key)
        if isinstance(self.value, list):
            for child in self.value:
                yield from child.phrases()
        elif isinstance(self.value, str) and not self.value.isascii():
            yield Phrase(self.key, self.value, self.place)


def node_of(value: Any, key: str, place: Place) -> Node:
    """Plain values, as if they had all been typed at one place."""
    if isinstance(value, dict):
        value = Table(node_of(inner, name, place) for name, inner in value.items())
    elif isinstance(value, list):
        value = [node_of(item, key, place) for item in value]
    return Node(value, place, key)


def split(text: str, separators: str) -> list[str]:
    """Split at line ends and separators, but not inside brackets or 1,000."""
    parts = re.findall(rf"(?:\([^()\n]*\)|[0-9],(?=[0-9]{{3}}\b)|[^{separators}\n])+", text)
    return [part.strip() for part in parts if part.strip()]


def misspelt(key: str, known: Iterable[str]) -> str | None:
    """The known key that this is a slip of the finger from. Where any key is allowed, only that
    is worth a warning: Cost is not meant as count."""
    by_key = {match_key(name): name for name in known}
    near = difflib.get_close_matches(match_key(key)[:80], by_key, n=1, cutoff=0.8)
    swapped = (other for other in by_key if sorted(other) == sorted(match_key(key)))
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
    """A table's entries by id; and the ids that its unknown keys, now reported, seem to mean.

    `known` is ids, or ids by each of their names. `explain` may give a better message,
    or "" for none.
    """
    names = known if isinstance(known, Mapping) else {key: key for key in known}
    ids = {match_key(name): key for name, key in names.items()}
    one_each = {match_key(name): name for name in names}.values()
    found: dict[str, Node] = {}
    meant = set()
    for entry in node.table(report):
        if (key := ids.get(match_key(entry.key))) in found:
            report_twice(found[key], entry, report)
        elif key is not None:
            found[key] = entry
        elif (message := explain(entry)) is not None:
            if message:
                report.error(entry.at_key, message)
        else:
            what = "column" if entry.loose else "key"
            where = f" in {node.key}" if node.key else ""
            options = one_each if len(report) < limits.SUGGESTIONS else ()
            report.error(
                entry.at_key,
                f"Unknown {what} {quoted(entry.key)}{where}. {advice(entry.key, options)}",
            )
            meant |= {names[guess]} if (guess := closest(entry.key, options)) else set()
    return found, meant - set(found)
