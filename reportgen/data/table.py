"""Named columns of cells: what a reader hands over, and how options pick from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen import settings
from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import limits, vocabulary
from reportgen.data.dataset import Note
from reportgen.data.grid import Grid, Kind, Lexicon
from reportgen.data.notation import numbers_by_column
from reportgen.data.numerals import format_number
from reportgen.errors import InputError, unknown

_SAMPLED_CELLS = 1000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    heading: tuple[str, ...]
    """The header cells above the column, from the top; none if it is unnamed."""
    position: int
    """From 1. A DataFrame's index has 0."""
    numbers: Floats
    """NaN where a cell is no number."""
    codes: Ints
    lexicon: Lexicon
    categorical: bool = False
    """Declared to hold categories, even if they are numbers."""

    @cached_property
    def kinds(self) -> Ints:
        return self.lexicon.kinds_of(self.numbers, self.codes)

    @cached_property
    def present(self) -> Mask:
        return self.kinds >= Kind.NUMBER

    @cached_property
    def is_numeric(self) -> bool:
        """Whether numbers outnumber words, not counting the usual words for a missing number."""
        numbers = np.count_nonzero(self.kinds == Kind.NUMBER)
        if numbers == 0:
            return False
        words = Counter(self.codes[self.kinds == Kind.WORD].tolist())
        excuses = sum(
            count
            for code, count in words.most_common(3)
            if vocabulary.NO_NUMBER.fullmatch(vocabulary.key(self.lexicon.texts[code]))
        )
        return bool(numbers > words.total() - excuses)

    @cached_property
    def distinct(self) -> int:
        """How many different values are present."""
        values = self.numbers[~np.isnan(self.numbers)] if self.is_numeric else self.codes[self.present]
        return len(pd.unique(values))

    @cached_property
    def sample(self) -> list[str]:
        """The distinct texts among some of the present cells, spread over the whole column."""
        rows = np.flatnonzero(self.present)
        return self.take(rows[:: 1 + len(rows) // _SAMPLED_CELLS]).spellings()[0]

    def spellings(self) -> tuple[list[str], Ints]:
        """The distinct cells as typed, and each row's index among them."""
        texts = self.lexicon.texts
        places, numbers = pd.factorize(np.where(self.codes == 0, self.numbers, np.nan))
        rows, codes = pd.factorize(np.where(places < 0, self.codes, len(texts) + places))
        spelled = [
            texts[c] if c < len(texts) else format_number(numbers[c - len(texts)]) for c in codes.tolist()
        ]
        return spelled, rows

    def as_typed(self) -> list[str]:
        spellings, rows = self.spellings()
        return [spellings[index] for index in rows.tolist()]

    def take(self, rows: Ints | Mask) -> "Column":
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    positions: Ints
    """Each row's place among the input's data rows, from 1."""
    notes: tuple[Note, ...] = ()

    def noting(self, note: Note) -> "Table":
        return replace(self, notes=(*self.notes, note)) if note.count else self

    def keeping(self, rows: Mask) -> "Table":
        if rows.all():
            return self
        return Table(tuple(column.take(rows) for column in self.columns), self.positions[rows], self.notes)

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


def table_of(
    grid: Grid, rows: Ints, headings: dict[int, tuple[str, ...]], delimiter: str | None = None
) -> Table:
    """The given rows of a grid, with a column for each entry of `headings`."""
    limits.check_shape(len(rows), len(headings))
    names = dict(zip(headings, _names(list(headings.values())), strict=True))
    numbers = numbers_by_column(grid, rows, names, delimiter)
    columns = (
        Column(names[index], heading, position, numbers[index], grid.codes[rows, index], grid.lexicon)
        for position, (index, heading) in enumerate(headings.items(), start=1)
    )
    return Table(tuple(columns), np.arange(1, len(rows) + 1))


def _names(headings: Sequence[tuple[str, ...]]) -> list[str]:
    """A different name for each column, also where headers repeat or are missing."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for position, heading in enumerate(headings, start=1):
        name = stem = " ".join(heading) or f"column {position}"
        while name in names:
            uses[stem] += 1
            name = f"{stem} ({uses[stem] + 1})"
        names[name] = None
    return list(names)
