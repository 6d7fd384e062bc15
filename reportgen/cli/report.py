"""`reportgen`: run the study and write it up."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen.cli.options import Parser, Status, add_reading_options, settings_from
from reportgen.files import source_path
from reportgen.settings import COVER_OPTIONS, Edition, Execution, Recipe, Settings

if TYPE_CHECKING:
    from reportgen.study.study import Study


def build_parser() -> argparse.ArgumentParser:
    """Every option of the main command."""
    usual = Settings()
    parser = Parser(
        "reportgen",
        "Run a clustering study and write it up as a Korean report. "
        "'reportgen inspect FILE' shows how a table is read, "
        "'reportgen homework' makes a sheet for each student, and 'reportgen serve' opens a page.",
        "Exit status: 0 done, 1 failure, 2 bad input, 3 --check found a change, 130 interrupted.",
    )
    add = parser.add_argument_group("output").add_argument
    add(
        "--out",
        action="append",
        metavar="PATH",
        help=".pdf, .html, .docx, .pptx, .ipynb, .json, .xlsx or .csv; repeatable "
        "(default: output/report.{pdf,html,json} and figures/)",
    )
    add("--figures", metavar="DIR", help="also save each figure as PNG and SVG")
    add("--force", action="store_true", help="replace an edited file, or one that reportgen did not write")
    add("--check", type=Path, metavar="OLD.json", help="compare with an earlier run")

    data = parser.add_argument_group("data")
    add = data.add_argument
    add(
        "--data",
        metavar="SOURCE",
        help="digits (default), iris, wine, breast_cancer, a file or an image folder",
    )
    add_reading_options(data)
    add("--sample", type=int, metavar="N", help=f"fit on at most this many rows (default {usual.sample})")

    add = parser.add_argument_group("study").add_argument
    add("--methods", action="append", metavar="LIST", help="ids, or the groups all (default) and case-study")
    add("--list-methods", action="store_true", help="print the methods and exit")
    add("--k", metavar="K", help="a range such as 2-20, or one number (default: 2 to at most 20)")
    add("--seed", type=int, help=f"default {usual.seed}")
    add(
        "--scale",
        metavar="standard|minmax|log|robust|none",
        help="the input of every method but the networks",
    )
    add("--top", type=int, metavar="N", help=f"methods reported in detail (default {usual.top})")
    add("--rank-by", metavar="ari|nmi", help=f"default {usual.rank_by}")
    add(
        "--repeats",
        type=int,
        metavar="N",
        help=f"runs per random method (default {usual.repeats}); 1: no sensitivity",
    )

    add = parser.add_argument_group("report").add_argument
    for field in COVER_OPTIONS:
        add(f"--{field}", metavar="TEXT", help="on the cover")
    add("--brief", action="store_true", help="results only")
    add("--answers", action="store_true", help="with the answer key")
    add("--remarks", metavar="FILE.md", help="your own Markdown, placed after the chapters that it names")
    add("--templates", metavar="DIR", help="templates that replace the built-in ones of the same name")

    add = parser.add_argument_group("execution").add_argument
    add("--jobs", type=int, metavar="N", help="worker processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="fit on a Dask cluster")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--quiet", action="store_true", help="no progress or notes")
    return parser


def run(options: dict[str, Any]) -> Status:
    """Whatever can be refused is refused before the study starts."""
    data, check = options.pop("data", "digits"), options.pop("check", None)
    out, figures = options.pop("out", None), options.pop("figures", None)
    lists_methods = options.pop("list_methods", False)
    settings = settings_from(options)

    from reportgen.methods.catalogue import select_methods
    from reportgen.outputs import plan_outputs

    methods = select_methods(settings.methods)
    if lists_methods:
        for method in methods:
            print(f"{method.id:14}{'case-study' if method.in_case_study else '':12}{method.summary}")
        return Status.DONE
    outputs = plan_outputs(out, figures, source_path(data), answers=settings.answers, force=settings.force)

    from reportgen.exports.check import changes_since, read_results
    from reportgen.pipeline import Pipeline, check_rendering

    earlier = read_results(check) if check else None
    with Pipeline(settings.part(Execution)) as pipeline:
        pipeline.start_workers(outputs)
        check_rendering(settings.part(Edition), outputs)
        study = pipeline.study(data, settings.part(Recipe), outputs)
        changes = changes_since(earlier, study) if earlier else []
        if changes:  # The file that was compared with is the only record of what it was.
            outputs = replace(
                outputs, files=tuple(p for p in outputs.files if p.resolve() != check.resolve())
            )
        written = pipeline.write(study, settings.part(Edition), outputs)
    with suppress(BrokenPipeError):
        _print_summary(study, written)
        if check:
            print("\n".join(f"changed: {line}" for line in changes) or "no change beyond tolerance")
    if study.failures:
        return Status.FAILED
    return Status.CHANGED if changes else Status.DONE


def _print_summary(study: "Study", written: list[Path]) -> None:
    for place in study.top_places:
        scores = place.leader.scores
        shown = f"modularity {scores.modularity:z.3f}"
        if scores.agreement:
            shown = f"ARI {scores.agreement.ari:z.3f}  NMI {scores.agreement.nmi:.3f}"
        print(
            f"{place.rank}. {' = '.join(result.id for result in place.results)}  K={place.leader.k}  {shown}"
        )
    if answer := study.answer:
        levels = "".join(f", or K={each.k}" for each in answer.alternatives)
        print(f"answer: K={answer.k} by {answer.method}{levels}")
    print(f"structure: {study.structure}; recommended without labels: {study.recommended or 'none'}")
    for path in written:
        print(f"wrote {path}")
