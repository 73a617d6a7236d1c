"""A table whose first heading is a die: marks what each row is for, and finds gaps and overlaps."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, product

from sheetgen.formulas.dice import Dice
from sheetgen.markdown import tables
from sheetgen.markdown.elements import Element, new, place_of, select, text_of
from sheetgen.problems import Failure, Place, Report

_DIE = re.compile(  # also German's W6 and Polish's k6
    r"(?i)(?:roll\b\W*)?\(?(\d{0,2}) ?[dwkкд](\d{1,4}|%)( ?[-+] ?\d{1,3})?\)?"
    r"(?: (?:roll|result))?:?"
)
_NUMBER = r"(-?[0-9]{1,5})"
_FAR = 10**6


def mark_all(tree: Element, file: str, report: Report) -> None:
    for table in select(tree, ".//table[not(@class)][thead][tbody]"):
        heading = text_of(select(table, "thead/tr/*")[0]).replace("−", "-")
        if die := _DIE.fullmatch(heading):
            name = f"{die[1]}d{die[2]}{(die[3] or '').replace(' ', '')}"
            with suppress(Failure):  # it can't be rolled, so it is a table like any other
                _unfold(table)
                mark(table, name, _weights(name), file, report)


@lru_cache(maxsize=100)
def _weights(name: str) -> dict[int, int]:
    """In d66 and its kin, each die gives a digit."""
    if digits := re.fullmatch(r"1?d(([468])\2{1,2})", name):
        faces = "12345678"[: int(digits[2])]
        return {int("".join(roll)): 1 for roll in product(faces, repeat=len(digits[1]))}
    return Dice(name.replace("d00", "d100"), Place("")).weights


def _range(text: str, top: int) -> tuple[int, int] | None:
    """Zeros stand for the top of a die that is marked so, as in 96-00."""
    text = re.sub(r"[‐-―−]", "-", text).strip(" .)%").lower()

    def number(digits: str) -> int:
        is_top = not int(digits) and top == 10 ** len(digits)
        return top if is_top else int(digits)

    if found := re.fullmatch(rf"{_NUMBER}(?: ?(?:-|to|\.\.\.?|…|,|/|or) ?{_NUMBER})*", text):
        low, high = number(found[1]), number(found[2] or found[1])
        return (low if low <= high else int(found[1])), high
    if found := re.fullmatch(
        rf"(?:(≥|>=)|(>)) ?{_NUMBER}|{_NUMBER} ?(?:\+|or (?:more|higher))", text
    ):
        return int(found[3] or found[4]) + bool(found[2]), _FAR
    lower = rf"(?:(≤|<=|up to)|(<)) ?{_NUMBER}|{_NUMBER} ?(?:-|or (?:less|lower|fewer))"
    if found := re.fullmatch(lower, text):
        return -_FAR, int(found[3] or found[4]) - bool(found[2])
    return None


def _unfold(table: Element) -> None:
    """One typed as `d20 | Find | d20 | Find` becomes one list, for each output to fold its way."""
    head, *rows = tables.rows_of(table)
    names = [text_of(cell) for cell in head]
    width = names.index(names[0], 1) if names.count(names[0]) > 1 else 0
    if width < 2 or names != names[:width] * (len(names) // width):
        return
    if select(table, "*/tr/*[@colspan or @rowspan] | thead/tr[2]"):
        return
    pieces = [
        (_range(text_of(row[start]), 100 if "00" in names[0] or "%" in names[0] else 0), row, cells)
        for start in range(0, len(names), width)
        for row in rows
        if any(map(text_of, cells := row[start : start + width]))
    ]
    ranges = [span for span, _, _ in pieces if span]
    if len(set(ranges)) == len(pieces):  # or else they are separate tables, side by side
        del head[width:]
        table[-1][:] = [
            new("tr", *cells, data_line=row.get("data-line", ""))
            for _, row, cells in sorted(pieces, key=lambda piece: piece[0] or (0, 0))
        ]


def mark(table: Element, name: str, weights: dict[int, int], file: str, report: Report) -> None:
    heads = len(table.findall("thead/tr"))
    rows = [
        (row, cells[0], text_of(cells[0]))
        for row, cells in zip(tables.rows_of(table), tables.slots(table), strict=True)
    ][heads:]
    top = max(weights)
    if top in (10, 100) and re.match(r"0+\b", rows[0][2]) and min(weights) == 1:  # 00 to 99
        weights, top = {roll - 1: ways for roll, ways in weights.items()}, 0
    spans = [(row, cell, span) for row, cell, text in rows if (span := _range(text, top))]
    if 2 * len(spans) <= sum(bool(text) for _, _, text in rows):
        return
    table.attrib.update({"class": "random", "data-dice": name})
    table.set("data-rolls", " ".join(f"{roll}:{ways}" for roll, ways in weights.items()))
    rolls, taken = sorted(weights), dict[int, Element]()
    for row, cell, (low, high) in spans:
        low = min(rolls[0], high) if low == -_FAR else low
        high = max(rolls[-1], low) if high == _FAR else high
        row.attrib.update({"data-low": str(low), "data-high": str(high)})
        own = rolls[bisect_left(rolls, low) : bisect_right(rolls, high)]
        if cell.getparent() is row and (twice := [roll for roll in own if roll in taken]):
            message = f"A roll of {_said(twice, rolls)} is also in an earlier row. Change a range."
            report.warn(place_of(row, file), message)
        taken |= dict.fromkeys(own, row)
    if missing := [roll for roll in rolls if roll not in taken]:
        after = next((taken[roll] for roll in rolls if roll > missing[0] and roll in taken), None)
        message = f"No row of this {name} table is for a roll of {_said(missing, rolls)}."
        report.warn(place_of(rows[-1][0] if after is None else after, file), message)


def _said(some: Iterable[int], rolls: list[int]) -> str:
    runs = groupby(enumerate(some), lambda pair: bisect_left(rolls, pair[1]) - pair[0])
    ends = [(run[0][1], run[-1][1]) for _, group in runs for run in [list(group)]]
    return ", ".join(str(low) if low == high else f"{low} to {high}" for low, high in ends[:8])
