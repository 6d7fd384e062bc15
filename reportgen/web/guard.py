"""Only the browser that was opened for the page may use it."""

import secrets

from flask import abort, redirect, request
from werkzeug import Response

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; frame-src 'self'; "
    "img-src data:; form-action 'self'; frame-ancestors 'none'"
)


class Guard:
    """The token in the printed address works once, and is then exchanged for a cookie."""

    def __init__(self) -> None:
        self.token: str | None = secrets.token_urlsafe(24)
        self._key = secrets.token_urlsafe(24)

    def admit(self) -> Response | None:
        """Before every request."""
        port = request.environ["SERVER_PORT"]
        # Another name for this machine would let a web site read the page.
        if request.headers.get("Host") not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            abort(403)
        is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if request.headers.get("Origin", own := f"http://{request.host}") != own:
            abort(403)
        # Cookies do not tell ports apart, so two pages need two names.
        cookie = f"reportgen-{port}"
        if self.token and _matches(request.args.get("token"), self.token):
            self.token, response = None, redirect("/")
            response.set_cookie(cookie, self._key, httponly=True, samesite="Lax")
            return response
        if not _matches(request.cookies.get(cookie), self._key) or (is_foreign and request.path != "/"):
            abort(403)
        return None

    @staticmethod
    def harden(response: Response) -> Response:
        """After every request. The report brings a policy of its own."""
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.update(
            {
                "Cache-Control": "no-store",
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
            }
        )
        return response


def _matches(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(), secret.encode())
