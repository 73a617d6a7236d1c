"""How things are printed. A flag, a keyword and a line of sheetgen.toml share one reader."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.disk.campaign import settings_file
from sheetgen.disk.paths import PACKAGE
from sheetgen.disk.reading import read_text
from sheetgen.language import listed
from sheetgen.load import sizes
from sheetgen.load.labels import read_labels
from sheetgen.names import advice, closest, match_key
from sheetgen.problems import Failure, Place, Report

if TYPE_CHECKING:
    from sheetgen.formats.nodes import Node


class DocumentKind(NamedTuple):
    """A kind of document. Each has a command, and may have a table in sheetgen.toml."""

    formats: tuple[str, ...]
    least_paper: str = ""  # as wide and as tall as this, or as its twin from across the Atlantic


_BOOK_OUTPUTS = sorted(file.stem for file in PACKAGE.glob("documents/book/outputs/[a-z]*.py"))
KINDS = {
    "sheet": DocumentKind(("pdf", "png"), "a5"),
    "cards": DocumentKind(("pdf", "png")),
    "screen": DocumentKind(("pdf", "png"), "a4"),
    "tents": DocumentKind(("pdf", "png"), "a5"),
    "pack": DocumentKind(("pdf",), "a4"),
    "booklet": DocumentKind(("pdf", *_BOOK_OUTPUTS)),
}
FORMATS = tuple(dict.fromkeys(ending for kind in KINDS.values() for ending in kind.formats))
# A `format` at the top of sheetgen.toml is for these alone. The others need it in their own table.
_FOLLOW_THE_COMMON_FORMAT = ("sheet", "cards", "booklet")
_TWINS = {"a4": "letter", "a5": "half-letter"}


class Settings(NamedTuple):
    """Every setting, with its default. The docs say which documents heed each."""

    paper: str = "a4"
    theme: str = ""  # or else the game's
    language: str = ""  # likewise
    labels: tuple[tuple[str, str], ...] = ()
    ink_saver: bool = False
    draft: bool = False
    gm: bool = False  # the game master's edition, which has the secrets
    format: str = "pdf"
    dpi: int = 300
    fillable: bool = False
    large_print: bool = False
    history: bool = False
    size: str = "poker"
    backs: str = "none"
    flip: str = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    bleed: float | None = None  # in millimetres; cards and books have their own defaults
    single: bool = False
    impose: bool = False
    pdf: bool = True  # whether a site has the book's PDF
    print: bool = False
    signature: int = 2
    sheet_thickness: float | None = None  # in millimetres; or else the shop's
    shop: str = ""  # the print-on-demand shop whose rules `print` follows
    builder: bool = False  # whether a game's site has the character builder
    runtime: str = ""  # a folder that holds Pyodide; or else the copy in the user's cache
    without: tuple[str, ...] = ()  # the parts that a pack leaves out


def format_of(output: Path) -> str:
    """Return the format of the file that -o names, or "" if it names a folder."""
    ending = output.suffix[1:].lower()
    return ending if ending in FORMATS and not os.path.isdir(output) else ""  # noqa: PTH112


# A reader takes a setting's text. It raises a ValueError that completes "It must be …".
Reader = Callable[[str], Any]


def _one_of(*options: str) -> Callable[[str], str]:
    """Make a reader of one of the options, in any case."""

    def read(text: str) -> str:
        for option in options:
            if match_key(option) == match_key(text):
                return option
        near = closest(text, options)
        raise ValueError(listed(options, "or") + (f". Did you mean {near}?" if near else ""))

    return read


def _some_of(*options: str) -> Reader:
    """Make a reader of any number of the options, with commas between them."""
    read_one = _one_of(*options)
    return lambda text: tuple(read_one(word) for word in text.split(",") if word.strip())


def _matching(pattern: str, wanted: str) -> Callable[[str], str]:
    """Make a reader of text that fits a pattern, which `wanted` puts into words."""

    def read(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(wanted)
        return text.strip()

    return read


def _whole(low: int, high: int) -> Reader:
    """Make a reader of a whole number within a range."""

    def read(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text.strip()) and low <= int(text) <= high):
            raise ValueError(f"a whole number from {low} to {high:,}")
        return int(text)

    return read


def _language(text: str) -> str:
    read = _matching(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", "a code such as de or pt-BR")
    return read(text).replace("_", "-")


# A setting that has no reader is a switch.
READERS: dict[str, Reader] = {
    "paper": sizes.paper_name,
    "theme": _matching(r"\w[\w -]{0,59}", "a theme's id, such as almanac"),
    "language": _language,
    "format": _one_of(*FORMATS),
    "dpi": _whole(36, 1_200),
    "size": sizes.card_name,
    "backs": _one_of("none", "duplex", "fold"),
    "flip": _one_of("long", "short"),
    "back_offset": sizes.offset,
    "bleed": lambda text: sizes.length(text, 0, 12.7),
    "signature": _whole(1, 64),
    "sheet_thickness": lambda text: sizes.length(text, 0.02, 0.5),
    "shop": _one_of("lulu", "kdp", "drivethru"),
    "runtime": str,
    "without": _some_of("sheets", "handouts", "encounters", "screen", "tents", "cards"),
}


def read_setting(kind: str, name: str, text: str) -> Any:
    """Read a setting for one kind of document, or for any if `kind` is none of `KINDS`.

    Its ValueError says "must be …", and offers only what suits the kind.
    """
    try:
        if kind in KINDS and name == "format":
            return _one_of(*KINDS[kind].formats)(text)
        if kind in KINDS and name == "paper":
            papers = [paper for paper in sizes.PAPERS if not _is_too_small(paper, kind)]
            return sizes.paper_name(text, offered=papers)
        return READERS[name](text)
    except ValueError as error:
        wanted = str(error)
        raise ValueError(f"must be {wanted}{'' if wanted.endswith('?') else '.'}") from None


def read_keywords(kind: str, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Read the settings that a program gives. A wrong one raises TypeError or ValueError."""
    known = [name for name in Settings._fields if name not in ("labels", "format")]
    settings = {}
    for name, value in keywords.items():
        if name not in known:
            raise TypeError(f"There is no setting called {name}. {advice(name, known)}")
        if value is None:
            continue
        if name not in READERS:
            if not isinstance(value, bool):
                raise TypeError(f"{name} must be True or False.")
            settings[name] = value
            continue
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        try:
            settings[name] = read_setting(kind, name, text)
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None
    return settings


class SettingsFile(NamedTuple):
    """What a sheetgen.toml says."""

    tables: dict[str, dict[str, Any]]  # by kind of document, and under "" the keys outside any
    papers: dict[str, Place]  # where each table names its paper

    def of(self, kind: str, flags: Mapping[str, Any] = {}) -> Settings:
        """Return the settings for a kind: the common keys, then its own table, then the flags."""
        common = Settings(**self.tables.get("", {}))
        if kind == "booklet":
            common = common._replace(paper=sizes.HALVES.get(common.paper, common.paper))
        if kind not in _FOLLOW_THE_COMMON_FORMAT or common.format not in KINDS[kind].formats:
            common = common._replace(format="pdf")
        settings = common._replace(**{**self.tables.get(kind, {}), **flags})
        if _is_too_small(settings.paper, kind):
            raise self._refusal_of(settings.paper, kind, is_a_flag="paper" in flags)
        return settings

    def _refusal_of(self, paper: str, kind: str, *, is_a_flag: bool) -> Failure:
        """Say that paper is too small for a kind of document, at the place that named it."""
        least = KINDS[kind].least_paper
        if is_a_flag:
            place, fix = Place("sheetgen"), f"Give --paper {least}"
        else:
            place = self.papers.get(kind) or self.papers[""]
            fix = f'Put paper = "{least}" under [{kind}]'
        return Failure.at(
            place,
            f"{paper} paper is too small for `{kind}`, which needs {least} or {_TWINS[least]} at "
            f"the least, upright. {fix}.",
        )


def _is_too_small(paper: str, kind: str) -> bool:
    """Say whether paper is narrower or shorter than a kind of document needs."""
    if not (least := KINDS[kind].least_paper):
        return False
    own, one, other = map(sizes.size_of, (paper, least, _TWINS[least]))
    return own.width < min(one.width, other.width) or own.height < min(one.height, other.height)


def read_settings(home: Path) -> SettingsFile:
    """Read a campaign's sheetgen.toml, if it has one. It fails with all of the file's errors."""
    if not (path := settings_file(home)):
        return SettingsFile({}, {})
    from sheetgen.formats import toml  # a build with nothing to do may not need it

    report = Report()
    tables = _tables_in(toml.parse(read_text(path, str(path)), str(path)), report)
    values = {kind: _values_of(table, kind, report) for kind, table in tables.items()}
    report.in_order().stop_on_errors()
    papers = {kind: table["paper"].place for kind, table in tables.items() if "paper" in table}
    return SettingsFile(values, papers)


def _tables_in(root: "Node", report: Report) -> dict[str, dict[str, "Node"]]:
    """Sort a file's keys by the kind of document that they are for; "" has the common ones."""
    from sheetgen.formats.nodes import sort_keys

    found = sort_keys(root, [*Settings._fields, *KINDS], report)[0]
    tables = {"": {key: node for key, node in found.items() if key not in KINDS}}
    keys_of_a_kind = [key for key in Settings._fields if key != "labels"]  # those serve all
    for kind in (key for key in found if key in KINDS):
        with report.catching():
            if found[kind].is_table:
                tables[kind] = sort_keys(found[kind], keys_of_a_kind, report)[0]
            elif found[kind].flag():  # tents = true
                tables[kind] = {}
    return tables


def _values_of(table: dict[str, "Node"], kind: str, report: Report) -> dict[str, Any]:
    """Read each setting in one table."""
    values: dict[str, Any] = {}
    for key, node in table.items():
        with report.catching():
            if key == "labels":
                values[key] = read_labels(node, report)
            elif key not in READERS:
                values[key] = node.flag()
            else:
                try:
                    text = ",".join(item.text() for item in node.items())
                    values[key] = read_setting(kind, key, text)
                except ValueError as error:
                    node.fail(f"{node.key} {error}")
    return values
