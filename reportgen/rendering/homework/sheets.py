"""One PDF for each student. A sheet is made from that student's own name and numbers alone."""

import hashlib
import re
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from reportgen.data.roster import Student
from reportgen.plots.drawing import draw
from reportgen.plots.fonts import TEXT_FONTS
from reportgen.rendering.assets import data_uri
from reportgen.rendering.environment import blamed_on, template_environment
from reportgen.rendering.fonts import font_face, subset
from reportgen.rendering.korean import PARTICLES, keep_words_whole
from reportgen.rendering.pdf import print_pdf
from reportgen.settings import COVER_OPTIONS, Assignment
from reportgen.teaching.questions.bank import draw_sheet

_UNSAFE = re.compile(r"[^\w.@-]")


def sheet_name(student: Student) -> str:
    """A file name for any system. Ids that differ only in what had to go get different ones."""
    safe = _UNSAFE.sub("_", student.id)
    suffix = "" if safe == student.id else "-" + hashlib.sha256(student.id.encode()).hexdigest()[:6]
    return f"hw-{safe}{suffix}.pdf"


def sheet_text(assignment: Assignment) -> str:
    """Every character that a sheet can hold, apart from the student's name."""
    environment = template_environment(assignment.templates)
    assert environment.loader
    names = environment.list_templates(filter_func=lambda name: name.startswith(("questions/", "homework/")))
    sources = [environment.loader.get_source(environment, name)[0] for name in names]
    return "".join([*sources, *PARTICLES, *(getattr(assignment, option) or "" for option in COVER_OPTIONS)])


def sheet_html(student: Student, assignment: Assignment, fonts: str, has_roster: bool) -> str:
    """`fonts` are the @font-face rules for `sheet_text`."""
    if own := set(student.id + student.name) - set(map(chr, range(128))):
        bold = replace(next(font for font in TEXT_FONTS if font.weight == "bold"), family="Student")
        fonts += font_face(bold, subset(bold, "".join(sorted(own))))
    with blamed_on(assignment.templates):
        return (
            template_environment(assignment.templates)
            .get_template("homework/sheet.html")
            .render(
                {option: getattr(assignment, option) for option in COVER_OPTIONS},
                student=student,
                has_roster=has_roster,
                questions=draw_sheet(assignment.seed, student.id),
                fonts=Markup(fonts),
                picture=_picture,
            )
        )


def print_sheet(student: Student, assignment: Assignment, fonts: str, has_roster: bool) -> bytes:
    """Runs on a worker."""
    return print_pdf(keep_words_whole(sheet_html(student, assignment, fonts, has_roster)))


def _picture(description: str, plot: str, **values: Any) -> Markup:
    source = data_uri(draw(plot, values, None).svg, "image/svg+xml")
    return Markup('<img src="{}" alt="{}">').format(source, description)
