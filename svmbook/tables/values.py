"""Turn columns of text into numbers, dates or categories, with missing values marked."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import pandas as pd

from svmbook.tables import cells
from svmbook.tables.messages import TableError, count, listing, quote

FEW_VALUES = 10  # A column with no more different values than this may well hold categories.
MOSTLY = 0.9
UNSURE = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,234: a thousand and more, or one?
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number it would lose zeros or its last digits.
STAND_INS = (-99, -200, -999, -9999, -99999)


class Column:
    """One column of text, with each different cell judged once."""

    def __init__(self, text: pd.Series, missing: set[str], not_missing: set[str]) -> None:
        self.text, self.name = text, quote(text.name)
        self.given, self.not_missing = missing, not_missing
        self.distinct: list[str] = text.unique().tolist()
        self.marks = self.find_marks(cells.MISSING_NUMBER)
        self.plain = {cell: cells.plain(cell) for cell in self.distinct if cell not in self.marks}
        self.unit = self._remove_unit()
        self.numbers = {
            mark: {cell for cell, text in self.plain.items() if pattern.fullmatch(text)}
            for mark, pattern in cells.NUMBER.items()
        }

    def find_marks(self, usual: set[str]) -> set[str]:
        """Return the cells that stand for a missing value."""
        marks = {cell for cell in self.distinct if cell.lower() in usual or cell in self.given}
        return marks - self.not_missing

    def _remove_unit(self) -> str:
        """Take a unit that every cell shares off the numbers, and return it."""
        bare, units = {}, set()
        for cell, text in self.plain.items():
            if not (match := cells.WITH_UNIT.fullmatch(text)):
                return ""
            bare[cell] = match[1] + match[3]
            units.add(match[2] + (match[4] or ""))
            if len(units) > 1 or "" in units:
                return ""
        if len(bare) <= FEW_VALUES:
            return ""
        self.plain = bare
        return units.pop()

    def holds(self, good: Collection[str]) -> bool:
        """Whether `good` covers the column, but for a few stray cells among many values."""
        if len(good) == len(self.plain):
            return bool(good)
        filled = len(self.text) - self.text.isin(self.marks).sum()
        return len(good) > FEW_VALUES and self.text.isin(good).sum() >= MOSTLY * filled

    def own_decimal(self) -> str | None:
        """Return the decimal mark if this column alone settles it."""
        point, comma = len(self.numbers["."]), len(self.numbers[","])
        mark = "." if point > comma else ","
        return mark if point != comma and self.holds(self.numbers[mark]) else None

    def example(self, wanted: Iterable[str]) -> str:
        """Point at the first of the wanted cells."""
        line = self.text.isin(wanted).idxmax()
        return f"{quote(self.text[line])} in column {self.name}, line {line}"


def convert(
    table: pd.DataFrame,
    *,
    decimal: str | None,
    point_is_usual: bool,
    dayfirst: bool | None,
    na_values: set[str],
    not_missing: set[str],
    text_columns: set[str],
    notes: list[str],
) -> pd.DataFrame:
    """Give each column its type.

    With `point_is_usual`, 1.234 has a decimal point unless other columns use decimal commas.
    Without it, as in files with semicolons, another column must show which mark is meant.
    """
    if unknown := text_columns - set(table):
        names = listing(map(quote, table), 20)
        raise TableError(f"There is no column {min(unknown)!r}: choose text_columns from {names}.")
    columns = [Column(table[name], na_values, not_missing) for name in table]
    seen = {c.own_decimal() for c in columns if c.text.name not in text_columns} - {None}
    typed, missing, used = {}, defaultdict(list), set()
    for column in columns:
        values: dict[str, Any] = {}
        if column.text.name not in text_columns:
            mark = decimal or column.own_decimal() or _borrow_decimal(column, seen, point_is_usual)
            if values := _numbers(column, mark, notes):
                used.add(mark if any(mark in cell for cell in values) else None)
            else:
                values = _dates(column, dayfirst, notes)
        if values:
            marks, result = column.marks, column.text.map(pd.Series(values))
            if strays := column.plain.keys() - values.keys():
                notes.append(
                    f"Read {count(column.text.isin(strays).sum(), 'stray cell')} as missing, "
                    f"such as {column.example(strays)} (text_columns=)."
                )
        else:
            marks = _text_marks(column)
            result = column.text.mask(column.text.isin(marks)).astype("str")
            if len(column.numbers["."]) > len(column.plain) / 2 and (
                words := column.plain.keys() - column.numbers["."]
            ):
                notes.append(f"Read as text, because of {column.example(words)} (na_values=).")
        for cell in sorted(marks - {""}):
            missing[cell].append(column.name)
        typed[column.text.name] = result
    if "," in used:
        notes.append("Numbers are written with a decimal comma (decimal=).")
    for cell, names_with_mark in missing.items():
        where = listing(names_with_mark)
        notes.append(f"{quote(cell)} means a missing value in {where} (not_missing=).")
    table = pd.DataFrame(typed)
    _note_stand_ins(table.select_dtypes("number"), notes)
    return table


def _note_stand_ins(numbers: pd.DataFrame, notes: list[str]) -> None:
    """Point out a value such as -999 that lies far below all the others, but leave it be."""
    lowest = numbers.min()
    for value in STAND_INS:
        suspects = numbers.loc[:, lowest == value]
        apart = ~((suspects > value) & (suspects < value / 4)).any()
        if names := listing(map(quote, apart.index[apart]), 3):
            notes.append(f"If {value} means missing in {names}, pass na_values=[{value}].")


def _borrow_decimal(column: Column, seen: set[str | None], point_is_usual: bool) -> str:
    """Settle 1,234 or 1.234 by the other columns, or stop if they do not settle it."""
    unsure = [cell for cell in column.numbers["."] if UNSURE.fullmatch(column.plain[cell])]
    if not unsure or not column.holds(column.numbers["."]):
        return "."
    points_only = not any("," in cell for cell in unsure)
    if points_only and point_is_usual and "," not in seen:
        return "."
    if len(seen) == 1:
        return str(next(iter(seen)))
    raise TableError(
        f"{column.example(unsure)}, could hold a decimal mark or a thousands separator: "
        'pass decimal="." or decimal="," to say which sign marks decimals in this file.'
    )


def _numbers(column: Column, decimal: str, notes: list[str]) -> dict[str, Any]:
    good = column.numbers[decimal]
    if not column.holds(good) or any(map(CODE.fullmatch, good)):
        return {}
    thousands = ",.".replace(decimal, "")
    signs = str.maketrans(decimal, ".", thousands + " '’")
    values: dict[str, Any] = {cell: float(column.plain[cell].translate(signs)) for cell in good}
    if grouped := [cell for cell in good if thousands in column.plain[cell]]:
        notes.append(f"Read {thousands!r} as thousands in {column.example(grouped)} (decimal=).")
    if column.unit:
        notes.append(f"Took {quote(column.unit)} off the numbers in {column.name} (text_columns=).")
    if all(value.is_integer() and abs(value) < 2**53 for value in values.values()):
        return {cell: int(value) for cell, value in values.items()}
    return values


def _dates(column: Column, dayfirst: bool | None, notes: list[str]) -> dict[str, Any]:
    dates = {
        cell: text
        for cell, text in column.plain.items()
        if any(pattern.fullmatch(text) for pattern in cells.DATES)
    }
    if not column.holds(dates):
        return {}
    year_last = [cell for cell, text in dates.items() if cells.YEAR_LAST.fullmatch(text)]
    orders = [True, False] if dayfirst is None and year_last else [bool(dayfirst)]
    readings = {order: _parse_dates(dates, order) for order in orders}
    best = max(readings, key=lambda order: len(readings[order]))
    if not column.holds(readings[best]):
        return {}
    rival = readings.get(not best, {})
    dotted = all("." in cell[:3] for cell in year_last)  # 1.2.2024 is day first everywhere.
    if len(rival) == len(readings[best]) and rival != readings[best] and not dotted:
        unsure = [cell for cell in rival if rival[cell] != readings[best].get(cell)]
        raise TableError(
            f"{column.example(unsure)}, could be day/month or month/day: pass dayfirst=True "
            "or dayfirst=False."
        )
    if year_last:
        order = "day" if best else "month"
        notes.append(f"Dates in {column.name} have the {order} first (dayfirst=).")
    return readings[best]


def _parse_dates(dates: dict[str, str], dayfirst: bool) -> dict[str, Any]:
    """Return the cells that are real dates in this order. Time zones are turned into UTC."""
    standard = {}
    for cell, text in dates.items():
        if match := cells.YEAR_LAST.fullmatch(text):
            first, second, year, time = match.groups()
            day, month = (first, second) if dayfirst else (second, first)
            if len(year) == 2:
                year = ("19" if year >= "69" else "20") + year
        elif match := cells.YEAR_FIRST.fullmatch(text):
            year, month, day, time = match.groups()
        elif match := cells.YEAR_MONTH.fullmatch(text):
            year, month, day, time = match[1], match[2], "1", ""
        else:
            standard[cell] = text
            continue
        if 1 <= int(month) <= 12:  # Otherwise pandas would swap day and month without a word.
            standard[cell] = f"{year}-{month:0>2}-{day:0>2}{time}"
    parsed = pd.to_datetime(pd.Series(standard), format="mixed", errors="coerce", utc=True)
    return parsed.dropna().dt.tz_localize(None).to_dict()


def _text_marks(column: Column) -> set[str]:
    """Return the missing marks of a text column. Beside EU and AS, NA is a code like them."""
    if not column.plain:
        return column.marks
    marks = column.find_marks(cells.MISSING)
    others = set(column.plain) - {"NO", "OK", "NG"}
    codes = all(re.fullmatch("[A-Z]{2,5}", cell) for cell in others)
    if codes and any(len(cell) == 2 for cell in others) and "NA" not in column.given:
        marks.discard("NA")
    return marks
