"""Reads the `[labels]` of sheetgen.toml."""

from typing import TYPE_CHECKING

from sheetgen.language import PLACEHOLDER, listed
from sheetgen.names import quoted
from sheetgen.problems import Report

if TYPE_CHECKING:
    from sheetgen.formats.nodes import Node


def read_labels(table: "Node", report: Report) -> tuple[tuple[str, str], ...]:
    """Keys are told apart by case, since both `Rating` and `rating` are printed."""
    if not table.is_table:
        table.refuse('a table: [labels], with a line such as Gear = "Kit" below')
    labels = {}
    for entry in table.value:
        with report.catching():
            key, text = " ".join(entry.key.split()), entry.prose()
            wanted, given = (set(PLACEHOLDER.findall(each)) for each in (key, text))
            if text and "{{" not in key and wanted != given - ({"count"} - wanted):
                names = listed(f"{{{name}}}" for name in sorted(wanted))
                fix = f"exactly {names}" if wanted else "nothing in { }"
                entry.fail(f"The label for {quoted(key)} must have {fix}, as the English has.")
            labels[key] = text if len(key) > 80 or "{{" in key else entry.text()
    return tuple((key, text) for key, text in labels.items() if text)
