"""Find the table among the rows: title above, column names, data, and remarks below."""

import re
from collections import Counter
from itertools import islice, pairwise

import pandas as pd

from svmbook.tables.cells import kind_of
from svmbook.tables.files import Rows
from svmbook.tables.messages import TableError, count, listing, quote
from svmbook.tables.splitting import usual_width

TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|mean|average|合計|総計|計|平均)\s*:?", re.IGNORECASE
)
STATISTIC = re.compile(r"(median|sd|std|min|max|count|標準偏差|最小|最大)\s*:?", re.IGNORECASE)
MOST_REMARKS = 30  # More odd rows than this at the bottom are data, read in the wrong way.


class Shape:
    """What a row of data looks like in this table, judged from its first few hundred rows."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        sample = list(islice(rows.values(), 300))
        self.width = usual_width(sample)
        sample = [row for row in sample if len(row) == self.width]
        self.sample = sample
        self.filled = sorted(sum(map(bool, row)) for row in sample)[len(sample) // 2]
        self.kinds = {}  # For each column of numbers or dates, which of the two it holds.
        for position, cells in enumerate(zip(*sample[len(sample) // 3 :][-60:], strict=True)):
            kinds = Counter(kind for kind in map(kind_of, cells) if kind != "missing")
            for kind in ("number", "date"):
                if kinds[kind] >= max(kinds.total() / 2, 1):
                    self.kinds[position] = kind

    def is_full(self, row: list[str]) -> bool:
        """Whether the row spans the table, as a title or a remark does not."""
        return sum(map(bool, row)) > self.filled / 2 and not any(row[self.width :])

    def values(self, row: list[str]) -> list[str]:
        """Return the numbers and dates that stand in a column of their own kind."""
        return [cell for i, cell in enumerate(row) if kind_of(cell) == self.kinds.get(i)]

    def misfits(self, row: list[str]) -> int:
        """Count the one-off words that stand in a column of numbers or dates."""
        return sum(
            kind_of(row[i]) not in (kind, "missing")
            and not any(other[i] == row[i] and other != row for other in self.sample)
            for i, kind in self.kinds.items()
            if i < len(row)
        )

    def recurs(self, row: list[str], position: int) -> bool:
        """Whether another row has the same cell in the same column."""
        cell = row[position : position + 1]
        return any(o is not row and o[position : position + 1] == cell for o in self.rows.values())

    def is_names(self, row: list[str]) -> bool:
        """Whether the row reads as column names, not as data."""
        words = [i for i, cell in enumerate(row) if i not in self.kinds and kind_of(cell) == "text"]
        if len(row) > 3 and row == [str(i) for i in range(len(row))]:  # pandas' default names
            return True
        if not self.kinds:
            return sum(self.recurs(row, i) for i in words) < len(words) / 2
        values, misfits = self.values(row), self.misfits(row)
        if misfits >= max(len(values), 1):
            return True
        if not all(re.fullmatch("[0-9]+", value) for value in values):
            return False
        # Names can be numbers: years, or a regular series such as 400, 410, 420.
        numbers = [int(value) for value in values]
        steps = {b - a for a, b in pairwise(numbers)}
        regular = len(steps) == 1 and steps != {0}
        years = bool(numbers) and _are_years(values) and not self._years_below(row)
        if not (years or (regular and len(numbers) > 2)):
            return False
        new_words = misfits > 0 or (bool(words) and not any(self.recurs(row, i) for i in words))
        return new_words or (regular and years)

    def _years_below(self, row: list[str]) -> bool:
        others = [other for other in islice(self.rows.values(), 30) if other is not row]
        return sum(_are_years(self.values(other) or [""]) for other in others) > len(others) / 4

    def is_remark(self, row: list[str]) -> bool:
        """Whether a row at the bottom is a total or a comment, not data."""
        position, first = next((i, cell) for i, cell in enumerate(row) if cell)
        if kind_of(first) != "text" or self.recurs(row, position):
            return False
        ragged = sum(map(bool, row)) == 1 < self.filled or len(row) != self.width
        wordy = len(self.values(row)) <= self.misfits(row) / 2
        # Max may be a name and SD a state, so a statistic must also leave a cell empty.
        statistic = STATISTIC.fullmatch(first) and (position in self.kinds or not all(row))
        return bool(TOTAL.fullmatch(first) or statistic) or (ragged and wordy)


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch("(18|19|20)[0-9][0-9]", cell) for cell in cells)


def find_table(
    rows: Rows,
    *,
    header_rows: int | None,
    find_title: bool,
    skipfooter: int | None,
    exact_width: bool,
    notes: list[str],
) -> pd.DataFrame:
    """Return the data as text under its column names, with line numbers as the index."""
    shape = Shape(rows)

    def leave_out(lines: list[int], what: str, argument: str = "") -> None:
        if lines:
            texts = [f"{n} {quote(' '.join(filter(None, rows.pop(n))))}" for n in sorted(lines)]
            notes.append(f"Left out {what}{argument}: line {listing(texts)}.")

    first = next(iter(rows.values()))
    if first[0] == "#" and len(first) == shape.width + 1:  # NumPy's way to write column names
        del first[0]
    title, header = _find_top(shape, header_rows, find_title)
    leave_out(title, "above the table", " (skiprows=)")
    heads = [rows.pop(line) for line in header]
    if header:
        notes.append(f"Column names come from line {listing(header)} (header_rows=).")
    else:
        notes.append("No column names were found, so the columns are numbered (header_rows=).")

    footer: list[int] = []
    for line in reversed(rows):
        if len(footer) == skipfooter or (skipfooter is None and not shape.is_remark(rows[line])):
            break
        footer.append(line)
        if skipfooter is None and len(footer) > MOST_REMARKS:
            footer = []
            break
    leave_out(footer, "below the table", " (skipfooter=)")
    comments = [n for n, r in rows.items() if r[0][:1] == "#" and not shape.values(r)]
    leave_out([n for n in comments if len(rows[n]) != shape.width], "as a comment")
    if shape.kinds and heads and shape.misfits(heads[0]):
        leave_out([n for n, row in rows.items() if row in heads], "as repeated column names")
    if not rows:
        raise TableError("The file has no rows of data: check it, or pass header_rows=0.")

    width = max([shape.width, *map(len, heads)])
    _even_out(rows, width, exact_width, notes)
    if len(heads) == 1 and len(heads[0]) == width - 1 and _has_row_names(rows):
        heads[0].insert(0, "")
    named = max(map(len, heads), default=width)
    if header_rows is None and named < width and all(any(row[named:]) for row in rows.values()):
        raise TableError(
            f"Line {header[-1]} names {count(named, 'column')} but the rows have {width}, as when "
            "decimal commas also split the cells: save the file with semicolons, or pass "
            "header_rows=1 to number the other columns."
        )
    table = pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)
    heads = [head + [""] * (width - len(head)) for head in heads]
    used = [i for i in table if any(head[i] for head in heads) or (table[i] != "").any()]
    if len(used) < width:
        notes.append(f"Left out {count(width - len(used), 'column')} with no name and no values.")
    names = _names([[head[i] for i in used] for head in heads], len(used), notes)
    return table[used].set_axis(names, axis="columns")


def _find_top(shape: Shape, header_rows: int | None, find_title: bool) -> tuple[list[int], ...]:
    """Return the line numbers of the title and of the header."""
    rows = shape.rows
    lines = list(islice(rows, 100))
    if not find_title and header_rows is not None:
        return [], lines[:header_rows]

    def is_data(line: int) -> bool:
        row = rows[line]
        if not shape.is_full(row) or len(row) < shape.width or shape.is_names(row):
            return False
        return bool(shape.values(row)) or not shape.kinds

    end = next((i for i, line in enumerate(lines) if is_data(line)), len(lines))
    named = [n for n in lines[:end] if shape.is_full(rows[n]) and shape.is_names(rows[n])]
    if not shape.kinds:  # Among words alone, only the first of the fullest rows can be names.
        named = [n for n in named if len(rows[n]) >= shape.width and all(rows[n][1 : shape.filled])]
        named = named[:1]
    if named:
        main = max(named, key=lambda n: (*_richness(rows[n]), n + 1 in rows))
        start = stop = lines.index(main)
        while start and lines[start - 1] == lines[start] - 1:
            if not _is_group_row(shape, rows[lines[start - 1]]):
                break
            start -= 1
        while stop + 1 < end and _is_units_row(shape, rows[lines[stop + 1]]):
            stop += 1
        found = stop + 1 - start
    else:  # With no names to go by, only lone words or rows of another length are a title.
        start, found = 0, 0
        while start < min(end, len(lines) - 1) and _is_title(shape, rows[lines[start]]):
            start += 1
    if not find_title:
        start, found = 0, start + found if found else 0
    return lines[:start], lines[start : start + (found if header_rows is None else header_rows)]


def _richness(row: list[str]) -> tuple[int, int]:
    return sum(map(bool, row)), len(set(row) - {""})


def _is_group_row(shape: Shape, row: list[str]) -> bool:
    words = all(kind_of(cell) != "date" for cell in row) and not row[0].endswith(":")
    return words and len(row) == shape.width and any(row[1:]) and not row[0].startswith("#")


def _is_units_row(shape: Shape, row: list[str]) -> bool:
    if not "".join(row).strip("-=:"):  # A line drawn under the names
        return True
    known = any(kind_of(cell) == "text" and shape.recurs(row, i) for i, cell in enumerate(row))
    return shape.misfits(row) > 0 and not shape.values(row) and not known


def _is_title(shape: Shape, row: list[str]) -> bool:
    lone = sum(map(bool, row)) == 1 and not shape.values(row)
    return lone or (len(row) != shape.width and kind_of(row[0]) == "text")


def _has_row_names(rows: Rows) -> bool:
    """R writes a name for each row, and no column name above them."""
    distinct = len({row[0] for row in rows.values()}) == len(rows)
    return distinct and any(row[-1] for row in rows.values())


def _even_out(rows: Rows, width: int, exact_width: bool, notes: list[str]) -> None:
    """Give each row `width` cells, or stop where that would lose or misplace a value."""
    short = []
    for line, row in rows.items():
        if len(row) == width:
            continue
        if any(row[width:]) or exact_width:
            raise TableError(
                f"Line {line} has {count(len(row), 'cell')} where the table has {width}: mend it "
                "(put quotes round a cell that holds the separator), or pass sep= or skiprows=."
            )
        if len(row) < width:
            short.append(line)
        row[:] = (row + [""] * width)[:width]
    if short and any(row[-1] for row in rows.values()):
        notes.append(f"Cells are missing at the end of line {listing(short)}; the rows were kept.")


def _names(heads: list[list[str]], width: int, notes: list[str]) -> list[str]:
    """Name columns from the fullest header row; other rows only tell equal names apart."""
    heads = [[" ".join(cell.split()) for cell in head] for head in heads]
    main = max(heads, key=_richness, default=[""] * width)
    names, above = list(main), True
    for head in heads:
        if head is main:
            above = False
            continue
        if above:  # A merged cell is stored in its first column only.
            for i in range(1, width):
                head[i] = head[i] or (head[i - 1] if main[i] else "")
        for name in set(names):
            twins = [i for i in range(width) if names[i] == name]
            if not name or len({head[i] for i in twins}) > 1:
                for i in twins:
                    names[i] = (f"{head[i]} {name}" if above else f"{name} {head[i]}").strip()
    unique: dict[str, None] = {}
    for position, name in enumerate(names):
        name = new = name or f"column {position}"
        copy = 1
        while new in unique:
            copy += 1
            new = f"{name} ({copy})"
        if new != name:
            notes.append(f"The name {quote(name)} is used again, and became {quote(new)}.")
        unique[new] = None
    return list(unique)
