"""Headers that name people, as in a table of who rated whom."""

import re

from reportgen.data import people, vocabulary
from reportgen.data.columns.roles import Verdict
from reportgen.data.decisions import HIDDEN
from reportgen.data.layout.table import Table


def neutral_names(table: Table, verdicts: dict[str, Verdict]) -> dict[str, str]:
    """Another name for each header that looks like a name, or that also names a row."""
    rows = {
        vocabulary.key(text)
        for column in table.columns
        if verdicts[column.name].role in HIDDEN and not column.is_numeric
        for text in column.sample
    }
    pieces = {
        column: [column.name, *re.split(r"[][():_]| - |에게|님", column.name)] for column in table.columns
    }
    measures = [
        column for column in table.columns if column.is_numeric and verdicts[column.name].role not in HIDDEN
    ]
    named = [
        column for column in table.columns if any(people.is_name(piece.strip()) for piece in pieces[column])
    ]
    listed_too = [
        column for column in table.columns if rows.intersection(map(vocabulary.key, pieces[column]))
    ]
    personal = {*(named if len(named) > 1 else ()), *(listed_too if len(listed_too) > 1 else ())}
    # Among names that are recognised stand others that are not.
    if 2 * len(personal) > len(measures) or people.are_names([column.name for column in measures]):
        personal |= {column for column in measures if not vocabulary.TOTAL_COLUMN.fullmatch(column.subject)}
    return {column.name: f"column {column.position}" for column in personal}
