"""How things are printed: the flags, and their defaults from sheetgen.toml."""

import re
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from sheetgen.disk.campaign import settings_file
from sheetgen.disk.reading import read_text
from sheetgen.problems import Report

Paper = Literal["a4", "letter", "a5", "half-letter"]
Size = Literal["poker", "tarot", "index"]
Backs = Literal["none", "duplex", "fold"]
Flip = Literal["long", "short"]
HALVES: dict[str, Paper] = {"a4": "a5", "letter": "half-letter"}
WHOLES: dict[str, Paper] = {"a5": "a4", "half-letter": "letter"}
MOST_OFFSET = 10


class Settings(NamedTuple):
    paper: Paper = "a4"
    ink_saver: bool = False
    draft: bool = False
    fillable: bool = False
    large_print: bool = False
    size: Size = "poker"
    backs: Backs = "none"
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    impose: bool = False

    def halved(self) -> "Settings":
        """For a booklet."""
        return self._replace(paper=HALVES[self.paper])


def parse_offset(text: str) -> tuple[float, float]:
    number = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(?:mm)?\s*"
    found = re.fullmatch(f"{number}[,; ]{number}", text.replace("−", "-")[:50])
    if not found or max(abs(float(found[1])), abs(float(found[2]))) > MOST_OFFSET:
        raise ValueError(f"millimetres right and down, each {MOST_OFFSET} at most, as in 1.5,-0.5")
    return float(found[1]), float(found[2])


def read_settings(home: Path) -> Settings:
    if not (path := settings_file(home)):
        return Settings()
    from sheetgen.formats import (
        nodes,  # a build with nothing to do may not need them
        toml,  # a build with nothing to do may not need them
    )

    root, report = toml.parse(read_text(path, str(path)), str(path)), Report()
    values: dict[str, Any] = {}
    for key, node in nodes.sort_keys(root, Settings._fields, report)[0].items():
        with report.catching():
            if key == "back_offset":
                try:
                    values[key] = parse_offset(",".join(item.text() for item in node.items()))
                except ValueError as error:
                    node.fail(f"{node.key} must be {error}.")
            elif key == "paper":
                values[key] = node.choice({"a4": "a4", "letter": "letter", "US Letter": "letter"})
            elif options := get_args(Settings.__annotations__[key]):
                values[key] = node.choice({option: option for option in options})
            else:
                values[key] = node.flag()
    report.stop_on_errors()
    return Settings(**values)
