"""`reportgen inspect FILE`: how a table is read, without fitting anything."""

import argparse
from contextlib import suppress
from typing import Any

import reportgen
from reportgen.cli.options import Parser, Status, add_reading_options, settings_from


def build_parser() -> argparse.ArgumentParser:
    """The file, and the options that correct its reading."""
    parser = Parser("reportgen inspect", "Print each column's type, role and reason, and the rows dropped.")
    parser.add_argument("data", metavar="FILE", help="a file, an image folder or a bundled name")
    add_reading_options(parser.add_argument_group("data"))
    return parser


def run(options: dict[str, Any]) -> Status:
    """Print the reading."""
    reading = reportgen.inspect(options.pop("data"), settings_from(options))
    with suppress(BrokenPipeError):
        print(reading)
    return Status.DONE
