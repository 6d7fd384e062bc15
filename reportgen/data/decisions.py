"""The kinds of decision that are made while a table is read."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["bundled", "file", "folder", "memory"]
ColumnType = Literal["number", "scale", "category", "date", "identifier", "text"]
Reason = Literal[
    "identifier",
    "text",
    "date",
    "constant",
    "mostly-empty",
    "total",
    "answer",
    "label-copy",
    "bookkeeping",
    "category",
    "code",
    "user",
]
"""Why a column is not clustered."""
Role = Literal["feature", "label"] | Reason
NoteKind = Literal[
    "total-rows",
    "empty-rows",
    "filled-cells",
    "unlabelled-rows",
    "dash-zero",
    "blank-zero",
    "dash-missing",
    "missing-codes",
    "stray-words",
    "scales",
    "encoded",
    "single-class",
    "neutral-names",
    "shrunk-images",
    "skipped-files",
    "other-sheets",
    "hidden-rows",
    "hidden-columns",
]

HIDDEN: tuple[Role, ...] = ("identifier", "text")
"""Columns whose values point to single rows."""
DESCRIPTIVE: tuple[Role, ...] = ("category", "code")
"""Columns that describe the clusters without forming them."""


@dataclass(frozen=True)
class Note:
    """Something the reader did to `count` rows, cells or images. It never holds a cell's value."""

    kind: NoteKind
    count: int
    columns: tuple[str, ...] = ()


def note_on(kind: NoteKind, counts: dict[str, int]) -> Note:
    """The note for a count by column."""
    return Note(kind, sum(counts.values()), tuple(name for name, count in counts.items() if count))
