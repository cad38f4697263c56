"""The `svmbook` command, on a one-page book in a folder with an awkward name."""

import hashlib
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.request
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from benchmarks.browser import SVMBOOK, free_port, wait_for_port
from svmbook.book.cli import main
from svmbook.book.contents import data_files
from svmbook.book.running import read_notebook
from tests.book import PAGES, ROOT

ASCII_LOCALE = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
FIGURE = """
from ipywidgets import IntSlider
from svmbook import explore
explore(lambda ax, n: 6 / (n - {}), n=IntSlider(1, 1, 3))
"""


def svmbook(*arguments, cwd, env=None):
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace"}
    result = subprocess.run([*SVMBOOK, *arguments], cwd=cwd, env=env, **options)
    assert "Traceback" not in result.stderr
    return result


def write_page(book, code, prose="# Title 標準化"):
    notebook = read_notebook(ROOT / "index.ipynb")
    notebook.cells = [new_markdown_cell(prose), new_code_cell(code)]
    nbformat.write(notebook, book / "index.ipynb")


def front_page(book):
    return (book / "_build/html/index.html").read_text(encoding="utf-8")


@pytest.fixture
def book(tmp_path):
    (folder := tmp_path / "私の 本").mkdir()
    shutil.copy(ROOT / "_config.yml", folder)
    shutil.copytree(ROOT / "data", folder / "data")
    (folder / "_toc.yml").write_text("format: jb-book\nroot: index\n", encoding="utf-8")
    write_page(folder, "print(6 * 7)")
    return folder


def test_new_copies_the_book_and_never_overwrites(tmp_path, capsys):
    assert main(["new", str(tmp_path)]) == 0
    for path in [*PAGES, *data_files(ROOT)]:
        assert (tmp_path / path).read_bytes() == (ROOT / path).read_bytes()
    (tmp_path / "index.ipynb").write_text("my work", encoding="utf-8")
    assert main(["new", str(tmp_path)]) == 1
    assert "nothing was copied" in capsys.readouterr().err
    assert (tmp_path / "index.ipynb").read_text(encoding="utf-8") == "my work"


def test_the_data_match_their_checksums():
    credits = (ROOT / "data/README.md").read_text(encoding="utf-8")
    sums = {
        p.name: hashlib.sha256((ROOT / p).read_bytes()).hexdigest() for p in data_files(ROOT)[1:]
    }
    assert sums == {name: value for value, name in re.findall(r"^(\w{64})  (.+)", credits, re.M)}
    assert len(sums) == 5


@pytest.mark.parametrize("command", ["build", "serve", "lab"])
def test_a_wrong_folder_is_explained(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    assert main([command]) == 1
    assert "There is no book in" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_busy_port_is_explained(book, monkeypatch, capsys, command):
    monkeypatch.chdir(book)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([command, "--port", str(taken.getsockname()[1])]) == 1
    assert "already in use" in capsys.readouterr().err


@pytest.mark.skipif(not str(ROOT).isascii(), reason="this locale cannot spell the helper's path")
def test_serve_works_under_an_ascii_locale(book):
    port = free_port()
    server = subprocess.Popen([*SVMBOOK, "serve", "--port", str(port)], cwd=book, env=ASCII_LOCALE)
    try:
        wait_for_port(port, server)
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/") as response:
            assert "Title 標準化" in response.read().decode()
    finally:
        server.terminate()
        server.wait()


def test_a_failed_build_says_why_and_keeps_the_last_good_site(book):
    write_page(book, FIGURE.format(0))
    assert svmbook("build", cwd=book).returncode == 0
    good = front_page(book)
    for code, prose, reason in [
        (FIGURE.format(3), "# Title", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "# Title", "careful"),
        ("1", "# Title\n[gone](nowhere.ipynb)", "nowhere"),
        ("1", "# Title\n[gone](nowhere.ipynb)", "nowhere"),  # asking twice does not help
    ]:
        write_page(book, code, prose)
        result = svmbook("build", cwd=book)
        assert result.returncode == 1 and reason in result.stderr and "index" in result.stderr
        assert front_page(book) == good


def test_an_error_in_a_figure_fails_jupyter_book_itself(book):
    write_page(book, FIGURE.format(3))
    program = shutil.which("jupyter-book", path=os.path.dirname(sys.executable))
    result = subprocess.run([program, "build", "."], cwd=book, capture_output=True)
    assert result.returncode and b"ZeroDivisionError" in result.stderr


def test_data_and_helper_changes_rerun_a_page_but_prose_changes_do_not(book, tmp_path):
    helper = shutil.copytree(ROOT / "svmbook", tmp_path / "copy/svmbook")
    for name in ("pyproject.toml", "requirements.txt", "README.md", "README.ja.md", "LICENSE"):
        shutil.copy(ROOT / name, helper.parent)
    (helper / "word.py").write_text("WORD = 'old'", encoding="utf-8")
    (private := book / "data/private.csv").write_text("red", encoding="utf-8")
    code = "from svmbook.word import WORD\nprint(WORD + open('data/' + 'private.csv').read())"

    def rebuild():
        result = svmbook("build", cwd=book, env={**os.environ, "PYTHONPATH": str(helper.parent)})
        return "Running" in result.stdout, front_page(book)

    write_page(book, code)
    assert "oldred" in rebuild()[1]
    write_page(book, code, "# Fresh words")
    ran, page = rebuild()
    assert not ran and "Fresh words" in page and "oldred" in page
    private.write_text("white", encoding="utf-8")
    assert "oldwhite" in rebuild()[1]
    (helper / "word.py").write_text("WORD = 'newer'", encoding="utf-8")
    assert "newerwhite" in rebuild()[1]
    archived = zipfile.ZipFile(book / "_build/html/svmbook.zip").namelist()
    assert "svmbook/data/iris.data" in archived and "svmbook/data/private.csv" not in archived


def test_a_second_refresh_changes_nothing(book):
    write_page(book, FIGURE.format(0))
    assert "index.ipynb" in svmbook("refresh", cwd=book).stdout
    first = (book / "index.ipynb").read_bytes()
    assert b"image/png" in first
    svmbook("refresh", cwd=book)
    assert (book / "index.ipynb").read_bytes() == first
