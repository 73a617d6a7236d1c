"""Splits the text of a CSV or TSV file into rows of cells."""

import csv
import io
import re
from typing import Any

from sheetgen import limits
from sheetgen.formats.grids import FormulaError
from sheetgen.formats.heading_rows import TITLE_ROWS, find_heading_row
from sheetgen.problems import Failure, Place

_SEPARATORS = ",;\t|"
# A CSV file has only an error's text: as Excel, Sheets and LibreOffice write it, in some languages.
_ERROR_TEXT = re.compile(
    r"#[¡¿]?(REF|NAME|DIV/0|VALUE|N/A|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN"
    r"|PYTHON|EXTERNAL|TIMEOUT|GETTING_DATA|WERT|BEZUG|ZAHL|NV|ÜBERLAUF|VALEUR|NOM|NOMBRE|VALOR"
    r"|VALORE|NOME|RIF|N/D|ЗНАЧ|ССЫЛКА|ИМЯ|ДЕЛ/0|Н/Д|ЧИСЛО)[!?]?|(Err|Fehler):[0-9]{3}"
)


def read_delimited(text: str, name: str) -> list[list[Any]]:
    """Return the rows of cells. `name` is the file's, for messages."""
    separator = max(_SEPARATORS, key=lambda sign: _count_headings(text, sign))
    # People type spaces after a closing quote, which the csv module would refuse.
    text = re.sub(rf'(?m)(?<=[^"]") +(?=[{separator}]|$)', "", text)
    csv.field_size_limit(limits.TEXT_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[Any]] = []
    try:
        for row in reader:
            rows.append(row)
    except csv.Error:
        raise Failure.at(
            Place(name, len(rows) + 1),
            'A cell here starts with " and never ends with one. Put the whole cell in quotes, and '
            'double those inside it: """Big"" Al".',
        ) from None
    return rows


def is_formula_error(cell: Any) -> bool:
    """Say whether a cell holds an error such as #REF!, or the text of one."""
    if isinstance(cell, FormulaError):
        return True
    return type(cell) is str and bool(_ERROR_TEXT.fullmatch(cell.strip()))


def _count_headings(text: str, separator: str) -> int:
    """Count the cells that the row of headings would have with this separator."""
    lines = text.split("\n", TITLE_ROWS)[:TITLE_ROWS]
    rows = [[cell.strip('" ') for cell in line.split(separator)] for line in lines]
    index = find_heading_row(rows)
    return 0 if index is None else len(rows[index])
