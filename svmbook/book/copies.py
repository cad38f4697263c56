"""Copies of the book: a reader's own folder, and the archive that the site offers."""

import zipfile
from pathlib import Path

from svmbook.book import translation
from svmbook.book.contents import BookError, as_yaml, data_files, files_under, pages
from svmbook.locations import BOOK, PACKAGE

ARCHIVE = "svmbook.zip"
SETTINGS = ("_config.yml", "_toc.yml")
INSTALLATION = ("pyproject.toml", "requirements.txt", "README.md", "README.ja.md", "LICENSE")


def edition(root: Path, language: str) -> dict[Path, bytes]:
    """The files of a book that stands alone, by their place in it."""
    paths = [*pages(root), *data_files(root), *map(Path, SETTINGS)]
    if language == "en":
        paths += [file.relative_to(root) for file in files_under(root / "translations")]
    files = {path: (root / path).read_bytes() for path in paths}
    if language != "en":
        for name, content in translation.settings(root, language).items():
            files[Path(name)] = as_yaml(content)
        for page in pages(root):
            files[page] = translation.translate(root, page, files[page].decode(), language).encode()
    return files | {Path("LICENSE"): (BOOK / "LICENSE").read_bytes()}


def new_book(target: Path, language: str) -> None:
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise BookError(
            f"{target} already exists and is not an empty folder, so nothing was copied. "
            "Give the name of a new folder."
        )
    for path, content in edition(BOOK, language).items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        with (target / path).open("xb") as file:
            file.write(content)


def write_archive(root: Path, target: Path) -> None:
    """Pack the lessons, their data and the helper, with the Japanese edition in `ja`."""
    files = {Path(name): (BOOK / name).read_bytes() for name in INSTALLATION}
    files |= edition(root, "en")
    if translation.folder(root, "ja").is_dir():
        files |= {"ja" / path: content for path, content in edition(root, "ja").items()}
    for file in files_under(PACKAGE, without=("_book",)):
        files["svmbook" / file.relative_to(PACKAGE)] = file.read_bytes()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, content in files.items():
            archive.writestr(f"svmbook/{path.as_posix()}", content)
