"""Cut the table out of its rows, and name its columns."""

import pandas as pd

from svmbook.tables.files import Rows
from svmbook.tables.margins import Margins, fullness
from svmbook.tables.messages import TableError, count, listing, quote


def cut_out(
    rows: Rows,
    *,
    find_title: bool,
    header_rows: int | None,
    skipfooter: int | None,
    exact_width: bool,
    notes: list[str],
) -> pd.DataFrame:
    """Return the data as text under its column names, with line numbers as the index."""

    def leave_out(lines: list[int], why: str) -> None:
        if texts := [f"{n} {quote(' '.join(filter(None, rows.pop(n))))}" for n in sorted(lines)]:
            notes.append(f"Left out {why}: line {listing(texts)}.")

    margins = Margins(rows)
    title, header = margins.top()
    if find_title:
        leave_out(title, "above the table (skiprows=)")
    elif header:
        header = title + header
    if header_rows is not None:
        header = list(rows)[:header_rows]
    heads = [rows.pop(line) for line in header]
    if header:
        notes.append(f"Column names come from line {listing(header)} (header_rows=).")
    else:
        notes.append("No column names were found, so the columns are numbered (header_rows=).")
    footer = margins.bottom() if skipfooter is None else list(reversed(rows))[:skipfooter]
    leave_out(footer, "below the table (skipfooter=)")
    if margins.kinds:
        leave_out([n for n, row in rows.items() if row in heads], "repeated column names")
    if not rows:
        raise TableError("The file has no rows of data: check it, or pass header_rows=0.")

    named = max(map(len, heads), default=margins.width)
    width = max(margins.width, named)
    if named < width and all(any(row[named:]) for row in rows.values()):
        raise TableError(
            f"Line {header[-1]} names {count(named, 'column')} but the rows have {width}: add the "
            "missing names, or use semicolons if decimal commas split the cells."
        )
    uneven = [line for line, row in rows.items() if len(row) < width or any(row[width:])]
    for line in uneven:
        if len(rows[line]) > width or exact_width:
            raise TableError(
                f"Line {line} has {count(len(rows[line]), 'cell')} where the table has {width}: "
                "mend it (put quotes round a cell that holds the separator), or pass sep= or "
                "skiprows=."
            )
    if uneven:
        notes.append(f"Cells are missing at the end of line {listing(uneven)}; the rows were kept.")

    cells = [(row + [""] * width)[:width] for row in [*heads, *rows.values()]]
    table = pd.DataFrame(cells, index=[*header, *rows], dtype=object)
    table = table.loc[:, (table != "").any()]
    if empty := width - table.shape[1]:
        notes.append(f"Left out {count(empty, 'column')} with no name and no values.")
    heads = [[" ".join(cell.split()) for cell in table.loc[line]] for line in header]
    names = _numbered(_joined(heads or [[""] * table.shape[1]]), notes)
    return table.drop(index=header).set_axis(names, axis="columns")


def _joined(heads: list[list[str]]) -> list[str]:
    """Name columns from the fullest header row; other rows only tell equal names apart."""
    main = heads.index(max(heads, key=fullness))
    for head in heads[:main]:  # A merged cell is stored in its first column only.
        for i in range(1, len(head)):
            head[i] = head[i] or (head[i - 1] if heads[main][i] else "")
    names = []
    for i, name in enumerate(heads[main]):
        twins = [j for j, other in enumerate(heads[main]) if other == name]
        telling = [h for h in heads if h is heads[main] or len({h[j] for j in twins}) > 1]
        names.append(" ".join(head[i] for head in (telling if name else heads) if head[i]))
    return names


def _numbered(names: list[str], notes: list[str]) -> list[str]:
    """Give every column a name of its own."""
    unique: list[str] = []
    for position, name in enumerate(names):
        name = name or f"column {position}"
        while name in unique:
            notes.append(f"The name {quote(name)} is used again, so ({position}) was added to it.")
            name += f" ({position})"
        unique.append(name)
    return unique
