"""The stages, in order."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from reportgen.data import decisions, load
from reportgen.files import replace_files
from reportgen.findings.gather import gather
from reportgen.methods.catalogue import select_methods
from reportgen.render.assets import Assets
from reportgen.render.check import changes, read_results
from reportgen.render.outputs import Outputs
from reportgen.render.page import Page, template_environment
from reportgen.render.pdf import load_weasyprint, print_pdf
from reportgen.render.results import encode_results, results_document
from reportgen.render.spreadsheets import clusters_csv, workbook
from reportgen.settings import Settings
from reportgen.study.conduct import conduct
from reportgen.study.sample import Sample
from reportgen.study.study import Study
from reportgen.tasks.cache import Cache
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import cluster_lanes, local_lanes, warm_up
from reportgen.terminal import Terminal


@dataclass(frozen=True)
class Run:
    study: Study
    written: list[Path]
    changes: list[str]


def run(data: object, settings: Settings, outputs: Outputs, check: Path | None = None) -> Run:
    """What can be refused is refused before the study starts, and no file changes until all are ready."""
    with _openmp_settings_restored(), Terminal(settings.quiet) as terminal, ExitStack() as workers:
        methods = select_methods(settings.methods)
        earlier = read_results(check) if check else None
        templates = template_environment(settings.templates)
        local = workers.enter_context(local_lanes(settings.jobs))
        warm_up(local[0], "sklearn.cluster")
        sample = Sample(load(data, settings), settings)
        if outputs.wants(".pdf"):
            load_weasyprint()

        cache = None if settings.no_cache else workers.enter_context(Cache())
        fitting = workers.enter_context(cluster_lanes(settings.scheduler)) if settings.scheduler else local
        terminal.say(*decisions(sample.dataset))
        study = conduct(sample, methods, Runner(fitting, cache, terminal.progress))
        terminal.warn(*study.failures)

        page, contents = None, {}
        if outputs.figures or outputs.wants(".pdf", ".html"):
            page = Page(templates, study, gather(study), Assets(with_files=bool(outputs.figures)))
            page.illustrate(Runner(local, cache, terminal.progress))
            if outputs.figures:
                contents = {outputs.figures / name: content for name, content in page.assets.files.items()}
        workers.close()

        changed = changes(earlier, results_document(study)) if earlier else []
        spared = check.resolve() if check and changed else None
        written = [path for path in outputs.files if path.resolve() != spared]
        for done, path in enumerate(written):
            terminal.progress("Writing", done, len(written))
            contents[path] = _content(path.suffix.lower(), study, page)
        replace_files(contents)
        return Run(study, written + sorted({path.parent for path in contents.keys() - written}), changed)


def _content(suffix: str, study: Study, page: Page | None) -> bytes:
    if page and suffix == ".pdf":
        return print_pdf(page.html("print"))
    if page and suffix == ".html":
        return page.html("screen").encode()
    if suffix == ".json":
        return encode_results(results_document(study))
    return workbook(study) if suffix == ".xlsx" else clusters_csv(study)


@contextmanager
def _openmp_settings_restored() -> Iterator[None]:
    """scikit-learn and joblib set KMP_ variables on import; a notebook should not inherit them."""
    before = set(os.environ)
    try:
        yield
    finally:
        for name in set(os.environ) - before:
            if name.startswith("KMP_"):
                del os.environ[name]
