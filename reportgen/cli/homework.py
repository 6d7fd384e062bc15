"""`reportgen homework`: a sheet for each student, the key, and question banks."""

import argparse
from contextlib import suppress
from typing import Any

import reportgen
from reportgen.cli.options import Parser, Status
from reportgen.settings import COVER_OPTIONS, Assignment


def build_parser() -> argparse.ArgumentParser:
    """Who gets a sheet, and what stands on it."""
    parser = Parser(
        "reportgen homework",
        "Write a PDF for each student, the key, and question banks for Moodle and Canvas.",
    )
    add = parser.add_argument
    add("--roster", metavar="FILE", help="the class list: a CSV file or a workbook")
    add("--students", type=int, metavar="N", help="so many numbered sheets, in place of a roster")
    add("--out", required=True, metavar="DIR", help="the folder to write to")
    add("--id", metavar="COL", help="the roster's column of student ids, if it is not found by itself")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--seed", type=int, help=f"with the id, it decides a student's numbers (default {Assignment().seed})")
    for field in COVER_OPTIONS:
        add(
            f"--{field}",
            metavar="TEXT",
            help="the due date" if field == "date" else "on each sheet",
        )
    add("--templates", metavar="DIR", help="templates that replace the built-in ones of the same name")
    add("--jobs", type=int, metavar="N", help="worker processes (default: one a core)")
    add("--force", action="store_true", help="replace a key.xlsx that was edited")
    add("--quiet", action="store_true", help="no progress or notes")
    return parser


def run(options: dict[str, Any]) -> Status:
    """Write the files, and say where."""
    *sheets, key, moodle, qti = reportgen.homework(options.pop("roster", None), **options)
    with suppress(BrokenPipeError):
        print(f"wrote {len(sheets)} sheet{'s' if sheets[1:] else ''} to {key.parent}")
        for path in (key, moodle, qti):
            print(f"wrote {path}")
    return Status.DONE
