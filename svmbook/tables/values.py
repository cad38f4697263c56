"""Turn columns of text into numbers, dates or categories, with missing values marked."""

import re
from collections import defaultdict

import pandas as pd

from svmbook.tables import cells
from svmbook.tables.messages import TableError, count, listing, quote

FEW_VALUES = 10  # A column with no more different values than this may well hold categories.
UNSURE = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"  # 1,234: more than a thousand, or about one?
CODE = r"0[0-9]+|[0-9]{16,}"  # As a number it would lose zeros or its last digits.
WITH_UNIT = r"^([$€£¥]?) ?([-+]?[0-9][0-9.,]*) ?((?:[^\d.,:\-]\D{0,7}[23]?)?)$"
STAND_INS = (-99, -200, -999, -9999, -99999)


class Column:
    """One column of text. `plain` has each different cell once, indexed by its spelling."""

    def __init__(self, text: pd.Series, na_values: set[str], not_missing: set[str]) -> None:
        self.text, self.name, self.unit = text, quote(text.name), ""
        distinct = text.unique().tolist()
        marks = {c for c in distinct if c.lower() in cells.MISSING_NUMBER or c in na_values}
        self.marks = marks - not_missing
        self.text_marks = {c for c in self.marks if c.lower() in cells.MISSING or c in na_values}
        filled = [cell for cell in distinct if cell not in self.marks]
        self.plain = pd.Series(map(cells.plain, filled), index=filled, dtype=object)
        if len(filled) > FEW_VALUES and cells.kind_of(filled[0]) == "text":
            parts = self.plain.str.replace(r"^-([$€£¥])", r"\1-", regex=True).str.extract(WITH_UNIT)
            if parts[1].notna().all() and (units := parts[0] + parts[2]).nunique() == 1:
                self.plain, self.unit = parts[1], units.iloc[0]
        self.numbers = {mark: self.matching(pattern) for mark, pattern in cells.NUMBER.items()}

    def matching(self, pattern: str | re.Pattern[str]) -> pd.Series:
        return self.plain[self.plain.str.fullmatch(pattern).astype(bool)]

    def holds(self, good: pd.Series) -> bool:
        """Whether `good` covers the column, but for a few stray cells among many values."""
        if len(good) == len(self.plain):
            return len(good) > 0
        filled = (~self.text.isin(self.marks)).sum()
        return len(good) > FEW_VALUES and self.text.isin(good.index).sum() >= 0.9 * filled

    def own_decimal(self) -> str | None:
        """Return the decimal mark if this column alone settles it."""
        point, comma = len(self.numbers["."]), len(self.numbers[","])
        mark = "." if point > comma else ","
        return mark if point != comma and self.holds(self.numbers[mark]) else None

    def example(self, wanted: pd.Series) -> str:
        """Point at the first of the wanted cells."""
        line = self.text.isin(wanted.index).idxmax()
        return f"{quote(self.text[line])} in column {self.name}, line {line}"


def convert(
    columns: list[Column], decimal: str | None, dayfirst: bool | None, sep: str, notes: list[str]
) -> pd.DataFrame:
    """Give each column its type."""
    seen = {mark for column in columns if (mark := column.own_decimal())}
    if decimal == "," or (decimal is None and "," in seen):
        notes.append("Numbers are written with a decimal comma (decimal=).")
    typed, missing = {}, defaultdict(list)
    for column in columns:
        mark = decimal or column.own_decimal() or _borrow_decimal(column, seen, sep)
        if column.holds(column.numbers[mark]) and column.matching(CODE).empty:
            values = _numbers(column, mark, notes)
        else:
            values = _dates(column, dayfirst, notes)
        if column.holds(values) or column.plain.empty:
            marks, typed[column.text.name] = column.marks, column.text.map(values)
            if len(strays := column.plain.drop(values.index)):
                number = count(column.text.isin(strays.index).sum(), "stray cell")
                example = column.example(strays)
                notes.append(f"Read {number} as missing, such as {example} (text_columns=).")
        else:
            marks = column.text_marks
            typed[column.text.name] = column.text.mask(column.text.isin(marks)).astype("str")
            if (
                0
                < len(words := column.plain.drop(column.numbers[mark].index))
                < len(column.plain) / 2
            ):
                notes.append(f"Read as text, because of {column.example(words)} (na_values=).")
        for cell in sorted(marks - {""}):
            missing[cell].append(column.name)
    for cell, names in missing.items():
        notes.append(f"{quote(cell)} means a missing value in {listing(names)} (not_missing=).")
    table = pd.DataFrame(typed)
    numbers = table.select_dtypes("number")
    for low in STAND_INS:  # Pointed out where they lie far below all other values, but left be
        apart = (numbers == low).any() & ((numbers == low) == (numbers < low / 4)).all()
        if suspects := listing(map(quote, apart.index[apart]), 3):
            notes.append(f"If {low} means missing in {suspects}, pass na_values=[{low}].")
    return table


def _borrow_decimal(column: Column, seen: set[str], sep: str) -> str:
    """Settle 1,234 or 1.234 by the other columns, or stop if they do not settle it."""
    if not column.holds(column.numbers["."]) or (unsure := column.matching(UNSURE)).empty:
        return "."
    if len(seen) == 1:
        return min(seen)
    if not seen and sep != ";" and not unsure.str.contains(",").any():
        return "."
    raise TableError(
        f"{column.example(unsure)}, could hold a decimal mark or a thousands separator: "
        'pass decimal="." or decimal="," to say which sign marks decimals in this file.'
    )


def _numbers(column: Column, decimal: str, notes: list[str]) -> pd.Series:
    text, thousands = column.numbers[decimal], ",.".replace(decimal, "")
    if len(grouped := text[text.str.contains(thousands, regex=False)]):
        notes.append(f"Read {thousands!r} as thousands in {column.example(grouped)} (decimal=).")
    if column.unit:
        notes.append(f"Took {quote(column.unit)} off the numbers in {column.name} (text_columns=).")
    numbers = text.str.translate(str.maketrans(decimal, ".", thousands + " '’")).astype(float)
    whole = (numbers % 1 == 0).all() and numbers.abs().max() < 2**53
    return numbers.astype("int64") if whole else numbers


def _dates(column: Column, dayfirst: bool | None, notes: list[str]) -> pd.Series:
    """Return the cells that are real dates, if the column holds dates. Time zones become UTC."""
    if not column.holds(text := column.matching(cells.DATE)):
        return pd.Series(dtype=float)
    text = text.str.replace("[年月]", "-", regex=True).str.replace("日|-$", "", regex=True)
    year_last = text.str.extract(r"^(\d\d?)([-/.])(\d\d?)[-/.]").dropna()
    if len(year_last):
        first, second = year_last[0].astype(int), year_last[2].astype(int)
        if dayfirst is None:
            # A number above 12 is a day, and 1.2.2024 is day first everywhere.
            dayfirst = bool(first.max() > 12 or (second.max() <= 12 and year_last[1].eq(".").all()))
            if dayfirst == (second.max() > 12):
                raise TableError(
                    f"{column.example(first)}, could be day/month or month/day: pass "
                    "dayfirst=True or dayfirst=False, or text_columns= if it is no date."
                )
        order = "day" if dayfirst else "month"
        notes.append(f"Dates in {column.name} have the {order} first (dayfirst=).")
    dates = [
        pd.to_datetime(part, format="mixed", dayfirst=swap, errors="coerce", utc=True)
        for swap, part in text.groupby(text.index.isin(year_last.index) & bool(dayfirst))
    ]
    return pd.concat(dates).dropna().dt.tz_localize(None)
