"""Write a table the many ways that programs and people do, and read the same table back."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from svmbook.tables import TableError, read_table

PENGUINS = pd.read_csv(Path(__file__).parents[1] / "data" / "penguins.csv")
WESTERN = (["Länge", "Größe", "année", "espèce"], ["Adélie", "süß", "café crème"])
JAPANESE = (["長さ", "体重", "個数", "品種"], ["アデリー", "ヒゲ", "ジェンツー 大"])
AWKWARD = (["cost ($)", "a<b", "n & m", "the class"], ["None", "a, b; c", 'say "hi"\nagain'])
VOCABULARIES = {
    "utf-8": [WESTERN, JAPANESE, AWKWARD],
    "utf-8-sig": [WESTERN, JAPANESE, AWKWARD],
    "utf-16": [WESTERN, JAPANESE, AWKWARD],
    "cp932": [JAPANESE, AWKWARD],
    "cp1252": [WESTERN, AWKWARD],
}


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@dataclass
class Dialect:
    encoding: str
    sep: str
    decimal: str
    newline: str
    quoting: int
    missing: str
    header: bool
    title: bool
    empty_row: bool
    empty_column: bool
    padding: str


@st.composite
def dialects(draw):
    sep = draw(st.sampled_from([",", ";", "\t", "|", " ", "xlsx"]))
    return Dialect(
        encoding=draw(st.sampled_from(list(VOCABULARIES))),
        sep=sep,
        decimal="." if sep == "xlsx" else draw(st.sampled_from(".,")),
        newline=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        missing=draw(st.sampled_from(["NA", "?", "n/a", "NaN", "#N/A"] + [""] * (sep != " "))),
        header=draw(st.booleans()),
        title=draw(st.booleans()),
        empty_row=draw(st.booleans()),
        empty_column=sep != " " and draw(st.booleans()),
        padding="" if sep == " " else draw(st.sampled_from(["", " "])),
    )


@st.composite
def tables(draw, encoding):
    names, words = draw(st.sampled_from(VOCABULARIES[encoding]))
    size = draw(st.integers(6, 25))

    def column(values):
        return draw(st.lists(values, min_size=size, max_size=size))

    fractions = st.integers(-500_000, 500_000).map(lambda n: n / 100)
    gappy = column(fractions)
    gappy[draw(st.integers(0, size - 1))] = None
    labels = draw(st.permutations((words * size)[:size]))
    columns = [column(fractions), gappy, column(st.integers(0, 99_999)), labels]
    table = pd.DataFrame(dict(zip(names, columns, strict=True)))
    return table[draw(st.permutations(names))]


def write(table, dialect, path):
    def cell(value):
        if pd.isna(value):
            return dialect.missing
        if dialect.sep == "xlsx" and not isinstance(value, str):
            return value
        text = str(value).replace(".", dialect.decimal) if isinstance(value, float) else str(value)
        return dialect.padding + text + dialect.padding

    rows = [list(table)] * dialect.header + table.astype(object).to_numpy().tolist()
    rows = [[*map(cell, row)] + [""] * dialect.empty_column for row in rows]
    if dialect.empty_row:
        rows.insert(3, [])
    if dialect.title:
        rows[:0] = [["Field survey"], []]
    if dialect.sep == "xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=dialect.sep, quoting=dialect.quoting).writerows(rows)
        path.write_bytes(text.getvalue().replace("\r\n", dialect.newline).encode(dialect.encoding))


def assert_round_trip(table, dialect, path):
    write(table, dialect, path)
    if not dialect.header:
        table = table.set_axis([f"column {i}" for i in range(table.shape[1])], axis="columns")
    pd.testing.assert_frame_equal(read_table(path), table, check_dtype=False, check_exact=True)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("dialects") / "table"


@seeded(500)
@given(dialect=dialects(), data=st.data())
def test_any_table_comes_back(path, dialect, data):
    assert_round_trip(data.draw(tables(dialect.encoding)), dialect, path)


@seeded(80)
@given(dialect=dialects())
def test_the_penguins_come_back(path, dialect):
    assert_round_trip(PENGUINS, dialect, path)


@seeded(500)
@given(text=st.text('ab1205,;\t ."#-/\n\n\n', max_size=60))
def test_any_text_gives_a_table_or_a_plain_stop(path, text):
    path.write_text(text, encoding="utf-8")
    try:
        table = read_table(path)
    except TableError as stop:
        assert "\n" not in str(stop)
    else:
        assert 0 < len(table) <= text.count("\n") + 1
        assert table.columns.is_unique
