"""`reportgen serve`: the local page."""

import argparse
import gc
import signal
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from reportgen.cli.options import Parser, Status
from reportgen.errors import InputError

LOOPBACK = "127.0.0.1"
# Sent when the terminal's window is closed.
_CLOSINGS = ("SIGHUP", "SIGBREAK")


def build_parser() -> argparse.ArgumentParser:
    """Where to listen, and whether to open a browser."""
    parser = Parser(
        "reportgen serve", "Open a page in Korean that does what the commands do, on this machine."
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def run(options: dict[str, Any]) -> Status:
    """Until Ctrl-C, or the page's own button. The uploads and all that was made of them go with it."""
    from werkzeug.serving import make_server

    from reportgen.web.app import create_app
    from reportgen.web.guard import Guard
    from reportgen.web.workspace import Workspace

    # Unlike a run, this lasts long enough for garbage to matter.
    gc.enable()
    for name in filter(lambda name: hasattr(signal, name), _CLOSINGS):
        signal.signal(getattr(signal, name), signal.default_int_handler)
    with (
        _listening(options.get("port", 0)) as listener,
        tempfile.TemporaryDirectory(prefix="reportgen-") as folder,
    ):
        workspace, guard, is_over = Workspace(Path(folder)), Guard(), threading.Event()
        port = listener.getsockname()[1]
        server = make_server(
            LOOPBACK, port, create_app(workspace, guard, is_over.set), True, fd=listener.fileno()
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://{LOOPBACK}:{port}/?token={guard.token}"
        with suppress(KeyboardInterrupt):
            print(address, flush=True)
            if not options.get("no_browser"):
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            # On Windows, a wait without an end would not hear Ctrl-C.
            while not is_over.wait(0.2):
                pass
        server.shutdown()
        if workspace.job:
            workspace.job.cancel()
    return Status.DONE


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on port {port}; choose another, or leave --port out") from error
