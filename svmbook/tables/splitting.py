"""Split text into rows of cells, and find the separator that does it best."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile
from sys import intern
from typing import Any

from svmbook.tables.cells import kind_of
from svmbook.tables.files import Rows
from svmbook.tables.messages import TableError, count, listing

WHITE_SPACE = " "
# The order settles ties: commas and spaces turn up inside cells far more often than the others.
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "white space"}
SAMPLE_LINES = 300
UNSPLIT = re.compile(r"[,;|\t]|^[-\d.]+( +[-\d.]+)+$")


def usual_width(rows: Iterable[list[str]]) -> int:
    """Return the most common number of cells in a row, or the larger of two that tie."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def split_text(
    text: str, sep: str | None, quotes: bool, skiprows: int, notes: list[str]
) -> tuple[Rows, str]:
    """Return the rows that hold anything after the first `skiprows` lines, and the separator."""
    lines = [line + "\n" for line in text.split("\n")]
    lines[:skiprows] = ["\n"] * min(skiprows, len(lines))
    if hint := re.match(r'"?sep=(.)"?\W*$', lines[0], re.IGNORECASE):
        sep, lines[0] = sep or hint[1], "\n"
        notes.append("Line 1 only names the separator, and is not part of the table.")
    comments = len(list(takewhile(lambda line: re.match(r"#[\s#]", line), lines)))
    if 1 < comments < len(lines) - 1:  # The last of them may hold the column names.
        lines[: comments - 1] = ["\n"] * (comments - 1)
        notes.append(f"Left out {count(comments - 1, 'line')} starting with # above the table.")
    if sep is None:
        sample = list(islice(filter(str.strip, lines), SAMPLE_LINES))
        sep = max(SEPARATORS, key=lambda mark: _fit(sample, mark, quotes))
    sep = WHITE_SPACE if sep == r"\s+" else sep
    if len(sep) != 1 or sep in '"\r\n':
        raise TableError(f'sep={sep!r} cannot be used: give one character, or " " for white space.')
    notes.append(f"Columns are separated by {SEPARATORS.get(sep, repr(sep))} (sep=).")

    rows, spans = _split(lines, sep, quotes)
    for first, last in spans:
        try:
            list(_reader(lines[first - 1 : last], sep, quotes, strict=True))
        except csv.Error:
            raise _open_quote(first) from None
    if spans:
        starts = listing(first for first, _ in spans)
        notes.append(f"A quoted cell runs over several lines at line {starts} (quotes=).")
    if sep == "\t":
        _close_doubled_tabs(rows, notes)
    return rows, sep


def _reader(lines: Iterable[str], sep: str, quotes: bool, strict: bool = False) -> Any:
    if sep == WHITE_SPACE:
        lines = (" ".join(line.split()) + "\n" for line in lines)
    return csv.reader(
        lines,
        delimiter=sep,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )


def _split(lines: list[str], sep: str, quotes: bool) -> tuple[Rows, list[tuple[int, int]]]:
    """Return the rows, and the first and last line of each that takes up more than one."""
    rows, spans, line = {}, [], 1
    reader = _reader(lines, sep, quotes)
    try:
        for record in reader:
            # Interning stores a repeated value once. A cell of bare separators is export debris.
            cells = [intern(cell.strip()) if cell.strip(",;") else "" for cell in record]
            if any(cells):
                rows[line] = cells
            if reader.line_num > line:
                spans.append((line, reader.line_num))
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None
    return rows, spans


def _open_quote(line: int) -> TableError:
    return TableError(
        f'Line {line} opens a quote (") that is not properly closed, or holds an enormous cell: '
        "mend the line, or pass quotes=False."
    )


def _fit(lines: list[str], sep: str, quotes: bool) -> float:
    """Score a separator: rows should be equally long, and cells should look fully split."""
    with suppress(TableError):
        rows = list(_split(lines, sep, quotes)[0].values())
        if (width := usual_width(rows)) > 1:
            cells = [cell for row in rows for cell in row[:30] if cell]
            unsplit = sum(bool(UNSPLIT.search(c)) and kind_of(c) == "text" for c in cells)
            even = sum(len(row) == width for row in rows) / len(rows)
            return 1 + even - unsplit / max(len(cells), 1)
    # A single column is better than a split that leaves everything in a muddle.
    return 1.0 if sep == "\t" else 0.0


def _close_doubled_tabs(rows: Rows, notes: list[str]) -> None:
    """Mend rows that are too long only because a tab was typed twice to line things up."""
    width = usual_width(rows.values())
    doubled = [n for n, row in rows.items() if any(row[width:]) and sum(map(bool, row)) == width]
    for line in doubled:
        rows[line] = [cell for cell in rows[line] if cell]
    if doubled:
        notes.append(f"Doubled tabs were read as one in {count(len(doubled), 'row')}.")
