"""What the ordinary rows of a sheet look like, as the measure for its titles, headers and footnotes."""

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import vocabulary
from reportgen.data.readers.cells import Cells, Kind
from reportgen.errors import InputError

_SURVEYED_ROWS = 1000
_SPANNED_ROWS = 2


class Survey:
    """A sheet's cells, seen by rows."""

    def __init__(self, columns: list[Cells]) -> None:
        self.columns = columns
        self.kinds = np.array([cells.kinds for cells in columns]).T
        self.filled = np.count_nonzero(self.kinds, axis=1)
        self.rows = np.flatnonzero(self.filled)
        """The rows that are not blank."""
        if not len(self.rows):
            raise InputError("the data is empty")
        usual = np.percentile(self.filled[self.rows[:_SURVEYED_ROWS]], 75, method="lower")
        self.wide = self.filled > usual / 2
        """Whether a row has more cells than a title or a footnote."""
        self.top = np.flatnonzero(self.wide)[:_SURVEYED_ROWS]
        below = self.kinds[self.top[1:] if len(self.top) > 1 else self.top]
        self.numeric = (self.kinds[self.top] >= Kind.NUMBER).sum(axis=0) > (below == Kind.WORD).sum(axis=0)
        self.has_units = (below == Kind.QUANTITY).mean(axis=0) > 0.2

    def cells(self, row: int, columns: Mask | None = None) -> list[str]:
        """A row's texts, in all columns or in some."""
        chosen = range(len(self.columns)) if columns is None else np.flatnonzero(columns)
        return [self.columns[index].text(row) for index in chosen]

    def numbers(self, rows: Ints | int, columns: Mask) -> Floats:
        """The values of some rows, before the decimal mark is known."""
        return np.array([self.columns[index].numbers[rows] for index in np.flatnonzero(columns)]).T

    def worded(self, row: int) -> Mask:
        """Where a row has words. Above plain numbers, 10대 and 100m are words too."""
        kinds = self.kinds[row]
        return np.asarray((kinds == Kind.WORD) | ((kinds == Kind.QUANTITY) & ~self.has_units))

    def words(self, row: int) -> list[str]:
        """The words that a row has where the others have numbers."""
        words = self.cells(row, self.numeric & self.worded(row))
        return [word for word in words if not vocabulary.NO_ANSWER.fullmatch(vocabulary.key(word))]

    def numbered(self, row: int) -> Mask:
        """Where a row has numbers, as the others do."""
        return np.asarray(self.numeric & (self.kinds[row] >= Kind.NUMBER) & ~self.worded(row))

    def values_below(self, row: int, index: int) -> list[str]:
        """A column's texts in the ordinary rows after this one: not in more of the header, or its repeats."""
        rows = self.top[self.top > row + _SPANNED_ROWS]
        rows = rows[~np.isin(rows, self.repeats_of(row, rows))]
        spellings, indices = self.columns[index].take(rows).spellings
        return [spellings[at] for at in indices if spellings[at]]

    def repeats_of(self, row: int, among: Ints) -> Ints:
        """The rows that repeat a header row, as in files that were joined or printed page by page."""
        worded = self.worded(row)
        if not worded.any():
            return among[:0]
        for index in np.flatnonzero(self.numbered(row)):
            among = among[self.columns[index].numbers[among] == self.columns[index].numbers[row]]
        for index in np.flatnonzero(worded)[np.argsort(~self.numeric[worded], kind="stable")]:
            cells = self.columns[index]
            among = among[cells.kinds[among] == cells.kinds[row]]
            if not len(among):
                break
            spellings, indices = cells.take(among).spellings
            among = among[np.array([text == cells.text(row) for text in spellings])[indices]]
        return among

    def is_footnote(self, row: int) -> bool:
        """Whether a row starts as a footnote does."""
        return vocabulary.is_footnote("".join(self.cells(row)))
