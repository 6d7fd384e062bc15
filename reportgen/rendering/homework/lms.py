"""The question bank for a learning management system: Moodle XML, and QTI 1.2 for Canvas and LearningX."""

import hashlib
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from markupsafe import Markup

from reportgen.plots.drawing import draw_png
from reportgen.rendering.environment import blamed_on
from reportgen.rendering.homework.words import Wording
from reportgen.seals import zipped
from reportgen.settings import Assignment
from reportgen.teaching.questions.bank import draw_variants
from reportgen.teaching.questions.question import Question

VARIANTS = 20
_FOLDER = "PICTURE-FOLDER"
# An LMS drops style sheets, but keeps these attributes.
_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; text-align: right">'


@dataclass(frozen=True)
class Item:
    """One variant of a question."""

    key: str
    title: str
    html: str
    pictures: dict[str, bytes]
    solution: str
    answer: Decimal
    tolerance: Decimal
    """Decimals, so that the ends of the range print exactly."""

    def text(self, folder: str) -> str:
        """The question, with its pictures where this system looks for them."""
        return self.html.replace(_FOLDER, folder)


def question_banks(assignment: Assignment) -> tuple[bytes, bytes]:
    """The Moodle file and the QTI package. Their numbers are none of the students' sheets'."""
    with blamed_on(assignment.templates):
        wording = Wording(assignment.templates)
        topics: list[dict[str, Any]] = [
            {
                "name": wording.words.TOPICS[topic],
                "variants": [_item(topic, at, question, wording) for at, question in enumerate(questions, 1)],
            }
            for topic, questions in draw_variants(assignment.seed, VARIANTS).items()
        ]
        items = [item for topic in topics for item in topic["variants"]]
        pictures = {name: content for item in items for name, content in item.pictures.items()}
        title = "".join(filter(str.isprintable, assignment.title or wording.words.TITLE))
        # Canvas replaces a quiz that it has seen under the same identifier.
        ident = "reportgen-" + hashlib.sha256(repr((title, assignment.seed)).encode()).hexdigest()[:12]
        context = {"title": title, "ident": ident, "topics": topics, "pictures": pictures}
        moodle, quiz, manifest = (
            wording.environment.get_template(f"homework/{name}.xml").render(context).encode()
            for name in ("moodle", "qti", "imsmanifest")
        )
    images = {f"images/{name}": content for name, content in pictures.items()}
    return moodle, zipped({"imsmanifest.xml": manifest, f"{ident}/{ident}.xml": quiz, **images})


def _item(topic: str, number: int, question: Question, wording: Wording) -> Item:
    pictures: dict[str, bytes] = {}

    def picture(description: str, plot: str, **values: Any) -> Markup:
        png = draw_png(plot, values)
        name = f"{topic}-{hashlib.sha256(png).hexdigest()[:12]}.png"
        pictures[name] = png
        return Markup('<p><img src="{}/{}" alt="{}" width="480"></p>').format(_FOLDER, name, description)

    return Item(
        key=f"{topic}-{number}",
        title=f"{wording.title(question)} {number:02}",
        html=wording.asked(question, picture).replace('<table class="given">', _TABLE),
        pictures=pictures,
        solution=f"<p>{wording.solved(question)}</p>",
        answer=Decimal(f"{question.rounded:z.{question.decimals}f}"),
        tolerance=Decimal(f"{question.tolerance:.{question.decimals}f}"),
    )
