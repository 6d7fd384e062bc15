"""Cells, the one form that text files, workbooks and DataFrames all take before anything is decided.

A cell is a number or a code into a list of distinct texts, so each text is examined only once.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from reportgen.arrays import Floats, Ints
from reportgen.data import limits, vocabulary
from reportgen.data.numerals import format_number, read_numeral
from reportgen.errors import InputError

# Whole numbers from here on lose digits as floats, and are more likely identifiers than amounts.
_LARGEST_EXACT = 2**53
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]")


class Kind(IntEnum):
    EMPTY = 0
    NO_VALUE = 1
    DASH = 2
    NUMBER = 3
    WORD = 4


@dataclass(frozen=True)
class Lexicon:
    """The distinct texts of a table and what each may mean. Code 0 is the empty text."""

    texts: list[str]
    kinds: Ints
    with_point: Floats
    with_comma: Floats
    units: dict[int, str]

    def kinds_of(self, numbers: Floats, codes: Ints) -> Ints:
        kinds = self.kinds[codes]
        kinds[(codes == 0) & ~np.isnan(numbers)] = Kind.NUMBER
        return kinds


@dataclass(frozen=True)
class Grid:
    numbers: Floats
    """(rows, columns): the cells that came as numbers, NaN elsewhere."""
    codes: Ints
    """(rows, columns): the cells that came as text, 0 elsewhere."""
    lexicon: Lexicon

    @cached_property
    def kinds(self) -> Ints:
        return self.lexicon.kinds_of(self.numbers, self.codes)

    def texts(self, row: int) -> list[str]:
        return [
            self.lexicon.texts[code] if np.isnan(number) else format_number(number)
            for number, code in zip(self.numbers[row], self.codes[row], strict=True)
        ]

    def rough_numbers(self, rows: Ints | int) -> Floats:
        """The values of some rows, before the decimal mark is known."""
        codes = self.codes[rows]
        typed = np.fmin(self.lexicon.with_point[codes], self.lexicon.with_comma[codes])
        return np.where(codes == 0, self.numbers[rows], typed)


def grid_of(blocks: Iterable[pd.DataFrame]) -> Grid:
    """Join blocks of rows, all of one width. Too many rows are refused before the rest is read."""
    code_of = {"": 0}
    numbers, codes = [], []
    rows = 0
    for block in blocks:
        limits.check_shape(*block.shape)
        split = [_split(cells, code_of) for _, cells in block.items()]
        if not split:
            continue
        numbers.append(np.array([column for column, _ in split]))
        codes.append(np.array([column for _, column in split]))
        rows += int((codes[-1].any(axis=0) | ~np.isnan(numbers[-1]).all(axis=0)).sum())
        limits.check_shape(rows - limits.SPARE_ROWS, block.shape[1])
    if not rows:
        raise InputError("the data is empty")
    return Grid(np.hstack(numbers).T, np.hstack(codes).T, lexicon_of(list(code_of)))


def tidy(cell: object) -> str:
    """A cell as text: Hangul composed, one space between words and none around them."""
    text = str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if text.startswith('="') and text.endswith('"'):  # How exports keep Excel from eating leading zeros.
        text = text[2:-1]
    return " ".join(text.split())


def _split(cells: pd.Series, code_of: dict[str, int]) -> tuple[Floats, Ints]:
    """One column's numbers and text codes. New texts are added to `code_of`."""
    if cells.dtype.kind == "f" or (cells.dtype.kind in "iu" and not (cells >= _LARGEST_EXACT).any()):
        return cells.to_numpy(float, na_value=np.nan), np.zeros(len(cells), np.int32)
    if cells.dtype == object:
        cells = cells.map(lambda cell: str(cell) if isinstance(cell, Iterable) else cell)
    places, distinct = pd.factorize(cells)
    # The spare last entry serves the missing cells, which factorize marks with -1.
    numbers, codes = np.full(len(distinct) + 1, np.nan), np.zeros(len(distinct) + 1, np.int32)
    for place, cell in enumerate(distinct.tolist()):
        if _is_number(cell):
            numbers[place] = cell
        else:
            codes[place] = code_of.setdefault(tidy(cell), len(code_of))
    return numbers[places], codes[places]


def _is_number(cell: object) -> bool:
    if isinstance(cell, str | bool):
        return False
    return abs(cell) < _LARGEST_EXACT if isinstance(cell, int) else isinstance(cell, Real | Decimal)


def lexicon_of(texts: list[str]) -> Lexicon:
    kinds = np.full(len(texts), Kind.WORD, np.int8)
    with_point, with_comma = np.full((2, len(texts)), np.nan)
    units = {}
    for code, text in enumerate(texts):
        if numeral := read_numeral(text):
            kinds[code], with_point[code], with_comma[code] = Kind.NUMBER, *numeral[:2]
            if numeral.unit:
                units[code] = numeral.unit
        elif text in vocabulary.DASHES:
            kinds[code] = Kind.DASH
        elif text.lower() in vocabulary.NO_VALUE:
            kinds[code] = Kind.NO_VALUE
    kinds[0] = Kind.EMPTY
    return Lexicon(texts, kinds, with_point, with_comma, units)
