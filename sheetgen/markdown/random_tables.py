"""Finds the tables that are rolled on, marks which rolls each row is for, and warns of gaps."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sheetgen.markdown import tables
from sheetgen.markdown.elements import HEADINGS, Element, new, place_of, select, text_of
from sheetgen.markdown.roll_ranges import (
    RollRange,
    TableDie,
    dice_in_text,
    die_in_heading,
    read_range,
)
from sheetgen.problems import Report

_ROLL_HEADINGS = ("", "roll", "result", "#")  # over rolls of a die that is named above the table
_EACH_COLUMN = re.compile(r"(?i)\b(each|every|per) column")
_MOST_BLOCKS_ABOVE = 50  # that are searched for the headings over a table
_MOST_RUNS_NAMED = 8


class _TableEntry(NamedTuple):
    """A roll and its results: a whole row, or a part of one in a table that is typed in halves."""

    rolls: RollRange
    row: Element
    cells: list[Element]


def mark_all(tree: Element, file: str, report: Report) -> None:
    """Mark each table whose first heading is a die, or whose rows are all for a die named above."""
    for table in select(tree, ".//table[not(@class)][tbody]"):
        heads = [text_of(cell) for cell in select(table, "thead/tr[1]/*")]
        die = die_in_heading(heads[0]) if heads else None
        if die:
            _unfold(table, die)
        elif not heads or heads[0].lower() in _ROLL_HEADINGS:
            die = _die_named_above(table)
        if die and not _has_second_die(table):
            mark(table, die.name, die.weights, file, report)
            if table.get("class") and _EACH_COLUMN.search(" ".join(_introduction(table))):
                table.set("data-each-column", "")


def _has_second_die(table: Element) -> bool:
    """Say whether a later heading is a die too, so that one roll would show two tables' rows."""
    return any(die_in_heading(text_of(cell)) for cell in table.findall("thead/tr/*")[1:])


def _introduction(table: Element) -> list[str]:
    """Return the texts of a table's caption and of the block just before it."""
    blocks = (*table.findall("caption"), table.getprevious())
    return [text_of(block) for block in blocks if block is not None and block.tag != "table"]


def _headings_over(table: Element) -> Iterator[str]:
    """Yield the text of each heading that a table stands under, from the nearest."""
    level = "h7"
    for block in islice(table.itersiblings(preceding=True), _MOST_BLOCKS_ABOVE):
        if block.tag in HEADINGS and str(block.tag) < level:
            level = str(block.tag)
            yield text_of(block)


def _die_named_above(table: Element) -> TableDie | None:
    """Find a die in the words above a table, if each of its rolls is in exactly one row."""
    if not re.match("[<≤0-9]", "".join(map(text_of, select(table, "tbody/tr[1]/*[1]")))):
        return None
    for text in (*_introduction(table), *_headings_over(table)):
        for die in dice_in_text(text):
            _unfold(table, die)
            entries = _entries(table, die, len(table[-1][0]))
            if entries and _cover_exactly(entries, die):
                return die
    return None


def _unfold(table: Element, die: TableDie) -> None:
    """Make one list of a table typed as `d20 | Find | d20 | Find`, for each output to fold anew."""
    heads = [text_of(cell) for cell in select(table, "thead/tr/*")]
    columns = len(table[-1][0])
    if select(table, "*/tr/*[@colspan or @rowspan] | thead/tr[2]"):
        return
    for width in range(2, columns // 2 + 1):
        later_heads = list(enumerate(heads))[width:]
        if columns % width or any(head not in ("", heads[n % width]) for n, head in later_heads):
            continue
        entries = _entries(table, die, width)
        if not entries:
            continue
        # Halves that each repeat the die may have gaps, to be warned of. Others must be exact.
        repeats_die = bool(heads) and heads[width] == heads[0] != ""
        are_distinct = len({entry.rolls for entry in entries}) == len(entries)
        is_one_list = are_distinct if repeats_die else _cover_exactly(entries, die)
        if is_one_list:
            for head in table.findall("thead/tr"):
                del head[width:]
            entries.sort(key=lambda entry: entry.rolls)
            table[-1][:] = [
                new("tr", *entry.cells, data_line=entry.row.get("data-line", ""))
                for entry in entries
            ]
            return


def _entries(table: Element, die: TableDie, width: int) -> list[_TableEntry]:
    """Cut a table's rows into entries so many cells wide. Return none unless each has a roll."""
    entries, lowest, highest = [], min(die.weights), max(die.weights)
    for row in table[-1]:
        for start in range(0, len(row), max(width, 1)):
            cells = row[start : start + width]
            if not any(map(text_of, cells)):
                continue
            rolls = read_range(text_of(cells[0]), lowest, highest)
            if not rolls:
                return []
            entries.append(_TableEntry(rolls, row, cells))
    return entries


def _cover_exactly(entries: list[_TableEntry], die: TableDie) -> bool:
    """Say whether each entry can be rolled, and each roll of a die leads to exactly one."""
    results = sorted(die.weights)
    covered = [_within(entry.rolls, results) for entry in entries]
    return all(covered) and sorted(roll for rolls in covered for roll in rolls) == results


def _within(rolls: RollRange, results: list[int]) -> list[int]:
    """Return those of a die's sorted results that lie in a range."""
    return results[bisect_left(results, rolls.low) : bisect_right(results, rolls.high)]


def mark(table: Element, name: str, weights: dict[int, int], file: str, report: Report) -> None:
    """Give a table the class `random` and each row its rolls, if most rows start with a roll.

    `name` is the die's, and `weights` has the number of ways to roll each of its results.
    """
    head_rows = len(table.findall("thead/tr"))
    rows = tables.rows_of(table)[head_rows:]
    first_cells = [cells[0] for cells in tables.slots(table)[head_rows:]]
    texts = [text_of(cell) for cell in first_cells]
    if max(weights) in (10, 100) and min(weights) == 1 and re.match(r"0+\b", texts[0]):
        weights = {roll - 1: ways for roll, ways in weights.items()}  # it is read as 00 to 99
    results = sorted(weights)
    ranges = [read_range(text, results[0], results[-1]) for text in texts]
    if 2 * sum(map(bool, ranges)) <= sum(map(bool, texts)):
        return
    table.attrib.update({"class": "random", "data-dice": name})
    table.set("data-rolls", " ".join(f"{roll}:{ways}" for roll, ways in weights.items()))

    row_for: dict[int, Element] = {}
    for row, cell, rolls in zip(rows, first_cells, ranges, strict=True):
        if not rolls:
            continue
        row.attrib.update({"data-low": str(rolls.low), "data-high": str(rolls.high)})
        own = _within(rolls, results)
        repeated = [roll for roll in own if roll in row_for]
        if repeated and cell.getparent() is row:  # and not one that spans down from above
            message = f"A roll of {_in_words(repeated, results)} is also in an earlier row."
            report.warn(place_of(row, file), f"{message} Change a range.")
        row_for |= dict.fromkeys(own, row)
    if missing := [roll for roll in results if roll not in row_for]:
        later_rows = (row_for[roll] for roll in results if roll > missing[0] and roll in row_for)
        message = f"No row of this {name} table is for a roll of {_in_words(missing, results)}."
        report.warn(place_of(next(later_rows, rows[-1]), file), message)


def _in_words(rolls: list[int], results: list[int]) -> str:
    """Name some of a die's sorted results, with runs joined: "7 to 8, 12"."""
    runs: list[list[int]] = []
    for roll in rolls:
        if runs and results[bisect_left(results, roll) - 1] == runs[-1][-1]:
            runs[-1].append(roll)
        else:
            runs.append([roll])
    named = (
        f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RUNS_NAMED]
    )
    return ", ".join(named)
