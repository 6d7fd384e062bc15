"""The print page -> a PDF through Edge, Chrome or Chromium, for machines without Pango."""

import io
import os
import re
import shutil
import subprocess
import tempfile
from base64 import b64decode
from html import unescape
from pathlib import Path

from reportgen.rendering.assets import inline_svg
from reportgen.rendering.environment import template_environment
from reportgen.rendering.korean import WORD_JOINER

TIMEOUT_SECONDS = 180
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge", "msedge", "chrome")
_ON_WINDOWS = ("Microsoft/Edge/Application/msedge.exe", "Google/Chrome/Application/chrome.exe")
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_OPTIONS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--use-mock-keychain",
    # No name resolves, so the browser reaches nothing outside.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_PLOT = re.compile(r'<img class="plot" src="data:image/svg\+xml;base64,([^"]*)" alt="([^"]*)">')
_IN_CONTENTS = re.compile(r'<a href="#([^"]*)"(?=>[^<]*</a></li>)')


def find_browser() -> str | None:
    """The program of a browser that can print without a window."""
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
    places = [f"{folder}/{program}" for folder in folders for program in _ON_WINDOWS]
    places += [f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS]
    return next(filter(None, map(shutil.which, (*_COMMANDS, *places))), None)


def print_in_browser(html: str, browser: str) -> bytes:
    """A browser cannot refer to a page, so the contents get their numbers from a first printing."""
    from pypdf import PdfReader

    html = _for_browser(html)
    pdf = _printed(html, browser)
    if '<nav id="contents"' not in html:
        return pdf
    reader = PdfReader(io.BytesIO(pdf))
    pages = {
        name.lstrip("/"): reader.get_destination_page_number(to)
        for name, to in reader.named_destinations.items()
    }
    contents, end, rest = html.partition("</nav>")
    contents = _IN_CONTENTS.sub(lambda link: f'{link[0]} data-page="{(pages[link[1]] or 0) + 1}"', contents)
    return _printed(contents + end + rest, browser)


def _for_browser(html: str) -> str:
    # A browser keeps Korean words whole by itself, and lends no font to a picture in an <img>.
    html = html.replace(WORD_JOINER, "")
    html = _PLOT.sub(
        lambda img: inline_svg(b64decode(img[1]).decode(), f"p{img.start()}", unescape(img[2])), html
    )
    html = re.sub(r'<h2 class="plain">(.*?)</h2>', r'<h2 class="plain" role="presentation">\1</h2>', html)
    title = re.search(
        r'<p class="title">(.*?)</p>', html.partition('<header class="cover">')[2].partition("</header>")[0]
    )
    head = "".join(f"\\{ord(character):06x}" for character in unescape(title[1] if title else ""))
    style = template_environment().get_template("styles/browser.css").render(running_head=head)
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    return html.replace("<title>", policy + "<title>", 1).replace(
        "</head>", f"<style>{style}</style></head>", 1
    )


def _printed(html: str, browser: str) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        page, pdf = Path(name, "report.html"), Path(name, "report.pdf")
        page.write_bytes(html.encode())
        # Chromium refuses to start its sandbox as root.
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        own = f"--user-data-dir={Path(name, 'profile')}", f"--print-to-pdf={pdf}"
        subprocess.run(
            [browser, *_OPTIONS, *as_root, *own, page.as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        if not pdf.exists():
            raise RuntimeError(f"{Path(browser).name} printed no PDF; install Pango, or write an HTML file")
        return pdf.read_bytes()
