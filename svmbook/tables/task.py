"""From a table to a classification task: features, labels, and the rows that belong together."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmbook.tables.features import choose_features
from svmbook.tables.groups import FOLDS, choose_dates, identical_rows
from svmbook.tables.labels import as_labels, find_column, in_common_class
from svmbook.tables.messages import TableError, count, listing, quote

Fold = tuple[np.ndarray, np.ndarray]
Columns = Iterable[str | int] | str | int


@dataclass(frozen=True, repr=False)
class Task:
    """What `make_task` decided. Print it to read the decisions."""

    X: pd.DataFrame  # Its index gives each row's place in the table, counted from 0.
    y: pd.Series
    groups: pd.Series  # Rows with one number must stay in one fold.
    in_time_order: bool  # If so, the groups are dates, oldest first.
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.notes)

    def rows_of(self, splits: Iterable[Fold]) -> list[Fold]:
        """Turn splits of the groups into splits of the rows, to pass as `cv=`."""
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

        Classes keep their shares, and none disappears. The test rows stay as they are.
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

    target : the column to predict: its name, or its position (0 is the first, -1 the last).
    keep : columns to use although they look like identifiers, free text or the target.
    drop : more columns to leave out, such as one that is only known after the label is.
    time : the column that orders the rows in time, or False to shuffle. None looks for dates.
    group_by : a column, such as a patient's number; rows that share a value stay in one fold.
    group_identical : False lets rows with identical features fall into different folds.
    merge_spellings : False keeps "Yes" and "yes" apart.
    min_class_size : a class with fewer different rows than this is left out.
    as_classes : True takes each value of the target as a class, however many there are.
    """
    table = table.rename(columns=str).reset_index(drop=True)
    if not table.columns.is_unique:
        raise TableError("Two columns have the same name: rename one of them.")
    target = find_column(table, target)
    kept, dropped = _find_columns(table, keep), _find_columns(table, drop) - {target}
    notes = [f"The target is the column {quote(target)}."]
    if dropped:
        notes.append(f"Left out {listing(map(quote, sorted(dropped)), 20)}, as you asked (drop=).")
    y = as_labels(table[target], merge_spellings, as_classes, notes)

    dates = groups = None
    if group_by is not None:
        if time is not None and time is not False:
            raise TableError("Rows are split either by time= or by group_by=: pass only one.")
        groups = table.groupby(name := find_column(table, group_by), dropna=False).ngroup()
        dropped |= {name} - {target}
        notes.append(f"Rows with the same {quote(name)} stay in one fold, and count as one.")
    elif time is not False:
        groups = dates = choose_dates(table, y, None if time is True else time, notes)
        if dates is not None:
            dropped |= {str(dates.name)} - kept - {target}
    X = choose_features(
        table[[n for n in table if n not in dropped]], y, kept, merge_spellings, notes
    )
    if groups is None:
        groups = identical_rows(X, y, notes) if group_identical else X.index.to_series()

    different = groups[y.index] if dates is None else X.index.to_series()
    y = y[in_common_class(y, different, min_class_size, notes)]
    X, groups = X.loc[y.index], groups[y.index].rank(method="dense").astype("int64") - 1
    if dates is None and y.groupby(groups).first().value_counts().max() < FOLDS:
        raise TableError(
            f"The rows form only {groups.nunique()} groups, too few for {FOLDS} folds: add rows, "
            "or change group_by= or group_identical=."
        )
    if dates is not None and groups.nunique() <= FOLDS:
        raise TableError(f"{quote(dates.name)} has too few different values: pass time=False.")
    features = count(X.shape[1], "feature")
    notes.append(f"That leaves {count(len(X), 'row')}, {features} and {y.nunique()} classes.")
    return Task(X, y, groups, dates is not None, notes)


def _find_columns(table: pd.DataFrame, wanted: Columns) -> set[str]:
    return {find_column(table, w) for w in ([wanted] if isinstance(wanted, str | int) else wanted)}
