"""The templates, filled in: one page for the browser and one for print."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, Literal

from markupsafe import Markup

from reportgen.findings.collect import Findings, collect_findings
from reportgen.rendering.assets import Assets
from reportgen.rendering.environment import blamed_on, template_environment
from reportgen.rendering.fonts import FONTS, with_fonts
from reportgen.rendering.headless import with_korean_names
from reportgen.rendering.korean import keep_words_whole
from reportgen.rendering.outline import Outline
from reportgen.rendering.pdf import load_weasyprint, print_pdf
from reportgen.rendering.remarks import Formula, Remark
from reportgen.settings import Edition, Settings
from reportgen.study.publication import Publication
from reportgen.tasks.runner import Runner
from reportgen.views.report import build_views

Medium = Literal["screen", "print"]

_INDENTATION = re.compile(r"\s*\n\s*")
_END_OF_CHAPTER = re.compile(r"<h1 |</section>|</main>|\Z")


class Page:
    """One edition of a study. Making it runs the first pass over the templates, which numbers the parts."""

    def __init__(
        self,
        study: Publication,
        edition: Edition,
        findings: Findings | None = None,
        *,
        remarks: Sequence[Remark] = (),
        with_files: bool = False,
    ) -> None:
        self.study = study = with_korean_names(study)
        self.edition = edition
        self.remarks = remarks
        self.findings = findings or collect_findings(study)
        self.views = build_views(study, self.findings, edition)
        self.environment = template_environment(edition.templates)
        ids = [outcome.method.id for outcome in study.outcomes] + self.views.foundations.method_ids
        self.methods = {each: self.environment.get_template(f"methods/{each}.html").module for each in ids}
        self.assets = Assets(with_files)
        self.outline = Outline()
        self._fill("print", self.outline)

    def illustrate(self, runner: Runner) -> None:
        """Draw the figures and set the formulas. Until then, `html` has the text alone."""
        self.assets.make(runner)

    def html(self, medium: Medium) -> str:
        """The whole report as one file. Until it is illustrated, it has no fonts either."""
        html = self._fill(medium, Outline(self.outline))
        html = keep_words_whole(html) if medium == "print" else html
        return with_fonts(html, self.assets.drawn_text) if self.assets.are_made else html

    def pdf(self, runner: Runner) -> bytes:
        """In parts, unless it is short, or the user's templates may have changed what the parts rely on."""
        if self.edition.brief or self.edition.templates or not (load_weasyprint() and find_spec("pikepdf")):
            return print_pdf(self.html("print"))
        from reportgen.rendering.parts import bound_pdf

        return bound_pdf(keep_words_whole(self.fill()), self.assets.drawn_text, runner)

    def fill(self, template: str = "report.html") -> str:
        """A template as for print, but with its words as they were written: what other formats start from."""
        return self._fill("print", Outline(self.outline), template)

    def context(self, medium: Medium, outline: Outline) -> dict[str, Any]:
        """What is in scope in a template."""
        return {
            "study": self.study,
            "data": self.study.data,
            "settings": Settings(**vars(self.study.recipe), **vars(self.edition)),
            "views": self.views,
            "methods": self.methods,
            "found": self.findings,
            "outline": outline,
            "assets": self.assets,
            "medium": medium,
            "fonts": FONTS,
        }

    def remark_boxes(self, formula: Formula) -> list[tuple[str, Markup]]:
        """Each remark's HTML, and the key of the chapter that it follows."""
        parts = Outline(self.outline).headings
        last = [part.key for part in parts if part.kind in ("front", "chapter")][-1:]
        words: Any = self.environment.get_template("remark.html").module
        boxes = []
        for remark in self.remarks:
            chapter = remark.chapter_in(parts)
            boxes.append((chapter or "".join(last), words.box(remark, not chapter, remark.html(formula))))
        return boxes

    def _fill(self, medium: Medium, outline: Outline, template: str = "report.html") -> str:
        context = self.context(medium, outline)
        with blamed_on(self.edition.templates):
            html = _INDENTATION.sub("\n", self.environment.get_template(template).render(context))
            if template != "report.html" or not self.remarks:
                return html
            parts: Any = self.environment.get_template("macros/parts.html").make_module(context)
            for chapter, box in self.remark_boxes(parts.formula):
                end = _END_OF_CHAPTER.search(html, html.find(f'<h1 id="{chapter}"') + 1)
                assert end
                html = html[: end.start()] + str(box) + html[end.start() :]
        return html
