"""A data set as the later stages see it: clean, numeric, and with every decision on record."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data.decisions import Note, Reason, Source

if TYPE_CHECKING:
    from pandas import Index

MISSING = -1
"""The code of a row that has no value in a categorical column."""


@dataclass(frozen=True)
class Feature:
    """A clustered column. Its statistics are in the file's own units, over the values present."""

    name: str
    mean: float
    std: float
    minimum: float | None
    maximum: float | None
    """None where they may not be shown, being single rows' values."""
    filled: int = 0
    weight: float = 1.0
    category: str | None = None
    """For a 0/1 indicator, the column whose category it marks."""
    level: str | None = None


@dataclass(frozen=True)
class Categorical:
    """A column of categories: `codes[row]` indexes `levels`, or is MISSING."""

    name: str
    levels: tuple[str, ...]
    codes: Ints


@dataclass(frozen=True)
class Excluded:
    """A column that is not clustered."""

    name: str
    reason: Reason


@dataclass(frozen=True)
class ScoredAnswer:
    """An answer in words, and what it counts as."""

    points: float
    words: str
    rows: int
    """How many gave it to any one question. One person may give it to all."""


@dataclass(frozen=True)
class WordedScale:
    """The clustered columns that share a wording, and its answers from the lowest up."""

    columns: tuple[str, ...]
    answers: tuple[ScoredAnswer, ...]


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """Everything that was read. A file that is handed round sees only its `PublicData`."""

    name: str
    """A bundled name or a file's own name, never a folder's; empty if it has neither."""
    source: Source
    values: Floats
    """(rows, features), finite float64 in the file's own units and order."""
    gaps: Mask | None = None
    """The cells of `values` that were empty, and hold their column's median; None if there are none."""
    features: tuple[Feature, ...]
    positions: Ints
    """Each kept row's place among the input's data rows, from 1: the key to join results back."""
    index: "Index | None" = None
    """The kept rows' labels in the caller's DataFrame, if the data was one."""
    path: Path | None = None
    """The input, which no output may replace."""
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
    """Nothing may be shown of a single row or a small group."""
    neutral_names: dict[str, str] = field(default_factory=dict)
    """The headers that name people, and what stands in their place."""
    scales: tuple[WordedScale, ...] = ()
    unit: str | None = None
    """What a line above the header says the values are in."""
    excluded: tuple[Excluded, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def rows(self) -> int:
        """How many rows are kept."""
        return len(self.values)

    def with_gaps(self, rows: Ints) -> Floats:
        """The values of some rows, with NaN where a cell was empty."""
        values = self.values[rows]
        if self.gaps is not None:
            values[self.gaps[rows]] = float("nan")
        return values
