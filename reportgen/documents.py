"""Every output format of a study, in one table by suffix."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from reportgen.exports.results import encode_results, results_document
from reportgen.exports.spreadsheets import clusters_csv, lab_csv, workbook
from reportgen.outputs import Outputs, lab_data_path
from reportgen.rendering.environment import template_environment
from reportgen.rendering.notebook import lab_notebook
from reportgen.rendering.page import Page
from reportgen.rendering.remarks import read_remarks
from reportgen.settings import Edition, ReadingOptions
from reportgen.study.publication import publish
from reportgen.study.study import Study
from reportgen.tasks.runner import Runner


class Documents:
    """What the formats are made from. Only the spreadsheets get the study; the rest, its publication."""

    def __init__(self, study: Study, edition: Edition, runner: Runner, *, with_files: bool = False) -> None:
        self.study = study
        self.edition = edition
        self.runner = runner
        self.with_files = with_files
        self.publication = publish(study)

    @cached_property
    def page(self) -> Page:
        """The report."""
        remarks = read_remarks(self.edition.remarks, template_environment(self.edition.templates))
        return Page(self.publication, self.edition, remarks=remarks, with_files=self.with_files)

    @cached_property
    def full_page(self) -> Page:
        """The slides and the lab teach the theory, whichever edition the class reads."""
        if not self.edition.brief:
            return self.page
        edition = replace(self.edition, brief=False)
        return Page(self.publication, edition, self.page.findings, remarks=self.page.remarks)

    def illustrate(self, outputs: Outputs) -> None:
        """Make the figures and formulas that some output shows."""
        if outputs.figures or outputs.wants(".pdf", ".html", ".docx"):
            self.page.illustrate(self.runner)
        if outputs.wants(".pptx"):
            self.full_page.illustrate(self.runner)

    def files(self, path: Path) -> dict[Path, bytes]:
        """The file's content and, for a notebook, that of the data beside it."""
        if path.suffix.lower() != ".ipynb":
            return {path: _FORMATS[path.suffix.lower()](self)}
        options = self.study.recipe.part(ReadingOptions)
        as_shipped = ReadingOptions(no_label=options.no_label, weight=options.weight)
        if self.study.dataset.source == "bundled" and options == as_shipped:
            return {path: lab_notebook(self.full_page, None)}
        beside = lab_data_path(path)
        data = lab_csv(self.study, [feature.name for feature in self.full_page.study.data.features])
        return {path: lab_notebook(self.full_page, beside.name, data), beside: data}


def _word(documents: Documents) -> bytes:
    from reportgen.rendering.office.document import word_document

    return word_document(documents.page)


def _slides(documents: Documents) -> bytes:
    from reportgen.rendering.office.slides import slide_deck

    return slide_deck(documents.full_page)


_FORMATS: dict[str, Callable[[Documents], bytes]] = {
    ".pdf": lambda documents: documents.page.pdf(documents.runner),
    ".html": lambda documents: documents.page.html("screen").encode(),
    ".docx": _word,
    ".pptx": _slides,
    ".json": lambda documents: encode_results(results_document(documents.publication)),
    ".xlsx": lambda documents: workbook(documents.study),
    ".csv": lambda documents: clusters_csv(documents.study),
}
