"""Run a clustering study and write it up as a Korean report."""

from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen.errors import InputError
from reportgen.files import source_path
from reportgen.settings import Assignment, Edition, Execution, FilePath, Recipe, Settings

if TYPE_CHECKING:
    from reportgen.data.reading import Reading
    from reportgen.study.study import Study

__all__ = ["InputError", "Settings", "analyze", "generate", "homework", "inspect", "render"]


def inspect(data: object, settings: Settings | None = None, **options: Any) -> "Reading":
    """How the data is read: each column's type, role and reason, and the rows dropped. Fits nothing."""
    from reportgen.data import inspect

    return inspect(data, _settings(settings, options).part(Recipe))


def analyze(data: object = "digits", settings: Settings | None = None, **options: Any) -> "Study":
    """Run the study and return it, writing no report.

    `data` is a bundled name, a path, a data frame or an array. `options` are fields of Settings,
    and override those of `settings`. Raises InputError for bad data or a bad option.
    """
    from reportgen.pipeline import Pipeline

    settings = _settings(settings, options)
    with Pipeline(settings.part(Execution)) as pipeline:
        pipeline.start_workers()
        return pipeline.study(data, settings.part(Recipe))


def render(
    study: "Study",
    out: FilePath | Iterable[FilePath] | None = None,
    *,
    figures: FilePath | None = None,
    **options: Any,
) -> None:
    """Write a finished study to each file in `out`, fitting nothing.

    `options` are those of the report, such as `title`, `brief` and `answers`, and of the execution.
    """
    from reportgen.outputs import plan_outputs
    from reportgen.pipeline import Pipeline, check_rendering
    from reportgen.study.study import Study

    if not isinstance(study, Study):
        raise InputError(f"render() takes the study that analyze() returns, not a {type(study).__name__}")
    if computed := [option.name for option in fields(Recipe) if option.name in options]:
        raise InputError(f"{computed[0]} changes the study; pass it to analyze(), not to render()")
    settings = _settings(None, options)
    outputs = plan_outputs(out, figures, study.dataset.path, answers=settings.answers, force=settings.force)
    check_rendering(settings.part(Edition), outputs)
    with Pipeline(settings.part(Execution)) as pipeline:
        pipeline.write(study, settings.part(Edition), outputs)


def generate(
    data: object = "digits",
    settings: Settings | None = None,
    *,
    out: FilePath | Iterable[FilePath] | None = None,
    figures: FilePath | None = None,
    **options: Any,
) -> "Study":
    """`analyze` and `render` in one. The ending of each file in `out` gives its format."""
    from reportgen.outputs import plan_outputs
    from reportgen.pipeline import Pipeline, check_rendering

    settings = _settings(settings, options)
    outputs = plan_outputs(out, figures, source_path(data), answers=settings.answers, force=settings.force)
    with Pipeline(settings.part(Execution)) as pipeline:
        pipeline.start_workers(outputs)
        check_rendering(settings.part(Edition), outputs)
        study = pipeline.study(data, settings.part(Recipe), outputs)
        pipeline.write(study, settings.part(Edition), outputs)
    return study


def homework(roster: object = None, *, out: FilePath, **options: Any) -> list[Path]:
    """Write a PDF for each student into the folder `out`, then key.xlsx, moodle.xml and qti.zip.

    `roster` is a path or a data frame; or pass `students=N`. Returns the paths.
    """
    from reportgen.assignments import write_homework

    running = {name: options.pop(name) for name in ("jobs", "force", "quiet") if name in options}
    return write_homework(roster, out, Assignment().updated(options), Execution(no_cache=True, **running))


def _settings(settings: Settings | None, options: dict[str, Any]) -> Settings:
    if not isinstance(settings, Settings | None):
        raise InputError("the second argument takes a reportgen.Settings; give options as keywords")
    return (settings or Settings()).updated(options)
