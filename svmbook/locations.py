"""Where the package and the book that it ships with are on disk."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the book inside the package. In a checkout the package sits inside the book.
BOOK = PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parent
