"""A class list, read like any other table: who gets a sheet."""

import re
from collections import Counter
from dataclasses import dataclass

from reportgen.data import people, vocabulary
from reportgen.data.layout.body import find_table
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers import read_sheet
from reportgen.data.readers.cells import Kind
from reportgen.errors import InputError
from reportgen.settings import MAX_STUDENTS, ReadingOptions

MAX_CHARACTERS = 60
_STUDENT_NUMBER = re.compile(r".*학번.*|.*(student|sis user) ?(id|number|no)|id number")


@dataclass(frozen=True)
class Student:
    """The id alone decides a student's numbers."""

    id: str
    name: str = ""

    @property
    def is_named_by_id(self) -> bool:
        """Whether the roster has names and nothing else."""
        return self.id == self.name


def read_roster(data: object, options: ReadingOptions) -> list[Student]:
    """Raises InputError unless every student has an id of their own."""
    table = find_table(read_sheet(data, options)[0], options)
    if options.header_rows is None and not any(map(_is_about_students, table.columns)):
        table = _with_first_row(data, options, table)
    if not len(table.positions):
        raise InputError("the roster has no rows")
    # The teacher's name and the course's repeat, and so come last.
    names = sorted(filter(_holds_names, table.columns), key=lambda column: column.share_distinct <= 0.5)
    ids = table.find(options.id, "--id") if options.id is not None else _id_column(table, names)
    # Given and family names come in two columns.
    name_parts = [column for column in names if re.search("first|last|given|family|sur", column.subject)]
    name_cells = [column.as_typed() for column in name_parts or names[:1]]
    students = []
    for row, (line, student_id) in enumerate(zip(table.lines, ids.as_typed(), strict=True)):
        name = " ".join(cells[row] for cells in name_cells if cells[row])
        if any(vocabulary.SURE_CAPTION.fullmatch(vocabulary.key(text)) for text in (student_id, name)):
            continue
        if ids.present[row]:
            students.append(Student(student_id, name))
        elif name:
            raise InputError(f"row {line} of the roster has a name but nothing under {ids.name!r}")
    _check(students, ids.name)
    return students


def _is_about_students(column: Column) -> bool:
    patterns = vocabulary.IDENTIFIER, vocabulary.MAYBE_IDENTIFIER, vocabulary.PERSON, vocabulary.NAME
    return any(pattern.fullmatch(column.subject) for pattern in patterns)


def _with_first_row(data: object, options: ReadingOptions, table: Table) -> Table:
    """In a bare list of names or numbers, the first student looks like a header."""
    headers = [column.heading[-1] for column in table.columns if column.heading]
    if table.header_rows == 1 and any(
        people.is_personal(text) or re.search(r"\d{3}", text) for text in headers
    ):
        bare = options.updated({"header_rows": 0})
        return find_table(read_sheet(data, bare)[0], bare)
    return table


def _holds_names(column: Column) -> bool:
    if column.is_numeric or any(re.search(r"[@\d]{2}|@", text) for text in column.sample):
        return False
    is_headed = vocabulary.PERSON.fullmatch(column.subject) or vocabulary.NAME.fullmatch(column.subject)
    return bool(is_headed or people.are_people(column.sample))


def _id_column(table: Table, names: list[Column]) -> Column:
    """Never a running number, which changes for everyone when one student joins."""
    others = [column for column in table.columns if column not in names and not _is_running_number(column)]
    headed = [column for column in table.columns if _STUDENT_NUMBER.fullmatch(column.subject)]
    headed += [column for column in others if vocabulary.IDENTIFIER.fullmatch(column.subject)]
    coded = [column for column in others if all(re.search(r"\d{4}|@", text) for text in column.sample)]
    distinct = [column for column in coded if column.share_distinct == 1]
    candidates = [column for column in (*headed, *distinct, *names) if column.present.any()]
    if not candidates and table.columns[1:]:
        raise InputError("cannot tell which column of the roster names the students; pass --id")
    return (candidates or table.columns)[0]


def _is_running_number(column: Column) -> bool:
    numbers = column.numbers[column.cells.kinds >= Kind.NUMBER]
    return column.is_whole and numbers.max() <= len(column.numbers)


def _check(students: list[Student], column: str) -> None:
    if not 1 <= len(students) <= MAX_STUDENTS:
        raise InputError(f"the roster has {len(students):,} students; it takes 1 to {MAX_STUDENTS:,}")
    repeated, count = Counter(vocabulary.key(student.id) for student in students).most_common(1)[0]
    if count > 1:
        raise InputError(f"{repeated!r} stands {count} times under {column!r}; choose a column with --id")
    if any(len(text) > MAX_CHARACTERS for student in students for text in (student.id, student.name)):
        raise InputError(f"an id or a name in the roster is over {MAX_CHARACTERS} characters")
