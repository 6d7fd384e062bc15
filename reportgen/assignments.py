"""Homework, from the roster to the files."""

from pathlib import Path

from reportgen.data.roster import Student, read_roster
from reportgen.errors import InputError
from reportgen.files import expanded, replace_files, source_path
from reportgen.outputs import require_replaceable
from reportgen.pipeline import Pipeline
from reportgen.rendering.homework.key import answer_key
from reportgen.rendering.homework.lms import question_banks
from reportgen.rendering.homework.sheets import print_sheet, sheet_html, sheet_name
from reportgen.rendering.pdf import require_printer
from reportgen.settings import Assignment, Execution, FilePath
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner

KEY, MOODLE, QTI = "key.xlsx", "moodle.xml", "qti.zip"


def write_homework(roster: object, out: FilePath, assignment: Assignment, execution: Execution) -> list[Path]:
    """The sheets first, then the instructor's three files. No file changes until all are ready."""
    students = _students(roster, assignment)
    folder = expanded(out)
    paths = [folder / name for name in (*map(sheet_name, students), KEY, MOODLE, QTI)]
    for path in paths:
        require_replaceable(path, source_path(roster), force=execution.force, needs_seal=path.name == KEY)
    notes = require_printer()
    if assignment.templates:  # Here, a fault in them is bad input; on a worker it would be a failure.
        sheet_html(students[0], assignment, roster is not None)

    with Pipeline(execution) as pipeline:
        pipeline.terminal.say(*notes)
        # Without the cache: a sheet holds a student's name.
        runner = Runner(pipeline.workers, None, pipeline.terminal.progress)
        sheets = [Task(print_sheet, student, assignment, roster is not None) for student in students]
        banks = Task(question_banks, assignment, cost=5)
        key = Task(answer_key, tuple(students), assignment, cost=0.05 * len(students))
        runner.run("Printing", [banks, key, *sheets])
        contents = [*map(runner.value, sheets), runner.value(key), *runner.value(banks)]
        replace_files(dict(zip(paths, contents, strict=True)))
        pipeline.terminal.say(f"{KEY}, {MOODLE} and {QTI} hold the answers; hand out only the PDFs")
    return paths


def _students(roster: object, assignment: Assignment) -> list[Student]:
    if (roster is None) == (assignment.students is None):
        raise InputError("give either --roster FILE or --students N")
    if assignment.students is not None:
        return [Student(f"{number:03}") for number in range(1, assignment.students + 1)]
    return read_roster(roster, assignment.id, assignment.sheet)
