"""The stages, in order."""

import os
from collections.abc import Callable, Iterator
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
from reportgen.render.provenance import report_date
from reportgen.render.results import encode_results, results_document
from reportgen.render.spreadsheets import clusters_csv, workbook
from reportgen.settings import Settings
from reportgen.study.conduct import conduct
from reportgen.study.sample import Sample
from reportgen.study.study import Study
from reportgen.tasks.cache import Cache
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import cluster_lanes, local_lanes
from reportgen.terminal import Terminal


@dataclass(frozen=True)
class Run:
    study: Study
    written: list[Path]
    changes: list[str]


def run(data: object, settings: Settings, outputs: Outputs, check: Path | None = None) -> Run:
    """Whatever can be refused is refused before the study starts, and no file changes until all are ready."""
    with _environment_restored(), Terminal(settings.quiet) as terminal, ExitStack() as stack:
        methods = select_methods(settings.methods)
        earlier = read_results(check) if check else None
        templates = template_environment(settings.templates)
        report_date()
        dataset = load(data, settings)
        if outputs.wants(".pdf"):
            load_weasyprint()

        cache = None if settings.no_cache else stack.enter_context(Cache())
        local = Runner(stack.enter_context(local_lanes(settings.jobs)), cache, terminal.progress)
        runner = local
        if settings.scheduler:
            runner = Runner(stack.enter_context(cluster_lanes(settings.scheduler)), cache, terminal.progress)
        sample = Sample(dataset, settings)
        terminal.say(*decisions(dataset))
        study = conduct(sample, methods, runner)
        terminal.warn(*_failures(study))

        makers: dict[str, Callable[[], bytes]] = {
            ".json": lambda: encode_results(results_document(study)),
            ".csv": lambda: clusters_csv(study),
            ".xlsx": lambda: workbook(study),
            ".html": lambda: page.html("screen").encode(),
            ".pdf": lambda: print_pdf(page.html("print")),
        }
        contents: dict[Path, bytes] = {}
        if outputs.figures or outputs.wants(".pdf", ".html"):
            page = Page(templates, study, gather(study), Assets(with_files=bool(outputs.figures)))
            page.illustrate(local)
            if outputs.figures:
                contents = {outputs.figures / name: content for name, content in page.assets.files.items()}
        stack.close()

        changed = changes(earlier, results_document(study)) if earlier else []
        written = [
            path for path in outputs.files if not (changed and check and path.resolve() == check.resolve())
        ]
        for done, path in enumerate(written):
            terminal.progress("Writing", done, len(written))
            contents[path] = makers[path.suffix.lower()]()
        replace_files(contents)
        return Run(study, written + ([outputs.figures] if outputs.figures else []), changed)


def _failures(study: Study) -> list[str]:
    return [f"{each.method.id} failed: {each.failure.message}" for each in study.failed] + [
        f"a repeat or variation failed, and is left out: {failure.message}" for failure in study.lost
    ]


@contextmanager
def _environment_restored() -> Iterator[None]:
    """scikit-learn and joblib set environment variables on import; a notebook should not inherit them."""
    before = set(os.environ)
    try:
        yield
    finally:
        for name in set(os.environ) - before:
            del os.environ[name]
