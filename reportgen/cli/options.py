"""What the commands share: exit statuses, the parser's manners, and the options for reading data."""

import argparse
import re
from enum import IntEnum
from typing import Any, NoReturn

from reportgen.errors import InputError
from reportgen.settings import Settings


class Status(IntEnum):
    """The exit statuses."""

    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    CHANGED = 3
    INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """An option that is not given is left out, so that its default is written once, in Settings."""

    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(prog, description=description, epilog=epilog, argument_default=argparse.SUPPRESS)
        # So that --missing -999,-99 is a value and not an unknown option.
        self._negative_number_matcher = re.compile(r"-\d")
        self.add_argument("--debug", action="store_true", help="show the traceback of an error")

    def error(self, message: str) -> NoReturn:
        """One line and exit status 2, like every other refusal."""
        raise InputError(f"{message} (see --help)")


def add_reading_options(group: "argparse._ArgumentGroup") -> None:
    """The fields of ReadingOptions. A repeated list adds to the earlier ones."""
    add = group.add_argument
    add("--label", metavar="COL", help="the column of true classes, by header or position from 1")
    add("--no-label", action="store_true", help="hide the labels that the data comes with")
    add("--id", metavar="COL", help="let the report show single rows, named by this column or by 'row'")
    add("--columns", action="append", metavar="LIST", help="cluster only these columns")
    add("--exclude", action="append", metavar="LIST", help="leave out these columns")
    add("--categorical", action="append", metavar="LIST", help="these columns are categories")
    add("--mixed", action="store_true", help="cluster the categories too")
    add("--missing", action="append", metavar="VALUES", help="these values mean that there is none")
    add("--weight", action="append", type=_weight, metavar="COL=W", help="multiply a column after scaling")
    add("--header-rows", type=int, metavar="N", help="the number of header rows; 0 for none")
    add("--decimal", metavar="point|comma", help="the decimal mark, where 1,234 could be either")
    add("--keep-totals", action="store_true", help="keep rows and columns that sum up others")
    add("--keep-codes", action="store_true", help="take 99 and -999 as they stand")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--image-shape", metavar="HxW", help="the columns are pixels")


def settings_from(options: dict[str, Any]) -> Settings:
    """The parsed options as Settings."""
    return Settings().updated(options | {"weight": dict(options.get("weight", ()))})


def _weight(text: str) -> tuple[str, float]:
    column, _, weight = text.rpartition("=")
    try:
        if column:
            return column, float(weight)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"takes COL=W, such as height=2, not {text!r}")
