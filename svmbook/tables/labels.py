"""Find the target column and turn it into classes."""

import difflib
import re
import unicodedata

import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from svmbook.tables.messages import TableError, count, listing, quote

MAX_CLASSES = 50


def holds_numbers(column: pd.Series) -> bool:
    """Whether the column is numeric. True and False count as categories."""
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _fold(text: str) -> str:
    """Return a form that ignores letter case, stray spaces, width and a final full stop."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return words.removesuffix(".") or words


def find_column(table: pd.DataFrame, wanted: str | int) -> str:
    """Return the name of the column with this name, or at this position (0 first, -1 last)."""
    names, text = list(table.columns), str(wanted)
    folded, key = [_fold(name.replace("_", " ")) for name in names], _fold(text.replace("_", " "))
    if isinstance(wanted, str) and (text in names or folded.count(key) == 1):
        return text if text in names else names[folded.index(key)]
    if re.fullmatch("-?[0-9]+", text):
        if -len(names) <= int(text) < len(names):
            return names[int(text)]
        raise TableError(f"There is no column at position {text}: use 0 to {len(names) - 1}.")
    close = difflib.get_close_matches(key, folded, n=1) or [f for f in folded if key and key in f]
    if near := [names[folded.index(name)] for name in close]:
        raise TableError(f"There is no column {text!r}: did you mean {near[0]!r}?")
    raise TableError(f"There is no column {text!r}: choose from {listing(map(quote, names), 15)}.")


def as_text(column: pd.Series, merge: bool, notes: list[str]) -> pd.Series:
    """Return a column as text. With `merge`, each value takes its most common spelling."""
    column = column.astype("str")
    usual: dict[str, str] = {}
    spelling = {}
    for value in column.value_counts().index:
        key = _fold(value) if merge else value
        spelling[value] = usual.setdefault(key, value.strip()) or None
    if merged := [f"{quote(a)} as {quote(b)}" for a, b in spelling.items() if b and a != b]:
        notes.append(f"In {quote(column.name)}, counted {listing(merged, 3)} (merge_spellings=).")
    return column.map(spelling).astype("str")


def as_labels(column: pd.Series, merge: bool, as_classes: bool, notes: list[str]) -> pd.Series:
    """Return the labels of the rows that have one, or stop if they are not classes."""
    name, numeric = quote(column.name), holds_numbers(column)
    labels = (column if numeric else as_text(column, merge, notes)).dropna()
    sizes = labels.value_counts()
    if len(sizes) < 2:
        fault = f"holds a single class, {quote(sizes.index[0])}" if len(sizes) else "is empty"
        raise TableError(f"The column {name} {fault}: choose a target with two or more classes.")
    whole = numeric and bool((labels % 1 == 0).all())
    # Classes numbered 1, 2, 3 have no gaps, and none of the rare extremes of a measurement.
    numbered = whole and 0 <= labels.min() <= labels.max() <= len(sizes) and sizes.min() >= 5
    most = MAX_CLASSES if numbered or not numeric else 20 if whole else 10
    if not as_classes and len(sizes) > min(most, max(len(labels) / 2, 4)):
        if numeric or is_datetime64_any_dtype(column):
            raise TableError(
                f"The column {name} is continuous ({len(sizes):,} different values), which calls "
                "for regression: choose a target that holds classes, cut this one into ranges "
                "with pd.cut, or pass as_classes=True if each value really is a class."
            )
        raise TableError(
            f"The column {name} has {len(sizes):,} different values, too many to be classes: "
            "choose another target, or pass as_classes=True."
        )
    if unlabelled := len(column) - len(labels):
        notes.append(f"Left out {count(unlabelled, 'row')} without a label.")
    return labels.astype("int64" if whole else "str")


def in_common_class(y: pd.Series, groups: pd.Series, least: int, notes: list[str]) -> pd.Series:
    """Mark the rows whose class has enough different rows to appear in every fold."""
    rows, sizes = y.value_counts(), groups.groupby(y).nunique()
    rare = sizes.index[sizes < least]
    named = listing((f"{quote(label)} ({count(rows[label], 'row')})" for label in rare), 20)
    if len(sizes) - len(rare) < 2:
        raise TableError(
            f"Scoring needs two classes with at least {least} different rows each, and there are "
            f"too few of {named}: add rows, or choose another target."
        )
    if named:
        notes.append(
            f"Left out classes with fewer than {least} different rows, too rare to score: "
            f"{named} (min_class_size=)."
        )
    return ~y.isin(rare)
