"""One PDF for each student. A sheet is made from that student's own name and numbers alone."""

import hashlib
import re
from typing import Any

from markupsafe import Markup

from reportgen.data.roster import Student
from reportgen.plots.drawing import draw
from reportgen.rendering.assets import data_uri
from reportgen.rendering.environment import blamed_on, template_environment
from reportgen.rendering.fonts import FONTS, with_fonts
from reportgen.rendering.korean import keep_words_whole
from reportgen.rendering.pdf import print_pdf
from reportgen.settings import COVER_OPTIONS, Assignment
from reportgen.teaching.questions.bank import draw_sheet

_UNSAFE = re.compile(r"[^\w.@-]")


def sheet_name(student: Student) -> str:
    """A file name for any system. Ids that differ only in what had to go get different ones."""
    safe = _UNSAFE.sub("_", student.id)
    suffix = "" if safe == student.id else "-" + hashlib.sha256(student.id.encode()).hexdigest()[:6]
    return f"hw-{safe}{suffix}.pdf"


def sheet_html(student: Student, assignment: Assignment, has_roster: bool) -> str:
    """Ready to print."""
    drawn: list[str] = []

    def picture(description: str, plot: str, **values: Any) -> Markup:
        drawn.append(draw(plot, values, None).svg)
        return Markup('<img class="plot" src="{}" alt="{}">').format(
            data_uri(drawn[-1], "image/svg+xml"), description
        )

    with blamed_on(assignment.templates):
        template = template_environment(assignment.templates).get_template("homework/sheet.html")
        html = template.render(
            {option: getattr(assignment, option) for option in COVER_OPTIONS},
            student=student,
            has_roster=has_roster,
            questions=draw_sheet(assignment.seed, student.id),
            fonts=FONTS,
            picture=picture,
        )
    return with_fonts(keep_words_whole(html), "".join(drawn))


def print_sheet(student: Student, assignment: Assignment, has_roster: bool) -> bytes:
    """Runs on a worker."""
    return print_pdf(sheet_html(student, assignment, has_roster))
