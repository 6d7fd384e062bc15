"""Run a lab notebook, and hold its results against the report's.

python -m benchmarks.lab NOTEBOOK
"""

import io
import sys
from pathlib import Path

import nbformat
import pandas as pd
from nbclient import NotebookClient


def run_notebook(path: Path) -> tuple[pd.DataFrame, str]:
    """Its closing table, and all that it printed. Raises if a cell fails."""
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell("print(comparison.to_csv())"))
    NotebookClient(notebook, timeout=None, resources={"metadata": {"path": path.parent}}).execute()
    *printed, table = (
        each.text for cell in notebook.cells for each in cell.get("outputs", ()) if "text" in each
    )
    return pd.read_csv(io.StringIO(table), header=[0, 1], index_col=0), "".join(printed)


def differing(table: pd.DataFrame) -> list[str]:
    """The methods for which the notebook and the report do not print the same."""
    own, reported = (table[side].fillna(0) for side in table.columns.unique(0))
    return list(table.index[(own != reported).any(axis="columns")])


def main() -> None:
    """Fails unless every method that differs is one that the notebook warns of."""
    path = Path(sys.argv[1])
    table, _ = run_notebook(path)
    print(table.to_string())
    warning = nbformat.read(path, as_version=4).cells[-2].source
    if unexpected := [name for name in differing(table) if f" {name}" not in warning.replace("\n", " ")]:
        sys.exit(f"differs from the report: {', '.join(unexpected)}")


if __name__ == "__main__":
    main()
