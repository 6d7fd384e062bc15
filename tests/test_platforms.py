"""Machines without Pango, JAX or openTSNE, and the manners that Windows asks for."""

import io
import locale
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from pypdf import PdfReader
from sklearn.metrics import adjusted_rand_score
from support import QUICK, blobs, illustrated, page_of, page_texts, reportgen, text_of

from reportgen.cli import command
from reportgen.files import replace_files
from reportgen.methods import neighbours, networks
from reportgen.methods.linkage import grow_tree
from reportgen.methods.method import Embedding
from reportgen.rendering import pdf
from reportgen.rendering.browser import find_browser


@pytest.fixture
def no_pango(monkeypatch):
    for module in ("pdf", "page"):
        monkeypatch.setattr(f"reportgen.rendering.{module}.load_weasyprint", lambda: None)


@pytest.mark.skipif(not find_browser(), reason="needs Chromium, Chrome or Edge")
def test_without_pango_a_browser_prints_the_pdf(study_of, runner, no_pango):
    page = illustrated(
        study_of("iris", methods="kmeans,ward", k="2-4", repeats=1), runner, title='붓꽃 "</style>'
    )
    assert "is printed through" in pdf.require_printer()[0]
    printed = page.pdf(runner)
    reader = PdfReader(io.BytesIO(printed))
    texts = ["".join(text.split()) for text in page_texts(printed)]
    assert [round(side) for side in reader.pages[0].mediabox[2:]] == [595, 842]
    chapters = [item for item in reader.outline if not isinstance(item, list)]
    assert [item.title for item in chapters][:2] == ["요약", "1장 자료"]
    for item in chapters:
        title, number = "".join(item.title.split()), reader.get_destination_page_number(item) + 1
        assert f"{title}{number}" in texts[1]
        assert all(words in texts[number - 1] for words in (title, '붓꽃"</style>', str(number)))
    assert any("병합높이" in text for text in texts), "the words in a figure"
    fonts = {
        font.get_object()["/BaseFont"]
        for each in reader.pages
        for font in each["/Resources"]["/Font"].values()
    }
    assert all(re.search("Nanum|DejaVu|STIX", font) for font in fonts), fonts


def test_without_jax_the_networks_are_skipped_with_the_reason(study_of, monkeypatch):
    monkeypatch.setattr(networks, "find_spec", lambda _: None)
    study = study_of(blobs(columns=12), methods="ward,dec", k=3, repeats=1)
    assert [each.skip.reason for each in study.skipped] == ["no-keras"]
    assert "DEC(이 컴퓨터에 없는 Keras와 JAX가 필요)" in text_of(study)


def test_without_opentsne_scikit_learn_draws_the_map(monkeypatch):
    monkeypatch.setattr(neighbours, "find_spec", lambda _: None)
    frame = blobs(rows=90)
    drawn = neighbours._tsne(Embedding(frame.drop(columns="kind").to_numpy()), 0, 2.0)
    assert adjusted_rand_score(frame.kind, grow_tree(drawn, "ward", range(3, 4)).labels) == 1
    assert drawn.detail.exaggeration == 1


def refuse(monkeypatch, method, name):
    """As Windows does for a file that Excel has open."""
    usual = getattr(Path, method)

    def refusing(path, *arguments, **options):
        if name in (path.name, getattr(arguments[0] if arguments else None, "name", None)):
            raise PermissionError(13, "Permission denied")
        return usual(path, *arguments, **options)

    monkeypatch.setattr(Path, method, refusing)


def test_an_open_output_is_found_before_the_study(tmp_path, monkeypatch, capsys):
    (tmp_path / "r.pdf").write_text("earlier")
    refuse(monkeypatch, "open", "r.pdf")
    assert command(["--out", str(tmp_path / "r.pdf")]) == 2
    assert capsys.readouterr().err.endswith("r.pdf is open in another program; close it and run again\n")


def test_an_output_that_is_opened_meanwhile_leaves_all_as_they_were(tmp_path, monkeypatch):
    for name in ("a.pdf", "c.xlsx"):
        (tmp_path / name).write_text("earlier")
    refuse(monkeypatch, "replace", "c.xlsx")
    with pytest.raises(PermissionError, match=r"c\.xlsx is open in another program"):
        replace_files({tmp_path / name: b"new" for name in ("a.pdf", "b.html", "c.xlsx")})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.pdf": "earlier",
        "c.xlsx": "earlier",
    }


def test_fonts_go_through_a_folder_without_hangul_on_korean_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", usual := str(tmp_path / "홍길동"))
    monkeypatch.setattr(locale, "getpreferredencoding", lambda _: "cp949")
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    with pdf._plainly_named_temporary_folder():
        assert tempfile.gettempdir() == str(tmp_path)
    assert tempfile.gettempdir() == usual


def test_a_cp949_console_takes_any_header(tmp_path):
    blobs().rename(columns={"v0": "größe–😀"}).to_csv(tmp_path / "t.csv", index=False)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONIOENCODING": "cp949"}, "encoding": "cp949"}
    assert reportgen("inspect", "t.csv", **options).returncode == 0
    assert reportgen(*QUICK, "--data", "t.csv", "--out", "😀.json", **options).returncode == 0


@pytest.mark.parametrize(
    ("recipe", "edition", "is_public"),
    [({}, {"title": "a --id b"}, True), ({}, {"answers": True}, False), ({"id": "row"}, {}, False)],
)
def test_the_site_never_gets_answers_or_single_rows(study_of, tmp_path, recipe, edition, is_public):
    html = page_of(study_of(blobs(), methods="ward", repeats=1, **recipe), **edition).html("screen")
    (tmp_path / "report.html").write_text(html, encoding="utf-8")
    (tmp_path / "report.pdf").touch()
    script = Path(__file__).parents[1] / "scripts/publish.py"
    run = subprocess.run([sys.executable, script, tmp_path, tmp_path / "site"], capture_output=True)
    published = sorted(path.name for path in tmp_path.glob("site/*"))
    assert (run.returncode == 0, published) == (is_public, ["index.html", "report.pdf"] * is_public)
