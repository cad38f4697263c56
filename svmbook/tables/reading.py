"""Read a table the way a person would, and keep a note of every guess."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from svmbook.tables import files, layout, splitting, values
from svmbook.tables.messages import TableError, count, quote


def read_table(
    path: str | Path,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    quotes: bool = True,
    sheet_name: str | int | None = None,
    skiprows: int | None = None,
    header_rows: int | None = None,
    skipfooter: int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    na_values: Iterable[str | float] | str | float = (),
    not_missing: Iterable[str] | str = (),
    text_columns: Iterable[str] | str = (),
    max_megabytes: float = files.MAX_MEGABYTES,
) -> pd.DataFrame:
    """Read a CSV, TSV, white-space or .xlsx file into a DataFrame.

    Whatever you leave at None is worked out from the file. Each guess, and each line that is
    left out, is described in `table.attrs["notes"]`, with the argument that changes it. The
    file is only read: it is never changed or sent anywhere.

    Parameters
    ----------
    path : the file.
    encoding : how bytes become letters, such as "utf-8", "cp932" or "cp1252".
    sep : the character between columns; " " means any run of spaces and tabs.
    quotes : False if " is an ordinary character that does not enclose cells.
    sheet_name : a workbook's sheet, by name or by position from 0.
    skiprows : how many lines stand above the table, counting empty ones.
    header_rows : how many rows hold column names; 0 if none does.
    skipfooter : how many rows stand below the table, not counting empty ones.
    decimal : "." or ","; the other sign then separates thousands.
    dayfirst : True if 01/02/2024 is 1 February, False if it is 2 January.
    na_values : more cells that mean "missing", such as [-999].
    not_missing : cells that look like "missing" but are real values, such as ["NA"].
    text_columns : columns to leave as text, such as postal codes.
    max_megabytes : a larger file is refused before it is read.

    Raises
    ------
    TableError
        If the file cannot be read, or could be read in two ways. The message says what to do.

    Examples
    --------
    >>> table = read_table("data/penguins.csv")
    >>> table.shape
    (344, 8)
    """
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal={decimal!r} cannot be used: pass "." or ",".')
    counts = {"skiprows": skiprows, "header_rows": header_rows, "skipfooter": skipfooter}
    for name, number in counts.items():
        if number is not None and (not isinstance(number, int) or number < 0):
            raise TableError(f"{name}={number!r} cannot be used: pass a number of rows, 0 or more.")

    file = files.locate(path, max_megabytes)
    notes = [f"Skipped the first {count(skiprows, 'line')} (skiprows=)."] if skiprows else []
    if files.is_workbook(file):
        rows, sep = files.read_sheet(file, sheet_name, decimal or ".", notes), None
        rows = {line: row for line, row in rows.items() if line > (skiprows or 0)}
    else:
        text, encoding = files.read_text(file, encoding)
        notes.append(f"The text is encoded as {encoding} (encoding=).")
        rows, sep = splitting.split_text(text, sep, quotes, skiprows or 0, notes)
    if not rows:
        raise TableError(f"{quote(file.name)} has no rows to read: check that it was saved whole.")

    table = layout.find_table(
        rows,
        header_rows=header_rows,
        find_title=skiprows is None,
        skipfooter=skipfooter,
        exact_width=sep == splitting.WHITE_SPACE,
        notes=notes,
    )
    del rows
    table = values.convert(
        table,
        decimal=decimal,
        point_is_usual=sep != ";",
        dayfirst=dayfirst,
        na_values=_spellings(na_values),
        not_missing=_spellings(not_missing),
        text_columns=_spellings(text_columns),
        notes=notes,
    ).reset_index(drop=True)
    notes.append(f"The table has {count(len(table), 'row')} and {count(table.shape[1], 'column')}.")
    table.attrs["notes"] = notes
    return table


def _spellings(items: Iterable[str | float] | str | float) -> set[str]:
    """Return the items as text; the number -999 may also be written -999.0 or -999,0."""
    found = set()
    for item in [items] if isinstance(items, str | int | float) else items:
        found.add(str(item))
        if not isinstance(item, str):
            forms = {f"{item:.{places}f}" for places in range(7)}
            found |= {f.replace(".", mark) for f in forms if float(f) == item for mark in ".,"}
    return found
