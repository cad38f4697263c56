"""Decide which columns a model may learn from."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from svmbook.tables.labels import as_text, holds_numbers
from svmbook.tables.messages import TableError, listing, quote

# The first kind of name settles it; the second also fits counts, as in "number" or "NO".
ID_NAME = re.compile(r"(^|\s)(id|uuid|guid|identifier)(\s|$)|^unnamed|[^a-z]id$")
ID_LIKE_NAME = re.compile(r"(^|\s)(no|nr|number|code|key|serial)$|^(index|row|#)$|番号|コード")


def words_of(name: object) -> str:
    """Split a name such as PassengerId or sample_no. into lower-case words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:\-]+", " ", str(name)).strip().lower()


def choose_features(
    table: pd.DataFrame, y: pd.Series, keep: set[str], merge: bool, notes: list[str]
) -> pd.DataFrame:
    """Return the feature columns, with categories as text and kept dates as days."""
    features, left_out, once = {}, [], table[~table.duplicated()]
    for name, column in table.drop(columns=y.name).items():
        remarks: list[str] = []
        if is_datetime64_any_dtype(column):
            column = (column - column.min()) / pd.Timedelta(days=1)
            remarks.append(f"The dates in {quote(name)} became days since the first one.")
        elif holds_numbers(column):
            column = column.replace([np.inf, -np.inf], np.nan)
            if len(once) > 50 and column[once.index].is_unique and (column % 1 == 0).all():
                remarks.append(f"{quote(name)} never repeats: if it only names rows, use drop=.")
        else:
            column = as_text(column, merge, remarks)
        if name not in keep and (reason := _reason_to_leave_out(column[once.index], once, y)):
            left_out.append(f"{quote(name)}: {reason}")
            notes.append(f"Left out the column {left_out[-1]} (keep=).")
        else:
            features[name] = column
            notes.extend(remarks)
    if not features:
        raise TableError(
            f"No column is left to learn from ({listing(left_out, 3) or 'only the target'}): "
            "check how the file was read, or name a column in keep=."
        )
    return pd.DataFrame(features).loc[y.index]


def _reason_to_leave_out(column: pd.Series, table: pd.DataFrame, y: pd.Series) -> str | None:
    values = column.dropna()
    distinct = values.nunique()
    if not values.index.isin(y.index).any():
        return "it is empty in every row that has a label"
    # One word beside empty cells is a tick box, which does tell rows apart.
    if distinct == 1 and (holds_numbers(column) or len(values) == len(column)):
        return "it has the same value in every row"
    if is_datetime64_any_dtype(table[column.name]):
        return "it holds dates, and new rows will have new ones"
    if _is_copy(column, y):
        return "it is the target under another name"
    if distinct > min(10, len(values) / 2) and ID_NAME.search(words_of(column.name)):
        return "its name says that it is an identifier"
    if holds_numbers(column):
        return "it is an identifier, not a measurement" if _is_serial(values, table) else None
    wordy = values[:1000].str.count(r"\s+").mean() >= 3 or values[:1000].str.len().mean() > 40
    if distinct > max(len(values) / 2, 10) or distinct == len(values) > 4:
        return "it is free text" if wordy else "it is an identifier: its values hardly ever repeat"
    return "it is free text" if wordy and distinct > 50 else None


def _is_copy(column: pd.Series, y: pd.Series) -> bool:
    """Whether values and classes pair off one to one. A mere good predictor does not."""
    pairs = pd.DataFrame({"value": column, "label": y}).dropna()
    one_to_one = 1 < len(pairs.drop_duplicates()) == pairs.nunique().min()
    return one_to_one and len(pairs) >= y.index.isin(column.index).sum() / 2


def _is_serial(values: pd.Series, table: pd.DataFrame) -> bool:
    """Whether whole numbers only name the rows. Being sorted or all different is not enough."""
    distinct = values.nunique()
    if distinct < max(0.8 * len(values), 5) or (values % 1 != 0).any() or values.min() < 0:
        return False
    counter = values.is_unique and values.max() - values.min() < 1.1 * distinct
    if counter or ID_LIKE_NAME.search(words_of(values.name)):
        return True
    if values.name != "column 0":
        return False
    if values.is_unique and "column 1" not in table:  # The index that pandas saves without a name
        return True
    # Long numbers in front, unrelated to every measurement, are codes.
    related = table[:2000].select_dtypes("number").rank().corr()["column 0"].abs() > 0.6
    return bool(values.median() >= 10_000 and related.sum() == 1)
