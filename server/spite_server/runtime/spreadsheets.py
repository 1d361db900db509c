"""CSV as a spreadsheet program reads it."""

import csv
import io
import re
from collections.abc import Iterable

_RUNS_OR_COUNTS = re.compile(r"(^|(?<=[;,]))(?=\s*[-+=@\d.(\uff0b\uff0d\uff1d\uff20]|\s*(?i:true|false)\s*$)")


def spreadsheet(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    """With a BOM, without which Excel misreads any text that is not ASCII."""
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([_cell(value, separator) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _cell(value: object, separator: str) -> object:
    if isinstance(value, str):
        # It would run a formula, and make 007 a number. One that expects the other separator splits the cell there.
        return _RUNS_OR_COUNTS.sub("'", value)
    # Where cells are split at a semicolon, the comma is the decimal mark.
    return str(value).replace(".", ",") if isinstance(value, float) and separator == ";" else value
