"""Find the rows that must stay in one fold: those of one date, or with identical features."""

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from svmbook.tables.features import words_of
from svmbook.tables.labels import find_column, holds_numbers
from svmbook.tables.messages import TableError, count, quote

FOLDS = 5
DATE_NAMES = {"date", "datetime", "timestamp", "日付", "年月日", "日時"}
DATE_PARTS = {"year": 10_000, "month": 100, "day": 1, "年": 10_000, "月": 100, "日": 1}


def choose_dates(
    table: pd.DataFrame, y: pd.Series, time: str | int | None, notes: list[str]
) -> pd.Series | None:
    """Return the column to score forward along, or None to shuffle."""
    if time is not None:
        dates = table[find_column(table, time)]
        if dates.isna().all() or not (holds_numbers(dates) or is_datetime64_any_dtype(dates)):
            raise TableError(f"{quote(dates.name)} holds no dates or numbers: change time=.")
    elif (dates := next(filter(_in_order, _dates(table.drop(columns=y.name))), None)) is None:
        notes.append("No dates put the rows in order, so they are shuffled into folds (time=).")
        return None
    elif (y != y.shift()).sum() == y.nunique():
        notes.append(
            f"The rows follow {quote(dates.name)}, but they are also sorted by class, so they "
            "are shuffled; if the class changed over time, the scores are too kind (time=)."
        )
        return None
    notes.append(f"The rows are scored forward in time, along {quote(dates.name)} (time=).")
    if undated := dates[y.index].isna().sum():
        notes.append(f"The date of the row above is used for {count(undated, 'row')} without one.")
    return dates.ffill().bfill()


def _dates(table: pd.DataFrame) -> list[pd.Series]:
    """Return the columns of dates, also those written as 20240131 or as year, month and day."""
    found = [column for _, column in table.items() if is_datetime64_any_dtype(column)]
    numbers = {name: words_of(name) for name in table.select_dtypes("number")}
    found += [table[n] for n, words in numbers.items() if words.split(" ")[-1] in DATE_NAMES]
    parts = {name: DATE_PARTS[words] for name, words in numbers.items() if words in DATE_PARTS}
    if {10_000, 100} <= set(parts.values()):
        found.append(table[list(parts)].dot(pd.Series(parts)).rename(", ".join(parts)))
    return found


def _in_order(dates: pd.Series) -> bool:
    """Whether nine steps in ten go one way. That allows for late entries, or several places."""
    steps = dates.rank(method="dense").dropna().diff().dropna()
    forward = (steps[steps != 0] > 0).mean()
    return dates.nunique() >= 10 and dates.notna().mean() >= 0.9 and abs(forward - 0.5) >= 0.4


def identical_rows(X: pd.DataFrame, y: pd.Series, notes: list[str]) -> pd.Series:
    """Give rows with identical features one number, so that no test row was seen in training."""
    groups = X.groupby(list(X.columns), dropna=False, sort=False).ngroup()
    if not (repeats := groups.duplicated().sum()):
        return groups
    if groups.nunique() < 20 or groups.groupby(y).nunique().nlargest(2).min() < FOLDS:
        notes.append(
            f"The features take only {count(groups.nunique(), 'combination')} of values, too few "
            "to keep identical rows in one fold, so test rows may also occur in training."
        )
        return X.index.to_series()
    notes.append(
        f"The features of {count(repeats, 'row')} repeat an earlier row; identical rows stay in "
        "one fold (group_identical=)."
    )
    return groups
