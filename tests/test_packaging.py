"""A wheel, and the site's archive, work away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.book import PAGES, ROOT

LESSON_6 = "chapters/06_margin_and_c.ipynb"


def python(*arguments, cwd, package):
    """Run Python with the helper taken from `package`, and return what it printed."""
    environment = {**os.environ, "PYTHONPATH": str(package)}
    return subprocess.check_output(
        [sys.executable, *arguments], cwd=cwd, env=environment, text=True
    )


def unpacked_wheel(source, folder):
    python("-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=source, package="")
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    return folder


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_wheel_makes_a_book_that_runs(tmp_path, language):
    wheel, book = unpacked_wheel(ROOT, tmp_path / "wheel"), tmp_path / "book"
    where = "from svmbook.locations import BOOK; print(BOOK)"
    assert python("-c", where, cwd=tmp_path, package=wheel).startswith(str(wheel))
    python("-m", "svmbook", "new", book, "--language", language, cwd=tmp_path, package=wheel)
    assert all((book / page).is_file() for page in PAGES)
    assert ("マージン" in (book / LESSON_6).read_text(encoding="utf-8")) == (language == "ja")
    assert " passed" in python("-m", "pytest", "--nbval", LESSON_6, cwd=book, package=wheel)


def test_the_archive_installs_and_runs(site, tmp_path):
    zipfile.ZipFile(site / "svmbook.zip").extractall(tmp_path)
    book = tmp_path / "svmbook"
    wheel = unpacked_wheel(book, tmp_path / "wheel")
    lessons = [LESSON_6, f"ja/{LESSON_6}"]
    assert " passed" in python("-m", "pytest", "--nbval", *lessons, cwd=book, package=wheel)
