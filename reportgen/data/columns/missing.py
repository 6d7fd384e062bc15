"""Cells that hold a value but mean none, and cells that hold none but mean zero."""

import re

import numpy as np

from reportgen.arrays import Floats, Mask
from reportgen.data import vocabulary
from reportgen.data.decisions import note_on
from reportgen.data.layout.sums import Match
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind
from reportgen.data.readers.numerals import format_number, read_numeral

_CODE = re.compile(r"-?(9+[6-8]?|77+|88+)(\.9+)?|-[178]|-32768|-(\d)\3+")
_SCALE_POINTS = 11
_MAX_CODES = 3


def with_stated_missing(table: Table, stated: list[str]) -> Table:
    """The cells that --missing names, emptied."""
    words = set(map(vocabulary.key, stated))
    numbers = [numeral.with_point for numeral in map(read_numeral, stated) if numeral]

    def is_stated(column: Column) -> Mask:
        found = np.isin(column.numbers, numbers)
        others = np.flatnonzero((column.cells.kinds == Kind.WORD) | (column.cells.kinds == Kind.DASH))
        spellings, indices = column.cells.take(others).spellings
        found[others] = np.array([vocabulary.key(text) in words for text in spellings], bool)[indices]
        return found

    return _emptied(table, {column.name: is_stated(column) for column in table.columns}) if stated else table


def without_missing_codes(table: Table, names: set[str]) -> Table:
    """In the named columns, codes far outside the scale (-999; 99 among 1 to 5) are emptied."""
    codes = {column: _codes_in(column) for column in table.columns if column.name in names}
    return _emptied(
        table, {column.name: np.isin(column.numbers, found) for column, found in codes.items() if found}
    )


def _emptied(table: Table, cells: dict[str, Mask]) -> Table:
    columns = [
        column.setting(cells[column.name], np.nan) if column.name in cells else column
        for column in table.columns
    ]
    return table.changed(
        columns, note_on("missing-codes", {name: int(rows.sum()) for name, rows in cells.items()})
    )


def _codes_in(column: Column) -> list[float]:
    values = column.values
    low, high = (_leading_codes(end) for end in (values, values[::-1]))
    # A real 9 or 99 may lie next to the codes, so fewer of them are tried too.
    for below, above in sorted(np.ndindex(low + 1, high + 1), key=sum, reverse=True):
        rest = values[below : max(0, len(values) - above)]
        codes = [*values[:below], *values[len(values) - above :]]
        if len(rest) > 1 and all(_is_far(code, rest, column) for code in codes):
            return codes
    return []


def _leading_codes(values: Floats) -> int:
    looks = [bool(_CODE.fullmatch(format_number(value))) for value in values[:_MAX_CODES]]
    return [*looks, False].index(False)


def _is_far(code: float, rest: Floats, column: Column) -> bool:
    gap, span = max(rest[0] - code, code - rest[-1]), rest[-1] - rest[0]
    repeats = np.count_nonzero(column.numbers == code)
    if span < _SCALE_POINTS and (rest == np.rint(rest)).all():
        # One 9 among counts from 0 to 4 may well be a count.
        return bool(
            gap >= max(3, span) * (1 if rest[0] == 1 or repeats > 2 else 3) or code < 0 < rest[0] == 1
        )
    if code < 0 <= rest[0] and (code <= -99 or (repeats > 2 and gap >= 2 and len(rest) > _SCALE_POINTS)):
        return bool(repeats > 1 or gap > span)
    return bool(gap > span * (1 if repeats > 2 or code < 0 < rest[0] else 3))


def zero_by_rows(table: Table, summaries: list[Match], kept: Mask) -> set[str]:
    """The columns whose total rows add up, so that their dashes and blanks are zeros."""
    runs = [(match.row, match.parts) for match in summaries if match.statistic == "sum"][:200]
    runs += [(match.row, np.flatnonzero(kept)) for match in summaries if match.statistic == "caption"][:3]

    def adds_up(column: Column) -> bool:
        return (column.cells.kinds == Kind.DASH).all() or any(
            np.isclose(column.numbers[row], np.nansum(column.numbers[parts]), rtol=1e-3, atol=0)
            and np.isnan(column.numbers[parts]).any()
            for row, parts in runs
        )

    return {column.name for column in table.columns if runs and not column.present.all() and adds_up(column)}


def with_zeros(table: Table, by_rows: set[str], by_columns: set[str]) -> Table:
    """Dashes and blanks as zeros, in the columns where a total has shown that they are."""
    columns, dashes, blanks = [], {}, {}
    has_number = np.any([column.present for column in table.columns if column.is_numeric], axis=0)
    for column in table.columns:
        if column.name in by_rows | by_columns:
            is_dash = column.cells.kinds == Kind.DASH
            # A spreadsheet's sum skips a measurement that is merely missing, too. Counts are another matter.
            are_counts = column.is_whole and column.values[0] >= 0 and not is_dash.any()
            is_blank = (column.cells.kinds == Kind.EMPTY) & has_number & are_counts
            dashes[column.name], blanks[column.name] = int(is_dash.sum()), int(is_blank.sum())
            column = column.setting(is_dash | is_blank, 0.0)
        columns.append(column)
    return table.changed(columns, note_on("dash-zero", dashes), note_on("blank-zero", blanks))
