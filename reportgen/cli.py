"""The command line: arguments in, exit status out."""

import argparse
import atexit
import gc
import io
import logging
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from reportgen.errors import InputError
from reportgen.render.outputs import plan_outputs
from reportgen.settings import Settings

if TYPE_CHECKING:
    from reportgen.pipeline import Run


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    CHANGED = 3
    INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see --help)")


def build_parser() -> argparse.ArgumentParser:
    """An option that is not given is left out, so that its default is written once, in Settings."""
    usual = Settings()
    parser = _Parser(
        prog="reportgen",
        description="Run a clustering study and write it up as a Korean report.",
        epilog="Exit status: 0 done, 1 failure, 2 bad input, 3 --check found a change, 130 interrupted.",
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument_group("output").add_argument
    add(
        "--out",
        action="append",
        metavar="PATH",
        help=".pdf, .html, .json, .xlsx or .csv; repeatable "
        "(default: output/report.{pdf,html,json} and figures/)",
    )
    add("--figures", metavar="DIR", help="also save each figure as PNG and SVG")
    add("--check", type=Path, metavar="OLD.json", help="compare with an earlier run")

    add = parser.add_argument_group("data").add_argument
    add(
        "--data",
        metavar="SOURCE",
        help="digits (default), iris, wine, breast_cancer, a file or an image folder",
    )
    add("--label", metavar="COL", help="the column of true classes, by header or position from 1")
    add("--no-label", action="store_true", help="hide the labels that the data comes with")
    add("--id", metavar="COL", help="an identifier column that the report may show")
    add("--columns", metavar="LIST", help="cluster only these columns")
    add("--exclude", metavar="LIST", help="leave out these columns")
    add("--weight", action="append", type=_weight, metavar="COL=W", help="multiply a column after scaling")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--image-shape", metavar="HxW", help="the columns are pixels")
    add("--sample", type=int, metavar="N", help=f"fit on at most this many rows (default {usual.sample})")

    add = parser.add_argument_group("study").add_argument
    add("--methods", metavar="LIST", help="ids, or the groups all (default) and case-study")
    add("--list-methods", action="store_true", help="print the methods and exit")
    add("--k", metavar="K", help="a range such as 2-20, or one number (default: 2 to at most 20)")
    add("--seed", type=int, help=f"default {usual.seed}")
    add("--scale", metavar="standard|minmax|none", help="the input of every method but the networks")
    add("--top", type=int, metavar="N", help=f"methods reported in detail (default {usual.top})")
    add("--rank-by", metavar="ari|nmi", help=f"default {usual.rank_by}")
    add(
        "--repeats",
        type=int,
        metavar="N",
        help=f"runs per random method (default {usual.repeats}); 1: no sensitivity",
    )

    add = parser.add_argument_group("report").add_argument
    for field in ("title", "author", "course", "date"):
        add(f"--{field}", metavar="TEXT", help="on the cover")
    add("--brief", action="store_true", help="results only")
    add("--answers", action="store_true", help="with the answer key")
    add("--templates", metavar="DIR", help="templates that replace the built-in ones of the same name")

    add = parser.add_argument_group("execution").add_argument
    add("--jobs", type=int, metavar="N", help="worker processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="fit on a Dask cluster")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--quiet", action="store_true", help="no progress or notes")
    return parser


def main() -> int:
    """The entry point. This process is ours, so it may silence libraries and take over signals."""
    sys.stderr = sys.stderr or io.StringIO()
    logging.disable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # The run is short and makes little cyclic garbage; searching the PDF's boxes for some costs a second.
    gc.disable()
    atexit.register(gc.freeze)
    return command(sys.argv[1:])


def command(arguments: Sequence[str]) -> Status:
    try:
        return _run(vars(build_parser().parse_args(arguments)))
    except InputError as error:
        return _fail(Status.BAD_INPUT, str(error))
    except KeyboardInterrupt:
        return _fail(Status.INTERRUPTED, "interrupted")
    except Exception as error:
        return _fail(Status.FAILED, f"{type(error).__name__}: {error}")


def _run(options: dict[str, Any]) -> Status:
    data, check = options.pop("data", "digits"), options.pop("check", None)
    out, figures = options.pop("out", None), options.pop("figures", None)
    lists_methods = options.pop("list_methods", False)
    settings = Settings(weight=dict(options.pop("weight", ())), **options)

    from reportgen.methods.catalogue import select_methods

    methods = select_methods(settings.methods)
    if lists_methods:
        for method in methods:
            print(f"{method.id:14}{'case-study' if method.in_case_study else '':12}{method.summary}")
        return Status.DONE
    outputs = plan_outputs(out, figures, data, answers=settings.answers)

    from reportgen.pipeline import run

    finished = run(data, settings, outputs, check)
    with suppress(BrokenPipeError):
        _print_summary(finished, checked=check is not None)
    if finished.study.failures:
        return Status.FAILED
    return Status.CHANGED if finished.changes else Status.DONE


def _print_summary(finished: "Run", *, checked: bool) -> None:
    study = finished.study
    for place in study.top_places:
        scores = place.leader.scores
        shown = f"modularity {scores.modularity:z.3f}"
        if scores.agreement:
            shown = f"ARI {scores.agreement.ari:z.3f}  NMI {scores.agreement.nmi:.3f}"
        print(
            f"{place.rank}. {' = '.join(result.id for result in place.results)}  K={place.leader.k}  {shown}"
        )
    print(f"structure: {study.structure}; recommended without labels: {study.recommended or 'none'}")
    for path in finished.written:
        print(f"wrote {path}")
    if checked:
        print(
            *([f"changed: {line}" for line in finished.changes] or ["no change beyond tolerance"]), sep="\n"
        )


def _weight(text: str) -> tuple[str, float]:
    column, _, weight = text.rpartition("=")
    try:
        if column:
            return column, float(weight)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"takes COL=W, such as height=2, not {text!r}")


def _fail(status: Status, message: str) -> Status:
    print(f"reportgen: {' '.join(message.splitlines())}", file=sys.stderr)
    return status
