"""The print page -> a tagged PDF."""

import gc
import hashlib
import io
import locale
import os
import re
import tempfile
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from reportgen.errors import InputError
from reportgen.rendering.browser import find_browser, print_in_browser
from reportgen.rendering.ink import ink_of

_VARIANT = "pdf/ua-1"
# In quotation marks, which a user's text cannot hold, since it is escaped.
_EMBEDDED_FILE = re.compile(r'"data:(?P<type>[\w/+]+);base64,(?P<content>[A-Za-z0-9+/]+={0,2})"')
NO_PRINTER = (
    "a PDF needs Edge, Chrome or Chromium, or else Pango (HTML needs neither). Install Pango with "
    "'sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0' or 'brew install pango'"
)


@cache
def load_weasyprint() -> Any:
    """None if Pango is missing."""
    try:
        # On failure WeasyPrint prints a notice of its own.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import weasyprint
    except (OSError, ImportError):
        return None
    return weasyprint


def require_printer() -> list[str]:
    """A line to say if a browser will print. Raises InputError if no PDF can be made here."""
    if load_weasyprint():
        return []
    if browser := find_browser():
        return [f"Pango is missing, so the PDF is printed through {Path(browser).stem}"]
    raise InputError(NO_PRINTER)


def print_pdf(html: str) -> bytes:
    """A4 and tagged; through WeasyPrint, PDF/UA-1."""
    if not load_weasyprint() and (browser := find_browser()):
        return print_in_browser(html, browser)
    return written(lay_out(html))


def lay_out(html: str) -> Any:
    """WeasyPrint's document of pages."""
    weasyprint = load_weasyprint()
    html, embedded = _without_embedded_files(html)

    class Fetcher(weasyprint.URLFetcher):  # type: ignore[name-defined, misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in embedded:
                return super().fetch(url, headers)
            media_type, content = embedded[url]
            return weasyprint.urls.URLFetcherResponse(url, content, {"Content-Type": media_type})

    # Everything is embedded, so no template can make the report read a file or the network.
    fetcher = Fetcher(allowed_protocols={"data"}, fail_on_errors=True)
    formulas = {
        address: ink
        for address, (media_type, content) in embedded.items()
        if media_type == "image/svg+xml" and (ink := ink_of(content))
    }
    try:
        with _no_garbage_collection(), _plainly_named_temporary_folder():
            source = weasyprint.HTML(string=html, url_fetcher=fetcher)
            return source.render(pdf_variant=_VARIANT, cache=formulas)
    except weasyprint.urls.FatalURLFetchingError as error:
        raise InputError(f"a template points outside the report; use a data: URI ({error})") from None


def written(document: Any) -> bytes:
    """A laid-out document as a PDF."""
    with _no_garbage_collection():
        pdf: bytes = document.write_pdf(pdf_variant=_VARIANT)
    return pdf


def _without_embedded_files(html: str) -> tuple[str, dict[str, tuple[str, bytes]]]:
    """Short addresses in place of the long ones, which WeasyPrint would parse letter by letter."""
    files = {}

    def shortened(found: re.Match[str]) -> str:
        address = f"data:,{hashlib.sha256(found[0].encode()).hexdigest()}"
        files[address] = found["type"], b64decode(found["content"])
        return f'"{address}"'

    return _EMBEDDED_FILE.sub(shortened, html), files


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Layout makes millions of objects and frees none; looking for garbage among them is wasted time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@contextmanager
def _plainly_named_temporary_folder() -> Iterator[None]:
    """WeasyPrint gives Fontconfig a font's path in the system's encoding, and Fontconfig reads it as UTF-8.

    So on Korean Windows, a user named in Hangul would lose the fonts. The public folder has no such name.
    """
    usual, for_all_users = tempfile.gettempdir(), os.environ.get("PUBLIC")
    if for_all_users and not usual.isascii() and locale.getpreferredencoding(False).lower() != "utf-8":
        tempfile.tempdir = for_all_users
    try:
        yield
    finally:
        tempfile.tempdir = usual
