"""The instructor's key: every student's answers at a glance, and every solution worked out."""

import io
from collections.abc import Sequence
from typing import Any

from reportgen.data.roster import Student
from reportgen.rendering.homework.sheets import sheet_name
from reportgen.rendering.homework.words import Wording, plain
from reportgen.seals import sealed_archive
from reportgen.settings import Assignment
from reportgen.spreadsheet import new_workbook, text_sheet
from reportgen.teaching.questions.bank import TOPICS, draw_sheet
from reportgen.teaching.questions.question import Question

_SOLUTION_WIDTHS = (12, 10, 6, 20, 62, 10, 10, 62)


def answer_key(students: Sequence[Student], assignment: Assignment) -> bytes:
    """A workbook of two sheets."""
    wording, seed = Wording(assignment.templates), assignment.seed
    words, buffer = wording.words, io.BytesIO()
    with new_workbook(buffer) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        digits = [book.add_format({"num_format": f"{0:.{places}f}", "valign": "top"}) for places in range(4)]
        answers, solutions = text_sheet(book, words.ANSWERS), text_sheet(book, words.SOLUTIONS)
        numbers = [str(words.number(at + 1)) for at in range(len(TOPICS))]
        answers.write_row(0, 0, [*words.STUDENT, *numbers, words.FILE], heading)
        solutions.write_row(0, 0, [*words.STUDENT, *words.SOLUTION], heading)
        for at, student in enumerate(students):
            answers.write_row(at + 1, 0, [student.id, student.name])
            answers.write(at + 1, 2 + len(TOPICS), sheet_name(student))
            for number, question in enumerate(draw_sheet(seed, student.id), 1):
                row, places = at * len(TOPICS) + number, digits[question.decimals]
                answers.write(at + 1, 1 + number, question.rounded, places)
                for column, cell in enumerate([student.id, student.name, number, *_cells(question, wording)]):
                    solutions.write(row, column, cell, places if isinstance(cell, float) else wrapped)
        for column, width in enumerate(_SOLUTION_WIDTHS):
            solutions.set_column(column, column, width)
        answers.set_column(0, 1, 12)
        solutions.autofilter(0, 0, len(students) * len(TOPICS), len(_SOLUTION_WIDTHS) - 1)
        for sheet in (answers, solutions):
            sheet.freeze_panes(1, 2)
    return sealed_archive(buffer.getvalue())


def _cells(question: Question, wording: Wording) -> list[Any]:
    asked, solved = plain(wording.asked(question)), plain(wording.solved(question))
    return [wording.title(question), asked, question.rounded, question.tolerance, solved]
