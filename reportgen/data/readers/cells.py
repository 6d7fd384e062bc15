"""Cells, the one form that every input takes before anything is decided about it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from numbers import Real

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import vocabulary
from reportgen.data.decisions import ColumnType, Note
from reportgen.data.readers.numerals import format_number, read_numeral

# Whole numbers from here on lose digits as floats.
LARGEST_EXACT = 2**53
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]")
_PLAIN_NUMBER = r"^[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?$"


class Kind(IntEnum):
    """What a cell holds. From WORD on, it has a value."""

    EMPTY = 0
    NO_VALUE = 1
    DASH = 2
    WORD = 3
    NUMBER = 4
    QUANTITY = 5
    """A number with a unit."""


class Mark(IntEnum):
    """What the spelling of a number says about the decimal mark."""

    NONE = 0
    POINT = 1
    COMMA = 2
    OPEN_POINT = 3
    """1.234, held as a little over one."""
    OPEN_COMMA = 4
    """1,234, held as over a thousand."""


@dataclass(frozen=True, eq=False)
class Cells:
    """One column."""

    numbers: Floats
    """NaN where a cell is no number."""
    kinds: Ints
    marks: Ints
    texts: pa.ChunkedArray | None = None
    """As typed. None if the cells came as numbers."""
    declared: ColumnType | None = None
    """The type that the file itself gives the column."""

    @cached_property
    def spellings(self) -> tuple[list[str], Ints]:
        """The distinct cells as text, and each row's index among them."""
        rows: Ints
        if self.texts is None:
            numbers, rows = np.unique(self.numbers, return_inverse=True)
            return ["" if np.isnan(number) else format_number(number) for number in numbers], rows
        distinct, rows = _distinct(self.texts)
        index_of: dict[str, int] = {}
        indices = [index_of.setdefault(text, len(index_of)) for text in distinct]
        return list(index_of), np.array(indices, int)[rows]

    def text(self, row: int) -> str:
        """One cell as text."""
        if self.texts is None:
            return format_number(self.numbers[row]) if self.kinds[row] else ""
        return tidy(self.texts[int(row)].as_py())

    def take(self, rows: Ints) -> "Cells":
        """The cells of these rows, which are in order. A range of rows is not copied."""
        if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
            span = slice(int(rows[0]), int(rows[-1]) + 1)
            texts = None if self.texts is None else self.texts[span]
            return Cells(self.numbers[span], self.kinds[span], self.marks[span], texts, self.declared)
        texts = None if self.texts is None else self.texts.take(rows)
        return Cells(self.numbers[rows], self.kinds[rows], self.marks[rows], texts, self.declared)

    def setting(self, rows: Mask, numbers: Floats | float) -> "Cells":
        """With other values in some rows. NaN makes a cell missing."""
        values = np.where(rows, numbers, self.numbers)
        kinds = np.where(rows, np.where(np.isnan(values), Kind.NO_VALUE, Kind.NUMBER), self.kinds)
        return replace(self, numbers=values, kinds=kinds.astype(np.int8))


@dataclass(frozen=True)
class Sheet:
    """What a reader hands over."""

    columns: list[Cells]
    headings: list[tuple[str, ...]] | None = None
    """None if the header is somewhere among the cells, to be found by the layout."""
    notes: tuple[Note, ...] = ()
    delimiter: str | None = None
    is_aligned: bool = False
    """White space parts the cells, so that an empty one leaves no trace."""
    row_lengths: Ints | None = None
    """The number of cells on each line of a text file."""
    index_columns: int = 0
    """How many of the first columns are a DataFrame's index."""
    measured: bool = False
    """The columns are known to be measurements, as in an array, so nothing is read into them."""
    has_label: bool = False
    """The last column holds the classes that come with the data."""
    image_shape: tuple[int, ...] | None = None
    files: tuple[str, ...] = ()
    """The image file of each row."""


def tidy(cell: object) -> str:
    """A cell as text: Hangul composed, one space between words and none around them."""
    text = str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if text.startswith('="') and text.endswith('"'):  # How exports keep Excel from eating leading zeros.
        text = text[2:-1]
    return " ".join(text.split())


def number_cells(numbers: Floats) -> Cells:
    """Cells that came as numbers."""
    kinds = np.where(np.isnan(numbers), np.int8(Kind.EMPTY), np.int8(Kind.NUMBER))
    return Cells(numbers, kinds, np.zeros(len(numbers), np.int8))


def text_cells(texts: pa.ChunkedArray) -> Cells:
    """Cells that came as text. Plain numbers are converted at once, and every other text once."""
    bare = pc.ascii_trim_whitespace(texts)
    is_plain = pc.match_substring_regex(bare, _PLAIN_NUMBER)
    plain, spelled = is_plain.to_numpy(), bare.filter(is_plain)
    numbers = np.empty(len(texts))
    kinds, marks = np.full(len(texts), Kind.NUMBER, np.int8), np.zeros(len(texts), np.int8)

    numbers[plain] = values = spelled.cast(pa.float64()).to_numpy()
    point = pc.find_substring(spelled, ".").to_numpy()
    could_group = (
        (pc.binary_length(spelled).to_numpy() - point == 4) & (abs(values) >= 1) & (abs(values) < 1e3)
    )
    marks[plain] = np.where(could_group, Mark.OPEN_POINT, Mark.POINT) * (point >= 0)

    distinct, rows = _distinct(texts.filter(pc.invert(is_plain)))
    meanings = np.array([_meaning(text) for text in distinct]).reshape(-1, 3)
    numbers[~plain], kinds[~plain], marks[~plain] = meanings[rows].T
    return Cells(numbers, kinds, marks, texts)


def object_cells(values: Iterable[object]) -> Cells:
    """Cells that are numbers, texts, dates or None, as in a spreadsheet."""
    cells = list(values)
    stored = np.array([_is_number(cell) for cell in cells], bool)
    texts = [_as_text(cell, is_number) for cell, is_number in zip(cells, stored, strict=True)]
    read = text_cells(pa.chunked_array([texts], pa.string()))
    read.marks[stored] = Mark.NONE
    return read


def row_cells(rows: Sequence[Sequence[object]]) -> list[Cells]:
    """The columns of rows that are all equally long."""
    return [object_cells(column) for column in zip(*rows, strict=True)]


def _as_text(cell: object, is_number: bool) -> str:
    if is_number:
        return format_number(cell)  # type: ignore[arg-type]
    return "" if cell is None else tidy(cell)


def _is_number(cell: object) -> bool:
    if isinstance(cell, str | bool):
        return False
    return abs(cell) < LARGEST_EXACT if isinstance(cell, int) else isinstance(cell, float | Real | Decimal)


def _distinct(texts: pa.ChunkedArray) -> tuple[list[str], Ints]:
    encoded = texts.combine_chunks().dictionary_encode()
    return [tidy(text) for text in encoded.dictionary.to_pylist()], encoded.indices.to_numpy()


def _meaning(text: str) -> tuple[float, Kind, Mark]:
    if not text:
        return np.nan, Kind.EMPTY, Mark.NONE
    if text in vocabulary.DASHES:
        return np.nan, Kind.DASH, Mark.NONE
    numeral = read_numeral(text)
    if numeral is None:
        return np.nan, Kind.NO_VALUE if text.lower() in vocabulary.NO_VALUE else Kind.WORD, Mark.NONE
    with_point, with_comma, unit = numeral
    kind = Kind.QUANTITY if unit else Kind.NUMBER
    if with_point == with_comma:
        return with_point, kind, Mark.NONE
    if np.isnan(with_point):
        return with_comma, kind, Mark.COMMA
    if np.isnan(with_comma):
        return with_point, kind, Mark.POINT
    return with_point, kind, Mark.OPEN_POINT if abs(with_point) < abs(with_comma) else Mark.OPEN_COMMA
