"""How the lines of a text file split into cells."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from reportgen.data import limits, vocabulary
from reportgen.data.numerals import read_numeral
from reportgen.errors import InputError

SPACES = " "
# A character that no text holds, for files of a single column.
_NO_DELIMITER = "\x1f"
_SNIFFED_CELLS = 30

Record = list[str]


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    width: int
    """The number of cells on most lines."""
    padded: bool = False
    """Several tabs in a row align the columns, and do not stand for empty cells."""

    def records(self, lines: Iterable[str], limit: int) -> list[Record]:
        """The first rows' cells. No line past them is consumed."""
        records = list(islice(_split(lines, self.delimiter), limit))
        for row, record in enumerate(records, start=1):
            if any("\n" in cell and self._holds_rows(cell) for cell in record):
                raise InputError(f"a quotation mark in row {row} is not closed; close or remove it")
        if self.padded:
            records = [[cell for cell in record if cell] for record in records]
        self._add_row_name_header(records)
        return self._with_sentences_joined(records) if self.delimiter == SPACES else records

    def _holds_rows(self, cell: str) -> bool:
        """Whether the further lines of a quoted cell are really rows of the table."""
        further = list(_split(cell.replace('"', "").splitlines()[1:], self.delimiter))
        rows = sum(len(record) == self.width and _count_numbers(record) > 0 for record in further)
        return rows > len(further) / 2

    def _add_row_name_header(self, records: list[Record]) -> None:
        """R's write.table puts no cell above the row names, which leaves the header one cell short."""
        table = [record for record in records if len(record) >= self.width - 1]
        if self.width < 3 or len(table) < 3 or len(table[0]) != self.width - 1 or _count_numbers(table[0]):
            return
        names = [record[0] for record in table[1:]]
        # With commas, the same shape comes of unquoted thousands separators; row numbers rule that out.
        plausible = self.delimiter != "," or names[:3] == ["1", "2", "3"]
        complete = all(len(record) == self.width for record in table[1:]) and any(r[-1] for r in table[1:])
        if plausible and complete and _count_numbers(table[1]) and len(set(names)) == len(names):
            table[0].insert(0, "")

    def _with_sentences_joined(self, records: list[Record]) -> list[Record]:
        """Put titles and footnotes, which spaces have cut into words, together again."""
        # numpy.savetxt starts its header with a hash.
        records = [r[1:] if r[:1] == ["#"] and len(r) == self.width + 1 else r for r in records]
        full = [row for row, record in enumerate(records) if len(record) == self.width] or [0]
        for row, record in enumerate(records):
            sentence = " ".join(record)
            is_title = row < full[0] and 2 * _count_numbers(record) < len(record)
            is_footnote = row > full[-1] and (vocabulary.is_footnote(sentence) or not _count_numbers(record))
            if is_title or is_footnote:
                records[row] = [sentence]
        return records


@dataclass(frozen=True)
class _Trial:
    """The sample lines as one delimiter splits them."""

    delimiter: str
    records: list[Record]
    width: int
    agreeing: int
    numbers: int
    cells: int

    @property
    def splits(self) -> bool:
        return self.width > 1 and sum(len(record) > 1 for record in self.records) > len(self.records) / 2


def sniff(lines: list[str]) -> Dialect:
    """The dialect of a file, from its first lines."""
    if not "".join(lines).strip(",;| \t\n"):
        raise InputError("the file is empty")
    trials = [trial for delimiter in "\t;|, " if (trial := _try(lines, delimiter)).splits]
    if not trials or _is_one_column(lines):
        return Dialect(_NO_DELIMITER, 1)
    trials = [trial for trial in trials if 2 * trial.numbers >= len(trial.records)] or trials
    best = trials[0]
    if best.delimiter == ",":  # Commas and spaces also occur inside cells, so they have to compete.
        best = max(trials, key=lambda trial: (trial.agreeing, trial.numbers / trial.cells))
    limits.check_shape(0, best.width)

    if best.delimiter == "\t":
        return _tab_dialect(best)
    return Dialect(best.delimiter, best.width)


def _tab_dialect(trial: _Trial) -> Dialect:
    """Tabs are padding if all lines have as many filled cells as each other, but end in different places."""
    filled = [[place for place, cell in enumerate(record) if cell] for record in trial.records]
    rows = [places for places in filled if len(places) > 1] or filled
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    padded = agreeing == len(rows) > Counter(places[-1] for places in rows).most_common(1)[0][1]
    return Dialect("\t", width if padded else trial.width, padded)


def _try(lines: list[str], delimiter: str) -> _Trial:
    records = [record for record in _split(lines, delimiter) if any(record)]
    widths = Counter(len(record) for record in records if len(record) > 1) or Counter([1])
    width, agreeing = widths.most_common(1)[0]
    ends = [record[-_SNIFFED_CELLS:] for record in records]
    return _Trial(delimiter, records, width, agreeing, sum(map(_count_numbers, ends)), sum(map(len, ends)))


def _is_one_column(lines: list[str]) -> bool:
    """Whether a header of one cell stands over single numbers, such as 1,5 or 1 234."""
    header, *cells = (line.strip() for line in lines if line.strip())
    splits_too = any(mark in header and any(mark in cell for cell in cells) for mark in ", ")
    return not splits_too and not read_numeral(header) and _count_numbers(cells) > 0.9 * len(cells)


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    if delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _count_numbers(record: Record) -> int:
    return sum(read_numeral(cell.strip()) is not None for cell in record)
