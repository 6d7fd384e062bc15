"""The one record of what was decided about a table, and why."""

from dataclasses import dataclass

from rich.cells import cell_len

from reportgen.data.decisions import ColumnType, Role, Source
from reportgen.data.explanation import ROLES, note_lines
from reportgen.data.layout.table import Table

_ROWS_LISTED = 30


@dataclass(frozen=True)
class ColumnReading:
    """What one column is, what becomes of it, and the evidence."""

    name: str
    """As the report gives it: the header, unless that names a person."""
    header: str
    position: int
    type: ColumnType
    role: Role
    why: str
    weight: float
    is_encoded: bool
    """It is clustered as one 0/1 feature for each of its categories."""


@dataclass(frozen=True)
class DroppedRow:
    """A row of the table's body that is no observation."""

    line: int
    """As an editor or a spreadsheet numbers it."""
    why: str


@dataclass(frozen=True, repr=False)
class Reading:
    """How a table was read. Printing it gives what `reportgen inspect` prints."""

    name: str
    source: Source
    columns: tuple[ColumnReading, ...]
    dropped: tuple[DroppedRow, ...]
    table: Table
    """The cells of the kept rows."""
    label: str | None
    id_column: str | None
    shows_rows: bool
    """The user lets the report show single rows."""
    image_shape: tuple[int, ...] | None
    files: tuple[str, ...]

    @property
    def rows(self) -> int:
        """How many rows are kept."""
        return len(self.table.positions)

    def first_cells(self, column: ColumnReading, count: int) -> list[str]:
        """A column's cells in the first kept rows, as text."""
        cells = self.table.columns[self.columns.index(column)].cells
        return [cells.text(row) for row in range(min(count, self.rows))]

    def __repr__(self) -> str:
        clustered = sum(column.role == "feature" for column in self.columns)
        columns = [column for column in self.columns if not self.image_shape or column.role != "feature"]
        grid = [("#", "Column", "Type", "Role", "Why")] + [
            (str(column.position), column.header, column.type, ROLES[column.role], column.why)
            for column in columns
        ]
        widths = [max(map(cell_len, cells)) for cells in zip(*grid, strict=True)]
        lines = [
            f"{self.name or 'The data'}: {self.rows:,} rows; "
            f"{clustered:,} of {len(self.columns):,} columns clustered",
            "",
        ]
        for cells in grid:
            padded = (
                cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)
            )
            lines.append("  ".join(padded).rstrip())
        lines += ["", *note_lines(self.table.notes)]
        lines += [f"dropped row {row.line}: {row.why}" for row in self.dropped[:_ROWS_LISTED]]
        if rest := self.dropped[_ROWS_LISTED:]:
            lines.append(f"dropped {len(rest):,} more")
        return "\n".join(lines).rstrip()
