"""Open the reader's file: check its size, then give its text or a sheet's cells."""

import codecs
import difflib
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from svmbook.tables.messages import TableError, listing, quote

Rows = dict[int, list[str]]
"""The cells of each row that is not empty, by its line number in the file."""

MAX_MEGABYTES = 100
UNPACKED_FACTOR = 5  # A workbook is zipped XML, several times longer than the same table as CSV.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252"]


def locate(path: str | Path, max_megabytes: float = MAX_MEGABYTES) -> Path:
    """Return the path of a file that exists, can be opened and is within the size limit."""
    file = Path(path).expanduser()
    try:
        if file.is_dir():
            raise TableError(f"{quote(path)} is a folder: give the path of a file inside it.")
        if not file.is_file():
            raise TableError(_not_found(file))
        with file.open("rb"):
            megabytes = file.stat().st_size / 1e6
    except OSError as error:
        raise TableError(
            f"{quote(file.name)} cannot be opened ({error.strerror}): check the path, and close "
            "the file in other programs."
        ) from None
    if megabytes <= max_megabytes and is_workbook(file):
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(part.file_size for part in archive.infolist()) / 1e6
        megabytes = max(megabytes, unpacked / UNPACKED_FACTOR)
    if megabytes > max_megabytes:
        raise TableError(
            f"{quote(file.name)} holds about {megabytes:,.0f} MB of data and the limit is "
            f"{max_megabytes:g} MB: save a sample of its rows, or raise max_megabytes=."
        )
    return file


def _not_found(file: Path) -> str:
    names = [other.name for other in file.parent.iterdir()] if file.parent.is_dir() else []
    near = difflib.get_close_matches(file.name, names, n=1, cutoff=0.75)
    advice = f"did you mean {near[0]!r}?" if near else "check the path, and write it with / signs."
    return f"There is no file {file.name!r} in the folder {str(file.resolve().parent)!r}: {advice}"


def is_workbook(file: Path) -> bool:
    """Tell an .xlsx file by its content, since files are often saved under the wrong name."""
    return zipfile.is_zipfile(file)


def read_text(file: Path, encoding: str | None) -> tuple[str, str]:
    """Return the file's text, with plain line ends, and the name of its encoding."""
    import chardet  # Only the lesson that reads a file of unknown origin needs it.

    if file.suffix.lower() in {".xls", ".gz", ".parquet", ".json", ".pdf"}:
        raise TableError(f"{file.suffix} files cannot be read: save the table as .csv or .xlsx.")
    data = file.read_bytes()
    if encoding is None:
        encoding = chardet.detect(
            data, include_encodings=ENCODINGS, no_match_encoding="cp932", max_bytes=len(data) + 1
        )["encoding"]
    try:
        text = data.decode(encoding or "")
    except (UnicodeError, LookupError):
        raise TableError(
            f"{quote(file.name)} is not text in {encoding or 'a known encoding'}: save it as "
            '"CSV UTF-8", or name its encoding, as in encoding="cp932".'
        ) from None
    text = text.removeprefix("\ufeff").replace("\0", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n"), codecs.lookup(str(encoding)).name


@contextmanager
def _open_sheet(file: Path, sheet_name: str | int | None) -> Iterator[Any]:
    from openpyxl import load_workbook  # Slow to import, and most files are not workbooks.

    try:
        with file.open("rb") as stream, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # They concern styles, not cells.
            with closing(load_workbook(stream, read_only=True, data_only=True)) as book:
                yield _choose_sheet(book.worksheets, sheet_name)
    except (KeyError, OSError, ParseError, zipfile.BadZipFile):
        raise TableError(
            f"{quote(file.name)} is an archive or a damaged workbook: unpack it, or save the "
            "table again as .csv or .xlsx."
        ) from None


def _choose_sheet(sheets: list[Any], wanted: str | int | None) -> Any:
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs record too small a size, which would hide rows.
    if wanted is None:
        # A cover sheet has only a few cells, so take the first one that looks like a table.
        sizes = [
            sum(sum(cell is not None for cell in row) > 1 for row in islice(sheet.values, 40))
            for sheet in sheets
        ]
        return next(s for s, size in zip(sheets, sizes, strict=True) if size >= max(sizes) / 2)
    for position, sheet in enumerate(sheets):
        if wanted in (sheet.title, position):
            return sheet
    titles = listing((quote(sheet.title) for sheet in sheets), 10)
    raise TableError(f"There is no sheet {wanted!r}: set sheet_name= to one of {titles}.")


def _cell_text(value: object, decimal: str = ".") -> str:
    if isinstance(value, float):
        # A fourth decimal keeps a true 1.234 from looking like a thousands separator.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}").replace(".", decimal)
    return "" if value is None else str(value).strip()


def read_sheet(file: Path, sheet_name: str | int | None, decimal: str, notes: list[str]) -> Rows:
    """Return one sheet's cells as text, so that they are judged like those of any other file."""
    rows: Rows = {}
    with _open_sheet(file, sheet_name) as sheet:
        notes.append(f"Read the sheet {quote(sheet.title)} of an Excel workbook (sheet_name=).")
        if others := [quote(name) for name in sheet.parent.sheetnames if name != sheet.title]:
            notes.append(f"Other sheets, not read: {listing(others, 10)}.")
        for line, values in enumerate(sheet.values, start=1):
            if any(cells := [_cell_text(value, decimal) for value in values]):
                rows[line] = cells
            if line % 50_000 == 0:
                print(f"Read {line:,} rows so far...", flush=True)
    width = max(map(len, rows.values()), default=0)
    for cells in rows.values():
        cells.extend([""] * (width - len(cells)))
    return rows


def first_lines(path: str | Path, lines: int = 5, **options: Any) -> str:
    """Return the first lines of a file as they stand, before any guess about columns.

    Tabs are shown as arrows and long lines are cut. For a workbook you get the first rows,
    with a bar between cells. `options` are those of `read_table`; only `encoding`,
    `sheet_name` and `max_megabytes` matter here.
    """
    file = locate(path, options.get("max_megabytes", MAX_MEGABYTES))
    if is_workbook(file):
        with _open_sheet(file, options.get("sheet_name")) as sheet:
            top = [" | ".join(map(_cell_text, row)) for row in islice(sheet.values, lines)]
    else:
        text, _ = read_text(file, options.get("encoding"))
        top = [line.rstrip("\n").replace("\t", "→") for line in islice(io.StringIO(text), lines)]
    return "\n".join(line if len(line) <= 120 else line[:117] + "..." for line in top)
