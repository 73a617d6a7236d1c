"""How things are printed. A flag and its line in sheetgen.toml are read by the same function."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetgen.disk.campaign import settings_file
from sheetgen.disk.paths import PACKAGE
from sheetgen.disk.reading import read_text
from sheetgen.load import sizes
from sheetgen.load.labels.reader import read_labels
from sheetgen.load.sizes import HALVES
from sheetgen.names import advice, match_key
from sheetgen.problems import Failure, Place, Report

if TYPE_CHECKING:
    from sheetgen.formats.nodes import Node


class Kind(NamedTuple):
    """A kind of document. Each has a command, and may have a table in sheetgen.toml."""

    formats: tuple[str, ...]
    least_paper: str = ""  # as wide and as tall as this, or as its twin from across the Atlantic


_BOOK_OUTPUTS = sorted(file.stem for file in PACKAGE.glob("documents/book/outputs/[a-z]*.py"))
KINDS = {
    "sheet": Kind(("pdf", "png"), "a5"),
    "cards": Kind(("pdf", "png")),
    "screen": Kind(("pdf", "png"), "a4"),
    "tents": Kind(("pdf", "png"), "a5"),
    "pack": Kind(("pdf",), "a4"),
    "booklet": Kind(("pdf", *_BOOK_OUTPUTS)),
}
FORMATS = tuple(dict.fromkeys(ending for kind in KINDS.values() for ending in kind.formats))
_TWINS = {"a4": "letter", "a5": "half-letter"}


class Settings(NamedTuple):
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
    """Of the file that -o names; or nothing, for a folder."""
    ending = output.suffix[1:].lower()
    return ending if ending in FORMATS and not os.path.isdir(output) else ""  # noqa: PTH112


def _one_of(*options: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if found := next((o for o in options if match_key(o) == match_key(text)), None):
            return found
        raise ValueError(f"one of {', '.join(options)}. {advice(text, options)}".rstrip("."))

    return read


def _some_of(*options: str) -> Callable[[str], tuple[str, ...]]:
    """Make a reader of any number of the options, with commas between them."""
    read_one = _one_of(*options)
    return lambda text: tuple(read_one(word) for word in text.split(",") if word.strip())


def _matching(pattern: str, wanted: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(wanted)
        return text.strip()

    return read


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,9}", text.strip()) and low <= int(text) <= high):
            raise ValueError(f"a whole number from {low} to {high:,}")
        return int(text)

    return read


def _language(text: str) -> str:
    form = _matching(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", "a code such as de or pt-BR")
    return form(text).replace("_", "-")


# Each raises a ValueError that says what is wanted. A setting that isn't here is a switch.
READERS: dict[str, Callable[[str], Any]] = {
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
    "shop": _one_of("lulu", "kdp", "drivethru"),
    "runtime": str,
    "without": _some_of("sheets", "cards", "tents", "screen"),
    "sheet_thickness": lambda text: sizes.length(text, 0.02, 0.5),
}


class SettingsFile(NamedTuple):
    tables: dict[str, dict[str, Any]]  # by kind of document, and under "" the keys outside any
    papers: dict[str, Place]  # where each table names its paper

    def of(self, kind: str, flags: Mapping[str, Any] = {}) -> Settings:
        """The file's own keys; over them its table for this kind; over those the flags."""
        common, (formats, least) = Settings(**self.tables.get("", {})), KINDS[kind]
        if kind == "booklet":
            common = common._replace(paper=HALVES.get(common.paper, common.paper))
        if kind not in ("sheet", "cards", "booklet") or common.format not in formats:
            common = common._replace(format="pdf")
        settings = common._replace(**{**self.tables.get(kind, {}), **flags})
        if least and _is_smaller(settings.paper, least):
            place = None if "paper" in flags else self.papers.get(kind) or self.papers[""]
            fix = f"Give --paper {least}" if not place else f'Put paper = "{least}" under [{kind}]'
            raise Failure.at(
                place or Place("sheetgen"),
                f"{settings.paper} paper is too small for `{kind}`, which needs {least} or "
                f"{_TWINS[least]} at the least, upright. {fix}.",
            )
        return settings


def _is_smaller(paper: str, least: str) -> bool:
    papers = map(sizes.size_of, (paper, least, _TWINS[least]))
    return any(own < min(one, other) for own, one, other in zip(*papers, strict=True))


def read_settings(home: Path) -> SettingsFile:
    if not (path := settings_file(home)):
        return SettingsFile({}, {})
    from sheetgen.formats import nodes, toml  # a build with nothing to do may not need them

    root, report = toml.parse(read_text(path, str(path)), str(path)), Report()
    found = nodes.sort_keys(root, [*Settings._fields, *KINDS], report)[0]
    tables = {"": {key: node for key, node in found.items() if key not in KINDS}}
    for kind, node in found.items():
        with report.catching():
            if kind in KINDS and node.is_table:
                own = [key for key in Settings._fields if key != "labels"]  # those serve all
                tables[kind] = nodes.sort_keys(node, own, report)[0]
            elif kind in KINDS and node.flag():  # tents = true
                tables[kind] = {}
    values = {kind: _values(table, report) for kind, table in tables.items()}
    for kind in (kind for kind in values if kind):
        if values[kind].get("format", "pdf") not in KINDS[kind].formats:
            wanted = " or ".join(KINDS[kind].formats)
            report.error(tables[kind]["format"].place, f"Under [{kind}], format must be {wanted}.")
    report.in_order().stop_on_errors()
    return SettingsFile(values, {k: t["paper"].place for k, t in tables.items() if "paper" in t})


def _values(found: dict[str, "Node"], report: Report) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, node in found.items():
        with report.catching():
            if key == "labels":
                values[key] = read_labels(node, report)
            elif key in READERS:
                try:
                    values[key] = READERS[key](",".join(item.text() for item in node.items()))
                except ValueError as error:
                    node.fail(f"{node.key} must be {error}{'' if '?' in str(error) else '.'}")
            else:
                values[key] = node.flag()
    return values
