"""The outputs that the site shows, kept until something that they depend on changes."""

import hashlib
import json
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from svmbook.book.contents import BookError, files_under, notebooks
from svmbook.book.running import in_parallel, read_notebook, run
from svmbook.locations import PACKAGE


def fingerprint(files: Iterable[Path], *texts: str) -> str:
    digest = hashlib.sha256(json.dumps(texts).encode())
    for file in files:
        with file.open("rb") as stream:
            digest.update(ascii(file.name).encode() + hashlib.file_digest(stream, "sha1").digest())
    return digest.hexdigest()[:20]


def stored_at(root: Path, page: Path) -> Path:
    """Where a notebook's outputs are kept. The name changes with its code, data and libraries."""
    path = root / page
    cells = [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    code = [cell.source for cell in cells]
    tags = [str(cell.metadata.get("tags")) for cell in cells]
    quoted = {text for _, text in re.findall(r"""(["'])(.{1,250}?)\1""", "\n".join(code))}
    named = [file for text in sorted(quoted) if _is_file(file := path.parent / text)]
    beside = [f for f in sorted(path.parent.iterdir()) if f.suffix in (".py", ".csv", ".data")]
    key = fingerprint([*files_under(root / "data"), *named, *beside], _software(), *code, *tags)
    return root / "_build/outputs" / page.with_suffix("") / f"{key}.json"


def bring_up_to_date(root: Path) -> None:
    """Run every notebook whose outputs are missing or stale."""
    stale = {page: file for page in notebooks(root) if not (file := stored_at(root, page)).exists()}

    def renew(page: Path) -> None:
        print(f"Running {page.as_posix()}\n", end="", flush=True)
        notebook = run(read_notebook(root / page), root / page, for_site=True)
        outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
        _refuse_warnings(page, outputs)
        file = stale[page]
        file.parent.mkdir(parents=True, exist_ok=True)
        for old in file.parent.glob("*.json"):
            old.unlink()
        file.with_suffix(".part").write_text(json.dumps(outputs), encoding="utf-8")
        file.with_suffix(".part").replace(file)

    # The largest first, so that no core is left waiting for one long lesson at the end.
    in_parallel(renew, sorted(stale, key=lambda page: -(root / page).stat().st_size))


def _refuse_warnings(page: Path, outputs: list[list[Any]]) -> None:
    for number, cell in enumerate(outputs, start=1):
        for output in cell:
            if output.get("name") == "stderr" and "Warning" in output.text:
                text = "\n".join(dict.fromkeys(output.text.splitlines()))  # each line once
                raise BookError(
                    f"{page.name} gave a warning in code cell {number}:\n{text}\n"
                    "Mend its cause, or show it on purpose with svmbook.expect."
                )


def _is_file(path: Path) -> bool:
    try:
        return path.expanduser().is_file()
    except (OSError, ValueError):  # most quoted texts are not paths at all
        return False


@cache
def _software() -> str:
    helper = files_under(PACKAGE, without=("book", "_book"))
    versions = sorted({f"{package.name} {package.version}" for package in distributions()})
    return fingerprint([*helper, PACKAGE / "book/running.py"], sys.version, *versions)
