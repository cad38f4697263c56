"""Open the reader's file: check its size, then give its text or a sheet's cells."""

import codecs
import difflib
import re
import warnings
import zipfile
from pathlib import Path
from xml.etree.ElementTree import ParseError

import pandas as pd

from svmbook.tables.messages import TableError, listing, quote

Rows = dict[int, list[str]]  # The cells of each row, by its line number in the file

MAX_MEGABYTES = 100
UNPACKED_FACTOR = 5  # A workbook is zipped XML, several times longer than the same table as CSV.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252"]


def locate(path: str | Path) -> Path:
    """Return the path of a file that exists, can be opened and is within the size limit."""
    file = Path(path).expanduser()
    try:
        file.open("rb").close()
    except FileNotFoundError:
        near = difflib.get_close_matches(
            file.name, [f.name for f in file.parent.glob("*")], 1, 0.75
        )
        advice = f"did you mean {near[0]!r}?" if near else "check the path, written with / signs."
        raise TableError(f"There is no file '{file.resolve()}': {advice}") from None
    except OSError:
        raise TableError(f"Cannot open {quote(path)}: name a file that is not in use.") from None
    if file.suffix.lower() in {".xls", ".gz", ".parquet", ".json", ".pdf"}:
        raise TableError(f"{file.suffix} files cannot be read: save the table as .csv or .xlsx.")
    size = float(file.stat().st_size)
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            size = max(size, sum(part.file_size for part in archive.infolist()) / UNPACKED_FACTOR)
    if size > MAX_MEGABYTES * 1e6:
        raise TableError(
            f"{quote(file.name)} holds about {size / 1e6:,.0f} MB of data and the limit is "
            f"{MAX_MEGABYTES} MB: save a sample of its rows."
        )
    return file


def read_text(file: Path, encoding: str | None, notes: list[str]) -> list[str]:
    """Return the lines of a text file."""
    import chardet  # Only the lesson that reads a file of unknown origin needs it.

    data = file.read_bytes()
    if encoding is None:
        encoding = chardet.detect(
            data, include_encodings=ENCODINGS, no_match_encoding="cp932", max_bytes=len(data) + 1
        )["encoding"]
    try:
        text = data.decode(name := codecs.lookup(encoding or "").name)
    except (UnicodeError, LookupError):
        raise TableError(
            f"{quote(file.name)} is not text in {encoding or 'a known encoding'}: save it as "
            '"CSV UTF-8", or name its encoding, as in encoding="cp932".'
        ) from None
    notes.append(f"The text is encoded as {name} (encoding=).")
    if name == "cp1252":
        notes.append('If Japanese words look garbled, pass encoding="cp932".')
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff").replace("\0", "").rstrip("\x1a"))


def read_sheet(
    file: Path, name: str | int | None, decimal: str, notes: list[str], top: int | None = None
) -> Rows:
    """Return one sheet's cells as text, so that they are judged like those of any other file."""
    if top is None and file.stat().st_size > 2e6:
        print("Reading a large workbook. This can take a few minutes.", flush=True)
    try:
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),  # About cell styles
            file.open("rb") as stream,
            pd.ExcelFile(stream, engine="openpyxl") as book,
        ):
            name, names = _choose_sheet(book, name), book.sheet_names
            sheet = pd.read_excel(book, name, header=None, dtype=object, na_filter=False, nrows=top)
    except (KeyError, OSError, ParseError, zipfile.BadZipFile):
        raise TableError(
            f"{quote(file.name)} is an archive or a damaged workbook: unpack it, or save the "
            "table again as .csv or .xlsx."
        ) from None
    sheets = listing(map(quote, names), 10)
    notes.append(f"Read only the sheet {quote(name)}, out of {sheets} (sheet_name=).")
    return dict(enumerate(([_text(v, decimal) for v in row] for row in sheet.to_numpy()), start=1))


def _choose_sheet(book: pd.ExcelFile, wanted: str | int | None) -> str:
    if wanted is None:  # A cover sheet has few cells, so take the first that looks like a table.
        tops = pd.read_excel(book, None, header=None, nrows=40)
        sizes = {name: (top.count(axis=1) > 1).sum() for name, top in tops.items()}
        return next(name for name, size in sizes.items() if size >= max(sizes.values()) / 2)
    for position, name in enumerate(book.sheet_names):
        if wanted in (name, position):
            return name
    names = listing(map(quote, book.sheet_names), 10)
    raise TableError(f"There is no sheet {wanted!r}: set sheet_name= to one of {names}.")


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        # A fourth decimal keeps a true 1.234 from looking like a thousands separator.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}").replace(".", decimal)
    return str(value).strip()
