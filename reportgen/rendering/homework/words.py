"""The questions' templates, as functions."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from reportgen.rendering.environment import template_environment
from reportgen.settings import FilePath
from reportgen.teaching.questions.question import Question


class Wording:
    """A question's title, text and solution, and the fixed words around them."""

    def __init__(self, templates: FilePath | None) -> None:
        self.environment = template_environment(templates)
        self.words: Any = self.environment.get_template("homework/words.html").module
        self._macros: Any = self.environment.get_template("questions/question.html").module

    def title(self, question: Question) -> str:
        """The name of its kind."""
        return plain(self._macros.title(question))

    def asked(self, question: Question, picture: Callable[..., Markup] | None = None) -> str:
        """As HTML. `picture(description, plot, **values)` makes its figure, if that is wanted."""
        return " ".join(self._macros.asked(question, picture=picture).split())

    def solved(self, question: Question) -> str:
        """As HTML."""
        return " ".join(self._macros.solved(question).split())


def plain(html: str) -> str:
    """Without markup, and with a line for each row of a table."""
    lines = re.split(r"</p>|</tr>", re.sub(r"</t[dh]>", "  ", html))
    return "\n".join(text for line in lines if (text := Markup(line).striptags()))
