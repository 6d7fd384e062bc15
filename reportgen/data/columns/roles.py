"""What becomes of each column when the user says nothing: clustered, or left out for a reason."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.data import vocabulary
from reportgen.data.columns.categories import categories_of
from reportgen.data.columns.derived import Derived
from reportgen.data.columns.identifiers import names_people
from reportgen.data.columns.types import Typed
from reportgen.data.decisions import ColumnType, Role
from reportgen.data.layout.table import Column, Table

_PARTS_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    """All that was decided about one column."""

    type: ColumnType
    role: Role
    why: str


def automatic_roles(table: Table, types: dict[str, Typed], derived: list[Derived]) -> dict[str, Verdict]:
    """The roles in a table that people made, where a column may be anything."""
    verdicts = {column.name: role_of(column, types[column.name]) for column in table.columns}
    for found in derived:
        parts = ", ".join(found.parts[:_PARTS_NAMED]) + (", ..." if found.parts[_PARTS_NAMED:] else "")
        why = f"worked out from {parts}" if parts else "under the same header as a total"
        verdicts[found.name] = replace(verdicts[found.name], role="total", why=why)
    for column in _bookkeeping(table, verdicts):
        verdicts[column.name] = replace(verdicts[column.name], role="bookkeeping", why="not an answer")
    return verdicts


def role_of(column: Column, typed: Typed) -> Verdict:
    """The role that follows from a column's type, unless it says too little."""
    kind, why = typed.type, typed.why
    if not column.present.any():
        return Verdict(kind, "mostly-empty", "no values")
    if vocabulary.ANSWER.fullmatch(column.subject) and column.position and not names_people(column):
        return Verdict(kind, "answer", "its header names the answer")
    if kind in ("identifier", "text", "date"):
        return Verdict(kind, kind, why)
    present = ~np.isnan(column.numbers) if column.is_numeric else column.present
    if present.mean() < 0.5:
        return Verdict(kind, "mostly-empty", f"{1 - present.mean():.0%} of its cells are empty")
    if column.distinct == 1 and np.isfinite(column.numbers[present]).all() == column.is_numeric:
        return Verdict(kind, "constant", "one value")
    if kind == "category":
        return Verdict(kind, "code" if column.is_numeric else "category", why)
    return Verdict(kind, "feature", why)


def _bookkeeping(table: Table, verdicts: dict[str, Verdict]) -> list[Column]:
    """What a survey platform records about a response. Its exports start with a time stamp."""
    questions = [column for column in table.columns if vocabulary.QUESTION.fullmatch(column.subject)]
    scales = [column for column in table.columns if verdicts[column.name].type == "scale"]
    if not (questions or scales) or not any(verdict.type == "date" for verdict in verdicts.values()):
        return []
    # Under a header with the questions' wording, whatever precedes the first question is the platform's.
    first = questions[0].position if questions and table.header_rows > 1 else 0
    known = [column for column in table.columns if vocabulary.BOOKKEEPING.fullmatch(column.subject)]
    # Questions may have names of their own, so a number after the last known column is an answer.
    last = max((column.position for column in known if column.position < first), default=first)
    ends = {"feature": last, "category": first, "code": first}
    return [
        column
        for column in table.columns
        if (role := verdicts[column.name].role) in ends and (column.position < ends[role] or column in known)
    ]


def label_copies(label: Column, candidates: list[Column]) -> list[Column]:
    """The columns that spell out the label: its classes as numbers, or a 0/1 column for each class."""
    classes = categories_of(label)
    count, known = len(classes.levels), classes.codes >= 0
    first_rows = np.flatnonzero(known)[np.unique(classes.codes[known], return_index=True)[1]]
    copies, indicators = [], {}
    for column in (column for column in candidates if column.distinct in (2, count)):
        by_class = column.numbers[first_rows]
        if np.array_equal(by_class[classes.codes[known]], column.numbers[known]):
            if column.distinct == count:
                copies.append(column)
            elif by_class.sum() == 1 and set(by_class) == {0, 1}:
                indicators[column] = by_class.argmax()
    # Milk marks the mammals, and is a measurement. A mark for every class, or all but one, is the label.
    return copies + (list(indicators) if len(set(indicators.values())) >= count - 1 else [])
