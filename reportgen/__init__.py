"""Run a clustering study and write it up as a Korean report."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError
from reportgen.settings import FilePath, Settings

if TYPE_CHECKING:
    from reportgen.study.study import Study

__all__ = ["InputError", "Settings", "analyze", "generate"]


def analyze(data: object = "digits", settings: Settings | None = None, **options: Any) -> "Study":
    """Run the study and return it, writing no report.

    `data` is a bundled name, a path, a DataFrame or an array. `options` are fields of Settings,
    and override those of `settings`. Raises InputError for bad data or a bad option.
    """
    from reportgen.pipeline import run
    from reportgen.render.outputs import Outputs

    return run(data, replace(settings or Settings(), **options), Outputs((), None)).study


def generate(
    data: object = "digits",
    settings: Settings | None = None,
    *,
    out: FilePath | Iterable[FilePath] | None = None,
    figures: FilePath | None = None,
    **options: Any,
) -> "Study":
    """Like `analyze`, and write each file in `out`: .pdf, .html, .json, .xlsx or .csv."""
    from reportgen.pipeline import run
    from reportgen.render.outputs import plan_outputs

    settings = replace(settings or Settings(), **options)
    return run(data, settings, plan_outputs(out, figures, data, answers=settings.answers)).study
