"""Named columns of cells, and how options pick from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen import settings
from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import vocabulary
from reportgen.data.decisions import Note
from reportgen.data.layout.names import own_name
from reportgen.data.readers.cells import Cells, Kind
from reportgen.errors import InputError, unknown

_SAMPLED_CELLS = 1000


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table's body."""

    name: str
    heading: tuple[str, ...]
    """The header cells above the column, from the top; none if it is unnamed."""
    position: int
    """From 1. A DataFrame's index has 0."""
    cells: Cells

    @property
    def numbers(self) -> Floats:
        """NaN where a cell is no number."""
        return self.cells.numbers

    @cached_property
    def subject(self) -> str:
        """What the header is about, as the vocabulary's patterns expect it."""
        return vocabulary.subject(own_name(self.heading))

    @cached_property
    def present(self) -> Mask:
        """The rows that have a value."""
        return self.cells.kinds >= Kind.WORD

    @cached_property
    def is_numeric(self) -> bool:
        """Whether numbers outnumber words, not counting the usual words for a missing number."""
        numbers = np.count_nonzero(self.cells.kinds >= Kind.NUMBER)
        rows = np.flatnonzero(self.cells.kinds == Kind.WORD)
        if numbers == 0 or numbers > len(rows):
            return bool(numbers)
        words, indices = self.cells.take(rows).spellings
        counts = np.bincount(indices)
        commonest = np.argsort(-counts)[:3]
        excuses = [at for at in commonest if vocabulary.NO_ANSWER.fullmatch(vocabulary.key(words[at]))]
        return bool(numbers > len(rows) - counts[excuses].sum())

    @cached_property
    def values(self) -> Floats:
        """The distinct numbers, in order."""
        return np.unique(self.numbers[np.isfinite(self.numbers)])

    @cached_property
    def is_whole(self) -> bool:
        """Whether the column holds whole numbers."""
        return self.is_numeric and len(self.values) > 0 and bool((self.values == np.rint(self.values)).all())

    @cached_property
    def distinct(self) -> int:
        """How many different values are present."""
        if self.is_numeric:
            return len(self.values)
        return int(np.count_nonzero(np.bincount(self.cells.spellings[1][self.present])))

    @property
    def share_distinct(self) -> float:
        """1 if no value is repeated."""
        return self.distinct / max(1, int(self.present.sum()))

    @cached_property
    def sample(self) -> list[str]:
        """The distinct texts among some of the present cells, spread over the whole column."""
        rows = np.flatnonzero(self.present)
        return self.cells.take(rows[:: 1 + len(rows) // _SAMPLED_CELLS]).spellings[0]

    def as_typed(self) -> list[str]:
        """Each cell's text."""
        spellings, rows = self.cells.spellings
        return [spellings[index] for index in rows.tolist()]

    def setting(self, rows: Mask, numbers: Floats | float) -> "Column":
        """With other values in some rows. NaN makes a cell missing."""
        return replace(self, cells=self.cells.setting(rows, numbers)) if rows.any() else self


@dataclass(frozen=True)
class Table:
    """The body of a sheet, and the notes on how it came to be."""

    columns: tuple[Column, ...]
    positions: Ints
    """Each row's place among the input's data rows, from 1."""
    lines: Ints
    """Each row's number as an editor or a spreadsheet shows it."""
    header_rows: int
    notes: tuple[Note, ...]
    unit: str | None = None
    """What a line above the header says the values are in."""

    def changed(self, columns: Iterable[Column], *notes: Note) -> "Table":
        """With these columns in place of the present ones, and more notes."""
        return replace(self, columns=tuple(columns), notes=(*self.notes, *notes))

    def keeping(self, kept: Mask) -> "Table":
        """With only these rows."""
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        columns = tuple(replace(column, cells=column.cells.take(rows)) for column in self.columns)
        return replace(self, columns=columns, positions=self.positions[rows], lines=self.lines[rows])

    def find(self, wanted: settings.Column, option: str) -> Column:
        """The column with this header or, failing that, at this position."""
        text = str(wanted)
        by_name = [column for column in self.columns if column.name == text] or [
            column for column in self.columns if vocabulary.key(column.name) == vocabulary.key(text)
        ]
        by_position = [column for column in self.columns if str(column.position) == text.strip()]
        # From Python a number is a position first; on the command line all is text, and a header wins.
        matches = (by_name or by_position) if isinstance(wanted, str) else (by_position or by_name)
        if len(matches) > 1:
            names = " and ".join(repr(column.name) for column in matches)
            raise InputError(f"{option} {text!r} matches {names}; spell it exactly or give its position")
        if matches:
            return matches[0]
        if text.isdecimal():
            last = self.columns[-1].position
            raise InputError(f"unknown {option} column {text}: positions run from 1 to {last}")
        raise unknown(f"{option} column", text, [column.name for column in self.columns])

    def find_all(self, choice: str | Sequence[settings.Column], option: str) -> list[Column]:
        """The columns that a list option names. A header may itself hold a comma."""
        names = {column.name for column in self.columns}
        items = [choice] if isinstance(choice, str) else choice
        wanted = (name for item in items for name in ([item] if item in names else settings.listed([item])))
        return [self.find(name, option) for name in wanted]
