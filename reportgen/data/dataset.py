"""A data set as the later stages see it: clean, numeric, and with every decision on record."""

from dataclasses import dataclass, field
from typing import Any, Literal

from reportgen.arrays import Floats, Ints

Source = Literal["bundled", "file", "folder", "memory"]
Reason = Literal[
    "identifier", "text", "date", "constant", "mostly-empty", "total", "answer", "category", "code", "user"
]
NoteKind = Literal[
    "total-rows",
    "empty-rows",
    "filled-cells",
    "unlabelled-rows",
    "dash-zero",
    "dash-missing",
    "stray-words",
    "encoded",
    "single-class",
    "shrunk-images",
    "other-sheets",
]

MISSING = -1
"""The code of a row that has no value in a categorical column."""


@dataclass(frozen=True)
class Feature:
    """A clustered column. Its statistics are in the file's own units, over the values present."""

    name: str
    mean: float
    std: float
    minimum: float
    maximum: float
    filled: int = 0
    weight: float = 1.0


@dataclass(frozen=True)
class Categorical:
    """A column of categories: `codes[row]` indexes `levels`, or is MISSING."""

    name: str
    levels: tuple[str, ...]
    codes: Ints


@dataclass(frozen=True)
class Excluded:
    name: str
    reason: Reason


@dataclass(frozen=True)
class Note:
    """Something the reader did to `count` rows, cells or images. It never holds a cell's value."""

    kind: NoteKind
    count: int
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dataset:
    name: str
    """A bundled name or a file's own name, never a folder's; empty if it has neither."""
    source: Source
    values: Floats
    """(rows, features), finite float64 in the file's own units and order."""
    features: tuple[Feature, ...]
    positions: Ints
    """Each kept row's place among the input's data rows, from 1: the key to join results back."""
    index: Any = None
    """The kept rows' labels in the caller's DataFrame, if the data was one."""
    label: Categorical | None = None
    image_shape: tuple[int, ...] | None = None
    """(height, width) or (height, width, 3) if the features are pixels."""
    descriptors: tuple[Categorical, ...] = ()
    """Categories and numeric codes, which describe the clusters but do not form them."""
    identifiers: dict[str, list[str]] = field(default_factory=dict)
    """Identifier and free-text columns as typed. Only the CSV and XLSX exports may show them."""
    id_column: str | None = None
    """The one identifier that the user lets the report show."""
    private: bool = False
    """An identifier is hidden, so nothing may be shown of a single row or a small group."""
    excluded: tuple[Excluded, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.values)
