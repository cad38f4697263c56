"""Decide which columns a model must not learn from."""

import re

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from svmbook.tables.labels import holds_numbers

# The first kind of name settles it; the second also fits counts, as in "number" or "NO".
ID_NAME = re.compile(r"(^|\s)(id|uuid|guid|identifier)(\s|$)|^unnamed|[^a-z]id$")
ID_LIKE_NAME = re.compile(
    r"(^|\s)(no|nr|number|code|key|serial)$|^(index|idx|row|rownames|#)$|番号|コード"
)
UNNAMED = re.compile(r"column \d+")


def words_of(name: str) -> str:
    """Split a name such as PassengerId or sample_no. into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.sub(r"[\s_.:\-]+", " ", spaced).strip().lower()


def reason_to_leave_out(name: str, table: pd.DataFrame, labels: pd.Series) -> str | None:
    """Say why a column should not be a feature, or return None if it may be one.

    `table` holds each row once, and `labels` the class of every row that is used.
    """
    column = table[name]
    values = column.dropna()
    distinct = values.nunique()
    if not values.index.isin(labels.index).any():
        return "it is empty in every row that has a label"
    # One word beside empty cells is a tick box, which does tell rows apart.
    if distinct == 1 and (holds_numbers(column) or len(values) == len(column)):
        return "it has the same value in every row"
    if is_datetime64_any_dtype(column):
        return "it holds dates, and new rows will have new ones"
    if _is_copy(column, labels):
        return "it is the target under another name"
    if distinct > min(10, len(values) / 2) and ID_NAME.search(words_of(name)):
        return "its name says that it is an identifier"
    if holds_numbers(column):
        return "it is an identifier, not a measurement" if _is_serial(values, table) else None
    wordy = (
        values.head(1000).str.count(r"\s+").mean() >= 3 or values.head(1000).str.len().mean() > 40
    )
    if distinct > max(len(values) / 2, 10) or distinct == len(values) > 4:
        return "it is free text" if wordy else "it is an identifier: its values hardly ever repeat"
    return "it is free text" if wordy and distinct > 50 else None


def _is_copy(column: pd.Series, labels: pd.Series) -> bool:
    """Whether values and classes pair off one to one. A mere good predictor does not."""
    pairs = pd.DataFrame({"value": column, "label": labels}).dropna()
    classes = pairs["label"].nunique()
    if classes < 2 or pairs["value"].nunique() != classes:
        return False
    return len(pairs) >= labels.index.isin(column.index).sum() / 2 and (
        len(pairs.drop_duplicates()) == classes
    )


def _is_serial(values: pd.Series, table: pd.DataFrame) -> bool:
    """Whether whole numbers only name the rows. Being sorted or all different is not enough."""
    name, distinct = str(values.name), values.nunique()
    if distinct < max(0.8 * len(values), 5) or (values % 1 != 0).any() or values.min() < 0:
        return False
    if ID_LIKE_NAME.search(words_of(name)):
        return True
    first, unique = name == table.columns[0], distinct == len(values)
    span = values.max() - values.min() + 1
    if unique and span <= 1.1 * distinct and not 1 < values.min() < 1000:
        return True
    if not (first and UNNAMED.fullmatch(name)):
        return False
    if unique and (span == distinct or not UNNAMED.fullmatch(table.columns[-1])):
        return True  # A counter, or the index that pandas saves under an empty name.
    # Long numbers in front, unrelated to every measurement, are codes.
    sample = table.head(2000).select_dtypes("number")
    ranks = sample.loc[:, sample.nunique() > 1].rank()
    related = ranks.corr().get(name, pd.Series(dtype=float)).drop(name, errors="ignore").abs() > 0.6
    return bool(values.median() >= 10_000 and not related.any())
