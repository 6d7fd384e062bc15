"""The command line: arguments in, exit status out. Each command is a module with `build_parser` and `run`."""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence

from reportgen.cli import homework, inspect, report, serve
from reportgen.cli.options import Status
from reportgen.errors import InputError

_COMMANDS = {"homework": homework, "inspect": inspect, "serve": serve}


def main(arguments: Sequence[str] | None = None) -> int:
    """The entry point. This process is ours, so it may silence libraries and take over signals."""
    sys.stderr = sys.stderr or io.StringIO()
    logging.disable()
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Idle threads of OpenBLAS would otherwise spin, on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # The run is short and makes little cyclic garbage; searching the PDF's boxes for some costs a second.
    gc.disable()
    atexit.register(gc.freeze)
    return command(sys.argv[1:] if arguments is None else arguments)


def page() -> int:
    """The entry point of `reportgen-page`, which on Windows needs no terminal."""
    return main(["serve", *sys.argv[1:]])


def command(arguments: Sequence[str]) -> Status:
    """Run one command line. An error becomes one line on stderr, unless --debug asks for more."""
    module = report
    if arguments and arguments[0] in _COMMANDS:
        module, arguments = _COMMANDS[arguments[0]], arguments[1:]
    shows_traceback = False
    try:
        options = vars(module.build_parser().parse_args(arguments))
        shows_traceback = options.pop("debug", False)
        status: Status = module.run(options)
    except KeyboardInterrupt:
        status = _fail(Status.INTERRUPTED, "interrupted", shows_traceback)
    except InputError as error:
        status = _fail(Status.BAD_INPUT, str(error), shows_traceback)
    except Exception as error:
        status = _fail(Status.FAILED, f"{type(error).__name__}: {error}", shows_traceback)
    return status


def _fail(status: Status, message: str, shows_traceback: bool) -> Status:
    if shows_traceback:
        traceback.print_exc()
    print(f"reportgen: {' '.join(message.splitlines())}", file=sys.stderr)
    return status
