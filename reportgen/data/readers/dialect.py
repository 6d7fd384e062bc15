"""How the lines of a text file split into cells, judged from its first lines."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from reportgen.data.readers.numerals import read_numeral

SPACES = " "
# A character that no text holds, for files of a single column.
_NO_DELIMITER = "\x1f"
_SNIFFED_CELLS = 30
_SPACE_IN_NAME = re.compile(r"(?<=[^\W\d]) (?=[^\W\d])")


@dataclass(frozen=True)
class Dialect:
    """A delimiter, and what has to be replaced by it first."""

    delimiter: str
    padding: str | None = None
    """The pattern of the white space that aligns the columns."""

    def unpadded(self, text: str) -> str:
        """The text with one delimiter between cells."""
        if self.padding is None:
            return text
        if self == _GUTTERED:
            text = _with_tabs_in_gutters(text)
        return re.sub(self.padding, self.delimiter, re.sub(r"(?m)^[ \t]+|[ \t]+$", "", text))


# Commas and spaces also occur inside cells, so of equally regular splits the earlier wins.
_DELIMITED = (Dialect("\t"), Dialect(";"), Dialect("|"), Dialect(","))
_TABBED = Dialect("\t", r"\t{2,}")
_SPACED = Dialect(SPACES, r"[ \t]{2,}|\t")
_ALIGNED = Dialect("\t", r"[ \t]{2,}")
# R and pandas print as little as one space between columns, which only its place tells from one in a name.
_GUTTERED = Dialect("\t", r" *\t[ \t]*")


@dataclass(frozen=True)
class Trial:
    """The first lines as one dialect splits them."""

    dialect: Dialect
    records: list[list[str]]
    width: int
    """The number of cells on most lines."""
    agreeing: int

    @property
    def splits(self) -> bool:
        """Whether most lines fall into several cells."""
        return 2 * sum(len(record) > 1 for record in self.records) > len(self.records)

    @property
    def numbers(self) -> float:
        """The share of cells that are numbers."""
        ends = [record[-_SNIFFED_CELLS:] for record in self.records]
        return sum(map(count_numbers, ends)) / sum(map(len, ends))

    @property
    def lacks_corner(self) -> bool:
        """R's write.table puts no cell above the row names, which leaves the header one cell short."""
        header, *rows = [record for record in self.records if len(record) >= self.width - 1]
        names = [record[0] for record in rows]
        if self.width < 3 or len(rows) < 2 or len(header) != self.width - 1 or len(set(names)) < len(names):
            return False
        # With commas, the same shape comes of unquoted thousands separators; row numbers rule that out.
        plausible = self.dialect.delimiter != "," or names[:3] == ["1", "2", "3"] or not count_numbers(names)
        return plausible and all(len(row) == self.width for row in rows) and any(row[-1] for row in rows)


def sniff(head: str) -> Trial:
    """The dialect that splits these lines most regularly."""
    trials = [trial for each in (*_DELIMITED, _SPACED, _ALIGNED) if (trial := _try(head, each)).splits]
    if not trials or _is_one_column(head):
        return _try(head, Dialect(_NO_DELIMITER))
    best = trials[0]
    if best.dialect == Dialect("\t"):
        tabbed = _try(head, _TABBED)
        return tabbed if tabbed.agreeing == len(tabbed.records) > best.agreeing else best
    if best.dialect.delimiter in ";|" and best.numbers:
        return best

    def regularity(trial: Trial) -> tuple[float, float]:
        # "New Harbor 2" and a time stamp split at their spaces as regularly as any table, header aside.
        return (trial.agreeing + trial.lacks_corner) / len(trial.records), trial.numbers

    # The last record may be cut off inside a cell of several lines.
    if best.dialect.padding is None and all(len(record) == best.width for record in best.records[:-1]):
        trials = [trial for trial in trials if trial.dialect.padding is None or trial.numbers > 0.5]
    best = max(trials, key=regularity)
    if best.dialect.padding and regularity(best)[0] < 1:
        guttered = _try(head, _GUTTERED)
        if regularity(guttered)[0] == 1 and guttered.numbers >= best.numbers:
            return guttered
    return best


def count_numbers(cells: list[str]) -> int:
    """How many of these cells are numbers."""
    return sum(read_numeral(cell.strip()) is not None for cell in cells)


def _try(head: str, dialect: Dialect) -> Trial:
    lines = dialect.unpadded(head).split("\n")
    records = [
        cells for cells in csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True) if any(cells)
    ]
    widths = Counter(len(record) for record in records if len(record) > 1) or Counter([1])
    return Trial(dialect, records, *widths.most_common(1)[0])


def _with_tabs_in_gutters(text: str) -> str:
    """A tab wherever all lines have a space, unless that parts two words in a row below the header."""
    lines = text.split("\n")
    gutters = [at for at, marks in enumerate(zip_longest(*lines, fillvalue=" ")) if set(marks) == {" "}]
    in_names = {match.start() for line in lines[1:] for match in _SPACE_IN_NAME.finditer(line)}
    spans = list(pairwise([0, *(at for at in gutters if at not in in_names), None]))
    return "\n".join("\t".join(line[start:end] for start, end in spans) for line in lines)


def _is_one_column(head: str) -> bool:
    """Whether a header of one cell stands over single numbers, such as 1,5 or 1 234."""
    header, *cells = (line.strip() for line in head.split("\n") if line.strip())
    splits_too = any(mark in header and any(mark in cell for cell in cells) for mark in ", ")
    return not splits_too and not read_numeral(header) and count_numbers(cells) > 0.9 * len(cells)
