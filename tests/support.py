"""Small data sets, and ways to read a report."""

import io
import re
import subprocess
import sys
import zipfile
from functools import lru_cache
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from pypdfium2 import PdfDocument

from reportgen.documents import Documents
from reportgen.exports.results import results_document
from reportgen.findings.collect import collect_findings
from reportgen.outputs import Outputs
from reportgen.rendering.page import Page
from reportgen.settings import Edition
from reportgen.study import publication

publish = lru_cache(4)(publication.publish)

FEW = {"methods": "kmeans,ward,average,spectral", "k": "2-10", "repeats": 1}
REPORTGEN = [sys.executable, "-m", "reportgen"]
QUICK = ["--data", "iris", "--methods", "kmeans,ward", "--k", "2-4", "--repeats", "1"]
# Loaded by every process of a run, as sitecustomize.py. It only watches.
WATCHER = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print("NETWORK", event, arguments, file=sys.stderr)

sys.addaudithook(watch)
"""


def reportgen(*arguments, **options):
    return subprocess.run([*REPORTGEN, *map(str, arguments)], capture_output=True, text=True, **options)


def blobs(rows=150, columns=4, groups=3, spread=0.5, seed=0):
    random = np.random.default_rng(seed)
    group = np.arange(rows) % groups
    values = 4 * random.normal(size=(groups, columns))[group] + spread * random.normal(size=(rows, columns))
    return pd.DataFrame(values, columns=[f"v{at}" for at in range(columns)]).assign(
        kind=[f"g{at}" for at in group]
    )


def findings_of(study):
    return collect_findings(publish(study))


def page_of(study, findings=None, **edition):
    return Page(publish(study), Edition(**edition), findings)


def document_of(study):
    return results_document(publish(study))


def illustrated(study, runner, **edition):
    page = page_of(study, **edition)
    page.illustrate(runner)
    return page


def handed_out(study, runner, *suffixes, **edition):
    """Each format's bytes."""
    documents, paths = (
        Documents(study, Edition(**edition), runner),
        [Path(f"out{suffix}") for suffix in suffixes],
    )
    documents.illustrate(Outputs(tuple(paths)))
    return {path.suffix: content for each in paths for path, content in documents.files(each).items()}


def office_text(content):
    """All the words of a Word or PowerPoint file, its notes and properties included."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [
            ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")
        ]
    paragraphs = (
        node for part in parts for node in part.iter() if node.tag.endswith(("}p", "}title", "}creator"))
    )
    described = (node.get("descr", "") for part in parts for node in part.iter())
    return " ¶ ".join(filter(None, [*("".join(node.itertext()) for node in paragraphs), *described]))


def plain(html):
    """The text that a reader sees, without figures."""
    html = re.sub(r"<(style|script|svg)\b.*?</\1>", "", html, flags=re.DOTALL)
    html = re.sub(r'<img class="math"[^>]*>', "□", html)
    html = re.sub(r"</(p|li|td|th|h1|h2|caption|figcaption|title)>", " ¶ ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def text_of(study, findings=None):
    return plain(page_of(study, findings).html("screen"))


def page_texts(pdf):
    return [page.get_textpage().get_text_bounded().replace("\u2060", "") for page in PdfDocument(pdf)]


def pdf_text(pdf):
    return "\n".join(page_texts(pdf))


# Written out apart from the product's own rule: how each last digit or Latin letter is read.
_CLOSED = set("013678LMNR")
_ENDS_IN_RIEUL = set("178LR")


def wrong_particles(text):
    wrong = []
    pattern = r"([0-9A-Z])(?:\([^()]*\))?(은|는|이|가|을|를|과|와|으로|로)(?=[\s,.])"
    for found in re.finditer(pattern, text):
        last, particle = found.groups()
        if particle.endswith("로"):
            is_right = (particle == "으로") == (last in _CLOSED - _ENDS_IN_RIEUL)
        else:
            is_right = (particle in "은이을과") == (last in _CLOSED)
        if not is_right:
            wrong.append(text[max(0, found.start() - 12) : found.end()])
    return wrong


def assert_coherent(html):
    """What must hold of any report, whatever the data and the options."""
    text = plain(html)
    assert wrong_particles(text) == []
    assert re.findall(r"\b(?:nan|None|inf|Undefined)\b|[−-]0\.0+(?!\d)|은\(는\)|\{[{%]| [,.] ", text) == []
    assert re.findall(r"최적(?!해)|유의하", text) == []
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    main = html[html.index("<main>") :]
    cited = set(re.findall(r'<a href="#([^"]+)"', main))
    assert cited <= set(ids)
    captioned = re.findall(r'<(?:figure|div class="table[^"]*") id="([^"]+)"', main)
    assert [key for key in captioned if key not in cited] == []
