"""Reads the `[labels]` of sheetgen.toml."""

from typing import TYPE_CHECKING

from sheetgen.language import PLACEHOLDER, listed
from sheetgen.names import quoted
from sheetgen.problems import Report

if TYPE_CHECKING:
    from sheetgen.formats.nodes import Node

_LONGEST_ON_ONE_LINE = 80  # a longer key is a passage, such as a reminder, which may have several


def read_labels(table: "Node", report: Report) -> tuple[tuple[str, str], ...]:
    """Read each English text with its label. Case counts: `Rating` and `rating` both print."""
    if not table.is_table:
        table.refuse('a table: [labels], with a line such as Gear = "Kit" below')
    labels = {}
    for entry in table.value:
        with report.catching():
            key = " ".join(entry.key.split())
            labels[key] = _read_label(key, entry)
    return tuple((key, text) for key, text in labels.items() if text)


def _read_label(english: str, entry: "Node") -> str:
    """Read one label, which must have the same {placeholders} as the English."""
    text = entry.prose()
    if "{{" in english:  # a reminder with formulas, which a translation may use as it likes
        return text
    wanted, given = set(PLACEHOLDER.findall(english)), set(PLACEHOLDER.findall(text))
    if text and given not in (wanted, wanted | {"count"}):  # a counted label may show its count
        names = listed(f"{{{name}}}" for name in sorted(wanted))
        fix = f"exactly {names}" if wanted else "nothing in { }"
        entry.fail(f"The label for {quoted(english)} must have {fix}, as the English has.")
    return text if len(english) > _LONGEST_ON_ONE_LINE else entry.text()
