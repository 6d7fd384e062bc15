"""The stages, in order."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

from reportgen.data import load
from reportgen.data.explanation import decisions
from reportgen.documents import Documents
from reportgen.files import replace_files
from reportgen.methods.catalogue import select_methods
from reportgen.outputs import Outputs, stale_figures
from reportgen.plots.drawing import load_plots
from reportgen.provenance import report_date
from reportgen.rendering.environment import compile_report, template_environment
from reportgen.rendering.office import require_office
from reportgen.rendering.pdf import load_weasyprint, require_printer
from reportgen.rendering.remarks import read_remarks
from reportgen.settings import Edition, Execution, Recipe
from reportgen.study.rounds import run_study
from reportgen.study.sample import Sample
from reportgen.study.study import Study
from reportgen.tasks.cache import Cache
from reportgen.tasks.graph import SCIKIT_LEARN
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import cluster_workers, load_scikit_learn, local_workers, warm_up
from reportgen.terminal import Terminal

_ILLUSTRATED = (".pdf", ".html", ".docx", ".pptx")


class Pipeline(ExitStack):
    """The workers, the cache and the terminal of one run. Use it in a `with` block."""

    def __init__(self, execution: Execution) -> None:
        super().__init__()
        self.scheduler = execution.scheduler
        self.enter_context(_openmp_settings_restored())
        self.terminal = self.enter_context(Terminal(execution.quiet))
        self.workers = self.enter_context(local_workers(execution.jobs))
        self.cache = None if execution.no_cache else self.enter_context(Cache())

    def start_workers(self, outputs: Outputs | None = None) -> None:
        """Have the first workers load their libraries, while this process checks and reads."""
        warm_up(self.workers[0], load_scikit_learn)
        for worker in self.workers[1:2]:
            warm_up(worker, import_module, "reportgen.study.rounds")
            if outputs and outputs.wants(*_ILLUSTRATED):
                warm_up(worker, load_plots)

    def study(self, data: object, recipe: Recipe, outputs: Outputs | None = None) -> Study:
        """Read the data, and fit, score and rank the methods. `outputs` are what will be written."""
        methods = select_methods(recipe.methods)
        sample = Sample(load(data, recipe), recipe)
        workers = self.enter_context(cluster_workers(self.scheduler)) if self.scheduler else self.workers
        self.terminal.say(*decisions(sample.dataset))
        ahead = threading.Thread(target=_load_ahead, args=(outputs or Outputs(), self.cache), daemon=True)
        ahead.start()
        runner = Runner(workers, self.cache, self.terminal.progress)
        runner.loaded[SCIKIT_LEARN] = {0}
        study = run_study(sample, methods, runner)
        ahead.join()
        if workers is self.workers:
            runner.unload_toolkits()
        self.terminal.warn(*study.failures)
        return study

    def write(self, study: Study, edition: Edition, outputs: Outputs) -> list[Path]:
        """Write a study up, fitting nothing. No file changes until all are ready. Returns the paths."""
        if outputs.wants(".pdf"):
            self.terminal.say(*require_printer())
            # While the findings are made here, the workers have nothing else to do.
            for worker in self.workers[:2]:
                warm_up(worker, load_plots)
        runner = Runner(self.workers, self.cache, self.terminal.progress)
        documents = Documents(study, edition, runner, with_files=bool(outputs.figures))
        documents.illustrate(outputs)
        if outputs.wants(".pdf"):
            warm_up(self.workers[0], load_weasyprint)
        contents: dict[Path, bytes] = {}
        for done, path in enumerate(outputs.files):
            self.terminal.progress("Writing", done, len(outputs.files))
            contents |= documents.files(path)
        for beside in contents.keys() - outputs.files:
            self.terminal.warn(f"{beside} holds every row, without identifiers; share it only if you may")
        if not outputs.figures:
            replace_files(contents)
            return list(contents)
        figures = {outputs.figures / name: content for name, content in documents.page.assets.files.items()}
        replace_files(contents | figures)
        for path in stale_figures(outputs.figures, figures):
            path.unlink(missing_ok=True)
        return [*contents, outputs.figures]


def _load_ahead(outputs: Outputs, cache: Cache | None) -> None:
    """What scoring and writing will need, while this process has little to do but wait for the workers."""
    import_module("scipy.optimize")
    if outputs.wants(*_ILLUSTRATED):
        compile_report(cache)


def check_rendering(edition: Edition, outputs: Outputs) -> None:
    """Refuse now what would otherwise stop the writing after the study."""
    report_date()
    read_remarks(edition.remarks, template_environment(edition.templates))
    if outputs.wants(".pdf"):
        require_printer()
    for path in outputs.files:
        require_office(path.suffix.lower())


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
