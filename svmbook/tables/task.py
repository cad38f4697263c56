"""From a table to a classification task: features, labels, and the rows that belong together."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from svmbook.tables.dates import find_date_order
from svmbook.tables.features import reason_to_leave_out
from svmbook.tables.labels import as_labels, as_text, find_column, holds_numbers
from svmbook.tables.messages import TableError, count, listing, quote

FOLDS = 5
MIN_GROUPS = 20

Fold = tuple[np.ndarray, np.ndarray]
Columns = Iterable[str | int] | str | int


@dataclass(frozen=True, repr=False)
class Task:
    """What `make_task` decided.

    Attributes
    ----------
    X : the features. Its index gives each row's place in the table, counted from 0.
    y : the class of each row.
    groups : a number for each row, from 0. Rows with one number must stay in one fold.
    in_time_order : whether to score forward in time. If so, the groups are dates, oldest first.
    left_out : the reason for each column that is not a feature.
    notes : every decision as a sentence, with the argument that changes it.
    """

    X: pd.DataFrame
    y: pd.Series
    groups: pd.Series
    in_time_order: bool
    left_out: dict[str, str]
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.notes)

    def rows_of(self, splits: Iterable[Fold]) -> list[Fold]:
        """Turn splits of the groups into splits of the rows, to pass as `cv=`.

        A split whose training rows are all of one class cannot be learned from. It is
        skipped, with a printed note.
        """
        folds = []
        for number, split in enumerate(splits, start=1):
            train, test = (np.flatnonzero(self.groups.isin(part)) for part in split)
            if self.y.iloc[train].nunique() > 1:
                folds.append((train, test))
            else:
                print(f"Fold {number} is skipped: its training rows are all of one class.")
        if len(folds) < 2:
            advice = "pass time=False to shuffle" if self.in_time_order else "add more rows"
            raise TableError(f"Fewer than two folds have two classes to learn from: {advice}.")
        return folds

    def sample(self, folds: Iterable[Fold], most: int) -> list[Fold]:
        """Cut each fold's training rows down to about `most`, for a model that is slow to fit.

        The sample is the same on every run. Classes keep their shares, and none disappears.
        The test rows stay as they are, so scores remain comparable.
        """
        random, classes = np.random.default_rng(0), pd.factorize(self.y)[0]
        smaller = []
        for train, test in folds:
            if len(train) > most:
                parts = [train[classes[train] == c] for c in np.unique(classes[train])]
                sizes = [max(1, most * len(part) // len(train)) for part in parts]
                picks = [random.permutation(p)[:n] for p, n in zip(parts, sizes, strict=True)]
                train = np.sort(np.concatenate(picks))
            smaller.append((train, test))
        return smaller


def make_task(
    table: pd.DataFrame,
    target: str | int,
    *,
    keep: Columns = (),
    drop: Columns = (),
    time: str | int | bool | None = None,
    group_by: str | int | None = None,
    group_identical: bool = True,
    merge_spellings: bool = True,
    min_class_size: int = FOLDS,
    as_classes: bool = False,
) -> Task:
    """Choose the rows and columns that give an honest score, and say why the rest are left out.

    Nothing is fitted, and `table` is not changed. Print the result to read the decisions.

    Parameters
    ----------
    table : a DataFrame, such as `read_table` returns.
    target : the column to predict: its name, or its position (0 is the first, -1 the last).
    keep : columns to use although they look like identifiers, free text or the target.
    drop : more columns to leave out, such as one that is only known after the label is.
    time : the column that orders the rows in time, or False to shuffle. None looks for dates.
    group_by : a column, such as a patient's number; rows that share a value stay in one fold.
    group_identical : False lets rows with identical features fall into different folds.
    merge_spellings : False keeps "Yes" and "yes" apart.
    min_class_size : a class with fewer different rows than this is left out.
    as_classes : True takes each value of the target as a class, however many there are.

    Raises
    ------
    TableError
        If the table cannot be scored. The message says what to do.
    """
    table = table.rename(columns=str).reset_index(drop=True)
    table.attrs = {}
    if not table.columns.is_unique:
        raise TableError("Two columns have the same name: rename one of them.")
    target = find_column(table, target)
    kept, dropped = _find_columns(table, keep), _find_columns(table, drop)
    notes = [f"The target is the column {quote(target)}."]

    y = as_labels(table[target], merge_spellings, as_classes, notes)
    if len(y) < len(table):
        notes.append(f"Left out {count(len(table) - len(y), 'row')} without a label.")
    if group_by is not None:
        if time is not None and time is not False:
            raise TableError("Rows are split either by time= or by group_by=: pass only one.")
        group_by, time = find_column(table, group_by), False
        dropped.add(group_by)
    dates = _choose_dates(table, y, time, notes)
    X, left_out = _choose_features(table, y, kept, dropped, dates, merge_spellings, notes)
    X = X.loc[y.index]

    if group_by is not None:
        groups = table.groupby(group_by, dropna=False, sort=False).ngroup().loc[y.index]
        notes.append(f"Rows with the same {quote(group_by)} stay in one fold, and count as one.")
    elif dates is None:
        groups = _group_identical(X, y, group_identical, notes)
    else:
        groups = dates.rank(method="dense").ffill().bfill().loc[y.index]
    common = _in_common_class(y, groups if dates is None else None, min_class_size, notes)
    X, y = X[common], y[common]
    groups = groups[common].rank(method="dense").astype("int64").rename("group") - 1
    if dates is None and y.groupby(groups).first().value_counts().max() < FOLDS:
        raise TableError(
            f"The rows form only {groups.nunique()} groups, too few for {FOLDS} folds: add rows, "
            "or change group_by= or group_identical=."
        )
    if dates is not None and groups.nunique() <= FOLDS:
        raise TableError(
            f"{quote(dates.name)} has too few different values to score forward in time "
            f"({FOLDS + 1} are needed): choose another column, or pass time=False."
        )
    notes.append(
        f"That leaves {count(len(X), 'row')}, {count(X.shape[1], 'feature')} and "
        f"{y.nunique()} classes."
    )
    return Task(X, y, groups, dates is not None, left_out, notes)


def _find_columns(table: pd.DataFrame, wanted: Columns) -> set[str]:
    return {find_column(table, w) for w in ([wanted] if isinstance(wanted, str | int) else wanted)}


def _choose_dates(
    table: pd.DataFrame, y: pd.Series, time: str | int | bool | None, notes: list[str]
) -> pd.Series | None:
    """Return the column to score forward along, or None to shuffle."""
    if time is False:
        return None
    if time is None or time is True:
        dates = find_date_order(table.drop(columns=y.name))
        if dates is None:
            if time:
                raise TableError('No column is in date order: name one, as in time="year".')
            notes.append("No dates put the rows in order, so they are shuffled into folds (time=).")
            return None
        if time is None and (y != y.shift()).sum() == y.nunique():
            notes.append(
                f"The rows follow {quote(dates.name)}, but they are also sorted by class, so they "
                "are shuffled; if the class changed over time, the scores are too kind (time=)."
            )
            return None
    else:
        dates = table[find_column(table, time)]
        if dates.isna().all() or not (holds_numbers(dates) or is_datetime64_any_dtype(dates)):
            raise TableError(
                f"The column {quote(dates.name)} holds neither dates nor numbers: choose another "
                "for time=, or convert it with pd.to_datetime."
            )
    notes.append(f"The rows are scored forward in time, along {quote(dates.name)} (time=).")
    if undated := dates.loc[y.index].isna().sum():
        notes.append(f"The date of the row above is used for {count(undated, 'row')} without one.")
    return dates


def _choose_features(
    table: pd.DataFrame,
    y: pd.Series,
    kept: set[str],
    dropped: set[str],
    dates: pd.Series | None,
    merge_spellings: bool,
    notes: list[str],
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Return the feature columns, and the reason for each column that is left out."""
    clean, remarks = {}, {}
    for name, column in table.drop(columns=y.name).items():
        remarks[name] = list[str]()
        if holds_numbers(column):
            column = column.replace([np.inf, -np.inf], np.nan)
        elif not is_datetime64_any_dtype(column):
            column = as_text(column, merge_spellings, remarks[name])
        clean[name] = column
    X = pd.DataFrame(clean, index=table.index)
    once = X[~table.duplicated()]

    left_out = {}
    for name in X:
        if name in dropped:
            left_out[name] = "you asked for that"
        elif name in kept:
            if is_datetime64_any_dtype(X[name]):
                X[name] = (X[name] - X[name].min()) / pd.Timedelta(days=1)
                notes.append(f"The dates in {quote(name)} became days since the first one.")
        elif dates is not None and name == dates.name:
            left_out[name] = "it only puts the rows in order"
        elif reason := reason_to_leave_out(name, once, y):
            left_out[name] = reason
        if name in left_out:
            argument = "drop" if name in dropped else "keep"
            notes.append(f"Left out the column {quote(name)}: {left_out[name]} ({argument}=).")
        else:
            notes.extend(remarks[name])
    if len(left_out) == X.shape[1]:
        reasons = listing((f"{quote(name)}: {why}" for name, why in left_out.items()), 3)
        raise TableError(
            f"No column is left to learn from ({reasons or 'the target is the only one'}): check "
            "how the file was read, or name a column in keep=."
        )
    return X.drop(columns=list(left_out)), left_out


def _group_identical(X: pd.DataFrame, y: pd.Series, wanted: bool, notes: list[str]) -> pd.Series:
    """Give rows with identical features one number, so that no test row was seen in training."""
    alone = pd.Series(np.arange(len(X)), index=X.index)
    groups = X.groupby(list(X.columns), dropna=False, sort=False).ngroup()
    distinct = groups.nunique()
    if distinct == len(X) or not wanted:
        return alone
    if distinct < MIN_GROUPS or groups.groupby(y).nunique().nlargest(2).min() < FOLDS:
        notes.append(
            f"The features take only {count(distinct, 'combination')} of values, too few to keep "
            "identical rows in one fold, so test rows may also occur in training."
        )
        return alone
    notes.append(
        f"The features of {count(len(X) - distinct, 'row')} repeat an earlier row; identical rows "
        "stay in one fold (group_identical=)."
    )
    return groups


def _in_common_class(
    y: pd.Series, groups: pd.Series | None, least: int, notes: list[str]
) -> pd.Series:
    """Mark the rows whose class has enough different rows to appear in every fold."""
    rows = y.value_counts()
    sizes = rows if groups is None else groups.groupby(y).nunique()
    rare = sizes.index[sizes < least]
    named = listing((f"{quote(label)} ({count(rows[label], 'row')})" for label in rare), 20)
    if len(sizes) - len(rare) < 2 or sizes.max() < FOLDS:
        raise TableError(
            f"Scoring needs two classes with at least {max(least, FOLDS)} different rows each"
            + (f", and there are too few of {named}" if named else "")
            + ": add rows, or choose another target."
        )
    if named:
        notes.append(
            f"Left out classes with fewer than {least} different rows, too rare to score: "
            f"{named} (min_class_size=)."
        )
    return ~y.isin(rare)
