"""The templates, filled in: one page for the browser and one for print."""

import re
import string
import traceback
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from typing import Any, Literal

import jinja2
from markupsafe import Markup

from reportgen.errors import InputError, unknown
from reportgen.findings.gather import Findings
from reportgen.render import provenance
from reportgen.render.assets import Assets, data_uri, inline_svg
from reportgen.render.constants import QUOTED
from reportgen.render.fonts import font_faces
from reportgen.render.formulas import FormulaSyntax
from reportgen.render.korean import PARTICLE_FILTERS, WORD_JOINER, keep_words_whole
from reportgen.render.layout import LAYOUT_FILTERS
from reportgen.render.numbers import NUMBER_FILTERS, Number
from reportgen.render.outline import Outline
from reportgen.settings import FilePath
from reportgen.study.study import Study
from reportgen.tasks.runner import Runner

Medium = Literal["screen", "print"]

# Page numbers, list bullets and the like, which no template spells out.
_GENERATED_TEXT = f"{string.printable}•◦{WORD_JOINER}"
_BUILT_IN = jinja2.PackageLoader("reportgen_templates", "")
_INDENTATION = re.compile(r"\s*\n\s*")


def template_environment(overrides: FilePath | None = None) -> jinja2.Environment:
    """A file in `overrides` replaces the built-in template of the same name."""
    own = jinja2.FileSystemLoader([overrides] if overrides else [], encoding="utf-8-sig")
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([own, _BUILT_IN]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        extensions=[FormulaSyntax, "jinja2.ext.do"],
        auto_reload=False,
    )
    environment.filters |= NUMBER_FILTERS | PARTICLE_FILTERS | LAYOUT_FILTERS
    environment.filters |= {"data_uri": data_uri, "inline_svg": inline_svg}
    environment.tests["printed_number"] = lambda value: isinstance(value, Number)
    environment.globals |= {"const": QUOTED, "zip": zip}
    if overrides:
        _check_overrides(environment, Path(overrides))
    return environment


def _check_overrides(environment: jinja2.Environment, folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"--templates: {folder} is not a folder")
    ours, theirs = (
        [name for name in loader.list_templates() if name.endswith((".html", ".css", ".js"))]
        for loader in (_BUILT_IN, jinja2.FileSystemLoader(folder))
    )
    if not set(ours) & set(theirs):
        raise (
            unknown("template", theirs[0], ours) if theirs else InputError(f"--templates: {folder} has none")
        )
    for name in theirs:
        try:
            environment.get_template(name)
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"--templates: {name}, line {error.lineno}: {error.message}") from error
        except UnicodeError as error:
            raise InputError(f"--templates: {name} is not UTF-8; save it so") from error


@dataclass
class Page:
    environment: jinja2.Environment
    study: Study
    findings: Findings
    assets: Assets
    fonts: str = ""

    def __post_init__(self) -> None:
        self.outline = Outline()
        self.first_pass = self._fill("print", self.outline)

    def illustrate(self, runner: Runner) -> None:
        """Draw the figures, set the formulas and embed the fonts. Until then, `html` has the text alone."""
        self.assets.make(runner)
        self.fonts = font_faces(unescape(self.html("screen")) + self.first_pass + _GENERATED_TEXT, runner)

    def html(self, medium: Medium) -> str:
        html = _INDENTATION.sub("\n", self._fill(medium, Outline(self.outline)))
        return keep_words_whole(html) if medium == "print" else html

    def _fill(self, medium: Medium, outline: Outline) -> str:
        context: dict[str, Any] = {
            "study": self.study,
            "data": self.study.dataset,
            "settings": self.study.settings,
            "found": self.findings,
            "outline": outline,
            "assets": self.assets,
            "medium": medium,
            "fonts": Markup(self.fonts),
            "today": provenance.report_date(),
            "versions": provenance.versions(),
            "command": provenance.rebuild_command(self.study),
        }
        try:
            return self.environment.get_template("report.html").render(context)
        except Exception as error:
            if not self.study.settings.templates:
                raise
            # Jinja rewrites the traceback to name templates and their lines.
            frames = traceback.extract_tb(error.__traceback__)
            places = [frame for frame in frames if not frame.filename.endswith(".py")] or frames
            where = f"{Path(places[-1].filename).name}, line {places[-1].lineno}"
            raise InputError(f"--templates: {where}: {type(error).__name__}: {error}") from error
