"""The reference pages: their code runs, and the glossary agrees with the lessons."""

import re

import pytest
from sklearn.linear_model import LogisticRegression

from svmbook.book.running import read_notebook, run
from tests.book import PAGES, ROOT, each


def source(page):
    return (ROOT / page).read_text(encoding="utf-8")


@each([page for page in PAGES if page.suffix == ".md" and "```python" in source(page)])
@pytest.mark.filterwarnings("error")
def test_the_code_on_a_page_runs(page, monkeypatch, capsys):
    monkeypatch.chdir((ROOT / page).parent)
    for code in re.findall(r"```python\n(.*?)```", source(page), re.S):
        exec(code, {})
        assert re.search(r"\d", capsys.readouterr().out)


def test_old_names_raise_what_the_error_index_stores():
    """Nbval skips this cell's output, because two of its lines depend on scikit-learn's release."""

    def raised(notebook):
        cell = next(cell for cell in notebook.cells if cell.id == "old-pairs")
        return dict(line.split() for line in cell.outputs[0].text.splitlines())

    path = ROOT / "chapters/errors.ipynb"
    expected = raised(read_notebook(path))
    if "alpha" in LogisticRegression().get_params():  # scikit-learn 1.10
        expected |= {"penalty": "TypeError", "n_jobs": "TypeError"}
    assert raised(run(read_notebook(path), path)) == expected


def test_each_glossary_entry_has_a_japanese_term_and_a_lesson_that_uses_it():
    entries = re.findall(r"^\*\*.*", source("chapters/glossary.md"), re.M)
    assert len(entries) > 100
    for entry in entries:
        term, lesson = re.fullmatch(
            r"\*\*(.+?)\*\* \(.+?\)\. .+ \[Lesson \d+\]\((.+)\)", entry
        ).groups()
        cells = read_notebook(ROOT / "chapters" / lesson).cells
        assert term.split(" (")[0].lower() in " ".join(c.source for c in cells).lower(), term
