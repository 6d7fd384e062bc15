"""The print page -> a tagged PDF."""

import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from reportgen.errors import InputError

_VARIANT = "pdf/ua-1"
PANGO_ADVICE = (
    "a PDF needs the Pango library (HTML does not). Install it with "
    "'sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0', "
    "'brew install pango' or 'conda install -c conda-forge pango'"
)


def load_weasyprint() -> Any:
    """Raises InputError if Pango is missing."""
    try:
        # On failure WeasyPrint prints a notice of its own.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise InputError(PANGO_ADVICE) from error
    return weasyprint


def require_printer() -> None:
    """Raises InputError if no PDF can be made here."""
    load_weasyprint()


def print_pdf(html: str) -> bytes:
    """A4, PDF/UA-1."""
    return written(lay_out(html))


def lay_out(html: str) -> Any:
    """WeasyPrint's document of pages."""
    weasyprint = load_weasyprint()
    # Everything is embedded, so no template can make the report read a file or the network.
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"}, fail_on_errors=True)
    try:
        with _no_garbage_collection():
            return weasyprint.HTML(string=html, url_fetcher=fetcher).render(pdf_variant=_VARIANT)
    except weasyprint.urls.FatalURLFetchingError as error:
        raise InputError(f"a template points outside the report; use a data: URI ({error})") from None


def written(document: Any) -> bytes:
    """A laid-out document as a PDF."""
    with _no_garbage_collection():
        pdf: bytes = document.write_pdf(pdf_variant=_VARIANT)
    return pdf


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
