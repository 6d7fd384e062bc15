"""The templates, filled in: one page for the browser and one for print."""

import re
import string
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any, Literal

import jinja2
from markupsafe import Markup

from reportgen.errors import InputError, unknown
from reportgen.findings.collect import Findings, collect_findings
from reportgen.rendering.assets import Assets, data_uri, inline_svg
from reportgen.rendering.constants import QUOTED
from reportgen.rendering.fonts import font_faces
from reportgen.rendering.formulas import FormulaSyntax
from reportgen.rendering.headless import with_korean_names
from reportgen.rendering.korean import PARTICLE_FILTERS, WORD_JOINER, keep_words_whole
from reportgen.rendering.outline import Outline
from reportgen.settings import Edition, FilePath, Settings
from reportgen.study.publication import Publication
from reportgen.tasks.runner import Runner
from reportgen.views.numbers import NUMBER_FILTERS, Number
from reportgen.views.report import build_views

Medium = Literal["screen", "print"]

# Page numbers, list bullets and the like, which no template spells out.
_GENERATED_TEXT = f"{string.printable}•◦{WORD_JOINER}"
_BUILT_IN = jinja2.PackageLoader("reportgen_templates", "")
_INDENTATION = re.compile(r"\s*\n\s*")


_LIST_FILTERS: dict[str, Callable[..., object]] = {
    "over": lambda rows, count: len(rows) > count,
    "pixels": lambda pictures: [picture.pixels for picture in pictures],
    "word": lambda key, words: words[key],
}


def _each(items: Iterable[object], macro: Callable[[object], Markup]) -> list[Markup]:
    """A macro's words for each item, since Jinja has no list comprehension."""
    return [macro(item).strip() for item in items]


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
    environment.filters |= NUMBER_FILTERS | PARTICLE_FILTERS
    environment.filters |= {"data_uri": data_uri, "inline_svg": inline_svg} | _LIST_FILTERS
    environment.tests["printed_number"] = lambda value: isinstance(value, Number)
    environment.globals |= {"const": QUOTED, "zip": zip, "each": _each}
    if overrides:
        _check_overrides(environment, Path(overrides))
    return environment


@cache
def _built_in() -> jinja2.Environment:
    return template_environment()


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


class Page:
    """One edition of a study. Making it runs the first pass over the templates, which numbers the parts."""

    def __init__(
        self,
        study: Publication,
        edition: Edition,
        findings: Findings | None = None,
        *,
        with_files: bool = False,
    ) -> None:
        self.study = study = with_korean_names(study)
        self.edition = edition
        self.findings = findings or collect_findings(study)
        self.views = build_views(study, self.findings, edition)
        self.environment = template_environment(edition.templates) if edition.templates else _built_in()
        ids = [outcome.method.id for outcome in study.outcomes] + self.views.foundations.method_ids
        self.methods = {each: self.environment.get_template(f"methods/{each}.html").module for each in ids}
        self.assets = Assets(with_files)
        self.fonts = ""
        self.outline = Outline()
        self.first_pass = self._fill("print", self.outline)

    def illustrate(self, runner: Runner) -> None:
        """Draw the figures, set the formulas and embed the fonts. Until then, `html` has the text alone."""
        self.assets.make(runner)
        self.fonts = font_faces(unescape(self.html("screen")) + self.first_pass + _GENERATED_TEXT, runner)

    def html(self, medium: Medium) -> str:
        """The whole report as one file."""
        html = _INDENTATION.sub("\n", self._fill(medium, Outline(self.outline)))
        return keep_words_whole(html) if medium == "print" else html

    def _fill(self, medium: Medium, outline: Outline) -> str:
        context: dict[str, Any] = {
            "study": self.study,
            "data": self.study.data,
            "settings": Settings(**vars(self.study.recipe), **vars(self.edition)),
            "views": self.views,
            "methods": self.methods,
            "found": self.findings,
            "outline": outline,
            "assets": self.assets,
            "medium": medium,
            "fonts": Markup(self.fonts),
        }
        try:
            return self.environment.get_template("report.html").render(context)
        except Exception as error:
            if not self.edition.templates:
                raise
            # Jinja rewrites the traceback to name templates and their lines.
            frames = traceback.extract_tb(error.__traceback__)
            places = [frame for frame in frames if not frame.filename.endswith(".py")] or frames
            where = f"{Path(places[-1].filename).name}, line {places[-1].lineno}"
            raise InputError(f"--templates: {where}: {type(error).__name__}: {error}") from error
