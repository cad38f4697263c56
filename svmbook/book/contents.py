"""Which files make up a book."""

import re
from pathlib import Path
from typing import Any

import yaml
from sphinx_external_toc.parsing import parse_toc_yaml


class BookError(Exception):
    """A problem that the reader can mend. The command line shows it as a plain message."""


def read_yaml(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def as_yaml(content: Any) -> bytes:
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, encoding="utf-8")


def pages(root: Path) -> list[Path]:
    """The book's notebooks and Markdown pages in reading order, relative to `root`."""
    site_map = parse_toc_yaml(root / "_toc.yml")
    found = []
    for name in dict.fromkeys([site_map.root.docname, *site_map]):
        spellings = [Path(name + suffix) for suffix in (".ipynb", ".md", "")]
        page = next((page for page in spellings if (root / page).is_file()), None)
        if page is None:
            raise BookError(f"_toc.yml lists {name}, but there is no {name}.ipynb or {name}.md.")
        found.append(page)
    return found


def notebooks(root: Path) -> list[Path]:
    return [page for page in pages(root) if page.suffix == ".ipynb"]


def data_files(root: Path) -> list[Path]:
    """The data that may be handed on: the files credited in data/README.md, and no others."""
    credits = Path("data/README.md")
    if not (root / credits).is_file():
        return []
    names = re.findall(r"^\| `([^`/\\]+)`", (root / credits).read_text(encoding="utf-8"), re.M)
    return [credits, *(Path("data", name) for name in names if (root / "data" / name).is_file())]


def files_under(folder: Path, *, without: tuple[str, ...] = ()) -> list[Path]:
    """Every file in a folder and its subfolders, less hidden ones and Python's caches."""
    skipped = {"__pycache__", *without}
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(p in skipped or p.startswith(".") for p in path.relative_to(folder).parts)
    )
