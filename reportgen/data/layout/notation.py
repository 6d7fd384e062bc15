"""Whether 1,234 is a thousand or a little over one.

A column's other cells decide, then the rest of the table, then the kind of file. If none does, we stop.
"""

import re

import numpy as np

from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind, Mark
from reportgen.errors import InputError
from reportgen.settings import DecimalMark


def with_decimal_marks(table: Table, delimiter: str | None, stated: DecimalMark | None) -> Table:
    """The table with every open number settled."""
    marks = [_marks_in(column) for column in table.columns]
    in_table = set().union(*marks) & {Mark.POINT, Mark.COMMA}
    if re.search("[가-힣]", "".join(column.name for column in table.columns)):
        delimiter = None  # Korean is never written with decimal commas, whatever is between the cells.
    columns = []
    for column, own in zip(table.columns, marks, strict=True):
        mark = Mark[stated.upper()] if stated else _decimal_mark(column, own, in_table, delimiter)
        if mark is None:
            row = int((column.cells.marks >= Mark.OPEN_POINT).argmax())
            raise InputError(
                f"{column.cells.text(row)!r} in row {table.lines[row]} of column {column.name!r} may hold a "
                "decimal mark or a thousands separator; pass --decimal point or --decimal comma"
            )
        if mark == Mark.COMMA:
            numbers, found = column.numbers, column.cells.marks
            other = np.where(found == Mark.OPEN_POINT, np.rint(numbers * 1000), numbers / 1000)
            column = column.setting(found >= Mark.OPEN_POINT, other)
        columns.append(column)
    return table.changed(columns)


def _marks_in(column: Column) -> set[Mark]:
    """A few numbers among words prove nothing."""
    kinds = column.cells.kinds
    if np.count_nonzero(kinds == Kind.WORD) > 4 * np.count_nonzero(kinds >= Kind.NUMBER):
        return set()
    return {mark for mark in Mark if mark and (column.cells.marks == mark).any()}


def _decimal_mark(column: Column, own: set[Mark], in_table: set[Mark], delimiter: str | None) -> Mark | None:
    proven = own & {Mark.POINT, Mark.COMMA}
    separators = own - proven
    if not separators:
        return Mark.POINT
    if len(proven or in_table) == 1:
        return min(proven or in_table)
    if proven or len(separators) > 1:
        return None
    # Beside 987, the cells 1.234 and 2.345 are thousands: decimals would come in other lengths too.
    grouped = (np.abs(column.numbers[column.cells.marks == Mark.NONE]) >= 100).any()
    if separators == {Mark.OPEN_COMMA}:
        return Mark.POINT if grouped or delimiter in (None, ",") else None
    if delimiter == ";":
        return Mark.COMMA if grouped else None
    return None if grouped else Mark.POINT
