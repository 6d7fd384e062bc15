"""The page's routes. One form holds everything, so no action loses what was entered."""

import threading
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from flask import Flask, abort, redirect, render_template, request, send_file
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from reportgen.settings import BUNDLED
from reportgen.web.choices import ROLE_FIELD
from reportgen.web.guard import Guard
from reportgen.web.workspace import FILES, HOMEWORK, Workspace

MAX_UPLOAD_MB = 200
SHOWN_COLUMNS = 200
SHOWN_ROWS = 5


def create_app(workspace: Workspace, guard: Guard, stop: Callable[[], None]) -> Flask:
    """`stop` ends the server."""
    folder = Path(str(files("reportgen_templates"))) / "web"
    app = Flask(__name__, template_folder=folder, static_folder=folder / "static")
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD_MB * 2**20)
    app.jinja_env.globals.update(
        BUNDLED=BUNDLED,
        FILES=FILES,
        MAX_UPLOAD_MB=MAX_UPLOAD_MB,
        ROLE_FIELD=ROLE_FIELD,
        SHOWN_COLUMNS=SHOWN_COLUMNS,
        SHOWN_ROWS=SHOWN_ROWS,
    )
    app.before_request(guard.admit)
    app.after_request(guard.harden)
    one_at_a_time = threading.Lock()

    @app.get("/")
    def page() -> str:
        with one_at_a_time:
            return render_template("page.html", work=workspace)

    @app.post("/")
    def act() -> Response:
        action = request.form.get("action", "read")
        with one_at_a_time:
            if action == "cancel" and workspace.job:
                workspace.job.cancel()
            elif not workspace.is_busy:
                _take_form(workspace, action)
                if action in FILES:
                    workspace.start(action)
        has_job = workspace.job is not None or action == HOMEWORK
        return redirect("/#status" if has_job else "/#reading", 303)

    @app.get("/progress")
    def progress() -> str:
        return render_template("progress.html", work=workspace) if workspace.is_busy else ""

    @app.get("/report")
    def report() -> Response:
        response = send_file(workspace.made("html") or abort(404))
        response.headers["Content-Security-Policy"] = "sandbox allow-scripts; frame-ancestors 'self'"
        return response

    @app.get("/download/<product>")
    def download(product: str) -> Response:
        return send_file(workspace.made(product) or abort(404), as_attachment=True)

    @app.post("/stop")
    def leave() -> Response:
        response = Response(render_template("notice.html", code=200), mimetype="text/html")
        response.call_on_close(stop)
        return response

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> tuple[str, int]:
        return render_template("notice.html", code=error.code), error.code or 500

    return app


def _take_form(workspace: Workspace, action: str) -> None:
    uploads = {
        field: workspace.keep(upload.filename, upload.stream)
        for field in ("data", "roster")
        if (upload := request.files.get(field)) and upload.filename
    }
    workspace.roster = None if action == "no-roster" else uploads.get("roster", workspace.roster)
    workspace.update(request.form, uploads.get("data", action))
