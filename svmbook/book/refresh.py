"""Rerun notebooks and store their outputs in them."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmbook.book.running import in_parallel, read_notebook, run
from svmbook.interactive.live import WIDGET_VIEW

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(paths: list[Path]) -> list[Path]:
    """Return the notebooks that changed."""
    return [path for path, changed in zip(paths, in_parallel(_one, paths), strict=True) if changed]


def _one(path: Path) -> bool:
    before = path.read_bytes()
    after = (nbformat.writes(_storable(run(read_notebook(path), path))) + "\n").encode()
    if after == before or path.read_bytes() != before:  # the latter: saved while it ran
        return False
    path.write_bytes(after)
    return True


def _storable(notebook: NotebookNode) -> NotebookNode:
    """Drop what differs from run to run, or means nothing without the kernel."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = []
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook
