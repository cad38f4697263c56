"""Tell whether the rows of a table follow one another in time."""

from collections.abc import Iterator

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from svmbook.tables.features import words_of
from svmbook.tables.labels import holds_numbers

MIN_DATES = 10
DATE_NAMES = {"date", "datetime", "timestamp", "datum", "日付", "年月日", "日時"}
DATE_PARTS = {
    "year": "year",
    "month": "month",
    "day": "day",
    "年": "year",
    "月": "month",
    "日": "day",
}


def find_date_order(table: pd.DataFrame) -> pd.Series | None:
    """Return the dates that the rows follow, forward or backward, if there are any.

    Nine steps in ten must go the same way. That allows for a few late entries, and for
    several places listed one after the other. A year alone is too coarse to count.
    """
    for dates in _date_columns(table):
        steps = dates.rank(method="dense").dropna().diff().dropna()
        forward = (steps[steps != 0] > 0).mean()
        enough = dates.nunique() >= MIN_DATES and dates.notna().mean() >= 0.9
        if enough and max(forward, 1 - forward) >= 0.9:
            return dates
    return None


def _date_columns(table: pd.DataFrame) -> Iterator[pd.Series]:
    parts = {}
    for name, column in table.items():
        words = words_of(str(name))
        if is_datetime64_any_dtype(column):
            yield column
        elif holds_numbers(column):
            if DATE_NAMES.intersection(words.split()[-1:]):  # 20240131, or a spreadsheet's 45322
                yield column
            elif words in DATE_PARTS:
                parts[DATE_PARTS[words]] = column
    if {"year", "month"} <= parts.keys():
        days = parts["year"] * 10_000 + parts["month"] * 100 + parts.get("day", 0)
        yield days.rename(", ".join(str(part.name) for part in parts.values()))
