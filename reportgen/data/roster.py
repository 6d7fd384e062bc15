"""A class list: who gets a sheet. It is read by its headers, since a roster has no numbers to go by."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.data import people, vocabulary
from reportgen.data.readers import read_sheet
from reportgen.errors import InputError, unknown
from reportgen.settings import MAX_STUDENTS, Column, ReadingOptions

MAX_CHARACTERS = 60

# For `vocabulary.subject`. A running number is no id, since it changes for everyone when one student joins.
_IDS = (
    r".*학번.*|학생번호|.*student ?(id|number|no)|sis (user|사용자) id|id (number|번호)",
    r"(user |login |사용자 )?id|아이디",
    r"e ?mail( address)?|이메일(주소)?",
)
_NAME = r"(학생|수강생|한글|국문)?(성명|이름)|학생명?|수강생|(student |full |first |given )?name|student"
_FAMILY_NAME = r"성|(last|family) name|surname"
_ROLE = r"역할|role"
# For `vocabulary.key`: the rows that are no students'.
_STAFF = re.compile(r".*(교수|조교|강사|teacher|instructor).*|ta")
_NO_STUDENT = re.compile(
    rf"{vocabulary.SURE_CAPTION.pattern}|(총|합계|인원).*\d+명|총(인?원)?|student,test|teststudent"
)
# A starred sentence. A starred name or id is a student's.
_NOTE = re.compile(r"※.*|\*\s*\S+\s.*")

Row = list[str]


@dataclass(frozen=True)
class Student:
    """The id alone decides a student's numbers."""

    id: str
    name: str = ""

    @property
    def is_named_by_id(self) -> bool:
        """Whether the roster has names and nothing else."""
        return self.id == self.name


@dataclass(frozen=True)
class _List:
    """The columns of one list, from 0. A printed roster may have two lists side by side."""

    id: int
    name: int | None
    family_name: int | None = None
    role: int | None = None


def read_roster(
    data: object, id_column: Column | None = None, sheet: str | int | None = None
) -> list[Student]:
    """Raises InputError unless every student has an id of their own."""
    cells = read_sheet(data, ReadingOptions(sheet=sheet))[0]
    count = len(cells.columns[0].kinds) if cells.columns else 0
    if count > 2 * MAX_STUDENTS:
        raise InputError(f"the roster has {count:,} rows; it takes up to {MAX_STUDENTS:,} students")
    rows = [[column.text(row) for column in cells.columns] for row in range(count)]
    if cells.headings:
        rows.insert(0, [" ".join(heading) for heading in cells.headings])
    # A title may hold one of these words too, so the header is the row with the most of them.
    top = max(range(len(rows)), key=lambda at: _header_likeness(rows[at], id_column), default=0)
    if rows and _header_likeness(rows[top], id_column):
        header, first, lists = rows[top], top + 1, _headed_lists(rows[top:], id_column)
    else:
        header, first, lists = [], 0, [_bare_list(rows, id_column)]
    students = [
        student for each in lists for student in _without_footer(list(_students(rows, first, header, each)))
    ]
    _check(students)
    return students


def _under(header: Row, pattern: str) -> list[int]:
    return [at for at, text in enumerate(header) if re.fullmatch(pattern, vocabulary.subject(text))]


def _named(header: Row, id_column: Column | None) -> list[int]:
    return [
        at
        for at, text in enumerate(header)
        if text and vocabulary.key(text) == vocabulary.key(str(id_column))
    ]


def _header_likeness(row: Row, id_column: Column | None) -> int:
    is_named = not str(id_column).isdecimal() and bool(_named(row, id_column))
    return sum(bool(_under(row, pattern)) for pattern in (*_IDS, _NAME)) + is_named


def _headed_lists(rows: list[Row], id_column: Column | None) -> list[_List]:
    header, *body = rows

    def first_of(pattern: str) -> list[int]:
        """The first such column that is not empty, and those with the very same header."""
        found = [at for at in _under(header, pattern) if not body or any(row[at] for row in body)]
        return [at for at in found if header[at] == header[found[0]]]

    names = first_of(_NAME)
    ids = next(filter(None, map(first_of, _IDS)), names)
    if id_column is not None:
        ids = _named(header, id_column) or [_position(id_column, header)]
    others = names, first_of(_FAMILY_NAME), first_of(_ROLE)
    return [_List(at, *(each[nth] if each[nth:] else None for each in others)) for nth, at in enumerate(ids)]


def _position(id_column: Column, header: Row) -> int:
    if str(id_column).isdecimal() and 1 <= int(id_column) <= len(header):
        return int(id_column) - 1
    raise unknown("--id column", str(id_column), header)


def _bare_list(rows: list[Row], id_column: Column | None) -> _List:
    """Without headers, the id is the column of long numbers, or else of names."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    coded = [
        at for at, texts in enumerate(columns) if texts and all(re.search(r"\d{4}|@", text) for text in texts)
    ]
    names = [at for at, texts in enumerate(columns) if at not in coded and people.are_people(texts)]
    found = [_position(id_column, rows[0])] if id_column is not None and rows else coded + names
    if not found:
        raise InputError(
            "cannot tell which column of the roster names the students; head it 학번, or pass --id"
        )
    return _List(found[0], names[0] if names else None)


def _students(rows: list[Row], first: int, header: Row, columns: _List) -> Iterator[Student]:
    for line, row in enumerate(rows[first:], first + 1):
        student_id, name, family, role = (
            "" if at is None else row[at]
            for at in (columns.id, columns.name, columns.family_name, columns.role)
        )
        is_caption = any(_NO_STUDENT.fullmatch(vocabulary.key(text)) for text in (student_id, name))
        if (
            is_caption
            or _NOTE.fullmatch(student_id or name)
            or _STAFF.fullmatch(vocabulary.key(role))
            or (header and student_id == header[columns.id])
        ):
            continue
        name = family + name if re.fullmatch("[가-힣]+", family) else f"{name} {family}".strip()
        if re.search(r"\w", student_id):
            yield Student(name if columns.id == columns.name else student_id, name)
        elif name:
            raise InputError(f"row {line} of the roster, {name!r}, has no id; fill it in, or delete the row")


def _without_footer(students: list[Student]) -> list[Student]:
    """Below a list of codes, words in the id's place are a footer, unless a student's name stands by them."""

    def is_code(text: str) -> bool:
        return bool(re.fullmatch(r"[!-~]*[\d@][!-~]*", text))

    def is_footer(row: Student) -> bool:
        has_name = bool(row.name) and not re.search(r"\d", row.name)
        return not is_code(row.id) and (not has_name or bool(_STAFF.fullmatch(vocabulary.key(row.id))))

    last_code = max((at for at, row in enumerate(students) if is_code(row.id)), default=len(students))
    return [row for at, row in enumerate(students) if at <= last_code or not is_footer(row)]


def _check(students: list[Student]) -> None:
    if not 1 <= len(students) <= MAX_STUDENTS:
        raise InputError(f"the roster has {len(students):,} students; it takes 1 to {MAX_STUDENTS:,}")
    repeated, count = Counter(vocabulary.key(student.id) for student in students).most_common(1)[0]
    if count > 1:
        raise InputError(f"{repeated!r} stands {count} times in the roster; choose the ids' column with --id")
    if any(len(text) > MAX_CHARACTERS for student in students for text in (student.id, student.name)):
        raise InputError(f"an id or a name in the roster is over {MAX_CHARACTERS} characters")
