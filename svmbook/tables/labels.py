"""Find the target column and turn it into classes."""

import difflib
import re
import unicodedata
from numbers import Integral

import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from svmbook.tables.messages import TableError, listing, quote

MAX_CLASSES = 50
MAX_WHOLE_NUMBERS = 20
MAX_FRACTIONS = 10


def holds_numbers(column: pd.Series) -> bool:
    """Whether the column is numeric. True and False count as categories."""
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _fold(text: str) -> str:
    """Return a form that ignores letter case, stray spaces, width and a final full stop."""
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return words.removesuffix(".") or words


def find_column(table: pd.DataFrame, wanted: str | int) -> str:
    """Return the name of the column with this name, or at this position (0 first, -1 last)."""
    names = list(table.columns)
    if isinstance(wanted, Integral) and -len(names) <= int(wanted) < len(names):
        return names[int(wanted)]
    text = str(wanted)
    if text in names:
        return text
    folded = [_fold(name.replace("_", " ")) for name in names]
    if folded.count(key := _fold(text.replace("_", " "))) == 1:
        return names[folded.index(key)]
    if re.fullmatch("-?[0-9]+", text):
        if -len(names) <= int(text) < len(names):
            return names[int(text)]
        raise TableError(
            f"There is no column at position {text}: use 0 for the first column, up to "
            f"{len(names) - 1} for the last."
        )
    near = difflib.get_close_matches(key, folded, n=1) or [f for f in folded if key and key in f]
    if near:
        name = names[folded.index(near[0])]
        raise TableError(f"There is no column {text!r}: did you mean {name!r}?")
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
    name = quote(column.name)
    numeric = holds_numbers(column)
    labels = (column if numeric else as_text(column, merge, notes)).dropna()
    sizes = labels.value_counts()
    if sizes.empty:
        raise TableError(f"The column {name} is empty: choose a target that holds the classes.")
    if len(sizes) == 1:
        raise TableError(
            f"The column {name} holds a single class, {quote(sizes.index[0])}: choose a target "
            "with at least two classes."
        )
    whole = numeric and bool((labels % 1 == 0).all())
    if not as_classes:
        mostly_unique = len(sizes) > max(len(labels) / 2, 4)
        many = len(sizes) > (MAX_WHOLE_NUMBERS if whole else MAX_FRACTIONS)
        if (numeric and (many or mostly_unique)) or is_datetime64_any_dtype(column):
            raise TableError(
                f"The column {name} is continuous ({len(sizes):,} different values), which calls "
                "for regression: choose a target that holds classes, cut this one into ranges "
                "with pd.cut, or pass as_classes=True if each value really is a class."
            )
        if len(sizes) > MAX_CLASSES or mostly_unique:
            raise TableError(
                f"The column {name} has {len(sizes):,} different values, too many to be classes: "
                "choose another target, or pass as_classes=True."
            )
    return labels.astype("int64" if whole else "str")
